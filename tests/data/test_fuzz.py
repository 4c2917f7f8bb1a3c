"""Damaged files give a table or a clear refusal. CLEARBAYES_FUZZ sets the number of rounds."""

import os
import random

import pytest

from clearbayes.data.labels import giveaways, guess_kind, guess_label
from clearbayes.data.read import reading_text
from clearbayes.jobs import finish

SEEDS = [
    'Title\n\ntext,size,label\n"a, ""b""\nc",1.5,x\nd e f,"1,200",y\ng h i,?,x\nTotal,3,\n',
    'x\t"a b c\ny\td e f"\nx\t1 2 3\n',
    "a;b\n1.200;2,5\n(3);4%\n",
    "1 2 a\n3 4 b\n5 6 a\n",
    "@relation r\n@attribute 'a b' string\n@attribute c {x,y}\n@data\n'p\\'q',x\n{0 r, 1 y},{2}\n",
    '{"a": "b", "c": {"d": [1, null]}}\n{"a": 2.5}\n',
]
SPLINTERS = [*"\"',;|\t\r\n {}[]%\\?-.0²é東\0\ufeff", "\n\n", "sep=", "@data\n", "9" * 5000, "\\ud800", ""]


def damaged(rng, text):
    for _ in range(rng.randint(1, 6)):
        start = rng.randint(0, len(text))
        stop = start + rng.choice([0, 0, 1, 3, 20, 200])
        text = text[:start] + rng.choice([rng.choice(SPLINTERS), text[start:stop] * 2]) + text[stop:]
    return text


@pytest.mark.parametrize("seed", range(len(SEEDS)))
def test_damaged_text_gives_a_table_or_a_sentence(seed):
    rng, tables = random.Random(seed), 0
    for _ in range(int(os.environ.get("CLEARBAYES_FUZZ", 300))):
        text = damaged(rng, SEEDS[seed])
        choices = {
            "header": rng.choice([None, None, True, False]),
            "separator": rng.choice([None, None, " ", ""]),
        }
        try:
            table = finish(reading_text(text, **choices))
        except ValueError as error:
            # Python's own messages start in lower case and have no full stop.
            assert str(error)[0].isupper() and str(error).endswith("."), repr(text)
            continue
        tables += 1
        assert len(table) and {len(column) for column in table.columns} == {len(table)}, repr(text)
        assert len(set(table.names)) == len(table.columns) and all(table.names), repr(text)
        kinds = {name: guess_kind(table, at) for at, name in enumerate(table.names)}
        assert giveaways(table, kinds, guess_label(table)).keys() <= kinds.keys()
    assert tables
