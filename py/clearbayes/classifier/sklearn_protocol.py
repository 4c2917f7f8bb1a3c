"""What scikit-learn's pipelines and searches ask of an estimator, without depending on scikit-learn."""

import sys
import warnings
from functools import cache
from inspect import signature
from typing import Any, NoReturn, Self

from ..errors import InputError


class NotFittedError(InputError, AttributeError):
    """A model was used before `fit`."""


class DataConversionWarning(UserWarning):
    """An input was reshaped."""


def _theirs_if_loaded(ours: type[Any]) -> Any:
    """Code that catches scikit-learn's exception of this name has imported it, so give it that one."""
    return getattr(sys.modules.get("sklearn.exceptions"), ours.__name__, ours)


def warn_of_column() -> None:
    message = "A column-vector y was passed when a 1d array was expected: it is read as one label a row."
    warnings.warn(message, _theirs_if_loaded(DataConversionWarning), stacklevel=2)


@cache
def _defaults(init: Any) -> dict[str, Any]:
    return {name: parameter.default for name, parameter in list(signature(init).parameters.items())[1:]}


class SklearnProtocol:
    """The parameters are those of `__init__`, which stores each, unchecked, under its own name."""

    _estimator_type = "classifier"  # Before version 1.6, scikit-learn reads this and not the tags.
    _input_tags = ""  # the names of its `InputTags` that are true, with spaces between them
    _poor_score = False

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _defaults(type(self).__init__)}

    def set_params(self, **params: Any) -> Self:
        """Change parameters for the next `fit` or `partial_fit`."""
        known = self.get_params()
        for name in params.keys() - known.keys():
            raise InputError(
                f"Invalid parameter {name!r} for {type(self).__name__}: it has {', '.join(known)}."
            )
        vars(self).update(params)
        return self

    def __repr__(self) -> str:
        changed = (
            f"{name}={getattr(self, name)!r}"
            for name, default in _defaults(type(self).__init__).items()
            if repr(getattr(self, name)) != repr(default)
        )
        return f"{type(self).__name__}({', '.join(changed)})"

    def _refuse_unfitted(self) -> NoReturn:
        raise _theirs_if_loaded(NotFittedError)(
            f"This {type(self).__name__} is not fitted yet: call fit first."
        )

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "classes_")

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags

        return Tags(
            estimator_type="classifier",
            target_tags=TargetTags(required=True),
            classifier_tags=ClassifierTags(poor_score=self._poor_score),
            input_tags=InputTags(allow_nan=True, **dict.fromkeys(self._input_tags.split(), True)),
        )

    def get_metadata_routing(self) -> Any:
        """Which of scikit-learn's routed metadata, such as sample weights, each method asks for."""
        from sklearn.utils.metadata_routing import MetadataRequest, get_routing_for_object

        if hasattr(self, "_metadata_request"):
            return get_routing_for_object(self._metadata_request)
        request = MetadataRequest(owner=type(self).__name__)
        for method in ("fit", "partial_fit", "score"):
            for name in signature(getattr(self, method)).parameters.keys() - {"X", "y"}:
                getattr(request, method).add_request(param=name, alias=None)
        return request

    def set_fit_request(self, **requests: bool | str | None) -> Self:
        return self._request("fit", requests)

    def set_partial_fit_request(self, **requests: bool | str | None) -> Self:
        return self._request("partial_fit", requests)

    def set_score_request(self, **requests: bool | str | None) -> Self:
        return self._request("score", requests)

    def _request(self, method: str, requests: dict[str, bool | str | None]) -> Self:
        from sklearn import get_config
        from sklearn.utils.metadata_routing import UNCHANGED

        if not get_config()["enable_metadata_routing"]:
            raise RuntimeError("First call sklearn.set_config(enable_metadata_routing=True).")
        routing = self.get_metadata_routing()
        for name, alias in requests.items():
            if name not in getattr(routing, method).requests:
                raise TypeError(f"{method} takes no {name!r}.")
            if alias is not UNCHANGED:
                getattr(routing, method).add_request(param=name, alias=alias)
        self._metadata_request: Any = routing  # `clone` copies it by this name
        return self
