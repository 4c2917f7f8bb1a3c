"""How the default tokeniser sees a character. Each is classified when it is first met."""

import re
import unicodedata
from typing import Literal

# Variation selectors, soft hyphens, direction marks and the Arabic tatweel change only how text looks.
_INVISIBLE = re.compile("[\xad\u061c\u0640\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufe00-\ufe0f\ufeff]")

_RUN_OF_MARKS = re.compile(r"((?:[^\w\s\x00-\x7f]|[\uff9e\uff9f]){31})")
_UNSPACED = (
    (0x0E00, 0x0EFF),  # Thai, Lao
    (0x1000, 0x109F),  # Myanmar
    (0x1780, 0x17FF),  # Khmer
    (0x3005, 0x3007),  # ideographic repeat marks
    (0x3040, 0x312F),  # kana, Bopomofo
    (0x31F0, 0x31FF),
    (0x3400, 0x9FFF),  # Han
    (0xF900, 0xFAFF),
    (0x20000, 0x3FFFF),
)
_EMOJI = ((0x2300, 0x23FF), (0x25A0, 0x27BF), (0x2B00, 0x2BFF), (0x1F000, 0x1FAFF))


def normalized(form: Literal["NFC", "NFKC"], text: str) -> str:
    """Unicode normalisation sorts each run of marks in quadratic time, so a long run is cut into pieces.

    No language has a run of more than 30 (Unicode Standard Annex 15, "Stream-Safe Text Format").
    """
    if len(text) <= 200 or text.isascii():
        return unicodedata.normalize(form, text)
    return "".join(unicodedata.normalize(form, piece) for piece in _RUN_OF_MARKS.split(text))


def fold(text: str) -> str:
    """One spelling for text that differs only by case or Unicode form (NFKC)."""
    if text.isascii():
        return text.lower()
    composed = normalized("NFKC", _INVISIBLE.sub("", text))
    # The Turkish İ folds to an i with a second dot, which nobody types.
    return normalized("NFKC", composed.casefold().replace("i\u0307", "i"))


def _role(point: int) -> str:
    category = unicodedata.category(chr(point))
    if point == 0x200D:
        return "j"
    if category[0] == "M" or point == 0x200C or 0x1F3FB <= point <= 0x1F3FF or 0xE0020 <= point <= 0xE007F:
        return "m"
    if category[0] in "LN" or point == ord("_"):
        unspaced = category != "Nd" and any(low <= point <= high for low, high in _UNSPACED)
        return "u" if unspaced else "w"
    if 0x1F1E6 <= point <= 0x1F1FF:
        return "f"
    return "e" if any(low <= point <= high for low, high in _EMOJI) else " "


class _Roles(dict[int, str]):
    def __missing__(self, point: int) -> str:
        role = self[point] = _role(point)
        return role


_ROLES = _Roles()


def roles(folded: str) -> str:
    """A letter for each character's role.

    `w` part of a word, `u` a letter of a script without spaces, `m` a mark or modifier, `j` a joiner,
    `e` an emoji, `f` half of a flag, and a space for anything else.

    >>> roles("it's 東京")
    'ww w uu'
    """
    return folded.translate(_ROLES)


def attaches(character: str) -> bool:
    """Whether folding may merge this character into the one before it."""
    if unicodedata.combining(character):  # the Greek iota subscript folds to a letter, but moves like a mark
        return True
    first = fold(character)[:1]
    return not first or roles(first) in "mj" or "\u1160" <= first <= "\u11ff"  # Hangul vowels and finals
