"""Editing the training data."""

import pytest
from playwright.sync_api import expect


def test_a_table_can_be_typed_from_nothing_by_keyboard(bench):
    bench.choose("Table", "Start a blank table")
    expect(bench.data).to_contain_text("Add a few rows")
    bench.type("cheap pills\tspam\n")
    expect(bench.data).to_contain_text("only one class")
    bench.type("team lunch\n")
    expect(bench.cell(2, 2)).to_contain_text("No label")
    expect(bench.data).not_to_contain_text("Row 2")
    for key in ("ArrowUp", "End"):
        bench.keyboard.press(key)
    bench.type("__proto__\t<b>bold</b>\tspam\n")
    typed = [["cheap pills", "spam"], ["team lunch", "__proto__"], ["<b>bold</b>", "spam"]]
    assert bench.rows() == typed

    for key in ("Control+Home", "Enter", "!", "Enter", "x", "Escape"):
        bench.keyboard.press(key)
    assert bench.rows() == [["cheap pills!", "spam"], *typed[1:]]
    bench.keyboard.press("Control+Enter")
    expect(bench.text).to_have_value("team lunch")
    assert bench.shares()["__proto__"] > 0.5

    for key in ("Control+Shift+Enter", "Control+Home", "End", "ArrowRight", "Enter"):
        bench.keyboard.press(key)
    assert bench.rows() == [["", ""], *typed[1:]]
    for _ in range(4):
        bench.keyboard.press("Control+Z")
    assert bench.rows() == typed
    bench.keyboard.press("Control+Y")
    assert bench.rows()[0][0] == "cheap pills!"

    for key in ("Control+Home", "Escape", "Tab"):
        bench.keyboard.press(key)
    expect(bench.page.get_by_role("button", name="Edit classes")).to_be_focused()


def test_columns_and_classes(bench):
    bench.open("pets.csv", "size,sound,kind\n1.5,purr,cat\n2.5,purr,cat\n7.5,woof,dog\n9.5,woof,dog\n")
    sound = bench.page.get_by_role("textbox", name="sound", exact=True)
    sound.fill("woof")
    assert bench.shares()["dog"] == pytest.approx(0.75)

    bench.cell(2, 1).click()
    bench.type("tiny\n")
    expect(bench.data).to_contain_text("Row 2, size: “tiny” is not a number")
    bench.press("Go there")
    expect(bench.cell(2, 1).get_by_role("textbox")).to_be_focused()
    expect(bench.cell(2, 1).get_by_text("is not a number")).to_be_visible()

    bench.choose("size number", "Delete the column")
    expect(sound).to_have_value("woof")
    bench.press("Add a column")
    bench.page.get_by_role("textbox", name="Name").fill("sound")
    expect(bench.page.get_by_role("dialog")).to_contain_text("Another column has this name")
    bench.page.get_by_role("textbox", name="Name").fill("home")
    bench.keyboard.press("Enter")
    assert bench.rows()[0] == ["purr", "", "cat"]
    assert bench.shares()["dog"] == pytest.approx(0.75)
    bench.choose("sound category", "Ignore")
    assert bench.shares()["dog"] == pytest.approx(0.5)
    bench.press("Undo")
    bench.choose("sound category", "Use as the label")
    assert set(bench.shares()) == {"purr", "woof"}
    bench.press("Undo")

    bench.press("Edit classes")
    bench.page.get_by_role("textbox", name="Name of the class dog").fill("hound")
    bench.keyboard.press("Enter")
    expect(bench.page.get_by_role("textbox", name="Name of the class hound")).to_be_visible()
    bench.choose("Delete the class cat", "Delete its 2 rows")
    bench.page.get_by_role("textbox", name="New class").fill("cow")
    bench.keyboard.press("Enter")
    bench.type("moo\n")
    assert bench.rows() == [["woof", "", "hound"], ["woof", "", "hound"], ["moo", "", "cow"]]


def test_pasting_and_searching(bench):
    bench.cell(8, 1).click()
    bench.paste('"two\nlines"\tham\textra\r\nzebra crossing\tspam\t\r\n')
    expect(bench.data).to_contain_text("9 rows")
    assert bench.rows()[-2:] == [["two\nlines", "ham", "extra"], ["zebra crossing", "spam", ""]]

    search = bench.page.get_by_role("searchbox")
    search.fill("ZEBRA")
    expect(bench.data).to_contain_text("1 of 9 rows match")
    bench.cell(1, 2).click()
    bench.type("ham\n")
    bench.press("Add a row")
    expect(search).to_have_value("")
    expect(bench.page.get_by_role("textbox", name="message, new row")).to_be_focused()
    assert bench.rows()[-1] == ["zebra crossing", "ham", ""]

    for _ in range(2):
        bench.press("Undo")
    assert bench.rows()[-1] == ["your homework is due today", "ham"]


def test_tables_too_tall_or_wide_for_the_page_reach_every_cell(bench):
    bench.open("tall.csv", "word,kind\n" + "up,a\ndown,b\n" * 100_000 + "last,b\n")
    bench.grid.evaluate("(grid) => grid.scrollTo(0, grid.scrollHeight)")
    expect(bench.cell(200_001, 1)).to_be_in_viewport(ratio=0.9)
    assert bench.grid.get_by_role("row").count() < 40
    bench.cell(200_001, 2).click()
    bench.type("c\n")
    assert set(bench.shares()) == {"a", "b", "c"}
    for key in ("PageUp", "PageUp", "PageUp", "Control+Home"):
        bench.keyboard.press(key)
        expect(bench.grid.get_by_role("textbox")).to_be_in_viewport(ratio=0.9)

    names = [f"x{c}" for c in range(300)]
    lines = [",".join(f"{row}.{c + 1}" for c in range(300)) + f",{'ab'[row % 2]}" for row in range(6)]
    bench.open("wide.csv", "\n".join([",".join([*names, "label"]), *lines]))
    expect(bench.cell(1, 301)).to_be_in_viewport()
    bench.cell(1, 1).click()
    for key in ("End", "ArrowLeft"):
        bench.keyboard.press(key)
    expect(bench.page.get_by_role("textbox", name="x299, row 1")).to_be_in_viewport(ratio=0.9)
    assert bench.grid.get_by_role("columnheader").count() < 20
    bench.page.get_by_role("searchbox", name="Find among 300 columns").fill("x299")
    expect(bench.page.get_by_role("textbox", name="x299", exact=True)).to_be_visible()
