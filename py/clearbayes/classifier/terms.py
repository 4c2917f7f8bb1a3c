"""The factors of one row's score, with the numbers that each was made from."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..models.gaussian import Gaussian
from ..models.kernel import Kernel
from ..models.likelihood import Ratio
from ..models.poisson import Poisson
from ..sparse import Floats, Ints

Role = Literal["prior", "word", "absent", "complement", "category", "bin", "gaussian", "kernel", "poisson"]


@dataclass(frozen=True)
class Factors:
    """Factors of one kind, as arrays: a Bernoulli model has one for every word that it knows."""

    role: Role
    columns: list[str]  # for each factor, the column that it comes from
    values: list[str]  # and its word, category, bin or number
    power: Floats  # how many times it is multiplied in
    log: Floats  # (classes, factors): what it adds to each class's score, power included
    source: Ratio | Gaussian | Kernel | Poisson  # a Ratio has one feature for each factor
    positions: Ints | None = None  # for a Gaussian, each factor's column in `source`; for a bin, its number

    def name(self, i: int) -> str:
        """Factor i in a few words: "prior", "free", "no free", "outlook = sunny"."""
        column, value = self.columns[i], self.values[i]
        if self.role in ("word", "complement"):
            return value
        named = {"prior": "prior", "absent": f"no “{value}”", "bin": f"{column} {value}"}
        return named.get(self.role, f"{column} = {value}")


class LeftOut(NamedTuple):
    column: str
    value: str
    reason: Literal["missing", "never seen", "too rare", "the same for all classes"]


class Problem(NamedTuple):
    """A cell that cannot be used."""

    column: str
    row: int
    text: str
