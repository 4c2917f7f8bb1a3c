"""The source of the event models in use, each beside its formula."""

import inspect
import re
import sys

from ...classifier.table_model import TableModel
from ...explain.factors import rule
from ...models import posterior
from ...models.event_model import EventModel
from ...views.blocks import across, footnote, section
from ...views.mathml import call, formula, frac, given, over_all, row, var
from ...views.shapes import Block, Code


def source_blocks(fitted: TableModel) -> list[Block]:
    """Each model's file, then those of the models and the formulas that it builds on."""
    blocks: list[Block] = []
    shown = {EventModel.__module__}
    for model in dict.fromkeys(group.model_type for group in fitted.groups):
        kind = model.factor_kind
        owners = [*(base for base in model.__mro__ if issubclass(base, EventModel)), kind.formula]
        modules = [name for name in dict.fromkeys(owner.__module__ for owner in owners) if name not in shown]
        shown.update(modules)
        meaning = section("", formula(*rule(kind)), footnote(kind.meaning))
        source = section("", *map(_code, modules))
        blocks.append(section(f"The {model.__name__} model", across(meaning, source)))
    c, k = var("c"), var("k")
    bayes = frac(call("exp", var("s", c)), row(over_all("∑", k), call("exp", var("s", k))))
    meaning = section(
        "",
        formula(var("s", c), "=", call("ln", call("P", c)), "+", call("ln", given(var("x"), c))),
        formula(given(c, var("x")), "=", bayes),
        footnote("The best score is subtracted from all scores first, so that exp cannot underflow."),
    )
    return [*blocks, section("The posterior", across(meaning, _code(posterior.__name__)))]


def _code(name: str) -> Code:
    """A module's source from its first definition on."""
    source = inspect.getsource(sys.modules[name])
    imports = re.match(r"(?s).*?\n(?=class |def |@)", source)
    start = imports.end() if imports else 0
    return {"type": "code", "title": name.replace(".", "/") + ".py", "text": source[start:]}
