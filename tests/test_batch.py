import json
import lzma
import os
import resource
import signal
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress

import dask
import psutil
import pytest
from distributed import LocalCluster

from spacy_summ import find_points, load, summarize
from spacy_summ.batch.job import run_job
from spacy_summ.batch.output import Output
from spacy_summ.batch.records import CHUNK_RECORDS, read_records
from spacy_summ.batch.workers import DaskWorkers, LocalWorkers
from spacy_summ.cli.main import main
from spacy_summ.cli.options import Settings

SETTINGS = Settings(lang="en", words=8)
OPTIONS = ["--lang", "en", "--words", "8"]
LINES = [
    json.dumps({"id": i, "text": f"Ferry {i} was late on Monday. A storm shut pier {i}."}).encode() + b"\n"
    for i in range(5 * CHUNK_RECORDS)
]


@pytest.fixture(scope="module")
def workers():
    with closing(LocalWorkers(2)) as pool:
        yield pool


@pytest.fixture(scope="module")
def expected():
    rows = [
        {"id": row["id"], **summarize(row["text"], lang="en", words=8).to_dict()}
        for row in map(json.loads, LINES)
    ]
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.jsonl"


def command(source, out, *options):
    return [sys.executable, "-m", "spacy_summ", "batch", source, out, *OPTIONS, *options]


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def start_and_hold(out, **options):
    """Start a job on a pipe, and give it input until it has written some results."""
    job = psutil.Popen(
        command("-", out, "--workers", "1"), stdin=subprocess.PIPE, stderr=subprocess.PIPE, **options
    )
    job.stdin.write(b"".join(LINES[:-1]))
    job.stdin.flush()
    wait_until(lambda: out.exists() and out.stat().st_size)
    return job


def test_results_equal_summarize_and_keep_the_input_order(workers, expected, out):
    assert run_job(LINES, out, SETTINGS, workers).written == len(LINES)
    assert out.read_bytes() == expected


def test_bad_records_get_their_line_number_and_the_exit_status_says_so(tmp_path, out, capsys):
    lines = [
        b'\xef\xbb\xbf{"id": "a", "documents": ["It rained.", {"id": "x", "text": "It snowed."}]}',
        b"",
        b'{"id": "b", "text": ',
        b'{"id": "c", "body": "It rained."}',
        b'{"id": "d", "sources": ["It rained.", 7]}',
        b'{"text": "caf\xe9"}',
        b'{"id": "\\ud800", "text": "\\ud800"}',
        b"[" * 100_000,
        b'{"id": NaN, "text": "It rained."}',
        b'{"text": "It rained.", "query": "rain", "date": "2024-03-01"}',
    ]
    source = tmp_path / "in.jsonl.xz"
    source.write_bytes(lzma.compress(b"\r\n".join(lines)))
    for _ in ("run", "rerun"):
        assert main(["batch", str(source), str(out), "--query", "snow", *OPTIONS]) == 3
        assert "9 records done, 7 of them with an error" in capsys.readouterr().err
    first, *bad, last = map(json.loads, out.read_bytes().splitlines())
    assert (first["query"], [source["id"] for source in first["sources"]]) == ("snow", ["0", "x"])
    assert (last["id"], last["query"], last["sources"][0]["date"]) == ("10", "rain", "2024-03-01")
    assert [row["line"] for row in bad] == list(range(3, 10))
    assert [row["id"] for row in bad] == [None, "c", "d", None, "\ud800", None, None]
    causes = ["not JSON", "'text'", "index 1", "UTF-8", "surrogate", "nested", "id is float"]
    assert all(cause in row["error"] for cause, row in zip(causes, bad, strict=True))


def test_a_records_own_kind_comes_before_the_jobs(workers, out):
    lines = [json.dumps({"text": "It rained.", "kind": kind}).encode() for kind in ("talk", None, "poem", [])]
    run_job(lines, out, Settings(lang="en", kind="reviews"), workers)
    own, given, *unknown = map(json.loads, out.read_bytes().splitlines())
    assert (own["kind"], given["kind"]) == ("talk", "reviews")
    assert all("Unknown kind" in row["error"] for row in unknown)


