import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

CSV = "x,y,label\n1,1,a\n2,3,a\n3,2,a\n7,7,b\n8,9,b\n9,8,b\n"


def open_points(page):
    page.get_by_label("Open a file").set_input_files(
        {"name": "points.csv", "mimeType": "text/csv", "buffer": CSV.encode()}
    )
    page.get_by_role("tab", name="Playground").click()
    expect(page.locator(".playground-point")).to_have_count(6)
    page.locator(".playground .chart").scroll_into_view_if_needed()
    settle(page)


def settle(page):
    page.wait_for_selector("html[data-engine=ready] .playground [aria-busy=false]")


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def boundary(page):
    return page.locator(".playground-region").first.get_attribute("d")


def numbers(handle):
    return [float(text) for text in re.findall(r"-?[\d.]+", handle.get_attribute("aria-valuetext"))]


def test_mouse_and_keyboard_edit_the_document(app, axe):
    open_points(app)
    point, query = app.get_by_role("slider", name="Point for row"), app.get_by_role("slider", name="query")
    region, dots = app.locator(".playground-region").first, app.locator(".playground-point")
    start, (x, y), (far_x, far_y) = boundary(app), centre(dots.nth(1)), centre(dots.nth(3))

    # The boundary follows while the button is still down, and the whole drag is one step.
    app.mouse.move(x, y)
    app.mouse.down()
    app.mouse.move((x + far_x) / 2, y, steps=5)
    expect(region).not_to_have_attribute("d", start)
    app.mouse.move(far_x, y, steps=5)
    app.mouse.up()
    settle(app)
    assert numbers(point) == pytest.approx([7, 3], abs=0.11)
    app.get_by_role("button", name="Undo").click()
    expect(point).to_have_attribute("aria-valuetext", "x 2, y 3")
    expect(region).to_have_attribute("d", start)
    expect(app.get_by_role("button", name="Undo")).to_be_disabled()

    # A click places the query, and the page's own posterior follows it.
    query.scroll_into_view_if_needed()
    far_x, far_y = centre(dots.last)
    app.mouse.click(far_x - 40, far_y + 40)
    expect(app.locator(".playground-verdict")).to_contain_text("The query is b")
    meter = app.get_by_role("region", name="Posterior").get_by_role("meter", name="b", exact=True)
    assert float(meter.get_attribute("aria-valuenow")) > 0.99
    before = numbers(query)
    for _ in range(7):
        app.keyboard.press("Shift+ArrowLeft")
        app.keyboard.press("Shift+ArrowDown")
    expect(app.locator(".playground-verdict")).to_contain_text("The query is a")
    settle(app)
    assert numbers(query) == pytest.approx([before[0] - 6.72, before[1] - 6.72], abs=0.2)

    app.get_by_label("A click on the picture").select_option(label="Adds a point: b")
    query.press("Enter")
    expect(point).to_have_accessible_name("Point for row 7, b")
    assert numbers(point) == numbers(query)
    app.keyboard.press("Tab")
    app.keyboard.press("PageDown")
    expect(point).to_have_accessible_name("Point for row 1, a")
    app.keyboard.press("ArrowUp")
    expect(point).to_have_attribute("aria-valuetext", "x 1, y 1.1")
    app.keyboard.press("Delete")
    expect(point).to_have_attribute("aria-valuetext", "x 2, y 3")
    expect(point).to_be_focused()
    settle(app)
    app.mouse.click(*(a + b for a, b in zip(centre(dots.first), (0, -150), strict=True)))
    expect(point).to_have_accessible_name("Point for row 7, b")

    app.get_by_text("Show the numbers").click()
    expect(
        app.get_by_role("table", name="The classes in the picture").get_by_role("row").nth(2)
    ).to_contain_text("b5")
    settle(app)
    assert axe(app) == []
    with app.expect_download() as saved:
        app.get_by_role("button", name="Save as SVG").click()
    picture = ElementTree.parse(saved.value.path())
    assert len(picture.findall(".//{*}ellipse")) == 4
    assert {"a", "b", "query"} <= {text.text for text in picture.findall(".//{*}text")}


def test_a_finger_drags_a_point_on_a_phone(open_app, axe):
    page = open_app(viewport={"width": 360, "height": 740}, has_touch=True, color_scheme="dark")
    page.get_by_role("tab", name="Playground").click()
    page.get_by_role("button", name="Open the penguins").click()
    expect(page.locator(".playground-region")).to_have_count(3)
    open_points(page)
    start, (x, y) = boundary(page), centre(page.locator(".playground-point").nth(3))
    scrolled = page.evaluate("() => scrollY")
    touch = page.context.new_cdp_session(page)
    for kind, down in [("touchStart", 0), ("touchMove", 20), ("touchMove", 60), ("touchMove", 90)]:
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y + down}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(page.locator(".playground-region").first).not_to_have_attribute("d", start)
    settle(page)
    assert numbers(page.get_by_role("slider", name="Point for row 4")) == pytest.approx([7, 3.75], abs=0.3)
    assert page.evaluate("() => [scrollY, document.documentElement.scrollWidth]") == [scrolled, 360]
    assert axe(page) == []
