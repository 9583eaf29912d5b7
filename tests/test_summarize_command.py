import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from spacy_summ import load
from spacy_summ.cli import progress
from spacy_summ.cli.main import main
from spacy_summ.cli.options import Settings

TEXT = "The ferry was late on Monday. A storm had closed the café."
LINES = "The ferry was late on Monday.\nA storm had closed the café.\n"
COMMAND = [sys.executable, "-m", "spacy_summ", "summarize"]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text(TEXT, encoding="utf-8")
    Path("a.csv").write_text("product,text\nKettle,It leaks.\nToaster,It burns.\nToaster,\n")


@pytest.fixture
def run(capsys):
    return lambda *arguments: (main(["summarize", *arguments]), *capsys.readouterr())


def test_a_file_is_summarized_quietly(run):
    assert run("a.txt") == (0, LINES, "")


def test_standard_input_is_summarized_in_utf_8_under_any_locale():
    result = subprocess.run(
        [*COMMAND, "-"],
        input=TEXT.encode(),
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    assert (result.returncode, result.stdout.decode().splitlines(), result.stderr) == (
        0,
        LINES.splitlines(),
        b"",
    )


def test_a_closed_pipe_is_no_error():
    with subprocess.Popen([*COMMAND, "a.txt"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize(
    ("arguments", "start"),
    [
        (["o.html"], "<!DOCTYPE"),
        (["o.md"], "- The"),
        (["o.json"], "{"),
        (["o.html", "--format", "text"], "The"),
    ],
)
def test_the_outputs_suffix_gives_the_default_format(run, arguments, start):
    assert run("a.txt", "-o", *arguments) == (0, "", "")
    assert Path(arguments[0]).read_text(encoding="utf-8").lstrip().startswith(start)


@pytest.mark.parametrize(
    ("path", "output"), [("a.txt", "./a.txt"), (".", "a.txt"), ("a.txt", "link"), ("-", "a.txt")]
)
def test_the_output_never_replaces_an_input(run, monkeypatch, path, output):
    os.link("a.txt", "link")
    with open("a.txt") as redirected:
        monkeypatch.setattr(sys, "stdin", redirected)
        status, _, error = run(path, "-o", output)
    assert (status, Path("a.txt").read_text(encoding="utf-8")) == (1, TEXT)
    assert "is one of the inputs" in error


def test_a_failed_run_gives_one_line_and_keeps_the_old_output(run):
    Path("o.txt").write_text("old")
    Path("bad.pdf").write_text("no PDF")
    status, output, error = run("a.txt", "bad.pdf", "-o", "o.txt")
    assert (status, output, error.count("\n"), Path("o.txt").read_text()) == (1, "", 1, "old")
    assert "bad.pdf" in error


@pytest.mark.parametrize("text", ["", " \n\n"])
def test_empty_input_is_an_error_and_keeps_the_old_output(run, text):
    Path("o.txt").write_text("old")
    Path("empty.txt").write_text(text)
    status, _, error = run("empty.txt", "-o", "o.txt")
    assert (status, Path("o.txt").read_text(), "no text" in error) == (1, "old", True)


def test_running_out_of_memory_gives_one_line(run, monkeypatch):
    monkeypatch.setattr(Settings, "summarize", lambda *arguments: bytearray(2**60))
    status, _, error = run("a.txt")
    assert (status, error.count("\n"), "Memory ran out" in error) == (1, 1, True)


def test_groups_get_a_summary_each_and_skipped_rows_a_notice(run):
    status, output, error = run("a.csv", "--group-by", "Product", "--format", "json")
    assert {row["group"]: row["text"] for row in json.loads(output)} == {
        "Kettle": "It leaks.",
        "Toaster": "It burns.",
    }
    assert (status, error) == (0, "spacy-summ: a.csv: Skipped rows with no text in 'text': line 4.\n")


def test_an_unanswered_question_is_noted_on_standard_error(run):
    assert run("a.txt", "--query", "Why was the ferry late?")[2] == ""
    status, _, error = run("a.txt", "--query", "Who won the chess tournament?")
    assert (status, error) == (0, "spacy-summ: No sentence was judged to answer the question.\n")


def test_a_saved_pipeline_brings_its_budget(run):
    load(sentences=1).to_disk("saved")
    assert run("a.txt", "--model", "saved")[1] in LINES.splitlines(keepends=True)


@pytest.mark.parametrize(
    ("terminal", "delay", "shown"), [(True, 0, True), (True, 600, False), (False, 0, False)]
)
def test_progress_shows_only_for_long_work_on_a_terminal(run, monkeypatch, terminal, delay, shown):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    monkeypatch.setattr(progress, "_DELAY_SECONDS", delay)
    _, output, error = run("a.txt")
    assert (output, "Summarizing" in error) == (LINES, shown)
