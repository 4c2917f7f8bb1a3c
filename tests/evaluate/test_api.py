import numpy as np
import pytest

from clearbayes import NaiveBayes, jobs
from clearbayes.evaluate import calibrate, cross_validate, label, measure, sweep_alpha


@pytest.mark.parametrize(("folds", "rows"), [(3, 60), (0.25, 15), ("leave-one-out", 60), ([0, -1] * 30, 30)])
def test_every_way_to_give_a_split(mixed, folds, rows):
    table, y, kinds = mixed(60)
    held = cross_validate(NaiveBayes(kinds), table | {"class": list(y)}, "class", folds)
    sweep = sweep_alpha(NaiveBayes(kinds), table, y, [1], folds)
    assert (len(held), held.accuracy) == (rows, sweep.accuracy[0])
    assert f"on {rows} held-out rows" in repr(held)


def test_calibrate_measure_and_label(mixed):
    (table, y, kinds), (new, truth, _) = mixed(100), mixed(seed=1)
    model = calibrate(NaiveBayes(kinds), table, y)
    assert model.temperature != 1
    held = measure(model, new, truth)
    assert held.accuracy == model.score(new, truth)
    np.testing.assert_allclose(label(model, new).confidence, held.confidence)
    rows = list(zip(*new.values(), strict=True))
    assert measure(model, rows, truth).log_loss == held.log_loss


@pytest.mark.parametrize("progress", [True, None])
def test_a_bar_shows_only_on_a_terminal_or_when_asked_for(capsys, monkeypatch, progress):
    def job():
        yield {"fraction": 0.5, "text": "Half way"}
        return 7

    monkeypatch.setattr(jobs, "BAR_DELAY", 0)
    assert jobs.finish_with_bar(job(), progress) == 7
    assert ("%|" in capsys.readouterr().err) == bool(progress)
