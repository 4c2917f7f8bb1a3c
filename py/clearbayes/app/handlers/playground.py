"""The playground: the training rows, the query and the model's decisions, over two number columns.

Positions in the picture are shares of each axis, from 0 at its low end to 1 at its high end.
"""

from typing import TypedDict

import numpy as np

from ...errors import InputError
from ...numerals import counted, number
from ...sparse import Floats, Ints
from ...views.shapes import Axis, Grid, Line
from ..dispatch import handler
from ..plane import Edge, scores, territories
from ..plane_text import class_table, key, others_notes, prediction_table, rows_notes, verdict
from ..replies import Option
from ..workbench import Workbench

MOST_CLASSES = 40
MOST_POINTS = 600
NEWEST = 30  # the last rows are always drawn, since added points go there


class PlaneAxis(TypedDict):
    column: int
    axis: Axis
    nodes: list[float]  # where the classes' curves are measured
    first: float  # the position of the first of `cells`
    step: float  # and the distance to each next one
    cells: list[str]  # what to write in the table for a point that is moved there


class PlaneClass(TypedDict):
    name: str
    label: str  # the cell that gives a new row this class
    wins: list[list[float]]  # closed rings, as x, y, x, y...
    sure: list[list[float]]
    ellipse: tuple[float, float, float, float] | None  # the centre, then one standard deviation each way
    across: list[float]  # its likelihood at each node of the horizontal axis, from 0 to 1
    up: list[float]


class PlanePoints(TypedDict):
    row: list[int]
    class_index: list[int]
    x: list[float]
    y: list[float]


class Plane(TypedDict):
    title: str
    columns: list[Option]  # that can be put on an axis
    has_others: bool
    table: tuple[int, int]  # the rows and columns of the table that this is a picture of
    x: PlaneAxis
    y: PlaneAxis
    classes: list[PlaneClass]  # in sorted order
    points: PlanePoints
    query: tuple[float | None, float | None]
    verdict: Line
    notes: list[Line]
    key: list[str]  # how to read the picture
    numbers: list[Grid]


class PlaneView(TypedDict):
    """What the user has chosen to look at."""

    x: int | None  # a column; with None, or one that is not a number column, the first that is
    y: int | None
    with_query: bool  # the other columns are held at the query's values, not left out
    held: tuple[tuple[float, float], tuple[float, float]] | None  # ranges to keep while they show every point
    row: int | None  # a row to draw even if others are thinned out


@handler
def view(bench: Workbench, chosen: PlaneView) -> Plane | None:
    """None if the table does not have two number columns."""
    setup = bench.setup
    usable = [
        i for i, column in enumerate(setup["columns"]) if column["kind"] == "number" and i != setup["label"]
    ]
    if len(usable) < 2:
        return None
    fitted = bench.fitted
    if len(fitted.classes) > MOST_CLASSES:
        raise InputError(
            f"The playground draws up to {MOST_CLASSES} classes, and this table has {len(fitted.classes)}."
        )
    across = next(i for i in [chosen["x"], *usable] if i is not None and i in usable)
    up = next(i for i in [chosen["y"], *usable] if i is not None and i in usable and i != across)
    held = chosen["held"] or (None, None)
    x, y = Edge(bench, across, held[0]), Edge(bench, up, held[1])

    others = [name for name in fitted.schema.used if name not in (x.name, y.name)]
    rest = np.zeros((len(fitted.classes), 1))
    if chosen["with_query"]:
        rest = fitted.relative_log_likelihood(x.blanked(y.blanked(bench.query))).T

    def score(x_values: Floats, y_values: Floats) -> Floats:
        return scores(
            fitted, rest + x.relative_log_likelihood(x_values) + y.relative_log_likelihood(y_values)
        )

    def score_grid(x_values: Floats, y_values: Floats) -> Floats:
        return scores(
            fitted,
            (rest + x.relative_log_likelihood(x_values))[:, None, :]
            + y.relative_log_likelihood(y_values)[:, :, None],
        )

    codes = bench.labels.codes
    complete = np.flatnonzero((codes >= 0) & ~np.isnan(x.rows + y.rows))
    drawn = _thinned(complete, codes[complete], chosen["row"])
    of_drawn = score(x.rows[drawn], y.rows[drawn])
    right = int(((of_drawn.argmax(axis=0) == codes[drawn]) & np.isfinite(of_drawn.max(axis=0))).sum())
    return {
        "title": f"The likeliest class, by {x.name} and {y.name}",
        "columns": [{"value": i, "text": bench.names[i]} for i in usable],
        "has_others": bool(others),
        "table": (len(bench.rows), len(setup["columns"])),
        "x": _axis(bench, x),
        "y": _axis(bench, y),
        "classes": _classes(bench, x, y, score_grid(x.grid, y.grid)),
        "points": {
            "row": drawn.tolist(),
            "class_index": codes[drawn].tolist(),
            "x": _rounded(x.share(x.rows[drawn])),
            "y": _rounded(y.share(y.rows[drawn])),
        },
        "query": (_query_position(x), _query_position(y)),
        "verdict": verdict(
            bench, x, y, score(x.query, y.query)[:, 0], bool(others) and not chosen["with_query"]
        ),
        "notes": [
            [f"{number(right)} of the {counted(len(drawn), 'point')} drawn lie in their own class’s region."],
            *rows_notes(len(bench.labelled), len(complete), len(drawn)),
            *others_notes(others, chosen["with_query"]),
        ],
        "key": key(x, y),
        "numbers": [
            class_table(bench, x, y),
            prediction_table(bench, x, y, score_grid(x.samples, y.samples)),
        ],
    }


