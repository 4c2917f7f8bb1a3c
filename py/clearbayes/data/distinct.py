"""Telling which of many keys or words are the same, without a Python object for each."""

import numpy as np
from numpy.typing import NDArray

from ..sparse import Ints

_GOLDEN = 0x9E3779B97F4A7C15  # 2^64 / φ: multiplying by it spreads keys evenly over the high bits
_LOW_BYTES = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64)
_LONGEST_COMPARED = 32  # bytes


def distinct(keys: NDArray[np.uint64]) -> tuple[Ints, Ints]:
    """A position that holds each distinct key, and each key's place in that list.

    Keys are hashed into a table, where one of those that share a slot stays. The keys equal to it are done,
    and the others go round again with another hash.
    """
    everywhere = np.arange(len(keys))
    owners, left, remaining, factor = np.empty_like(everywhere), everywhere, keys, _GOLDEN
    most_bits = 17  # a table that fits the cache comes first
    while len(left):
        bits, most_bits = min(len(left).bit_length() + 1, most_bits), 30
        slots = (remaining * np.uint64(factor) >> np.uint64(64 - bits)).astype(np.intp)
        table = np.empty(1 << bits, np.intp)
        table[slots] = left
        owners[left] = stayed = table.take(slots)
        left = left[keys.take(stayed) != remaining]
        remaining, factor = keys.take(left), factor * _GOLDEN % 2**64
    heads = np.flatnonzero(owners == everywhere)
    everywhere[heads] = np.arange(len(heads))
    return heads, everywhere.take(owners)


def distinct_pairs(first: Ints, second: Ints) -> tuple[Ints, Ints]:
    """`distinct` for pairs of numbers below 2^32."""
    return distinct(first.astype(np.uint64) << np.uint64(32) | second.astype(np.uint64))


def distinct_words(text: bytes) -> tuple[list[str], Ints, Ints]:
    """The words of a text, each occurrence's place among them, and the byte at which it starts.

    The text is UTF-8 without NULs, with spaces between words and at both ends. Words are compared eight
    bytes at a time; a very long one is listed again each time that it occurs.
    """
    inside = np.frombuffer(text, np.uint8) != ord(" ")
    starts, stops = (np.flatnonzero(inside[1:] != inside[:-1]) + 1).reshape(-1, 2).T
    lengths = stops - starts
    eights = np.ndarray(len(text), "<u8", text + bytes(7), strides=(1,))  # the eight bytes from each position
    heads, codes = distinct(eights[starts] & _LOW_BYTES.take(lengths, mode="clip"))
    longer, used = np.flatnonzero(lengths > 8), len(heads)
    for done in range(8, _LONGEST_COMPARED, 8):
        rest = lengths[longer] - done
        _, parts = distinct(eights[starts[longer] + done] & _LOW_BYTES.take(rest, mode="clip"))
        heads, joint = distinct_pairs(codes[longer], parts)
        codes[longer] = used + joint
        longer, used = longer[rest > 8], used + len(heads)
    codes[longer] = used + np.arange(len(longer))

    # Some codes now stand only for the start of a word. The others are numbered afresh.
    examples = np.full(used + len(longer), -1)
    examples[codes] = np.arange(len(codes))
    whole = examples >= 0
    spans = zip(starts[examples[whole]].tolist(), stops[examples[whole]].tolist(), strict=True)
    return [text[start:stop].decode() for start, stop in spans], (np.cumsum(whole) - 1).take(codes), starts
