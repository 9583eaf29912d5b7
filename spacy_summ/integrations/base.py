"""What the adapters share: their settings, and cutting retrieved passages down."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator
from spacy.language import Language

from ..api import summarize
from ..kinds import check_kind
from ..source import Source
from ..text.budget import choose_budget


class Compression(BaseModel):
    """The settings of `summarize`, and two more.

    `title_key` names the metadata that holds a passage's title. With `drop_unanswered`, nothing is
    returned for a question that the passages do not answer.
    """

    model_config = ConfigDict(arbitrary_types_allowed=True, extra="forbid")

    words: int | None = None
    sentences: int | None = None
    ratio: float | None = None
    tokens: int | None = None
    count_tokens: Callable[[str], int] | None = Field(default=None, exclude=True)
    preset: str | Path = "fast"
    lang: str | None = None
    kind: str | None = None
    nlp: Language | None = Field(default=None, exclude=True)
    title_key: str = "title"
    drop_unanswered: bool = False

    @model_validator(mode="after")
    def _check_settings(self) -> Self:
        choose_budget(words=self.words, sentences=self.sentences, ratio=self.ratio, tokens=self.tokens)
        check_kind(self.kind)
        return self

    def compress(
        self, passages: Sequence[tuple[str, Mapping[str, Any]]], query: str | None
    ) -> dict[int, str]:
        """From (text, metadata) pairs to what is kept of each, by its place. The budget is for them all."""
        # Places serve as ids, and only the title is read, so ids may repeat and metadata hold anything.
        titles = [metadata.get(self.title_key) for _, metadata in passages]
        sources = [
            Source(text, title=title if isinstance(title, str) else None)
            for (text, _), title in zip(passages, titles, strict=True)
        ]
        settings = {name: getattr(self, name) for name in _PASSED_ON}
        while any(source.text.strip() for source in sources):
            summary = summarize(sources, query, **settings)
            if self.drop_unanswered and summary.answered is False:
                break
            kept = {int(str(source.id)): source.text for source in summary.by_source()}
            if self.tokens is None or self.count_tokens is None:
                return kept
            # Passages are counted apart and with their own spacing, which can take more than one text does.
            excess = sum(map(self.count_tokens, kept.values())) - self.tokens
            if excess <= 0:
                return kept
            if settings["tokens"] == 1:
                raise ValueError("Not one word fits the budget in `tokens`. Raise it.")
            settings["tokens"] = max(settings["tokens"] - excess, settings["tokens"] * 3 // 4, 1)
        return {}


_PASSED_ON = ("words", "sentences", "ratio", "tokens", "count_tokens", "preset", "lang", "kind", "nlp")
