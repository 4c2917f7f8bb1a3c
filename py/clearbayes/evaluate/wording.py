"""What tuning chose, and how well it did, in plain words."""

from ..classifier.options import Options
from ..data.phrases import quoted_list
from ..numerals import counted, fixed, number, percent
from .held_out import HeldOut

_FEATURES = {"words": "words", "word_pairs": "words and word pairs", "characters": "runs of characters"}
_MODELS = {
    "multinomial": "multinomial",
    "binary": "binary",
    "bernoulli": "Bernoulli",
    "complement": "complement",
}
_COUNTING = {
    "counts": "Use plain counts, so that every repeat adds to the evidence.",
    "binary": "Count each term once in a row, however often it is repeated.",
    "scaled": "Damp repeats and scale by length, so that long rows weigh no more than short ones.",
    "tfidf": "Weight by tf-idf, which damps repeats and long rows, and favours rare terms.",
}
_REASONS = {
    "multinomial": "which weighs the terms that a row holds",
    "binary": "which counts each term once in a row",
    "bernoulli": "for which the terms that a row lacks are evidence too",
    "complement": "which scores each class by how badly the others fit",
}
_SHAPES = {
    "gaussian": "Fit a bell curve to {}.",
    "kernel": "Let the curve follow the data (a kernel density) for {}.",
    "poisson": "Treat {} as counts of events (Poisson).",
    "binned": "Cut {} into as many as {} bins.",
}


def in_brief(options: Options) -> str:
    """Such as "words, multinomial, alpha 1" or "5 columns, alpha 0.1"."""
    kinds = [kind for kind in options.columns.values() if kind != "ignore"]
    phrases = [counted(len(kinds), "column")] * (kinds != ["text"])
    if "text" in kinds:
        phrases.append(_FEATURES[options.features])
    if "text" in kinds or "count" in kinds:
        weighted = options.tally == options.weighting != "counts"
        phrases += [_MODELS[options.event_model], *[options.weighting.replace("tfidf", "tf-idf")] * weighted]
    if set(kinds) != {"number"}:
        phrases.append(f"alpha {number(options.alpha)}")
    return ", ".join(phrases)


def changes(old: Options, new: Options) -> list[str]:
    """A sentence for each difference but the temperature."""
    said = []
    if new.features != old.features:
        said.append(f"Read the text as {_FEATURES[new.features]}, instead of {_FEATURES[old.features]}.")
    if new.event_model != old.event_model:
        said.append(f"Use the {_MODELS[new.event_model]} model, {_REASONS[new.event_model]}.")
    if new.tally == new.weighting != old.weighting:
        said.append(_COUNTING[new.weighting])
    if new.alpha != old.alpha:
        less = "less" if new.alpha < old.alpha else "more"
        said.append(f"Smooth the counts {less}: alpha is {number(new.alpha)}, not {number(old.alpha)}.")
    if new.var_smoothing != old.var_smoothing:
        wider = "Widen" if new.var_smoothing > old.var_smoothing else "Narrow"
        said.append(f"{wider} the bell curves: variance smoothing is {number(new.var_smoothing)}.")
    numbers = [name for name, kind in new.columns.items() if kind == "number"]
    for way, sentence in _SHAPES.items():
        names = [name for name in numbers if new.distributions.get(name, "gaussian") == way]
        if way != "binned" or new.bins == old.bins:
            names = [name for name in names if old.distributions.get(name, "gaussian") != way]
        if names:
            said.append(sentence.format(quoted_list(names, 8), new.bins))
    if dropped := [name for name, kind in new.columns.items() if kind == "ignore" != old.columns[name]]:
        said.append(f"Leave out {quoted_list(dropped, 8)}: the other columns do better alone.")
    return said


def about_temperature(temperature: float) -> str:
    if 0.9 < temperature < 1.1:
        effect = "the raw probabilities were about right already"
    else:
        effect = f"the raw probabilities were too {'sure' if temperature > 1 else 'cautious'}"
    return f"Divide the scores by a temperature of {number(temperature, 3)}: {effect}."


def comparison(tuned: HeldOut, untuned: HeldOut | None) -> str:
    low, high = (percent(end, 1) for end in tuned.interval)
    score = (
        f"On {counted(len(tuned), 'row')} that took no part in tuning, accuracy is "
        f"{percent(tuned.accuracy, 1)} (95% interval {low} to {high}) and log loss {fixed(tuned.log_loss)}."
    )
    if untuned is None:
        return score
    return (
        f"{score} With the earlier settings, calibrated, they are {percent(untuned.accuracy, 1)} and "
        f"{fixed(untuned.log_loss)}."
    )
