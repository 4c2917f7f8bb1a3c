"""Find the simplest conventions or slips that give a student's number."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from ...classifier.parameters import SETTINGS
from ...columns.text import Bags
from ...jobs import Job
from ...models.registry import models_for
from ..presets import differing, presets_for, settings_in_words
from ..question import Question
from .readings import Interpretation, Target
from .rounding import roundings
from .sheet import Sheet
from .slips import SLIPS, Slip, left_out
from .typed import TypedNumber

CUT_OFF = "the last digit cut off rather than rounded"
MOST_TO_RECOUNT = 500_000  # With more word counts than this, the rows are not counted again in other ways.
MOST_TO_PAIR = 20_000  # With more factors than this, over all classes, no pairs of slips are tried.
MOST_TO_MISS = 12  # With more lines than this, leaving out each single line is not tried.
NEIGHBOURS = 20  # So many numbers on each side of the typed one are watched, to judge if a match is chance.

_CONVENTIONS: list[tuple[str, list[dict[str, Any]]]] = [
    ("alpha", [{"alpha": alpha, "m": None} for alpha in (0.0, 1.0, 0.5)]),
    ("ddof", [{"ddof": 0}, {"ddof": 1}]),
    ("prior", [{"prior": "learned", "prior_alpha": added} for added in (0.0, 1.0, 0.5)]),
    ("prior", [{"prior": "uniform"}]),
    ("unknown", [{"unknown_words": rule} for rule in SETTINGS["unknown_words"].choice_texts()]),
    ("alpha", [{"m": m} for m in (1.0, 2.0, 3.0)]),
    ("tokenizer", [{"tokenizer": tokenizer} for tokenizer in SETTINGS["tokenizer"].choice_texts()]),
    ("var_smoothing", [{"var_smoothing": added} for added in (0.0, 1e-9)]),
    ("temperature", [{"temperature": None}]),
]


class Convention(NamedTuple):
    step: str  # Two departures in the same step exclude each other.
    changes: dict[str, Any]

    @property
    def text(self) -> str:
        return settings_in_words(self.changes)


Departure = Convention | Slip


class Fit(NamedTuple):
    """A way to get the typed number. If it has no departures from our working, the number is right."""

    departures: tuple[Departure, ...]
    rounding: str
    reading: Interpretation
    c: int
    sheet: Sheet  # before any rounding

    @property
    def changes(self) -> dict[str, Any]:
        return _changes(self.departures)


@dataclass
class Diagnosis:
    ours: Sheet
    fits: list[Fit] = field(default_factory=list)  # the simplest first
    doubtful: bool = False  # So many nearby numbers match too that this match may be chance.
    skipped: list[str] = field(default_factory=list)  # what was not tried, and why

    @property
    def is_exact(self) -> bool:
        """Does our own working give the typed number, with no rounding on the way?"""
        return bool(self.fits) and not self.fits[0].departures and not self.fits[0].rounding


def diagnose(
    question: Question, typed: TypedNumber, readings: list[Interpretation], classes: list[int], most: int = 2
) -> Job[Diagnosis]:
    """Try our own way, then one departure from it, then (if `most` is 2) pairs, until something fits.

    The more ways are tried, the likelier one is to fit by chance, so each round needs more typed figures.
    """
    search = _SlipSearch(question, Target(typed), readings, classes)
    result = search.result
    search.attempt(())
    if not result.is_exact:
        search.attempt((), near=np.inf)
    if result.is_exact or not most:
        return result
    singles, alone = search.departures()
    one = [(departure,) for departure in (*singles, *alone)]
    two = [(a, b) for a, b in combinations(singles, 2) if a.step != b.step] if most > 1 else []
    if two and (result.ours.size > MOST_TO_PAIR or search.counts > MOST_TO_RECOUNT):
        two = []
        result.skipped.append("pairs of them, as this calculation is so large")
    # A round needs so many typed figures. It lists the ways to try, each with its `near` for `attempt`.
    rounds: list[tuple[int, list[tuple[tuple[Departure, ...], float]]]] = [
        (0, [(way, 0) for way in one]),
        (3, [(way, 0.15) for way in one] + [(way, 0) for way in two]),
        (4, [(way, 0.02) for way in two]),
    ]
    for done, (figures, ways) in enumerate(rounds):
        if search.target.figures < figures:
            if figures == 3:
                result.skipped.append("pairs of them, which need three or more figures to tell apart")
            break
        for i, (way, near) in enumerate(ways):
            search.attempt(way, near)
            yield {"fraction": (done + i / len(ways)) / len(rounds), "text": "Trying conventions and slips"}
        if result.fits:
            break
    crowded = len(search.neighbours - {0}) / (2 * NEIGHBOURS) > 0.25
    assumptions = min((len(fit.departures) + bool(fit.rounding) for fit in result.fits), default=0)
    result.doubtful = crowded or search.target.figures < 2 + assumptions
    return result


def _changes(departures: Sequence[Departure]) -> dict[str, Any]:
    return {key: value for d in departures if isinstance(d, Convention) for key, value in d.changes.items()}


@dataclass
class _SlipSearch:
    question: Question
    target: Target
    readings: list[Interpretation]
    classes: list[int]

    def __post_init__(self) -> None:
        words = sum(len(group.encoder.vocabulary) for group in self.question.fitted.groups)
        self.counts = len(self.question.classes) * words
        self.neighbours: set[int] = set()  # the nearby numbers that were hit, in steps of the last digit
        self._sheets: dict[str, Sheet] = {}
        self.result = Diagnosis(self._under({}))

    def departures(self) -> tuple[list[Departure], list[Departure]]:
        """The departures to try both singly and in pairs, and those to try only singly."""
        question, ours = self.question, self.result.ours
        settings, kinds = question.settings, question.kinds
        conventions = [
            Convention(step, differing(settings, changes, kinds))
            for step, choices in _CONVENTIONS
            for changes in choices
        ]
        if kinds & {"text", "count"}:
            others = [model.name for model in models_for("text") if model.name != settings["event_model"]]
            conventions += [Convention("event_model", {"event_model": model}) for model in others]
        presets = [Convention("", p.changes(settings, kinds)) for p in presets_for(kinds)]
        entries = sum(len(rows.counts.data) for rows in question.table.arrays if isinstance(rows, Bags))
        large = max(entries, self.counts) > MOST_TO_RECOUNT
        if large and entries:
            self.result.skipped.append("other tokenisers and event models, as this table is so large")

        def usable(found: list[Convention]) -> list[Convention]:
            return [way for way in found if way.changes and not (large and question.recounts(way.changes))]

        missed = list(ours)[1:] if ours.explanation.logs.shape[1] <= MOST_TO_MISS else []
        return [*usable(conventions), *SLIPS], [*usable(presets), *map(left_out, missed)]

    def attempt(self, way: tuple[Departure, ...], near: float = 0) -> None:
        """Try a way without rounding. Given `near`, try it with rounding if its relative error is less."""
        sheet: Sheet | None = self._under(_changes(way))
        with np.errstate(all="ignore"):
            for departure in way:
                if sheet and isinstance(departure, Slip):
                    sheet = departure.make(sheet)
            if sheet and (hit := next(self._hits(sheet, near), None)):
                self._keep(Fit(way, *hit, sheet))

    def _hits(self, sheet: Sheet, near: float) -> Iterator[tuple[str, Interpretation, int]]:
        """Each rounding, reading and class with which this sheet gives the typed number."""
        tolerance, close = self.target.tolerance, []
        for reading in self.readings:
            errors = self._errors(reading, sheet)
            if not near:
                yield from (("", reading, c) for c, error in errors if abs(error) <= tolerance)
            elif any(abs(error) <= near + tolerance for _, error in errors):
                close.append(reading)
                # With one figure, cutting off would let 0.1 pass for 0.19.
                cut = [c for c, error in errors if 0 < error < 2 * tolerance and self.target.figures > 1]
                yield from ((CUT_OFF, reading, c) for c in cut)
        for rounding, rounded in roundings(sheet) if close else ():
            for reading in close:
                errors = self._errors(reading, rounded)
                yield from ((rounding, reading, c) for c, error in errors if abs(error) <= tolerance)

    def _errors(self, reading: Interpretation, sheet: Sheet) -> list[tuple[int, float]]:
        errors, step = self.target.errors(reading, sheet)[self.classes].tolist(), 2 * self.target.tolerance
        self.neighbours.update(round(error / step) for error in errors if abs(error) < NEIGHBOURS * step)
        return list(zip(self.classes, errors, strict=True))

    def _keep(self, fit: Fit) -> None:
        """Conventions that give the very same scores, as alpha 1 and m = 2 can, count once."""
        for kept in self.result.fits:
            same = np.allclose(kept.sheet.scores, fit.sheet.scores, rtol=1e-8, atol=0)
            if same and all(isinstance(d, Convention) for d in (*kept.departures, *fit.departures)):
                return
        self.result.fits.append(fit)

    def _under(self, changes: dict[str, Any]) -> Sheet:
        key = repr(sorted(changes.items()))
        if key not in self._sheets:
            self._sheets[key] = Sheet.of(*self.question.under(changes))
        return self._sheets[key]
