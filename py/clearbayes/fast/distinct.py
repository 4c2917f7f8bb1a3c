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
    owners = _slot_owners(keys, everywhere, _GOLDEN, most_bits=17)  # a table that fits the cache comes first
    left, factor = np.flatnonzero(keys.take(owners) != keys), _GOLDEN
    while len(left):
        remaining, factor = keys.take(left), factor * _GOLDEN % 2**64
        owners[left] = stayed = _slot_owners(remaining, left, factor, most_bits=30)
        left = left[keys.take(stayed) != remaining]
    heads = np.flatnonzero(owners == everywhere)
    everywhere[heads] = np.arange(len(heads))
    return heads, everywhere.take(owners)


def _slot_owners(keys: NDArray[np.uint64], positions: Ints, factor: int, most_bits: int) -> Ints:
    """For each key, the position of the one that stayed in its slot."""
    bits = min(len(keys).bit_length() + 1, most_bits)
    hashes = keys * np.uint64(factor)
    hashes >>= np.uint64(64 - bits)
    slots = hashes.view(np.int64).astype(np.intp, copy=False)
    table = np.empty(1 << bits, np.intp)
    table[slots] = positions
    return table.take(slots)


def distinct_pairs(first: Ints, second: Ints) -> tuple[Ints, Ints]:
    """`distinct` for pairs of numbers below 2^32."""
    halves = np.empty((len(first), 2), np.uint32)
    halves[:, 0], halves[:, 1] = second, first
    return distinct(halves.view(np.uint64)[:, 0])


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