def _axis(bench: Workbench, edge: Edge) -> PlaneAxis:
    low, high = edge.low, edge.high
    inputs = low, high, edge.counts_only, edge.decimal
    first, step, cells = bench.remember(f"stops {edge.column}", (), inputs, lambda: edge.stops(low, high))
    return {
        "column": edge.column,
        "axis": {"name": edge.name, "low": low, "high": high},
        "nodes": _rounded(edge.share(edge.grid)),
        "first": (first - low) / (high - low),
        "step": step / (high - low),
        "cells": cells,
    }


def _query_position(edge: Edge) -> float | None:
    return None if np.isnan(edge.query[0]) else _rounded(edge.share(edge.query))[0]


def _rounded(shares: Floats) -> list[float]:
    """Finer than a pixel, and short in JSON."""
    result: list[float] = shares.clip(-100, 100).round(4).ravel().tolist()
    return result


def _thinned(rows: Ints, codes: Ints, kept: int | None) -> Ints:
    """Evenly spaced rows of each class: the choice stays put as points move, and rare classes show."""
    if len(rows) <= MOST_POINTS:
        return rows
    chosen = rows == kept
    chosen[-NEWEST:] = True
    for c in np.flatnonzero(np.bincount(codes)):
        own = np.flatnonzero(codes == c)
        wanted = max(len(own) / len(rows) * (MOST_POINTS - NEWEST), 10)
        chosen[own[:: int(np.ceil(len(own) / wanted))]] = True
    return np.compress(chosen, rows)


def _classes(bench: Workbench, x: Edge, y: Edge, score: Floats) -> list[PlaneClass]:
    across, up = x.likelihood(x.grid), y.likelihood(y.grid)
    ellipses: list[tuple[float, float, float, float] | None] = [None] * len(score)
    if (wide := x.bell) and (tall := y.bell):
        radii = _rounded(wide[1] / (x.high - x.low)), _rounded(tall[1] / (y.high - y.low))
        ellipses = list(zip(_rounded(x.share(wide[0])), _rounded(y.share(tall[0])), *radii, strict=True))
    return [
        {
            "name": bench.labels.classes[c],
            "label": bench.labels.spellings[c][0],
            "wins": list(map(_rounded, territory.wins)),
            "sure": list(map(_rounded, territory.sure)),
            "ellipse": ellipses[c],
            "across": _rounded(across[c]),
            "up": _rounded(up[c]),
        }
        for c, territory in enumerate(territories(x.share(x.grid), y.share(y.grid), score))
    ]
