"""Count tokens as a language model's tokenizer does."""

from pathlib import Path
from typing import Any

from ..encoders.model_files import fetch_model_file
from ..extras import require


class TokenCounter:
    """Counts a Hugging Face tokenizer's tokens, without special ones. It is saved with its pipeline."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._tokenizer: Any = None

    def __call__(self, text: str) -> int:
        return len(self.tokenizer.encode(text, add_special_tokens=False))

    @property
    def tokenizer(self) -> Any:
        if self._tokenizer is None:
            tokenizers = require("tokenizers", extra="full")
            path = Path(self.name).expanduser()
            if not (path.is_file() or path.suffix == ".json"):
                path = fetch_model_file(self.name, "tokenizer.json")
            try:
                tokenizer = tokenizers.Tokenizer.from_file(str(path))
            except Exception as error:  # the library raises bare Exceptions
                raise OSError(
                    f"Cannot load the tokenizer {self.name!r} ({str(error).splitlines()[0]}). "
                    "Give a Hugging Face model's name or the path of a tokenizer.json."
                ) from error
            # A tokenizer file may carry a window, which would cap or inflate the count.
            tokenizer.no_truncation()
            tokenizer.no_padding()
            self._tokenizer = tokenizer
        return self._tokenizer

    def to_bytes(self) -> bytes:
        return self.tokenizer.to_str().encode()

    def from_bytes(self, data: bytes) -> "TokenCounter":
        self._tokenizer = require("tokenizers", extra="full").Tokenizer.from_buffer(data)
        return self


def make_token_counter(name: str) -> TokenCounter:
    """`name` is a model on the Hugging Face Hub, a tokenizer.json or a folder with one."""
    return TokenCounter(name)
