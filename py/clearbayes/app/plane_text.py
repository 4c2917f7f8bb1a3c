"""The playground's picture in words and tables."""

import numpy as np

from ..models.posterior import posterior
from ..numerals import counted, number, percent
from ..sparse import Floats
from ..views.blocks import cell, grid, listed, named
from ..views.shapes import Cell, Grid, Line, Span
from ..views.text import quoted
from .plane import SURE, Edge
from .workbench import Workbench


def _prediction(bench: Workbench, score: Floats) -> Line:
    """The likeliest class and its posterior, from one score for each class."""
    possible = np.isfinite(score)
    if not possible.any():
        return ["impossible in every class"]
    shares = posterior(score[None])[0]
    winners = np.flatnonzero(shares == shares.max()).tolist()
    names = listed([named(bench.labels.classes[c], c) for c in winners])
    share = percent(float(shares.max()), exact=possible.sum() == 1)
    return [*names, f" ({share})"] if len(winners) == 1 else ["a tie between ", *names, f" ({share} each)"]


def verdict(bench: Workbench, x: Edge, y: Edge, score: Floats, partial: bool) -> Line:
    blank = [quoted(edge.name) for edge in (x, y) if np.isnan(edge.query[0])]
    if blank:
        return ["The query has no ", *listed(blank, "or"), " yet. Move its ring to give it a place."]
    opening = "By these two columns alone, the query is " if partial else "The query is "
    return [opening, *_prediction(bench, score), "."]


def rows_notes(labelled: int, complete: int, drawn: int) -> list[Line]:
    notes: list[Line] = []
    if drawn < complete:
        notes.append([f"They are a sample of {counted(complete, 'row')}. The model learns from them all."])
    if complete < labelled:
        notes.append([f"Not drawn, as a number is missing: {counted(labelled - complete, 'row')}."])
    return notes


def others_notes(others: list[str], with_query: bool) -> list[Line]:
    if not others:
        return []
    names: list[Span] = (
        [*map(quoted, others)] if len(others) <= 3 else [f"the other {number(len(others))} columns"]
    )
    if with_query:
        return [["The regions take the query’s values for ", *listed(names), ", just as the posterior does."]]
    return [["The regions leave out ", *listed(names), ". The posterior uses whatever the query has there."]]


def key(x: Edge, y: Edge) -> list[str]:
    return [
        f"Each region is where one class is the likeliest. It is paler where that is under {SURE:.0%} sure.",
        "The curves along the top and the side are each class’s likelihood for one column.",
        "Ellipses lie one and two standard deviations from each class’s mean. They never tilt, because naive "
        "Bayes treats the columns as independent."
        if x.bell and y.bell
        else "Ellipses are drawn only when both columns have bell curves.",
    ]


def class_table(bench: Workbench, x: Edge, y: Edge) -> Grid:
    fitted = bench.fitted
    head, columns = ["Class", "Rows", "Prior"], [fitted.class_count, np.exp(fitted.log_prior)]
    for edge in (x, y):
        if bell := edge.bell:
            head += [f"Mean {edge.name}", "Standard deviation"]
            columns += bell
    rows = [
        [cell(named(name, c)), *(cell(number(float(column[c]))) for column in columns)]
        for c, name in enumerate(bench.labels.classes)
    ]
    return grid("The classes in the picture", head, rows)


def prediction_table(bench: Workbench, x: Edge, y: Edge, score: Floats) -> Grid:
    head = [f"{y.name} ↓, {x.name} →", *map(number, x.samples.tolist())]
    rows: list[list[Cell]] = [
        [cell(number(value)), *(cell(*_prediction(bench, own)) for own in score[:, i].T)]
        for i, value in enumerate(y.samples.tolist())
    ]
    return grid("The likeliest class across the picture", head, rows[::-1])
