"""Real files for the benchmarks, from the folder that the CLEARBAYES_DATA environment variable names."""

import os
from pathlib import Path

from clearbayes import read_table
from clearbayes.classifier.training import Training, read_training

LABELS: dict[str, str | int] = {
    "SMSSpamCollection": 1,
    "spam.csv": "v1",
    "imdb_labelled.txt": 2,
    "banking77_train.csv": "category",
    "chabsa_ja_train.tsv": 2,
    "agaricus-lepiota.data": 1,
    "house-votes-84.data": 1,
    "bank.csv": "y",
    "Raisin_Dataset.xlsx": "Class",
}


def labelled_rows(name: str) -> Training:
    if not (folder := os.environ.get("CLEARBAYES_DATA")):
        raise SystemExit(f"Set CLEARBAYES_DATA to the folder that holds {name}.")
    table = read_table(Path(folder, name))
    return read_training(table, table.find(LABELS[name]))
