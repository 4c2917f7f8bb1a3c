"""A script for scikit-learn that gives the page's numbers, where scikit-learn can."""

import re
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ...classifier.explanation import Explanation
from ...classifier.parts.bags import BagPart, TextPart
from ...classifier.parts.category import CategoryPart
from ...classifier.parts.numbers import GaussianPart
from ...classifier.parts.part import Part
from ...data.tokens import tokens
from ...models.bernoulli import Bernoulli
from .script import Problem, literal, report


class Inexpressible(Exception):
    """Completes the sentence "scikit-learn cannot give these numbers: ..."."""


@dataclass
class _Piece:
    """One part as scikit-learn has it. Its lines define `train` and `test`."""

    estimator: str
    arguments: str
    lines: list[str]
    imports: list[str] = field(default_factory=list)


def sklearn_script(problem: Problem, explanation: Explanation) -> str:
    fitted, options = problem.fitted, problem.fitted.options
    if not explanation.possible:
        raise Inexpressible("every class is impossible")
    pieces = [piece for part in fitted.parts if (piece := _piece(part, problem))]
    if not pieces:
        raise Inexpressible("it needs at least one value in the query that the model knows")
    tempered = not np.array_equal(explanation.scores, explanation.untempered().scores)
    learned = options.fit_prior and options.class_prior is None and not options.prior_alpha
    estimators = ", ".join(sorted({piece.estimator for piece in pieces}))
    imports = {
        f"from sklearn.naive_bayes import {estimators}",
        *(i for piece in pieces for i in piece.imports),
    }
    lines = [
        *problem.standard_imports(),
        "import numpy as np",
        *sorted(imports),
        "",
        *problem.data_lines(),
        "",
    ]
    if options.alpha_for(1) == 0 or np.isinf(fitted.log_prior).any():
        lines += ['np.seterr(divide="ignore")  # the log of 0 is meant', ""]

    if len(pieces) == 1 and learned and not tempered and pieces[0].estimator != "ComplementNB":
        (piece,) = pieces
        fit = f"model = {piece.estimator}({piece.arguments}).fit(train, y)"
        return "\n".join([*lines, *piece.lines, fit, *report("test"), ""])

    lines.append("classes, rows = np.unique(y, return_counts=True)")
    prior = "rows / rows.sum()" if learned else literal(np.exp(fitted.log_prior).tolist())
    lines.append(f"score = np.log({prior})")
    for piece in pieces:
        even = (
            "priors=np.ones(len(rows)) / len(rows)" if piece.estimator == "GaussianNB" else "fit_prior=False"
        )
        lines += ["", *piece.lines, f"model = {piece.estimator}({piece.arguments}, {even}).fit(train, y)"]
        lines.append("score += model.predict_joint_log_proba(test)[0]")
    lines += ["", *([f"score /= {options.temperature!r}  # the temperature"] if tempered else [])]
    lines += ["odds = np.exp(score - score.max())"]
    lines += ["posterior = dict(zip(classes.tolist(), (odds / odds.sum()).tolist()))", "print(posterior)"]
    return "\n".join([*lines, ""])


def _piece(part: Part[Any, Any], problem: Problem) -> _Piece | None:
    """None where the query gives the part nothing."""
    asked = [name for name in part.columns if problem.query[name][0] not in (None, "")]
    if not asked:
        return None
    for name in asked:
        if None in problem.X[name]:
            raise Inexpressible(f"its models refuse missing values, and “{name}” has some")
    if isinstance(part, GaussianPart):
        return _gaussian(part, asked)
    if isinstance(part, CategoryPart):
        return _categorical(part, problem)
    if isinstance(part, BagPart):
        return _bag(part, problem, asked)
    raise Inexpressible(f"it has no {part.name} model for number columns")


def _stacked(columns: list[str]) -> list[str]:
    return [
        f"columns = {literal(columns)}",
        "train = np.column_stack([X[name] for name in columns])",
        "test = np.column_stack([query[name] for name in columns])",
    ]


