"""The Smoothing tab."""

from ...document import Query, is_smoothed
from ...explain.smoothing import ALPHAS, alpha_plots, scores_by_alpha
from ...views.blocks import footnote, link, notice, prose
from ...views.shapes import Block
from ...views.text import quoted
from ..dispatch import error_as_notice, handler
from ..workbench import Workbench

MOST_PINNED = 6


@handler
@error_as_notice("info")
def view(bench: Workbench) -> list[Block]:
    setup, fitted = bench.setup, bench.fitted
    if not is_smoothed(setup):
        text = "Alpha smooths counts, and these columns are all curves, so it changes nothing here."
        return [notice("info", text)]
    blocks: list[Block] = []
    if setup["settings"]["m"] is not None:
        text = "The m-estimate is in use. This shows what alpha would do in its place."
        blocks.append(notice("info", text))

    pinned = [query for query in setup["pinned"][-MOST_PINNED:] if query != setup["query"]]
    queries = [setup["query"], *pinned]
    data, inputs = bench.encode(queries), (queries, {**setup["settings"], "alpha": None})
    swept = bench.remember("alphas", (bench.training,), inputs, lambda: scores_by_alpha(fitted, data, ALPHAS))
    blocks += alpha_plots(fitted, data, [_name(bench, query) for query in queries], swept)

    all_smoothed = all(group.model_type.uses("alpha") for group in fitted.groups)
    left = "the prior" if all_smoothed else "the prior and the curves"
    blocks.append(footnote(f"A small alpha trusts the counts, however few. A large one leaves only {left}."))
    pins = [_pin(bench, query) for query in setup["pinned"]]
    return blocks + (pins or [footnote("Pin a query to keep its curve here while you try another.")])


def _pin(bench: Workbench, query: Query) -> Block:
    name, others = _name(bench, query), [other for other in bench.setup["pinned"] if other is not query]
    show = link(name, f"Try {name}", {"do": "change", "setup": {"query": query}})
    unpin = link("unpin", f"Unpin {name}", {"do": "change", "setup": {"pinned": others}})
    return prose("Pinned: ", show, " · ", unpin)


def _name(bench: Workbench, query: Query) -> str:
    cells, used = zip(bench.names, query["cells"], strict=False), bench.fitted.schema.used
    text = query["words"].strip() or ", ".join(cell for name, cell in cells if cell.strip() and name in used)
    return quoted(text, 28) if text else "the empty query"
