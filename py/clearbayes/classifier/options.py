"""The choices that `NaiveBayes` offers, checked and put in one form."""

from __future__ import annotations

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Literal, get_args

from ..data.kinds import Kind
from ..data.tokens import Features, TextOptions, Tokenizer
from ..errors import InputError
from ..models.checks import check_amount, check_flag

EventModel = Literal["multinomial", "binary", "bernoulli", "complement"]
Distribution = Literal["gaussian", "binned", "kernel", "poisson"]
UnknownWords = Literal["drop", "smooth", "slot"]
Weighting = Literal["counts", "binary", "scaled", "tfidf"]

# The least and the most of each number that has bounds of its own. The others run from 0 up.
RANGES = {"bins": (2, 1000), "ddof": (0, 1), "min_count": (1, 1e9), "temperature": (1e-6, 1e9)}
# The parts, by name, that alpha smooths.
SMOOTHED = frozenset({"text", "count", "category", "binned", "poisson"})


@dataclass(frozen=True)
class Options:
    """The parameters of a `NaiveBayes`, as they were when it was fitted."""

    columns: dict[str, Kind]
    alpha: float
    event_model: EventModel
    fit_prior: bool
    class_prior: Any
    var_smoothing: float
    distributions: dict[str, Distribution]
    bins: int
    ddof: int
    prior_alpha: float
    m: float | None
    unknown_words: UnknownWords
    tokenizer: Tokenizer
    features: Features
    weighting: Weighting
    stop_words: list[str]
    min_count: int
    temperature: float

    @classmethod
    def of(cls, params: Mapping[str, Any]) -> Options:
        checked = dict(params)
        for name, choices in (("columns", Kind), ("distributions", Distribution)):
            given = {} if params[name] is None else params[name]
            if not isinstance(given, Mapping):
                raise InputError(f"{name} must map column names to one of {_listed(choices)}.")
            checked[name] = {str(key): _choice(f"{name}[{key!r}]", v, choices) for key, v in given.items()}
        for name, literal in _CHOICES.items():
            _choice(name, params[name], literal)
        for name in ("alpha", "var_smoothing", "prior_alpha"):
            checked[name] = check_amount(name, params[name])
        for name in ("bins", "ddof", "min_count"):
            checked[name] = int(check_amount(name, params[name], *RANGES[name]))
            if checked[name] != params[name]:
                raise InputError(f"{name} must be a whole number, not {params[name]!r}.")
        checked["m"] = None if params["m"] is None else check_amount("m", params["m"])
        checked["temperature"] = check_amount("temperature", params["temperature"], *RANGES["temperature"])
        checked["class_prior"] = copy(params["class_prior"])
        checked["fit_prior"] = check_flag("fit_prior", params["fit_prior"])
        if isinstance(params["stop_words"], str):
            raise InputError("stop_words must be a list of words, not one string.")
        checked["stop_words"] = [] if params["stop_words"] is None else sorted(map(str, params["stop_words"]))
        return cls(**checked)

    def params(self) -> dict[str, Any]:
        """As `NaiveBayes` takes them."""
        params = {field.name: getattr(self, field.name) for field in fields(self)}
        return params | {name: params[name] or None for name in ("columns", "distributions", "stop_words")}

    def changed(self, **changes: Any) -> Options:
        params = self.params()
        for name in changes.keys() - params.keys():
            raise InputError(f"There is no parameter {name!r}. There are: {', '.join(params)}.")
        return Options.of(params | changes)

    @property
    def counting(self) -> dict[str, object]:
        """What decides the statistics, given the columns' kinds. Other options apply afterwards."""
        return {
            "the way that text is split into words": self.text,
            "the event model or weighting": self.tally,
            "a number column's distribution": {
                k: v for k, v in self.distributions.items() if v != "gaussian"
            },
        }

    @cached_property
    def text(self) -> TextOptions:
        return TextOptions(self.tokenizer, self.features, frozenset(self.stop_words))

    @property
    def tally(self) -> Weighting | Literal["presence"]:
        """What a row adds to its class for each word."""
        if self.event_model == "bernoulli":
            return "presence"
        return "binary" if self.event_model == "binary" else self.weighting

    def alpha_for(self, outcomes: int) -> float:
        """The m-estimate shares m imaginary observations evenly among the outcomes."""
        return self.alpha if self.m is None else self.m / max(outcomes, 1)


_CHOICES: dict[str, Any] = {
    "event_model": EventModel,
    "unknown_words": UnknownWords,
    "tokenizer": Tokenizer,
    "features": Features,
    "weighting": Weighting,
}


def _listed(choices: Any) -> str:
    return ", ".join(map(repr, get_args(choices)))


def _choice(name: str, value: Any, choices: Any) -> Any:
    if not isinstance(value, str) or value not in get_args(choices):
        raise InputError(f"{name} must be one of {_listed(choices)}, not {value!r}.")
    return value
