"""The working: from counts to the posterior, as a student would write it."""

from dataclasses import dataclass

import numpy as np

from ..classifier.explanation import Explanation
from ..classifier.factors import NamedFactors
from ..models.posterior import relative_scores
from ..numerals import MINUS, counted, fixed, from_log, number
from ..views.blocks import across, listed, muted, notice, prose, section, spelt
from ..views.mathml import brackets, call, formula, frac, fraction, given, joined, num, power, row, var, word
from ..views.shapes import Block, Equation, Math
from ..views.text import clipped, quoted
from .evidence import evidence_chart
from .exact import exact_joint
from .factors import readable, remarks, rule, symbol_of, value_of, worked

MOST_CLASSES, MOST_TERMS, MOST_LEFT_OUT = 3, 10, 12
LONGEST_NAME = 18  # of a class, in the formula of each of its factors


def working(explanation: Explanation, exact: bool) -> list[Block]:
    """`exact` asks for fractions where there are any."""
    classes = explanation.likeliest(MOST_CLASSES)
    if len(explanation.classes) <= MOST_CLASSES:
        classes.sort()
    steps = _Working(explanation, exact, classes, [0, *explanation.strongest(classes, MOST_TERMS)])
    blocks: list[Block] = [
        section("1. The prior and each likelihood", *steps.factors()),
        section("2. Multiply", *map(steps.product, classes)),
        section("3. The same in logs", *map(steps.log_sum, classes)),
        section("4. Normalise", *steps.normalised()),
    ]
    if explanation.temperature != 1 and explanation.possible:
        blocks.append(section("5. Apply the temperature", *steps.tempered()))
    return blocks + evidence_chart(explanation)


