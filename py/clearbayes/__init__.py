"""Naive Bayes with every step on view."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .classifier.naive_bayes import NaiveBayes as NaiveBayes
    from .classifier.storage import load as load
    from .data.read import read_chunks as read_chunks
    from .data.read import read_table as read_table
    from .errors import InputError as InputError
    from .evaluate.tuning import tune as tune
    from .sklearn_api.categorical import CategoricalNaiveBayes as CategoricalNaiveBayes
    from .sklearn_api.counting import BernoulliNaiveBayes as BernoulliNaiveBayes
    from .sklearn_api.counting import ComplementNaiveBayes as ComplementNaiveBayes
    from .sklearn_api.counting import MultinomialNaiveBayes as MultinomialNaiveBayes
    from .sklearn_api.gaussian import GaussianNaiveBayes as GaussianNaiveBayes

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

if not TYPE_CHECKING:  # A type checker reads the imports above. With this, it would accept any misspelt name.
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = value = getattr(import_module(_HOMES[name], __name__), name)
        return value


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES})
