"""The settings that the page offers, each only where it applies."""

from typing import Literal

from ..classifier.options import SMOOTHED
from ..document import Setup
from .replies import Control, Option


def options(**texts: str) -> list[Option]:
    return [{"value": value, "text": text} for value, text in texts.items()]


KINDS = options(text="Text", count="Count", category="Category", number="Number", ignore="Ignore")
DISTRIBUTIONS = options(
    gaussian="Bell curve (Gaussian)", binned="Bins by quantiles", kernel="Kernel density", poisson="Poisson"
)


def models_in_use(setup: Setup) -> set[str]:
    """The columns' kinds, with each number column as its distribution."""
    return {
        column["distribution"] if column["kind"] == "number" else column["kind"]
        for position, column in enumerate(setup["columns"])
        if position != setup["label"]
    }


def is_smoothed(setup: Setup) -> bool:
    return bool(models_in_use(setup) & SMOOTHED)


def controls(setup: Setup) -> list[Control]:
    used, settings = models_in_use(setup), setup["settings"]
    text, words = "text" in used, bool(used & {"text", "count"})
    weighted = words and settings["event_model"] in ("multinomial", "complement")
    unknown = (
        text
        and settings["event_model"] != "bernoulli"
        and not (weighted and settings["weighting"] in ("scaled", "tfidf"))
    )
    applies = {
        "event_model": words,
        "prior": True,
        "var_smoothing": "gaussian" in used,
        "bins": "binned" in used,
        "features": text,
        "weighting": weighted,
        "stop_words": text,
        "min_count": words,
        "tokenizer": text,
        "unknown_words": unknown,
        "ddof": "gaussian" in used,
        "prior_alpha": settings["prior"] == "learned",
        "m": is_smoothed(setup),
        "temperature": True,
    }
    return [control for control in _CONTROLS if applies[control["key"]]]


def _control(
    key: str,
    name: str,
    group: str,
    help: str,
    form: list[Option] | Literal["number", "optional_number", "text"],
) -> Control:
    choices = form if isinstance(form, list) else []
    kind = "choice" if isinstance(form, list) else form
    return {"key": key, "name": name, "help": help, "input": kind, "options": choices, "group": group}


_CONTROLS = [
    _control(
        "event_model",
        "Model",
        "",
        "Multinomial counts words; binary counts each once a row; Bernoulli also weighs the words that are "
        "absent; complement learns from the other classes.",
        options(multinomial="Multinomial", binary="Binary", bernoulli="Bernoulli", complement="Complement"),
    ),
    _control(
        "prior",
        "Prior",
        "",
        "How likely each class is before any evidence.",
        options(learned="Learned", uniform="Uniform", custom="Set by hand"),
    ),
    _control(
        "var_smoothing",
        "Variance smoothing",
        "",
        "Widens every bell curve by this share of the largest column variance.",
        "number",
    ),
    _control("bins", "Bins", "", "How many bins a binned column is cut into.", "number"),
    _control(
        "features",
        "Split text into",
        "Text",
        "Pairs catch phrases; runs of characters survive misspellings.",
        options(words="Words", word_pairs="Words and word pairs", characters="Runs of characters"),
    ),
    _control(
        "weighting",
        "Weighting",
        "Text",
        "Scaling damps repeats and long rows. Tf-idf does that and favours rare words too.",
        options(counts="Counts", binary="Once a row", scaled="Scaled by length", tfidf="Tf-idf"),
    ),
    _control(
        "stop_words", "Stop words", "Text", "Words to leave out, separated by spaces or commas.", "text"
    ),
    _control(
        "min_count", "Minimum count", "Text", "Leave out words that fewer rows than this hold.", "number"
    ),
    _control(
        "tokenizer",
        "Tokeniser",
        "Conventions",
        "scikit-learn’s drops single letters and emoji; splitting on spaces keeps punctuation attached.",
        options(default="Clear Bayes", sklearn="scikit-learn", spaces="Split on spaces"),
    ),
    _control(
        "unknown_words",
        "Unknown words",
        "Conventions",
        "What to do with a word that no training row holds.",
        options(drop="Left out", smooth="Smoothed like a count of 0", slot="Given a slot: V + 1"),
    ),
    _control(
        "ddof",
        "Variance over",
        "Conventions",
        "Most textbooks divide by n − 1; scikit-learn divides by n.",
        [{"value": 0, "text": "n"}, {"value": 1, "text": "n − 1"}],
    ),
    _control(
        "prior_alpha", "Prior smoothing", "Conventions", "Added to each class’s count of rows.", "number"
    ),
    _control(
        "m",
        "m-estimate",
        "Conventions",
        "Shares m imaginary rows evenly among a column’s values. If blank, alpha is used.",
        "optional_number",
    ),
    _control(
        "temperature",
        "Temperature",
        "Calibration",
        "Divides the log scores: above 1 makes the model less sure. If blank, the working is plain Bayes and "
        "labelling fits its own.",
        "optional_number",
    ),
]
