"""After one visit the site needs no network, and an update never mixes two versions."""

import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path

from playwright.sync_api import expect

TOOLS = Path(__file__).parents[3] / "tools"
CONTROLLED = "() => navigator.serviceWorker.controller?.state === 'activated'"
TABLE = (
    "text,label\ndéjà vu à côté,français\ntrès élégant où,français\nüber größe,deutsch\nfür müde,deutsch\n"
)


def ready(page):
    page.wait_for_selector("html[data-engine=ready]", state="attached")


def open_file(page):
    file = {"name": "old.csv", "mimeType": "text/csv", "buffer": TABLE.encode("cp1252")}
    page.get_by_label("Open a file").set_input_files(file)
    expect(page.get_by_role("meter", name="français")).to_be_visible()


def first_visit(page, url):
    page.goto(url)
    ready(page)
    page.wait_for_function(CONTROLLED)


def test_one_visit_is_enough(new_page, serve, site, tmp_path):
    page, served = new_page(profile=tmp_path, service_workers="allow"), serve(site)
    first_visit(page, served.url)
    paths = [path or "index.html" for status, _, path in served.requests if status == 200]
    assert [path for path, times in Counter(paths).items() if times > 1] == ["index.html"]  # 1 kB, as "/" too
    assert not [path for path in paths if path.lower().startswith("assets/editor")]
    start_up = [
        at for at, path in enumerate(paths) if re.match("runtime/(interpreter|python|workbench)-", path)
    ]
    assert max(start_up) < paths.index("service-worker.js")
    assert sum(size for _, size, _ in served.requests[: max(start_up) + 1]) < 7_000_000

    tools = page.context.new_cdp_session(page)
    assert tools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
    tools.send("Network.clearBrowserCache")
    served.stop()
    page.goto(served.url + "?from=a-bookmark")
    ready(page)
    use_everything(page)


def use_everything(page):
    """Each feature once, lest the offline copy or the trimmed Python lack it. The editor is not kept."""
    view, dialog = page.get_by_role("tabpanel"), page.get_by_role("dialog")

    def press(name):
        page.get_by_role("button", name=name).first.click()

    def show(tab):
        page.get_by_role("tab", name=tab).click()

    def settled():
        ready(page)
        expect(view).to_contain_text(re.compile(r"(\w+\W+){20}"))
        expect(page.locator("[aria-busy=true], [role=progressbar]")).to_have_count(0)
        expect(page.get_by_role("button", name="Try again").or_(page.get_by_role("alert"))).to_have_count(0)

    def every_tab():
        for tab in page.get_by_role("tab").all():
            tab.click()
            settled()

    def download(name):
        with page.expect_download() as started:
            press(name)
        return started.value.path()

    every_tab()
    show("Working")
    page.context.grant_permissions(["clipboard-write"])
    press("Copy as LaTeX")
    expect(view).to_contain_text("Copied")
    press("Why is my answer different?")
    dialog.get_by_role("textbox").first.fill("1/3")
    page.keyboard.press("Enter")
    settled()
    page.keyboard.press("Escape")

    show("Practice")
    view.get_by_role("textbox").first.fill("1/2")
    page.keyboard.press("Enter")
    settled()
    press("Print worksheets")
    expect(dialog).to_contain_text("Answer key")
    page.keyboard.press("Escape")
    show("Code")
    view.get_by_role("radio", name="Script").check()
    expect(view).to_contain_text("MultinomialNB")

    press("Examples")
    page.get_by_text("Penguins").first.click()
    expect(page.get_by_role("meter", name="Gentoo")).to_be_visible()
    every_tab()
    show("Evaluate")
    for detail in "ROC and threshold", "Reliability", "Event models":
        view.get_by_role("radio", name=detail).check()
        settled()
    press("Tune")
    expect(view).to_contain_text("What was chosen")
    press("Share")
    link = dialog.get_by_role("textbox", name="Link", exact=True).input_value()
    project = download("Download the project file")
    page.keyboard.press("Escape")
    show("Label")
    model = download("Download the model")

    open_file(page)
    picker = page.get_by_label("Open a file")
    picker.set_input_files(Path(__file__).with_name("birds.xlsx"))
    expect(page.get_by_role("meter", name="wren")).to_be_visible()
    press("Review the least sure")
    expect(dialog).to_contain_text("The model says")
    page.keyboard.press("Escape")
    assert "prediction" in download("Download the rows").read_text(encoding="utf-8")
    picker.set_input_files(model)
    expect(view).to_contain_text("The model is ready")
    picker.set_input_files(project)
    expect(page.get_by_role("meter", name="Gentoo")).to_be_visible()

    press("Lessons")
    page.get_by_role("menu").locator("button").first.click()
    expect(page.get_by_role("region", name="Lesson", exact=True)).to_be_visible()
    page.goto(link)
    expect(page.get_by_role("meter", name="Gentoo")).to_be_visible()
    settled()


