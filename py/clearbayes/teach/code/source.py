"""The source of the event models in use, each beside its formula."""

import inspect
import re
import sys

from ...classifier.fitted import Fitted
from ...classifier.terms import Role
from ...explain.factors import rule
from ...models import likelihood, posterior
from ...views.blocks import across, muted, prose, section
from ...views.mathml import call, formula, frac, given, over_all, row, var, word
from ...views.shapes import Block, Code

_ROLES: dict[str, Role] = {
    "Multinomial": "word",
    "Bernoulli": "absent",
    "Complement": "complement",
    "Categorical": "category",
    "Binned": "bin",
    "Gaussian": "gaussian",
    "Kernel": "kernel",
    "Poisson": "poisson",
}


def source_blocks(fitted: Fitted) -> list[Block]:
    blocks: list[Block] = []
    roles = {}
    for model in dict.fromkeys(type(part.likelihood) for part in fitted.parts):
        role = roles[model] = _ROLES[model.__name__]
        if found := rule(role, bernoulli=False):
            meaning = section("", formula(*found[0]), prose(muted(found[1])))
            blocks.append(section(f"The {model.__name__} model", across(meaning, _code(model.__module__))))
    if set(roles.values()) - {"gaussian", "kernel", "poisson"}:
        ratio = frac(
            row(word("count"), "+", var("α")), row(word("total"), "+", var("α"), "×", word("outcomes"))
        )
        meaning = section(
            "", formula(var("P"), "=", ratio), prose(muted("Every counted probability is this."))
        )
        blocks.append(section("Smoothing", across(meaning, _code(likelihood.__name__))))
    c, k = var("c"), var("k")
    bayes = frac(call("exp", var("s", c)), row(over_all("∑", k), call("exp", var("s", k))))
    meaning = section(
        "",
        formula(var("s", c), "=", call("ln", call("P", c)), "+", call("ln", given(var("x"), c))),
        formula(given(c, var("x")), "=", bayes),
        prose(muted("The best score is taken off first, so that nothing underflows.")),
    )
    return [*blocks, section("The posterior", across(meaning, _code(posterior.__name__)))]


def _code(name: str) -> Code:
    """A module's source from its first definition on."""
    source = inspect.getsource(sys.modules[name])
    imports = re.match(r"(?s).*?\n(?=class |def |@)", source)
    return {
        "type": "code",
        "title": name.replace(".", "/") + ".py",
        "text": source[imports.end() if imports else 0 :],
    }
