"""Where a handler writes a file for the page, which takes it away with `engine.takeFile`."""

import tempfile
from pathlib import Path


def outgoing(name: str) -> Path:
    """Each name has one path, so a file that was never taken is replaced by the next."""
    return Path(tempfile.gettempdir(), f"clearbayes-{name}")
