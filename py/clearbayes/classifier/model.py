"""The classifier that the page and the command line use."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any, Self

import numpy as np

from ..data.kinds import Kind
from ..data.table import Table
from ..data.tokens import Features, Tokenizer
from ..errors import InputError
from ..models.estimator import Estimator
from ..sparse import Floats
from .batches import Batch, add
from .encoded import Encoded
from .explanation import Explanation
from .fitted import Fitted
from .inputs import as_columns, as_one_row
from .options import Distribution, EventModel, Options, UnknownWords, Weighting
from .training import read_training

NO_ROWS = "There are no rows to learn from: each needs a label and a weight above zero."


class NaiveBayes(Estimator):
    """Naive Bayes over any mix of text, count, category and number columns.

    >>> model = NaiveBayes().fit(["win cash now", "lunch at noon"], ["spam", "ham"])
    >>> model.predict_proba(["win lunch cash"]).round(3)
    array([[0.333, 0.667]])

    `columns` maps names to "text", "count", "category", "number" or "ignore"; the rest are inferred.
    docs/library.md describes every parameter.
    """

    fitted_: Fitted
    _batch: Batch
    tuning_: Any  # only on a model from `tune`: what was chosen, and its score

    def __init__(
        self,
        columns: Mapping[Any, Kind] | None = None,
        alpha: float = 1.0,
        event_model: EventModel = "multinomial",
        *,
        fit_prior: bool = True,
        class_prior: Mapping[Any, float] | Sequence[float] | None = None,
        var_smoothing: float = 1e-9,
        distributions: Mapping[Any, Distribution] | None = None,
        bins: int = 5,
        ddof: int = 0,
        prior_alpha: float = 0.0,
        m: float | None = None,
        unknown_words: UnknownWords = "drop",
        tokenizer: Tokenizer = "default",
        features: Features = "words",
        weighting: Weighting = "counts",
        stop_words: Iterable[str] | None = None,
        min_count: int = 1,
        temperature: float = 1.0,
    ) -> None:
        self.columns = columns
        self.alpha = alpha
        self.event_model = event_model
        self.fit_prior = fit_prior
        self.class_prior = class_prior
        self.var_smoothing = var_smoothing
        self.distributions = distributions
        self.bins = bins
        self.ddof = ddof
        self.prior_alpha = prior_alpha
        self.m = m
        self.unknown_words = unknown_words
        self.tokenizer = tokenizer
        self.features = features
        self.weighting = weighting
        self.stop_words = stop_words
        self.min_count = min_count
        self.temperature = temperature

    @classmethod
    def of(cls, fitted: Fitted) -> Self:
        """A classifier around statistics that are already counted."""
        if not fitted.class_count.any():
            raise InputError(NO_ROWS)
        return cls(**fitted.options.params())._adopt(Batch(fitted))

    @property
    def options(self) -> Options:
        """The current parameters, checked."""
        return Options.of(self.get_params())

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn from the rows of X. `y` holds their labels, or names the column of X that does."""
        options = self.options
        batch = Batch.of(read_training(X, y, sample_weight, options=options), options)
        if not batch.fitted.class_count.any():
            raise InputError(NO_ROWS)
        return self._adopt(batch)

    def partial_fit(self, X: Any, y: Any, classes: Any = None, sample_weight: Any = None) -> Self:
        """Learn from more rows, with any new words, categories and (unless `classes` is given) classes."""
        options, earlier = self.options, getattr(self, "_batch", None)
        before = earlier.fitted if earlier else None
        names, known = (before.names, before.classes.tolist()) if before else ([], [])
        rows = read_training(X, y, sample_weight, names, known, options)
        if classes is None and before and before.declared:
            classes = before.classes
        if classes is not None:
            rows = rows.among(classes)
        batch = Batch.of(rows, options, before)
        if earlier:
            # Once the kinds are settled, new rows have no say in them.
            batch = add([earlier, batch if earlier.rows else batch._replace(rows=())], options)
        return self._adopt(batch._replace(fitted=replace(batch.fitted, declared=classes is not None)))

    def merge(self, *others: NaiveBayes) -> Self:
        """A new model of this one's rows and the others', as one `fit` on them all would give."""
        for model in (self, *others):
            if not isinstance(model, NaiveBayes):
                raise InputError(f"A NaiveBayes merges only with another, not with a {type(model).__name__}.")
            model._check_fitted()
        options = self.fitted_.options
        return type(self)(**options.params())._adopt(add([self._batch, *(m._batch for m in others)], options))

    def with_params(self, **changes: Any) -> Self:
        """A fitted copy under other smoothing or priors. It shares these counts, so nothing is read again."""
        self._check_fitted()
        return self.of(self.fitted_.using(self.fitted_.options.changed(**changes)))

    def predict_joint_log_proba(self, X: Any) -> Floats:
        data = self._encode(X)
        return self.fitted_.joint(data)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The share of rows that are predicted correctly. `y` holds their labels, or names their column."""
        if not isinstance(y, str) and not isinstance(X, Table):
            return super().score(X, y, sample_weight)
        self._check_fitted()
        rows = read_training(X, y, sample_weight, known=self.classes_.tolist())
        return super().score(rows.cells, rows.classes[rows.y], rows.weight)

    def explain(self, row: Any) -> Explanation:
        """The terms of one row's score. `row` is a text, a dict of values by column, or a list of values."""
        self._check_fitted()
        fitted = self.fitted_
        return Explanation(fitted, fitted.encode(as_one_row(row, fitted.names, fitted.used)).checked())

    def save(self, path: str | PathLike[str]) -> None:
        """Write the model as JSON, for `clearbayes.load`."""
        from .storage import save

        self._check_fitted()
        save(self, path)

    def _scores(self, X: Any) -> Floats:
        data = self._encode(X)
        return self.fitted_.scores(data)

    def _encode(self, X: Any) -> Encoded:
        self._check_fitted()
        fitted = self.fitted_
        return fitted.encode(as_columns(X, fitted.names, fitted.used)).checked()

    def _adopt(self, batch: Batch) -> Self:
        """Take on a new state, all at once, after every check has passed."""
        fitted = batch.fitted
        if fitted.class_count.any():  # first batches may hold no usable row, and leave the model unfitted
            self.class_log_prior_ = fitted.log_prior
            self.fitted_, self.classes_, self.class_count_ = fitted, fitted.classes, fitted.class_count
            self.kinds_, self.n_features_in_ = fitted.kinds, len(fitted.names)
            self.feature_names_in_ = np.array(fitted.names, object)
        self._batch = batch.trimmed()
        vars(self).pop("tuning_", None)
        return self

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.one_d_array = tags.input_tags.string = tags.input_tags.categorical = True
        return tags