def test_a_job_cut_at_any_byte_resumes_to_the_same_file(workers, out):
    run_job(LINES[:3], out, SETTINGS, workers)
    journal = out.with_name("out.jsonl.journal")
    whole, whole_journal = out.read_bytes(), journal.read_bytes()
    first = whole.index(b"\n") + 1
    header = whole_journal.index(b"\n") + 1
    states = [(b"", whole_journal[:size]) for size in (0, 5, header, header + 5)]
    states += [(whole[:size], whole_journal) for size in (0, 3, first - 1, first, first + 40, len(whole) - 1)]
    states += [(whole[:first], whole_journal[:-7]), (whole[:first] + bytes(50), whole_journal)]
    for results, entries in states:
        out.write_bytes(results)
        journal.write_bytes(entries)
        run_job(LINES[:3], out, SETTINGS, workers)
        assert (out.read_bytes(), journal.read_bytes()) == (whole, whole_journal)


def test_a_version_1_journal_resumes(out):
    out.write_bytes(b'{"id": "a"}\n')
    header = b'{"version": 1, "settings": {"words": 8}}\n'
    out.with_name("out.jsonl.journal").write_bytes(header + b"01e7b720ff566d53 41c0ed51e74f2772 0\n")
    records = read_records([b"{}", b"[]"])
    Output(out, {"words": 8, "added_later": None}).skip_finished(records)
    assert [record.line for record in records] == [2]


def test_other_results_are_replaced_only_when_asked(workers, out):
    def refused(message, lines=LINES[:2], settings=SETTINGS, **options):
        before = out.read_bytes()
        with pytest.raises(ValueError, match=message):
            run_job(lines, out, settings, workers, **options)
        assert out.read_bytes() == before

    out.write_text("Notes of mine")
    refused("no out.jsonl.journal")
    refused("Unknown language", settings=Settings(lang="klingon"), overwrite=True)
    assert run_job(LINES[:2], out, SETTINGS, workers, overwrite=True).written == 2
    refused("words was 8 and is now 9", settings=Settings(lang="en", words=9))
    refused("kind was None", settings=Settings(lang="en", words=8, kind="talk"))
    refused("holds no record", lines=[b"\n"], overwrite=True)
    refused("query was None", query="why?")
    refused("differs at line 2", lines=[LINES[0], LINES[5]])
    refused("more results than", lines=LINES[:1])
    out.write_text("Notes of mine")
    refused("differs at line 1")


def test_a_model_that_changed_on_disk_counts_as_other_settings(workers, tmp_path, out):
    settings = Settings(model=str(tmp_path / "model"))
    load(words=5).to_disk(settings.model)
    run_job(LINES[:1], out, settings, workers)
    assert run_job(LINES[:2], out, settings, workers).written == 2
    load(words=6).to_disk(settings.model)
    with pytest.raises(ValueError, match="model was"):
        run_job(LINES[:3], out, settings, workers)


def test_the_input_is_never_the_output(out, capsys):
    out.write_bytes(LINES[0])
    assert main(["batch", str(out), str(out), "--overwrite"]) == 1
    assert "also the input" in capsys.readouterr().err
    assert out.read_bytes() == LINES[0]


def test_a_running_job_keeps_others_out_and_a_killed_one_resumes(workers, expected, out):
    with start_and_hold(out) as job:
        with pytest.raises(OSError, match="Another job"):
            run_job(LINES, out, SETTINGS, workers, overwrite=True)
        children = job.children()
        job.kill()
        # The workers share this pipe, so it closes only when they have followed their parent.
        job.communicate(timeout=60)
    assert children
    assert len(out.read_bytes()) < len(expected)
    run_job(LINES, out, SETTINGS, workers)
    assert out.read_bytes() == expected


@pytest.mark.parametrize("presses", [1, 2])
def test_ctrl_c_stops_a_job_whose_worker_would_never_finish(workers, expected, out, presses):
    def listen():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with start_and_hold(out, start_new_session=True, preexec_fn=listen) as job:
        [worker] = [child for child in job.children() if "spawn_main" in " ".join(child.cmdline())]
        worker.suspend()
        job.stdin.write(LINES[-1])
        job.stdin.close()
        for _ in range(presses):
            os.killpg(job.pid, signal.SIGINT)
        assert job.wait(timeout=60) in (130, -signal.SIGINT)
        with suppress(psutil.NoSuchProcess):
            worker.resume()
        assert b"Traceback" not in job.stderr.read()
    run_job(LINES, out, SETTINGS, workers)
    assert out.read_bytes() == expected


