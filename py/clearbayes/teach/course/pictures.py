"""The pictures that a lesson may ask for, as `{picture NAME ...}` in a paragraph of its own."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from ...errors import InputError
from ...numerals import fixed, number, percent
from ...views.blocks import grid, named
from ...views.mathml import formula, frac, joined, num, power, row, word
from ...views.shapes import Axis, Block, Grid, IconGroup, Mark, Math, Plot, Series
from .quantities import Quantities, Value

MOST_FACTORS, MOST_HISTORY = 12, 100


def _icons(scene: Quantities, lit: Callable[[str], Value], total: Callable[[str], Value]) -> list[Block]:
    """For each class, `total` figures of which `lit` are filled in."""
    clues = [group.name(i) for group, i in scene.clues.values()]
    title = f"Filled in where {', '.join(clues)}" if clues else "Everyone, before any clue"
    groups = [
        IconGroup(name=label, class_index=c, lit=int(lit(label).value), total=int(total(label).value))
        for c, label in enumerate(scene.classes)
    ]
    return [{"type": "icons", "title": title, "groups": groups}]


def _plot(numbers: Grid, x: Axis, y: Axis, series: list[Series], marks: list[Mark]) -> list[Block]:
    """A plot that has the same title as the table of its numbers."""
    return [Plot(type="plot", title=numbers["title"], x=x, y=y, series=series, marks=marks, numbers=numbers)]


def _few_clues(scene: Quantities) -> list[str]:
    if len(scene.clues) > MOST_FACTORS:
        raise InputError(f"this picture has room for {MOST_FACTORS} clues, not {len(scene.clues)}.")
    return list(scene.clues)


def _as_math(value: Value) -> Math:
    top, slash, bottom = value.text.partition("/")
    return frac(num(top), num(bottom)) if slash else num(top)


def rows(scene: Quantities) -> list[Block]:
    return _icons(scene, scene.matching, scene.rows)


def crowd(scene: Quantities, people: str) -> list[Block]:
    return _icons(scene, partial(scene.crowd_matching, people), partial(scene.crowd, people))


def factors(scene: Quantities) -> list[Block]:
    body = [["prior", *(scene.prior(label).text for label in scene.classes)]]
    for clue in _few_clues(scene):
        group, i = scene.clue(clue)
        times = "" if group.power[i] == 1 else f", {number(group.power[i])} times"
        values = (scene.likelihood(clue, label).text for label in scene.classes)
        body.append([group.name(i) + times, *values])
    return [grid("Each class’s factors", ["factor", *map(named, scene.classes, range(len(body[0])))], body)]


def scores(scene: Quantities) -> list[Block]:
    blocks: list[Block] = []
    for class_index, label in enumerate(scene.classes):
        terms = [num(scene.prior(label).text)]
        for clue in _few_clues(scene):
            group, i = scene.clue(clue)
            term = _as_math(scene.likelihood(clue, label))
            terms.append(term if group.power[i] == 1 else power(row("(", term, ")"), num(group.power[i])))
        result = _as_math(scene.score(label))
        blocks.append(formula(word(f"{label}: "), *joined("×", terms), "=", result, class_index=class_index))
    return blocks


def bayes(scene: Quantities, label: str) -> list[Block]:
    every = [_as_math(scene.score(other)) for other in scene.classes]
    class_index, result = scene.class_index(label), num(scene.posterior(label).text)
    return [formula(frac(every[class_index], row(*joined("+", every))), "=", result, class_index=class_index)]


def underflow(scene: Quantities, label: str) -> list[Block]:
    products, sums = scene.products(label), np.cumsum(scene.logs(label))
    last = len(products) - 1
    zero = products.index(0) if products[-1] == 0 else last
    shown = sorted({0, min(1, last), min(9, last), zero // 2, max(zero - 1, 0), zero, last})
    body = ([f"{i + 1:,}", number(products[i], 2), fixed(sums[i], 1)] for i in shown)
    return [grid(f"Multiplying and adding for {label}", ["factors", "product", "sum of logs"], body)]


def points(scene: Quantities, across: str, up: str) -> list[Block]:
    document, places = scene.document, [scene.column(across), scene.column(up)]
    for name, j in zip((across, up), places, strict=True):
        if document["columns"][j]["kind"] != "number":
            raise InputError(f"{name} is not a number column.")
    known = [cells for cells in document["rows"] if all(cells[j] for j in places)]
    values = np.array([[float(cells[j]) for j in places] for cells in known]).reshape(-1, 2)
    labels = np.array([cells[document["label"]] for cells in known])
    series: list[Series] = []
    for class_index, label in enumerate(scene.classes):
        x, y = values[labels == label].T.tolist()
        series.append({"name": label, "draw": "dots", "x": x, "y": y, "class_index": class_index})
    asked = [float(cell) for j in places if (cell := document["query"]["cells"][j])]
    every = np.vstack([values, asked]) if len(asked) == 2 else values
    margin = np.maximum(np.ptp(every, axis=0) / 10, 1e-9)
    x_axis, y_axis = (
        Axis(name=name, low=float(low), high=float(high))
        for name, low, high in zip((across, up), every.min(0) - margin, every.max(0) + margin, strict=True)
    )
    table = ([cells[document["label"]], *(cells[j] for j in places)] for cells in known)
    marks = [Mark(text="?", x=asked[0], y=asked[1])] if len(asked) == 2 else []
    return _plot(grid("The training rows", ["class", across, up], table), x_axis, y_axis, series, marks)


def history(scene: Quantities, label: str) -> list[Block]:
    size, class_index = len(scene.document["rows"]), scene.class_index(label)
    if size > MOST_HISTORY:
        raise InputError(f"this picture has room for {MOST_HISTORY} rows, not {size}.")
    seen = [float(n) for n in range(1, size + 1)]
    chances = [scene.first(int(n)).explanation.posterior.get(label, 0.0) for n in seen]
    table = ([number(n), percent(p)] for n, p in zip(seen, chances, strict=True))
    line = Series(name="", draw="line", x=seen, y=chances, class_index=class_index)
    return _plot(
        grid(f"The chance of {label}, row by row", ["rows seen", label], table),
        Axis(name="rows seen", low=1, high=max(size, 2)),
        Axis(name="posterior", low=0, high=1, percent=True),
        [line, line | {"draw": "dots"}],
        marks=[],
    )


def sweep(scene: Quantities) -> list[Block]:
    alphas, accuracy, best = scene.sweep.alphas.tolist(), scene.sweep.accuracy.tolist(), scene.sweep.best
    table = ([number(alpha), percent(p, 1)] for alpha, p in zip(alphas, accuracy, strict=True))
    low, high = math.floor(20 * min(accuracy)) / 20, min(math.floor(20 * max(accuracy)) + 1, 20) / 20
    return _plot(
        grid("Accuracy on rows held back", ["alpha", "accuracy"], table),
        Axis(name="alpha", low=alphas[0], high=alphas[-1], log=True),
        Axis(name="accuracy", low=min(low, high - 0.05), high=high, percent=True),
        [Series(name="", draw="line", x=alphas, y=accuracy)],
        [Mark(text="best", x=alphas[best], y=accuracy[best])],
    )


PICTURES: dict[str, Callable[..., list[Block]]] = {
    draw.__name__: draw for draw in (rows, crowd, factors, scores, bayes, underflow, points, history, sweep)
}