def publish_update(folder):
    """As a new build would: the scripts and packs get new names, and the old ones are gone."""
    moved = [*folder.glob("assets/*"), *folder.glob("runtime/*.pack")]
    names = re.compile("|".join(re.escape(path.name) for path in moved))
    for path in [folder / "index.html", *folder.glob("assets/*.js"), *folder.glob("assets/*.css")]:
        text = names.sub(r"new-\g<0>", path.read_text(encoding="utf-8"))
        path.write_text(text.replace("<html ", "<html data-version='new' "), encoding="utf-8")
    for path in moved:
        path.rename(path.with_name(f"new-{path.name}"))
    (folder / "service-worker.js").unlink()
    script = "const [, url, out] = process.argv; import(url).then((tool) => tool.buildServiceWorker(out))"
    subprocess.run(["node", "-e", script, (TOOLS / "site/service-worker.js").as_uri(), folder], check=True)


def is_new(page):
    ready(page)
    scripts = page.evaluate("() => performance.getEntriesByType('resource').map(({name}) => name)")
    versions = {"/assets/new-" in url for url in scripts if "/assets/" in url}
    assert versions == {page.locator("html").get_attribute("data-version") == "new"}
    return versions.pop()


def test_an_update_waits_for_open_tabs(new_page, serve, site, tmp_path):
    folder = shutil.copytree(site, tmp_path / "site")
    page, url = new_page(service_workers="allow"), serve(folder).url
    first_visit(page, url)
    publish_update(folder)
    page.evaluate("""async () => {
        window.registration = await navigator.serviceWorker.ready;
        await registration.update();
    }""")
    page.wait_for_function("() => registration.waiting")

    # The open tab still has all of its own version, though the server no longer does.
    open_file(page)
    page.get_by_role("tab", name="Smoothing").click()
    expect(page.get_by_role("tabpanel").get_by_role("table", include_hidden=True).first).to_be_attached()

    second = page.context.new_page()
    second.goto(url)
    second.reload()
    assert not is_new(second)
    second.close()

    page.reload()
    page.wait_for_selector("html[data-version=new]", state="attached")
    assert is_new(page)
    expect(page.get_by_role("meter", name="français")).to_be_visible()


def test_an_update_with_no_offline_copy_asks_for_a_reload(new_page, serve, site, tmp_path):
    folder = shutil.copytree(site, tmp_path / "site")
    page = new_page()
    page.goto(serve(folder).url)
    ready(page)
    publish_update(folder)
    page.get_by_role("textbox", name="Text to classify").fill("kept through the update")
    page.get_by_role("tab", name="Smoothing").click()
    expect(page.get_by_text("could not be fetched")).to_be_visible()
    page.reload()
    assert is_new(page)
    expect(page.get_by_role("textbox", name="Text to classify")).to_have_value("kept through the update")
