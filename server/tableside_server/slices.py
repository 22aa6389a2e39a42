"""Cooperative time slicing, so that no table's work holds the event loop for long.

A job runs for one slice, and then goes to the back of a queue that the whole process shares. The
queue advances by one step in each pass of the loop, so sockets are served between any two steps.
Work that fits in one slice never meets the queue. Work that cannot pause by itself runs on a
thread, where the interpreter slices it.
"""

import asyncio
import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter
from typing import TypeVar

import attrs

T = TypeVar("T")

SLICE_SECONDS = 0.004
_SWITCH_SECONDS = 0.001

_thread = ThreadPoolExecutor(1, "preempted")

_queues: dict[asyncio.AbstractEventLoop, deque[Callable[[], object]]] = {}


@attrs.define
class Slice:
    """Between the steps of a long job: `if slice.spent(): await slice.renew()`."""

    _began: float = attrs.field(init=False, factory=perf_counter)

    def spent(self) -> bool:
        # By the wall clock, since the CPU's takes a system call. At worst a job gives way early.
        return perf_counter() - self._began > SLICE_SECONDS

    async def renew(self) -> None:
        turn = asyncio.get_running_loop().create_future()
        in_turn(lambda: None if turn.cancelled() else turn.set_result(None))
        await turn
        self._began = perf_counter()


def in_turn(step: Callable[[], object]) -> None:
    """Call `step` after those that are already queued."""
    loop = asyncio.get_running_loop()
    if loop not in _queues:
        _queues[loop] = deque()
        loop.call_soon(_advance, loop)
    _queues[loop].append(step)


async def preempted(work: Callable[[], T]) -> T:
    """Run plain Python code beside the loop. Nothing may change what it reads meanwhile."""

    def often_giving_way() -> T:
        # The loop waits this long for the interpreter lock after each of its system calls.
        usual = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_SECONDS)
        try:
            return work()
        finally:
            sys.setswitchinterval(usual)

    return await asyncio.get_running_loop().run_in_executor(_thread, often_giving_way)


def _advance(loop: asyncio.AbstractEventLoop) -> None:
    queue = _queues[loop]
    try:
        queue.popleft()()
    finally:
        if queue:
            loop.call_soon(_advance, loop)
        else:
            del _queues[loop]
