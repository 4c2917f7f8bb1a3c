import re

from playwright.sync_api import expect

from clearbayes.teach.practice.exercises import KINDS, exercise

FITS = "() => document.documentElement.scrollWidth <= innerWidth"


def test_an_exercise_by_keyboard_on_a_phone(bench, axe):
    page, view = bench.page, bench.view
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme="dark")
    page.get_by_role("tab", name="Practice").click()

    def answer(step, *texts):
        expect(view).to_contain_text(f"Step {step} of 7")
        expect(view.get_by_role("textbox").first).to_be_focused()
        for text in texts:
            bench.keyboard.type(text)
            bench.keyboard.press("Tab")
        bench.keyboard.press("Enter")

    view.get_by_role("textbox", name="P(ham)").focus()
    answer(1, "3/5", "0,4")
    answer(2, "5")
    answer(3, "1/8", "1/9")
    wrong = view.get_by_role("textbox", name="P(report | ham)")
    expect(wrong).to_have_accessible_description(re.compile("You would get that with no smoothing"))
    expect(wrong).to_be_focused()
    view.get_by_text("How is it worked out?").click()
    assert axe(page) == []

    page.get_by_role("tab", name="Working").click()
    page.get_by_role("tab", name="Practice").click()
    expect(wrong).to_have_value("1/8")
    bench.press("Show this step")
    expect(view.get_by_role("heading", name="Step 4 of 7")).to_be_focused()
    bench.keyboard.press("Tab")
    answer(4, "1/13", "1/3")
    answer(5, "0.231", "1/9")
    answer(6, "3/5*(2/13)^2*1/13*3/13", "1.83e-4")
    answer(7, "57.95%", "0.42")
    expect(view).to_contain_text("you solved 6 of 7 steps")
    expect(view).to_contain_text("The answer is ham, at 57.95%.")
    assert page.evaluate(FITS)
    assert axe(page) == []

    bench.press("Open in the workbench")
    expect(bench.text).to_have_value("report please report win today")
    expect(bench.posterior).to_contain_text("57.95%")
    expect(page.get_by_role("tab", name="Working")).to_have_attribute("aria-selected", "true")


def test_worksheets_print_alone_and_match_cpython(bench, axe):
    page = bench.page
    page.get_by_role("tab", name="Practice").click()
    bench.press("Print worksheets…")
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Exercises").select_option(label="One of each")
    dialog.get_by_label("Variants").fill("2")
    dialog.get_by_label("From number").fill("999998")
    expect(dialog).to_contain_text("Answer key: Gaussian exercise 999998")
    assert axe(page) == []

    def pages():
        return len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter")))

    assert pages() > 12
    page.emulate_media(media="print")
    expect(page.get_by_role("main")).to_be_hidden()
    expect(page.get_by_role("heading", name="Answer key")).to_have_count(12)
    tables = [
        [row.split("\t") for row in table.locator("tbody tr").all_inner_texts()]
        for table in page.get_by_role("table").all()
    ]
    assert tables == [exercise(kind, number)["rows"] for number in (999_998, 999_999) for kind in KINDS]

    page.emulate_media(media="null")
    dialog.get_by_label("Pages").select_option(label="Sheets only")
    expect(dialog).not_to_contain_text("Answer key")
    assert pages() == 12
    bench.keyboard.press("Escape")
    page.emulate_media(media="print")
    expect(page.get_by_role("main")).to_be_visible()
