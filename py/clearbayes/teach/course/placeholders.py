"""A step's text: prose with placeholders, and comparisons that must hold. None of it is run as code."""

import inspect
import math
import re
from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from ...errors import InputError
from ...views.blocks import named, prose, strong
from ...views.shapes import Block, Line
from ..by_hand.typed import read_typed
from ..toml_input import one_of, within
from .pictures import PICTURES
from .quantities import QUANTITIES, Quantities, Value

T = TypeVar("T")

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_WORD = re.compile(r"'([^']+)'(?!\S)|(\S+)")
_SIGN = re.compile(r"\s+(!=|[<=>])\s+(?![^{]*\})")


class StepText(NamedTuple):
    """Fills in the placeholders of one step."""

    scene: Quantities
    before: Quantities | None  # the previous step's

    def blocks(self, text: str) -> list[Block]:
        blocks: list[Block] = []
        for paragraph in filter(None, map(str.strip, re.split(r"\n\s*\n", text))):
            whole = PLACEHOLDER.fullmatch(paragraph)
            if whole and whole[1].startswith("picture "):
                blocks += self._call(PICTURES, "picture", whole[1])
            else:
                blocks.append(prose(*self.line(paragraph)))
        return blocks

    def line(self, text: str) -> Line:
        stretches = " ".join(text.split()).split("**")
        if len(stretches) % 2 == 0:
            raise InputError("a ** is not closed.")
        line: Line = []
        for i, stretch in enumerate(stretches):
            for j, piece in enumerate(PLACEHOLDER.split(stretch)):
                if j % 2 == 0 and {"{", "}"} & set(piece):
                    raise InputError(f"a brace has no partner in {piece.strip()!r:.60}.")
                value = self.value(piece) if j % 2 else Value(piece, piece)
                # A number such as 3 × 10⁻⁵ must not break across lines.
                shown = value.text if isinstance(value.value, str) else value.text.replace(" ", "\xa0")
                if value.class_index is not None:
                    line.append(named(shown, value.class_index))
                elif shown:
                    line.append(strong(shown) if i % 2 else shown)
        return line

    def plain(self, text: str) -> str:
        return "".join(span if isinstance(span, str) else span["text"] for span in self.line(text))

    def value(self, placeholder: str) -> Value:
        """What stands between a pair of braces: a quantity, or a class's name."""
        if placeholder in self.scene.classes and placeholder not in QUANTITIES:
            return Value(placeholder, placeholder, class_index=self.scene.class_index(placeholder))
        if placeholder.startswith("picture "):
            raise InputError(f"{{{placeholder}}} needs a paragraph of its own, between blank lines.")
        return self._call(QUANTITIES, "quantity", placeholder)

    def holds(self, comparison: str) -> bool:
        """A chain such as "40% < {posterior spam} < {before posterior spam}"."""
        parts = _SIGN.split(comparison.strip())
        if len(parts) < 3:
            raise InputError(f"{comparison!r} should compare things with <, >, = or !=, between spaces.")
        sides = [self._side(text) for text in parts[::2]]
        return all(list(map(_compare, sides, parts[1::2], sides[1:])))

    def _side(self, text: str) -> float | str:
        if match := PLACEHOLDER.fullmatch(text):
            return self.value(match[1]).value
        if text == "tie" or text in self.scene.classes:
            return text
        try:
            return float(read_typed(text).value)
        except InputError:
            raise InputError(f"{text!r} is not a placeholder, a number, a class or the word tie.") from None

    def _call(self, known: Mapping[str, Callable[..., T]], what: str, placeholder: str) -> T:
        """Call the function that a placeholder names, with its other words as the arguments."""
        text = placeholder.removeprefix("picture ")
        words, scene = [quoted or bare for quoted, bare in _WORD.findall(text)], self.scene
        with within(f"{{{placeholder}}}"):
            if words[:1] == ["before"]:
                if self.before is None:
                    raise InputError("the first step has no step before it.")
                words, scene = words[1:], self.before
            name, *arguments = words or [""]
            function = known[one_of(name, what, known)]
            wanted = list(inspect.signature(function).parameters.values())[1:]
            if not sum(p.default is p.empty for p in wanted) <= len(arguments) <= len(wanted):
                usage = " ".join([name, *(p.name.replace("label", "class").upper() for p in wanted)])
                raise InputError(f"write it as {usage}, with 'single quotes' round a name that has spaces.")
            return function(scene, *arguments)


def _compare(left: float | str, sign: str, right: float | str) -> bool:
    """Numbers that differ only by rounding are equal, and so neither is the greater."""
    if isinstance(left, str) or isinstance(right, str):
        if sign in "<>":
            raise InputError(f"{sign} compares numbers, not {left!r} and {right!r}.")
        return (left == right) == (sign == "=")
    if math.isclose(left, right, rel_tol=1e-9):
        return sign == "="
    return sign in ("!=", "<" if left < right else ">")
