"""The pictures that a lesson may ask for, as `{picture NAME ...}` in a paragraph of its own."""

import math
from collections.abc import Callable

import numpy as np

from ...errors import InputError
from ...numerals import fixed, number, percent
from ...views.blocks import grid, named
from ...views.mathml import formula, frac, joined, num, power, row, word
from ...views.shapes import Axis, Block, IconGroup, Math, Plot, Series
from . import quantities
from .scene import Scene

MOST_FACTORS, MOST_HISTORY = 12, 100

PICTURES: dict[str, Callable[..., list[Block]]] = {}


def picture(function: Callable[..., list[Block]]) -> Callable[..., list[Block]]:
    PICTURES[function.__name__] = function
    return function


def _icons(title: str, scene: Scene, counts: Callable[[str], tuple[float | str, float | str]]) -> list[Block]:
    groups: list[IconGroup] = []
    for class_index, label in enumerate(scene.classes):
        lit, total = counts(label)
        groups.append({"name": label, "class_index": class_index, "lit": int(lit), "total": int(total)})
    return [{"type": "icons", "title": title, "groups": groups}]


def _fitting(scene: Scene) -> str:
    clues = [group.name(i) for group, i in scene.clues.values()]
    return f"Filled in where {', '.join(clues)}" if clues else "Everyone, before any clue"


def _short_clues(scene: Scene) -> list[str]:
    if len(scene.clues) > MOST_FACTORS:
        raise InputError(f"this picture has room for {MOST_FACTORS} clues, not {len(scene.clues)}.")
    return list(scene.clues)


def _as_math(value: quantities.Value) -> Math:
    top, slash, bottom = value.text.partition("/")
    return frac(num(top), num(bottom)) if slash else num(top)


@picture
def rows(scene: Scene) -> list[Block]:
    return _icons(_fitting(scene), scene, lambda label: (scene.rows(label, matching=True), scene.rows(label)))


@picture
def crowd(scene: Scene, people: str) -> list[Block]:
    def counts(label: str) -> tuple[float | str, float | str]:
        fit = quantities.crowd_matching(scene, people, label)
        return fit.value, quantities.crowd(scene, people, label).value

    return _icons(_fitting(scene), scene, counts)


@picture
def factors(scene: Scene) -> list[Block]:
    body = [["prior", *(quantities.prior(scene, label).text for label in scene.classes)]]
    for clue in _short_clues(scene):
        group, i = scene.clue(clue)
        times = "" if group.power[i] == 1 else f", {number(group.power[i])} times"
        values = (quantities.likelihood(scene, clue, label).text for label in scene.classes)
        body.append([group.name(i) + times, *values])
    return [grid("Each class’s factors", ["factor", *map(named, scene.classes, range(len(body[0])))], body)]


@picture
def scores(scene: Scene) -> list[Block]:
    blocks: list[Block] = []
    for class_index, label in enumerate(scene.classes):
        terms = [num(quantities.prior(scene, label).text)]
        for clue in _short_clues(scene):
            group, i = scene.clue(clue)
            term = _as_math(quantities.likelihood(scene, clue, label))
            terms.append(term if group.power[i] == 1 else power(row("(", term, ")"), num(group.power[i])))
        result = _as_math(quantities.score(scene, label))
        blocks.append(formula(word(f"{label}: "), *joined("×", terms), "=", result, class_index=class_index))
    return blocks


@picture
def bayes(scene: Scene, label: str) -> list[Block]:
    every = [_as_math(quantities.score(scene, other)) for other in scene.classes]
    class_index, result = scene.class_index(label), num(quantities.posterior(scene, label).text)
    return [formula(frac(every[class_index], row(*joined("+", every))), "=", result, class_index=class_index)]


@picture
def underflow(scene: Scene, label: str) -> list[Block]:
    products, sums = scene.products(label), np.cumsum(scene.logs(label))
    last = len(products) - 1
    zero = products.index(0) if products[-1] == 0 else last
    shown = sorted({0, min(1, last), min(9, last), zero // 2, max(zero - 1, 0), zero, last})
    body = ([f"{i + 1:,}", number(products[i], 2), fixed(sums[i], 1)] for i in shown)
    return [grid(f"Multiplying and adding for {label}", ["factors", "product", "sum of logs"], body)]


@picture
def points(scene: Scene, across: str, up: str) -> list[Block]:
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
    plot: Plot = {
        "type": "plot",
        "title": "The training rows",
        "x": x_axis,
        "y": y_axis,
        "series": series,
        "marks": [{"text": "?", "x": asked[0], "y": asked[1]}] if len(asked) == 2 else [],
        "numbers": grid("The training rows", ["class", across, up], table),
    }
    return [plot]


@picture
def history(scene: Scene, label: str) -> list[Block]:
    size, class_index = len(scene.document["rows"]), scene.class_index(label)
    if size > MOST_HISTORY:
        raise InputError(f"this picture has room for {MOST_HISTORY} rows, not {size}.")
    seen = [float(n) for n in range(1, size + 1)]
    chances = [scene.first(int(n)).explanation.posterior.get(label, 0.0) for n in seen]
    title, table = f"The chance of {label}, row by row", zip(seen, chances, strict=True)
    plot: Plot = {
        "type": "plot",
        "title": title,
        "x": {"name": "rows seen", "low": 1, "high": max(size, 2)},
        "y": {"name": "posterior", "low": 0, "high": 1, "percent": True},
        "series": [
            {"name": "", "draw": "line", "x": seen, "y": chances, "class_index": class_index},
            {"name": "", "draw": "dots", "x": seen, "y": chances, "class_index": class_index},
        ],
        "marks": [],
        "numbers": grid(title, ["rows seen", label], ([number(n), percent(p)] for n, p in table)),
    }
    return [plot]


@picture
def sweep(scene: Scene) -> list[Block]:
    alphas, accuracy, best = scene.sweep.alphas.tolist(), scene.sweep.accuracy.tolist(), scene.sweep.best
    title, table = "Accuracy on rows held back", zip(alphas, accuracy, strict=True)
    low, high = math.floor(20 * min(accuracy)) / 20, min(math.floor(20 * max(accuracy)) + 1, 20) / 20
    plot: Plot = {
        "type": "plot",
        "title": title,
        "x": {"name": "alpha", "low": alphas[0], "high": alphas[-1], "log": True},
        "y": {"name": "accuracy", "low": min(low, high - 0.05), "high": high, "percent": True},
        "series": [{"name": "", "draw": "line", "x": alphas, "y": accuracy}],
        "marks": [{"text": "best", "x": alphas[best], "y": accuracy[best]}],
        "numbers": grid(title, ["alpha", "accuracy"], ([number(a), percent(p, 1)] for a, p in table)),
    }
    return [plot]
