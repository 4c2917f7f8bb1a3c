"""Users' own text, as it is written into a note or an error: short, and on one line."""

from collections.abc import Sequence


def shorten(text: str, width: int = 40) -> str:
    """The start of a user's text, on one line."""
    line = " ".join("".join(c if c.isprintable() else " " for c in text[: 4 * width]).split())
    return line if len(line) <= width else line[: width - 1] + "…"


def quoted(text: str) -> str:
    return f"“{shorten(text)}”"


def quoted_list(items: Sequence[str], most: int = 5) -> str:
    """Users' texts as a list in a sentence."""
    shown = ", ".join(map(quoted, items[:most]))
    return shown if len(items) <= most else f"{shown} and {len(items) - most:,} more"
