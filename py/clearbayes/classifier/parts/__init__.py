"""A part is a group of columns with its event model: it reads cells, counts them, and scores them."""

from typing import Any

from ...data.kinds import Kind
from ..options import Options
from .bags import CountPart, TextPart
from .category import CategoryPart
from .numbers import BinnedPart, GaussianPart, KernelPart, PoissonPart
from .part import Part

PARTS: dict[str, type[Part[Any, Any]]] = {
    part.name: part
    for part in (TextPart, CountPart, CategoryPart, GaussianPart, BinnedPart, KernelPart, PoissonPart)
}


def plan(kinds: dict[str, Kind], options: Options) -> list[Part[Any, Any]]:
    """New parts for these columns. Count columns make one part, as do Gaussian ones; the rest stand alone."""
    groups: dict[tuple[str, str], list[str]] = {}
    for column, kind in kinds.items():
        if kind != "ignore":
            name = options.distributions.get(column, "gaussian") if kind == "number" else kind
            groups.setdefault(PARTS[name].key_for(column), []).append(column)
    return [PARTS[name](columns, options) for (name, _), columns in groups.items()]
