import json
from random import Random

import pytest

from clearbayes.app.handlers import files, persistence
from clearbayes.app.persistence import project_file
from clearbayes.app.workbench import Workbench
from clearbayes.jobs import finish


@pytest.fixture
def text(samples):
    return (samples / "project-v1.clearbayes").read_bytes().replace(b"\r\n", b"\n")


@pytest.fixture
def read(tmp_path):
    def read(text):
        path, bench = tmp_path / "project", Workbench()
        path.write_bytes(text)
        opened = finish(persistence.open_project(bench, str(path)))
        assert not path.exists()
        return json.loads(json.dumps(opened["setup"] | {"rows": files.rows(bench, 0, opened["rows"])}))

    return read


@pytest.mark.parametrize("version", [1, 2])
def test_a_frozen_file_opens(read, samples, document, settings_of, version):
    opened = read((samples / f"project-v{version}.clearbayes").read_bytes())
    assert opened["settings"] == settings_of(version)
    assert all(
        opened[key] == document[key] for key in ("title", "columns", "label", "query", "pinned", "rows")
    )


def test_it_survives_a_windows_editor_and_reads_the_same_in_small_steps(read, text, monkeypatch):
    whole = read(text)
    monkeypatch.setattr(project_file, "STEP_BYTES", 1)
    assert read(b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n") + b"\r\n") == whole


def test_a_file_cut_anywhere_is_refused(read, text):
    for end in range(len(text) - 1):
        with pytest.raises(ValueError, match="cut short" if end > 30 else "not a Clear Bayes project"):
            read(text[:end])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b'"version":1', b'"version":3,"novel":true', "newer version"),
        (b'"version":1', b'"version":0', "version or number of rows is not valid"),
        (b'"rows":5', b'"rows":4', "more than the 4 rows"),
        (b'"rows":5', b'"rows":5000000000', "more rows or columns than the page can hold"),
        (b'"9","ham"', b'"9"', "row 4 does not have one cell for each"),
        (b'"9"', b"[" * 100_000, "row 4 cannot be read"),
    ],
    ids=range(6),
)
def test_a_fault_is_named(read, text, old, new, message):
    with pytest.raises(ValueError, match=message):
        read(text.replace(old, new))


def test_an_oversized_file_is_refused_by_its_size():
    persistence.check_size(Workbench(), 450_000_000)
    with pytest.raises(ValueError, match="larger than 450 MB"):
        persistence.check_size(Workbench(), 450_000_001)


def test_a_garbled_file_is_refused_or_opens_as_a_whole_table(read, text, mutate, scramble):
    random, lines, count = Random(0), list(map(json.loads, text.splitlines())), 0
    for _ in range(400):
        for garbled in "\n".join(map(json.dumps, mutate(lines, random))).encode(), scramble(text, random):
            try:
                opened = read(garbled)
            except ValueError as error:
                assert str(error).startswith("It ")
            else:
                assert {len(row) for row in opened["rows"]} == {len(opened["columns"])}
                count += 1
    assert 50 < count < 400
