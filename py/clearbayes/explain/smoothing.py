"""The posterior as alpha goes from almost 0 to huge."""

import numpy as np

from ..classifier.encoded import Encoded
from ..classifier.table_model import TableModel
from ..models.posterior import posterior
from ..numerals import number, percent
from ..sparse import Floats
from ..views.blocks import cell, grid, named
from ..views.shapes import Cell, Grid, Line, Mark, Plot, Series, Styled
from ..views.text import clipped

ALPHAS = np.append(0, 10 ** (np.arange(-18, 19) / 6))  # 0, then 0.001 to 1,000
LISTED = [0, *range(1, len(ALPHAS), 6)]
MOST_LINES = 4


def scores_by_alpha(fitted: TableModel, queries: Encoded, alphas: Floats) -> Floats:
    """Of shape (alphas, queries, classes)."""
    return np.array([fitted.using(fitted.options.changed(alpha=a, m=None)).scores(queries) for a in alphas])


def alpha_plots(
    labels: list[str], queries: list[str], swept: Floats, alpha: float, current: Floats
) -> list[tuple[Plot, Grid]]:
    """With two classes, one plot with a line for each query; with more, a plot for each query.

    `swept` holds the scores at `ALPHAS`, and `current` those at `alpha`.
    """
    alphas = np.append(ALPHAS, alpha)
    scores = np.concatenate([swept, current[None]])
    shares = np.full(scores.shape, np.nan)
    possible = np.isfinite(scores).any(axis=2)
    shares[possible] = posterior(scores[possible])
    curves = _AlphaCurves(labels, alphas, scores, shares)
    if len(labels) == 2:
        lines = [(name, q, 1) for q, name in enumerate(queries)]
        return [curves.plot(f"P({clipped(labels[1])}) against alpha", f"P({clipped(labels[1])})", lines)]
    plots = []
    for q, name in enumerate(queries):
        highest = np.argsort(-shares[1:-1, q].max(axis=0), kind="stable")[:MOST_LINES]
        lines = [(clipped(labels[c], 28), q, c) for c in highest.tolist()]
        plots.append(curves.plot(f"The posterior of {name} against alpha", "posterior", lines))
    return plots


class _AlphaCurves:
    def __init__(self, labels: list[str], alphas: Floats, scores: Floats, shares: Floats) -> None:
        self.labels, self.alphas, self.scores, self.shares = labels, alphas, scores, shares

    def plot(self, title: str, axis: str, lines: list[tuple[str, int, int]]) -> tuple[Plot, Grid]:
        """Each line is a name, a query and a class."""
        alpha, drawn = float(self.alphas[-1]), slice(1, -1)
        dashes = len({q for _, q, _ in lines}) > 1
        series: list[Series] = [
            {
                "name": name,
                "draw": "dashed" if dashes and q else "line",
                "x": self.alphas[drawn].tolist(),
                "y": np.nan_to_num(self.shares[drawn, q, c]).tolist(),
                "class_index": c,
            }
            for name, q, c in lines
        ]
        x = float(np.clip(alpha, ALPHAS[1], ALPHAS[-1]))
        marks: list[Mark] = [
            {"text": f"α = {number(alpha)}" + ("" if x == alpha else " (off the axis)"), "x": x}
        ]
        if x == alpha:
            marks += [
                {"text": "", "x": x, "y": float(np.nan_to_num(self.shares[-1, q, c])), "class_index": c}
                for _, q, c in lines
            ]

        listed = [i for i in LISTED if not np.isclose(self.alphas[i], alpha, rtol=1e-9, atol=0)]
        listed = sorted([*listed, len(self.alphas) - 1], key=self.alphas.__getitem__)
        head: list[Line] = [["alpha"]]
        head += [[name if dashes else named(name, c)] for name, _, c in lines]
        rows = [[self._alpha(i), *(self._share(i, q, c) for _, q, c in lines)] for i in listed]
        table = grid(title, head, rows)
        table["current"] = listed.index(len(self.alphas) - 1)
        plot: Plot = {
            "type": "plot",
            "title": title,
            "x": {"name": "alpha", "low": ALPHAS[1], "high": ALPHAS[-1], "log": True},
            "y": {"name": axis, "low": 0, "high": 1, "percent": True},
            "series": series,
            "marks": marks,
        }
        return plot, table

    def _alpha(self, i: int) -> Cell:
        alpha = float(f"{self.alphas[i]:.12g}")
        shown: Styled = {"text": number(alpha), "hint": f"Set alpha to {number(alpha)}"}
        shown["action"] = {"do": "change", "settings": {"alpha": alpha, "m": None}}
        return cell(shown)

    def _share(self, i: int, q: int, c: int) -> Cell:
        possible = np.isfinite(self.scores[i, q])
        if not possible.any():
            return cell("0 / 0")
        return cell(percent(self.shares[i, q, c], exact=not possible[c] or possible.sum() == 1))
