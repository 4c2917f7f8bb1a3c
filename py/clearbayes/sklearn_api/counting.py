"""The estimators for counts and for presence and absence."""

from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from ..classifier.checks import check_amount, check_flag
from ..classifier.prior import Prior
from ..fast.products import count_words
from ..formulas.smoothed import SmoothedProbability
from ..models.bernoulli import Bernoulli
from ..models.complement import Complement
from ..models.event_model import WordModel
from ..models.multinomial import Multinomial
from ..sparse import Floats, Ints, Matrix, SparseCounts, Weights, values_of
from ..statistics.counts import Counts
from .base import Inputs, ModelSpec
from .discrete import DiscreteEstimator
from .inputs import are_plain_counts, as_numbers, check_finite, pieces, refuse, without_duplicates

_NO_PRIOR = Prior(learned=False, normalised=False)  # This is a factor of 1 for each class that has rows.


class CountingEstimator(DiscreteEstimator[Counts]):
    _input_tags = "sparse positive_only"

    @property
    def feature_count_(self) -> Floats:
        """The weighted sum of each class's rows, of shape (classes, features)."""
        return self.fitted_.groups[0].statistics.count

    @property
    def feature_log_prob_(self) -> Floats:
        """log P(w | c), of shape (classes, features)."""
        return self._model.probability.log

    @property
    def _model(self) -> WordModel:
        return cast(WordModel, self.fitted_.groups[0].model)

    def _settings(self, inputs: Inputs) -> dict[str, Any]:
        return {"vocabulary_size": inputs.width, "alpha": self._alpha(inputs)}

    def _read(self, X: Matrix, spec: ModelSpec, first_row: int) -> Matrix:
        X = as_numbers(X, first_row)
        if are_plain_counts(X):
            return X
        X = without_duplicates(X) if isinstance(X, SparseCounts) else X
        check_finite(X, first_row)
        negative = values_of(X) < 0
        if negative.any():
            refuse(X, negative, first_row, "a count cannot be negative", "Negative values in data. ")
        return X

    def _count(
        self, X: Matrix, y: Ints, weight: Weights, classes: int, spec: ModelSpec, earlier: Counts | None
    ) -> Counts:
        counts, shape = earlier, (classes, X.shape[1])
        with nullcontext() if weight is None else np.errstate(over="ignore", invalid="ignore"):
            for rows, piece in pieces(X, least=64 * classes if classes > 32 else 8 * classes):
                piece = self._read(piece, spec, rows.start)
                added = count_words(piece, y[rows], None if weight is None else weight[rows], shape)
                counts = added if counts is None else counts + added
        assert counts is not None
        return counts if weight is None else counts.checked()


class MultinomialNaiveBayes(CountingEstimator):
    """For counts, such as of words: P(w | c) = (N_wc + alpha) / (N_c + alpha V).

    >>> model = MultinomialNaiveBayes().fit([[3, 1], [1, 3]], ["a", "b"])
    >>> model.predict_proba([[2, 0]]).round(2)
    array([[0.8, 0.2]])
    """

    def _model_spec(self, inputs: Inputs) -> ModelSpec:
        return ModelSpec(Multinomial, self._settings(inputs), self._prior(inputs))


class NormalisedComplement(Complement):
    """scikit-learn's `norm=True`: each class's log P(w | not c) is divided by their sum over the words."""

    def log_factors(self, probability: SmoothedProbability) -> Floats:
        # As alpha falls to 0, the words that no other class uses take all the weight, in equal shares.
        every, own = self.probability.log_without_shared_zeros, probability.log_without_shared_zeros
        has_exclusive = (every == -np.inf).any(axis=1, keepdims=True)
        every, own = (np.where(has_exclusive, log == -np.inf, log) for log in (every, own))
        sums = every.sum(axis=1, keepdims=True)
        return np.asarray(own / np.where(sums == 0, 1, sums))


@dataclass(kw_only=True, eq=False, repr=False)
class ComplementNaiveBayes(CountingEstimator):
    """For counts with uneven classes: each class is scored by how badly all the others fit.

    >>> model = ComplementNaiveBayes(class_prior=[0.2, 0.8]).fit([[3, 1], [1, 3]], ["a", "b"])
    >>> model.predict_proba([[1, 0]]).round(3)
    array([[0.333, 0.667]])

    The learned prior plays no part, as in the paper and in scikit-learn; one that is given is applied.
    """

    norm: bool = False

    @property
    def feature_all_(self) -> Floats:
        """Each feature's weighted count over all classes."""
        total: Floats = self.feature_count_.sum(axis=0)
        return total

    @property
    def feature_log_prob_(self) -> Floats:
        """What one count adds to each class's score: -log P(w | not c), or that normalised."""
        return self._model.log_factors(self._model.probability)

    @property
    def class_log_prior_(self) -> Floats:
        """As in scikit-learn, this is the learned prior, although the scores leave it out."""
        fitted = self.fitted_
        prior = fitted.prior._replace(learned=bool(self.fit_prior), normalised=fitted.prior.given is None)
        return replace(fitted, prior=prior).log_prior

    def _model_spec(self, inputs: Inputs) -> ModelSpec:
        model = NormalisedComplement if check_flag("norm", self.norm) else Complement
        prior = self._prior(inputs)
        return ModelSpec(model, self._settings(inputs), _NO_PRIOR if prior.given is None else prior)


@dataclass(kw_only=True, eq=False, repr=False)
class BernoulliNaiveBayes(CountingEstimator):
    """For presence and absence: P(w | c) = (n_wc + alpha) / (n_c + 2 alpha).

    >>> model = BernoulliNaiveBayes().fit([[5, 0], [0, 1]], ["a", "b"])
    >>> model.predict_proba([[1, 0]]).round(2)
    array([[0.8, 0.2]])

    A value above `binarize` is present. With `binarize=None`, every value must already be 0 or 1.
    """

    _input_tags = "sparse"
    binarize: float | None = 0.0

    def _model_spec(self, inputs: Inputs) -> ModelSpec:
        threshold = None if self.binarize is None else check_amount("binarize", self.binarize, most=1e308)
        return ModelSpec(Bernoulli, self._settings(inputs), self._prior(inputs), threshold)

    def _read(self, X: Matrix, spec: ModelSpec, first_row: int) -> Matrix:
        X = without_duplicates(X) if isinstance(X, SparseCounts) else as_numbers(X, first_row)
        values, threshold = values_of(X), spec.threshold
        has_gaps = check_finite(X, first_row)
        if threshold is None:
            other = (values != 0) & (values != 1) & (values == values)
            if other.any():
                refuse(X, other, first_row, "with binarize=None, a Bernoulli feature must be 0 or 1")
            return X
        present: NDArray[Any] = values > (np.float64(threshold) if threshold else 0)
        if has_gaps:
            present = np.where(np.isnan(values), np.nan, present)
        return X._replace(data=present.astype(float, copy=False)) if isinstance(X, SparseCounts) else present
