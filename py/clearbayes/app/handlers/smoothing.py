"""The Smoothing tab."""

import numpy as np

from ...document import Query
from ...errors import InputError
from ...explain.smoothing import ALPHAS, alpha_plots, scores_by_alpha
from ...views.blocks import across, muted, notice, prose
from ...views.shapes import Block, Line
from ...views.text import quoted
from ..controls import is_smoothed
from ..dispatch import handler
from ..workbench import Workbench

MOST_PINNED = 6


@handler
def view(bench: Workbench) -> list[Block]:
    setup = bench.setup
    try:
        fitted = bench.fitted
    except InputError as error:
        return [notice("info", str(error))]
    if not is_smoothed(setup):
        return [
            notice(
                "info", "Alpha smooths counts, and these columns are all curves, so it changes nothing here."
            )
        ]
    pinned = [query for query in setup["pinned"][-MOST_PINNED:] if query != setup["query"]]
    queries = [setup["query"], *pinned]
    encoded = bench.encode(queries)
    inputs = queries, {**setup["settings"], "alpha": None}
    swept = bench.remember(
        "smoothing", (bench.training,), inputs, lambda: scores_by_alpha(fitted, encoded, ALPHAS)
    )
    alpha = fitted.options.alpha
    current = scores_by_alpha(fitted, encoded, np.array([alpha]))[0]
    names = [_name(bench, query) for query in queries]
    blocks: list[Block] = [
        across(*pair) for pair in alpha_plots(fitted.classes.tolist(), names, swept, alpha, current)
    ]
    if setup["settings"]["m"] is not None:
        blocks.insert(
            0, notice("info", "The m-estimate is in use. This shows what alpha would do in its place.")
        )
    left = (
        "the prior"
        if all(group.model_type.uses("alpha") for group in fitted.groups)
        else "the prior and the curves"
    )
    blocks.append(
        prose(muted(f"A small alpha trusts the counts, however few. A large one leaves only {left}."))
    )
    return blocks + _pins(bench)


def _pins(bench: Workbench) -> list[Block]:
    pinned = bench.setup["pinned"]
    if not pinned:
        return [prose(muted("Pin a query to keep its curve here while you try another."))]
    blocks: list[Block] = []
    for query in pinned:
        others = [other for other in pinned if other is not query]
        name = _name(bench, query)
        line: Line = [
            "Pinned: ",
            {"text": name, "hint": f"Try {name}", "action": {"do": "change", "setup": {"query": query}}},
            " · ",
            {
                "text": "unpin",
                "hint": f"Unpin {name}",
                "action": {"do": "change", "setup": {"pinned": others}},
            },
        ]
        blocks.append(prose(*line))
    return blocks


def _name(bench: Workbench, query: Query) -> str:
    cells = zip(bench.names, query["cells"], strict=False)
    text = query["words"].strip() or ", ".join(
        cell for name, cell in cells if cell.strip() and name in bench.fitted.schema.used
    )
    return quoted(text, 28) if text else "the empty query"
