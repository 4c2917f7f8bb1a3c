"""The Python side of the engine's worker: one session, and word of any module that is not here yet."""

import json
import sys
from pathlib import Path

from clearbayes.app.dispatch import Session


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


session = Session()


def dispatch(request: str) -> str:
    """As `Session.dispatch`, with one more reply: `{missing}`, a part to fetch before asking again."""
    sys.meta_path.append(Absentees)  # type: ignore[arg-type]
    try:
        return session.dispatch(request)
    except NotFetched as absent:
        return json.dumps({"missing": str(absent)})
    finally:
        sys.meta_path.remove(Absentees)  # type: ignore[arg-type]
