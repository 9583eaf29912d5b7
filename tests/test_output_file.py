import os
import resource
import stat
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from spacy_summ.output_file import replacing, write_output

WRITE = "import sys; from spacy_summ.output_file import *; write_output(Path(sys.argv[1]), 'new' * 99)"


@pytest.fixture
def old(tmp_path):
    (tmp_path / "out.txt").write_text("old")
    return tmp_path / "out.txt"


def files(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_a_full_disk_leaves_the_old_file_and_nothing_else(old):
    result = subprocess.run(
        [sys.executable, "-B", "-c", WRITE, old],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    assert b"out.txt cannot be written" in result.stderr
    assert files(old.parent) == {"out.txt": "old"}


def test_an_interrupt_leaves_the_old_file_and_nothing_else(old):
    with suppress(KeyboardInterrupt), replacing(old) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert files(old.parent) == {"out.txt": "old"}


@pytest.mark.parametrize("mode", [0o600, 0o666])
def test_a_link_stays_a_link_and_its_file_keeps_its_permissions(old, mode):
    old.chmod(mode)
    link = old.with_name("link")
    link.symlink_to(old.name)
    write_output(link, "new")
    assert (link.is_symlink(), old.read_text(), stat.S_IMODE(old.stat().st_mode)) == (True, "new", mode)


def test_a_new_file_gets_the_usual_permissions(old):
    write_output(old.with_name("new.txt"), "café")
    assert old.with_name("new.txt").stat().st_mode == old.stat().st_mode
    assert old.with_name("new.txt").read_bytes() == "café".encode()


def test_a_named_pipe_is_written_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        write_output(pipe, "new")
        assert (reader.read(), pipe.is_fifo()) == ("new", True)


def test_dev_stdout_adds_to_the_file_that_the_shell_appends_to(old):
    with old.open("a") as log:
        subprocess.run([sys.executable, "-c", WRITE, Path("/dev/stdout")], stdout=log, check=True)
    assert old.read_text() == "old" + "new" * 99