def test_a_worker_out_of_memory_reports_it_and_lives_on(workers):
    with pytest.raises(MemoryError):
        workers.result(workers.submit(bytearray, 2**60))
    assert workers.result(workers.submit(len, "ab")) == 2


def test_a_dead_worker_gives_a_clear_error_and_a_resumable_file(workers, expected, out):
    with start_and_hold(out) as job:
        [worker] = [child for child in job.children() if "spawn_main" in " ".join(child.cmdline())]
        worker.kill()
        _, error = job.communicate(LINES[-1], timeout=60)
    assert job.returncode == 1
    assert b"A worker process died" in error
    assert b"Traceback" not in error
    run_job(LINES, out, SETTINGS, workers)
    assert out.read_bytes() == expected


def test_a_full_disk_gives_a_clear_error_and_a_resumable_file(workers, expected, out):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(expected) // 2,) * 2)

    job = subprocess.run(
        command("-", out, "--workers", "1"),
        input=b"".join(LINES),
        capture_output=True,
        preexec_fn=limit_files,
    )
    assert job.returncode == 1
    assert b"out.jsonl cannot be written" in job.stderr
    assert out.read_bytes() == expected[: len(expected) // 2]
    run_job(LINES, out, SETTINGS, workers)
    assert out.read_bytes() == expected


@contextmanager
def local_cluster(**options):
    # Even without a dashboard, the scheduler serves HTTP, by default on port 8787.
    places = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    with LocalCluster(protocol="tcp", threads_per_worker=1, **places, **options) as cluster:
        processes = [psutil.Process(), *psutil.Process().children()]
        sockets = [
            socket
            for process in processes
            if process.status() != "zombie"
            for socket in process.net_connections()
        ]
        assert {socket.laddr.ip for socket in sockets if socket.status == "LISTEN"} == {"127.0.0.1"}
        yield cluster


@pytest.fixture
def cluster():
    with local_cluster(n_workers=2) as cluster:
        yield cluster


def test_dask_finds_points(cluster, tmp_path, out):
    reviews = ["The lid leaks.", "The lid leaks badly.", "Great!", "Love it."]
    source = tmp_path / "in.jsonl"
    source.write_text(json.dumps({"id": 1, "documents": reviews}))
    assert main(["batch", str(source), str(out), "--points", "--scheduler", cluster.scheduler_address]) == 0
    assert json.loads(out.read_text()) == {"id": 1, **find_points(reviews).to_dict()}


def test_dask_gives_the_local_output_even_when_a_worker_is_killed(cluster, expected, tmp_path, out):
    source = tmp_path / "in.jsonl"
    source.write_bytes(b"".join(LINES))
    assert main(["batch", str(source), str(out), "--scheduler", cluster.scheduler_address, *OPTIONS]) == 0
    assert out.read_bytes() == expected

    def lines():
        yield from LINES[: 3 * CHUNK_RECORDS]
        wait_until(lambda: any(worker.processing or worker.has_what for worker in states()))
        busiest = max(states(), key=lambda worker: len(worker.processing) + len(worker.has_what))
        os.kill(cluster.workers[busiest.name].pid, signal.SIGKILL)
        yield from LINES[3 * CHUNK_RECORDS :]

    def states():
        return list(cluster.scheduler.workers.values())

    with closing(DaskWorkers(cluster.scheduler_address)) as remote:
        run_job(lines(), out, SETTINGS, remote, overwrite=True)
    assert out.read_bytes() == expected


def test_a_lost_scheduler_gives_a_clear_error(out):
    def lines():
        cluster.close()
        yield from LINES

    with (
        dask.config.set({"distributed.comm.timeouts.connect": "2s"}),
        local_cluster(n_workers=1, processes=False) as cluster,
        closing(DaskWorkers(cluster.scheduler_address)) as remote,
        pytest.raises(OSError, match="scheduler.*resume"),
    ):
        run_job(lines(), out, SETTINGS, remote)
