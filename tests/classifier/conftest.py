import numpy as np
import pytest


@pytest.fixture
def kinds():
    return {"note": "text", "colour": "category", "size": "number", "visits": "number"} | {
        "clicks": "count",
        "calls": "count",
    }


@pytest.fixture
def table():
    """60 rows with gaps, whose later rows bring new words, categories and a new class; and their labels."""
    rng = np.random.default_rng(0)
    y = np.append(rng.integers(2, size=40), rng.integers(3, size=20))
    columns = {
        "note": [
            " ".join(f"w{w + 2 * c}" for w in rng.integers(4 + i // 5, size=4)) for i, c in enumerate(y)
        ],
        "colour": [f"c{rng.integers(2 + i // 20) + c}" for i, c in enumerate(y)],
        "size": (rng.normal(size=60) + y).round(3).tolist(),
        "visits": rng.poisson(6 + 3 * y).tolist(),
        "clicks": rng.poisson(0.5 + y).tolist(),
        "calls": rng.poisson(1, 60).tolist(),
    }
    for j, cells in enumerate(columns.values()):
        cells[j] = cells[20 + 5 * j] = cells[50] = None
    return columns, np.array(["ham", "spam", "eggs"])[y].tolist()


@pytest.fixture(
    params=[
        {},
        {"event_model": "binary", "distributions": {"size": "kernel", "visits": "poisson"}, "prior_alpha": 1},
        {"event_model": "bernoulli", "distributions": {"size": "binned"}, "min_count": 3, "m": 2},
        {"event_model": "complement", "weighting": "tfidf", "ddof": 1, "fit_prior": False},
        {"unknown_words": "slot", "features": "characters", "alpha": 0.2, "temperature": 2.5},
        {"weighting": "scaled", "stop_words": ["w1"], "class_prior": {"ham": 1, "spam": 2, "eggs": 5}},
    ],
    ids=lambda settings: ",".join(settings) or "defaults",
)
def settings(request, kinds):
    return {"columns": kinds} | request.param
