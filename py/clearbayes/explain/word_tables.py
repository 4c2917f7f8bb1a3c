"""What a counting model has learned: counts, smoothed probabilities and the most telling words."""

import numpy as np

from ..classifier.word_group import WordGroup
from ..formulas.smoothed import SmoothedProbability
from ..models.event_model import FactorKind
from ..models.posterior import tie_tolerance
from ..numerals import counted, from_log, number, probability
from ..sparse import Floats, Ints
from ..views.blocks import across, cell, grid, muted, named, prose, section, spelt
from ..views.shapes import Bars, Block, Cell, Line, Styled
from ..views.text import clipped
from .factors import rows_behind

MOST_ROWS, MOST_BARS, MOST_TELLING = 24, 12, 8


def probability_blocks(
    title: str,
    kind: FactorKind,
    columns: list[str],
    values: list[str],
    p: SmoothedProbability,
    classes: dict[int, str],
) -> list[Block]:
    """A table of counts and probabilities, one row for each value, beside the same as grouped bars."""
    shares, names = np.exp(p.log), [clipped(spelt(value)) for value in values]

    def count(i: int, c: int) -> Cell:
        heading = f"{names[i]} in {classes[c]}"
        shown: Styled = {"text": number(p.count[c, i]), "hint": f"{heading}: show the rows"}
        shown["action"] = rows_behind(heading, kind, columns[i], values[i], c)
        return cell(shown)

    no = "not " if kind.of_other_classes else ""
    head: list[Line] = [[title]]
    head += [[f"count in {no}", named(name, c)] for c, name in classes.items()]
    head += [[f"P in {no}", named(name, c)] for c, name in classes.items()]
    rows: list[list[Cell | str]] = [
        [text, *(count(i, c) for c in classes), *(probability(shares[c, i]) for c in classes)]
        for i, text in enumerate(names)
    ]
    if np.shape(p.total)[-1:] in ((), (1,)):
        rows.append(
            [cell(muted("out of")), *(number(p.at("total", c, 0)) for c in classes), *[""] * len(classes)]
        )
    bars: Bars = {
        "type": "bars",
        "title": f"Smoothed probabilities, by {title}",
        "groups": [
            {
                "name": text,
                "bars": [
                    {
                        "start": 0,
                        "end": shares[c, i],
                        "text": probability(shares[c, i]),
                        "name": no + name,
                        "class_index": c,
                    }
                    for c, name in classes.items()
                ],
            }
            for i, text in enumerate(names[:MOST_BARS])
        ],
    }
    return [across(grid(f"Counts and smoothed probabilities of {title}", head, rows), bars)]


def bag_blocks(group: WordGroup, asked: list[str], classes: dict[int, str]) -> list[Block]:
    """`asked` are the query's words, which come first if the vocabulary is too long to list."""
    lexicon, model = group.lexicon, group.model
    if not lexicon.size:
        return [prose("This column has no words yet.")]
    shown: Ints = np.arange(lexicon.size)
    if group.encoder.kind == "text" or lexicon.size > MOST_ROWS:
        shown = lexicon.commonest_first[:MOST_ROWS]
    if lexicon.size > MOST_ROWS:
        first = lexicon.position[group.encoder.vocabulary.codes(asked, grow=False)]
        wanted = [*first[(first >= 0) & (first < lexicon.size)].tolist(), *shown.tolist()]
        shown = np.array(list(dict.fromkeys(wanted))[:MOST_ROWS])
    words, p = group.names_of(shown), model.probability
    columns = list(map(group.column_of, words))
    blocks = probability_blocks("word", model.factor_kind, columns, words, p.take(shown), classes)
    if lexicon.size > MOST_ROWS:
        size = counted(lexicon.size, "word")
        blocks.append(
            prose(muted(f"The query’s words, then the commonest, of {size}. Type a word to see it here."))
        )
    if len(p.count) > 1:
        log = model.log_factors(p)[:, : lexicon.size]
        blocks.append(
            section(
                "The most telling words",
                across(*(_telling(group, log, c, name) for c, name in classes.items())),
            )
        )
    return blocks


def _telling(group: WordGroup, log: Floats, c: int, name: str) -> Block:
    """The words that are likeliest in class c, compared with the average of the other classes."""
    count = group.lexicon.counts.count[c]
    own = np.flatnonzero(count[: log.shape[1]])
    others = np.exp(np.delete(log[:, own], c, axis=0)).mean(axis=0)
    with np.errstate(divide="ignore", invalid="ignore"):
        margin = np.nan_to_num(log[c, own] - np.log(others), posinf=np.inf)
    best = [
        i for i in np.lexsort((-count[own], -margin))[:MOST_TELLING].tolist() if margin[i] > tie_tolerance(0)
    ]
    top = max((margin[i] for i in best if np.isfinite(margin[i])), default=1.0)
    rows: list[list[Cell | str]] = [
        [
            clipped(spelt(group.names_of(own[[i]])[0])),
            {
                "line": ["only here" if np.isinf(margin[i]) else f"{from_log(margin[i], 3)} ×"],
                "bar": float(min(1, margin[i] / top)),
                "class_index": c,
            },
        ]
        for i in best
    ]
    return grid(f"Words that point to {name}", [["for ", named(name, c)], "as likely as elsewhere"], rows)
