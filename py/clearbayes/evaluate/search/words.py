"""What to count in text, how to weigh it, and under which event model."""

from dataclasses import replace

from ...classifier.options import Options
from ...data.tokens import Features
from ...jobs import Job
from ...models.registry import models_for
from ...models.weighting import WEIGHTINGS
from .state import Search
from .trials import Trial

# The most characters of text for each, so that the chosen model still fits in a browser's memory.
MOST_CHARACTERS: dict[Features, float] = {"words": float("inf"), "word_pairs": 40e6, "characters": 5e6}
MOST_COUNTS = 12_000_000  # classes times terms
FINALISTS = 3
# The binary model is tried as a weighting. With two classes, the complement model is the multinomial one.
LEAST_CLASSES = {"binary": float("inf"), "complement": 3}

Variant = tuple[str, str]  # an event model and a weighting


def searching_words(search: Search, characters: int, growth: float) -> Job[None]:
    """Try every variant on the present features, and the best few on the other features.

    The whole table has this many `characters` of text, and `growth` times the rows that are searched.
    """
    start, variants = search.best.options, _variants(search)
    others = [name for name, most in MOST_CHARACTERS.items() if characters <= most and name != start.features]
    if "features" in search.held or not search.columns("text"):
        others = []
    guesses = {variant: 0.03 if variant[1] == "scaled" else 0.3 for variant in variants}
    # Rounds after the first try fewer variants, but on several times as many terms.
    for number, features in enumerate([start.features, *others]):
        options = replace(start, features=features)
        if number and not _fits(search, options, growth):
            continue
        results: dict[Variant, Trial] = {}
        for place, variant in enumerate(variants):
            search.fraction = ((number + place / len(variants)) / (1 + len(others))) ** 1.5
            candidate = replace(options, event_model=variant[0], weighting=variant[1])
            results[variant] = trial = yield from search.descending(candidate, guesses[variant])
            guesses[variant] = trial.options.alpha
            search.offer(trial)
        variants = sorted(results, key=lambda variant: results[variant].scores.loss)[:FINALISTS]


def _variants(search: Search) -> list[Variant]:
    start, classes = search.best.options, len(search.trials.classes)
    models = [model for model in models_for("text") if classes >= LEAST_CLASSES.get(model.name, 0)]
    weightings = list(WEIGHTINGS)
    if "weighting" in search.held:
        models, weightings = [model for model in models if model.uses("weighting")], [start.weighting]
    if "event_model" in search.held:
        models = [start.word_model]
    return [
        (model.name, weighting)
        for model in models
        for weighting in (weightings if model.uses("weighting") else weightings[:1])
    ]


def _fits(search: Search, options: Options, growth: float) -> bool:
    terms = sum(len(encoder.vocabulary) for encoder in search.trials.encoded(options).encoders)
    # By Heaps' law, a vocabulary grows more slowly than its text.
    return bool(terms * growth**0.7 * len(search.trials.classes) <= MOST_COUNTS)
