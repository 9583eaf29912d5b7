"""The options that choose a pipeline, and a budget or the points."""

import argparse
from dataclasses import dataclass, fields
from functools import cache
from typing import TYPE_CHECKING, Any

from ..configs import PRESETS
from ..kinds import KINDS
from ..source import Sources
from ..text.budget import choose_budget
from ..text.token_counter import TokenCounter

if TYPE_CHECKING:
    from spacy.language import Language

    from ..pipeline.points import Points
    from ..pipeline.summary import Summary

_token_counter = cache(TokenCounter)


def add_pipeline_options(parser: argparse.ArgumentParser, default_length: str = "100 words") -> None:
    """Add the options that `Settings.from_args` reads."""
    group = parser.add_argument_group(f"length (give one; the default is {default_length})")
    group.add_argument("--words", type=int, metavar="N", help="at most N words")
    group.add_argument("--sentences", type=int, metavar="N", help="N sentences")
    group.add_argument("--ratio", type=float, metavar="R", help="at most this share of the words, up to 1")
    group.add_argument("--tokens", type=int, metavar="N", help="at most N tokens of --tokenizer")
    group.add_argument("--tokenizer", metavar="NAME", help="a Hugging Face model name or a tokenizer.json")
    add_model_options(parser).add_argument(
        "--kind", choices=KINDS, help="what the input is; default: detect it"
    )


def add_point_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("points")
    group.add_argument("--top", type=int, metavar="N", help="the most points of each polarity; default: 10")
    group.add_argument(
        "--by", metavar="KEY", help="give each point's share by week, month, rating or a column"
    )


def add_model_options(parser: argparse.ArgumentParser) -> argparse._ArgumentGroup:
    group = parser.add_argument_group("pipeline")
    choice = group.add_mutually_exclusive_group()
    choice.add_argument("--preset", choices=PRESETS, help="default: fast")
    choice.add_argument(
        "--model", metavar="PATH", help="a saved pipeline's folder, or an installed one's name"
    )
    group.add_argument("--lang", metavar="CODE", help="a spaCy language code; default: detect it")
    return group


@dataclass(frozen=True)
class Settings:
    """How to summarize, or to find points."""

    preset: str = "fast"
    model: str | None = None
    lang: str | None = None
    kind: str | None = None
    words: int | None = None
    sentences: int | None = None
    ratio: float | None = None
    tokens: int | None = None
    tokenizer: str | None = None
    points: bool | None = None  # whether a batch finds points
    top: int | None = None
    by: str | None = None

    def __post_init__(self) -> None:
        choose_budget(words=self.words, sentences=self.sentences, ratio=self.ratio, tokens=self.tokens)
        if self.tokens is not None and self.tokenizer is None and self.model is None:
            raise ValueError("--tokens needs --tokenizer: a Hugging Face model name or a tokenizer.json.")
        if self.tokenizer is not None and self.tokens is None and self.model is None:
            raise ValueError("--tokenizer counts only a budget in tokens. Add --tokens N.")

    @classmethod
    def from_args(cls, args: argparse.Namespace) -> "Settings":
        values = {field.name: getattr(args, field.name, None) for field in fields(cls)}
        return cls(**{name: value for name, value in values.items() if value is not None})

    def summarize(
        self, sources: Sources, query: str | None = None, *, nlp: "Language | None" = None
    ) -> "Summary":
        # Imported late: --help and the batch command's own process need no spaCy.
        from ..api import summarize

        return summarize(
            sources,
            query,
            kind=self.kind,
            words=self.words,
            sentences=self.sentences,
            ratio=self.ratio,
            tokens=self.tokens,
            count_tokens=_token_counter(self.tokenizer) if self.tokenizer else None,
            preset=self.model or self.preset,
            lang=self.lang,
            nlp=nlp,
        )

    def find_points(self, sources: Sources) -> "Points":
        from ..api import find_points

        given: dict[str, Any] = {} if self.top is None else {"top": self.top}
        return find_points(sources, by=self.by, preset=self.model or self.preset, lang=self.lang, **given)
