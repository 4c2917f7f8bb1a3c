"""The Python in the README and docs/ runs, and prints what it says.

Each page's `python` blocks run in order in one namespace, in an empty folder. A `pycon` block is a doctest in
the same namespace. A fragment that cannot run is fenced as `py`.
"""

import doctest
import inspect
import re
import socket
import textwrap
from pathlib import Path

import pytest

import clearbayes

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^( *)```(python|pycon)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.fixture
def strays(monkeypatch):
    """Stops any use of an address but this machine's loopback, and lists the attempts."""
    attempts = []

    def guarded(method):
        def call(self, address):
            if isinstance(address, tuple) and address[0] not in ("127.0.0.1", "::1", "localhost"):
                attempts.append(address)
                raise OSError(f"{address} is not on loopback")
            return method(self, address)

        return call

    for name in ("connect", "bind"):
        monkeypatch.setattr(socket.socket, name, guarded(getattr(socket.socket, name)))
    return attempts


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))], ids=lambda page: page.name
)
def test_snippets_run(page, tmp_path, monkeypatch, strays):
    monkeypatch.chdir(tmp_path)
    text, namespace = page.read_text("utf-8"), {"__name__": "__main__"}
    for block in BLOCK.finditer(text):
        line, source = text.count("\n", 0, block.start(3)), textwrap.dedent(block[3])
        if block[2] == "python":
            exec(compile("\n" * line + source, page, "exec"), namespace)
        else:
            session = doctest.DocTestParser().get_doctest(source, namespace, page.name, str(page), line)
            report = []
            runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
            assert not runner.run(session, out=report.append, clear_globs=False).failed, "".join(report)
            namespace |= session.globs
    assert strays == []


@pytest.mark.parametrize("name", [name for name in clearbayes.__all__ if name.endswith("NaiveBayes")])
def test_the_reference_names_every_parameter(name):
    reference = (ROOT / "docs" / "library.md").read_text("utf-8")
    parameters = inspect.signature(getattr(clearbayes, name)).parameters
    assert [parameter for parameter in parameters if not re.search(f"`{parameter}[`=]", reference)] == []
