"""An account of tuning: what it chose, and what that gained."""

from ..document import Tuning
from ..numerals import counted, fixed
from .blocks import across, grid, muted, prose, section
from .scorecard import share, span_of
from .views import Block


def account(record: Tuning) -> list[Block]:
    size = record["rows"]
    rows = (
        [name, share(score["right"] / size), span_of(score["right"], size), fixed(score["log_loss"])]
        for name, score in (("Untuned", record["untuned"]), ("Tuned", record["tuned"]))
    )
    scores = grid("Before and after tuning", ["model", "accuracy", "95% interval", "log loss"], rows)
    how = f"Both are calibrated, and scored on the same {counted(size, 'row')}, which took no part in tuning."
    return [
        across(
            section("What was chosen", *map(prose, record["choices"])),
            section("Before and after", scores, prose(muted(how))),
        )
    ]
