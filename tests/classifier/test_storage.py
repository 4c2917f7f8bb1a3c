"""Model files."""

import json
import random
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from clearbayes import InputError, NaiveBayes, load
from clearbayes.classifier.storage import checksum, loads

FROZEN = Path(__file__).with_name("model-v1.json")
ROWS = {
    "note": ["win cash", "cash prize", "lunch at noon", "see you at lunch"],
    "colour": ["red", "red", "blue", None],
    "size": [1.5, 2.5, 4.0, 6.0],
    "age": [20, 30, 40, 55],
    "height": [1.0, 2.0, 2.0, 3.0],
    "visits": [0, 1, 3, 5],
    "clicks": [3, None, 0, 1],
    "calls": [0, 1, 2, 2],
}


def frozen_model():
    columns = {"note": "text", "colour": "category", "size": "number", "clicks": "count", "calls": "count"}
    distributions = {"age": "binned", "height": "kernel", "visits": "poisson"}
    model = NaiveBayes(
        columns, alpha=0.5, distributions=distributions, bins=2, class_prior=[3, 1], var_smoothing=1e-9
    )
    return model.fit(ROWS, ["spam", "spam", "ham", "ham"])


@pytest.mark.parametrize("version", [1, 2])
def test_a_file_of_each_version_still_loads(version):
    loaded = load(FROZEN.with_name(f"model-v{version}.json"))
    assert loaded.var_smoothing == 1e-9
    assert_allclose(
        loaded.predict_joint_log_proba(ROWS), frozen_model().predict_joint_log_proba(ROWS), rtol=1e-13
    )


def test_a_loaded_model_predicts_identically_and_goes_on_learning(table, settings, tmp_path):
    X, y = table
    model = NaiveBayes(**settings).fit(
        {name: cells[:30] for name, cells in X.items()}, y[:30], [0.1, 3, 1] * 10
    )
    model.save(tmp_path / "model.json")
    loaded = load(tmp_path / "model.json")
    assert_array_equal(loaded.predict_log_proba(X), model.predict_log_proba(X))
    assert_array_equal(
        loaded.partial_fit(X, y).predict_log_proba(X), model.partial_fit(X, y).predict_log_proba(X)
    )
    assert [path.name for path in tmp_path.iterdir()] == ["model.json"]


@pytest.mark.parametrize(
    "y", [[2, 10], [False, True], [0.5, 1.0], ["__proto__", "日本\ud800"], [1, 2**70]], ids=ascii
)
def test_labels_and_extreme_numbers_survive(y, tmp_path):
    X = {"x": [1e280, -1e280, 3e279, 1e-200], "text": ["constructor", "👍", "a", "b"]}
    model = NaiveBayes({"text": "text"}, class_prior=dict(zip(y, [1, 3], strict=True))).fit(
        X, y * 2, [1e302] * 4
    )
    model.save(tmp_path / "m")
    loaded = load(tmp_path / "m")
    assert repr(loaded.classes_.tolist()) == repr(y)
    assert_array_equal(loaded.predict_proba(X), model.predict_proba(X))


def test_a_failed_save_leaves_the_earlier_file_whole(tmp_path, monkeypatch):
    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "model.json"
    path.write_text("earlier")
    monkeypatch.setattr("os.fsync", disk_full)
    with pytest.raises(OSError, match=r"No space.*model\.json"):
        frozen_model().save(path)
    assert [(p.name, p.read_text()) for p in tmp_path.iterdir()] == [("model.json", "earlier")]


def test_a_newer_file_says_so():
    with pytest.raises(ValueError, match=r"m\.json was saved by a newer version"):
        loads('{"format": "clearbayes-model", "version": 3}', "m.json")


def test_respacing_a_file_is_not_damage():
    text = json.dumps(json.loads(FROZEN.read_bytes()), indent=4, sort_keys=True)
    assert loads(text.encode("utf-8-sig"), "m").classes_.tolist() == ["ham", "spam"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: b"",
        lambda text: text[: len(text) // 2],
        lambda text: b"\x80\x04\x95 a pickle",
        lambda text: b"[]",
        lambda text: b"[" * 2000,
        lambda text: text.replace(b"0.5", b"0.6", 1),
        lambda text: text.replace(b"0.5", b"NaN", 1),
        lambda text: text.replace(b"cash", b"cosh"),
        lambda text: text.replace(b'"parts"', b'"ports"'),
    ],
)
def test_damage_is_reported(damage):
    with pytest.raises(ValueError, match=r"m\.json is damaged or is not a Clear Bayes model"):
        loads(damage(FROZEN.read_bytes()), "m.json")


def places(node):
    if isinstance(node, dict | list):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from places(node[key])


@pytest.mark.parametrize("version", [1, 2])
def test_a_forged_file_is_refused_or_works(version):
    rng, refused = random.Random(0), 0
    junk = [
        None,
        True,
        -1,
        0,
        0.5,
        7,
        1e-320,
        1e200,
        1e307,
        10**400,
        "",
        "text",
        [],
        [[]],
        [1, 2],
        {},
        {"a": 1},
    ]
    for _ in range(600):
        content = json.loads(FROZEN.with_name(f"model-v{version}.json").read_bytes())
        node, key = rng.choice(list(places(content)))
        if rng.random() < 0.2:
            del node[key]
        else:
            node[key] = rng.choice(junk)
        content["checksum"] = checksum(content)
        try:
            proba = loads(json.dumps(content), "m").predict_proba(ROWS)
        except InputError:
            refused += 1
        else:
            assert_allclose(np.sum(proba, axis=1), 1)
    assert 300 < refused < 600
