"""The lessons in the page: every step replayed on the live model, and the work round them kept."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from clearbayes.app.questions import question_from

PROGRESS = Path(__file__).parents[2] / "cases/stored/lesson-progress-v1.json"
SHARES = "(meters) => meters.map((meter) => [meter.ariaLabel, Number(meter.ariaValueNow)])"
AUDITED = {("detective", 0), ("detective", 4), ("why_logs", 2), ("one_row_at_a_time", 2)}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def choose(page, menu, item):
    press(page, menu)
    page.get_by_role("menuitem", name=item).click()


def ready(page):
    page.wait_for_selector("html[data-engine=ready]", state="attached")


def panel(page):
    return page.get_by_role("region", name="Lesson", exact=True)


def test_every_lesson_replays_on_the_live_workbench(open_app, site, axe):
    entries = json.loads((site / "lessons/index.json").read_bytes())
    page = open_app(f"#lesson={entries[0]['id']}")
    for entry in entries:
        lesson = json.loads((site / f"lessons/{entry['id']}.json").read_bytes())
        for at, step in enumerate(lesson["steps"]):
            expect(panel(page).get_by_role("heading", name=step["title"], level=3)).to_be_focused()
            ready(page)
            assert page.locator("[role=meter], .tinted, [role=tabpanel], .about, .lesson-reveal").count() == 0
            if (entry["id"], at) in AUDITED:
                assert axe(page) == []
            if answer := step["answer"]:
                page.get_by_role("textbox", name="Your guess").fill(answer["text"].split(", or ")[0])
                page.keyboard.press("Enter")
            else:
                press(page, next(c["text"] for c in step["choices"] if c["marked"]["mark"] == "right"))
            expect(page.locator(".lesson-result:has(.right)")).to_be_focused()
            if "posterior" not in step["hide"]:
                document = step["setup"] | {"rows": lesson["tables"][step["table"]]}
                expected = question_from(document).under({})[1].posterior
                assert dict(page.get_by_role("meter").evaluate_all(SHARES)) == pytest.approx(expected)
            if step["tab"]:
                expect(page.locator(f"#tab-{step['tab']}")).to_have_attribute("aria-selected", "true")
            if (entry["id"], at) in AUDITED:
                assert axe(page) == []
            page.locator(".lesson-moves .primary").click()
    expect(panel(page)).to_have_count(0)
    expect(page.get_by_role("textbox", name="Title")).to_have_value("A tiny spam filter")


def test_work_place_and_changes_are_all_kept(app):
    text = app.get_by_role("textbox", name="Text to classify")
    text.fill("my own words")
    choose(app, "Lessons", "A spam filter by hand")
    guess = app.get_by_role("textbox", name="Your guess")
    guess.fill("lots")
    press(app, "Check")
    expect(guess).to_have_attribute("aria-invalid", "true")
    guess.fill("10")
    press(app, "Check")
    expect(panel(app)).to_contain_text("Too low. You said 10%, and it is 50%.")
    press(app, "Next")
    press(app, "Just show me")
    told = panel(app).locator(".lesson-body").inner_text()
    text.fill("lunch")
    expect(panel(app)).to_contain_text("You have changed the workbench")
    expect(app.locator("[data-save=saved]")).to_be_attached()

    app.reload()
    expect(text).to_have_value("lunch")
    expect(panel(app)).to_contain_text("You have changed the workbench")
    assert panel(app).locator(".lesson-body").inner_text() == told
    press(app, "Put it back")
    expect(text).to_have_value("free")
    expect(panel(app)).not_to_contain_text("You have changed")
    press(app, "Back")
    expect(panel(app)).to_contain_text("You said 10%")
    press(app, "Start again")
    expect(guess).to_be_visible()
    press(app, "Leave")
    expect(text).to_have_value("my own words")
    expect(app.get_by_role("meter")).to_have_count(2)
    assert "#" not in app.url
    press(app, "Projects")
    expect(app.get_by_role("dialog")).to_contain_text("A spam filter by hand, step 2")
    app.keyboard.press("Escape")

    choose(app, "Lessons", "The detective")
    expect(panel(app)).to_be_visible()
    choose(app, "Examples", "Four emails")
    expect(panel(app)).to_have_count(0)
    expect(app.get_by_role("meter")).to_have_count(2)
    app.evaluate("() => { location.hash = 'lesson=../examples/index' }")
    expect(app.get_by_role("alert")).to_contain_text("a lesson that this site does not have")


def test_stored_progress_resumes_offline_on_a_dark_phone(new_page, serve, site, axe):
    server = serve(site)
    page = new_page(viewport={"width": 360, "height": 740}, color_scheme="dark", service_workers="allow")
    page.goto(server.url)
    page.evaluate("() => navigator.serviceWorker.ready.then(() => true)")
    store = "(text) => localStorage.setItem(`clearbayes:${location.pathname}#lesson:detective`, text)"
    page.evaluate(store, PROGRESS.read_text("utf-8"))
    server.stop()
    page.reload()
    ready(page)
    choose(page, "Lessons", "The detective")
    # The stored outcome of step 2 was for another answer, so that step is asked afresh.
    press(page, "The pantomime")
    expect(panel(page).get_by_role("img", name="Filled in where glitter = yes")).to_be_visible()
    assert axe(page) == []
    assert page.evaluate("() => document.documentElement.scrollWidth") <= 360
    page.get_by_role("meter").last.scroll_into_view_if_needed()
    press(page, "Back to the lesson")
    expect(panel(page)).to_be_in_viewport()
    press(page, "Next")
    page.get_by_role("textbox", name="Your guess").fill("3/4")
    press(page, "Check")
    expect(panel(page)).to_contain_text("Spot on")
    press(page, "Back")
    press(page, "Back")
    expect(panel(page)).to_contain_text("You said 20%")


def test_a_lesson_can_be_embedded(open_app):
    page = open_app("#embed&hide=data&lesson=rare_disease&step=2")
    press(page, "Just show me")
    expect(page.get_by_role("meter", name="ill")).to_have_attribute("aria-valuetext", "8.33%")
    expect(page.get_by_role("region", name="Training data")).to_have_count(0)
    press(page, "Next")
    assert page.url.endswith("#embed&hide=data&lesson=rare_disease&step=3")
