"""Headings that are written in a text, as in Markdown."""

import re

from ..source import Mark

_HEADING = re.compile(r"(?m)^(#{1,6}) +(\S.*?)[ #\r]*$")


def written_headings(text: str) -> list[Mark]:
    """A section mark for each line that starts with `#`."""
    found = _HEADING.finditer(text) if "# " in text else ()
    return [Mark(match.start(), "section", match[2], len(match[1])) for match in found]
