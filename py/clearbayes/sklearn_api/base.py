"""What the five estimators share: reading X and y, and adding each batch's statistics to the fitted model."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ..classifier.checks import check_weights
from ..classifier.estimator import Estimator
from ..classifier.fitted import FeatureGroup, FittedModel, Stats
from ..classifier.frames import column_names
from ..classifier.labels import as_labels, encode_labels
from ..classifier.prior import Prior
from ..errors import InputError
from ..models.event_model import EventModel
from ..sparse import Floats, Ints, Matrix, Weights
from .inputs import as_table, check_names, pieces


class Inputs(NamedTuple):
    """What the first rows settled."""

    classes: NDArray[Any]
    positions: dict[Any, int]  # of each class
    width: int
    names: list[Any] | None


class ModelSpec(NamedTuple):
    """The parameters, checked, as the fitted model takes them."""

    model_type: type[EventModel[Any, Any]]
    settings: Mapping[str, Any]
    prior: Prior
    threshold: float | None = None  # Above this, a Bernoulli feature is present.


class ArrayModel(FittedModel[FeatureGroup[Any, Stats]], Generic[Stats]):
    """All the columns make one group."""

    inputs: Inputs
    spec: ModelSpec


class OneGroup(NamedTuple):
    arrays: tuple[Any]
    size: int


class ArrayEstimator(Estimator[ArrayModel[Stats]]):
    _input_tags = "sparse"

    @abstractmethod
    def _model_spec(self, inputs: Inputs) -> ModelSpec: ...

    @abstractmethod
    def _read(self, X: Matrix, spec: ModelSpec, first_row: int) -> Matrix:
        """Some rows, checked, as the event model takes them."""

    @abstractmethod
    def _count(
        self, X: Matrix, y: Ints, weight: Weights, classes: int, spec: ModelSpec, earlier: Stats | None
    ) -> Stats:
        """The statistics of the rows, added to the earlier ones."""

    @property
    def n_features_in_(self) -> int:
        return self.fitted_.inputs.width

    @property
    def feature_names_in_(self) -> NDArray[Any]:
        names = self.fitted_.inputs.names
        if names is None or not all(isinstance(name, str) for name in names):
            raise AttributeError(f"This {type(self).__name__} was fitted to columns without names.")
        return np.array(names, dtype=object)

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn from the rows of X, of shape (rows, features), and their labels."""
        table = self._as_table(X)
        if not table.shape[0]:
            raise InputError("There are no rows to learn from.")
        classes, codes = _classes_of(y, table.shape[0])
        weight = check_weights(sample_weight, len(codes))
        if weight is not None and not weight.any():
            raise InputError("Every sample weight is zero, so there are no rows to learn from.")
        self._fitted = self._learn(table, codes, weight, _inputs(classes, table, X), None)
        return self

    def partial_fit(self, X: Any, y: Any, classes: Any = None, sample_weight: Any = None) -> Self:
        """Learn from more rows. The first call must list in `classes` every label that will ever come."""
        return self._update(lambda earlier: self._learn_more(X, y, classes, sample_weight, earlier))

    def _learn_more(
        self, X: Any, y: Any, classes: Any, sample_weight: Any, earlier: ArrayModel[Stats] | None
    ) -> ArrayModel[Stats]:
        if earlier is not None:
            if classes is not None:
                _check_same(classes, list(earlier.inputs.positions))
            inputs, table = earlier.inputs, self._table(X, earlier.inputs)
        elif classes is None:
            raise InputError("classes must be passed on the first call to partial_fit.")
        else:
            table = self._as_table(X)
            inputs = _inputs(_declared(classes), table, X)
        codes = _among(inputs.positions, y, table.shape[0])
        return self._learn(table, codes, check_weights(sample_weight, len(codes)), inputs, earlier)

    def _learn(
        self, X: Matrix, y: Ints, weight: Weights, inputs: Inputs, earlier: ArrayModel[Stats] | None
    ) -> ArrayModel[Stats]:
        spec, classes = self._model_spec(inputs), len(inputs.classes)
        rows = np.bincount(y, weight, classes) + (earlier.class_count if earlier else np.zeros(classes))
        if weight is not None and rows.sum() > 1e307:
            raise InputError("The weights are too large to add up: scale them down.")
        so_far = earlier.groups[0].statistics if earlier else None
        statistics = self._count(X, y, weight, classes, spec, so_far)
        group: FeatureGroup[Any, Stats] = FeatureGroup(spec.model_type, statistics, spec.settings)
        return ArrayModel(inputs.classes, rows, spec.prior, (group,), 1.0, inputs, spec)

    def predict_joint_log_proba(self, X: Any) -> Floats:
        fitted = self.fitted_
        return self._in_pieces(fitted, fitted.joint_log_likelihood, X)

    def _scores(self, fitted: ArrayModel[Stats], X: Any) -> Floats:
        return self._in_pieces(fitted, fitted.scores, X)

    def _in_pieces(self, fitted: ArrayModel[Stats], score: Callable[[OneGroup], Floats], X: Any) -> Floats:
        table = self._table(X, fitted.inputs)
        if not fitted.has_rows:
            raise InputError(f"This {type(self).__name__} has not yet seen a row with a weight above zero.")
        result = None
        for rows, piece in self._pieces(table, len(fitted.classes)):
            scores = score(OneGroup((self._encode(fitted, piece, rows.start),), piece.shape[0]))
            if piece is table:
                return scores
            if result is None:
                result = np.empty_like(scores, shape=(table.shape[0], len(fitted.classes)))
            result[rows] = scores
        return np.asarray(result)

    def _encode(self, fitted: ArrayModel[Stats], X: Matrix, first_row: int) -> Any:
        return self._read(X, fitted.spec, first_row)

    def _as_table(self, X: Any) -> Matrix:
        return as_table(X)

    def _pieces(self, X: Matrix, classes: int) -> Iterable[tuple[slice, Matrix]]:
        return pieces(X, least=8 + classes)

    def _table(self, X: Any, inputs: Inputs) -> Matrix:
        if inputs.names is not None and (names := column_names(X)) is not None:
            check_names(names, inputs.names)
        table = self._as_table(X)
        if table.shape[1] != inputs.width:
            raise InputError(
                f"X has {table.shape[1]} features, but {type(self).__name__} "
                f"is expecting {inputs.width} features as input."
            )
        return table


def _inputs(classes: NDArray[Any], table: Matrix, X: Any) -> Inputs:
    positions = {label: i for i, label in enumerate(classes.tolist())}
    return Inputs(classes, positions, table.shape[1], column_names(X))


def _check_same(classes: Any, before: list[Any]) -> None:
    listed = classes.tolist() if isinstance(classes, np.ndarray) else list(classes)
    if listed != before and _declared(listed).tolist() != before:
        raise InputError(f"classes={listed} is not the same as before: {before}.")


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
            pass  # The general code below says what is wrong.
    classes, codes = encode_labels(labels, rows)
    found = np.array([positions.get(label, -1) for label in classes.tolist()], np.intp)[codes]
    if (found < 0).any():
        row = int(found.argmin())
        raise InputError(
            f"The label of row {row + 1}, {classes.tolist()[codes[row]]!r}, "
            f"is not among the declared classes {list(positions)}."
        )
    return found
