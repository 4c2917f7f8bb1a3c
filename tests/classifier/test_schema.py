"""The first rows settle how each column is read. Later rows give the model of one fit, or an error."""

import copy
import pickle
import random
import warnings

import numpy as np
import pytest
from numpy.testing import assert_allclose

from clearbayes import InputError, NaiveBayes, load, tune

COLUMNS = {
    "ages": lambda rng: rng.randint(18, 80),
    "ratings": lambda rng: rng.randint(1, 5),
    "mostly zero": lambda rng: rng.choice([0] * 9 + [rng.randint(1, 90)]),
    "fractions": lambda rng: rng.choice([1, 0, 2.5, 7.25, None]),
    "colours": lambda rng: rng.choice(["red", "Red", "blue", "green", ""]),
    "cities": lambda rng: rng.choice(["New York", "Paris", "San Jose", "Rome"]),
    "notes": lambda rng: " ".join(
        rng.choices(["win", "cash", "lunch", "at", "noon", "now"], k=rng.randint(1, 8))
    ),
    "regions": lambda rng: rng.choice(["NA", "NA", "NA", "US", "US", "EU"]),
    "commas": lambda rng: rng.choice(["2,345", "1,200", "3,100", "7,125", "6,500", "8,750", "12", "4,5"]),
    "points": lambda rng: rng.choice(["2.345", "1,200", "3.5", "12", "1.250", "9", "17"]),
}


@pytest.mark.parametrize("name", COLUMNS)
@pytest.mark.parametrize("way", ["stream", "merge"])
def test_batches_give_the_model_of_one_fit_or_an_error_that_names_the_column(name, way):
    agreed = 0
    for seed in range(30):
        rng = random.Random(seed)
        size = rng.choice([1, 3, 10, 80])
        cells = [COLUMNS[name](rng) for _ in range(size * rng.choice([2, 6]))]
        y = [rng.choice("ab") for _ in cells]
        batches = [({name: cells[at : at + size]}, y[at : at + size]) for at in range(0, len(y), size)]
        try:
            model = NaiveBayes().fit(*batches[0])
            for batch in batches[1:]:
                model = (
                    model.partial_fit(*batch) if way == "stream" else model.merge(NaiveBayes().fit(*batch))
                )
        except InputError as error:
            assert repr(name) in str(error)
            continue
        whole = NaiveBayes().fit({name: cells}, y)
        assert model.kinds_ == whole.kinds_
        assert_allclose(model.predict_proba({name: cells}), whole.predict_proba({name: cells}), atol=1e-9)
        agreed += 1
    assert agreed >= 5


def test_a_later_decimal_comma_is_refused_even_after_saving(tmp_path):
    thousands = {"price": [f"2,{345 + i % 90}" for i in range(300)]}, ["a", "b"] * 150
    NaiveBayes().fit(*thousands).save(tmp_path / "model.json")
    model, comma = load(tmp_path / "model.json"), ({"price": ["4,5"]}, ["a"])
    for add in lambda: model.partial_fit(*comma), lambda: model.merge(NaiveBayes().fit(*comma)):
        with pytest.raises(InputError, match=r"'price' was read with a decimal point.*decimal comma"):
            add()
    assert model.class_count_.tolist() == [150, 150]
    assert str(model.schema_) == "price: number, with a decimal point"


def test_a_wrong_guess_says_how_to_put_it_right():
    model = NaiveBayes().partial_fit({"size": [1]}, ["a"])
    with pytest.raises(InputError, match=r"NaiveBayes\(columns=\{'size': 'number'\}\)"):
        model.partial_fit({"size": [2.5]}, ["b"])
    model = NaiveBayes({"size": "number"}).partial_fit({"size": [1]}, ["a"])
    assert model.partial_fit({"size": [2.5]}, ["b"]).predict({"size": [2.4]}).tolist() == ["b"]


