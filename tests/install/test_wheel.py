"""The wheel gives the library and the command, away from the checkout."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PROGRAM = """
import clearbayes
from clearbayes.teach import gallery
model = clearbayes.NaiveBayes().fit(["free money", "team meeting"], ["spam", "ham"])
print(model.predict(["money"])[0], gallery.load("iris")["label"], clearbayes.__file__, sep="|")
"""


def output(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    """One environment for both sources, so that NumPy is installed only once."""
    folder = tmp_path_factory.mktemp("wheel") / "a path with spaces"
    output(sys.executable, "-m", "venv", folder)
    return folder / ("Scripts" if os.name == "nt" else "bin")


def packed_file(folder):
    output(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(_):
    if not (ROOT / ".git").exists():
        pytest.skip("not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [packed_file, git_url])
def test_the_library_and_command_work(source, scripts, tmp_path):
    pip = [scripts / "python", "-m", "pip"]
    output(*pip, "uninstall", "--yes", "clearbayes")
    output(*pip, "install", "--no-compile", source(tmp_path))

    prediction, label, path = output(scripts / "python", "-c", PROGRAM, cwd=tmp_path).strip().split("|")
    assert (prediction, label) == ("spam", "4")
    assert Path(path).resolve().is_relative_to(scripts.parent.resolve())
    assert Path(path).with_name("py.typed").exists()

    rows = ["free money now,spam", "win free prize,spam", "team meeting today,ham", "lunch at noon,ham"]
    (tmp_path / "train.csv").write_text("\n".join(["text,label", *rows]))
    (tmp_path / "new.csv").write_text("text\nfree prize\n")
    output(scripts / "clearbayes", "train", "train.csv", "--label", "label", "-o", "model", cwd=tmp_path)
    labelled = output(scripts / "clearbayes", "predict", "model", "new.csv", cwd=tmp_path)
    assert labelled.splitlines()[1].startswith("free prize,spam,")