@dataclass
class _Working:
    explanation: Explanation
    exact: bool
    classes: list[int]  # those shown
    terms: list[int]  # those shown, the prior first

    def __post_init__(self) -> None:
        self.labels = self.explanation.classes
        self.joint = self.explanation.joint
        self.rest = np.delete(self.explanation.logs, self.terms, axis=1)
        few = self.exact and len(self.labels) <= 12
        self.fractions = {
            c: exact_joint(self.explanation, c) if self.exact else None
            for c in (range(len(self.labels)) if few else self.classes)
        }

    def factors(self) -> list[Block]:
        located = [self.explanation.locate(term) for term in self.terms]
        blocks: list[Block] = []
        rules = {group.kind.meaning: rule(group.kind) for group, _ in located[1:]}
        if rules:
            blocks.append(
                across(*(section("", formula(*m), prose(muted(text))) for text, m in rules.items()))
            )
        blocks.append(across(*(self._card(located, c) for c in self.classes)))
        if len(self.labels) > len(self.classes):
            blocks.append(
                prose(muted(f"These are the likeliest {len(self.classes)} of {len(self.labels)} classes."))
            )
        if self.rest.size:
            others = counted(self.rest.shape[1], "weaker factor follows", "weaker factors follow")
            blocks.append(prose(muted(f"These factors tell the classes apart most. {others} as “the rest”.")))
        said = (text for term in self.terms for text in remarks(self.explanation, term, self.classes))
        blocks += [notice("info", text) for text in dict.fromkeys(said)]
        return blocks + self._left_out()

    def _card(self, located: list[tuple[NamedFactors, int]], c: int) -> Block:
        """One class's factors. If any name is long, each is given once, in the title."""
        label = self.labels[c]
        lines = [worked(group, i, c, label, self.exact) for group, i in located]
        title = clipped(str(label))
        if any(len(str(self.labels[shown])) > LONGEST_NAME for shown in self.classes):
            title = f"c\xa0=\xa0{title}"
            for line, (group, i) in zip(lines, located, strict=True):
                line[0] = symbol_of(group, i, "c")
        shown: list[Block] = []
        for line, (group, i) in zip(lines, located, strict=True):
            shown += [formula(step, class_index=c) for step in group.formula.earlier_steps(c, i)]
            shown.append(formula(*line, class_index=c))
        return section(title, *shown)

    def _left_out(self) -> list[Block]:
        by_reason: dict[str, list[str]] = {}
        for column, value, reason in self.explanation.left_out:
            name = column if "same" in reason else spelt(value) or column
            by_reason.setdefault(reason, []).append(quoted(name))
        blocks: list[Block] = []
        for why, names in by_reason.items():
            more = [f"{len(names) - MOST_LEFT_OUT:,} more"] if len(names) > MOST_LEFT_OUT else []
            blocks.append(prose(f"Left out as {why}: ", *listed(names[:MOST_LEFT_OUT] + more), "."))
        return blocks

    def product(self, c: int) -> Equation:
        factors = []
        for term in self.terms:
            group, i = self.explanation.locate(term)
            value, times = value_of(group, i, c, self.exact), group.power[i]
            factors.append(
                value if times == 1 else power(value if value["tag"] == "mn" else brackets(value), num(times))
            )
        if self.rest.size:
            factors.append(row(num(from_log(self.rest[c].sum())), word("\xa0(the rest)")))
        line: list[Math | str] = [self._score(c), "=", *joined("×", factors)]
        exact = readable(self.fractions[c])
        if exact is not None and len(factors) > 1:
            line += ["=", fraction(exact)]
        if exact is None or exact.denominator > 1:
            line += ["=" if exact is None else "≈", num(from_log(self.joint[c]))]
        return formula(*line, class_index=c)

    def log_sum(self, c: int) -> Equation:
        line: list[Math | str] = [row(var("ln"), word("\u2009"), self._score(c)), "="]
        addends = [(self.explanation.logs[c, term], self._power(term)) for term in self.terms] + (
            [(self.rest[c].sum(), 1.0)] if self.rest.size else []
        )
        for position, (log, times) in enumerate(addends):
            text = fixed(log / times)
            size = num(text.removeprefix(MINUS))
            term = size if times == 1 else row(num(times), "×", size)
            sign = MINUS if text.startswith(MINUS) else "+"
            line += [sign, term] if position else [num(text)]
        if self.rest.size:
            line.append(word("\xa0(the rest)"))
        if len(addends) > 1:
            line += ["=", num(fixed(self.joint[c]))]
        return formula(*line, class_index=c)

    def normalised(self) -> list[Block]:
        explanation = self.explanation
        if not explanation.possible:
            return [
                notice("warning", "Every score is 0, so the posterior would be 0 / 0. Raise alpha above 0.")
            ]
        everything = [self.fractions.get(c) for c in range(len(self.labels))]
        total = None if None in everything else sum(filter(None, everything))
        exact = self.exact and all(readable(self.fractions[c]) is not None for c in self.classes)

        def score(c: int) -> Math:
            value = self.fractions[c]
            return fraction(value) if exact and value is not None else num(from_log(self.joint[c]))

        addends = [score(c) for c in self.classes]
        if len(self.labels) > len(self.classes):
            others = np.logaddexp.reduce(np.delete(self.joint, self.classes))
            addends.append(row(num(from_log(others)), word("\xa0(other classes)")))
        plain = explanation.untempered()
        blocks: list[Block] = []
        for c in self.classes:
            line: list[Math | str] = [self._posterior(c), "=", frac(score(c), row(*joined("+", addends)))]
            own = self.fractions[c]
            if own and total and (share := readable(own / total)) is not None and share != 1:
                line += ["=", fraction(share)]
            blocks.append(formula(*line, *_equals(plain.percents[c]), class_index=c))
        return blocks

    def tempered(self) -> list[Block]:
        explanation, temperature = self.explanation, number(self.explanation.temperature)
        if np.array_equal(explanation.scores, explanation.untempered().scores):
            return [prose("The evidence favours no class, so the prior is left as it is.")]
        why = (
            "Naive Bayes treats related clues as independent, so it misjudges how sure to be. Each log "
            f"score, less the best, is divided by the temperature, {temperature}, and normalised again."
        )
        gaps = relative_scores(explanation.untempered().scores[None])[0]
        total = num(float(np.exp(gaps / explanation.temperature).sum()))
        blocks: list[Block] = [prose(why)]
        return blocks + [
            formula(
                self._posterior(c),
                "=",
                frac(call("exp", num(fixed(gaps[c])), "/", num(temperature)), total),
                *_equals(explanation.percents[c]),
                class_index=c,
            )
            for c in self.classes
        ]

    def _power(self, term: int) -> float:
        group, i = self.explanation.locate(term)
        return float(group.power[i])

    def _score(self, c: int) -> Math:
        return call("score", word(self.labels[c]))

    def _posterior(self, c: int) -> Math:
        return given(word(self.labels[c]), word("query"))


def _equals(percent: str) -> list[Math | str]:
    """A per cent that is only a bound, such as <0.01%, brings its own sign."""
    return [percent[0], num(percent[1:])] if percent[0] in "<>" else ["=", num(percent)]
