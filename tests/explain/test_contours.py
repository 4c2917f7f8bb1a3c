import numpy as np
import pytest

from clearbayes.explain.contours import outlines


def area(ring):
    x, y = ring.T
    return (x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2


def encloses(rings, x, y):
    crossings = 0
    for ring in rings:
        (x0, y0), (x1, y1) = ring.T, np.roll(ring, 1, axis=0).T
        spans = (y0 > y) != (y1 > y)
        crossings += (x < x0[spans] + (y - y0[spans]) * (x1 - x0)[spans] / (y1 - y0)[spans]).sum()
    return crossings % 2 == 1


def test_a_ring_with_a_hole_is_smooth_and_has_the_right_area():
    axis = np.linspace(-3, 3, 60)
    height = 0.5 - np.abs(np.hypot(axis, axis[:, None]) - 1.5)
    rings = sorted(outlines(axis, axis, height > 0, height), key=len)
    assert [abs(area(ring)) for ring in rings] == pytest.approx([np.pi, 4 * np.pi], rel=0.01)
    assert np.hypot(*rings[1].T) == pytest.approx(2, abs=0.002)


def test_a_region_keeps_the_corners_of_the_grid():
    x, y = np.array([0, 0.1, 2]), np.array([0, 1, 1.5, 3])
    everywhere = np.ones((4, 3), bool)
    (ring,) = outlines(x, y, everywhere, np.full((4, 3), np.inf))
    assert abs(area(ring)) == 6
    assert outlines(x, y, ~everywhere, np.zeros((4, 3))) == []


@pytest.mark.parametrize("seed", range(5))
def test_rings_enclose_exactly_the_nodes_that_are_inside(seed):
    height = np.random.default_rng(seed).choice([-np.inf, -2.0, -1.0, 1.0, 3.0, np.inf], (9, 12))
    rings = outlines(np.arange(12.0), np.arange(9.0), height > 0, height)
    found = [[encloses(rings, x, y) for x in range(1, 11)] for y in range(1, 8)]
    assert found == (height > 0)[1:-1, 1:-1].tolist()
