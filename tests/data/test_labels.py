import pytest

from clearbayes.data.cells import read_labels
from clearbayes.data.labels import (
    giveaways,
    guess_label,
    label_problem,
    lookalike_notes,
    spelling_notes,
)
from clearbayes.data.matching import match_columns
from clearbayes.data.table import Reading, Table

LABELS = ["won", "lost"] * 50
NOISE = [str(i * i % 37 + 0.5) for i in range(100)]
PROSE = [f"a message about thing {i}" for i in range(100)]
COLOURS = ["red", "green", "blue", "red"][:3] * 33 + ["red"]


def table(header=True, **columns):
    return Table(list(columns), list(columns.values()), reading=Reading(header=header))


@pytest.mark.parametrize(
    ("columns", "label"),
    [
        ({"a": COLOURS, "Label": LABELS, "b": COLOURS}, "Label"),
        ({"a": PROSE, "label": [""] * 100, "b": COLOURS}, "label"),
        ({"a": COLOURS, "b": NOISE, "c": LABELS}, "c"),
        ({"a": LABELS, "b": COLOURS, "c": NOISE}, "a"),
        ({"topic": PROSE, "b": LABELS, "c": NOISE}, "b"),
        ({"a": COLOURS, "b": [str(i % 10) for i in range(100)]}, "b"),
        ({"label": [str(i % 1000) for i in range(3000)], "b": PROSE * 30}, "label"),
        ({"x": list("123789"), "y": list("132798"), "kind": list("aaabbb")}, "kind"),
        ({"a": ["spam", "ham"], "b": ["win cash", "see you"]}, "a"),
    ],
)
def test_the_label_is_guessed(columns, label):
    assert guess_label(table(**columns)) == label


def test_a_label_needs_classes():
    assert label_problem("a", [str(i % 1000) for i in range(3000)]) is None
    assert "free text" in label_problem("a", PROSE)
    assert "“a” has over 1,000 values" in label_problem("a", list(map(str, range(50_000))))


def test_columns_that_give_the_label_away_are_flagged():
    columns = {
        "code": [label[0] for label in LABELS],
        "fee": [x if label == "won" else "" for x, label in zip(NOISE, LABELS, strict=True)],
        "rank": [str(i + 1000 * (i % 2)) for i in range(100)],
        "tagged": [f"{text} [{label}]" for text, label in zip(PROSE, LABELS, strict=True)],
        "colour": COLOURS,
        "noise": NOISE,
        "prose": PROSE,
    }
    kinds = dict(
        zip(columns, ["category", "number", "number", "text", "category", "number", "text"], strict=True)
    )
    assert list(giveaways({**columns, "y": LABELS}, kinds, "y")) == ["code", "fee", "rank", "tagged"]
    assert not giveaways({**columns, "y": ["a"] * 98 + ["b", "b"]}, {"colour": "category"}, "y")


def test_spellings_are_pointed_out():
    assert "“won” is written in 2 ways" in spelling_notes(read_labels([*LABELS, "WON "]))[0]
    notes = lookalike_notes(table(a=["red", "Red"], b=["x", "y"]), {"a": "category", "b": "category"}, "y")
    assert len(notes) == 1
    assert "“Red”, “red”" in notes[0]


def test_a_second_file_is_matched_by_name():
    names = ["id", "Fee paid", "colour", "y"]
    matched = match_columns(table(extra=PROSE, colour=COLOURS, fee_paid=NOISE), names, "y", ["id"])
    assert (matched.items(), matched.notes) == ([("Fee paid", NOISE), ("colour", COLOURS)], [])
    matched = match_columns(table(colour=COLOURS, Y=LABELS), names, "y", ["id"])
    assert (matched["Fee paid"], matched["y"]) == ([""] * 100, LABELS)
    assert "lacks “Fee paid”" in matched.notes[0]
    assert match_columns(table(n=NOISE, body=PROSE), ["text", "y"], "y")["text"] == PROSE
    with pytest.raises(ValueError, match="none of the model's columns"):
        match_columns(table(other=PROSE), names, "y")


def test_without_a_header_columns_are_matched_by_position():
    bare = table(header=False, p=NOISE, q=COLOURS)
    assert match_columns(bare, ["y", "a", "b"], "y").items() == [("a", NOISE), ("b", COLOURS)]
    assert match_columns(bare, ["a", "y"], "y").items() == [("a", NOISE), ("y", COLOURS)]
    unnamed = ["column 1", "column 2"]
    assert match_columns(table(text=PROSE), unnamed, "column 1").items() == [("column 2", PROSE)]
    assert match_columns(table(id=NOISE, text=PROSE), unnamed, "column 2").items() == [("column 1", PROSE)]
    with pytest.raises(ValueError, match="has 2 columns and the training table 5"):
        match_columns(bare, list("abcdy"), "y")
