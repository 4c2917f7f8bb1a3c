import numpy as np
import pytest

from clearbayes.evaluate.calibration import calibrating, fit_temperature
from clearbayes.evaluate.scored import Scored
from clearbayes.jobs import finish
from clearbayes.models.posterior import posterior


def honest(rows=5000, classes=4):
    """Scores, and labels drawn with exactly their probabilities."""
    rng = np.random.default_rng(0)
    scores = rng.normal(0, 2, (rows, classes))
    return scores, (posterior(scores).cumsum(axis=1) < rng.random((rows, 1))).sum(axis=1)


def temperature(scores, y):
    return fit_temperature(Scored.of(np.zeros(scores.shape[1]), scores), y)


@pytest.mark.parametrize("truth", [0.01, 0.5, 3, 1e4])
@pytest.mark.parametrize("classes", [2, 30])
def test_the_true_temperature_is_found(truth, classes):
    scores, y = honest(classes=classes)
    assert temperature(scores * truth, y) == pytest.approx(truth, rel=0.06)


@pytest.mark.parametrize("wild", [-1e7, -1e300, -np.inf])
def test_a_few_wild_scores_change_little(wild):
    scores, y = honest()
    scores *= 3
    scores[np.arange(5), y[:5]] = wild
    scores[5] = -np.inf
    assert temperature(scores, y) == pytest.approx(3, rel=0.06)


def test_rows_without_a_mistake_do_not_lead_to_certainty():
    scores, y = np.tile([0, -1.0], (40, 1)), np.zeros(40, int)
    assert posterior(scores / temperature(scores, y))[0, 0] == pytest.approx(40 / 41, abs=0.005)
    assert temperature(scores * 50, y) == pytest.approx(1, abs=0.01)


def test_with_nothing_to_go_on_the_temperature_is_one(prepare):
    assert temperature(np.tile([0, -np.inf], (40, 1)), np.zeros(40, int)) == 1
    assert temperature(np.zeros((40, 2)), np.arange(40) % 2) == 1
    assert finish(calibrating(*prepare(["a b", "b c"] * 14, ["x", "y"] * 14))) == 1
    assert finish(calibrating(*prepare(["a b", "b c"] * 15, ["x", "y"] * 15))) < 1
