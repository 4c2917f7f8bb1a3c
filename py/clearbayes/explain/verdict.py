"""The result in one sentence, and why any class is impossible."""

import numpy as np

from ..classifier.explanation import Explanation
from ..models.posterior import favours_no_class, tie_tolerance
from ..numerals import counted
from ..views.blocks import listed, named, notice, spelt, strong
from ..views.shapes import Line, Notice, Span
from ..views.text import clipped, quoted

MOST_NAMED = 3


def verdict(explanation: Explanation) -> Line:
    if not explanation.possible:
        return [strong("Every class is impossible"), ": each has a factor of 0. Raise alpha above 0."]
    winners = winning(explanation)
    if len(explanation.classes) == 1:
        return ["There is only one class, ", *_classes(explanation, winners), ", so it always wins."]
    if not explanation.informed and favours_no_class(explanation.logs[:, 0], explanation.evidence)[0]:
        given = any(left.reason != "missing" for left in explanation.left_out)
        why = "nothing here tells the classes apart" if given else "the query is empty"
        return [strong("No evidence"), f": {why}, so the posterior is the prior."]
    if len(winners) > 1:
        return [strong("A tie"), " between ", *_classes(explanation, winners), ": their scores are equal."]

    best, rival = explanation.likeliest(2)
    winner = named(clipped(str(explanation.classes[best])), best)
    margins = np.nan_to_num(explanation.logs[best] - explanation.logs[rival], neginf=-1e300, posinf=1e300)[1:]
    negligible = tie_tolerance(explanation.joint[best])
    order = np.argsort(-margins, kind="stable")
    helping = [_clue(explanation, t + 1) for t in order[:2] if margins[t] > negligible]
    against = [_clue(explanation, t + 1) for t in order[-1:] if margins[t] < -negligible]
    if margins.clip(-1e290, 1e290).sum() <= negligible:
        leaning: Line = (
            [f", though {against[0]} points to ", *_classes(explanation, [rival])] if against else []
        )
        return ["The prior decides for ", winner, *leaning, "."]
    outweighed = f", outweighing {against[0]}" if against else ""
    return [*listed(helping), " points to " if len(helping) == 1 else " point to ", winner, f"{outweighed}."]


def winning(explanation: Explanation) -> list[int]:
    """The likeliest class, or all those that tie."""
    shares = list(explanation.posterior.values())
    best = max(shares)
    return [c for c, share in enumerate(shares) if share == best]


def impossibilities(explanation: Explanation) -> list[Notice]:
    ruled_out = np.flatnonzero(np.isneginf(explanation.logs).any(axis=1)).tolist()
    notices = []
    for c in ruled_out[: MOST_NAMED if len(ruled_out) <= MOST_NAMED else 1]:
        term = int(np.isneginf(explanation.logs[c]).argmax())
        group, i = explanation.locate(term)
        why = group.kind.why_zero.format(clue=_clue(explanation, term), value=quoted(spelt(group.values[i])))
        more = f" So are {counted(len(ruled_out) - 1, 'other')}." if len(ruled_out) > MOST_NAMED else ""
        notices.append(notice("warning", *_classes(explanation, [c]), f" is impossible: {why}.{more}"))
    return notices


def _clue(explanation: Explanation, term: int) -> str:
    group, i = explanation.locate(term)
    if group.kind.event == "absence":
        return f"the absence of {quoted(spelt(group.values[i]))}"
    return quoted(spelt(group.name(i)), 60)


def _classes(explanation: Explanation, classes: list[int]) -> Line:
    spans: list[Span] = [named(clipped(str(explanation.classes[c])), c) for c in classes[:MOST_NAMED]]
    if len(classes) > MOST_NAMED:
        spans.append(counted(len(classes) - MOST_NAMED, "other"))
    return listed(spans)
