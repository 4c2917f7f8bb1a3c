"""Input that carries names is matched by name: data frames, Series and dicts."""

from collections import Counter, namedtuple

import numpy as np
import pytest
from numpy.testing import assert_allclose

import clearbayes
from clearbayes import GaussianNaiveBayes, InputError, MultinomialNaiveBayes, NaiveBayes, load, tune
from clearbayes.evaluate import cross_validate, label

TABLE = {
    "length": [1.5, 2.0, None, 8.0, 9.5, 7.0],
    "colour": ["r", "r", "g", "g", None, "g"],
    "n": [9, 7, 8, 2, 4, 3],
}
Y = list("aaabbb")


def polars_frame(table):
    return pytest.importorskip("polars").DataFrame(table)


FORMS = {
    "polars": polars_frame,
    "lazy polars": lambda table: polars_frame(table).lazy(),
    "pandas": lambda table: pytest.importorskip("pandas").DataFrame(table),
    "structured": lambda table: np.array(
        list(zip(*table.values(), strict=True)), [(name, object) for name in table]
    ),
    "named tuples": lambda table: list(map(namedtuple("Row", table), *table.values())),
    "series": lambda table: [row for _, row in pytest.importorskip("pandas").DataFrame(table).iterrows()],
}


@pytest.mark.parametrize("form", FORMS)
def test_any_table_is_read_by_name(form):
    expected, swapped = NaiveBayes().fit(TABLE, Y).predict_proba(TABLE), dict(reversed(TABLE.items()))
    for model in (
        NaiveBayes().fit(FORMS[form](TABLE), Y),
        NaiveBayes().fit(FORMS[form](TABLE | {"y": Y}), "y"),
    ):
        assert model.kinds_ == {"length": "number", "colour": "category", "n": "number"}
        assert_allclose(model.predict_proba(FORMS[form](swapped)), expected)


def test_a_polars_frame_declares_categories_and_does_not_learn_its_own_label():
    polars = pytest.importorskip("polars")
    frame = polars.DataFrame(
        {"shop": polars.Series(["big one", "far away", "new place"] * 2, dtype=polars.Categorical), "y": Y}
    )
    model = NaiveBayes().fit(frame, frame["y"])
    assert model.kinds_ == {"shop": "category"}
    assert model.explain(frame[:1]).terms[1].value == "big one"


@pytest.mark.parametrize("form", ["polars", "pandas", "structured"])
def test_an_array_estimator_refuses_columns_in_another_order(form):
    table = {"a": [1.0, 2.0, 8.0, 9.0], "b": [5.0, 7.0, 1.0, 0.0]}
    model = GaussianNaiveBayes().fit(FORMS[form](table), [0, 0, 1, 1])
    assert model.predict(FORMS[form](table)).tolist() == [0, 0, 1, 1]
    with pytest.raises(InputError, match="same order"):
        model.predict(FORMS[form](dict(reversed(table.items()))))


@pytest.mark.parametrize("name", ["", "Gaussian", "Multinomial", "Complement", "Bernoulli", "Categorical"])
def test_a_prior_from_value_counts_is_matched_by_label(name):
    y = pytest.importorskip("pandas").Series(["spam", "spam", "spam", "ham"])
    for prior in y.value_counts(normalize=True), {"spam": 0.75, "ham": 0.25}:
        model = getattr(clearbayes, f"{name}NaiveBayes")(
            **{"priors" if name == "Gaussian" else "class_prior": prior}
        )
        assert_allclose(model.fit([[1], [2], [3], [4]], y).predict_proba([[None]]), [[0.25, 0.75]])


def test_a_prior_for_two_spellings_of_a_class_is_their_sum():
    table = {"x": [1.5, 2, 3, 4], "y": ["spam", "spam", "Spam", "ham"]}
    model = NaiveBayes(class_prior=Counter(table["y"])).fit(table, "y")
    assert_allclose(np.exp(model.class_log_prior_), [0.25, 0.75])


def test_an_alpha_for_each_column_is_matched_by_name():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"win": [3, 0], "lunch": [1, 2]})
    named = MultinomialNaiveBayes(alpha=pandas.Series({"lunch": 5.0, "win": 1.0})).fit(frame, [0, 1])
    assert_allclose(np.exp(named.feature_log_prob_[0]), [0.4, 0.6])


TEXTS, TOPICS = (
    ["win cash cash", "cash prize", "lunch at noon", "the text of lunch"],
    ["spam", "spam", "ham", "ham"],
)


