"""Bytes of a file, and their text."""

import os
import sys
from contextlib import nullcontext
from pathlib import Path

import chardet

from .limits import MAX_FILE_BYTES, MEGABYTE

STDIN = Path("-")
_COMMONEST = "Windows-1252"  # of the legacy encodings


def read_bytes(path: Path) -> bytes:
    """Read a file, a pipe or standard input, up to the size limit."""
    with nullcontext(sys.stdin.buffer) if path is STDIN else path.open("rb") as file:
        known_size = 0 if path is STDIN else os.fstat(file.fileno()).st_size
        if known_size > MAX_FILE_BYTES or len(data := file.read(MAX_FILE_BYTES + 1)) > MAX_FILE_BYTES:
            raise ValueError(
                f"It is over the limit of {MAX_FILE_BYTES // MEGABYTE} MB. Split it into smaller files."
            )
    return data


def decode(data: bytes, encoding: str | None = None) -> str:
    """Give the text of `data`, with line feeds for line ends."""
    encoding = encoding or _detected(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise ValueError(
            f"Byte {error.start} is not valid {encoding}. Save it as UTF-8, or name its --encoding."
        ) from None
    except LookupError:
        raise ValueError(f"The encoding {encoding!r} is unknown. Give one such as utf-8 or cp1252.") from None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    """Give the text of a file."""
    return decode(read_bytes(path))


def _detected(data: bytes) -> str:
    best, *others = chardet.detect_all(
        data,
        ignore_threshold=True,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=MAX_FILE_BYTES,
        prefer_superset=True,
    )
    if (encoding := best["encoding"]) is None:
        raise ValueError("It is binary, not text. Name its --input-format or, if it is text, its --encoding.")
    close = [other["encoding"] for other in others if 2 * other["confidence"] >= best["confidence"]]
    if _COMMONEST in close and data.decode(encoding, "replace") != data.decode(_COMMONEST, "replace"):
        raise ValueError(
            f"It could be in {_COMMONEST} or {encoding}. Save it as UTF-8, or name its --encoding."
        )
    return encoding
