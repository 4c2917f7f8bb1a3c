"""A hundred of each handwritten digit, from the 1,797 that scikit-learn carries."""

import csv
import gzip
from collections.abc import Sequence

from .packages import wheel_file
from .rows import shuffled, write_rows

EACH = 100
HEADER = [f"r{row}c{column}" for row in range(1, 9) for column in range(1, 9)] + ["digit"]


def main() -> None:
    data = wheel_file("scikit-learn==1.9.1", "sklearn/datasets/data/digits.csv.gz")
    images = shuffled(csv.reader(gzip.decompress(data).decode().splitlines()))
    rows: list[Sequence[str]] = []
    for digit in "0123456789":
        rows += [image for image in images if image[-1] == digit][:EACH]
    write_rows("digits", HEADER, shuffled(rows))


if __name__ == "__main__":
    main()
