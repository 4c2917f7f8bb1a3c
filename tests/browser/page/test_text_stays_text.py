"""Awkward text in cells, labels, column names and a file name comes out of the whole page unchanged."""

import csv
import io
import re
from xml.etree import ElementTree

from playwright.sync_api import expect

from clearbayes import load, read_table

MARKUP = "<img src=x id=leak>"
CLASSES = [MARKUP, "__proto__", "constructor", '=1+"\\x"&$y$', "שלום 🙂"]
NAMES = ["</svg><b id=leak>", "__proto__", "constructor", "@'''\\{0}", "toString"]
WORDS = ["hasownproperty", "__proto__", "constructor", "+cmd", "مرحبا"]
TITLE = "<i id=leak>'$&' 🙂"
ROWS = [
    [
        f"{WORDS[i % 5]} {MARKUP} \\end{{x}} n{i % 7}",
        CLASSES[i % 3],
        f"{i % 5 + i % 7 / 4}",
        f"{i % 11 / 2}",
        CLASSES[i % 5] if i < 50 else "",
    ]
    for i in range(55)
]


def press_for(bench, button):
    with bench.page.expect_download() as started:
        button.click()
    return started.value.path()


def download(bench, name):
    return press_for(bench, bench.page.get_by_role("button", name=name))


def assert_inert(bench):
    expect(bench.page.locator("[aria-busy=true], [role=progressbar]")).to_have_count(0)
    expect(bench.page.locator("#leak")).to_have_count(0)
    expect(bench.page.get_by_role("button", name="Try again")).to_have_count(0)
    expect(bench.view).not_to_contain_text(re.compile(r"\[object |native code|undefined"))


def assert_no_formulas(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        assert not [cell for row in csv.reader(file) for cell in row if cell.startswith(tuple("=+-@"))]


def test_text_stays_text(bench):
    page, view, text = bench.page, bench.view, io.StringIO()
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    csv.writer(text).writerows([NAMES, *ROWS])
    bench.open(f"{TITLE}.csv", text.getvalue())
    bench.cell(1, 1).click()
    bench.keyboard.press("Escape")
    bench.keyboard.press("Control+Enter")
    expect(bench.text).to_have_value(ROWS[0][0])
    shares = bench.shares()
    assert set(shares) == set(CLASSES)

    def assert_same_work():
        expect(page.get_by_role("textbox", name="Title")).to_have_value(TITLE)
        assert bench.rows()[:5] == ROWS[:5]
        assert bench.shares() == shares

    def copied(name):
        holder = view.locator(".copy", has_text=name).first
        holder.get_by_role("button").click()
        expect(holder).to_contain_text("Copied")
        return page.evaluate("() => navigator.clipboard.readText()")

    assert_same_work()
    expect(view.locator("mtext", has_text=MARKUP).first).to_be_visible()
    latex, markdown = copied("LaTeX"), copied("Markdown")
    assert r"\_\_proto\_\_" in latex and r'"\x"' not in latex and "$y$" not in latex
    assert r"\<img src=x" in markdown and not re.search(r"(?<!\\)<(img|b|/svg)", markdown)

    for tab in "Working", "Model", "Smoothing", "Playground", "Evaluate":
        bench.tab(tab)
        save = view.get_by_role("button", name="Save as SVG")
        expect(save.first).to_be_visible()
        assert_inert(bench)
        pictures = [ElementTree.parse(press_for(bench, button)).getroot() for button in save.all()[:3]]
        assert not [part for picture in pictures for part in picture.iter() if part.get("id") == "leak"]
        assert any(MARKUP in "".join(picture.itertext()) for picture in pictures), tab
    for detail in "ROC and threshold", "Reliability", "Event models":
        view.get_by_role("radio", name=detail).check()
        assert_inert(bench)
    bench.tab("Practice")
    expect(view.get_by_role("button").first).to_be_visible()
    assert_inert(bench)

    bench.tab("Label")
    expect(view.get_by_role("columnheader", name=NAMES[0])).to_be_visible()
    bench.press("Review the least sure")
    expect(page.get_by_role("dialog")).to_contain_text(CLASSES[3])
    assert_inert(bench)
    bench.keyboard.press("Escape")
    labelled = download(bench, "Download the rows")
    with page.expect_download() as started:
        bench.choose("Table", "Download the table")
    for path in labelled, started.value.path():
        assert_no_formulas(path)
        table = read_table(path)
        assert (table.names[:5], [row[:5] for row in table.rows()]) == (NAMES, ROWS)
    assert load(download(bench, "Download the model")).classes_.tolist() == sorted(CLASSES)

    bench.tab("Code")
    view.get_by_role("radio", name="Script").check()
    expect(view).to_contain_text("import")
    assert_inert(bench)

    bench.press("Share")
    link = page.get_by_role("textbox", name="Link", exact=True).input_value()
    project = download(bench, "Download the project file")
    bench.keyboard.press("Escape")
    bench.example("PlayTennis")
    page.get_by_label("Open a file").set_input_files(project)
    assert_same_work()
    bench.example("PlayTennis")
    page.goto(link)
    assert_same_work()
    bench.press("Projects")
    expect(page.get_by_role("dialog")).to_contain_text(TITLE)
    assert_inert(bench)
