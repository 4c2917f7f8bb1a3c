"""The library under threads, narrow encodings and inputs that could cost far more than their size."""

import io
import tracemalloc
import unicodedata
from contextlib import redirect_stdout

import numpy as np
import pytest
from numpy.testing import assert_allclose

from clearbayes import InputError, MultinomialNaiveBayes, NaiveBayes, tune
from clearbayes.classifier import naive_bayes
from clearbayes.data.table import Table
from clearbayes.evaluate import cross_validate
from clearbayes.formulas.normal import NormalDensity
from clearbayes.sklearn_api import base


def interrupt(monkeypatch, module, name, other_thread):
    """Do what another thread would do, once, in the middle of the next call that reaches this function."""
    original = getattr(module, name)

    def interrupted(*args, **keywords):
        monkeypatch.setattr(module, name, original)
        other_thread()
        return original(*args, **keywords)

    monkeypatch.setattr(module, name, interrupted)


def test_a_class_that_is_added_during_a_prediction_does_not_shift_its_labels(monkeypatch):
    model = NaiveBayes().fit(["win cash", "lunch at noon"], ["spam", "work"])
    interrupt(monkeypatch, naive_bayes, "read_rows", lambda: model.partial_fit(["sale"], ["advert"]))
    assert model.predict(["cash", "lunch"]).tolist() == ["spam", "work"]
    assert model.classes_.tolist() == ["advert", "spam", "work"]


@pytest.mark.parametrize(
    ("model", "row", "place"),
    [
        (NaiveBayes(), ["a b"], (naive_bayes, "read_training")),
        (MultinomialNaiveBayes(), [[1, 2]], (base, "_among")),
    ],
)
def test_rows_that_are_learned_at_the_same_time_are_all_kept(model, row, place, monkeypatch):
    model.fit(row, ["x"])
    interrupt(monkeypatch, *place, lambda: model.partial_fit(row, ["x"]))
    assert model.partial_fit(row, ["x"]).class_count_.tolist() == [3]


@pytest.mark.parametrize("encoding", ["cp1252", "cp1251", "ascii"])
def test_everything_prints_where_output_has_only_a_code_page(encoding):
    texts, y = ["win cash 日本 👍", "lunch à noon"] * 20, ["spam", "ham"] * 20
    model, table = tune(texts, y), Table(["नाम"], [["Ω" * 30]], ["“A note”"])
    shown = (
        model.explain("win win 日本 👍 zork"),
        model.tuning_,
        model.schema_,
        table,
        cross_validate(model, texts, y),
    )
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), encoding)) as output:
        print(*shown, sep="\n", flush=True)
    assert "-0.693" in output.buffer.getvalue().decode(encoding)


def test_a_table_of_counts_that_would_be_nearly_all_zeros_is_refused_before_it_is_made():
    texts = [" ".join(f"w{10 * row + i}" for i in range(10)) for row in range(20_000)]
    y = np.arange(20_000) % 1000
    tracemalloc.start()
    with pytest.raises(InputError, match=r"1,000 classes and 200,000 different words.*limit is 40,000,000"):
        NaiveBayes().fit(texts, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 150e6


def test_a_kernel_adds_only_nearby_curves_and_loses_nothing_by_it(monkeypatch):
    rng = np.random.default_rng(0)
    x, y = rng.lognormal(0, 3, 20_000), np.arange(20_000) % 2
    model = NaiveBayes(distributions={"x": "kernel"}).fit({"x": x}, y)
    kernel, queries = model.fitted_.groups[0].model, np.append(x[:200], [-50, 1e9])
    (values, weights), h = kernel.centres[0], kernel.bandwidth[0]
    every_curve = np.logaddexp.reduce(
        NormalDensity(queries[:, None], values, h).log + np.log(weights / 10_000), axis=1
    )
    assert len(values) > 500
    sizes, exponent = [], NormalDensity.exponent.fget
    monkeypatch.setattr(
        NormalDensity, "exponent", property(lambda self: sizes.append(self.mean.shape[1]) or exponent(self))
    )
    assert_allclose(
        model.predict_joint_log_proba({"x": queries})[:, 0] - np.log(0.5), every_curve, rtol=1e-12
    )
    assert max(sizes) == 128


@pytest.mark.parametrize("kind", ["text", "category"])
def test_a_long_run_of_combining_marks_is_normalised_in_short_pieces(kind, monkeypatch):
    longest, normalize = [0], unicodedata.normalize
    model = NaiveBayes({"x": kind}).fit({"x": ["a", "b"]}, [0, 1])
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, text: longest.append(len(text)) or normalize(form, text)
    )
    assert model.predict_proba({"x": ["z" + "\u0301\u0323" * 10_000]}).tolist() == [[0.5, 0.5]]
    assert 0 < max(longest) < 100
