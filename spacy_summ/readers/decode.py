"""Bytes of a file, and their text."""

import os
import sys
from contextlib import nullcontext
from pathlib import Path

import chardet

from .limits import MAX_FILE_BYTES, MEGABYTE

STDIN = Path("-")
_ENCODINGS = [
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "cp1250",
    "cp1251",
    "cp1252",
    "cp1253",
    "cp1254",
    "cp1255",
    "cp1256",
    "cp1257",
    "iso-8859-2",
    "iso-8859-5",
    "iso-8859-6",
    "iso-8859-7",
    "iso-8859-8",
    "koi8-r",
    "cp874",
    "cp932",
    "euc-jp",
    "iso-2022-jp",
    "cp949",
    "gb18030",
    "big5",
]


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
    encoding = (
        encoding or chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=MAX_FILE_BYTES)["encoding"]
    )
    if encoding is None:
        raise ValueError("It is binary, not text. Name its --input-format or, if it is text, its --encoding.")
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
