"""The conventions of books and tools, as settings.

A preset names the kinds of column on which the tests reproduce its source's figures, and claims no others.
"""

from collections.abc import Collection, Iterable, Set
from dataclasses import dataclass
from typing import Any, Literal, cast

from ..classifier.options import SMOOTHED
from ..classifier.parts import PARTS
from ..document import DEFAULT_SETTINGS, Settings
from ..numerals import number
from ..views.blocks import listed

_EVERY = set(PARTS)

# Each setting that a preset decides, and the kinds of column (for numbers, distributions) that it affects.
AFFECTS: dict[str, Set[str]] = {
    "alpha": SMOOTHED,
    "m": SMOOTHED,
    "prior": _EVERY,
    "prior_alpha": _EVERY,
    "ddof": {"gaussian"},
    "var_smoothing": {"gaussian"},
    "unknown_words": {"text"},
    "tokenizer": {"text"},
    "features": {"text"},
    "stop_words": {"text"},
    "weighting": {"text", "count"},
    "min_count": {"text", "count"},
    "temperature": _EVERY,
}
_KIND_NAMES = {
    "text": "text",
    "count": "word counts",
    "category": "categories",
    "gaussian": "numbers",
    "binned": "binned numbers",
    "kernel": "kernel densities",
    "poisson": "Poisson counts",
}


@dataclass(frozen=True)
class Preset:
    id: str
    name: str
    group: Literal["", "Books", "Tools"]
    checked_on: set[str]
    source: str
    differences: dict[str, Any]  # from our defaults

    @property
    def settings(self) -> dict[str, Any]:
        """All that it decides. The event model and the columns stay the user's."""
        return {key: value for key, value in DEFAULT_SETTINGS.items() if key in AFFECTS} | self.differences

    def changes(self, settings: Settings, kinds: Collection[str]) -> dict[str, Any]:
        """Where it departs from `settings` in a way that affects these kinds of column."""
        return differing(settings, self.settings, kinds)

    def covers(self, kinds: Collection[str]) -> bool:
        return self.checked_on.issuperset(kinds)


_BY_HAND = {"alpha": 0.0, "ddof": 1, "var_smoothing": 0.0}

PRESETS = [
    Preset("defaults", "Clear Bayes", "", _EVERY, "Our defaults.", {}),
    Preset(
        "mitchell",
        "Mitchell",
        "Books",
        {"category"},
        "As in the PlayTennis example of Machine Learning.",
        {"alpha": 0.0},
    ),
    Preset(
        "manning",
        "Manning, Raghavan and Schütze",
        "Books",
        {"text", "count"},
        "As in the China example of Introduction to Information Retrieval.",
        {},
    ),
    Preset(
        "jurafsky",
        "Jurafsky and Martin",
        "Books",
        {"text", "count"},
        "As in the film reviews of Speech and Language Processing.",
        {},
    ),
    Preset(
        "witten",
        "Witten and Frank",
        "Books",
        {"category", "gaussian"},
        "As in the weather example of Data Mining.",
        _BY_HAND,
    ),
    Preset(
        "tan",
        "Tan, Steinbach and Kumar",
        "Books",
        {"category", "gaussian"},
        "As in the loan example of Introduction to Data Mining.",
        _BY_HAND,
    ),
    Preset(
        "han",
        "Han, Kamber and Pei",
        "Books",
        {"category"},
        "As in the computer example of Data Mining: Concepts and Techniques.",
        {"alpha": 0.0},
    ),
    Preset(
        "wikipedia",
        "Wikipedia",
        "Books",
        {"gaussian"},
        "As in the person example of the article “Naive Bayes classifier”.",
        {"ddof": 1, "var_smoothing": 0.0},
    ),
    Preset(
        "sklearn",
        "scikit-learn",
        "Tools",
        {"text", "count", "category", "gaussian"},
        "The defaults of its estimators and CountVectorizer, for complete rows of one kind of column. "
        "Its complement model leaves out the prior, and its variance smoothing has no cap.",
        {"tokenizer": "sklearn"},
    ),
    Preset(
        "weka",
        "Weka",
        "Tools",
        {"text", "count", "category", "gaussian"},
        "NaiveBayesSimple for tables, and NaiveBayesMultinomial for the same words as ours.",
        {"prior_alpha": 1.0, "ddof": 1, "var_smoothing": 0.0},
    ),
    Preset(
        "nltk",
        "NLTK",
        "Tools",
        {"category"},
        "NaiveBayesClassifier, for complete rows and values that it has seen.",
        {"alpha": 0.5, "prior_alpha": 0.5},
    ),
]


