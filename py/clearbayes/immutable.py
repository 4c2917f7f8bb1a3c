"""The base of the frozen dataclasses that a fitted model is made of."""

from dataclasses import Field, fields
from typing import Any, ClassVar


class Immutable:
    """Cached properties are left out of a pickle, so using a model does not change how it is stored."""

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]

    def __getstate__(self) -> dict[str, object]:
        return {field.name: getattr(self, field.name) for field in fields(self)}
