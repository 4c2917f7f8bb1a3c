"""From a key going down to the updated posterior in the DOM, with the Working tab open."""

from collections.abc import Iterable, Iterator
from time import perf_counter, sleep

import numpy as np

from . import corpus
from .browser import App, running
from .harness import Row, duration, verdict

COLUMNS = "Case", "Median", "95th percentile", "Target"

HELD_KEY, TYPING = 0.035, 0.087  # seconds between presses; out of step with frames, so as to meet every phase
SENTENCE = "my free card has not arrived for the meeting"
BURST = """async (turns) => {
    const slider = document.querySelector("input[type=range]");
    const answered = () => new Promise((resolve) => {
        const watcher = new MutationObserver(() => {
            if (document.documentElement.dataset.engine === "ready") resolve(watcher.disconnect());
        });
        watcher.observe(document.documentElement, {attributeFilter: ["data-engine"]});
    });
    for (let turn = 0; turn < turns; turn++) {
        slider.value = 30 + turn % 80;
        slider.dispatchEvent(new Event("input"));
        await answered();
        const cell = document.querySelector(".cell-editor");
        cell.value = `win word${Math.random()}`;
        cell.dispatchEvent(new Event("input"));
        cell.dispatchEvent(new FocusEvent("blur"));
        await answered();
    }
}"""


def presses(app: App, keys: Iterable[str], interval: float) -> list[float]:
    """Press keys at a steady pace, whether or not the page keeps up. Each one's latency is in seconds."""
    app.page.evaluate("() => stopwatch.reset()")
    start, count = perf_counter(), 0
    for count, key in enumerate(keys, 1):
        app.page.keyboard.press(key)
        sleep(max(0, start + count * interval - perf_counter()))
    app.page.wait_for_function("(count) => stopwatch.seen.latencies.length === count", arg=count)
    return [time / 1000 for time in app.page.evaluate("() => stopwatch.seen.latencies")]


def alpha_moves(app: App, count: int = 60) -> list[float]:
    app.page.get_by_role("slider", name="Alpha slider").focus()
    return presses(app, ["ArrowRight"] * (count // 2) + ["ArrowLeft"] * (count // 2), HELD_KEY)


def keystrokes(app: App, text: str = SENTENCE) -> list[float]:
    box = app.page.get_by_role("textbox", name="Text to classify")
    box.fill("")
    box.focus()
    app.page.wait_for_selector("html[data-engine=ready]", state="attached")
    return presses(app, text, TYPING)


def cell_edits(app: App, count: int = 20) -> list[float]:
    """From the Enter that ends each edit."""
    app.page.locator('[aria-rowindex="2"] [aria-colindex="2"]').click()
    times = []
    for turn in range(count):
        app.page.keyboard.insert_text(f"a new card {turn}")
        times += presses(app, ["Enter"], TYPING)
    return times


def spread(name: str, times: list[float], limit: float | None = None) -> Row:
    median, high = np.percentile(times, [50, 95]).tolist()
    judged = verdict(f"{limit * 1000:.0f} ms", high <= limit) if limit else ""
    return name, duration(median), duration(high), judged


def memory_after_edits(app: App) -> Row:
    """The page's live objects and all that Python has allocated and kept, after each 500 changes."""
    app.page.locator('[aria-rowindex="2"] [aria-colindex="2"]').click()
    session, sizes = app.page.context.new_cdp_session(app.page), []
    app.python("trace", on=True)
    for _ in range(4):
        app.page.evaluate(BURST, 250)
        app.settle()
        session.send("HeapProfiler.collectGarbage")
        sizes.append(app.python("trace", on=True) + session.send("Runtime.getHeapUsage")["usedSize"])
    app.python("trace", on=False)
    shown = ", ".join(f"{size / 1e6:.2f}" for size in sizes)
    name = f"Live memory after 500, 1,000, 1,500 and 2,000 alpha moves and edits: {shown} MB"
    return name, "", "", verdict("under 0.5 MB more in the second half", sizes[3] - sizes[1] < 5e5)


def run() -> Iterator[Row]:
    with running() as app:
        yield spread("Opening example: alpha move", alpha_moves(app), 0.016)
        yield spread("Opening example: keystroke", keystrokes(app), 0.016)
        yield memory_after_edits(app)
        app.page.goto(app.page.url.partition("#")[0] + "#example=play_tennis")
        app.settle()
        yield spread("Play tennis: alpha move", alpha_moves(app), 0.016)

        app.open(corpus.texts("banking77_train.csv"))
        yield spread("banking77: keystroke", keystrokes(app), 0.05)
        yield spread("banking77: alpha move", alpha_moves(app), 0.05)
        yield spread("banking77: cell edit", cell_edits(app), 0.1)
        app.tab("Evaluate")
        for name in "keystroke", "alpha move":
            app.press("Tune")
            times = keystrokes(app) if name == "keystroke" else alpha_moves(app)
            app.page.locator(".tuning").get_by_role("button", name="Cancel").click(
                timeout=2000
            )  # still going
            yield spread(f"banking77, while tuning: {name}", times, 0.05)
