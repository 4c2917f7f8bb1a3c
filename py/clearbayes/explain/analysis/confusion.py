"""Which classes are taken for which, and the rows behind each count."""

from collections.abc import Sequence

import numpy as np

from ...columns.schema import Columns
from ...evaluate.held_out import HeldOut
from ...numerals import counted, percent
from ...sparse import Ints
from ...views.blocks import across, button, cell, fold, grid, muted, prose, section
from ...views.shapes import Block, Cell, Grid, Reveal, Styled
from ...views.text import clipped
from .scorecard import MOST_LISTED, class_name, class_scores, share

MOST_IN_MATRIX, MOST_IN_VIEW, PAGE_ROWS = 100, 10, 50


def mistakes(held: HeldOut) -> list[Block]:
    """With many classes the matrix is mostly empty, so the commonest confusions come first."""
    classes, wrong = len(held.classes), int((~held.right).sum())
    every: list[Block] = [prose(muted("No row was given the wrong class."))]
    if wrong:
        text = f"See all {wrong:,} mistakes" if wrong > 1 else "See the mistake"
        every = [button(text, _opening(held, None))]
    if classes <= MOST_IN_VIEW:
        return [across(section("Confusion matrix", *_matrix(held), *every), class_scores(held))]
    listed = [_commonest(held)] if wrong > held.impossible else []
    blocks: list[Block] = [across(section("The commonest confusions", *listed, *every), class_scores(held))]
    if classes <= MOST_IN_MATRIX:
        blocks.append(fold(f"The confusion matrix, {classes} by {classes}", *_matrix(held)))
    return blocks


def cell_rows(
    held: HeldOut,
    pair: tuple[int, int] | None,
    start: int,
    cells: Columns,
    names: Sequence[str],
    places: Ints,
) -> list[Block]:
    """A page of the rows with this true and predicted class, or of all the mistakes, surest first."""
    chosen = np.flatnonzero(
        ~held.right if pair is None else (held.y == pair[0]) & (held.predicted == pair[1])
    )
    chosen = chosen[np.argsort(-held.confidence[chosen], kind="stable")]
    rows: list[list[Cell | str]] = []
    for scored in chosen[start : start + PAGE_ROWS].tolist():
        place = int(places[scored])
        link = row_link(place, "evaluate.working", {"scored": scored})
        classes = (cell(class_name(held, int(c[scored]), 28)) for c in (held.y, held.predicted) if not pair)
        shown = (clipped(cells[name][place], 200) for name in names)
        rows.append([cell(link), *shown, *classes, held_confidence(held, scored)])
    head = ["row", *map(clipped, names), *(() if pair else ("label", "answer")), "confidence"]
    stop = start + len(rows)
    extent = f" These are {start + 1:,} to {stop:,}." if len(rows) < len(chosen) else ""
    blocks: list[Block] = [
        prose(f"{counted(len(chosen), 'row')}, surest first.{extent} A row’s number opens its working."),
        grid("Scored rows", head, rows, words=len(head) - 1),
    ]
    if stop < len(chosen):
        blocks.append(button(f"The next {min(PAGE_ROWS, len(chosen) - stop)}", _opening(held, pair, stop)))
    return blocks


def held_confidence(held: HeldOut, scored: int) -> str:
    possible = int(np.isfinite(held.scored.scores[scored]).sum())
    return percent(held.confidence[scored], 1, exact=possible == 1) if possible else ""


def row_link(place: int, op: str, args: dict[str, int]) -> Styled:
    title = f"The working for row {place + 1:,}"
    return {
        "text": f"{place + 1:,}",
        "hint": title,
        "action": {"do": "reveal", "title": title, "op": op, "args": args},
    }


def _matrix(held: HeldOut) -> list[Block]:
    support, small = held.per_class.support, len(held.classes) <= MOST_IN_VIEW
    width = 24 if small else 32
    rows: list[list[Cell | str]] = []
    for truth, counts in enumerate(held.confusion.tolist()):
        rows.append([cell(class_name(held, truth, 32))])
        for answer, count in enumerate(counts):
            entry = cell(muted("0")) if small else cell()
            if count:
                entry = {"line": [_count(held, truth, answer)], "shade": count / int(support[truth])}
            if truth == answer:
                entry["class_index"] = truth
            rows[-1].append(entry)
    head = [muted("label ↓ answer →"), *(class_name(held, c, width) for c in range(len(rows)))]
    return [
        grid("Confusion matrix", head, rows),
        prose(muted("A count opens its rows, and a row its working.")),
    ]


def _commonest(held: HeldOut) -> Grid:
    counts = held.confusion.copy()
    np.fill_diagonal(counts, 0)
    filled = np.flatnonzero(counts)
    rows: list[list[Cell | str]] = []
    for place in filled[np.argsort(-counts.ravel()[filled], kind="stable")[:MOST_LISTED]].tolist():
        truth, answer = divmod(place, len(counts))
        names = (cell(class_name(held, c, 28)) for c in (truth, answer))
        rows.append([*names, cell(_count(held, truth, answer))])
    return grid("The commonest confusions", ["label", "taken for", "rows"], rows, words=2)


def _count(held: HeldOut, truth: int, answer: int) -> Styled:
    count, action = int(held.confusion[truth, answer]), _opening(held, (truth, answer))
    hint = f"{action['title']}: {share(count / held.per_class.support[truth])} of the class. Show the rows"
    return {"text": f"{count:,}", "hint": hint, "action": action}


def _opening(held: HeldOut, pair: tuple[int, int] | None, start: int = 0) -> Reveal:
    title = "The mistakes"
    if pair:
        truth, answer = (clipped(str(held.classes[c])) for c in pair)
        title = f"{truth}, answered rightly" if pair[0] == pair[1] else f"{truth}, taken for {answer}"
    return {"do": "reveal", "title": title, "op": "evaluate.rows", "args": {"pair": pair, "start": start}}
