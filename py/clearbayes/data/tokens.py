"""Text to tokens."""

from typing import Literal

Tokenizer = Literal["default", "sklearn", "spaces"]
Features = Literal["words", "word_pairs", "characters"]
