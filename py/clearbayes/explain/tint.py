"""The query's words, each tinted by the class that it favours."""

from collections.abc import Container

import numpy as np

from ..classifier.explanation import Explanation
from ..data.characters import fold
from ..data.tokens import TextOptions, pieces
from ..models.posterior import tie_tolerance
from ..numerals import from_log
from ..sparse import Floats
from ..views.shapes import Line, Styled

MOST_IN_CLASS_ORDER, LIKELIEST_SHOWN = 8, 5  # the posterior lists up to 8 classes, or else the likeliest 5
MOST_CHARACTERS = 1500
FULL_TINT = 2.5  # in log odds: about 12 to 1


def tinted(text: str, options: TextOptions, explanation: Explanation, columns: Container[str]) -> Line:
    """`columns` are those whose words the text supplies."""
    logs: dict[str, Floats] = {}
    for group in explanation.factors:
        if group.are_words:
            for i, (column, value) in enumerate(zip(group.columns, group.values, strict=True)):
                if column in columns:
                    logs[fold(value) if column == value else value] = group.log[:, i] / group.power[i]
    # Colours repeat among many classes, so a word is weighed only among those whose bars are on view.
    many = len(explanation.classes) > MOST_IN_CLASS_ORDER
    rivals = explanation.likeliest(LIKELIEST_SHOWN if many else MOST_IN_CLASS_ORDER)
    line: Line = []
    for piece, tokens in pieces(text[:MOST_CHARACTERS], options):
        known = [logs[token] for token in tokens if token in logs]
        if known:
            line.append(_tint(piece, np.sum(known, axis=0)[rivals], rivals, explanation))
        elif tokens and piece.strip():
            line.append({"text": piece, "style": "struck", "hint": "not in the vocabulary, so left out"})
        else:
            line.append(piece)
    return line + ["…"] * (len(text) > MOST_CHARACTERS)


def _tint(piece: str, log: Floats, rivals: list[int], explanation: Explanation) -> Styled:
    best = int(log.argmax())
    others = np.delete(log, best)
    if not len(others) or log[best] <= others.max() + tie_tolerance(log[best]):
        return {"text": piece, "hint": "favours no one class"}
    margin = float(log[best] - np.logaddexp.reduce(others) + np.log(len(others)))
    odds = "and rules out the rest" if np.isinf(margin) else f"{from_log(margin, 2)} to 1"
    strength = 0.2 + 0.8 * min(1.0, margin / FULL_TINT)
    return {
        "text": piece,
        "class_index": rivals[best],
        "strength": strength,
        "hint": f"favours {explanation.classes[rivals[best]]} {odds}",
    }
