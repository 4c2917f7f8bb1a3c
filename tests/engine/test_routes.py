"""Each quicker route in `fast/` gives what the model's own plain code gives."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from clearbayes.fast import posterior as fast_posterior
from clearbayes.fast import routes
from clearbayes.fast.scorer import Scorer
from clearbayes.fast.sweep import word_log_likelihoods
from clearbayes.models import posterior as plain_posterior
from clearbayes.models.event_model import NumberModel, WordModel
from clearbayes.models.registry import MODELS, models_for
from clearbayes.sparse import SparseCounts

seeds, alphas = st.integers(0, 2**32 - 1), st.sampled_from([0, 1e-6, 0.5, 1, 30])


def problem(model, seed):
    """Random rows with gaps, their labels and weights, and the shape of their statistics."""
    rng = np.random.default_rng(seed)
    size, classes = int(rng.choice([1, 7, 60, 900])), int(rng.choice([1, 2, 5, 40]))
    y, weight = rng.integers(classes, size=size), rng.choice([None, 1]) and rng.choice([0.1, 1, 2.5], size)
    if issubclass(model, WordModel):
        width = int(rng.choice([1, 6, 300]))
        table = rng.poisson(rng.choice([0.05, 2]), (size, width)).astype(float)
        table[rng.random(table.shape) < rng.choice([0, 0.05])] = np.nan
        rows = SparseCounts.of(table)
        return (
            rows._replace(data=model.weighting.apply(rows)) if model.weighting else rows,
            y,
            weight,
            (classes, width),
        )
    if not issubclass(model, NumberModel):
        return rng.integers(-1, 5, (size, 1)), y, weight, (classes, 6)
    width = int(rng.choice([1, 4, 30])) if model.joins_columns else 1
    rows = rng.poisson(3 + y[:, None] % 5, (size, width)) * 1.0
    if not model.counts_only:
        rows = (rows + rng.normal(size=rows.shape)) * rng.choice([1e-8, 1, 1e8], width) + rng.choice(
            [0, 1e3], width
        )
    rows[rng.random(rows.shape) < rng.choice([0, 0.1])] = np.nan
    return rows, y, weight, (classes, width)


def fit(model, statistics, shape, alpha):
    values = {"alpha": alpha, "vocabulary_size": shape[1], "var_smoothing": 1e-3, "bins": 4}
    return model(statistics, **{name: values[name] for name in model.settings() if name in values})


def centred(log):
    """A log likelihood is compared up to a constant for each row."""
    best = log.max(axis=1, keepdims=True)
    return log - np.where(np.isinf(best), 0, best)


@pytest.mark.parametrize("model", MODELS.values(), ids=MODELS)
@settings(max_examples=40)
@given(seed=seeds, alpha=alphas)
def test_counting_and_scoring(model, seed, alpha):
    rows, y, weight, shape = problem(model, seed)
    plain = model.count(rows, y, np.ones(len(y)) if weight is None else weight, shape)
    quick = routes.COUNTERS[model.count](rows, y, weight, shape) if model.count in routes.COUNTERS else plain
    expected = fit(model, plain, shape, alpha).score(rows).log_likelihood
    for make in routes.scorer, Scorer:
        scorer = make(fit(model, quick, shape, alpha))
        assert_allclose(scorer.log_likelihood(rows), expected, rtol=1e-8, atol=1e-8)
        assert_allclose(
            centred(scorer.relative_log_likelihood(rows)), centred(expected), rtol=1e-7, atol=1e-7
        )
    if issubclass(model, NumberModel):
        assert_allclose(
            centred(routes.scorer(scorer.model).by_column(rows).sum(axis=2)), centred(expected), 1e-7, 1e-7
        )


@pytest.mark.parametrize("model", models_for("text"), ids=lambda model: model.name)
@settings(max_examples=20)
@given(seed=seeds, tried=st.lists(alphas, min_size=1, max_size=4))
def test_many_alphas_at_once(model, seed, tried):
    rows, y, _, shape = problem(model, seed)
    models = [fit(model, model.count(rows, y, np.ones(len(y)), shape), shape, alpha) for alpha in tried]
    for one, log in zip(models, word_log_likelihoods(models, rows), strict=True):
        assert_allclose(centred(log), centred(one.score(rows).log_likelihood), rtol=1e-9, atol=1e-9)


@given(seed=seeds, rows=st.sampled_from([1, 3, 5000]), classes=st.sampled_from([1, 3, 60]))
@settings(max_examples=25)
def test_the_posterior(seed, rows, classes):
    rng = np.random.default_rng(seed)
    scores = rng.choice([0, 1e-13, -1, -30, -720, -2000, -np.inf], (rows, classes))
    scores[:, -1] = -1
    expected = plain_posterior.posterior(scores)
    assert_allclose(fast_posterior.posterior(scores), expected, rtol=1e-13, atol=1e-322)
    assert_allclose(fast_posterior.log_posterior(scores), plain_posterior.log_posterior(scores), atol=1e-14)
    assert fast_posterior.likeliest(scores).tolist() == expected.argmax(axis=1).tolist()


def test_a_model_with_its_own_score_is_never_given_another_models_route():
    class Halved(MODELS["multinomial"]):
        def score(self, rows):
            return super().score(rows._replace(data=rows.data / 2))

    rows = SparseCounts.of(np.array([[3.0, 1.0], [0.0, 2.0]]))
    model = Halved(Halved.count(rows, np.arange(2), np.ones(2), (2, 2)), 2, alpha=1)
    assert_allclose(np.exp(routes.scorer(model).log_likelihood(rows))[1], [2 / 6, 3 / 4])
