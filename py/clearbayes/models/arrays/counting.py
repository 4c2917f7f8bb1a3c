"""The estimators for counts and for presence and absence."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...sparse import Floats, Ints, SparseCounts
from ..bernoulli import Bernoulli
from ..checks import check_amount, check_flag
from ..complement import Complement, NormalisedComplement
from ..counts import Counts
from ..fast.products import Matrix
from ..multinomial import Multinomial
from .base import Model
from .discrete import DiscreteEstimator
from .inputs import are_plain_counts, as_numbers, check_finite, pieces, refuse, values_of, without_duplicates


class CountingEstimator(DiscreteEstimator[Counts, Model]):
    @property
    def feature_count_(self) -> Floats:
        """The weighted sum of each class's rows, of shape (classes, features)."""
        self._check_fitted()
        return self._statistics.count

    def _read(self, X: Matrix, settings: dict[str, Any], first_row: int) -> Matrix:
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
        self,
        X: Matrix,
        y: Ints,
        weight: Floats | None,
        classes: int,
        settings: dict[str, Any],
        earlier: Counts | None,
    ) -> Counts:
        counts = earlier
        with np.errstate(over="ignore", invalid="ignore"):
            for rows, piece in pieces(X, least=64 * classes if classes > 32 else 8 * classes):
                piece = self._read(piece, settings, rows.start)
                added = Counts.of(piece, y[rows], None if weight is None else weight[rows], classes)
                counts = added if counts is None else counts + added
        assert counts is not None
        return counts if weight is None else counts.checked()

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = True
        return tags


class MultinomialNaiveBayes(CountingEstimator[Multinomial]):
    """For counts, such as of words: P(w | c) = (N_wc + alpha) / (N_c + alpha V).

    >>> model = MultinomialNaiveBayes().fit([[3, 1], [1, 3]], ["a", "b"])
    >>> model.predict_proba([[2, 0]]).round(2)
    array([[0.8, 0.2]])
    """

    @property
    def feature_log_prob_(self) -> Floats:
        """log P(w | c), of shape (classes, features)."""
        return self._model.ratio.log

    def _smooth(self) -> Multinomial:
        return Multinomial(self._statistics, self._settings["alpha"], self.n_features_in_)


class ComplementNaiveBayes(CountingEstimator[Complement | NormalisedComplement]):
    """For counts with uneven classes: each class is scored by how badly all the others fit.

    >>> model = ComplementNaiveBayes(class_prior=[0.2, 0.8]).fit([[3, 1], [1, 3]], ["a", "b"])
    >>> model.predict_proba([[1, 0]]).round(3)
    array([[0.333, 0.667]])

    The learned prior plays no part, as in the paper and in scikit-learn; one that is given is applied.
    """

    def __init__(
        self,
        *,
        alpha: Any = 1.0,
        force_alpha: bool = True,
        fit_prior: bool = True,
        class_prior: Any = None,
        norm: bool = False,
    ) -> None:
        super().__init__(alpha=alpha, force_alpha=force_alpha, fit_prior=fit_prior, class_prior=class_prior)
        self.norm = norm

    @property
    def feature_all_(self) -> Floats:
        """Each feature's weighted count over all classes."""
        total: Floats = self.feature_count_.sum(axis=0)
        return total

    @property
    def feature_log_prob_(self) -> Floats:
        """What one count adds to each class's score: -log P(w | not c), or that normalised."""
        model = self._model
        return model.weights if isinstance(model, NormalisedComplement) else -model.ratio.log

    def _checked_settings(self, classes: NDArray[Any], features: int) -> dict[str, Any]:
        return super()._checked_settings(classes, features) | {"norm": check_flag("norm", self.norm)}

    def _smooth(self) -> Complement | NormalisedComplement:
        model = Complement(self._statistics, self._settings["alpha"], self.n_features_in_)
        return NormalisedComplement(model) if self._settings["norm"] else model

    def _applied_log_prior(self) -> Floats:
        log = super()._applied_log_prior()
        return np.where(self.class_count_ > 0, 0.0, -np.inf) if self._settings["prior"] is None else log


class BernoulliNaiveBayes(CountingEstimator[Bernoulli]):
    """For presence and absence: P(w | c) = (n_wc + alpha) / (n_c + 2 alpha).

    >>> model = BernoulliNaiveBayes().fit([[5, 0], [0, 1]], ["a", "b"])
    >>> model.predict_proba([[1, 0]]).round(2)
    array([[0.8, 0.2]])

    A value above `binarize` is present. With `binarize=None`, every value must already be 0 or 1.
    """

    def __init__(
        self,
        *,
        alpha: Any = 1.0,
        force_alpha: bool = True,
        binarize: float | None = 0.0,
        fit_prior: bool = True,
        class_prior: Any = None,
    ) -> None:
        super().__init__(alpha=alpha, force_alpha=force_alpha, fit_prior=fit_prior, class_prior=class_prior)
        self.binarize = binarize

    @property
    def feature_log_prob_(self) -> Floats:
        """log P(w is present | c), of shape (classes, features)."""
        return self._model.present.log

    def _checked_settings(self, classes: NDArray[Any], features: int) -> dict[str, Any]:
        threshold = None if self.binarize is None else check_amount("binarize", self.binarize, most=1e308)
        return super()._checked_settings(classes, features) | {"binarize": threshold}

    def _read(self, X: Matrix, settings: dict[str, Any], first_row: int) -> Matrix:
        X = without_duplicates(X) if isinstance(X, SparseCounts) else as_numbers(X, first_row)
        values, threshold = values_of(X), settings["binarize"]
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

    def _smooth(self) -> Bernoulli:
        return Bernoulli(self._statistics, self._settings["alpha"])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = False
        return tags
