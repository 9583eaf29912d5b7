"""Where the work runs: in local processes or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import partial
from typing import Any, Protocol

from ..extras import require

WORKER_WAIT_SECONDS = 120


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
    """Up to `count` processes, each started when there is work for it."""

    def __init__(self, count: int) -> None:
        if count < 1:
            raise ValueError(f"--workers {count} is out of range. Give a whole number of 1 or more.")
        self._count = count
        # A forked worker would inherit the lock on the output.
        context = multiprocessing.get_context("spawn")
        self._pool = ProcessPoolExecutor(count, mp_context=context, initializer=_follow_parent)

    def count(self) -> int:
        return self._count

    def submit(self, function: Callable[..., Any], *args: Any) -> Any:
        return self._guarded(self._pool.submit, function, *args)

    def result(self, future: Any) -> Any:
        return self._guarded(future.result)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _guarded(self, call: Callable[..., Any], *args: Any) -> Any:
        try:
            return call(*args)
        except (BrokenProcessPool, BrokenPipeError):
            raise WorkerLost("A worker process died, perhaps for lack of memory") from None


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it even when it is killed outright."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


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
