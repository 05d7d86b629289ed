import numpy as np
import pytest

from verified_rates.exact import argmin_law
from verified_rates.exact.arrays import distinct
from verified_rates.exact.plans import convolve
from verified_rates.finite import cube
from verified_rates.learners.stages import losses


@pytest.mark.parametrize("first", [-120, -3, 0, 40, 400])
@pytest.mark.parametrize(("length", "reach"), [(1, 200), (150, 7), (90, 130)])
def test_a_convolution_in_blocks_is_the_whole_convolution(first, length, reach):
    rng = np.random.default_rng(0)
    grid, kernel = rng.integers(9, size=(2, 4, length)), rng.integers(9, size=(2, reach))
    widths = np.array([200, 89, 88, 1])
    found = convolve(grid.astype(float), kernel.astype(float), first, widths)
    for lane, line in np.ndindex(2, 4):
        whole = np.pad(np.convolve(grid[lane, line], kernel[lane]), 600)[600 + first :]
        assert found[lane, line, : widths[line]].tolist() == whole[: widths[line]].tolist()


@pytest.mark.parametrize("kind", [np.int16, np.int32, np.int64, object])
@pytest.mark.parametrize(("rows", "step"), [(1, 1), (2, 1), (3, 9000), (9, 4096)])
def test_columns_get_one_number_just_if_they_are_equal(kind, rows, step, seed):
    matrix = np.random.default_rng(seed).integers(-1, 2, (rows, 40_000)) * step
    examples, numbers = distinct(matrix.astype(kind))
    assert np.array_equal(matrix[:, examples[numbers]], matrix)
    assert len(examples) == len(set(map(tuple, matrix.T.tolist())))


def test_a_large_race_and_its_events_agree(seed, monkeypatch):
    """Here each takes many batches and tiles."""
    rng = np.random.default_rng(seed)
    weights = rng.integers(1, 9, 8).tolist()
    rows = losses(rng.permutation(cube(4))[:6]).tolist()
    by_race = argmin_law(weights, 44, rows)
    monkeypatch.setattr("verified_rates.exact.argmin._DRAWS_PER_ROW", 0)
    assert argmin_law(weights, 44, rows) == by_race
