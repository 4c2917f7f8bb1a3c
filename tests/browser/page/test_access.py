"""Layout, what axe can check of WCAG, and the main tasks without a mouse."""

import pytest
from playwright.sync_api import expect

# Text that runs right to left, markup, a word too long for any line, two number columns and a missing label.
MIXED = f"""note,size,weight,label
שלום עולם,1.5,2.1,a
hello <b>there</b>,2.5,3.2,b
{"w" * 90},3.1,1.3,b
good day,3.5,4.4,
bad day,4.5,2.5,a
good night,6.5,5.6,c
night owl,7.5,4.7,c
"""


@pytest.mark.parametrize(("scheme", "width"), [("light", 1366), ("dark", 360)])
def test_no_violations_and_no_sideways_scrolling(bench, axe, scheme, width):
    page = bench.page
    for part in (bench.grid, bench.text, bench.alpha, bench.posterior, bench.view.locator("math").first):
        expect(part).to_be_in_viewport(ratio=1)
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 768})

    def check(shown):
        expect(shown).to_be_visible()
        expect(page.locator("[aria-busy=true]")).to_have_count(0)
        assert not (found := axe(page)), "\n".join(found[:5])
        assert page.evaluate("() => document.documentElement.scrollWidth") <= width

    bench.press("Examples")
    check(page.get_by_role("menu"))
    bench.keyboard.press("Escape")

    bench.open("mixed.csv", MIXED)
    bench.text.fill(f"שלום <b>day</b> {'w' * 90}")
    page.get_by_label("Prior", exact=True).select_option("custom")
    drawn = {
        "Working": "Normalise",
        "Model": "The most telling words",
        "Smoothing": "Cross-validated accuracy against alpha",
        "Evaluate": "Confusion matrix",
        "Label": "good day",
        "Playground": "The likeliest class, by size and weight",
        "Practice": "Step 1 of",
        "Code": "The Gaussian model",
    }
    expect(page.get_by_role("tab")).to_have_text(list(drawn))
    for tab, text in drawn.items():
        bench.tab(tab)
        check(bench.view.get_by_text(text).first)
    for button in ("Edit classes", "More…", "Change how it was read"):
        bench.press(button)
        check(page.get_by_role("dialog"))
        bench.keyboard.press("Escape")


def test_a_books_table_is_typed_on_a_phone_with_its_label_and_answer_in_view(phone, axe):
    page = phone.page
    for strip, most in ((page.get_by_role("banner"), 90), (page.get_by_role("tablist"), 90)):
        assert strip.bounding_box()["height"] < most  # two rows
    phone.choose("Table", "Type in a book")
    expect(page.get_by_label("Column names")).to_be_focused()
    phone.type("sky\n")
    expect(page.get_by_role("dialog")).to_contain_text("at least one column and the label")
    assert axe(page) == []
    phone.type(", air, wind, play\n")
    expect(page.get_by_role("textbox", name="sky, new row")).to_be_focused()
    phone.type("sun\ndry\ncalm\nyes\nrain\n\ngale\nno\nsun\nwet\ngale\nyes\n")
    assert phone.rows() == [
        ["sun", "dry", "calm", "yes"],
        ["rain", "", "gale", "no"],
        ["sun", "wet", "gale", "yes"],
    ]
    expect(phone.cell(3, 4)).to_be_in_viewport(ratio=0.9)

    glance = page.get_by_role("button", name="Go to the posterior: yes 66.67%")
    glance.tap()
    expect(phone.posterior.get_by_role("meter", name="yes")).to_be_in_viewport()
    expect(glance).to_have_count(0)


def test_the_main_tasks_by_keyboard_alone(bench):
    page, keyboard = bench.page, bench.keyboard

    def reach(role, name, key="Tab"):
        target = page.get_by_role(role, name=name).first
        expect(target).to_be_visible()
        for _ in range(60):
            if target.evaluate("(target) => target === document.activeElement"):
                expect(target).to_be_in_viewport()
                return
            keyboard.press(key)
        pytest.fail(f"{key} never reaches the {role} {name}")

    def use(role, name, key="Tab"):
        reach(role, name, key)
        keyboard.press("Enter")

    use("button", "Examples")
    use("menuitem", "PlayTennis", "ArrowDown")
    expect(bench.posterior).to_contain_text("79.54%")
    reach("textbox", "outlook, row 1")
    reach("button", "Edit classes")
    use("button", "Choices for outlook")
    use("menuitemradio", "overcast", "ArrowDown")
    expect(bench.posterior).to_contain_text("no is impossible")
    use("button", "Pin")
    reach("slider", "Alpha slider")
    keyboard.press("End")
    expect(bench.alpha).to_have_value("1000")
    keyboard.press("Control+Z")
    expect(bench.alpha).to_have_value("0")

    use("button", "rows of no")
    expect(page.get_by_role("dialog").get_by_role("row")).to_have_count(1 + 5)
    keyboard.press("Escape")
    expect(page.get_by_role("button", name="rows of no")).to_be_focused()

    reach("tab", "Working", "Shift+Tab")
    reach("tab", "Smoothing", "ArrowRight")
    expect(bench.view).to_contain_text("Pinned: “overcast")
    use("button", "Use the best")
    expect(bench.view).to_contain_text("It is the one in use")
    assert bench.shares()["no"] > 0

    use("button", "Share", "Shift+Tab")
    reach("textbox", "Link")
    assert "tab=smoothing" in page.get_by_role("textbox", name="Link").input_value()
