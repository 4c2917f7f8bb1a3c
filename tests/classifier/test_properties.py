"""Properties of NaiveBayes on generated tables."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

pytest.importorskip("hypothesis")

from hypothesis import given, settings
from hypothesis import strategies as st

from clearbayes import NaiveBayes
from clearbayes.classifier.storage import dumps, loads

COLUMNS = {"t": "text", "c": "category", "x": "number", "n": "number", "k": "count", "j": "count"}
ROW = st.fixed_dictionaries(
    {
        "t": st.none() | st.text("ab é́中👍_", max_size=8),
        "c": st.sampled_from([None, "red", "blue", 3, "__proto__"]),
        "x": st.none() | st.integers(-50, 50).map(lambda i: i / 10),
        **dict.fromkeys("nkj", st.none() | st.integers(0, 4)),
    }
)
ROWS = st.lists(
    st.tuples(ROW, st.sampled_from("pqr"), st.sampled_from([0.25, 1, 3])), min_size=2, max_size=10
)
PARAMS = st.fixed_dictionaries(
    {
        "alpha": st.sampled_from([1e-9, 0.5, 1]),
        "event_model": st.sampled_from(["multinomial", "binary", "bernoulli", "complement"]),
        "weighting": st.sampled_from(["counts", "tfidf"]),
        "unknown_words": st.sampled_from(["drop", "smooth"]),
        "distributions": st.fixed_dictionaries(
            {
                "x": st.sampled_from(["gaussian", "binned", "kernel"]),
                "n": st.sampled_from(["gaussian", "poisson"]),
            }
        ),
    }
)
quick = settings(max_examples=60, deadline=None, derandomize=True, database=None)


def fit(params, rows):
    return NaiveBayes(COLUMNS, **params).fit(*map(list, zip(*rows, strict=True)))


@quick
@given(PARAMS, ROWS, ROW, st.data())
def test_order_batching_and_merging_change_nothing(params, rows, query, data):
    expected = fit(params, rows).predict_log_proba([query])
    rows, cut = data.draw(st.permutations(rows)), data.draw(st.integers(1, len(rows) - 1))
    X, y, weight = map(list, zip(*rows[cut:], strict=True))
    merged = fit(params, rows[cut:]).merge(fit(params, rows[:cut]))
    for model in (merged, fit(params, rows[:cut]).partial_fit(X, y, sample_weight=weight)):
        assert_allclose(model.predict_log_proba([query]), expected, 1e-7, 1e-7)


@quick
@given(PARAMS, ROWS, ROW)
def test_terms_sum_to_the_score_and_saving_changes_nothing(params, rows, query):
    model = fit(params, rows)
    joint = model.predict_joint_log_proba([query])[0]
    assert_allclose(list(model.explain(query).score.values()), joint, 1e-10, 1e-10)
    odds = np.exp(joint - joint.max())
    assert_allclose(model.predict_proba([query])[0], odds / odds.sum(), atol=1e-5)
    assert_array_equal(
        loads(dumps(model.fitted_), "m").predict_log_proba([query]), model.predict_log_proba([query])
    )
