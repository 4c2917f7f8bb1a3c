"""“Why is my answer different?”, in words, with the student's line beside ours."""

from ...document import changed
from ...jobs import Job, finish
from ...numerals import counted, number
from ...views.blocks import across, button, fold, grid, muted, named, notice, prose, section
from ...views.mathml import formula, word
from ...views.shapes import Block, Line, Span
from ...views.text import clipped
from ..presets import in_words, matching
from ..question import Question
from . import sheet
from .diagnosis import CUT_OFF, Diagnosis, Fit, diagnose
from .readings import LOG_SCORE, PER_CENT, POSTERIOR, SCORE, Interpretation, readings_for
from .sheet import Sheet
from .sheet_view import Pair, decimal, filled_in, first_difference, paired, plain_symbol, raised, symbol
from .slips import Slip
from .typed import read_typed

MOST_CLASSES = 3  # tried when the student names none: with more, some class would fit anything
MOST_FITS, MOST_LINES = 4, 16


def explaining(question: Question, text: str, label: str | None = None) -> Job[list[Block]]:
    """How a typed posterior, score or log score of the class `label` (or of any) could have come about."""
    typed, names = read_typed(text), question.classes
    likeliest = question.under({})[1].likeliest(MOST_CLASSES)
    asked = [names.index(label)] if label in names else likeliest
    found = yield from diagnose(question, typed, readings_for(typed), asked)
    view = _View(question, found, likeliest)
    first = found.fits[0] if found.fits else None
    if first and not first.departures and not first.rounding:
        return view.right(first, typed.figures)
    others = [c for c in likeliest if c not in asked]
    for swapped in finish(diagnose(question, typed, readings_for(typed), others, most=0)).fits:
        if typed.figures > 1 and not swapped.rounding:
            line = [
                "That is our ",
                *view.quantity(swapped.reading, swapped.c),
                ", not of ",
                view.name(asked[0]),
            ]
            return [notice("warning", *line, ". Are the classes swapped?")]
    if first is None:
        return view.nothing(asked[0])
    if len(found.fits) == 1 and not first.departures:
        return view.right(first, typed.figures)
    return view.found()


def cause(fit: Fit) -> str:
    """What was done differently, to follow "with"."""
    causes = [departure.text for departure in fit.departures] + [fit.rounding] * bool(fit.rounding)
    return in_words(causes)


