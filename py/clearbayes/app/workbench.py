"""A worker's copy of the document."""

from ..document import Setup, new_document


class Workbench:
    def __init__(self) -> None:
        self.setup: Setup = new_document("", [], 0, [])
        self.rows: list[list[str]] = []

    def set_up(self, setup: Setup) -> None:
        self.setup = setup

    def splice(self, start: int, remove: int, rows: list[list[str]]) -> None:
        self.rows = self.rows[:start] + rows + self.rows[start + remove :]
