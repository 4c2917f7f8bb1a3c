"""What a model has learned about a number column: each class's curve, with the query marked."""

import math

import numpy as np

from ..classifier.parts.numbers import GaussianPart, KernelPart, PoissonPart
from ..numerals import number
from ..sparse import Floats
from ..views.blocks import cell, clipped, grid, muted, named, prose
from ..views.shapes import Block, Cell, Mark, Plot

POINTS = 61  # for each class, so that a narrow curve beside a wide one is still smooth


def bell_curves(part: GaussianPart, column: str, query: float, classes: dict[int, str]) -> list[Block]:
    model, j = part.likelihood, part.columns.index(column)
    if not np.asarray(model.has_density)[j]:
        return [prose("This column never varies, so it carries no evidence.")]
    mean, deviation, variance = model.mean[:, j], model.deviation[:, j], model.variance[:, j]
    x = np.concatenate([mean[c] + deviation[c] * np.linspace(-3.6, 3.6, POINTS) for c in classes])
    facts = {
        "values": part.statistics.weight[:, j],
        "mean": mean,
        "deviation": deviation,
        "variance": variance,
    }
    if not 1e-300 < variance.min() <= variance.max() < 1e300:
        del facts["variance"]  # it does not fit in a float
    x = _with_query(x, query)
    rows = np.full((len(x), len(part.columns)), np.nan)
    rows[:, j] = x
    blocks = _curves(column, "density", x, model.log_likelihood(rows), query, facts, classes)
    return blocks + [
        prose(muted(f"{name} has only one value here, so it borrows the pooled variance."))
        for c, name in classes.items()
        if model.borrowed[c, j]
    ]


def kernel_curves(part: KernelPart, query: float, classes: dict[int, str]) -> list[Block]:
    model = part.likelihood
    if not model.informative:
        return [prose("This column is the same for all classes, so it carries no evidence.")]
    low, high = part.statistics.quantiles(np.array([0.005, 0.995]))
    margin = 3 * model.bandwidth[list(classes)].max()
    x = _with_query(np.linspace(low - margin, high + margin, 3 * POINTS), query)
    facts = {"values": model.rows, "bandwidth": model.bandwidth}
    return _curves(part.columns[0], "density", x, model.log_likelihood(x), query, facts, classes)


def poisson_curves(part: PoissonPart, query: float, classes: dict[int, str]) -> list[Block]:
    model = part.likelihood
    if not model.informative:
        return [prose("This column has the same mean in every class, so it carries no evidence.")]
    spans = [
        rate + (4 * math.sqrt(rate) + 1) * np.linspace(-1, 1, POINTS) for rate in model.rate[list(classes)]
    ]
    x = _with_query(np.concatenate(spans).round().clip(0), query)
    facts = {"values": model.rows, "rate": model.rate}
    return _curves(part.columns[0], "probability", x, model.log_likelihood(x), query, facts, classes)


def _with_query(x: Floats, query: float) -> Floats:
    """In order, and with the query's value unless it is so far off that the curves would vanish."""
    near = abs(query - x.mean()) <= 3 * np.ptp(x)
    return np.unique(np.append(x, query) if near else x)


def _curves(
    column: str,
    height: str,
    x: Floats,
    log: Floats,
    query: float,
    facts: dict[str, Floats],
    classes: dict[int, str],
) -> list[Block]:
    y = np.exp(log.clip(max=700))
    at = np.flatnonzero(x == query)
    marks: list[Mark] = [{"text": f"query: {number(query)}", "x": query} for _ in at]
    marks += [{"text": number(y[i, c], 3), "x": query, "y": y[i, c], "tone": c} for i in at for c in classes]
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
            {"name": name, "draw": "area", "x": x.tolist(), "y": y[:, c].tolist(), "tone": c}
            for c, name in classes.items()
        ],
        "marks": marks,
        "numbers": grid(f"The curves of {clipped(column)}", ["class", *columns], rows),
    }
    off_chart = not math.isnan(query) and not len(at)
    return (
        [plot, prose(muted(f"The query’s {number(query)} lies far off this chart."))] if off_chart else [plot]
    )
