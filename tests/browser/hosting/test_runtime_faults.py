"""When Python cannot start, the page says why, keeps what was typed, and offers a way forward."""

import pytest
from playwright.sync_api import expect

TEXT = "free prize typed while broken"
FAST_CLOCK = "{ const every = setInterval; self.setInterval = (tick, ms) => every(tick, ms / 10); }\n"
BLOCK_PAGE = "<!doctype html><title>Blocked</title><h1>This site is not allowed</h1>"


def missing(route):
    route.fulfill(status=404)


def cut_short(route):
    route.fulfill(body=b"\0asm\1\0\0\0")


def block_page(route):
    route.fulfill(content_type="text/html", body=BLOCK_PAGE)


FAULTS = [
    ("runtime/interpreter-*", missing, "is missing from the site"),
    ("runtime/interpreter-*", cut_short, "was cut short"),
    ("runtime/interpreter-*", block_page, "web filter"),
    ("runtime/loader-*", block_page, "web filter"),
    ("runtime/glue-*", lambda route: route.fulfill(status=503), "status 503"),
    ("runtime/python-*", lambda route: route.abort(), "could not be started"),
    ("runtime/python-*", lambda route: route.fulfill(status=403), "web filter"),
    ("runtime/workbench-*", cut_short, "was cut short"),
    ("assets/worker-*", missing, "its script did not load"),
    ("assets/worker-*", block_page, "its script did not load"),
]


def query(page):
    return page.get_by_role("textbox", name="Text to classify")


def retry(page):
    page.get_by_role("button", name="Try again").click()


def expect_state(page, state):
    expect(page.locator("html")).to_have_attribute("data-engine", state, timeout=60_000)


def expect_failure(page, words):
    expect(page.get_by_role("alert").filter(has_text=words)).to_be_visible()
    expect_state(page, "failed")


def expect_answer(page):
    expect_state(page, "ready")
    expect(query(page)).to_have_value(TEXT)
    expect(page.get_by_role("region", name="Posterior").get_by_role("meter", name="spam")).to_be_visible()


def test_each_bad_download_is_named_and_a_retry_recovers(new_page, site_url):
    page = new_page()
    for number, (pattern, fault, words) in enumerate(FAULTS):
        page.context.route(f"**/{pattern}", fault)
        if number:
            retry(page)
        else:
            page.goto(site_url)
            opening = page.get_by_role("meter", name="spam").get_attribute("aria-valuenow")
            query(page).fill(TEXT)
        expect_failure(page, words)
        page.context.unroute_all(behavior="ignoreErrors")
    retry(page)
    expect_answer(page)
    assert page.get_by_role("meter", name="spam").get_attribute("aria-valuenow") != opening


def test_a_stalled_download_is_given_up(new_page, site, site_url):
    script = next(site.glob("assets/worker-*")).read_text(encoding="utf-8")
    hurried = {"content_type": "text/javascript", "body": FAST_CLOCK + script}
    page = new_page()
    page.context.route("**/assets/worker-*", lambda route: route.fulfill(**hurried))
    page.context.route("**/runtime/workbench-*", lambda _: None)
    page.goto(site_url)
    query(page).fill(TEXT)
    expect_failure(page, "stalled")
    page.context.unroute_all(behavior="ignoreErrors")
    retry(page)
    expect_answer(page)


def test_wrong_types_and_a_ban_on_wheels_do_no_harm(new_page, site, site_url):
    page = new_page()
    page.context.route("**/*.whl", lambda route: route.abort())
    page.context.route(
        "**/runtime/*",
        lambda route: route.fulfill(
            path=site / route.request.url.removeprefix(site_url), content_type="text/plain"
        ),
    )
    page.goto(site_url)
    expect_state(page, "ready")
    rows = [
        "déjà vu à côté,français",
        "très élégant où,français",
        "über größe schön,deutsch",
        "für müde äpfel,deutsch",
    ]
    table = "\n".join(["text,label", *rows]).encode("cp1252")
    page.get_by_label("Open a file").set_input_files(
        {"name": "old.csv", "mimeType": "text/csv", "buffer": table}
    )
    expect(page.get_by_role("meter", name="français")).to_be_visible()

    names = [path.name for path in site.rglob("*")]
    assert ".nojekyll" in names
    assert not [name for name in names if name.endswith(".whl") or name.startswith("_")]


def test_no_webassembly(new_page, site_url):
    page = new_page()
    page.add_init_script("delete globalThis.WebAssembly")
    page.goto(site_url)
    expect_failure(page, "WebAssembly turned off")
    expect(page.get_by_role("meter", name="spam")).to_be_visible()


@pytest.mark.parametrize("from_disk", [True, False])
def test_a_page_whose_script_cannot_run_says_so(new_page, site, site_url, from_disk):
    page = new_page()
    if from_disk:
        page.goto((site / "index.html").as_uri())
    else:
        page.route("**/assets/index-*.js", block_page)
        page.goto(site_url)
    expect_failure(page, "Clear Bayes could not start")
    expect(page.get_by_text("npm start")).to_be_visible(visible=from_disk)
    expect(page.get_by_text("Check the connection")).to_be_visible(visible=not from_disk)


def test_the_page_outlives_its_worker(app):
    query(app).fill(TEXT)
    expect_answer(app)
    spam = app.get_by_role("meter", name="spam")
    before = spam.get_attribute("aria-valuenow")
    with app.expect_worker():
        app.workers[0].evaluate("() => { setTimeout(close); }")
    app.get_by_role("spinbutton", name="Alpha").fill("7")
    expect(spam).not_to_have_attribute("aria-valuenow", before)
    expect_answer(app)


def test_the_policy_stops_inline_scripts_and_other_origins(browser, site_url):
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.route("**/assets/*", lambda route: route.abort())
        page.goto(site_url)
        # The same server under another name is another origin.
        refused = page.evaluate("""() => new Promise((resolve) => {
            const refused = [];
            addEventListener("securitypolicyviolation", (event) =>
                refused.push(event.effectiveDirective) === 3 && resolve(refused.sort()));
            const elsewhere = location.href.replace("127.0.0.1", "localhost");
            document.body.appendChild(document.createElement("script")).text = "window.ran = true";
            new Image().src = elsewhere;
            fetch(elsewhere).catch(() => {});
            setTimeout(() => resolve(refused), 10000);
        })""")
        assert refused == ["connect-src", "img-src", "script-src-elem"]
        assert not page.evaluate("() => window.ran")
