"""What each column holds."""

from typing import Literal

Kind = Literal["text", "count", "category", "number", "ignore"]
