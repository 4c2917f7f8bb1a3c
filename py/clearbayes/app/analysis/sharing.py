"""Long work that several requests need is done once, by whichever of them is running."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ...jobs import Job
from ..workbench import Workbench

T = TypeVar("T")


@dataclass
class _Work:
    job: Job[Any] | None = None
    results: list[Any] = field(default_factory=list)


def sharing(
    bench: Workbench, name: str, same: tuple[object, ...], equal: object, start: Callable[[], Job[T]]
) -> Job[T]:
    """`Workbench.remember` for a job. One that is cancelled goes on from there when it is next wanted."""
    work = bench.remember(name, same, equal, _Work)
    while not work.results:
        job, work.job = work.job or start(), None  # a job that raises is not kept
        try:
            step = next(job)
        except StopIteration as stop:
            work.results.append(stop.value)
        else:
            work.job = job
            yield step
    result: T = work.results[0]
    return result
