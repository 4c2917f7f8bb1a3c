"""Rows and labels in the forms that people have them in."""

from datetime import timedelta

import numpy as np
import pytest

from clearbayes import (
    BernoulliNaiveBayes,
    CategoricalNaiveBayes,
    ComplementNaiveBayes,
    GaussianNaiveBayes,
    InputError,
    MultinomialNaiveBayes,
    NaiveBayes,
)
from clearbayes.data.table import Table

Y = ["a", "a", "b", "b"]


def test_a_category_in_any_spelling_and_any_batching():
    cells, query = ["Red", "red.", "BLUE", "blue"], {"c": ["RED", "Blue"]}
    first, second = (NaiveBayes({"c": "category"}).fit({"c": cells[i::2]}, Y[i::2]) for i in range(2))
    for model in NaiveBayes().fit({"c": cells}, Y), first.merge(second), second.merge(first):
        np.testing.assert_allclose(model.predict_proba(query), [[3 / 4, 1 / 4], [1 / 4, 3 / 4]])


def test_one_row_of_a_table_or_a_dict_is_explained():
    table = Table(["size", "kind"], [["1.5", "2", "8", "9"], Y])
    model = NaiveBayes().fit(table, np.array(Y))
    assert model.kinds_ == {"size": "number"}
    assert model.explain(table[2:3]).prediction == model.explain({"size": [8]}).prediction == "b"


def test_an_explanation_tells_of_a_borrowed_variance():
    why = NaiveBayes().fit({"age": [0, 2, 4, 10]}, ["a", "a", "a", "b"]).explain([9])
    assert str(why).endswith("b has only one value of “age”, so it borrows the pooled variance.")


def test_ties_among_many_classes_and_rows():
    sparse = pytest.importorskip("scipy.sparse")
    model = MultinomialNaiveBayes().fit(3 * np.eye(10), range(10))
    queries = np.tile([np.ones(10), np.arange(10) >= 4, np.arange(10) == 7], (40, 1))
    assert model.predict(sparse.csr_array(queries)).tolist() == [0, 4, 7] * 40
    with pytest.raises(ValueError, match="impossible for row 1"):
        model.set_params(alpha=0).fit(np.eye(10), range(10)).predict(sparse.csr_array(queries))


def test_an_infinity_is_no_category():
    with pytest.raises(ValueError, match="Column 'c', row 3: “inf” is infinite"):
        NaiveBayes().fit({"c": [0, 1, np.inf, 1]}, Y)


def test_the_labels_of_a_file_however_they_are_given():
    table = Table(["size", "kind"], [["1.5", "2", "8", "9"], ["a", "a", "b", "B "]])
    forms = (table, "kind"), (table, 2), (table, table["kind"]), (table.drop("kind"), table["kind"])
    for X, y in forms:
        model = NaiveBayes().fit(X, y)
        assert (model.class_count_.tolist(), model.kinds_, model.score(X, y)) == (
            [2, 2],
            {"size": "number"},
            1,
        )
    with pytest.raises(ValueError, match="label of row 2 is missing"):
        NaiveBayes().fit(table, ["a", "?", "b", "b"])


def test_a_table_in_scikit_learn_and_the_array_estimators():
    selection = pytest.importorskip("sklearn.model_selection")
    table = Table(["size"], [["1.5", "2", "8", "9"] * 3])
    for model in NaiveBayes(), GaussianNaiveBayes():
        assert selection.cross_val_score(model, table, Y * 3, cv=3).tolist() == [1, 1, 1]


def test_columns_names_unnamed_columns():
    rows = [[1, 2.5], [1, 3.0], [2, 9.0], [2, 8.0]]
    assert NaiveBayes({0: "category"}).fit(rows, Y).kinds_ == {"0": "category", "1": "number"}
    kinds = {"size": "category", "age": "number"}
    assert NaiveBayes(kinds).fit(rows, Y).kinds_ == kinds
    assert NaiveBayes({"id": "ignore"}).fit(["x y", "x", "z", "z w"], iter(Y)).kinds_ == {"text": "text"}


def test_a_model_of_plain_texts_takes_a_column_of_any_name():
    assert NaiveBayes().fit(["x y", "x", "z", "z w"], Y).predict({"message": ["z"]}).tolist() == ["b"]


def test_durations_and_declared_categories():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame(
        {"wait": [timedelta(seconds=s) for s in (1, 2, 30, 40)], "shop": pandas.Categorical([10, 25, 7, 300])}
    )
    assert NaiveBayes().fit(frame, Y).kinds_ == {"wait": "number", "shop": "category"}


@pytest.mark.parametrize(
    "model", [MultinomialNaiveBayes, BernoulliNaiveBayes, ComplementNaiveBayes, CategoricalNaiveBayes]
)
@pytest.mark.parametrize("kept", [1, 3])
def test_at_alpha_zero_a_class_of_no_weight_changes_nothing(model, kept):
    X, y = np.array([[1, 1, 0], [1, 0, 0], [1, 1, 0], [0, 1, 1]]), ["a", "b", "b", "c"]
    weighted = model(alpha=0).fit(X, y, sample_weight=np.arange(4) < kept).predict_proba([[1, 1, 1]])
    deleted = model(alpha=0).fit(X[:kept], y[:kept]).predict_proba([[1, 1, 1]])
    np.testing.assert_allclose(weighted[:, : deleted.shape[1]], deleted)


def test_a_label_column_of_numbers_keeps_them_and_leaves_out_its_blanks():
    model = NaiveBayes({"x": "number"}).fit({"x": [1, 2, 50, 8, 9], "y": [10, 10, None, 2, 2]}, "y")
    assert model.classes_.tolist() == [2, 10] and model.class_count_.tolist() == [2, 2]
    assert model.predict({"x": [1.5, 8.5]}).tolist() == [10, 2]


@pytest.mark.parametrize(
    ("X", "message"),
    [
        ("one text", "not one str"),
        ([{"a": 1}, [2], [3], [4]], "Give a dict for each row"),
        ({1: Y, "1": Y}, "Two columns have the same name"),
        ({"a": "text"}, "must hold a list of values"),
        ([[1, 2], [3, 4], [5], [6, 7]], "Row 3 does not have 2 values"),
    ],
)
def test_rows_in_no_known_form_are_refused_with_the_cause(X, message):
    with pytest.raises(InputError, match=message):
        NaiveBayes().fit(X, Y)
