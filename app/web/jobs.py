"""Runs a long job in another process, so that it stalls nobody's calculation and cannot exhaust this one."""

import contextlib
import os
import sys
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

import anyio
from anyio import to_process

from app.entry.problems import Unreadable

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

AT_ONCE, MOST_WAITING = 2, 6
MEMORY_CAP = 2 * 1024**3
LONGEST_SECONDS = 180
TOO_HEAVY = "The file needs more memory or time than one job may have. Split it, or save it as CSV."

_slots = anyio.CapacityLimiter(AT_ONCE)


async def run_job(job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    if _slots.statistics().tasks_waiting >= MOST_WAITING:
        raise Unreadable("busy", "The server is busy with other worklists. Try again in a minute.")
    try:
        with anyio.fail_after(LONGEST_SECONDS):
            return await to_process.run_sync(_confined, job, arguments, limiter=_slots, cancellable=True)
    except (anyio.BrokenWorkerProcess, MemoryError, TimeoutError):
        raise Unreadable("too_heavy", TOO_HEAVY) from None


def _confined(job: Callable[[*Arguments], Result], arguments: tuple[*Arguments]) -> Result:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # each thread would reserve memory under the cap
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would put the upload on disk
        with contextlib.suppress(ValueError):  # the server is already under a lower cap
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
        os.setpriority(os.PRIO_PROCESS, 0, 19)
    return job(*arguments)
