"""Scores as curves: against a decision threshold, against the confidence claimed, and against alpha."""

import math

from ..evaluate.calibration import LEAST_ROWS
from ..evaluate.held_out import HeldOut
from ..evaluate.metrics import Curve, Reliability, reliability
from ..evaluate.sweep import Sweep
from ..numerals import counted, fixed, number
from ..sparse import Floats
from ..views.blocks import across, button, footnote, grid, notice, prose, strong
from ..views.shapes import Axis, Block, Grid, Line, Mark, Plot, Series
from .scorecard import class_name, share

LISTED_THRESHOLDS = (0.01, 0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 0.95, 0.99)


def threshold_curves(held: HeldOut, c: int, curve: Curve, threshold: float) -> list[Block]:
    """One class against the rest: what a threshold on its probability does, and every other threshold."""
    name, area, average = class_name(held, c), curve.area, curve.average_precision
    if area is None or average is None:
        return [notice("info", "These curves need scored rows both of ", name, " and of another class.")]
    at, points, table = curve.at(threshold), curve.outline(), _threshold_grid(curve)
    found = strong(f"{at.true_positives:,} of its {curve.positives:,}")
    line: Line = ["Answering ", name, f" wherever its probability is at least {as_typed(threshold)} finds "]
    line += [found, f" rows (recall {share(at.recall)}), with "]
    line.append(strong(counted(at.false_positives, "false alarm")))
    line.append("." if at.precision is None else f" (precision {share(at.precision)}).")

    def plot(title: str, axes: tuple[str, str], x: Floats, y: Floats, chance: list[float]) -> Plot:
        guessing = Series(name="chance", draw="dashed", x=[0, 1], y=chance)
        model = Series(name="", draw="line", x=x[points].tolist(), y=y[points].tolist(), class_index=c)
        return {**_unit_plot(title, axes, [guessing, model]), "numbers": table}

    axes, label = ("false positive rate", "recall"), f"at {as_typed(threshold)}"
    roc = plot(f"ROC curve: area {fixed(area)}", axes, curve.false_positive_rate, curve.recall, [0, 1])
    roc["marks"] = [Mark(text=label, x=at.false_positive_rate, y=at.recall, class_index=c)]
    title, base = f"Precision and recall: average precision {fixed(average)}", curve.positives / len(held)
    trade_off = plot(title, ("recall", "precision"), curve.recall, curve.precision, [base, base])
    if at.precision is not None:
        trade_off["marks"] = [Mark(text=label, x=at.recall, y=at.precision, class_index=c)]
    return [prose(*line), across(roc, trade_off)]


def reliability_plot(held: HeldOut) -> list[Block]:
    final, raw = (reliability(held.right, claim) for claim in (held.confidence, held.uncalibrated_confidence))
    tempered = bool((held.temperature != 1).any())
    series: list[Series] = [{"name": "ideal", "draw": "dashed", "x": [0, 1], "y": [0, 1]}]
    if tempered:
        x, y = raw.claimed.tolist(), raw.observed.tolist()
        series.append({"name": "plain Bayes", "draw": "dots", "x": x, "y": y})
    name = "calibrated" if held.calibrated else "tempered" if tempered else "plain Bayes"
    x, y = final.claimed.tolist(), final.observed.tolist()
    series.append({"name": name, "draw": "line", "x": x, "y": y})
    line: Line = ["On average it claims ", strong(share(held.confidence.mean())), " confidence and is right "]
    line += [strong(share(held.accuracy)), f" of the time. Band by band, its claims are {_gap(final)} off"]
    if tempered:
        claimed = share(held.uncalibrated_confidence.mean())
        line.append(f"; without the temperature it would claim {claimed} and be {_gap(raw)} off")
    key = "Below the dashed line the model is too sure, and above it too unsure. Bands with few rows vary."
    if not held.calibrated and not tempered:
        key += f" Calibrating takes at least {LEAST_ROWS} training rows, and no temperature set by hand."
    rows = ([share(claim), share(seen), f"{size:,}"] for claim, seen, size in zip(*final, strict=True))
    table = grid("Confidence, band by band", ["confidence claimed", "right", "rows"], rows)
    plot = _unit_plot("Reliability", ("confidence claimed", "share that were right"), series)
    plot["marks"] = [{"text": "", "x": claim, "y": seen} for claim, seen in zip(x, y, strict=True)]
    return [prose(*line, "."), across(plot, table), footnote(key)]


