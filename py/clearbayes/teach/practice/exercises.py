"""Exercises small enough to work by hand, made from a kind and a number.

Worksheets in people's drawers depend on the same number giving the same exercise for good. So only
`Random.random` is used, whose sequence Python promises to keep, no choice rests on rounded arithmetic,
and the lists below must not be edited or reordered. A new kind goes last.
"""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from random import Random
from typing import Any, Literal, NamedTuple, TypeVar, get_args

from ...data.kinds import Kind
from ...document import Document, changed, new_column, new_document
from ...errors import InputError

T = TypeVar("T")

ExerciseKind = Literal["multinomial", "binary", "bernoulli", "complement", "categorical", "gaussian"]
KINDS: tuple[ExerciseKind, ...] = get_args(ExerciseKind)
LAST_NUMBER, MOST_VARIANTS = 999_999, 40  # A worksheet has no more variants than this.


class TextExercise(NamedTuple):
    model: str  # as the question names it
    scoring: str  # how to work out a score
    query_words: int  # different ones
    classes: int = 2
    small_vocabulary: bool = False  # It has only the favourite words of the classes that are used.


_EVERY_FACTOR = "Multiply the prior by every factor."
TEXT_EXERCISES = {
    "multinomial": TextExercise(
        "the multinomial model",
        "Multiply the prior by each word’s probability, as often as the word appears.",
        3,
    ),
    "binary": TextExercise(
        "the binary multinomial model (a word counts once in a row, and once in the query)", _EVERY_FACTOR, 3
    ),
    "bernoulli": TextExercise("the Bernoulli model", _EVERY_FACTOR, 2, small_vocabulary=True),
    # With two classes, the complement of one would be just the other.
    "complement": TextExercise(
        "the complement model (with the prior)",
        "Divide the prior by each word’s probability, as often as the word appears.",
        2,
        classes=3,
    ),
}

# What a row is called, the label column, each class with its two favourite words, and a word for no row.
_TEXTS = [
    ("message", "label", {"spam": "free win", "ham": "lunch today", "work": "report today"}, "please"),
    ("review", "verdict", {"good": "fun clever", "bad": "dull slow", "mixed": "long clever"}, "film"),
    ("headline", "topic", {"sport": "goal team", "politics": "vote law", "science": "lab team"}, "new"),
    ("recipe", "course", {"dessert": "sugar cream", "soup": "leek salt", "bread": "flour salt"}, "fresh"),
    ("ticket", "desk", {"billing": "refund card", "tech": "crash login", "post": "parcel card"}, "help"),
]
# The label column, its classes, and each column's values.
_TABLES = [
    ("cycles", "yes no", {"sky": "sun cloud rain", "wind": "calm gusty", "trip": "short long"}),
    ("fruit", "apple pear", {"colour": "red yellow green", "skin": "smooth rough", "size": "small large"}),
    ("train", "late punctual", {"time": "morning noon night", "line": "north south", "rails": "wet dry"}),
    ("plant", "thrives wilts", {"soil": "sand loam clay", "light": "sun shade", "water": "daily weekly"}),
]
# The label column, its classes, and each column's least mean.
_MEASURES = [
    ("bird", "finch sparrow", {"grams": 20, "wing": 70}),
    ("fish", "perch roach", {"length": 18, "fin": 30}),
    ("tree", "ash elm", {"height": 15, "leaf": 9}),
    ("city", "coast inland", {"warmth": 16, "rain": 40}),
]


class _Dice:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self._random() * len(choices))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random())


def exercise(kind: ExerciseKind, number: int) -> Document:
    """The training rows, settings and query of an exercise.

    >>> len(exercise("categorical", 1)["rows"])
    8
    """
    if kind not in KINDS:
        raise InputError(f"There is no kind of exercise called {kind!r}. There are: {', '.join(KINDS)}.")
    if type(number) is not int or not 1 <= number <= LAST_NUMBER:
        raise InputError(f"An exercise’s number is a whole number from 1 to {LAST_NUMBER:,}.")
    dice = _Dice(number * 100 + KINDS.index(kind))
    make = {"categorical": _categories, "gaussian": _measurements}.get(kind)
    document = make(dice) if make else _texts(dice, kind)
    document["title"] = f"{kind.capitalize()} exercise {number}"
    return document


