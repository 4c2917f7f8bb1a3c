"""The built site in Chromium, with a stopwatch in the page."""

import shutil
import subprocess
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import psutil
from playwright.sync_api import BrowserContext, Page, sync_playwright

from . import corpus

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
SITE = ROOT / "dist"
PATIENCE_MS = 30_000  # for a control to appear; waiting for an answer has no limit

Log = list[tuple[str, int]]


@contextmanager
def serving(folder: Path, megabits: int | None = None) -> Iterator[tuple[str, Log]]:
    """The site's address, and a growing list of the (path, bytes) that it has answered."""
    command = ["node", str(ROOT / "tools/serve.js"), str(folder), "--port=0", "--log"]
    command += [f"--throttle={megabits}"] if megabits else []
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        url = server.stdout.readline().split()[-1]
        log: Log = []
        lines = ((path, int(size)) for _, size, path in map(str.split, server.stdout))
        reader = threading.Thread(target=log.extend, args=[lines])
        reader.start()
        try:
            yield url, log
        finally:
            server.terminate()
            reader.join()


@contextmanager
def chromium() -> Iterator[BrowserContext]:
    """In a new profile on disk: one in memory would not cache files as large as Python's."""
    with TemporaryDirectory() as profile, sync_playwright() as playwright:
        path = shutil.which("chromium") or playwright.chromium.executable_path
        with playwright.chromium.launch_persistent_context(
            profile, executable_path=path, viewport={"width": 1366, "height": 768}
        ) as context:
            context.set_default_timeout(PATIENCE_MS)
            context.add_init_script(path=HERE / "stopwatch.js")
            yield context


def renderers() -> list[Any]:
    """The processes of the pages that this run has open. A page's workers are threads of its process."""
    found = []
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            found += [child] * ("--type=renderer" in " ".join(child.cmdline()))
    return found


def resident(processes: list[Any]) -> int:
    """The largest process's bytes in memory, less those that it shares, such as Chromium's own code."""
    sizes = [0]
    for process in processes:
        with suppress(psutil.Error):
            memory = process.memory_info()
            sizes.append(memory.rss - getattr(memory, "shared", 0))
    return max(sizes)


class App:
    """The page, driven by the roles and names that a person meets."""

    def __init__(self, page: Page, scratch: Path) -> None:
        self.page, self.scratch, self.peak = page, scratch, 0
        self.view = page.get_by_role("tabpanel")

    def settle(self) -> None:
        """Wait until every panel on show has its answer."""
        self.page.evaluate("() => stopwatch.settled()")

    def timed(self, action: Callable[[], object]) -> float:
        """Seconds from an action's first input event until the page has settled."""
        self.page.evaluate("() => stopwatch.reset()")
        action()
        return float(self.page.evaluate("async () => (await stopwatch.settled()) - stopwatch.first()")) / 1000

    def open(self, columns: corpus.Columns) -> float:
        path = corpus.write(self.scratch / "rows.csv", columns)
        seconds = self.timed(lambda: self.page.get_by_label("Open a file").set_input_files(path))
        self.expect(f"{len(columns['label']):,} rows", "Training data")
        return seconds

    def tab(self, title: str) -> float:
        return self.timed(self.page.get_by_role("tab", name=title).click)

    def press(self, name: str) -> None:
        self.page.get_by_role("button", name=name, exact=True).click()

    def download(self, button: str) -> float:
        with self.page.expect_download():
            self.press(button)
            start = perf_counter()
        return perf_counter() - start

    def expect(self, text: str, region: str = "Views of the model") -> None:
        """A refusal is quick too, so check that the work was done."""
        shown = self.page.get_by_role("region", name=region).inner_text()
        assert text in shown, f"Expected {text!r} in: {shown[:600]}"

    def python(self, function: str, **arguments: object) -> Any:
        """Call a function of in_page.py in the page's own worker."""
        source = (HERE / "in_page.py").read_text(encoding="utf-8")
        return self.page.evaluate("(given) => stopwatch.python(...given)", [source, function, arguments])


@contextmanager
def running(fragment: str = "") -> Iterator[App]:
    """The page once it has started and cached itself. `peak` follows the memory of its process."""
    with TemporaryDirectory() as scratch, serving(SITE) as (url, _), chromium() as context:
        app = App(context.new_page(), Path(scratch))
        app.page.goto(url + fragment)
        app.settle()
        app.page.evaluate("async () => { await navigator.serviceWorker.ready; }")
        done, processes = threading.Event(), renderers()

        def watch() -> None:
            while not done.wait(0.05):
                app.peak = max(app.peak, resident(processes))

        threading.Thread(target=watch).start()
        try:
            yield app
        finally:
            done.set()