def differing(settings: Settings, changes: dict[str, Any], kinds: Collection[str]) -> dict[str, Any]:
    """Those of `changes` that are not the settings already, and that affect these kinds of column."""
    current: dict[str, Any] = dict(settings)
    return {
        key: value
        for key, value in changes.items()
        if current[key] != value and not AFFECTS[key].isdisjoint(kinds)
    }


def changed(settings: Settings, changes: dict[str, Any]) -> Settings:
    return cast(Settings, {**settings, **changes})


def matching(settings: Settings, kinds: Collection[str]) -> list[Preset]:
    """The presets that are checked on these kinds of column, and that would change nothing for them."""
    return [preset for preset in PRESETS if preset.covers(kinds) and not preset.changes(settings, kinds)]


def phrase(key: str, value: Any) -> str:
    """A setting in a few words.

    >>> phrase("alpha", 0), phrase("alpha", 0.5), phrase("ddof", 1)
    ('no smoothing', 'alpha 0.5', 'variance divided by n − 1')
    """
    if (key, value) in _PHRASES:
        return _PHRASES[key, value]
    return _PATTERNS[key].format(value if isinstance(value, str) else number(value))


def phrases(changes: dict[str, Any]) -> str:
    return in_words(phrase(key, value) for key, value in changes.items())


def in_words(items: Iterable[str], last: str = "and") -> str:
    return "".join(map(str, listed(list(items), last)))


def kinds_in_words(kinds: Collection[str], last: str = "and") -> str:
    return in_words((name for kind, name in _KIND_NAMES.items() if kind in kinds), last)


def summary(preset: Preset) -> str:
    """What a preset sets, for the kinds of column that it is checked on."""
    keys = ("alpha", "prior_alpha", "ddof", "var_smoothing", "unknown_words", "tokenizer")
    return phrases({key: preset.settings[key] for key in keys if AFFECTS[key] & preset.checked_on})


_PHRASES: dict[tuple[str, Any], str] = {
    ("alpha", 0): "no smoothing",
    ("m", None): "no m-estimate",
    ("prior", "learned"): "the prior learned from the rows",
    ("prior", "uniform"): "equal priors",
    ("prior", "custom"): "a prior set by hand",
    ("prior_alpha", 0): "a plain prior",
    ("ddof", 0): "variance divided by n",
    ("ddof", 1): "variance divided by n − 1",
    ("var_smoothing", 0): "no variance smoothing",
    ("unknown_words", "drop"): "unknown words dropped",
    ("unknown_words", "smooth"): "unknown words smoothed",
    ("unknown_words", "slot"): "a vocabulary slot for unknown words",
    ("tokenizer", "default"): "words of any length",
    ("tokenizer", "sklearn"): "words of two or more characters",
    ("tokenizer", "spaces"): "words split at spaces only",
    ("features", "words"): "single words",
    ("stop_words", ""): "no stop words",
    ("weighting", "counts"): "plain counts",
    ("min_count", 1): "rare words kept",
    ("temperature", None): "no temperature",
    ("event_model", "bernoulli"): "the Bernoulli model",
}
_PATTERNS = {
    "alpha": "alpha {}",
    "m": "the m-estimate with m = {}",
    "prior_alpha": "the prior smoothed by {}",
    "var_smoothing": "variance smoothing {}",
    "event_model": "the {} model",
}
