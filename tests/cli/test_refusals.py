from pathlib import Path

import pytest

TRAIN = "train tickets.csv --label team -o new.json"
EVALUATE = "evaluate tickets.csv --label team"

FILES = {
    "empty.csv": "",
    "alike.csv": "text,label\nso good,a\nso bad,a\n",
    "blank.csv": "text,label\nso good,\nso bad,\n",
    "alone.csv": "label\na\nb\na\n",
    "other.csv": "x,y\n1,2\n3,4\n",
    "new.csv": "message,hours\nmy bug,2\n",
    "prose.csv": "text,label\n" + "".join(f"this is message number {i},a\n" for i in range(99)),
    "cut.json": '{"format":"clearbayes-model","version":1,"opt',
}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "required"),
        ("guess", "invalid choice"),
        ("train tickets.csv -o new.json", "--label"),
        (f"{TRAIN} --colour", "--colour"),
        ("train absent.csv --label 1 -o new.json", "absent.csv"),
        ("train folder --label 1 -o new.json", "folder"),
        ("train empty.csv --label 1 -o new.json", "empty"),
        ("train tickets.csv --label nope -o new.json", "no column “nope”"),
        ("train tickets.csv --label 9 -o new.json", "from 1 to 4"),
        ("train alike.csv --label label -o new.json", "Every row has the label “a”"),
        ("train blank.csv --label label -o new.json", "No row has a label"),
        ("train alone.csv --label label -o new.json", "only column"),
        ("train prose.csv --label text -o new.json", "free text"),
        ("train tickets.csv --label team -o folder", "is a folder"),
        ("train tickets.csv --label team -o absent/new.json", "no folder absent"),
        ("train tickets.csv --label team -o folder/../tickets.csv", "overwrite the input"),
        (f"{TRAIN} --ignore message --ignore hours", "nothing to learn from"),
        (f"{TRAIN} --distribution message=poisson", "“message” holds no numbers"),
        (f"{TRAIN} --kind hours", "NAME=VALUE"),
        (f"{TRAIN} --kind hours=large", "'large'"),
        (f"{TRAIN} --kind team=text", "is the label"),
        (f"{TRAIN} --alpha -1", "alpha"),
        (f"{TRAIN} --alpha nan", "alpha"),
        (f"{TRAIN} --prior tech=1", "none for “billing”"),
        (f"{TRAIN} --prior sales=1", "the classes are"),
        (f"{TRAIN} --prior tech=x", "needs a number"),
        (f"{TRAIN} --prior tech=-1 --prior billing=2", "prior"),
        (f"{TRAIN} --encoding martian", "martian"),
        (f"{TRAIN} --separator ab", "separator"),
        ("predict absent.json tickets.csv", "absent.json"),
        ("predict folder tickets.csv", "folder"),
        ("predict cut.json tickets.csv", "cut.json"),
        ("predict tickets.csv model.json", "tickets.csv"),
        ("predict model.json other.csv", "none of the model's columns"),
        ("predict model.json tickets.csv -o tickets.csv", "overwrite the input"),
        ("predict model.json tickets.csv -o model.json", "overwrite the input"),
        ("predict model.json tickets.csv --threshold 90", "from 0 to 1"),
        (f"{EVALUATE} --folds 1", "2 or more"),
        (f"{EVALUATE} --hold-out 1", "between 0 and 1"),
        (f"{EVALUATE} --folds 3 --leave-one-out", "not allowed with"),
        (f"{EVALUATE} --tune --leave-one-out", "at most 20 folds"),
        (f"{EVALUATE} --test new.csv", "no column “team”"),
        (f"{EVALUATE} --test new.csv -o new.csv", "overwrite the input"),
    ],
)
def test_bad_input_is_one_line_and_changes_no_file(clearbayes, line, cause):
    clearbayes("train tickets.csv --label team -o model.json")
    Path("folder").mkdir()
    for name, text in FILES.items():
        Path(name).write_text(text)
    before = {path: path.read_bytes() for path in Path().glob("*.*")}
    status, out, err = clearbayes(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert err.startswith("clearbayes: ")
    assert cause in err
    assert {path: path.read_bytes() for path in Path().glob("*.*")} == before
