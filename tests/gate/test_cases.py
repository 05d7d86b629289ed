import numpy as np
import pytest

from verified_rates import ABSTAIN
from verified_rates.gate.calls import Call, Parameters
from verified_rates.gate.sizes import Scope, plan
from verified_rates.gate.specifications import ALGORITHMS, LEEWAY


@pytest.mark.parametrize("seed", range(3))
def test_the_cases_reach_the_ends_of_each_range(seed):
    sizes = np.array([size for size, _ in plan(Scope(), seed)])
    assert sizes.min(axis=0).tolist() == [1, 1, 1]
    assert sizes.max(axis=0).tolist() == [1000, 300, 100_000]
    assert 2 * 10**7 <= (sizes[:, 0] * sizes[:, 2]).max() < 3 * 10**7


@pytest.mark.parametrize(
    ("shift", "allowed"), [(-2e-9, [0]), (5e-10, [0, ABSTAIN]), (2e-9, [ABSTAIN])]
)
def test_either_answer_is_right_only_within_a_billionth(shift, allowed):
    pair = np.array([[0], [1]], dtype=np.int8)
    # Hypothesis 1 is on the boundary of F̂ at c = 1/2, and wins the second half if it is inside.
    near_boundary = Call(pair, np.array([[0], [1]]), Parameters(0.25, 0.1, 0.5, 0.5 + shift / 2, 1))
    # With three labels in eight against ĝ, abstaining ties with it at p = 1/8.
    cells = np.array([[0] * 8, [0] * 5 + [1] * 3])
    near_tie = Call(pair, cells, Parameters(0.125 + shift, 0.1, 0.5, 9, 1))
    for call in near_boundary, near_tie:
        fault = ALGORITHMS["abstaining"].fault
        passing = [v for v in (0, 1, ABSTAIN) if not fault(call, np.array([v]), LEEWAY)]
        assert passing == allowed