@pytest.mark.parametrize(
    ("bag", "event_model"),
    [
        (lambda text: Counter(text.split()), "multinomial"),
        (lambda text: dict(Counter(text.split())), "multinomial"),
        (lambda text: dict.fromkeys(text.split(), True), "binary"),
    ],
    ids=["Counter", "River", "NLTK"],
)
def test_dicts_of_words_give_the_model_of_their_texts(bag, event_model, tmp_path):
    queries, bags = ["cash lunch cash zork", "zork", "text"], list(map(bag, TEXTS))
    expected = NaiveBayes(event_model=event_model).fit(TEXTS, TOPICS).predict_proba(queries)
    streamed = NaiveBayes({"text": "text"})
    for row, topic in zip(bags, TOPICS, strict=True):
        streamed.partial_fit([row], [topic])
    streamed.save(tmp_path / "model.json")
    for model in NaiveBayes().fit(bags, TOPICS), load(tmp_path / "model.json"):
        assert_allclose(model.predict_proba(list(map(bag, queries))), expected)
        assert model.explain(bag("prize zork")).left_out == [("text", "zork", "never seen")]
        assert label(model, [bag("prize")]).reasons(0) == ["prize"]
    assert cross_validate(NaiveBayes(), bags * 10, TOPICS * 10).accuracy == 1
    assert tune(bags * 10, TOPICS * 10).score(bags, TOPICS) == 1


def test_a_column_of_counters_is_text_beside_other_columns():
    table = {"words": [Counter(text.split()) for text in TEXTS], "size": [1.5, 2, 8, 9]}
    expected = NaiveBayes({"words": "text"}).fit(table | {"words": TEXTS}, TOPICS)
    assert_allclose(
        NaiveBayes().fit(table, TOPICS).predict_proba(table), expected.predict_proba(table | {"words": TEXTS})
    )
    with pytest.raises(InputError, match="row 2: 'a' has -1, not a count"):
        NaiveBayes().fit([Counter(a=1), Counter(a=-1)], [0, 1])


def test_a_key_that_a_row_lacks_is_missing_alone_as_in_a_batch():
    model, rows = (
        NaiveBayes().fit(TABLE, Y),
        [{"length": 2.0}, {"length": 8.0, "colour": "g", "n": 3, "id": 7}],
    )
    together = model.predict_proba(rows)
    assert_allclose(together[0], model.predict_proba({"length": [2.0], "colour": [None], "n": [None]})[0])
    assert_allclose([model.predict_proba([row])[0] for row in rows], together)
    for typed in [{"lenght": 2.0, "n": 3}], [rows[1], {"Length": 2.0, "n": 3}], [{"width": 2.0}]:
        with pytest.raises(InputError, match="The model has no column"):
            model.predict(typed)


def test_a_stream_of_dicts_may_drop_and_add_keys():
    rows, y = [{"a": 1.5}, {"a": 2.5, "b": "x"}, {"b": "y"}, {"a": 7.5, "b": "y"}, {"a": 9.0}], list("ppqqq")
    streamed = NaiveBayes()
    for row, topic in zip(rows, y, strict=True):
        streamed.partial_fit([row], [topic])
    assert_allclose(streamed.predict_proba(rows), NaiveBayes().fit(rows, y).predict_proba(rows))


def test_a_prior_counted_by_polars():
    shares = polars_frame({"y": list("bbba")})["y"].value_counts(normalize=True)
    assert_allclose(np.exp(NaiveBayes(class_prior=shares).fit(TABLE, Y).class_log_prior_), [0.25, 0.75])


def test_counted_words_match_a_text_in_any_case():
    texts, y = ["Win cash NOW now", "Lunch at noon"], ["spam", "ham"]
    counted, plain = (
        NaiveBayes().fit([Counter(text.split()) for text in texts], y),
        NaiveBayes().fit(texts, y),
    )
    for query in "win NOW", Counter(["WIN", "now"]):
        assert_allclose(counted.predict_proba([query]), plain.predict_proba(["win now"]))


def test_scoring_matches_labels_in_any_case_unless_the_model_tells_them_apart():
    model = NaiveBayes().fit(TABLE | {"y": Y}, "y")
    assert model.score(TABLE, list("AAABBB")) == 1
    assert NaiveBayes().fit(TABLE, list("aaaAAA")).score(TABLE, list("AAAAAA")) == 0.5


def test_labels_that_are_intervals_are_not_called_missing():
    bands = pytest.importorskip("pandas").cut([1, 2, 3, 7, 8, 9], 2)
    with pytest.raises(InputError, match="convert each Interval with str"):
        NaiveBayes().fit(TABLE, bands)
