"""Running long work: progress, cancelling, and all cores."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache
from typing import TypeAlias, TypeVar

from threadpoolctl import threadpool_limits

Item = TypeVar("Item")
Result = TypeVar("Result")

# Called often with the step's name and the share done (None if unknown). It raises to cancel.
Progress: TypeAlias = Callable[[str, float | None], None]

POLL_SECONDS = 0.02
_thread = threading.local()


class Cancelled(Exception):
    """Raised by a `Progress` callback to stop the work that called it."""


def silent(step: str, share: float | None) -> None:
    """The `Progress` of work that nobody watches."""


def core_count() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


@cache
def use_serial_blas() -> None:
    """CoinNet divides the work itself; BLAS's own threads would compete, and vary the rounding."""
    threadpool_limits(1, user_api="blas")


def in_parallel(
    work: Callable[[Item], Result], items: Sequence[Item], step: str, progress: Progress
) -> Iterator[Result]:
    """Yield `work(item)` in the items' order, computed on all cores. `work` must release the GIL.

    Cancelling returns at once, even from a library call that cannot be interrupted: that call
    ends on its own thread, and its result is dropped.
    """
    # Starting a thread takes longer than many a call, and silent work is never cancelled.
    if getattr(_thread, "has_one_core", False) or (len(items) == 1 and progress is silent):
        for item in items:
            progress(step, None)
            yield work(item)
        return
    cores = core_count()
    pool = ThreadPoolExecutor(cores, thread_name_prefix="coinnet-work")
    running: deque[Future[Result]] = deque()
    try:
        for done in range(len(items)):
            # Only a few items run ahead, so that results never pile up unread.
            ahead = items[done + len(running) : done + 3 * cores]
            running.extend(pool.submit(work, item) for item in ahead)
            share = done / len(items) if len(items) > 1 else None
            progress(step, share)
            while wait([running[0]], POLL_SECONDS).not_done:
                progress(step, share)
            yield running.popleft().result()
    finally:
        pool.shutdown(wait=not running, cancel_futures=True)


def map_jobs(
    work: Callable[[Item, Progress], Result], items: Sequence[Item], step: str, progress: Progress
) -> Iterator[Result]:
    """`in_parallel` for many whole jobs. Each keeps to one core, and stops when the rest do."""
    stopped = threading.Event()

    def check(step: str, share: float | None) -> None:
        if stopped.is_set():
            raise Cancelled

    def job(item: Item) -> Result:
        before, _thread.has_one_core = getattr(_thread, "has_one_core", False), True
        try:
            return work(item, check)
        finally:
            _thread.has_one_core = before

    try:
        yield from in_parallel(job, items, step, progress)
    finally:
        stopped.set()


def interruptibly(work: Callable[[], Result], step: str, progress: Progress) -> Result:
    """The result of one long call, waited for in a way that can be cancelled."""
    (result,) = in_parallel(lambda call: call(), [work], step, progress)
    return result
