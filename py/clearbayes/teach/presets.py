"""The conventions of books and tools, as settings.

A preset names the kinds of column on which the tests reproduce its source's figures, and claims no others.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from ..document import DEFAULT_SETTINGS, PAGE_SETTINGS, Settings, affects
from ..models.registry import MODELS, models_for
from ..views.blocks import listed

# A preset decides every setting but these, which stay the user's.
UNDECIDED = ("event_model", "class_prior", "bins")
_TYPE_NAMES = {"text": "text", "count": "word counts", "category": "categories", "gaussian": "numbers"}


@dataclass(frozen=True)
class Preset:
    id: str
    name: str
    group: Literal["", "Books", "Tools"]
    checked_on: set[str] | None  # None for any type of column
    source: str
    differences: dict[str, Any]  # from our defaults
    under_model: Mapping[str, dict[str, Any]] = field(default_factory=dict)  # more, for some models of words

    @property
    def settings(self) -> dict[str, Any]:
        """All that it decides."""
        return {
            key: value for key, value in DEFAULT_SETTINGS.items() if key not in UNDECIDED
        } | self.differences

    def settings_for(self, settings: Settings, kinds: Collection[str]) -> dict[str, Any]:
        """The same, for these kinds of column under the user's event model."""
        return self.settings | (
            self.under_model.get(settings["event_model"], {}) if affects("event_model", kinds) else {}
        )

    def changes(self, settings: Settings, kinds: Collection[str]) -> dict[str, Any]:
        """Where it departs from `settings` in a way that affects these kinds of column."""
        return differing(settings, self.settings_for(settings, kinds), kinds)

    def unchecked(self, kinds: Collection[str]) -> set[str]:
        return set() if self.checked_on is None else set(kinds) - self.checked_on

    def covers(self, kinds: Collection[str]) -> bool:
        return not self.unchecked(kinds)


_BY_HAND = {"alpha": 0.0, "ddof": 1}

PRESETS = [
    Preset("defaults", "Clear Bayes", "", None, "Our defaults.", {}),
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
        {"ddof": 1},
    ),
    Preset(
        "sklearn",
        "scikit-learn",
        "Tools",
        {"text", "count", "category", "gaussian"},
        "The defaults of its estimators and CountVectorizer, for complete rows of one kind of column.",
        {"tokenizer": "sklearn", "var_smoothing": 1e-9, "shared_epsilon": True, "borrow_variance": False},
        {"complement": {"prior": "uniform"}},  # Its complement model leaves out the prior.
    ),
    Preset(
        "weka",
        "Weka",
        "Tools",
        {"text", "count", "category", "gaussian"},
        "NaiveBayesSimple for tables, and NaiveBayesMultinomial for the same words as ours.",
        {"prior_alpha": 1.0, "ddof": 1},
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
    return {key: value for key, value in changes.items() if settings[key] != value and affects(key, kinds)}


def matching(settings: Settings, kinds: Collection[str]) -> list[Preset]:
    """The presets that are checked on these kinds of column, and that would change nothing for them."""
    return [preset for preset in PRESETS if preset.covers(kinds) and not preset.changes(settings, kinds)]


def phrase(key: str, value: Any) -> str:
    """A setting in a few words.

    >>> phrase("alpha", 0), phrase("alpha", 0.5), phrase("ddof", 1)
    ('no smoothing', 'alpha 0.5', 'variance divided by n − 1')
    """
    return MODELS[value].phrase if key == "event_model" else PAGE_SETTINGS[key].phrase(value)


def phrases(changes: dict[str, Any]) -> str:
    return in_words(phrase(key, value) for key, value in changes.items())


def in_words(items: Iterable[str], last: str = "and") -> str:
    return "".join(map(str, listed(list(items), last)))


def kinds_in_words(kinds: Collection[str], last: str = "and") -> str:
    names = {model.name: f"numbers with {model.phrase}" for model in models_for("number")}
    return in_words(
        (_TYPE_NAMES.get(kind) or names[kind] for kind in _TYPE_NAMES | names if kind in kinds), last
    )


def summary(preset: Preset) -> str:
    """What a preset sets, for the kinds of column that it is checked on."""
    keys = ("alpha", "prior_alpha", "ddof", "var_smoothing", "unknown_words", "tokenizer")
    return phrases(
        {key: preset.settings[key] for key in keys if affects(key, preset.checked_on or _TYPE_NAMES)}
    )
