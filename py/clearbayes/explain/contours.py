"""The outlines of regions on a grid, by marching squares."""

import numpy as np
from numpy.typing import NDArray

from ..sparse import Floats


def outlines(x: Floats, y: Floats, inside: NDArray[np.bool_], height: Floats) -> list[Floats]:
    """Closed rings of shape (points, 2) round the nodes that are `inside`, to be filled by the even-odd rule.

    `inside` and `height` have shape (len(y), len(x)). A ring crosses from a node inside to one outside where
    a straight line between their heights is 0, and follows the grid's border where the region meets it.

    >>> height = np.array([[3.0, -1.0], [3.0, -1.0]])
    >>> (ring,) = outlines(np.arange(2.0), np.arange(2.0), height > 0, height)
    >>> sorted(set(ring[:, 0].tolist()))
    [0.0, 0.75]
    """
    # A border of outside nodes, at no distance from the outermost ones, closes every ring.
    width = len(x) + 2
    padded = np.zeros((len(y) + 2, width), bool)
    padded[1:-1, 1:-1] = inside
    flags = padded.ravel()
    count = len(flags) - width - 1
    offsets = np.array([0, 1, width + 1, width])  # a square's corners, in turn round it
    first = flags[:count]
    mixed = np.flatnonzero(
        (first != flags[1 : count + 1]) | (first != flags[width:-1]) | (first != flags[-count:])
    )

    # Side k of a square runs from its corner k to corner k + 1. A ring comes in by a side that runs from
    # inside to outside, and leaves by the next that runs back. A side is named by its two nodes' numbers.
    start = mixed[:, None] + offsets
    end = np.roll(start, -1, axis=1)
    square, side = np.nonzero(flags[start] & ~flags[end])
    later = (side[:, None] + np.arange(1, 4)) % 4
    leaves = later[np.arange(len(side)), flags[end[square[:, None], later]].argmax(axis=1)]
    inner, outer = start[square, side], end[square, side]
    names = 4 * inner + side
    order = np.argsort(names)
    following = order[np.searchsorted(names[order], 4 * end[square, leaves] + (leaves + 2) % 4)]

    rows, columns = np.divmod(np.stack([inner, outer]), width)
    rows, columns = (rows - 1).clip(0, len(y) - 1), (columns - 1).clip(0, len(x) - 1)
    near, far = height[rows, columns]
    with np.errstate(all="ignore"):
        share = near / (near - far)
    share = np.where(np.isfinite(near) & np.isfinite(far) & np.isfinite(share), share, 0.5).clip(0, 1)
    ends = np.stack([x[columns], y[rows]], axis=2)
    points = ends[0] + share[:, None] * (ends[1] - ends[0])
    return [_without_straight_runs(points[ring]) for ring in _cycles(following.tolist())]


def _cycles(following: list[int]) -> list[list[int]]:
    cycles = []
    for at in range(len(following)):
        cycle = []
        while following[at] >= 0:
            cycle.append(at)
            following[at], at = -1, following[at]
        if cycle:
            cycles.append(cycle)
    return cycles


def _without_straight_runs(ring: Floats) -> Floats:
    """Drop the points in the middle of level and upright stretches, as most along the border are."""
    ring = ring[np.append(True, (ring[1:] != ring[:-1]).any(axis=1))]  # a corner is reached twice
    level = ring[1:] == ring[:-1]
    keep = np.ones(len(ring), bool)
    keep[1:-1] = ~(level[1:] & level[:-1]).any(axis=1)
    kept: Floats = ring[keep]
    return kept