class _View:
    def __init__(self, question: Question, diagnosis: Diagnosis, likeliest: list[int]) -> None:
        self.question, self.diagnosis, self.ours = question, diagnosis, diagnosis.ours
        self.labels, self.likeliest = [clipped(name) for name in question.classes], likeliest

    def name(self, c: int) -> Span:
        return named(self.labels[c], c)

    def quantity(self, reading: Interpretation, c: int) -> Line:
        return [f"{(POSTERIOR if reading is PER_CENT else reading).name} of ", self.name(c)]

    def right(self, fit: Fit, figures: float) -> list[Block]:
        ours, reading = self.ours, POSTERIOR if fit.reading is PER_CENT else fit.reading
        start = f"Only rounding differs: you would get that with {fit.rounding}. Unrounded, the "
        line = [start if fit.rounding else "That is right: the ", *self.quantity(reading, fit.c)]
        line.append(f" is {reading.text(ours, fit.c, 6)}.")
        blocks: list[Block] = [notice("good", *line)]
        if figures < 2:
            blocks.append(prose("One figure is little to go on. Type three or four to be sure."))
        if "base" in reading.name or "negative" in reading.name:
            natural = LOG_SCORE.text(ours, fit.c)
            blocks.append(prose(f"The working uses natural logs, so it shows the same score as {natural}."))
        if "posterior" not in reading.name and ours.explanation.possible:
            undo = "" if reading is SCORE else "undo the logs and "
            blocks.append(
                prose(
                    f"If you meant it as the posterior, it is not normalised yet: {undo}divide by the sum of "
                    f"every class’s score, which gives {POSTERIOR.text(ours, fit.c)}."
                )
            )
        return blocks

    def nothing(self, c: int) -> list[Block]:
        rows = [
            [plain_symbol(line, self.labels[c]), _entry(line, c)] for line in list(self.ours)[:MOST_LINES]
        ]
        rest = self.ours.explanation.logs.shape[1] - len(rows)
        rows += [[counted(rest, "more factor"), "…"]] * (rest > 0)
        rows += [[r.name.capitalize(), r.text(self.ours, c)] for r in (SCORE, LOG_SCORE, POSTERIOR)]
        return [
            notice("warning", "No convention or common slip that we know gives that number."),
            prose("Check that your rows and query are the ones on this page, then go down these lines."),
            grid("Our lines", ["Line", "Ours"], rows),
            *(prose(muted(f"Not tried: {skipped}.")) for skipped in self.diagnosis.skipped),
        ]

    def found(self) -> list[Block]:
        fits = self.diagnosis.fits
        first = fits[0]
        if len(fits) == 1:
            line = ["You would get that ", *self.quantity(first.reading, first.c), f" with {cause(first)}."]
            blocks: list[Block] = [notice("info", *line)]
        else:
            shown = "" if len(fits) <= MOST_FITS else f" Here are the simplest {MOST_FITS}."
            blocks = [notice("info", f"{len(fits)} ways give that number. See which is yours.{shown}")]
        if self.diagnosis.doubtful:
            why = "This could be a chance match. To be sure, type more figures, or your whole product."
            blocks.append(prose(muted(why)))
        if len(fits) == 1:
            return blocks + self._detail(first)
        for i, fit in enumerate(fits[:MOST_FITS]):
            meant = prose("Your number would be the ", *self.quantity(fit.reading, fit.c), ".")
            blocks.append(
                (fold if i else section)(
                    f"{'Or with' if i else 'With'} {cause(fit)}", meant, *self._detail(fit)
                )
            )
        return blocks

    def _detail(self, fit: Fit) -> list[Block]:
        if not fit.departures:
            verb = "Rounded, it would be" if fit.rounding == CUT_OFF else "Then your method is right. Ours is"
            return [prose(f"{verb} {fit.reading.text(self.ours, fit.c, 6)}.")]
        pairs = paired(self.ours, fit.sheet)
        difference = first_difference(pairs, [fit.c, *self.likeliest])
        c = difference[1] if difference else fit.c
        blocks: list[Block] = []
        if difference:
            pair, label = difference[0], self.labels[c]
            blocks += [
                prose("The first line that differs is ", symbol(pair.either, label), "."),
                across(
                    section("Yours", *_side(pair.theirs, pair, c, label)),
                    section("Ours", *_side(pair.ours, pair, c, label)),
                ),
            ]
        else:
            step = "score" if fit.sheet.combine is not sheet.product else "posterior"
            blocks.append(prose(f"Every factor agrees. The first line that differs is the {step}."))
        blocks += [prose(slip.advice) for slip in fit.departures if isinstance(slip, Slip)]
        table = self._table(pairs, fit.sheet, c)
        return [
            *blocks,
            *self._adoption(fit),
            fold("Every line, side by side", table) if difference else table,
        ]

    def _adoption(self, fit: Fit) -> list[Block]:
        if not fit.changes:
            return []
        presets = matching(changed(self.question.settings, fit.changes), self.question.kinds)
        users = "; ".join([preset.name for preset in presets if preset.group][:4])
        what = "That is" if not any(isinstance(d, Slip) for d in fit.departures) else "Part of that is"
        said = f"{what} a convention, not a mistake." + (f" Used by: {users}." if users else "")
        return [prose(said), button("Use this convention", {"do": "change", "settings": fit.changes})]

    def _table(self, pairs: list[Pair], theirs: Sheet, c: int) -> Block:
        if len(pairs) > MOST_LINES:
            pairs = [pair for pair in pairs if pair.differs(c)][:MOST_LINES]
        label = self.labels[c]
        rows = [[plain_symbol(p.either, label), _entry(p.theirs, c), _entry(p.ours, c)] for p in pairs]
        rows += [[r.name.capitalize(), r.text(theirs, c), r.text(self.ours, c)] for r in (SCORE, POSTERIOR)]
        table = grid(f"The lines for {label}", [[self.name(c)], "Yours", "Ours"], rows)
        for i in [i for i, (_, yours, ours) in enumerate(rows) if yours != ours][:1]:
            table["current"] = i
        return table


def _entry(line: sheet.SheetLine | None, c: int) -> str:
    if line is None:
        return "left out"
    return decimal(line, c) + ("" if line.power == 1 else f" ^ {number(line.power)}")


def _side(line: sheet.SheetLine | None, pair: Pair, c: int, label: str) -> list[Block]:
    if line is None:
        return [formula(symbol(pair.either, label), word("\xa0is left out"), class_index=c)]
    blocks: list[Block] = [formula(*filled_in(line, c, label), class_index=c)]
    if pair.ours and pair.theirs and pair.ours.power != pair.theirs.power:
        blocks.append(
            formula(word("The product takes\xa0"), raised(line, symbol(line, label)), class_index=c)
        )
    return blocks
