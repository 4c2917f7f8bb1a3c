"""The page's other features: seconds from a click until every panel has its answer."""

from collections.abc import Iterator
from time import perf_counter, sleep

import numpy as np

from . import corpus
from .browser import App, running
from .harness import Row, duration
from .touch import HELD_KEY, alpha_moves, cell_edits, keystrokes

TABLES = {
    "Opening example": None,
    "The same, slowed": None,
    "banking77": lambda: corpus.texts("banking77_train.csv"),
    "5,000 x 6, 3 classes": lambda: corpus.mixed(5000, 3, 6),
    "500 x 1,000, 5 classes": lambda: corpus.mixed(500, 5, 1000),
}
COLUMNS = "Step", *TABLES

TABS = "Model", "Smoothing", "Evaluate", "Label", "Playground", "Practice", "Code", "Working"


def drag(app: App) -> str:
    """Pictures drawn in a second, while a training point is dragged to and fro."""
    handle = app.page.locator("[data-target=point]")
    handle.scroll_into_view_if_needed()
    box, mouse = handle.bounding_box(), app.page.mouse
    assert box
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    mouse.move(x, y)
    mouse.down()
    app.page.evaluate("() => stopwatch.reset()")
    start = perf_counter()
    while (gone := perf_counter() - start) < 2:
        mouse.move(x + 80 * np.sin(4 * gone), y + 80 * np.cos(4 * gone))
        sleep(HELD_KEY / 4)
    redraws = app.page.evaluate("() => stopwatch.seen.redraws")
    mouse.up()
    app.settle()
    return f"{redraws / gone:.0f} a second"


def steps(app: App, columns: corpus.Columns) -> Iterator[tuple[str, str]]:
    drags = len(columns) > 2
    if columns:  # ask about the first row, since alpha does not move the posterior of a blank query
        app.timed(app.page.locator('[aria-rowindex="2"] [aria-colindex="1"]').get_by_role("button").click)
    yield "Alpha move, 95th percentile", duration(np.percentile(alpha_moves(app, 20), 95))
    if not drags:
        yield "Keystroke, 95th percentile", duration(np.percentile(keystrokes(app, "my free card now"), 95))
        yield "Cell edit, median", duration(float(np.median(cell_edits(app, 5))))
    app.settle()
    for title in TABS:
        yield f"{title} tab", duration(app.tab(title))
        if title == "Label" and columns:
            yield "Download the labelled rows", duration(app.download("Download the rows (CSV)"))
            yield "Download the model", duration(app.download("Download the model"))
        if title == "Playground" and drags:
            yield "Drag a point", drag(app)
    if not drags:
        app.page.get_by_role("columnheader").nth(1).get_by_role("button").click()
        yield "Make the text the label", duration(app.timed(app.page.get_by_text("Use as the label").click))
        app.timed(lambda: app.press("Undo"))
    yield "Share", duration(app.timed(lambda: app.press("Share")))
    app.page.reload()
    yield "Reload and restore", duration(app.page.evaluate("() => stopwatch.settled()") / 1000)


def run() -> Iterator[Row]:
    results: dict[str, dict[str, str]] = {"Open the file": {}}
    for name, make in TABLES.items():
        with running() as app:
            if "slowed" in name:
                app.page.context.new_cdp_session(app.page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
            columns = make() if make else {}
            if columns:  # leaving some rows to be labelled
                labels = [label * (row % 10 > 0) for row, label in enumerate(columns["label"])]
                results["Open the file"][name] = duration(app.open(columns | {"label": labels}))
            for step, result in steps(app, columns):
                results.setdefault(step, {})[name] = result
    for step, cells in results.items():
        yield step, *(cells.get(name, "") for name in TABLES)
