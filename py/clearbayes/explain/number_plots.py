"""What a model has learned about a number column: each class's curve, with the query marked."""

import math

import numpy as np

from ..classifier.groups import NumberGroup
from ..models.event_model import LikelihoodCurves
from ..numerals import number
from ..views.blocks import cell, grid, muted, named, prose
from ..views.shapes import Block, Cell, Mark, Plot
from ..views.text import clipped


def curve_blocks(
    group: NumberGroup, column: str, curves: LikelihoodCurves, query: float, classes: dict[int, str]
) -> list[Block]:
    x, facts = curves.x[list(classes)].ravel(), dict(curves.facts)
    # The query's value is drawn too, unless it is so far off that the curves would vanish.
    x = np.unique(np.append(x, query) if abs(query - x.mean()) <= 3 * np.ptp(x) else x)
    height = "density" if group.model.factor_kind.formula.is_density else "probability"
    log = group.log_likelihood(group.alone(column, x))
    y = np.exp(log.clip(max=700))
    at = np.flatnonzero(x == query)
    marks: list[Mark] = [{"text": f"query: {number(query)}", "x": query} for _ in at]
    marks += [
        {"text": number(y[i, c], 3), "x": query, "y": y[i, c], "class_index": c} for i in at for c in classes
    ]
    columns = facts | {f"{height} at the query": y[i] for i in at}
    rows: list[list[Cell | str]] = [
        [cell(named(name, c)), *(number(values[c]) for values in columns.values())]
        for c, name in classes.items()
    ]
    plot: Plot = {
        "type": "plot",
        "title": f"{clipped(column)} in each class",
        "x": {"name": clipped(column), "low": x[0], "high": x[-1]},
        "y": {"name": height, "low": 0, "high": 1.08 * y[:, list(classes)].max()},
        "series": [
            {"name": name, "draw": "area", "x": x.tolist(), "y": y[:, c].tolist(), "class_index": c}
            for c, name in classes.items()
        ],
        "marks": marks,
        "numbers": grid(f"The curves of {clipped(column)}", ["class", *columns], rows),
    }
    off_chart = not math.isnan(query) and not len(at)
    return (
        [plot, prose(muted(f"The query’s {number(query)} lies far off this chart."))] if off_chart else [plot]
    )
