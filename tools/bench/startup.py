"""Start-up in Chromium, beside a bare page that loads stock Pyodide and imports NumPy.

Both pages come from the same server, which gzips as GitHub Pages does. A second visit is a new tab in the
same profile. Times run from the start of navigation; the best is kept.
"""

import json
import shutil
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.request import Request, urlopen

from playwright.sync_api import BrowserContext

from . import browser
from .harness import AGAINST_A_PEER, Row, verdict, versus

COLUMNS = AGAINST_A_PEER

ROUNDS = 2
LINES = {"loopback": None, "20 Mbit/s": 20}
SETTLE_MS = 1500  # a new browser or tab is busy with itself for a while
STOCK_PAGE = '<!doctype html><link rel="icon" href="data:,"><script type="module" src="page.js"></script>'
STOCK_SCRIPT = """new Worker("worker.js", {type: "module"}).onmessage = () => {
    document.documentElement.dataset.engine = "ready";
};"""
STOCK_WORKER = """import {loadPyodide} from "./pyodide.mjs";
const pyodide = await loadPyodide({packages: [new URL(WHEEL, location.href).href]});
pyodide.pyimport("numpy");
postMessage("ready");"""
EARLY = """() => performance.getEntriesByType("resource")
    .filter((entry) => entry.startTime <= stopwatch.reached.readable)
    .map((entry) => new URL(entry.name).pathname)"""


class Visit(NamedTuple):
    seconds: float
    sent: int  # bytes of the responses' bodies, for all that was requested before the page was ready
    sent_until_readable: int
    memory: int


def write_stock_site(folder: Path) -> None:
    wheels = browser.ROOT.glob(".cache/distribution-*/wheels/numpy-*.whl")
    wheel = max(wheels, key=lambda path: path.stat().st_mtime)
    shutil.copytree(browser.ROOT / "node_modules/pyodide", folder)
    shutil.copy(wheel, folder)
    (folder / "index.html").write_text(STOCK_PAGE)
    (folder / "page.js").write_text(STOCK_SCRIPT)
    (folder / "worker.js").write_text(STOCK_WORKER.replace("WHEEL", json.dumps(wheel.name)))


def warm(url: str, folder: Path) -> None:
    """Have the server compress its large files now, which it does on the first request for each."""
    for path in folder.rglob("*"):
        if path.is_file() and path.stat().st_size > 50_000:
            address = url + path.relative_to(folder).as_posix()
            urlopen(Request(address, headers={"Accept-Encoding": "gzip"}, method="HEAD")).close()


def visit(context: BrowserContext, url: str, log: browser.Log) -> Visit:
    page = context.new_page()
    page.wait_for_timeout(SETTLE_MS)
    start = len(log)
    page.goto(url, wait_until="commit")
    reached = page.evaluate("() => stopwatch.started().then(() => stopwatch.reached)")
    sizes, early = dict(log[start:]), {"/", *page.evaluate(EARLY)}
    memory = browser.resident(browser.renderers())
    if "readable" in reached:
        page.evaluate("async () => { await navigator.serviceWorker.ready; }")
    page.close()
    return Visit(
        reached["ready"] / 1000, sum(sizes.values()), sum(sizes.get(path, 0) for path in early), memory
    )


def measure(stock: Path) -> dict[tuple[str, Path], list[Visit]]:
    visits = defaultdict(list)
    for line, megabits in LINES.items():
        with browser.serving(browser.SITE, megabits) as ours, browser.serving(stock, megabits) as theirs:
            for folder, (url, log) in [(browser.SITE, ours), (stock, theirs)] * ROUNDS:
                warm(url, folder)
                with browser.chromium() as context:
                    visits[f"Cold start, {line}", folder].append(visit(context, url, log))
                    if not megabits:
                        visits["Second visit", folder].append(visit(context, url, log))
    return visits


def run() -> Iterator[Row]:
    with TemporaryDirectory() as scratch:
        stock = Path(scratch, "stock")
        write_stock_site(stock)
        visits = measure(stock)
    for name in *(f"Cold start, {line}" for line in LINES), "Second visit":
        ours, theirs = min(visits[name, browser.SITE]), min(visits[name, stock])
        yield versus(name, ours.seconds, theirs.seconds, 2, ours.memory, theirs.memory)
    ours, theirs = (min(visits["Cold start, 20 Mbit/s", folder]) for folder in (browser.SITE, stock))
    sizes = f"{ours.sent / 1e6:.2f} MB", f"{theirs.sent / 1e6:.2f} MB", f"{theirs.sent / ours.sent:.2f}x"
    yield "Sent before the first live answer", *sizes, verdict("7 MB", ours.sent <= 7e6), ""
    first = ours.sent_until_readable
    judged = verdict("100 kB", first <= 1e5)
    yield "Sent before the opening example is readable", f"{first / 1e3:.1f} kB", "", "", judged, ""
