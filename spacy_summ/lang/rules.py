"""What we know of each language beyond spaCy's stop words. The data is in `data/<code>.toml`."""

import re
import tomllib
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

UNSPACED = frozenset({"zh", "ja", "th", "bo"})
_NEVER = re.compile(r"(?!)")


@dataclass(frozen=True)
class Rules:
    """A language's word lists and patterns. A language without a file has none of them."""

    ordinals: bool = False  # whether "3." can mean "third"
    capital_names: bool = False  # whether a capital inside a sentence marks a name
    boilerplate: tuple[str, ...] = ()
    footers: tuple[str, ...] = ()
    spellings: tuple[tuple[re.Pattern[str], str], ...] = ()
    words: dict[str, frozenset[str]] = field(default_factory=dict)
    patterns: dict[str, re.Pattern[str]] = field(default_factory=dict)

    def respell(self, word: str) -> str:
        """The one spelling that a word's variants share."""
        for pattern, replacement in self.spellings:
            word = pattern.sub(replacement, word)
        return word

    def word_list(self, name: str) -> frozenset[str]:
        return self.words.get(name, frozenset())

    def pattern(self, name: str) -> re.Pattern[str]:
        return self.patterns.get(name, _NEVER)


@cache
def rules_for(lang: str) -> Rules:
    """Read a language's data: `<code>.toml`, and any `<code>.<topic>.toml` beside it."""
    data: dict[str, Any] = {}
    for path in sorted((files(__package__) / "data").iterdir(), key=str):
        if path.name.startswith(f"{lang}.") and path.name.endswith(".toml"):
            for key, value in tomllib.loads(path.read_text(encoding="utf-8")).items():
                data[key] = data.get(key, {}) | value if isinstance(value, dict) else value
    return Rules(
        ordinals=data.get("ordinals", False),
        capital_names=data.get("capital_names", False),
        boilerplate=tuple(data.get("boilerplate", ())),
        footers=tuple(data.get("footers", ())),
        spellings=tuple((re.compile(pattern), new) for pattern, new in data.get("spellings", ())),
        words={name: frozenset(words.split()) for name, words in data.get("words", {}).items()},
        patterns={name: re.compile("|".join(parts)) for name, parts in data.get("patterns", {}).items()},
    )
