"""The Python side of the engine's worker: one session, and word of any module that is not here yet."""

import gc
import json
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType


class NotFetched(BaseException):
    """Not an ImportError, which a library might catch and quietly work around."""


class Absentees:
    """The last finder on `sys.meta_path`. It knows which part of the site holds each module left out."""

    parts: dict[str, list[str]] = json.loads(Path(__file__).with_name("absent.json").read_bytes())

    @classmethod
    def find_spec(cls, name: str, *_: object) -> None:
        for part, modules in cls.parts.items():
            if name in modules:
                raise NotFetched(part)


class Deferred(ModuleType):
    """Stands in for a module until something in it is used."""

    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return getattr(import_module(self.__name__), name)


# NumPy imports these at once, but the workbench needs neither LAPACK nor docstrings.
DEFERRED = ["numpy.linalg._umath_linalg", "numpy._core._add_newdocs", "numpy._core._add_newdocs_scalars"]
sys.modules.update({name: Deferred(name) for name in DEFERRED})

gc.disable()  # importing makes many objects and next to no garbage, so none need ever be looked at again
session = import_module("clearbayes.app.dispatch").Session()
gc.freeze()
gc.enable()


def dispatch(request: str) -> str:
    """As `Session.dispatch`, with one more reply: `{missing}`, a part to fetch before asking again."""
    sys.meta_path.append(Absentees)
    try:
        return str(session.dispatch(request))
    except NotFetched as absent:
        return json.dumps({"missing": str(absent)})
    finally:
        sys.meta_path.remove(Absentees)
