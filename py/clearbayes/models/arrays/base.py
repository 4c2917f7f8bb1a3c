"""What the five estimators share: reading X and y, learning in batches, and keeping the fitted state."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterator
from typing import Any, Generic, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from ...errors import InputError
from ...sparse import Floats, Ints
from ..checks import check_weights
from ..estimator import Estimator
from ..fast.products import Matrix
from ..labels import as_labels, encode_labels
from .inputs import as_table, check_names, column_names, pieces

Statistics = TypeVar("Statistics")
Model = TypeVar("Model")
T = TypeVar("T")


class ArrayEstimator(Estimator, Generic[Statistics, Model]):
    """Fitting only counts. Smoothing waits until something needs it, so batches are cheap."""

    class_count_: Floats
    n_features_in_: int
    feature_names_in_: NDArray[Any]
    _statistics: Statistics
    _settings: dict[str, Any]  # the parameters, checked, as they were at the last fit
    _positions: dict[Any, int]  # of each class
    _derived: dict[str, Any]

    @abstractmethod
    def _checked_settings(self, classes: NDArray[Any], features: int) -> dict[str, Any]:
        """The parameters in one form, with the prior that was given, or None, under "prior"."""

    @abstractmethod
    def _read(self, X: Matrix, settings: dict[str, Any], first_row: int) -> Matrix:
        """Some rows, checked, as the event model takes them."""

    @abstractmethod
    def _count(
        self,
        X: Matrix,
        y: Ints,
        weight: Floats | None,
        classes: int,
        settings: dict[str, Any],
        earlier: Statistics | None,
    ) -> Statistics:
        """The statistics of the rows, added to the earlier ones, which must stay as they are."""

    @abstractmethod
    def _smooth(self) -> Model: ...

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn from the rows of X, of shape (rows, features), and their labels."""
        table = self._as_table(X)
        if not table.shape[0]:
            raise InputError("There are no rows to learn from.")
        classes, codes = _classes_of(y, table.shape[0])
        weight = check_weights(sample_weight, len(codes))
        if weight is not None and not weight.any():
            raise InputError("Every sample weight is zero, so there are no rows to learn from.")
        return self._start(table, column_names(X), classes, codes, weight)

    def partial_fit(self, X: Any, y: Any, classes: Any = None, sample_weight: Any = None) -> Self:
        """Learn from more rows. The first call must list in `classes` every label that will ever come."""
        if not hasattr(self, "classes_"):
            if classes is None:
                raise InputError("classes must be passed on the first call to partial_fit.")
            table, declared = self._as_table(X), _declared(classes)
            codes = _among({label: i for i, label in enumerate(declared.tolist())}, y, table.shape[0])
            return self._start(
                table, column_names(X), declared, codes, check_weights(sample_weight, len(codes))
            )

        if classes is not None:
            listed = classes.tolist() if isinstance(classes, np.ndarray) else list(classes)
            if listed != list(self._positions) and _declared(listed).tolist() != list(self._positions):
                raise InputError(f"classes={listed} is not the same as before: {list(self._positions)}.")
        table = self._table(X)
        codes = _among(self._positions, y, table.shape[0])
        weight = check_weights(sample_weight, len(codes))
        vars(self).update(
            self._learned(table, self.classes_, codes, weight, self._statistics, self.class_count_)
        )
        return self

    def _start(
        self, X: Matrix, names: list[Any] | None, classes: NDArray[Any], y: Ints, weight: Floats | None
    ) -> Self:
        # All that can fail comes first, so an error leaves the model as it was.
        vars(self).update(self._learned(X, classes, y, weight, None, np.zeros(len(classes))))
        self.classes_, self.n_features_in_, self._names = classes, X.shape[1], names
        self._positions = {label: i for i, label in enumerate(classes.tolist())}
        vars(self).pop("feature_names_in_", None)
        if names is not None and all(isinstance(name, str) for name in names):
            self.feature_names_in_ = np.array(names, dtype=object)
        return self

    def _learned(
        self,
        X: Matrix,
        classes: NDArray[Any],
        y: Ints,
        weight: Floats | None,
        earlier: Statistics | None,
        earlier_rows: Floats,
    ) -> dict[str, Any]:
        settings = self._checked_settings(classes, X.shape[1])
        rows = earlier_rows + np.bincount(y, weight, len(classes))
        if weight is not None and rows.sum() > 1e307:
            raise InputError("The weights are too large to add up: scale them down.")
        statistics = self._count(X, y, weight, len(classes), settings, earlier)
        return {"class_count_": rows, "_statistics": statistics, "_settings": settings, "_derived": {}}

    def predict_joint_log_proba(self, X: Any) -> Floats:
        """log P(c) + log P(x | c), of shape (rows, classes)."""
        return self._with_prior(self._log_likelihood, X)

    def _scores(self, X: Any) -> Floats:
        return self._with_prior(self._evidence, X)

    def _log_likelihood(self, X: Matrix) -> Floats:
        model: Any = self._model
        log: Floats = model.log_likelihood(X)
        return log

    def _evidence(self, X: Matrix) -> Floats:
        model: Any = self._model
        log: Floats = model.evidence(X)
        return log

    def _with_prior(self, score: Callable[[Matrix], Floats], X: Any) -> Floats:
        self._check_fitted()
        table, prior = self._table(X), self._kept("applied prior", self._applied_log_prior)
        result = None
        for rows, piece in self._pieces(table):
            scores = score(self._read(piece, self._settings, rows.start))
            scores += prior
            if piece is table:
                return scores
            if result is None:
                result = np.empty_like(scores, shape=(table.shape[0], len(prior)))
            result[rows] = scores
        return np.asarray(result)

    def _as_table(self, X: Any) -> Matrix:
        return as_table(X)

    def _pieces(self, X: Matrix) -> Iterator[tuple[slice, Matrix]]:
        return pieces(X, least=8 + len(self.classes_))

    def _table(self, X: Any) -> Matrix:
        if self._names is not None and (names := column_names(X)) is not None:
            check_names(names, self._names)
        table = self._as_table(X)
        if table.shape[1] != self.n_features_in_:
            raise InputError(
                f"X has {table.shape[1]} features, but {type(self).__name__} "
                f"is expecting {self.n_features_in_} features as input."
            )
        return table

    def _prior(self) -> Floats:
        """P(c): as given, or else learned or even, and then 0 for a class with no rows."""
        self._check_fitted()
        if self._settings["prior"] is not None:
            return np.array(self._settings["prior"])
        rows = self.class_count_ if self._settings.get("fit_prior", True) else np.sign(self.class_count_)
        prior: Floats = rows / (rows.sum() or 1)
        return prior

    def _log_prior(self) -> Floats:
        with np.errstate(divide="ignore"):
            return np.log(self._prior())

    def _applied_log_prior(self) -> Floats:
        if not self.class_count_.any():
            raise InputError(f"This {type(self).__name__} has not yet seen a row with a weight above zero.")
        return self._log_prior()

    @property
    def _model(self) -> Model:
        return self._kept("model", self._smooth)

    def _kept(self, name: str, make: Callable[[], T]) -> T:
        """Something made from the statistics, kept until they change."""
        try:
            value: T = self._derived[name]
        except (KeyError, AttributeError):
            self._check_fitted()
            value = self._derived[name] = make()
        return value

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | ({"_derived": {}} if hasattr(self, "_derived") else {})

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags


