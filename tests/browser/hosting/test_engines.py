"""The built site starts and does its main job in Chromium, Firefox and WebKit.

Firefox and WebKit are the system's own, and are skipped where they are missing unless CLEARBAYES_ALL_BROWSERS
is set. With CLEARBAYES_SCREENSHOTS=FOLDER each leaves a picture there.
"""

import base64
import json
import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import pytest

SMOKE = Path(__file__).with_name("smoke.js").read_text(encoding="utf-8")
SCRIPT = {"script": f"{SMOKE}; smoke().then(arguments[0], (error) => arguments[0](`${{error}}`))", "args": []}
TIMEOUTS = {"script": 120_000}


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if "CLEARBAYES_ALL_BROWSERS" in os.environ else pytest.skip)(f"no {names[0]}")
    return path


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def connect(port, process):
    """A connection to a program that is still starting."""
    for _ in range(600):
        try:
            return socket.create_connection(("127.0.0.1", port), timeout=150)
        except ConnectionRefusedError:
            try:
                pytest.fail(f"{process.args[0]} ended with status {process.wait(0.1)}")
            except subprocess.TimeoutExpired:
                continue
    pytest.fail(f"{process.args[0]} never listened")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def firefox(url, folder):
    """Through Marionette, whose messages are `length:JSON`. Debian has no geckodriver."""
    port = free_port()
    (folder / "user.js").write_text(f'user_pref("marionette.port", {port});')
    command = [
        program("firefox-esr", "firefox"),
        "--headless",
        "--marionette",
        "--no-remote",
        "--profile",
        folder,
    ]
    with running(*command) as process, connect(port, process) as line, line.makefile("rb") as replies:

        def receive():
            return json.loads(replies.read(int(b"".join(iter(lambda: replies.read(1) or b":", b":")))))

        def ask(name, parameters):
            message = json.dumps([0, 1, f"WebDriver:{name}", parameters])
            line.sendall(f"{len(message)}:{message}".encode())
            _, _, error, result = receive()
            assert not error
            return result.get("value")

        receive()
        ask("NewSession", {"timeouts": TIMEOUTS})
        ask("Navigate", {"url": url})
        return ask("ExecuteAsyncScript", SCRIPT), ask("TakeScreenshot", {})


def webkit(url, folder):
    driver, port = program("WebKitWebDriver"), free_port()

    def ask(path, parameters=None, method=None):
        data = None if parameters is None else json.dumps(parameters).encode()
        request = Request(f"http://127.0.0.1:{port}/session{path}", data, method=method)
        return json.load(build_opener(ProxyHandler({})).open(request, timeout=150))["value"]

    with running(
        program("Xvfb"), "-displayfd", "1", "-screen", "0", "1366x1200x24", stdout=subprocess.PIPE
    ) as screen:
        display = f":{int(screen.stdout.readline())}"
        environment = os.environ | {
            "DISPLAY": display,
            "XDG_CACHE_HOME": str(folder),
            "XDG_DATA_HOME": str(folder),
        }
        with running(driver, f"--port={port}", env=environment) as process:
            connect(port, process).close()
            session = "/" + ask("", {"capabilities": {"alwaysMatch": {"timeouts": TIMEOUTS}}})["sessionId"]
            try:
                ask(f"{session}/window/rect", {"width": 1366, "height": 1200})
                ask(f"{session}/url", {"url": url})
                return ask(f"{session}/execute/async", SCRIPT), ask(f"{session}/screenshot")
            finally:
                ask(session, method="DELETE")


def check(seen):
    """Both classes have five words in all, so only the numerators of cat, dog and fish differ."""

    def posterior(alpha):
        pet, food = (2 + alpha) * (2 + alpha) * (1 + alpha), alpha * alpha * (2 + alpha)
        return pytest.approx(pet / (pet + food), abs=1e-12)

    assert seen == {"edited": posterior(1), "smoothed": posterior(2), "stacked": True}


def test_chromium(app):
    check(app.evaluate(f"() => {{ {SMOKE}; return smoke(); }}"))


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_other_engines(engine, site_url, tmp_path):
    seen, picture = engine(site_url, tmp_path)
    if "CLEARBAYES_SCREENSHOTS" in os.environ:
        Path(os.environ["CLEARBAYES_SCREENSHOTS"], f"{engine.__name__}.png").write_bytes(
            base64.b64decode(picture)
        )
    check(seen)
