"""The normal density as it is sometimes copied wrongly."""

import numpy as np

from ...formulas.formula import Writer, plainly
from ...formulas.normal import NormalDensity
from ...sparse import Floats
from ...views.shapes import Math


class MisreadDensity(NormalDensity):
    front: Floats | float | None = None  # the deviation in the factor in front; None if that is left out
    halved: bool = True  # whether the exponent has its 2

    @property
    def log_height(self) -> Floats:
        return np.zeros(1) if self.front is None else NormalDensity(self.x, self.mean, self.front).log_height

    @property
    def exponent(self) -> Floats:
        return super().exponent * (1 if self.halved else 2)

    def filled_in(self, c: int, i: int, write: Writer = plainly) -> Math:
        parts = self.parts(c, i, write)
        if not self.halved:
            parts["width"] = parts["variance"]
        if self.front is None:
            return self.typeset(parts)["children"][-1]
        front = NormalDensity(self.x, self.mean, self.front).parts(c, i, write)
        return self.typeset(parts | {"front": front["variance"]})
