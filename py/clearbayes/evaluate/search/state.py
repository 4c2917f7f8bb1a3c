"""Where a search has got to."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from ...classifier.options import Options
from ...jobs import Job, Progress
from ...numerals import fixed, percent
from ..wording import in_brief
from .trials import Trial, Trials

ALPHAS = (0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0)
RARE = 15  # alpha for categories is at least this over the number of rows


class Search:
    """`held` names the options that must stay as they are."""

    def __init__(self, trials: Trials, options: Options, held: Collection[str]) -> None:
        self.trials = trials
        self.held = {*held, *["alpha"] * (options.m is not None)}
        self.start = self.best = trials.run([options])[0]
        self.fraction = 0.0  # of the stage that is under way
        self._told: tuple[Trial | None, str] = None, ""

    def columns(self, *kinds: str) -> list[str]:
        return [name for name, kind in self.best.options.columns.items() if kind in kinds]

    def offer(self, trial: Trial, errors: float = 0.0) -> None:
        """Take up a trial that beats the best by this many standard errors, unless it costs accuracy."""
        if trial.scores.beats(self.best.scores, errors) and not trial.scores.errs_more_than(
            self.start.scores
        ):
            self.best = trial

    def progress(self) -> Progress:
        if self._told[0] is not self.best:
            options, (losses, right) = self.best
            scores = f"{percent(right.mean(), 1)} right, log loss {fixed(losses.mean())}"
            self._told = self.best, f"Best so far: {scores} ({in_brief(options)})"
        return {"fraction": self.fraction, "text": self._told[1]}

    def trying(self, variants: Sequence[Options]) -> Job[list[Trial]]:
        yield self.progress()
        return self.trials.run(variants)

    def descending(self, options: Options, guess: float) -> Job[Trial]:
        """Try the alphas round a guess, and then further out for as long as the log loss falls."""
        if "alpha" in self.held:
            return (yield from self.trying([options]))[0]
        # With few rows, a tiny alpha wins only because no rare category has turned up in the wrong class yet.
        least = 0 if self.columns("text", "count") else RARE / len(self.trials.labels)
        ladder = [i for i, alpha in enumerate(ALPHAS) if alpha >= least]
        tried: dict[int, Trial] = {}
        best = min(ladder, key=lambda i: abs(ALPHAS[i] - guess) / (ALPHAS[i] + guess))
        while rungs := [i for i in ladder if abs(i - best) <= 1 and i not in tried]:
            trials = yield from self.trying([replace(options, alpha=ALPHAS[i]) for i in rungs])
            tried.update(zip(rungs, trials, strict=True))
            best = min(tried, key=lambda i: (tried[i].scores.loss, abs(i - best)))
        return tried[best]
