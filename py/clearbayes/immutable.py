"""The base of the classes that a fitted model is made of."""

from dataclasses import dataclass, field, fields
from inspect import get_annotations
from typing import dataclass_transform


@dataclass_transform(frozen_default=True, eq_default=False, field_specifiers=(field,))
class Immutable:
    """Every subclass is a frozen dataclass: its annotated names are fields that cannot be changed."""

    def __init_subclass__(cls, *, eq: bool = False) -> None:
        super().__init_subclass__()
        if get_annotations(cls):
            dataclass(cls, frozen=True, eq=eq, repr=False)

    def __getstate__(self) -> dict[str, object]:
        """Cached properties are left out of a pickle, so using a model does not change how it is stored."""
        return {each.name: getattr(self, each.name) for each in fields(self)}  # type: ignore[arg-type]
