"""The text of a Word document."""

import io
from collections.abc import Iterator
from typing import Any

from ..extras import require
from ..source import Source
from .limits import check_archive, unreadable

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_CHARACTERS = {f"{_W}tab": " ", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
# Second copies of text boxes, the old place of moved text, and phonetic guides.
_COPIES = ("{*}Fallback", f"{_W}moveFrom", f"{_W}rt")


def parse_docx(data: bytes) -> Source:
    """Keep the body's paragraphs, with tracked changes accepted and without a table of contents."""
    docx = require("docx", extra="files")
    check_archive(data, ".docx")
    try:
        document = docx.Document(io.BytesIO(data))
        styles = {style.style_id: (style.name or "").lower() for style in document.styles}
    except Exception:  # A broken package fails in zipfile, zlib, lxml or python-docx, each in its own way.
        raise unreadable(".docx") from None
    body = document.element.body
    for copy in list(body.iter(*_COPIES)):
        copy.clear()
    title = None
    paragraphs: list[str] = []
    # python-docx's own list of paragraphs misses tables, content controls and tracked insertions.
    for paragraph in body.iter(f"{_W}p"):
        style = styles.get(paragraph.style, "")
        text = "".join(_pieces(paragraph)).strip()
        if text and not style.startswith("toc "):
            if style == "title" or (style == "heading 1" and not paragraphs):
                title = title or " ".join(text.split())
            paragraphs.append(text)
    return Source("\n\n".join(paragraphs), title=title)


def _pieces(paragraph: Any) -> Iterator[str]:
    for run in paragraph.iter(f"{_W}r"):
        hidden = run.find(f"{_W}rPr/{_W}vanish")
        if hidden is not None and hidden.get(f"{_W}val") not in ("0", "false"):
            continue
        # A text box nests paragraphs of its own inside a run.
        if next(run.iterancestors(f"{_W}p")) is paragraph:
            for child in run:
                yield (child.text or "") if child.tag == f"{_W}t" else _CHARACTERS.get(child.tag, "")
