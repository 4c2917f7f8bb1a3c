"""Users' own text, as it is written into a note or an error: short, and on one line."""

import re
import sys
from collections.abc import Sequence

_JOINERS = "\u200c\u200d"  # These cannot be seen, but Persian words and many emoji need them.
_PLAIN_SIGNS = str.maketrans("−×“”’⁻⁰¹²³⁴⁵⁶⁷⁸⁹", '-x""\'-0123456789') | {ord("∞"): "inf", ord("…"): "..."}


def shorten(text: str, width: int = 40) -> str:
    """The start of a user's text, on one line."""
    shown = (c if c.isprintable() or c in _JOINERS else " " for c in text[: 4 * width])
    return clipped(" ".join("".join(shown).split()), width)


def clipped(text: str, most: int = 40) -> str:
    """The start of a user's text, with its line breaks and spaces unchanged."""
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def quoted(text: str, most: int = 40) -> str:
    return f"“{shorten(text, most)}”"


def quoted_list(items: Sequence[str], most: int = 5) -> str:
    """Users' texts as a list in a sentence."""
    shown = ", ".join(map(quoted, items[:most]))
    return shown if len(items) <= most else f"{shown} and {len(items) - most:,} more"


def printable(text: str) -> str:
    """The text in characters that standard output can take. On Windows that may be only a code page."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        plain = re.sub("(?<=10)(?=[⁻⁰¹²³⁴⁵⁶⁷⁸⁹])", "^", text).translate(_PLAIN_SIGNS)
        return plain.encode(encoding, "backslashreplace").decode(encoding)
    return text
