"""A job's progress as a bar on the terminal."""

import sys
from typing import TypeVar

from ..jobs import Job, Progress, finish

T = TypeVar("T")

PATIENCE = 0.5  # seconds; quicker work shows no bar


def run(job: Job[T], progress: bool | None = None) -> T:
    """Finish a job. Unless `progress` says otherwise, it has a bar if standard error is a terminal."""
    if not (sys.stderr and sys.stderr.isatty() if progress is None else progress):
        return finish(job)
    from tqdm import tqdm

    shape = "{percentage:3.0f}%|{bar:12}| {elapsed} {desc}"
    with tqdm(total=1, bar_format=shape, leave=False, delay=PATIENCE, miniters=0, dynamic_ncols=True) as bar:

        def report(step: Progress) -> None:
            bar.set_description_str(step["text"], refresh=False)
            bar.update(min(step["fraction"], 1) - bar.n)

        return finish(job, report)
