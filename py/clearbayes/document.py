"""The document: all that a user has made in the page. Python's answers are a function of it.

Nothing here is keyed by a user's text, so a column or class called `__proto__` is safe in JavaScript.
"""

import json
import zlib
from typing import Literal, NotRequired, TypedDict

from .classifier.options import Distribution, EventModel, UnknownWords, Weighting
from .data.kinds import Kind
from .data.tokens import Features, Tokenizer


class Column(TypedDict):
    name: str
    kind: Kind
    distribution: Distribution  # used where the kind is "number"


class Settings(TypedDict):
    """The parameters of `NaiveBayes`, under the same names, but for the prior."""

    alpha: float
    event_model: EventModel
    prior: Literal["learned", "uniform", "custom"]
    class_prior: list[tuple[str, float]]  # for "custom": weights, scaled to sum to 1
    var_smoothing: float
    bins: int
    ddof: int
    prior_alpha: float
    m: float | None
    unknown_words: UnknownWords
    tokenizer: Tokenizer
    features: Features
    weighting: Weighting
    stop_words: str  # separated by spaces or commas
    min_count: int
    temperature: float | None  # None: exact in the working, calibrated for labelling


class Query(TypedDict):
    cells: list[str]  # one for each column; "" is missing, and the label's is unused
    words: str  # if not blank, counted into the count columns in place of their cells


class Printed(TypedDict):
    """A figure that a book or tool gives for the example as it opens."""

    quantity: Literal["posterior", "joint", "log_joint", "likelihood"]
    label: str
    figure: str
    where: str  # "the book", "Weka", "a secondary source", ...


class Citation(TypedDict):
    """Printed figures, and the table, settings and query that they hold for."""

    checksum: int  # `table_checksum` of the example as it opens
    settings: Settings
    query: Query
    figures: list[Printed]


class Score(TypedDict):
    right: int
    log_loss: float


class Tuning(TypedDict):
    """What tuning changed, and how that did on rows that took no part in it."""

    checksum: int  # `table_checksum` of the table as tuning left it
    before: Settings
    after: Settings
    columns: list[tuple[Column, Column]]  # those that changed, before and after
    choices: list[str]
    rows: int
    majority: str
    baseline: float
    tuned: Score
    untuned: Score


class Setup(TypedDict):
    """A document without its rows, small enough to go with every request."""

    title: str
    about: str
    credit: str
    citation: Citation | None
    columns: list[Column]
    label: int  # the position of the label column
    settings: Settings
    query: Query
    pinned: list[Query]
    tuning: NotRequired[Tuning]
    reviews: NotRequired[list[tuple[int, int, str]]]  # a second file's checksum, a row, the user's label


class Document(Setup):
    rows: list[list[str]]  # cells as typed or as read; a row without a label is one to be labelled


DEFAULT_SETTINGS: Settings = {
    "alpha": 1.0,
    "event_model": "multinomial",
    "prior": "learned",
    "class_prior": [],
    "var_smoothing": 1e-9,
    "bins": 5,
    "ddof": 0,
    "prior_alpha": 0.0,
    "m": None,
    "unknown_words": "drop",
    "tokenizer": "default",
    "features": "words",
    "weighting": "counts",
    "stop_words": "",
    "min_count": 1,
    "temperature": None,
}


def new_document(title: str, columns: list[Column], label: int, rows: list[list[str]]) -> Document:
    """A document with the default settings and a blank query."""
    return {
        "title": title,
        "about": "",
        "credit": "",
        "citation": None,
        "columns": columns,
        "label": label,
        "settings": {**DEFAULT_SETTINGS},
        "query": {"cells": [""] * len(columns), "words": ""},
        "pinned": [],
        "rows": rows,
    }


def table_checksum(columns: list[Column], label: int, rows: list[list[str]]) -> int:
    """A number that changes with any cell, any column's name, kind or distribution, or the label column."""
    heads = [[column["name"], column["kind"], column["distribution"]] for column in columns]
    return zlib.crc32(json.dumps([heads, label, rows]).encode())
