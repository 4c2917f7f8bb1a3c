"""“Why is my answer different?”, in words, with the student's line beside ours."""

from ...document import changed
from ...jobs import Job, finish
from ...numerals import counted, number
from ...views.blocks import (
    across,
    button,
    fold,
    footnote,
    grid,
    named,
    notice,
    prose,
    section,
)
from ...views.mathml import formula, word
from ...views.shapes import Block, Line, Span
from ...views.text import clipped
from ..presets import in_words, presets_for
from ..question import Question
from .diagnosis import CUT_OFF, Diagnosis, Fit, diagnose
from .readings import LOG_SCORE, PER_CENT, POSTERIOR, SCORE, readings_for
from .sheet import LinePair, Sheet, SheetLine, first_difference, paired, product
from .slips import Slip
from .typed import read_typed

MOST_CLASSES = 3  # These are tried if the student names no class. With more, any number would match one.
MOST_FITS, MOST_LINES = 4, 16


def explaining(question: Question, text: str, label: str | None = None) -> Job[list[Block]]:
    """How a typed posterior, score or log score of the class `label` (or of any) could have come about."""
    typed, names = read_typed(text), question.classes
    likeliest = question.under({})[1].likeliest(MOST_CLASSES)
    asked = [names.index(label)] if label in names else likeliest
    found = yield from diagnose(question, typed, readings_for(typed), asked)
    view = _DiagnosisView(question, found, likeliest)
    if found.is_exact:
        return view.right(found.fits[0], typed.figures)
    others = [c for c in likeliest if c not in asked]
    swapped = finish(diagnose(question, typed, readings_for(typed), others, most=0))
    if swapped.is_exact and typed.figures > 1:
        line = ["That is our ", *view.quantity(swapped.fits[0]), ", not of ", view.name(asked[0])]
        return [notice("warning", *line, ". Are the classes swapped?")]
    if not found.fits:
        return view.nothing(asked[0])
    if len(found.fits) == 1 and not found.fits[0].departures:
        return view.right(found.fits[0], typed.figures)
    return view.found()


def cause(fit: Fit) -> str:
    """What was done differently, to follow "with"."""
    causes = [departure.text for departure in fit.departures] + [fit.rounding] * bool(fit.rounding)
    return in_words(causes)


