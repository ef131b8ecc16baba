"""Workers: the interface, and processes on this machine."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import Any

from mazepipe.engine.job import Chunk, Job, make_chunk, make_chunk_of_job
from mazepipe.engine.maker import Maker
from mazepipe.errors import MazepipeError, OutOfMemoryError

WINDOW_FOR_A_WORKER = 8
MOST_ON_WINDOWS = 61
"""One call there can wait on only so many pipes."""

Pipe = Any
"""A Connection or, on Windows, a PipeConnection. The two share no public base class."""


class Workers(ABC):
    """Makes chunks elsewhere. Only a bounded window of them is under way, however long the run."""

    count: int

    @abstractmethod
    def submit(self, chunk: Chunk) -> Callable[[], bytes]:
        """Start on a chunk, and return a function that waits for its result."""

    @abstractmethod
    def close(self) -> None:
        """Stop all work at once."""

    def map(self, chunks: Iterable[Chunk]) -> Iterator[tuple[Chunk, bytes]]:
        window: deque[tuple[Chunk, Callable[[], bytes]]] = deque()
        for chunk in chunks:
            window.append((chunk, self.submit(chunk)))
            if len(window) >= WINDOW_FOR_A_WORKER * self.count:
                oldest, result = window.popleft()
                yield oldest, result()
        for chunk, result in window:
            yield chunk, result()


class Processes(Workers):
    """Each worker has a pipe of its own.

    The standard pools share one, and wait for ever on the half-sent result of a worker that was killed.
    """

    def __init__(self, count: int, maker: Maker, job: Callable[[], Job]) -> None:
        self.count = min(count, MOST_ON_WINDOWS) if sys.platform == "win32" else count
        self._processes: dict[Pipe, BaseProcess] = {}
        self._assigned: dict[Pipe, deque[Chunk]] = {}
        self._results: dict[Chunk, bytes | MazepipeError] = {}
        # Once glibc has freed one large block, it stops handing each result's memory back and faulting it in again.
        bytes(8_000_000)
        # Forking saves each worker a quarter of a second of imports, but is safe only without threads.
        forks = sys.platform == "linux" and threading.active_count() == 1
        work = partial(make_chunk, maker) if forks else partial(make_chunk_of_job, job())
        context = multiprocessing.get_context("fork") if forks else multiprocessing.get_context("spawn")
        try:
            for _ in range(self.count):
                ours, theirs = context.Pipe()
                process = context.Process(target=_serve, args=(theirs, work), daemon=True)
                process.start()
                theirs.close()
                self._processes[ours], self._assigned[ours] = process, deque()
        except BaseException:
            self.close()
            raise

    def submit(self, chunk: Chunk) -> Callable[[], bytes]:
        pipe = min(self._assigned, key=lambda each: len(self._assigned[each]))
        self._assigned[pipe].append(chunk)
        try:
            pipe.send(chunk)
        except OSError:
            raise self._died(pipe) from None
        return partial(self._result, chunk)

    def _result(self, chunk: Chunk) -> bytes:
        while chunk not in self._results:
            ready: list[Pipe] = wait(list(self._processes))
            for pipe in ready:
                try:
                    result = pipe.recv() or pipe.recv_bytes()
                except (EOFError, OSError):
                    raise self._died(pipe) from None
                self._results[self._assigned[pipe].popleft()] = result
        if isinstance(result := self._results.pop(chunk), MazepipeError):
            raise result
        return bytes(result)

    def _died(self, pipe: Pipe) -> MazepipeError:
        process = self._processes[pipe]
        process.join(1)
        code = process.exitcode or 0
        how = f"was killed by signal {-code}, perhaps for lack of memory" if code < 0 else f"exited with status {code}"
        return MazepipeError(f"a worker process {how}")

    def close(self) -> None:
        for process in self._processes.values():
            process.kill()
        for pipe, process in self._processes.items():
            process.join()
            pipe.close()


def _serve(pipe: Pipe, work: Callable[[Chunk], bytes]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the main process hears Ctrl-C too, and ends us
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        while True:
            chunk = pipe.recv()
            try:
                result = work(chunk)
            except MazepipeError as error:
                pipe.send(error)
            except MemoryError:
                pipe.send(OutOfMemoryError())
            else:
                pipe.send(None)  # no error; the result follows as it is, since it is pickled already
                pipe.send_bytes(result)
    except (EOFError, OSError):
        return


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
