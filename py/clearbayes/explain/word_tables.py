"""What a counting model has learned: counts, smoothed probabilities and the most telling words."""

import numpy as np

from ..classifier.parts.bags import BagPart
from ..models.bernoulli import Bernoulli
from ..models.complement import Complement
from ..models.likelihood import Ratio
from ..numerals import counted, from_log, number, probability
from ..sparse import Floats
from ..views.blocks import across, cell, clipped, grid, muted, named, prose, section, spelt
from ..views.shapes import Bars, Block, Cell, Line, Styled

MOST_ROWS, MOST_BARS, MOST_TELLING = 24, 12, 8


def ratio_blocks(
    title: str, role: str, columns: list[str], values: list[str], ratio: Ratio, classes: dict[int, str]
) -> list[Block]:
    """A table of counts and probabilities, one row for each value, beside the same as grouped bars."""
    shares, names = np.exp(ratio.log), [clipped(spelt(value)) for value in values]

    def count(i: int, c: int) -> Cell:
        args = {"role": role, "column": columns[i], "value": values[i], "tone": c}
        heading = f"{names[i]} in {classes[c]}"
        shown: Styled = {"text": number(ratio.count[c, i]), "hint": f"{heading}: show the rows"}
        shown["action"] = {"do": "reveal", "title": heading, "op": "working.rows", "args": args}
        return cell(shown)

    no = "not " if role == "complement" else ""
    head: list[Line] = [[title]]
    head += [[f"count in {no}", named(name, c)] for c, name in classes.items()]
    head += [[f"P in {no}", named(name, c)] for c, name in classes.items()]
    rows: list[list[Cell | str]] = [
        [text, *(count(i, c) for c in classes), *(probability(shares[c, i]) for c in classes)]
        for i, text in enumerate(names)
    ]
    if ratio.total.shape[1] == 1:
        rows.append(
            [cell(muted("out of")), *(number(ratio.total[c, 0]) for c in classes), *[""] * len(classes)]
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
                        "tone": c,
                    }
                    for c, name in classes.items()
                ],
            }
            for i, text in enumerate(names[:MOST_BARS])
        ],
    }
    return [across(grid(f"Counts and smoothed probabilities of {title}", head, rows), bars)]


def bag_blocks(part: BagPart, asked: list[str], classes: dict[int, str]) -> list[Block]:
    """`asked` are the query's words, which come first if the vocabulary is too long to list."""
    lexicon, model = part.lexicon, part.likelihood
    if not lexicon.size:
        return [prose("This column has no words yet.")]
    ratio = model.present if isinstance(model, Bernoulli) else model.ratio
    shown = np.arange(lexicon.size)
    if not part.grouped or lexicon.size > MOST_ROWS:
        shown = part.derived(
            ("commonest", id(lexicon)), lambda: _commonest(lexicon.counts.count[:, : lexicon.size])
        )
    if lexicon.size > MOST_ROWS:
        first = lexicon.look_up(part.vocabulary.codes(asked, grow=False))
        wanted = [*first[(first >= 0) & (first < lexicon.size)].tolist(), *shown.tolist()]
        shown = np.array(list(dict.fromkeys(wanted))[:MOST_ROWS])
    words = [part.vocabulary.terms[code] for code in lexicon.words[shown].tolist()]
    role = "complement" if isinstance(model, Complement) else "word"
    blocks = ratio_blocks("word", role, list(map(part.column_of, words)), words, ratio.take(shown), classes)
    if lexicon.size > MOST_ROWS:
        size = counted(lexicon.size, "word")
        blocks.append(
            prose(muted(f"The query’s words, then the commonest, of {size}. Type a word to see it here."))
        )
    if len(ratio.count) > 1:
        log = ratio.log if isinstance(model, Bernoulli) else model.log_factors(ratio)
        lists = (_telling(part, log[:, : lexicon.size], c, name) for c, name in classes.items())
        blocks.append(section("The most telling words", across(*lists)))
    return blocks


def _commonest(count: Floats) -> np.ndarray:
    return np.argsort(-count.sum(axis=0), kind="stable")[:MOST_ROWS]


def _telling(part: BagPart, log: Floats, c: int, name: str) -> Block:
    """The words that are likeliest in class c, compared with the average of the other classes."""
    count = part.lexicon.counts.count[c]
    own = np.flatnonzero(count[: log.shape[1]])
    others = np.exp(np.delete(log[:, own], c, axis=0)).mean(axis=0)
    with np.errstate(divide="ignore", invalid="ignore"):
        margin = np.nan_to_num(log[c, own] - np.log(others), posinf=np.inf)
    best = [i for i in np.lexsort((-count[own], -margin))[:MOST_TELLING].tolist() if margin[i] > 1e-9]
    top = max((margin[i] for i in best if np.isfinite(margin[i])), default=1.0)
    rows: list[list[Cell | str]] = [
        [
            clipped(spelt(part.vocabulary.terms[part.lexicon.words[own[i]]])),
            {
                "line": ["only here" if np.isinf(margin[i]) else f"{from_log(margin[i], 3)} ×"],
                "bar": float(min(1, margin[i] / top)),
                "tone": c,
            },
        ]
        for i in best
    ]
    return grid(f"Words that point to {name}", [["for ", named(name, c)], "as likely as elsewhere"], rows)
