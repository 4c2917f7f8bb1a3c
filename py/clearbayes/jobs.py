"""Long work is a generator that yields its progress and returns its result."""

from collections.abc import Callable, Generator
from typing import TypeAlias, TypedDict, TypeVar

T = TypeVar("T")


class Progress(TypedDict):
    fraction: float
    text: str


Job: TypeAlias = Generator[Progress, None, T]


def finish(job: Job[T], report: Callable[[Progress], object] = lambda _: None) -> T:
    """Run a job to its end, passing each step's progress to `report`."""
    while True:
        try:
            step = next(job)
        except StopIteration as stop:
            result: T = stop.value
            return result
        report(step)


def stage(job: Job[T], start: float, end: float, text: str | None = None) -> Job[T]:
    """Run a job as the stretch from `start` to `end` of a longer one."""
    while True:
        try:
            step = next(job)
        except StopIteration as stop:
            result: T = stop.value
            return result
        yield {"fraction": start + (end - start) * step["fraction"], "text": text or step["text"]}
