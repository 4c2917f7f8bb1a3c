"""From a lesson's file to the steps that the page shows. A file's name, without `.toml`, is its id."""

import math
from operator import itemgetter
from pathlib import Path
from typing import Any, cast

from ...document import Setup
from ...errors import InputError
from ...numerals import percent
from ..toml_input import expect, menu_order, one_of, paragraph, read_toml, table_of, toml_files, within
from .guesses import mark_choice
from .placeholders import PLACEHOLDER, StepText
from .quantities import Quantities
from .scene import Asker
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
    for id, path in toml_files(folder).items():
        with within(path.name):
            if id == "index":
                raise InputError("the list of lessons has that name. Give the file another.")
            table = table_of(read_toml(path), "unknown key", LESSON_KEYS)
            ranked.append((menu_order(table), _lesson(id, table, ask)))
    return [lesson for _, lesson in sorted(ranked, key=itemgetter(0))]


def _lesson(id: str, table: dict[str, Any], ask: Asker) -> Lesson:
    title, about = expect(table.get("title"), "title", str), paragraph(table, "about")
    if not isinstance(table.get("step"), list) or not table["step"]:
        raise InputError("step is missing. Start each step with a line that says [[step]].")
    lesson: Lesson = {"id": id, "title": title, "about": about, "tables": [], "steps": []}
    stage, before, hide = Stage(table.get("tables", {})), None, list[str]()
    for number, step in enumerate(table["step"], 1):
        with within(f"step {number}"):
            document = stage.advance(table_of(step, "unknown key", STEP_KEYS))
            if document["rows"] not in lesson["tables"]:
                lesson["tables"].append(document["rows"])
            hide = expect(step.get("hide", hide), "hide", list)
            hide = [one_of(part, "hide", PANELS + TABS) for part in hide]
            # An example's description and pinned queries would give answers away.
            setup = {key: value for key, value in document.items() if key != "rows"}
            setup |= {"title": f"{title}, step {number}", "about": "", "citation": None, "pinned": []}
            scene, rows = Quantities(document, ask), lesson["tables"].index(document["rows"])
            lesson["steps"].append(_step(step, StepText(scene, before), cast(Setup, setup), rows, hide))
            before = scene
    return lesson


def _step(step: dict[str, Any], text: StepText, setup: Setup, table: int, hide: list[str]) -> LessonStep:
    title, say, ask, reveal = (expect(step.get(key), key, str) for key in ("title", "say", "ask", "reveal"))
    if ("choices" in step) == ("answer" in step):
        raise InputError("give either choices or answer, so that there is one thing to guess.")
    tab = one_of(step["tab"], "tab", TABS) if "tab" in step else None
    if tab and {tab, "tabs"} & set(hide):
        raise InputError(f"tab: {tab} is hidden. Take it out of hide.")
    claims: list[object] = expect(step.get("claims", []), "claims", list)
    with within("claims"):
        for claim in (expect(claim, "each one", str) for claim in claims):
            if not text.holds(claim):
                raise InputError(f"{claim!r} is not true: it comes to {text.plain(claim)}.")
    with within("say"):
        said = text.blocks(say)
    with within("ask"):
        asked = text.line(ask)
    with within("choices"):
        choices = _choices(expect(step["choices"], "it", dict), text) if "choices" in step else []
    with within("answer"):
        answer = _answer(expect(step["answer"], "it", str), text) if "answer" in step else None
    with within("reveal"):
        revealed = text.blocks(reveal)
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


def _choices(tests: dict[str, Any], text: StepText) -> list[LessonChoice]:
    """Each choice comes with the comparison that would make it right."""
    if len(tests) < 2:
        raise InputError("give at least two.")
    right = [choice for choice, test in tests.items() if text.holds(expect(test, repr(choice), str))]
    if len(right) != 1:
        found = "; ".join(map(text.plain, tests.values()))
        raise InputError(f"exactly one has to be true, but {len(right)} are. They come to: {found}.")
    answer = text.plain(right[0])
    return [{"text": choice, "marked": mark_choice(choice, answer)} for choice in map(text.plain, tests)]


def _answer(source: str, text: StepText) -> NumberAnswer:
    match = PLACEHOLDER.fullmatch(source.strip())
    value = text.value(match[1]) if match else None
    if value is None or isinstance(value.value, str) or not math.isfinite(value.value):
        raise InputError(f'{source!r} should be one placeholder for a finite number, such as "{{rows}}".')
    also = f", or {percent(value.value, 1)}" if value.unit == "chance" and "%" not in value.text else ""
    return {"value": value.value, "text": value.text + also, "unit": value.unit}
