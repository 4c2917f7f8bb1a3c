"""Before Python has started, and when it cannot."""

from playwright.sync_api import expect


def test_the_opening_is_readable_and_typing_is_kept_through_a_failure(starting, axe):
    bench, held = starting
    html, meters = bench.page.locator("html"), bench.posterior.get_by_role("meter")
    expect(meters).to_have_count(2)
    expect(bench.view).to_contain_text("The prior")
    expect(bench.page.get_by_role("progressbar", name="Python")).to_be_visible()
    expect(html).to_have_attribute("data-engine", "loading")

    bench.text.fill("homework at noon")
    bench.alpha.fill("0.5")
    expect(meters).to_have_count(0)
    expect(bench.posterior).to_contain_text("as soon as Python has started")
    expect(bench.view.locator("[data-faded=true]")).to_be_visible()
    assert axe(bench.page) == []

    held.pop().abort()
    expect(html).to_have_attribute("data-engine", "failed")
    expect(bench.page.get_by_role("alert")).to_contain_text("Python is not running")
    bench.page.context.unroute("**/*worker*.js")
    bench.press("Try again")
    assert bench.shares()["ham"] > 0.95
    expect(bench.text).to_have_value("homework at noon")
    expect(bench.alpha).to_have_value("0.5")