def sweep_plots(sweep: Sweep, alpha: float | None) -> list[Block]:
    """`alpha` is the one in use, or None under the m-estimate."""
    alphas, best = sweep.alphas.tolist(), sweep.best
    line: Line = ["Of the values tried, ", strong(f"alpha {number(alphas[best])}"), " does best: right on "]
    line.append(f"{share(sweep.accuracy[best])} of {counted(sweep.rows, 'held-out row')}")
    if alpha == alphas[best]:
        line.append(". It is the one in use")
    elif alpha in alphas and sweep.accuracy[alphas.index(alpha)] == sweep.accuracy[best]:
        line.append(f". Alpha {number(alpha or 0)} is right as often, but has a higher log loss")
    elif alpha in alphas:
        line.append(f", against {share(sweep.accuracy[alphas.index(alpha)])} with alpha {number(alpha or 0)}")
    scores = zip(alphas, sweep.accuracy, sweep.log_loss, strict=True)
    rows = ([number(value), share(right), fixed(loss)] for value, right, loss in scores)
    table = grid("Cross-validated score against alpha", ["alpha", "accuracy", "log loss"], rows)

    def plot(y: Axis, values: Floats, marks: list[Mark]) -> Plot:
        x = Axis(name="alpha", low=alphas[0], high=alphas[-1], log=True)
        series = [Series(name="", draw="line", x=alphas, y=values.tolist())]
        if alpha is not None and alphas[0] <= alpha <= alphas[-1]:
            marks = [*marks, Mark(text=f"α = {number(alpha)}", x=alpha)]
        title = f"Cross-validated {y['name']} against alpha"
        return Plot(type="plot", title=title, x=x, y=y, series=series, marks=marks, numbers=table)

    low = max(math.ceil(20 * sweep.accuracy.min()) - 1, 0) / 20
    high = min(math.floor(20 * sweep.accuracy.max()) + 1, 20) / 20
    highest = 1.1 * float(sweep.log_loss.max()) or 1.0
    best_mark = Mark(text="best", x=alphas[best], y=float(sweep.accuracy[best]))
    accuracy = plot(Axis(name="accuracy", low=low, high=high, percent=True), sweep.accuracy, [best_mark])
    log_loss = plot(Axis(name="log loss", low=0, high=highest, percent=False), sweep.log_loss, [])
    use_best = button("Use the best", {"do": "change", "settings": {"alpha": alphas[best], "m": None}})
    caution = footnote(
        "The best of many tries scores a little too high, and more so with few rows. "
        "Tune, in the Evaluate tab, checks its choice on rows that had no part in it."
    )
    return [prose(*line, "."), use_best, across(accuracy, log_loss), caution]


def _unit_plot(title: str, axes: tuple[str, str], series: list[Series]) -> Plot:
    """A plot in which both axes go from 0% to 100%."""
    x, y = (Axis(name=name, low=0, high=1, percent=True) for name in axes)
    return {"type": "plot", "title": title, "x": x, "y": y, "series": series, "marks": []}


def _threshold_grid(curve: Curve) -> Grid:
    rows = []
    for threshold in LISTED_THRESHOLDS:
        at = curve.at(threshold)
        precision = "" if at.precision is None else share(at.precision)
        rows.append([as_typed(threshold), share(at.recall), precision, share(at.false_positive_rate)])
    return grid("Scores by threshold", ["threshold", "recall", "precision", "false positive rate"], rows)


def as_typed(threshold: float) -> str:
    return f"{number(100 * threshold, 6)}%"


def _gap(bands: Reliability) -> str:
    return f"{100 * bands.error:.1f} points"
