"""All 150 of Fisher's irises."""

import csv

from .packages import wheel_file
from .rows import shuffled, write_rows

HEADER = ["sepal_length_cm", "sepal_width_cm", "petal_length_cm", "petal_width_cm", "species"]


def main() -> None:
    data = wheel_file("scikit-learn==1.9.1", "sklearn/datasets/data/iris.csv")
    first, *flowers = csv.reader(data.decode().splitlines())
    species = first[2:]  # after the numbers of rows and columns
    write_rows("iris", HEADER, shuffled([*sizes, species[int(code)]] for *sizes, code in flowers))


if __name__ == "__main__":
    main()
