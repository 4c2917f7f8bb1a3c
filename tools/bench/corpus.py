"""Inputs: real files from the folder that CLEARBAYES_DATA names, and generated tables."""

import csv
import os
from functools import cache
from pathlib import Path

import numpy as np

from clearbayes import read_table

FOLDER = os.environ.get("CLEARBAYES_DATA")

Columns = dict[str, list[str]]

LATIN = "abcdefghijklmnopqrstuvwxyz"
KANA = "".join(map(chr, range(0x3042, 0x3093)))
# Each file's text and label columns, then its stand-in's rows, classes, words in a row, and vocabulary.
TEXTS = {
    "banking77_train.csv": (1, 2, (10_003, 77, 12, 2_400), LATIN),
    "SMSSpamCollection": (2, 1, (5_574, 2, 16, 9_000), LATIN),
    "chabsa_ja_train.tsv": (1, 2, (1_970, 2, 20, 3_000), KANA),
}


def messages(rows: int, classes: int, length: int = 24, terms: int = 50_000, letters: str = LATIN) -> Columns:
    """A few words are common and most are rare, and each class has favourites of its own."""
    rng = np.random.default_rng(0)
    sizes, spelt = rng.integers(3, 9, terms), rng.choice(list(letters), (terms, 8)).tolist()
    words = np.array(["".join(word[:size]) for word, size in zip(spelt, sizes, strict=True)], object)
    y = rng.permutation(rows) % classes
    ranks = (terms ** rng.random((rows, 2 * length))).astype(int)
    drawn = words[(ranks + 7 * y[:, None] * (rng.random(ranks.shape) < 0.3)) % terms].tolist()
    lengths, gap = rng.integers(1, 2 * length, rows).tolist(), "" if letters == KANA else " "
    texts = [gap.join(row[:size]) for row, size in zip(drawn, lengths, strict=True)]
    return {"text": texts, "label": [f"class {c}" for c in y.tolist()]}


def mixed(rows: int, classes: int, width: int) -> Columns:
    """Number and category columns by turns."""
    rng = np.random.default_rng(0)
    y = rng.permutation(rows) % classes
    levels = np.array(["red", "amber", "green", "blue", "black", "white"], object)
    columns: Columns = {}
    for j in range(width):
        values = rng.normal(size=rows) + rng.normal(size=classes)[y] / 2
        if j % 2:
            columns[f"colour {j}"] = levels[(values + 3).astype(int).clip(0, 5)].tolist()
        else:
            columns[f"size {j}"] = list(map(str, values.round(3).tolist()))
    return columns | {"label": [f"class {c}" for c in y.tolist()]}


@cache
def texts(name: str) -> Columns:
    """One of `TEXTS`, or its stand-in, as the columns "text" and "label"."""
    text, label, shape, letters = TEXTS[name]
    if not FOLDER:
        return messages(*shape, letters)
    table = read_table(Path(FOLDER, name))
    return {"text": table[text], "label": table[label]}


def write(path: Path, columns: Columns, separator: str = ",") -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter=separator, lineterminator="\n")
        writer.writerow(columns)
        writer.writerows(zip(*columns.values(), strict=True))
    return path
