from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect

STORED = """async () => {
    const result = (request) => new Promise((done) => { request.onsuccess = () => done(request.result) });
    const database = await result(indexedDB.open(`clearbayes:${location.pathname}`));
    const store = database.transaction("projects").objectStore("projects");
    const [keys, values] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
    database.close();
    return Object.fromEntries(keys.map((key, i) => [key, values[i]]));
}"""


class Tab:
    """A browser tab, with what a user does to keep and share work."""

    def __init__(self, page, url):
        self.page, self.url = page, url
        self.title = page.get_by_label("Title", exact=True)
        self.query = page.get_by_role("textbox", name="Text to classify")
        self.projects = page.get_by_role("list", name="Recent projects").get_by_role("listitem")
        self.alert = page.get_by_role("alert")

    def go(self, suffix=""):
        self.page.goto(self.url + suffix)
        return self

    def another(self):
        return Tab(self.page.context.new_page(), self.url)

    def ready(self):
        self.page.wait_for_selector("html[data-engine=ready]", state="attached")
        return self

    def saved(self):
        self.page.wait_for_selector("[data-save=saved]")

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def follow(self, fragment):
        self.page.evaluate("(fragment) => { location.hash = fragment }", fragment)

    def cell(self, text):
        return self.page.get_by_label("Training rows").get_by_text(text, exact=True)

    def open_file(self, name, content):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.page.get_by_label("Open a file").set_input_files(file)

    def expect_projects(self, *texts):
        self.click("Projects")
        expect(self.projects).to_contain_text(list(texts))
        expect(self.projects).to_have_count(len(texts))
        self.click("Close")

    def download(self, button):
        with self.page.expect_download() as download:
            self.click(button)
        return Path(download.value.path()).read_bytes()

    def stored(self):
        return self.page.evaluate(STORED)

    def crash(self):
        with self.page.expect_event("crash"), suppress(Error):
            self.page.goto("chrome://crash")


@pytest.fixture
def new_tab(new_page, site_url):
    """`new_tab(python=True, **context_options)`: a blank tab in a new profile. Python may be held back."""

    def new_tab(python=True, **options):
        page = new_page(**options)
        if not python:
            page.context.add_init_script("window.Worker = class extends EventTarget { postMessage() {} }")
        return Tab(page, site_url)

    return new_tab