def _gaussian(part: GaussianPart, asked: list[str]) -> _Piece | None:
    model = part.likelihood
    used = [j for j, name in enumerate(part.columns) if name in asked and model.informative[j]]
    if not used:
        return None
    if part.options.ddof:
        raise Inexpressible("it always divides the variance by n")
    if model.borrowed[:, used].any():
        raise Inexpressible("it does not lend the pooled variance to a class with one value")
    if not part.options.var_smoothing and not part.statistics.deviation[:, used].all():
        raise Inexpressible("without variance smoothing it turns a variance of 0 into NaN")
    if not 1e-150 < model.deviation[:, used].min() <= model.deviation[:, used].max() < 1e150:
        raise Inexpressible("the squares of these numbers are too large or too small for it")
    epsilon, largest = model.epsilon[used], part.statistics.overall().variance()[used].max()
    if not np.allclose(epsilon, epsilon[0], rtol=1e-12, atol=0):
        raise Inexpressible("it adds one variance to all columns, which drowns those here in smaller units")
    smoothing = float(f"{epsilon[0] / largest:.14g}")
    return _Piece("GaussianNB", f"var_smoothing={smoothing!r}", _stacked([part.columns[j] for j in used]))


def _categorical(part: CategoryPart, problem: Problem) -> _Piece | None:
    name = part.columns[0]
    if problem.query[name][0] not in problem.X[name]:
        return None
    lines = [
        "encoder = OrdinalEncoder()",
        f"train = encoder.fit_transform([[value] for value in X[{name!r}]])",
        f"test = encoder.transform([query[{name!r}]])",
    ]
    imports = ["from sklearn.preprocessing import OrdinalEncoder"]
    return _Piece("CategoricalNB", f"alpha={part.likelihood.ratio.alpha!r}", lines, imports)


def _bag(part: BagPart, problem: Problem, asked: list[str]) -> _Piece | None:
    options, model = part.options, part.likelihood
    alpha = (model.present if isinstance(model, Bernoulli) else model.ratio).alpha
    if not part.lexicon.size:
        return None
    if alpha == 0:
        raise Inexpressible("with alpha 0 it turns a count of 0 into NaN")
    if options.tally in ("scaled", "tfidf"):
        raise Inexpressible("it weighs and scales words in another way")
    if part.smooths_unknown:
        raise Inexpressible("it always drops unknown words")
    estimator, arguments = f"{type(model).__name__}NB", f"alpha={alpha!r}"
    if isinstance(part, TextPart):
        if isinstance(model, Bernoulli) and not all(map(str.strip, problem.X[asked[0]])):
            raise Inexpressible("it reads a blank text as lacking every word, not as missing")
        return _Piece(estimator, arguments, *_vectorised(part, problem))
    if len(asked) < len(part.columns):
        raise Inexpressible("it needs every count in the query")
    lines = _stacked([part.columns[j] for j in part.lexicon.words.tolist()])
    if options.tally == "binary":
        lines.append("train, test = train.clip(max=1), test.clip(max=1)")
    return _Piece(estimator, arguments, lines)


def _vectorised(part: TextPart, problem: Problem) -> tuple[list[str], list[str]]:
    options, name = part.options, part.columns[0]
    text, imports = options.text, ["from sklearn.feature_extraction.text import CountVectorizer"]
    documents = [*problem.X[name], *problem.query[name]]
    if text.tokenizer == "sklearn" and text.features == "words" and not text.stop_words:
        arguments = []
    elif problem.inline and all(tokens(d, text) == re.findall(r"\w+", d.lower()) for d in documents):
        arguments = [r'token_pattern=r"\w+"']
    else:
        stops = f", frozenset({options.stop_words!r})" if options.stop_words else ""
        arguments = [
            f"analyzer=lambda text: tokens(text, TextOptions({text.tokenizer!r}, {text.features!r}{stops}))"
        ]
        imports.append("from clearbayes.data.tokens import TextOptions, tokens")
    arguments += ["binary=True"] * (options.tally == "binary") + [f"min_df={options.min_count}"] * (
        options.min_count > 1
    )
    lines = [
        f"words = CountVectorizer({', '.join(arguments)})",
        f"train = words.fit_transform(X[{name!r}])",
        f"test = words.transform(query[{name!r}])",
    ]
    return lines, imports
