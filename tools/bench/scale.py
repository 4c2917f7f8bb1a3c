"""Opening, training and evaluating large tables in the page, up to its limits."""

from collections.abc import Iterator
from typing import NamedTuple

from . import corpus
from .browser import running
from .harness import Row, duration, megabytes, verdict
from .touch import alpha_moves

COLUMNS = (
    "Table",
    "File",
    "Open and train",
    "Evaluate",
    "Alpha move",
    "Longest stall",
    "Peak memory",
    "Target",
)


class Trial(NamedTuple):
    size: int
    opening: float
    evaluating: float
    moving: float
    stall: float
    memory: int

    def row(self, name: str, judged: str = "") -> Row:
        times = map(duration, (self.opening, self.evaluating, self.moving))
        stall = duration(self.stall) if self.stall else "under 50 ms"
        return name, megabytes(self.size), *times, stall, megabytes(self.memory), judged


def trial(columns: corpus.Columns) -> Trial:
    """In a new page, so the time includes starting the second worker and fetching the file readers."""
    with running() as app:
        stalls = "() => stopwatch.seen.stalls"
        opening, early = app.open(columns), app.page.evaluate(stalls)
        moving = max(alpha_moves(app, 4))
        app.settle()
        app.page.wait_for_timeout(500)  # the Evaluate tab would otherwise wait for this pause in edits
        evaluating, late = app.tab("Evaluate"), app.page.evaluate(stalls)
        app.expect(f"on {len(columns['label']):,} rows")
        size = (app.scratch / "rows.csv").stat().st_size
        return Trial(size, opening, evaluating, moving, max([0, *early, *late]) / 1000, app.peak)


def run() -> Iterator[Row]:
    small, large = trial(corpus.messages(20_000, 4)), trial(corpus.messages(200_000, 4))
    growth = (large.opening + large.evaluating) / (small.opening + small.evaluating)
    targets = {
        f"{growth:.1f}x the time, against 12x": growth <= 12,
        "1 GB": large.memory < 1e9,
        "no stall over 100 ms": large.stall <= 0.1,
    }
    yield small.row("20,000 messages")
    yield large.row("200,000 messages", "; ".join(verdict(*target) for target in targets.items()))
    yield trial(corpus.messages(100_000, 4, length=165)).row("100,000 long messages")
    yield trial(corpus.mixed(1_000_000, 3, 4)).row("1,000,000 rows x 4 columns")
    yield trial(corpus.messages(20_000, 1000, 12, 10_000)).row("20,000 messages in 1,000 classes")
