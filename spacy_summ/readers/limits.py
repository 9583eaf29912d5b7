"""Limits on what the readers accept, far above real use."""

import io
import zipfile

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 200 * MEGABYTE
MAX_UNPACKED_BYTES = 500 * MEGABYTE
MAX_SHEET_CELLS = 20_000_000
MAX_JSON_NESTING = 100
MAX_MARKDOWN_NESTING = 32
MAX_HTML_NESTING = 2_000


def too_deep(limit: int) -> ValueError:
    """The error for JSON, Markdown or HTML that is nested past its limit."""
    return ValueError(f"It is nested more than {limit:,} levels deep, which is the limit. Flatten it.")


def check_archive(data: bytes, kind: str) -> None:
    """Refuse a .docx or .xlsx file by the sizes that its index states, before anything is unpacked."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError):
        raise unreadable(kind) from None
    if size > MAX_UNPACKED_BYTES:
        raise ValueError(
            f"It unpacks to {size // MEGABYTE:,} MB, over the limit of "
            f"{MAX_UNPACKED_BYTES // MEGABYTE} MB. Split it into smaller files."
        )


def unreadable(kind: str) -> ValueError:
    """The error for a file that its format's library cannot open."""
    return ValueError(
        f"It is corrupt, protected by a password or not a {kind} file. Save it again without a password."
    )
