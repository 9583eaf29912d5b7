"""Plain text, safe to print on a terminal."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..pipeline.summary import Summary

# Colour sequences, control characters other than whitespace, and overrides of the writing direction.
CONTROLS = re.compile(r"\x1b\[[0-9;]{0,30}m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069]")


def render_text(summary: "Summary") -> str:
    """Give one sentence a line."""
    return "".join(f"{sentence_text(row)}\n" for row in summary.to_dict()["sentences"])


def sentence_text(row: Mapping[str, Any]) -> str:
    """Give a sentence of `Summary.to_dict`, with an ellipsis if it was cut."""
    return one_line(row["text"]) + "…" * row["truncated"]


def one_line(text: str) -> str:
    """Drop control codes and collapse whitespace."""
    return " ".join(CONTROLS.sub("", text).split())
