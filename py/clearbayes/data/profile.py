"""What a table's first rows are like, so that a row of data can be told from a row of names."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, zip_longest

from .cells import NO_NUMBER
from .kinds import DATE, word_count
from .notation import readings

COMMON_NAME = re.compile(
    r"(?i)(?:.{0,20}[ _])?(?:text|message|label|class|category|target|id|name|type|sentiment|review|comment|"
    r"description|subject|body|sentence|tweet|content|title|date|topic|intent|query|outcome|result)s?|[vx]\d+"
)


def is_figure(cell: str) -> bool:
    """Whether a cell is a number or a date."""
    return readings(cell) != (None, None) or bool(DATE.fullmatch(cell))


class Profile:
    """Sorts the first `width` columns into figures, categories and texts, using the rows from `start` on."""

    def __init__(self, rows: Sequence[list[str]], start: int, width: int) -> None:
        self.width = width
        self.figures: set[int] = set()
        self.categories: dict[int, Counter[str]] = {}  # in how many different rows each category appears
        self.texts: dict[int, float] = {}  # for each column of text, the mean number of words
        distinct_rows = set(map(tuple, rows))
        for at, column in zip(range(width), zip_longest(*rows[start:], fillvalue=""), strict=False):
            cells = [cell for cell in map(str.strip, column) if cell not in NO_NUMBER]
            some = cells[:: len(cells) // 20 + 1]
            if not some:
                continue
            words = sum(word_count(cell[:200]) for cell in some) / len(some)
            if sum(map(is_figure, some)) > 0.7 * len(some):
                self.figures.add(at)
            elif len(set(cells)) <= 0.5 * len(cells) or (words < 2 and len(set(cells)) < len(cells) < 20):
                values = (row[at].strip().casefold() for row in distinct_rows if at < len(row))
                self.categories[at] = Counter(values)
            elif words >= 2:
                self.texts[at] = words

    @property
    def longest_text(self) -> int | None:
        """The column with the longest texts."""
        return max(self.texts, key=self.texts.__getitem__, default=None)

    def fits(self, row: Sequence[str]) -> bool:
        """Whether a row has the table's width, with figures and known categories where they belong."""
        return (
            len(row) >= self.width
            and not any(row[self.width :])
            and all(is_figure(row[at]) or row[at].strip() in NO_NUMBER for at in self.figures)
            and all(row[at].strip().casefold() in seen or not row[at] for at, seen in self.categories.items())
        )

    def header_score(self, row: Sequence[str]) -> float:
        """The evidence that one of the profiled rows names the columns: above 0 for, below 0 against."""
        stripped = map(str.strip, row[: self.width])
        cells = [(at, cell) for at, cell in enumerate(stripped) if cell not in NO_NUMBER]
        figures = [cell for _, cell in cells if is_figure(cell)]
        # Columns may be named by numbers, such as years, so many figures count for no more than a few.
        evidence = 1.0 if _counts_up(figures) else -min(2.5, len(figures))
        for at, cell in cells:
            if at in self.categories and self.categories[at][cell.casefold()] > 1:
                evidence -= 2
            elif is_figure(cell):
                continue
            elif at in self.figures:
                evidence += 2
            elif COMMON_NAME.fullmatch(cell):
                evidence += 2 if word_count(cell) <= 2 else 0
            elif at in self.categories:
                evidence += 3 if cell.endswith("?") else 1  # a survey's question, above its answers
            elif word_count(cell[:200]) > 1 or cell[-1] in ".!?。":
                evidence -= 1.5 if word_count(cell[:200]) > 2 else 0.5
            elif self.width > 1:
                evidence += 0.25
        return evidence


def _counts_up(figures: list[str]) -> bool:
    """Whether figures run 0, 1, 2, 3... as a data frame's default names do, or year by year."""
    if len(figures) < 2 or not all(figure.isdecimal() for figure in figures):
        return False
    rise_by_one = all(int(b) - int(a) == 1 for a, b in pairwise(figures))
    return rise_by_one and (figures[:4] == list("0123") or len(figures[0]) == 4)