def test_partitions_that_spell_a_label_differently_share_its_class():
    first = {"note": ["win cash now", "lunch at noon", "cash prize now"], "label": ["spam", "ham", "spam"]}
    second = {"note": ["win a prize"], "label": ["Spam"]}
    kinds = {"note": "text"}
    whole = NaiveBayes(kinds).fit({name: first[name] + second[name] for name in first}, "label")
    a, b = (NaiveBayes(kinds).fit(part, "label") for part in (first, second))
    for model in a.merge(b), b.merge(a), copy.copy(a).partial_fit(second, "label"):
        assert model.classes_.tolist() == ["ham", "spam"]
        assert_allclose(model.predict_proba(first), whole.predict_proba(first))


def test_labels_that_are_given_as_a_list_stay_exactly_as_they_are():
    a, b = NaiveBayes().fit(["x y"], ["spam"]), NaiveBayes().fit(["z"], ["Spam"])
    assert a.merge(b).classes_.tolist() == NaiveBayes().fit(["x y", "z"], ["spam", "Spam"]).classes_.tolist()


def test_na_as_a_label_is_read_alike_in_every_batch():
    places, alone = {"x": [1.5, 2.5], "label": ["EU", "NA"]}, {"x": [3.5, 4.5], "label": ["NA", "US"]}
    assert NaiveBayes().fit(places, "label").partial_fit(alone, "label").class_count_.tolist() == [1, 2, 1]


@pytest.mark.parametrize("rows", [1, 3, 40, 201])
@pytest.mark.parametrize("learn", ["fit", "partial_fit", "tune"])
def test_a_model_holds_no_rows_and_nothing_from_an_ignored_column(rows, learn, tmp_path):
    table = {
        "note": [f"Private Words a b c {i % 2}" for i in range(2 * rows)],
        "patient id": [f"P-{7_654_321 + i}" for i in range(2 * rows)],
        "secret": ["hidden"] * 2 * rows,
        "salary": [987_654 + 2 * i for i in range(2 * rows)],
    }
    y, kinds = ["a", "b"] * rows, {"secret": "ignore"}
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        model = (
            tune(table, y, columns=kinds) if learn == "tune" else getattr(NaiveBayes(kinds), learn)(table, y)
        )
    model.save(tmp_path / "model.json")
    for stored in pickle.dumps(model), (tmp_path / "model.json").read_bytes():
        assert [text for text in (b"Private Words", b"7654321", b"hidden") if text in stored] == []
    assert b"987654" not in pickle.dumps(model)


def test_a_column_that_counts_up_is_used_if_the_labels_follow_it():
    table, y = {"dose": list(range(1, 41))}, ["no"] * 20 + ["yes"] * 20
    with pytest.warns(UserWarning, match="'dose' counts up like a row number, but the labels follow it"):
        assert NaiveBayes().fit(table, y).score(table, y) == 1


@pytest.mark.parametrize(
    ("name", "y"), [("ticket", "ab" * 20), ("id", "a" * 20 + "b" * 20), ("n", "a" * 20 + "b" * 20)]
)
def test_a_row_number_is_ignored_but_never_in_silence(name, y):
    table = {name: list(range(1, 41)), "size": np.linspace(0, 1, 40)}
    with pytest.warns(UserWarning, match=f"'{name}' looks like .*, so it is ignored") as caught:
        assert NaiveBayes().fit(table, list(y)).kinds_[name] == "ignore"
    assert caught[0].filename == __file__
    with warnings.catch_warnings(action="error"):
        NaiveBayes({name: "ignore"}).fit(table, list(y))


@pytest.mark.parametrize(
    ("y", "message"),
    [
        (np.linspace(0, 1, 200), "are measurements"),
        (np.arange(200) % 70 / 3, "are measurements"),
        ([f"this is comment number {i}" for i in range(200)], "are free text"),
        ([f"order-{i}" for i in range(200)], "differ in nearly every row"),
    ],
)
def test_labels_that_are_not_classes_are_refused(y, message):
    table = {"x": np.linspace(0, 1, 200)}
    for learn in NaiveBayes().fit, tune:
        with pytest.raises(InputError, match=message):
            learn(table, y)
    assert len(NaiveBayes().partial_fit(table, y, classes=y).classes_) == len(set(y))
