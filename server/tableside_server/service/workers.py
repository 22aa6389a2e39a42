"""Work that could hold the event loop for a second goes to another process."""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from typing import TypeVar, TypeVarTuple

import attrs

from tableside_protocol import RefusedError

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

_log = logging.getLogger(__name__)

_MOST_WAITING = 16
_MOST_FOR_ONE_TABLE = 3
_ATTEMPTS = 2
_MEMORY_BYTES = 512 * 2**20
_MAYBE_TOO_LARGE = "If this was a spreadsheet, copy what you need to a new one, or save it as CSV"


@attrs.define
class Workers:
    """One process, started when first needed. A thread would share the loop's interpreter lock."""

    _pool: ProcessPoolExecutor | None = attrs.field(init=False, default=None)
    _waiting: list[str] = attrs.field(init=False, factory=list)
    _turn: asyncio.Lock = attrs.field(init=False, factory=asyncio.Lock)

    async def run(
        self, table: str, work: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        if len(self._waiting) >= _MOST_WAITING or self._waiting.count(table) >= _MOST_FOR_ONE_TABLE:
            raise RefusedError("rate_limited", "the server is busy with other sums: try again", 1)
        self._waiting.append(table)
        try:
            # One job at a time, so that a job which kills the process fails no other.
            async with self._turn:
                for _ in range(_ATTEMPTS):
                    self._pool = self._pool or ProcessPoolExecutor(
                        1, multiprocessing.get_context("spawn"), _start_worker
                    )
                    try:
                        # In a thread, because the first job waits for the process to be started.
                        job = await asyncio.to_thread(self._pool.submit, partial(work, *arguments))
                        return await asyncio.wrap_future(job)
                    except BrokenExecutor:
                        _log.warning("the worker process died", extra={"table": table})
                        self._pool = None
                    except MemoryError:
                        message = f"that needs too much memory. {_MAYBE_TOO_LARGE}"
                        raise RefusedError("limit", message) from None
        finally:
            self._waiting.remove(table)
        died = "the server's worker process died, perhaps out of memory; nothing was changed"
        raise RefusedError("internal", f"{died}. {_MAYBE_TOO_LARGE}")

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_server, daemon=True).start()
    if sys.platform == "linux":
        _limit_memory()


def _limit_memory() -> None:
    """An .xls cannot be measured before it is read, and one far-off cell takes a gigabyte."""
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    if soft == resource.RLIM_INFINITY or soft > _MEMORY_BYTES:
        resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_BYTES, hard))


def _exit_with_server() -> None:
    """A server that is killed outright cannot tell its worker to stop."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
