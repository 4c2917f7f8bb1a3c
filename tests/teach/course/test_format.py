"""Writing a lesson: the manual's samples, and what a mistake is told."""

import re
from pathlib import Path

import pytest

from clearbayes.app.questions import question_from
from clearbayes.teach import gallery
from clearbayes.teach.course.guesses import mark_number
from clearbayes.teach.course.pictures import PICTURES
from clearbayes.teach.course.quantities import QUANTITIES
from clearbayes.teach.course.replay import LESSON_KEYS, STEP_KEYS, TABS, replay_all

ROOT = Path(__file__).parents[3]
MANUAL = (ROOT / "docs/authoring.md").read_text("utf-8")
EXAMPLE, LESSON = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)


@pytest.fixture
def replay(tmp_path):
    def replay(text):
        (tmp_path / "mine.toml").write_text(text, "utf-8")
        (lesson,) = replay_all(question_from, tmp_path)
        return lesson

    return replay


def test_the_sample_example_is_added_by_one_file(tmp_path, monkeypatch):
    (tmp_path / "fruit.toml").write_text(EXAMPLE, "utf-8")
    monkeypatch.setattr(gallery, "FOLDER", tmp_path)
    assert [(entry["id"], entry["group"]) for entry in gallery.catalogue()] == [("fruit", "Our class")]
    assert question_from(gallery.load("fruit")).under({})[1].prediction == "apple"


def test_the_sample_lesson_is_added_by_one_file_and_follows_its_table(replay):
    first, second = replay(LESSON)["steps"]
    assert first["answer"] == {"value": pytest.approx(9 / 15), "text": "60%", "unit": "chance"}
    assert [choice["marked"]["mark"] for choice in second["choices"]] == ["wrong", "right"]
    assert second["setup"]["settings"]["alpha"] == 0  # carried over
    assert replay(LESSON.replace("rainy, 9", "rainy, 18"))["steps"][0]["answer"]["text"] == "75%"
    rainier = replay(LESSON.replace("rainy = 1, clear = 49", "rainy = 1, clear = 1"))["steps"][1]
    assert [choice["marked"]["mark"] for choice in rainier["choices"]] == ["right", "wrong"]


