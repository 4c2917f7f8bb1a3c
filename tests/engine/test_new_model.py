"""An event model is one file: `laplace.py` is registered, and everything else works with it unchanged."""

import json
import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

from clearbayes import NaiveBayes, cli, load, tune
from clearbayes.document import new_document
from clearbayes.evaluate import cross_validate, label, sweep_alpha
from clearbayes.models.event_model import NumberModel
from clearbayes.models.registry import MODELS, register

# In class a the median is 2 and the mean distance from it is 1. In class b they are 6 and 2.
X, Y = {"x": [1.0, 2.0, 4.0, 3.0, 6.0, 9.0]}, list("aaabbb")
JOINT_AT_4 = np.array([np.exp(-2 / 1) / 2, np.exp(-2 / 2) / 4]) / 2
POSTERIOR_AT_4 = JOINT_AT_4 / JOINT_AT_4.sum()


@pytest.fixture(autouse=True)
def laplace(monkeypatch):
    spec = spec_from_file_location("laplace", Path(__file__).with_name("laplace.py"))
    monkeypatch.setitem(sys.modules, "laplace", module_from_spec(spec))
    spec.loader.exec_module(sys.modules["laplace"])
    register(sys.modules["laplace"].Laplace)
    yield
    del MODELS["laplace"]


def toy():
    return NaiveBayes(distributions={"x": "laplace"})


def peaked(rows):
    """Two Laplace peaks of unlike widths, which neither bell curves nor a few bins can follow."""
    rng = np.random.default_rng(0)
    y = rng.integers(2, size=rows)
    return {name: rng.laplace(y * 0.7, 1 + y * 0.2) for name in ("x", "z", "w")}, y


def test_it_fits_streams_merges_and_saves(tmp_path):
    streamed = toy()
    for x, y in zip(X["x"], Y, strict=True):
        streamed.partial_fit({"x": [x]}, [y])
    merged = toy().fit({"x": X["x"][::2]}, Y[::2]).merge(toy().fit({"x": X["x"][1::2]}, Y[1::2]))
    merged.save(tmp_path / "model.json")
    for model in toy().fit(X, Y), streamed, merged, load(tmp_path / "model.json"):
        assert_allclose(model.predict_proba({"x": [4, None]}), [POSTERIOR_AT_4, [0.5, 0.5]])
        assert_allclose(np.exp(model.predict_joint_log_proba({"x": [4]})), [JOINT_AT_4])


def test_it_explains_and_gives_reasons():
    model = toy().fit(X, Y)
    why = model.explain({"x": 4})
    assert [(term.role, term.value) for term in why.terms] == [("prior", ""), ("laplace", "4")]
    assert_allclose(np.exp(list(why.score.values())), JOINT_AT_4)
    assert label(model, {"x": [9]}).reasons(0) == ["x = 9"]


@pytest.mark.parametrize("folds", [np.arange(40) % 4, "leave-one-out"], ids=["folds", "leave-one-out"])
def test_it_cross_validates(folds):
    table, y = peaked(40)
    held = cross_validate(toy(), table, y, folds, calibrate=False)
    others = np.arange(40) > 0 if isinstance(folds, str) else folds != 0
    without = toy().fit({name: cells[others] for name, cells in table.items()}, y[others])
    assert held.probability(1)[0] == pytest.approx(without.predict_proba(table)[0, 1])
    assert sweep_alpha(toy(), table, y, [0.1, 1], folds).accuracy.tolist() == [held.accuracy] * 2


def test_tuning_tries_it_and_says_so():
    model = tune(*peaked(1500))
    assert set(model.distributions.values()) == {"laplace"}
    assert "a Laplace peak" in str(model.tuning_)


def test_the_command_line_offers_it(tmp_path, capsys):
    path = tmp_path / "rows.csv"
    path.write_text("x,label\n" + "".join(f"{x},{y}\n" for x, y in zip(X["x"], Y, strict=True)))
    words = ["train", str(path), "--label", "label", "-o", str(tmp_path / "model.json")]
    assert cli.main([*words, "--distribution", "x=laplace"]) == 0
    assert_allclose(load(tmp_path / "model.json").predict_proba({"x": [4]}), [POSTERIOR_AT_4])
    with pytest.raises(SystemExit):
        cli.main(["train", "--help"])
    assert "laplace" in capsys.readouterr().out


@pytest.fixture
def page(open_document):
    columns = [
        {"name": name, "kind": kind, "distribution": "laplace"}
        for name, kind in (("x", "number"), ("z", "number"), ("label", "category"))
    ]
    rows = [[f"{x:g}", f"{x:g}", y] for x, y in zip(X["x"], Y, strict=True)]
    return open_document(new_document("", columns, 2, rows)).query("4")


def test_the_page_lists_it_and_shows_its_working_and_its_curves(page):
    assert {"value": "laplace", "text": "Laplace peak"} in page.ask("data.describe")["distributions"]
    assert list(page.posterior().values()) == pytest.approx(POSTERIOR_AT_4)
    working = page.read("working.view", exact=True)
    assert "p(x|c)=[exp(−[|x−m|/b])/2×b]" in working
    assert "p(x = 4|b)=[exp(−[|4−6|/2])/2×2]=0.09197" in working
    curves = json.dumps(page.ask("model.view", column=None, class_index=None))
    assert '"x in each class"' in curves
    assert '"median"' in curves


def test_the_rest_of_the_page_takes_it(page):
    assert "A sharp peak" in page.read("code.source")
    assert "no counterpart" in page.ask("code.scripts")["why_not"]
    assert "That is right" in page.read("conventions.why", answer=f"{POSTERIOR_AT_4[0]:.4f}", label="a")
    assert "Laplace peak" in page.read("evaluate.compare", method=FOLDS)
    assert len(page.ask("playground.view", chosen=PLANE)["classes"]) == 2
    link = page.ask("persistence.link")
    opened = page.ask("persistence.open_link", version=str(link["version"]), data=link["data"])
    assert opened["columns"] == page.setup["columns"]


FOLDS = {"kind": "folds", "folds": 3, "percent": 20, "seed": 0, "file": None}
PLANE = {"x": None, "y": None, "with_query": False, "held": None, "row": None}


def test_an_unfinished_model_is_refused_with_what_it_lacks():
    class Unfinished(NumberModel):
        name = "unfinished"

    with pytest.raises(TypeError, match="title, phrase, statistics_type, factor_kind, count, score, summary"):
        register(Unfinished)
    assert "unfinished" not in MODELS
