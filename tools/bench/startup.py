"""Start-up in Chromium, beside a bare page that loads stock Pyodide and imports NumPy.

    python tools/bench/startup.py [SITE] [--rounds N]

SITE is a built site (default: dist). Both pages come from the same server, which gzips as GitHub Pages does.
A second visit is a new tab in the same profile. Times run from the start of navigation; the best is kept.
"""

import argparse
import json
import shutil
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import BrowserContext, Playwright, sync_playwright

ROOT = Path(__file__).parents[2]
MEGABITS = 20
STOCK_PAGE = '<!doctype html><link rel="icon" href="data:,"><script type="module" src="page.js"></script>'
STOCK_SCRIPT = """new Worker("worker.js", {type: "module"}).onmessage = () => {
    document.documentElement.dataset.engine = "ready";
};"""
STOCK_WORKER = """import {loadPyodide} from "./pyodide.mjs";
const pyodide = await loadPyodide({packages: [new URL(WHEEL, location.href).href]});
pyodide.pyimport("numpy");
postMessage("ready");"""
SETTLE_MS = 2000  # a new browser or tab is busy with itself for a while
STOPWATCH = """window.ready = new Promise((resolve) => new MutationObserver(() => {
    if (document.querySelector("[role=meter], meter")) window.readableAt ??= performance.now();
    if (document.documentElement.dataset.engine === "ready") resolve(performance.now());
    if (document.documentElement.dataset.engine === "failed") resolve(null);
}).observe(document, {subtree: true, childList: true, attributeFilter: ["data-engine"]}));"""


@dataclass
class Visit:
    seconds: float
    sent: int  # bytes of the responses' bodies, for all that was requested before the page was ready
    sent_until_readable: int


def write_stock_site(folder: Path) -> None:
    wheel = max(ROOT.glob(".cache/distribution-*/wheels/numpy-*.whl"), key=lambda path: path.stat().st_mtime)
    shutil.copytree(ROOT / "node_modules/pyodide", folder)
    shutil.copy(wheel, folder)
    (folder / "index.html").write_text(STOCK_PAGE)
    (folder / "page.js").write_text(STOCK_SCRIPT)
    (folder / "worker.js").write_text(STOCK_WORKER.replace("WHEEL", json.dumps(wheel.name)))


@contextmanager
def serving(folder: Path, megabits: int | None) -> Iterator[tuple[str, list[tuple[str, int]]]]:
    """The site's address, and a growing list of the (path, bytes) that it has answered."""
    command = ["node", str(ROOT / "tools/serve.js"), str(folder), "--port=0", "--log"]
    command += [f"--throttle={megabits}"] if megabits else []
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        url = server.stdout.readline().split()[-1]
        log: list[tuple[str, int]] = []
        lines = ((path, int(size)) for _, size, path in map(str.split, server.stdout))
        reader = threading.Thread(target=log.extend, args=[lines])
        reader.start()
        try:
            yield url, log
        finally:
            server.terminate()
            reader.join()


def visit(context: BrowserContext, url: str, log: list[tuple[str, int]]) -> Visit:
    page = context.new_page()
    page.add_init_script(STOPWATCH)
    page.wait_for_timeout(SETTLE_MS)
    start = len(log)
    page.goto(url, wait_until="commit")
    ready = page.evaluate("() => ready")
    if ready is None:
        raise RuntimeError(f"{url} did not start.")
    sizes = dict(log[start:])
    early = page.evaluate("""() => performance.getEntriesByType("resource")
        .filter((entry) => entry.startTime <= window.readableAt)
        .map((entry) => new URL(entry.name).pathname)""")
    if page.evaluate("() => 'readableAt' in window"):
        page.evaluate("async () => { await navigator.serviceWorker.ready; }")
    page.close()
    return Visit(ready / 1000, sum(sizes.values()), sum(sizes.get(path, 0) for path in {"/", *early}))


def two_visits(playwright: Playwright, url: str, log: list[tuple[str, int]]) -> tuple[Visit, Visit]:
    """In a new profile on disk: one in memory would not cache files this large."""
    with TemporaryDirectory() as profile:
        path = shutil.which("chromium") or playwright.chromium.executable_path
        with playwright.chromium.launch_persistent_context(profile, executable_path=path) as context:
            return visit(context, url, log), visit(context, url, log)


def measure(site: Path, rounds: int) -> dict[str, dict[str, Visit]]:
    """The best visit of each kind, for "ours" and "stock", which take turns."""
    visits: dict[str, dict[str, list[Visit]]] = {}
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        stock = Path(scratch) / "stock"
        write_stock_site(stock)
        for line, megabits in {"loopback": None, f"{MEGABITS} Mbit/s": MEGABITS}.items():
            with serving(site, megabits) as ours, serving(stock, megabits) as theirs:
                for _ in range(rounds + 1):  # in the first round the servers are still compressing
                    for name, server in {"ours": ours, "stock": theirs}.items():
                        cold, cached = two_visits(playwright, *server)
                        visits.setdefault(f"Cold, {line}", {}).setdefault(name, []).append(cold)
                        visits.setdefault("Second visit", {}).setdefault(name, []).append(cached)
    return {
        kind: {name: min(tries, key=lambda visit: visit.seconds) for name, tries in pages.items()}
        for kind, pages in visits.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", nargs="?", type=Path, default=ROOT / "dist")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    results = measure(arguments.site, arguments.rounds)
    for kind, pages in sorted(results.items()):
        ours, stock = pages["ours"], pages["stock"]
        print(
            f"{kind:16} {ours.seconds:5.2f} s against {stock.seconds:5.2f} s"
            f" ({stock.seconds / ours.seconds:.2f}x);"
            f" {ours.sent / 1e6:.2f} MB against {stock.sent / 1e6:.2f} MB"
        )
    print(
        f"Opening example readable after {results['Cold, loopback']['ours'].sent_until_readable / 1e3:.0f} kB"
    )


if __name__ == "__main__":
    main()
