"""What summaries and points share in each text format: escaping, and the headings of groups."""

import json
import re
from collections.abc import Mapping, Sequence

from .wording import group_name, one_line

_UNESCAPED_CONTROL = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
# Inline markup and GitHub's mathematics anywhere, and what would open a nested list at the start.
_MARKUP = re.compile(r"[\\`*\[\]<>|~$#]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|^[-+]")
_NUMBERED = re.compile(r"^(\d+)([.)](?: |$))")
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def check_format(format: str, known: Sequence[str]) -> None:
    if format not in known:
        raise ValueError(f"Unknown format {format!r}. Use one of {', '.join(known)}.")


def to_json(value: object) -> str:
    """Give JSON that is safe to print on a terminal."""
    text = json.dumps(value, ensure_ascii=False, indent=2)
    return _UNESCAPED_CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text) + "\n"


def escape_markdown(text: str) -> str:
    """Make users' text one line that Markdown shows as it is."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", one_line(text)))


def escape_cell(text: str) -> str:
    """Make users' text one line that a spreadsheet does not take for a formula."""
    text = one_line(text)
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


def join_groups(documents: Mapping[str, str], format: str) -> str:
    """Put each group's text or Markdown under its name."""
    if format == "markdown":
        return "\n".join(
            f"## {escape_markdown(group_name(name))}\n\n{one}" for name, one in documents.items()
        )
    return "\n".join(f"== {group_name(name)} ==\n{one}" for name, one in documents.items())