class _DiagnosisView:
    def __init__(self, question: Question, diagnosis: Diagnosis, likeliest: list[int]) -> None:
        self.question, self.diagnosis, self.ours = question, diagnosis, diagnosis.ours
        self.labels, self.likeliest = [clipped(name) for name in question.classes], likeliest

    def name(self, c: int) -> Span:
        return named(self.labels[c], c)

    def quantity(self, fit: Fit) -> Line:
        return [f"{(POSTERIOR if fit.reading is PER_CENT else fit.reading).name} of ", self.name(fit.c)]

    def right(self, fit: Fit, figures: float) -> list[Block]:
        ours, reading = self.ours, POSTERIOR if fit.reading is PER_CENT else fit.reading
        start = f"Only rounding differs: you would get that with {fit.rounding}. Unrounded, the "
        line = [start if fit.rounding else "That is right: the ", *self.quantity(fit)]
        line.append(f" is {reading.text(ours, fit.c, 6)}.")
        blocks: list[Block] = [notice("good", *line)]
        if figures < 2:
            blocks.append(prose("One figure is little to go on. Type three or four to be sure."))
        if "base" in reading.name or "negative" in reading.name:
            natural = LOG_SCORE.text(ours, fit.c)
            blocks.append(prose(f"The working uses natural logs, so it shows the same score as {natural}."))
        if "posterior" not in reading.name and ours.explanation.possible:
            undo = "" if reading is SCORE else "undo the logs and "
            posterior = POSTERIOR.text(ours, fit.c)
            advice = f"{undo}divide by the sum of every class’s score, which gives {posterior}."
            blocks.append(prose(f"If you meant it as the posterior, it is not normalised yet: {advice}"))
        return blocks

    def nothing(self, c: int) -> list[Block]:
        lines = list(self.ours)[:MOST_LINES]
        rows = [[line.plain_symbol(self.labels[c]), _entry(line, c)] for line in lines]
        rest = self.ours.explanation.logs.shape[1] - len(rows)
        rows += [[counted(rest, "more factor"), "…"]] * (rest > 0)
        rows += [[r.name.capitalize(), r.text(self.ours, c)] for r in (SCORE, LOG_SCORE, POSTERIOR)]
        return [
            notice("warning", "No convention or common slip that we know gives that number."),
            prose("Check that your rows and query are the ones on this page, then go down these lines."),
            grid("Our lines", ["Line", "Ours"], rows),
            *(footnote(f"Not tried: {skipped}.") for skipped in self.diagnosis.skipped),
        ]

    def found(self) -> list[Block]:
        fits = self.diagnosis.fits
        warning = "This could be a chance match. To be sure, type more figures, or your whole product."
        doubt = [footnote(warning)] if self.diagnosis.doubtful else []
        if len(fits) == 1:
            line = ["You would get that ", *self.quantity(fits[0]), f" with {cause(fits[0])}."]
            return [notice("info", *line), *doubt, *self._detail(fits[0])]
        shown = "" if len(fits) <= MOST_FITS else f" Here are the simplest {MOST_FITS}."
        heading = notice("info", f"{len(fits)} ways give that number. See which is yours.{shown}")
        blocks: list[Block] = [heading, *doubt]
        for i, fit in enumerate(fits[:MOST_FITS]):
            body = prose("Your number would be the ", *self.quantity(fit), "."), *self._detail(fit)
            blocks.append(fold(f"Or with {cause(fit)}", *body) if i else section(f"With {cause(fit)}", *body))
        return blocks

    def _detail(self, fit: Fit) -> list[Block]:
        if not fit.departures:
            verb = "Rounded, it would be" if fit.rounding == CUT_OFF else "Then your method is right. Ours is"
            return [prose(f"{verb} {fit.reading.text(self.ours, fit.c, 6)}.")]
        pairs = paired(self.ours, fit.sheet)
        difference = first_difference(pairs, [fit.c, *self.likeliest])
        advice = [prose(slip.advice) for slip in fit.departures if isinstance(slip, Slip)]
        if difference is None:
            step = "posterior" if fit.sheet.combine is product else "score"
            start = prose(f"Every factor agrees. The first line that differs is the {step}.")
            return [start, *advice, *self._offer_convention(fit), self._table(pairs, fit.sheet, fit.c)]
        pair, c = difference
        yours, ours = (_side(line, pair, c, self.labels[c]) for line in (pair.theirs, pair.ours))
        return [
            prose("The first line that differs is ", pair.line.symbol(self.labels[c]), "."),
            across(section("Yours", *yours), section("Ours", *ours)),
            *advice,
            *self._offer_convention(fit),
            fold("Every line, side by side", self._table(pairs, fit.sheet, c)),
        ]

    def _offer_convention(self, fit: Fit) -> list[Block]:
        if not fit.changes:
            return []
        settings, kinds = changed(self.question.settings, fit.changes), self.question.kinds
        users = [p.name for p in presets_for(kinds) if p.group and not p.changes(settings, kinds)]
        what = "That is" if not any(isinstance(d, Slip) for d in fit.departures) else "Part of that is"
        said = f"{what} a convention, not a mistake."
        said += f" Used by: {'; '.join(users[:4])}." if users else ""
        return [prose(said), button("Use this convention", {"do": "change", "settings": fit.changes})]

    def _table(self, pairs: list[LinePair], theirs: Sheet, c: int) -> Block:
        if len(pairs) > MOST_LINES:
            pairs = [pair for pair in pairs if pair.differs(c)][:MOST_LINES]
        label = self.labels[c]
        rows = [[p.line.plain_symbol(label), _entry(p.theirs, c), _entry(p.ours, c)] for p in pairs]
        rows += [[r.name.capitalize(), r.text(theirs, c), r.text(self.ours, c)] for r in (SCORE, POSTERIOR)]
        table = grid(f"The lines for {label}", [[self.name(c)], "Yours", "Ours"], rows)
        for i in [i for i, (_, yours, ours) in enumerate(rows) if yours != ours][:1]:
            table["current"] = i
        return table


def _entry(line: SheetLine | None, c: int) -> str:
    if line is None:
        return "left out"
    return line.decimal(c) + ("" if line.power == 1 else f" ^ {number(line.power)}")


def _side(line: SheetLine | None, pair: LinePair, c: int, label: str) -> list[Block]:
    if line is None:
        return [formula(pair.line.symbol(label), word("\xa0is left out"), class_index=c)]
    blocks: list[Block] = [formula(*line.filled_in(c, label), class_index=c)]
    if pair.ours and pair.theirs and pair.ours.power != pair.theirs.power:
        taken = line.raised(line.symbol(label))
        blocks.append(formula(word("The product takes\xa0"), taken, class_index=c))
    return blocks
