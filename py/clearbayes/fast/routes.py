"""Which quicker route stands in for which of the models' own functions.

A route belongs to a function and not to a class. So a model that inherits `score` inherits its route too,
and a model that writes its own `score` is served by that.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..models.bernoulli import Bernoulli
from ..models.categorical import Categorical
from ..models.event_model import EventModel, Rows, Stats
from ..models.gaussian import Gaussian
from ..models.multinomial import Multinomial
from ..sparse import Floats, Ints, Weights
from ..statistics.base import Shape
from .categories import CategoryScorer, count_categories
from .gaussian import GaussianScorer
from .moments import measure
from .products import count_words
from .scorer import Scorer
from .words import BernoulliScorer, MultinomialScorer

FEW_ROWS = 50  # A table that is small enough to work by hand is counted by the model's own code.

COUNTERS: dict[object, Callable[[Any, Ints, Floats | None, Shape], Any]] = {
    Multinomial.count: count_words,
    Bernoulli.count: count_words,
    Categorical.count: count_categories,
    Gaussian.count: measure,
}
SCORERS: dict[object, type[Scorer[Any]]] = {
    Multinomial.score: MultinomialScorer,
    Bernoulli.score: BernoulliScorer,
    Categorical.score: CategoryScorer,
    Gaussian.score: GaussianScorer,
}


def count(model: type[EventModel[Rows, Stats]], rows: Rows, y: Ints, weight: Weights, shape: Shape) -> Stats:
    """What `model.count` gives. With no `weight`, each row counts once."""
    if len(y) > FEW_ROWS and model.count in COUNTERS:
        statistics: Stats = COUNTERS[model.count](rows, y, weight, shape)
        return statistics
    return model.count(rows, y, np.ones(len(y)) if weight is None else weight, shape)


def scorer(model: EventModel[Any, Any]) -> Scorer[Any]:
    return SCORERS.get(type(model).score, Scorer)(model)
