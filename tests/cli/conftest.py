import csv
import io
from typing import NamedTuple

import pytest

from clearbayes.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return list(csv.reader(io.StringIO(self.out, newline="")))


@pytest.fixture
def clearbayes(tmp_path, monkeypatch, capsys):
    """Runs a command line in a folder that holds tickets.csv, of 60 labelled rows and one blank."""
    monkeypatch.chdir(tmp_path)
    lines = ["id,message,hours,team"]
    for i in range(60):
        team, words = [("billing", "refund invoice charge fee"), ("tech", "crash login error bug")][i % 2]
        message = f"my {words.split()[i % 7 % 4]} {['again', 'today', 'error', 'fee', 'now'][i % 5]}"
        team = {0: " Billing", 7: "billing"}.get(i, team)
        lines.append(f"T{i * 37},{message},{i % 11 + i % 2 * 2}.5,{team}")
    (tmp_path / "tickets.csv").write_text("\n".join([*lines, "T9,my login crash,4.5,\n"]))

    def run(line, *more):
        status = main([*line.split(), *more])
        return Outcome(status, *capsys.readouterr())

    return run