def _document(
    names: list[str], kind: Kind, rows: list[list[str]], query: list[str], **settings: Any
) -> Document:
    kinds: list[Kind] = [*[kind] * len(query), "category"]
    document = new_document("", [], len(query), rows)
    document["columns"] = list(map(new_column, names, kinds))
    document["settings"] = changed(document["settings"], settings)
    document["query"] = {"cells": [*query, ""], "words": ""}
    return document


def _texts(dice: _Dice, kind: ExerciseKind) -> Document:
    column, label, favourites, unknown = dice.pick(_TEXTS)
    recipe = TEXT_EXERCISES[kind]
    sizes = dice.shuffled([2, 2, 1]) if recipe.classes == 3 else dice.pick([(3, 2), (2, 3), (4, 2), (2, 4)])
    classes = list(favourites)[: len(sizes)]
    everything = " ".join(favourites[name] for name in (classes if recipe.small_vocabulary else favourites))
    vocabulary = list(dict.fromkeys(everything.split()))
    while True:
        rows = [
            (
                [
                    dice.pick(vocabulary + favourites[name].split() * 3)
                    for _ in range(dice.pick([2, 3, 3, 4]))
                ],
                name,
            )
            for name, size in zip(classes, sizes, strict=True)
            for _ in range(size)
        ]
        used = {word for words, _ in rows for word in words}
        most_repeats = max(words.count(word) for words, _ in rows for word in words)
        if len(used) == len(vocabulary) and most_repeats == 2:
            break
    query = dice.shuffled(vocabulary)[: recipe.query_words]
    query += query[:1] + [unknown] * dice.pick([0, 0, 1])
    return _document(
        [column, label],
        "text",
        [[" ".join(words), name] for words, name in rows],
        [" ".join(dice.shuffled(query))],
        event_model=kind,
        alpha=dice.pick([1.0, 1.0, 1.0, 1.0, 2.0]),
    )


def _categories(dice: _Dice) -> Document:
    label, classes, columns = dice.pick(_TABLES)
    values = [names.split() for names in columns.values()]
    alpha = dice.pick([1.0, 1.0, 0.0])
    while True:
        rows = [
            [*(dice.pick([*column, column[-c]]) for column in values), name]
            for c, (name, size) in enumerate(zip(classes.split(), dice.shuffled([5, 3]), strict=True))
            for _ in range(size)
        ]
        query = [dice.pick(column) for column in values]
        all_seen = all({row[j] for row in rows} == set(column) for j, column in enumerate(values))
        no_zero = all(len({row[-1] for row in rows if row[j] == v}) == 2 for j, v in enumerate(query))
        if all_seen and (alpha or no_zero):
            return _document([*columns, label], "category", rows, query, alpha=alpha)


def _measurements(dice: _Dice) -> Document:
    label, classes, columns = dice.pick(_MEASURES)
    ddof, sizes = dice.pick([0, 1]), dice.shuffled([3, 4])
    table, query = [], []
    for least in columns.values():
        low = least + dice.pick(range(5))
        high = low + dice.pick([2, 3, 4])
        means = dice.shuffled([low, high])
        table.append(
            [
                str(mean + deviation)
                for mean, size in zip(means, sizes, strict=True)
                for deviation in dice.shuffled(dice.pick(_deviations(size, ddof)))
            ]
        )
        query.append(str(dice.pick([x for x in range(low - 1, high + 2) if x not in means])))
    table.append([name for name, size in zip(classes.split(), sizes, strict=True) for _ in range(size)])
    rows = [list(row) for row in zip(*table, strict=True)]
    return _document([*columns, label], "number", rows, query, ddof=ddof)


def _deviations(size: int, ddof: int) -> list[tuple[int, ...]]:
    """Whole distances from the mean that give a whole variance; never 1, which hides a missing root."""
    return [
        deviations
        for deviations in combinations_with_replacement(range(-4, 5), size)
        if sum(deviations) == 0
        and sum(d * d for d in deviations) in [v * (size - ddof) for v in range(2, 10)]
    ]
