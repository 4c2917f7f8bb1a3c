"""Layout, and what axe can check of WCAG."""

import pytest
from playwright.sync_api import expect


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

    check(bench.view.locator("math").first)
    bench.press("Examples")
    check(page.get_by_role("menu"))
    bench.keyboard.press("Escape")

    bench.open(
        "mixed.csv", "note,size,label\nשלום עולם,1.5,a\nhello there,2.5,b\ngood day,3.5,\nbad day,4.5,a\n"
    )
    page.get_by_label("Prior", exact=True).select_option("custom")
    page.get_by_role("tab", name="Working").press("ArrowRight")
    check(bench.view.get_by_role("table").first)
    bench.tab("Smoothing")
    for button in ("Edit classes", "More…", "Change how it was read"):
        bench.press(button)
        check(page.get_by_role("dialog"))
        bench.keyboard.press("Escape")
