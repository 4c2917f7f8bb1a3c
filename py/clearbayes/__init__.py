"""Naive Bayes with every step on view."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .classifier.naive_bayes import NaiveBayes
    from .classifier.storage import load
    from .data.read import read_chunks, read_table
    from .errors import InputError
    from .evaluate.tuning import tune
    from .sklearn_api.categorical import CategoricalNaiveBayes
    from .sklearn_api.counting import BernoulliNaiveBayes, ComplementNaiveBayes, MultinomialNaiveBayes
    from .sklearn_api.gaussian import GaussianNaiveBayes

__all__ = [
    "BernoulliNaiveBayes",
    "CategoricalNaiveBayes",
    "ComplementNaiveBayes",
    "GaussianNaiveBayes",
    "InputError",
    "MultinomialNaiveBayes",
    "NaiveBayes",
    "load",
    "read_chunks",
    "read_table",
    "tune",
]

# Each name is imported when it is first used, so a program pays only for what it needs.
_HOMES = {
    "BernoulliNaiveBayes": ".sklearn_api.counting",
    "CategoricalNaiveBayes": ".sklearn_api.categorical",
    "ComplementNaiveBayes": ".sklearn_api.counting",
    "GaussianNaiveBayes": ".sklearn_api.gaussian",
    "InputError": ".errors",
    "MultinomialNaiveBayes": ".sklearn_api.counting",
    "NaiveBayes": ".classifier.naive_bayes",
    "load": ".classifier.storage",
    "read_chunks": ".data.read",
    "read_table": ".data.read",
    "tune": ".evaluate.tuning",
}

if not TYPE_CHECKING:  # a type checker would otherwise accept any misspelt name

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = value = getattr(import_module(_HOMES[name], __name__), name)
        return value


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
