"""The evidence chart: a walk, in log odds, from the prior to the result."""

import numpy as np

from ..classifier.explanation import Explanation
from ..numerals import counted, fixed, from_log, number, signed
from ..views.blocks import muted, named, prose, section, spelt
from ..views.shapes import BarGroup, Bars, Block
from ..views.text import clipped

MOST_STEPS = 12


def evidence_chart(explanation: Explanation) -> list[Block]:
    """The likeliest class against the next. Nothing, unless two classes are possible."""
    pair = [c for c in explanation.likeliest(2) if np.isfinite(explanation.scores[c])]
    if len(pair) < 2:
        return []
    # With two classes the sides stay put while the winner changes.
    left, right = sorted(pair) if len(explanation.classes) == 2 else pair[::-1]
    margins = explanation.logs[right] - explanation.logs[left]
    shown = [0, *explanation.strongest(pair, MOST_STEPS)]
    steps = [(_name(explanation, term), float(margins[term])) for term in shown]
    rest = np.delete(margins, shown)
    if len(rest):
        steps.append((counted(len(rest), "other factor"), float(rest.sum())))
    if explanation.temperature != 1:
        result = explanation.scores[right] - explanation.scores[left]
        steps.append((f"temperature {number(explanation.temperature)}", float(result - margins.sum())))

    groups: list[BarGroup] = []
    at = 0.0
    for name, step in steps:
        class_index = right if step > 0 else left
        groups.append(
            {
                "name": name,
                "bars": [{"start": at, "end": at + step, "text": signed(step), "class_index": class_index}],
            }
        )
        at += step
    class_index = right if at > 0 else left
    groups.append(
        {
            "name": "result",
            "strong": True,
            "bars": [{"start": 0, "end": at, "text": signed(at), "class_index": class_index}],
        }
    )
    names = [clipped(str(explanation.classes[c])) for c in (left, right)]
    chart: Bars = {
        "type": "bars",
        "title": f"Log odds of {names[1]} against {names[0]}",
        "groups": groups,
        "walk": True,
        "ends": (names[0], names[1]),
    }
    if fixed(at) == fixed(0):
        ending = prose("The steps sum to 0.000: even odds.")
    else:
        ahead = named(names[at > 0], class_index)
        ending = prose(f"The steps sum to {signed(at)}: odds of {from_log(abs(at), 3)} to 1 on ", ahead, ".")
    how = prose(
        muted("Each step is the log of how much likelier one class makes that clue than the other does.")
    )
    return [section("Where the evidence leads", chart, ending, how)]


def _name(explanation: Explanation, term: int) -> str:
    group, i = explanation.locate(term)
    times = "" if group.power[i] == 1 else f" × {number(group.power[i], 3)}"
    return clipped(spelt(group.name(i))) + times
