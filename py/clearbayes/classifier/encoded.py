"""Rows that have been read and tokenised once, for any number of folds, alphas and event models."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import field
from typing import Any

from ..columns.categories import CategoryEncoder
from ..columns.encoder import CellProblem, EncodedColumns, Encoder
from ..columns.numbers import CountEncoder, NumberEncoder
from ..columns.schema import Columns, ColumnSchema, Schema
from ..columns.text import TextEncoder
from ..data.kinds import Kind
from ..data.vocabulary import Vocabulary
from ..errors import InputError
from ..immutable import Immutable
from ..models.event_model import NumberModel
from ..sparse import Ints
from .inputs import row_count
from .options import Options


class Encoded(Immutable):
    """What a `TableModel` learns from and scores."""

    schema: Schema
    encoders: list[Encoder[Any]]
    arrays: list[Any]  # one for each encoder
    size: int
    problems: list[CellProblem] = field(default_factory=list)
    cells: Columns = field(default_factory=dict)

    def take(self, rows: Ints) -> Encoded:
        arrays = [array.take(rows, axis=0) for array in self.arrays]
        return Encoded(self.schema, self.encoders, arrays, len(rows))

    def by_encoder(self) -> Iterator[tuple[Encoder[Any], Any]]:
        return zip(self.encoders, self.arrays, strict=True)

    def checked(self, rows: Ints | None = None) -> Encoded:
        """Refuse the first bad cell. `rows` gives each row's position in the user's input."""
        for column, row, text in self.problems:
            raise InputError(f"Column {column!r}, row {(row if rows is None else rows[row]) + 1}: {text}.")
        return self


def given_kinds(options: Options) -> dict[str, Kind]:
    """A column that is given a distribution is a number column, unless it is given another kind."""
    numbers: dict[str, Kind] = dict.fromkeys(options.distributions, "number")
    return numbers | options.columns


def encode_training(
    cells: Columns, options: Options, schema: Schema | None = None, earlier: Encoded | None = None
) -> Encoded:
    """Encode rows to learn from, with new vocabularies.

    Given an `earlier` encoding of the same table, only the lists of cells that have been replaced are read.
    """
    schema = schema or Schema.settle(cells, given_kinds(options))
    before = {encoder.names[0]: (encoder, rows) for encoder, rows in earlier.by_encoder()} if earlier else {}
    results: list[EncodedColumns[Any]] = []
    for encoder in blank_encoders(schema, options):
        old, (known, rows) = None, before.get(encoder.names[0], (None, None))
        if earlier and known and encoder.reads_like(known):
            problems = [problem for problem in earlier.problems if problem.column in known.names]
            old = EncodedColumns(known, rows, problems, earlier.cells)
        same = old and all(cells[name] is old.cells[name] for name in encoder.names)
        results.append(old if old and same else encoder.learn(cells, old))
    encoders, problems = [r.encoder for r in results], [problem for r in results for problem in r.problems]
    schema = schema.with_columns([column for encoder in encoders for column in encoder.columns])
    return Encoded(schema, encoders, [result.rows for result in results], row_count(cells), problems, cells)


def group_key(column: ColumnSchema, options: Options) -> tuple[str, str]:
    """Columns with the same key make one group: all the counts, or the numbers of a model that joins them."""
    model = options.model_for(column.name, str(column.kind))
    if column.kind == "count" or model.joins_columns:
        return str(column.kind), model.name
    return "column", column.name


def blank_encoders(schema: Schema, options: Options) -> list[Encoder[Any]]:
    """An encoder for each group of columns, which has not yet learned any words or categories."""
    groups: dict[tuple[str, str], list[ColumnSchema]] = {}
    for name in schema.used:
        groups.setdefault(group_key(schema.by_name[name], options), []).append(schema.by_name[name])
    return [blank_encoder(tuple(columns), options) for columns in groups.values()]


def blank_encoder(columns: tuple[ColumnSchema, ...], options: Options) -> Encoder[Any]:
    kind = str(columns[0].kind)
    if kind == "text":
        return TextEncoder(columns, Vocabulary(), options.text)
    if kind == "category":
        return CategoryEncoder(columns, Vocabulary())
    names, model = Vocabulary(column.name for column in columns), options.model_for(columns[0].name, kind)
    if issubclass(model, NumberModel):
        return NumberEncoder(columns, names, model.title if model.counts_only else "")
    return CountEncoder(columns, names)
