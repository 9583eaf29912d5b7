"""Where the work runs: in local processes or on a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.process import BaseProcess
from typing import Any, Protocol

from ..extras import require

WORKER_WAIT_SECONDS = 120
_POLL_SECONDS = 0.2


class WorkerLost(OSError):
    """Work was lost along with the process or the cluster that held it."""


class Workers(Protocol):
    def count(self) -> int:
        """How many tasks can run at once."""

    def submit(self, function: Callable[..., Any], *args: Any) -> Any:
        """Start a task, and give the future that `result` takes."""

    def result(self, future: Any) -> Any: ...

    def close(self) -> None: ...


class LocalWorkers:
    """Up to `count` processes, each started when there is work for it, and each fed by its own thread.

    ProcessPoolExecutor cannot stop a running task, and can hang if a worker is killed as it answers.
    """

    def __init__(self, count: int) -> None:
        if count < 1:
            raise ValueError(f"--workers {count} is out of range. Give a whole number of 1 or more.")
        self._count = count
        self._threads = ThreadPoolExecutor(count)
        self._own = threading.local()
        self._processes: list[BaseProcess] = []
        self._starting = threading.Lock()
        self._closed = False

    def count(self) -> int:
        return self._count

    def submit(self, function: Callable[..., Any], *args: Any) -> Future:
        return self._threads.submit(self._run, partial(function, *args))

    def result(self, future: Future) -> Any:
        while not future.done():
            wait([future], _POLL_SECONDS)  # On Windows, Ctrl-C does not end a wait.
        return future.result()

    def close(self) -> None:
        """Stop at once. A worker holds nothing that a rerun does not make again."""
        with self._starting:
            self._closed = True
        for process in self._processes:
            process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in self._processes:
            process.join()

    def _run(self, task: Callable[[], Any]) -> Any:
        if not hasattr(self._own, "connection"):
            self._own.connection = self._start()
        try:
            self._own.connection.send(task)
            result, error = self._own.connection.recv()
        except (EOFError, OSError):
            raise WorkerLost("A worker process died, perhaps for lack of memory") from None
        if error is not None:
            raise error
        return result

    def _start(self) -> Any:
        # A forked worker would inherit the lock on the output.
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs,), daemon=True)
        with self._starting, theirs:
            if self._closed:
                raise CancelledError
            if sys.platform != "win32":
                # The worker inherits this mask, so Ctrl-C cannot break into its start. The first start
                # of the tracker would lift the mask again.
                resource_tracker.ensure_running()
                signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            process.start()
            self._processes.append(process)
        return ours


def _serve(connection: Any) -> None:
    """Run tasks. Leave Ctrl-C and all reporting to the parent, and end with it even when it is killed."""

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    answer: tuple[Any, Exception | None]
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()
    with suppress(EOFError, OSError, MemoryError):
        while True:
            task = connection.recv()
            try:
                answer = task(), None
            except Exception as error:
                answer = None, error.with_traceback(None)  # Its frames may hold all the memory.
            connection.send(answer)


class DaskWorkers:
    """The workers of a running scheduler, which itself reruns the tasks of one that dies."""

    def __init__(self, address: str) -> None:
        self._dask = require("distributed", extra="dask")
        self._address = address
        try:
            self._client = self._dask.Client(address, set_as_default=False)
        except OSError as error:
            raise OSError(f"No Dask scheduler answers at {address}: {error}. Check the address.") from None

    def count(self) -> int:
        return max(1, sum(self._guarded(self._client.nthreads).values()))

    def submit(self, function: Callable[..., Any], *args: Any) -> Any:
        # Dask would search a bare list for futures, item by item.
        return self._guarded(lambda: self._client.submit(partial(function, *args), pure=False))

    def result(self, future: Any) -> Any:
        idle = 0
        while idle < WORKER_WAIT_SECONDS:
            try:
                return self._guarded(lambda: future.result(timeout=1))
            except TimeoutError:
                if future.status == "error":
                    raise
                idle = 0 if self._guarded(self._client.nthreads) else idle + 1
        raise WorkerLost(f"The scheduler at {self._address} has had no worker for {idle} seconds")

    def close(self) -> None:
        # A client that lost its scheduler closes itself too, and Dask can raise if the two overlap.
        with suppress(RuntimeError):
            self._client.close()

    def _guarded(self, call: Callable[[], Any]) -> Any:
        try:
            return call()
        except self._dask.KilledWorker:
            raise WorkerLost("Several workers died in turn, perhaps for lack of memory") from None
        except Exception as error:
            lost = isinstance(error, CancelledError | self._dask.comm.CommClosedError)
            if lost or self._client.status != "running":
                raise WorkerLost(f"The connection to the scheduler at {self._address} was lost") from None
            raise
