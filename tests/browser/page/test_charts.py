from xml.etree import ElementTree

from playwright.sync_api import expect

# Every pair of texts in a chart that overlap, and every text that leaves it.
UNTIDY = """() => [...document.querySelectorAll("svg.chart")].flatMap((chart) => {
    const frame = chart.getBoundingClientRect();
    const texts = [...chart.querySelectorAll("text")]
        .map((text) => [text.textContent, text.getBoundingClientRect()]);
    const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 5;
    return texts.flatMap(([name, box], i) => [
        ...(box.left < frame.left - 1 || box.right > frame.right + 1 ? [name] : []),
        ...texts.slice(0, i).filter(([, other]) => overlap(box, other)).map(([other]) => [name, other]),
    ]);
})"""
REDRAWN = """() => [...document.querySelectorAll(".figure-drawing")]
    .every((box) => box.firstChild?.viewBox.baseVal.width === box.clientWidth)"""
LABEL = "<i>&\x0b'x'</i>"


def open_csv(page, text):
    page.get_by_label("Open a file").set_input_files(
        {"name": "t.csv", "mimeType": "text/csv", "buffer": text.encode()}
    )


def assert_tidy(page):
    for width in (360, 1920, 1366):
        page.set_viewport_size({"width": width, "height": 768})
        page.wait_for_function(REDRAWN)
        assert page.evaluate(UNTIDY) == []
        assert page.evaluate("() => document.documentElement.scrollWidth") <= width


def test_the_working_wraps_opens_its_counts_and_copies(open_app):
    page = open_app(permissions=["clipboard-read", "clipboard-write"])
    assert_tidy(page)
    expect(page.locator(".block-formula[tabindex]")).to_have_count(0)
    page.set_viewport_size({"width": 360, "height": 768})
    assert page.locator(".block-formula").evaluate_all(
        "(boxes) => boxes.length > 10 && boxes.every((box) => box.scrollWidth <= box.clientWidth)"
    )
    page.locator(".maths button").first.press("Enter")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Escape")

    for notation, start in [("LaTeX", r"\subsection*{1"), ("Markdown", "## 1")]:
        holder = page.locator(".copy", has_text=notation)
        holder.get_by_role("button").click()
        expect(holder).to_contain_text("Copied")
        copied = page.evaluate("() => navigator.clipboard.readText()")
        assert start in copied
        assert r"\frac{4}{8}" in copied

    # Plain HTTP has no clipboard.
    page.evaluate("() => { delete Navigator.prototype.clipboard }")
    page.get_by_role("button", name="Copy as Markdown").click()
    expect(page.get_by_label("Text to copy")).to_have_value(copied)

    page.get_by_role("tab", name="Smoothing").click()
    expect(page.locator(".plot-line").first).to_be_attached()
    assert_tidy(page)


def test_tables_take_one_tab_stop_and_charts_save_whole(app, axe):
    app.get_by_role("tab", name="Model").click()
    table = app.get_by_role("table", name="Counts and smoothed")
    stop = table.locator("[tabindex='0']")
    expect(stop).to_have_count(1)
    stop.press("ArrowDown")
    app.keyboard.press("ArrowRight")
    expect(table.get_by_role("row").nth(2).get_by_role("button").nth(1)).to_be_focused()
    expect(stop).to_be_focused()
    assert axe(app) == []

    names = [LABEL, "a class with a very long name indeed", "مرحبا"]
    rows = [f"{i % 7 + i % 3 * 0.5},{i * 1e-9:.3g},{'uvw'[i % 5 % 3]},{names[i % 3]}" for i in range(30)]
    open_csv(app, "\n".join(["size,tiny,sort,label", *rows]))
    figure = app.locator(".figure", has_text="size in each class")
    expect(figure.locator(".plot-area")).to_have_count(3)
    assert_tidy(app)
    with app.expect_download() as saved:
        figure.get_by_role("button", name="Save as SVG").click()
    assert saved.value.suggested_filename == "size-in-each-class.svg"
    picture = ElementTree.parse(saved.value.path()).getroot()
    assert LABEL.replace("\x0b", " ") in picture.itertext()
    assert sum(path.get("stroke") == "rgb(0, 114, 178)" for path in picture.findall(".//{*}path")) == 1
    assert not [value for part in picture.iter() for value in part.attrib.values() if "var(" in value]