def test_the_manuals_name_all_that_there_is():
    named = [f"{{{name}" for name in QUANTITIES] + [f"{{picture {name}" for name in PICTURES]
    assert [name for name in named if not re.search(f"`{name}[ }}]", MANUAL)] == []
    assert [key for key in (*LESSON_KEYS, *STEP_KEYS) if not re.search(rf"[`\[]{key}\b", MANUAL)] == []
    listed = (ROOT / "web/panels/tabs/list.ts").read_text("utf-8")
    assert set(TABS) == set(re.findall(r'\bid: "(\w+)"', listed))
    guide = (ROOT / "docs/teaching.md").read_text("utf-8")
    rows = re.findall(r"\| \d+\. (.+?) \| `#lesson=(\w+)`", guide)
    assert len(rows) == 10
    assert set(rows) <= {(lesson["title"], lesson["id"]) for lesson in replay_all(question_from)}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('title = "Wet grass"', "", "title is missing"),
        ('title = "Wet grass"', "title = Wet", "Invalid value (at line 1"),
        ("[[step]]", "[[steps]]", "unknown key: 'steps'"),
        ('label = "night"', 'label = "nite"', "tables.diary: label: 'nite'"),
        ('repeat = "days"', 'repeat = "weeks"', "tables.diary.repeat: 'weeks'"),
        ("rainy, 9", "rainy, many", "tables.diary.repeat: 'many'"),
        ('table = "diary"', "", "step 1: example or table is missing"),
        ('table = "diary"', 'table = "dairy"', "step 1: table: 'dairy' is not one of diary"),
        ('table = "diary"', 'example = "../x"', "step 1: There is no example called '../x'"),
        ('table = "diary"', 'table = "diary"\nkeep = 99', "step 1: keep should be from 1 to 40"),
        (
            'table = "diary"',
            'table = "diary"\nadd = ["wet", "rainy"]',
            "step 1: add should be a list of rows",
        ),
        ('table = "diary"', 'table = "diary"\ntab = "plot"', "step 1: tab: 'plot'"),
        (
            'table = "diary"',
            'table = "diary"\nhide = ["tabs"]\ntab = "model"',
            "step 1: tab: model is hidden",
        ),
        ('table = "diary"', 'table = "diary"\nhide = "data"', "step 1: hide should be a list"),
        ("settings.class_prior", "settings.priors", "step 2: settings: 'priors'"),
        ("{prior rainy}", "{priors rainy}", "step 2: say: {priors rainy}: quantity: 'priors' is not one of"),
        ("{prior rainy}", "{prior snowy}", "step 2: say: {prior snowy}: class: 'snowy' is not one of clear"),
        ("{prior rainy}", "{prior}", "step 2: say: {prior}: write it as prior CLASS"),
        ("{prior rainy}", "{prior rainy", "step 2: say: a brace has no partner"),
        ("{prior rainy}", "**{prior rainy}", "step 2: say: a ** is not closed"),
        ("{prior rainy}", "{mean grass rainy}", "step 2: say: {mean grass rainy}: grass has no bell curve"),
        ("{prior rainy}", "{picture rows}", "step 2: say: {picture rows} needs a paragraph of its own"),
        ("{prior rainy}", "{__import__('os')}", "step 2: say: {__import__('os')}: quantity:"),
        ("{picture rows}", "{picture pie}", "step 1: reveal: {picture pie}: picture: 'pie'"),
        ("{picture rows}", "{picture points grass grass}", "step 1: reveal: {picture points grass grass}:"),
        ("{rows clear}", "{before rows}", "step 1: say: {before rows}: the first step has no step before"),
        ('answer = "{posterior rainy}"', "", "step 1: give either choices or answer"),
        ('answer = "{posterior rainy}"', 'answer = "0.6"', "step 1: answer: '0.6' should be one placeholder"),
        ("} = rainy", "} = clear", "step 1: claims: '{prediction} = clear' is not true: it comes to rainy ="),
        ("} = rainy", "} > 1", "step 1: claims: > compares numbers"),
        ("} = rainy", "}=rainy", "step 1: claims: '{prediction}=rainy' should compare things"),
        ("} > {before", "} < {before", "step 2: choices: exactly one has to be true, but 2 are"),
    ],
)
def test_a_mistake_names_its_file_and_key(replay, old, new, message):
    assert old in LESSON
    with pytest.raises(ValueError, match=re.escape(f"mine.toml: {message}")):
        replay(LESSON.replace(old, new, 1))


@pytest.mark.parametrize(
    ("guess", "value", "unit", "verdict"),
    [
        *((guess, 3 / 7, "chance", "Spot on") for guess in ("43", "43%", "0.43", "0,429", "3/7", "30/70")),
        ("40", 3 / 7, "chance", "Close"),
        ("90%", 1 / 12, "chance", "Too high"),
        ("8", 1 / 12, "chance", "Spot on"),
        ("0.5%", 0.5, "chance", "Too low"),
        ("0", 0, "chance", "Spot on"),
        ("0.4%", 0, "chance", "Close"),
        ("98", 1, "chance", "Close"),
        ("100", 1, "chance", "Spot on"),
        ("126", 127, "count", "Close"),
        ("2", 1, "count", "Too high"),
        ("−5.1", -5.14, "number", "Spot on"),
    ],
)
def test_marking(guess, value, unit, verdict):
    assert mark_number(guess, {"value": value, "text": "", "unit": unit})["text"].startswith(verdict)


@pytest.mark.parametrize("guess", ["", "lots", "120", "-3", "4/3", "1e999", "1/0"])
def test_what_is_no_chance_is_refused(guess):
    with pytest.raises(ValueError, match=r"number|between|zero"):
        mark_number(guess, {"value": 0.5, "text": "50%", "unit": "chance"})
