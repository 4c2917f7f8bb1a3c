"""Long work is a job: a generator that yields its progress and returns its result."""

import sys
from collections.abc import Callable, Generator
from typing import TypeAlias, TypedDict, TypeVar, cast

T = TypeVar("T")

BAR_DELAY = 0.5  # Work that takes fewer seconds than this shows no progress bar.


class Progress(TypedDict):
    fraction: float
    text: str


Job: TypeAlias = Generator[Progress, None, T]


def finish(job: Job[T], report: Callable[[Progress], object] = lambda _: None) -> T:
    """Run a job to its end, passing each step's progress to `report`."""
    try:
        while True:
            report(next(job))
    except StopIteration as stop:
        return cast(T, stop.value)


def finish_with_bar(job: Job[T], progress: bool | None = None) -> T:
    """Finish a job. Unless `progress` says otherwise, it shows a bar if standard error is a terminal."""
    if not (sys.stderr and sys.stderr.isatty() if progress is None else progress):
        return finish(job)
    from tqdm import tqdm

    shape = "{percentage:3.0f}%|{bar:12}| {elapsed} {desc}"
    with tqdm(total=1, bar_format=shape, leave=False, delay=BAR_DELAY, miniters=0, dynamic_ncols=True) as bar:

        def report(step: Progress) -> None:
            bar.set_description_str(step["text"], refresh=False)
            bar.update(min(step["fraction"], 1) - bar.n)

        return finish(job, report)


def stage(job: Job[T], start: float, end: float, text: str | None = None) -> Job[T]:
    """Run a job as one part of a longer job. Its progress goes from `start` to `end`."""
    try:
        while True:
            step = next(job)
            yield {"fraction": start + (end - start) * step["fraction"], "text": text or step["text"]}
    except StopIteration as stop:
        return cast(T, stop.value)
