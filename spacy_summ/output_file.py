"""Writing a result, so that a file is replaced by a whole one or not at all."""

import io
import os
import secrets
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_STANDARD_STREAM = Path("-")


def check_output(path: Path | None, inputs: Iterable[Path] = ()) -> None:
    """Refuse, before the work is done, an output that cannot be written or is one of the `inputs`."""
    if path is None or path == _STANDARD_STREAM:
        return
    if path.is_dir():
        raise IsADirectoryError(f"{path} is a folder. Name a file for --output.")
    if not path.parent.is_dir():
        raise FileNotFoundError(f"The folder {path.parent} does not exist. Make it, or change --output.")
    if path.is_file():
        if not os.access(path, os.W_OK):
            raise PermissionError(f"{path} is read-only. Make it writable, or change --output.")
        for file in inputs:
            with suppress(OSError):  # Reading reports a missing input.
                status = os.fstat(sys.stdin.fileno()) if file == _STANDARD_STREAM else file.stat()
                if os.path.samestat(status, path.stat()):
                    raise ValueError(f"{path} is one of the inputs. Write the output somewhere else.")


def write_output(path: Path | None, result: str | bytes) -> None:
    """Write `result`, as UTF-8 if it is text, to the file at `path`. None and - are standard output."""
    if path is not None and path != _STANDARD_STREAM:
        with replacing(path) as file:
            file.write(result.encode() if isinstance(result, str) else result)
    elif isinstance(result, bytes):
        sys.stdout.buffer.write(result)
    else:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        print(result, end="", flush=True)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once the block ends without an error.

    It keeps the old file's permissions, and a link to it stays a link. Devices and pipes are just written.
    """
    check_output(path)
    old = path.stat() if path.exists() else None
    if old and (stream := _open_stream(path, old)):
        with stream:
            yield stream
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".spacy-summ-{secrets.token_hex(8)}.part")
    mode = stat.S_IMODE(old.st_mode) if old else 0o666
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if old:
                _copy_access(old, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        if error.strerror is None or error.filename not in (None, draft, str(draft)):
            raise  # the block's own
        raise OSError(
            f"{path} cannot be written: {error.strerror}. Nothing in it has changed. Check the free space "
            "and that its folder is writable, or name another file."
        ) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _open_stream(path: Path, status: os.stat_result) -> BinaryIO | None:
    """`path` opened, if it is a device, a pipe or a file that the shell opened, as /dev/stdout may be."""
    for descriptor in (1, 2):
        with suppress(OSError):
            if status.st_ino and os.path.samestat(status, os.fstat(descriptor)):
                return open(descriptor, "wb", closefd=False)
    if not stat.S_ISREG(status.st_mode) or path.parent == Path("/dev/fd"):
        return path.open("ab")
    return None


def _copy_access(old: os.stat_result, draft: Path) -> None:
    if sys.platform != "win32":
        # Only root may give a file away, but any member of a group may keep that group.
        for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
            with suppress(OSError):
                os.chown(draft, owner, group)
    with suppress(OSError):  # Some file systems have no permissions.
        draft.chmod(stat.S_IMODE(old.st_mode))
