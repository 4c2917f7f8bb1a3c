"""The generated scripts are run, and must give the page's numbers."""

import shutil

import pytest

pytest.importorskip("sklearn")

HOSTILE = '"""\nraise SystemExit  # \\\' \x00 \u2028 {x}'


def run(page, library, folder, monkeypatch):
    monkeypatch.chdir(folder)
    scripts = page.ask("code.scripts")
    if scripts["data_file"]:
        shutil.copy(page.ask("code.workspace")["path"], scripts["data_file"])
    assert scripts[library], scripts["why_not"]
    namespace = {}
    exec(scripts[library], namespace)
    assert namespace["posterior"] == pytest.approx(page.posterior(), abs=1e-9)
    return scripts


BOTH = [
    ("spam_filter", {}),
    ("spam_filter", {"event_model": "binary", "prior": "uniform", "min_count": 2}),
    ("china", {"event_model": "bernoulli", "prior_alpha": 1}),
    ("china", {"event_model": "complement", "tokenizer": "sklearn"}),
    ("word_counts", {"prior": "custom", "class_prior": [["ham", 9], ["spam", 1]], "temperature": 2}),
    ("word_counts", {"event_model": "binary", "m": 2}),
    ("play_tennis", {}),
    ("weather", {"ddof": 0, "var_smoothing": 0.01, "m": 3}),
    ("iris", {}),
    ("digits", {"event_model": "bernoulli"}),
    ("languages", {}),
    ("presidents", {"features": "word_pairs", "stop_words": "the, of"}),
]


@pytest.mark.parametrize(("name", "settings"), BOTH)
@pytest.mark.parametrize("library", ["clearbayes", "sklearn"])
def test_both_libraries(example, name, settings, library, tmp_path, monkeypatch):
    run(example(name).set(**settings), library, tmp_path, monkeypatch)


@pytest.mark.parametrize(
    ("name", "settings", "distribution", "reason"),
    [
        ("penguins", {}, "gaussian", "missing values"),
        ("weather", {}, "gaussian", "divides the variance by n"),
        ("weather", {}, "kernel", "no counterpart to a kernel density"),
        ("four_emails", {"unknown_words": "slot"}, "gaussian", "drops unknown words"),
        ("spam_filter", {"weighting": "tfidf"}, "gaussian", "in another way"),
    ],
)
def test_what_scikit_learn_cannot_express(
    example, name, settings, distribution, reason, tmp_path, monkeypatch
):
    scripts = run(example(name).set(**settings).distribute(distribution), "clearbayes", tmp_path, monkeypatch)
    assert not scripts["sklearn"]
    assert reason in scripts["why_not"]


@pytest.mark.parametrize("library", ["clearbayes", "sklearn"])
def test_text_stays_text_and_cells_are_read_as_the_page_read_them(table, library, tmp_path, monkeypatch):
    kinds = {HOSTILE: "text", "__proto__": "category", "n": "number", "unused": "number"}
    rows = [
        [HOSTILE, HOSTILE, "1,5", "x", HOSTILE],
        ["raise it", "b", "2,5", "1", HOSTILE],
        ["calm", "b", "4", "2", "Two"],
        ["calm x", " b", "6,25", "3", "two "],
        ["unlabelled", "c", "9", "4", ""],
    ]
    run(table(kinds, rows).query(HOSTILE, "b", "3,1"), library, tmp_path, monkeypatch)


@pytest.mark.parametrize("unit", ["e200", "e-200"])
def test_numbers_whose_squares_leave_the_floats(table, unit, tmp_path, monkeypatch):
    rows = [[f"{value}{unit}", label] for value, label in zip([1, 3, 7, 9], "aabb", strict=True)]
    scripts = run(table({"x": "number"}, rows).query(f"5.5{unit}"), "clearbayes", tmp_path, monkeypatch)
    assert "too large or too small" in scripts["why_not"]


def test_the_source_shown_is_that_of_the_running_model(example):
    source = example("weather").read("code.source")
    assert "class Gaussian(" in source
    assert "class Categorical(" in source
    assert "class Multinomial(" not in source


def test_a_variance_of_zero_gets_no_scikit_learn_script(table, tmp_path, monkeypatch):
    page = table({"x": "number"}, [["1", "a"], ["1", "a"], ["5", "b"], ["5", "b"]]).query("5")
    scripts = run(page.set(var_smoothing=0), "clearbayes", tmp_path, monkeypatch)
    assert "variance of 0" in scripts["why_not"]
    run(page.set(var_smoothing=1e-9), "sklearn", tmp_path, monkeypatch)