def _classes_of(y: Any, rows: int) -> tuple[NDArray[Any], Ints]:
    classes, codes = encode_labels(y, rows)
    if classes.dtype.kind == "f" and (classes % 1).any():
        row = int((classes % 1 > 0)[codes].argmax())
        raise InputError(
            f"Unknown label type: continuous. The label of row {row + 1} is {classes[codes[row]]}; "
            "give whole numbers or text."
        )
    return classes, codes


def _declared(classes: Any) -> NDArray[Any]:
    listed = classes if hasattr(classes, "dtype") else list(classes)
    try:
        if len(listed):
            return _classes_of(listed, len(listed))[0]
    except InputError as error:
        raise InputError(f"In classes: {error}") from None
    raise InputError("classes is empty: list every label that will come.")


def _among(positions: dict[Any, int], y: Any, rows: int) -> Ints:
    """Each label's position among the declared classes."""
    labels = as_labels(y, rows)
    if rows <= 32:
        try:
            return np.array([positions[label] for label in labels.tolist()], np.intp)
        except (KeyError, TypeError):
            pass  # the general way says what is wrong
    classes, codes = encode_labels(labels, rows)
    found = np.array([positions.get(label, -1) for label in classes.tolist()], np.intp)[codes]
    if (found < 0).any():
        row = int(found.argmin())
        raise InputError(
            f"The label of row {row + 1}, {classes.tolist()[codes[row]]!r}, "
            f"is not among the declared classes {list(positions)}."
        )
    return found
