"""From a lesson's file to the steps that the page shows. A file's name, without `.toml`, is its id."""

import math
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast

from ...document import Setup
from ...errors import InputError
from ...numerals import percent
from ..example_format import expect, keyed, one_of
from .guesses import mark_choice
from .scene import Asker, Scene
from .script import PLACEHOLDER, Script
from .shapes import Lesson, LessonChoice, LessonStep, NumberAnswer
from .staging import CHANGES, Stage

FOLDER = Path(__file__).parents[1] / "lessons"
TABS = ("working", "model", "smoothing", "evaluate", "label", "playground", "practice", "code")
PANELS = ("data", "query", "posterior", "alpha", "settings", "tabs")
LESSON_KEYS = ("title", "about", "order", "tables", "step")
STEP_KEYS = ("title", *CHANGES, "hide", "tab", "say", "ask", "choices", "answer", "reveal", "claims")


def replay_all(ask: Asker, folder: Path = FOLDER) -> list[Lesson]:
    """Every lesson, in order. A mistake raises an InputError that names the file, the step and the key."""
    ranked = []
    # Editors and macOS leave hidden files with the same ending beside the real ones.
    for path in sorted(folder.glob("[!.]*.toml")):
        with _within(path.name):
            try:
                table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
            except UnicodeDecodeError:
                raise InputError("save this file as UTF-8.") from None
            if path.stem == "index":
                raise InputError("the list of lessons has that name. Give the file another.")
            order = expect(table.get("order", math.inf), "order", int, float)
            ranked.append((order, _lesson(path.stem, table, ask)))
    return [lesson for _, lesson in sorted(ranked, key=lambda pair: pair[0])]


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except (InputError, tomllib.TOMLDecodeError) as error:
        raise InputError(f"{place}: {error}") from None


def _text(table: Mapping[str, Any], key: str) -> str:
    if key not in table:
        raise InputError(f"{key} is missing.")
    return expect(table[key], key, str)


def _lesson(id: str, table: dict[str, Any], ask: Asker) -> Lesson:
    keyed(table, "unknown key", LESSON_KEYS)
    title, about = _text(table, "title"), " ".join(expect(table.get("about", ""), "about", str).split())
    if not isinstance(table.get("step"), list) or not table["step"]:
        raise InputError("step is missing. Start each step with a line that says [[step]].")
    lesson: Lesson = {"id": id, "title": title, "about": about, "tables": [], "steps": []}
    stage, before, hide = Stage(table.get("tables", {})), None, list[str]()
    for number, step in enumerate(table["step"], 1):
        with _within(f"step {number}"):
            document = stage.advance(keyed(step, "unknown key", STEP_KEYS))
            if document["rows"] not in lesson["tables"]:
                lesson["tables"].append(document["rows"])
            hide = [
                one_of(part, "hide", PANELS + TABS) for part in expect(step.get("hide", hide), "hide", list)
            ]
            # An example's description and pinned queries would give answers away.
            setup = {key: value for key, value in document.items() if key != "rows"}
            setup |= {"title": f"{title}, step {number}", "about": "", "citation": None, "pinned": []}
            scene, rows = Scene(document, ask), lesson["tables"].index(document["rows"])
            lesson["steps"].append(_step(step, Script(scene, before), cast(Setup, setup), rows, hide))
            before = scene
    return lesson


def _step(step: dict[str, Any], script: Script, setup: Setup, table: int, hide: list[str]) -> LessonStep:
    title, say, ask, reveal = (_text(step, key) for key in ("title", "say", "ask", "reveal"))
    if ("choices" in step) == ("answer" in step):
        raise InputError("give either choices or answer, so that there is one thing to guess.")
    tab = one_of(step["tab"], "tab", TABS) if "tab" in step else None
    if tab and {tab, "tabs"} & set(hide):
        raise InputError(f"tab: {tab} is hidden. Take it out of hide.")
    claims: list[object] = expect(step.get("claims", []), "claims", list)
    with _within("claims"):
        for claim in (expect(claim, "each one", str) for claim in claims):
            if not script.holds(claim):
                raise InputError(f"{claim!r} is not true: it comes to {script.plain(claim)}.")
    with _within("say"):
        said = script.blocks(say)
    with _within("ask"):
        asked = script.line(ask)
    with _within("choices"):
        choices = _choices(expect(step["choices"], "it", dict), script) if "choices" in step else []
    with _within("answer"):
        answer = _answer(expect(step["answer"], "it", str), script) if "answer" in step else None
    with _within("reveal"):
        revealed = script.blocks(reveal)
    return {
        "title": title,
        "setup": setup,
        "table": table,
        "hide": hide,
        "tab": tab,
        "say": said,
        "ask": asked,
        "choices": choices,
        "answer": answer,
        "reveal": revealed,
    }


def _choices(tests: dict[str, Any], script: Script) -> list[LessonChoice]:
    """Each choice comes with the comparison that would make it right."""
    if len(tests) < 2:
        raise InputError("give at least two.")
    right = [text for text, test in tests.items() if script.holds(expect(test, repr(text), str))]
    if len(right) != 1:
        found = "; ".join(map(script.plain, tests.values()))
        raise InputError(f"exactly one has to be true, but {len(right)} are. They come to: {found}.")
    texts = map(script.plain, tests)
    return [{"text": text, "marked": mark_choice(text, script.plain(right[0]))} for text in texts]


def _answer(text: str, script: Script) -> NumberAnswer:
    match = PLACEHOLDER.fullmatch(text.strip())
    value = script.value(match[1]) if match else None
    if value is None or isinstance(value.value, str) or not math.isfinite(value.value):
        raise InputError(f'{text!r} should be one placeholder for a finite number, such as "{{rows}}".')
    also = f", or {percent(value.value, 1)}" if value.unit == "chance" and "%" not in value.text else ""
    return {"value": value.value, "text": value.text + also, "unit": value.unit}
