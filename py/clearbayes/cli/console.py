"""Results go to standard output, and everything else to standard error."""

import os
import sys
from collections.abc import Iterable

from ..errors import InputError
from ..jobs import Job, T, finish_with_bar


class Console:
    """On a terminal, notes show at once. Elsewhere they wait for success, so that a failure is one line."""

    def __init__(self) -> None:
        self.quiet = False
        self._notes: list[str] = []

    @property
    def progress(self) -> bool:
        return not self.quiet and bool(sys.stderr and sys.stderr.isatty())

    def run(self, job: Job[T]) -> T:
        return finish_with_bar(job, self.progress)

    def note(self, *notes: str) -> None:
        if not self.quiet:
            self._notes += notes
        if self.progress:
            self.flush()

    def flush(self) -> None:
        while self._notes:
            _tell(self._notes.pop(0))

    def fail(self, error: Exception) -> None:
        if isinstance(error, MemoryError):
            text = "There is not enough memory for this. Try fewer rows or columns."
        elif isinstance(error, OSError) and error.strerror:
            text = f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
        else:
            text = str(error)
        _tell(f"clearbayes: {text}")

    def write(self, pieces: Iterable[str]) -> None:
        """Write the result as UTF-8, whatever the locale."""
        if sys.stdout is None:
            raise InputError("There is no standard output to write to.")
        try:
            for piece in pieces:
                sys.stdout.buffer.write(piece.encode(errors="replace"))
            sys.stdout.buffer.flush()
        except OSError as error:
            # Python flushes again as it exits, and would report the same failure with a traceback.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise InputError(f"The output stopped before the end: {error.strerror}.") from error


def _tell(text: str) -> None:
    """Print one line, without any control characters from a user's file that could affect the terminal."""
    if sys.stderr:
        print("".join(c if c.isprintable() else " " for c in text), file=sys.stderr)
