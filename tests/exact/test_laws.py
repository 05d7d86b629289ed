import pickle
from fractions import Fraction as F

import pytest

from verified_rates import InvalidInput, Problem, TooLarge, exact, risk_law, sampled_law

# One draw shows a 0 with chance 1/2, a 1 at the first point with 1/8, and at the second with 3/8.
PROBLEM = Problem(["1/2", "1/2"], ["1/4", "3/4"], [[0, 0], [1, 0], [0, 1]])


def test_an_exact_law_answers_questions():
    law = risk_law(PROBLEM, "erm", 1)
    assert law == {F(1, 4): F(3, 8), F(1, 2): F(1, 2), F(3, 4): F(1, 8)}
    assert law.mean == F(7, 16)
    assert [law.tail(t) for t in (0, 0.25, "1/2", 0.75)] == [1, F(5, 8), F(1, 8), 0]
    assert [law.quantile(q) for q in (0.01, 0.375, 0.376, "7/8", 1)] == [0.25, 0.25, 0.5, 0.5, 0.75]
    assert list(law.excess) == list(law.excess.excess) == [0, 0.25, 0.5]
    assert law.excess.mean == F(3, 16)
    assert pickle.loads(pickle.dumps(law.excess)).excess.mean == F(3, 16)
    with pytest.raises(InvalidInput, match="the level must be in"):
        law.quantile(95)


def test_an_enclosed_law_encloses_the_answers():
    law, enclosed = (risk_law(PROBLEM, "erm", 90, enclose=e).excess for e in (False, True))
    for (low, high), value in [
        (enclosed.mean, law.mean),
        (enclosed.tail(0), law.tail(0)),
        (enclosed.quantile(0.9999), law.quantile(0.9999)),
    ]:
        assert 0 < low <= value <= high <= low + 1e-10


def test_every_law_plots_its_probabilities():
    pytest.importorskip("matplotlib")
    exactly, enclosed = (risk_law(PROBLEM, "erm", 1, enclose=e) for e in (False, True))
    for law in exactly, enclosed, sampled_law(PROBLEM, "erm", 1, 10**5):
        masses, tails = law.plot().axes
        assert law.method in masses.get_title()
        assert tails.lines[0].get_ydata() == pytest.approx([1, 5 / 8, 1 / 8], abs=0.02)


ROWS = [[0, 1, 2], [1, 0, 0]]
ASK = {
    "statistic_law": lambda n: exact.statistic_law([1, 2, 3], n, max),
    "count_vectors": lambda n: exact.count_vectors([1] * 300, n),
    "probability": lambda n: exact.probability([1, 2, 3], n, ROWS, [n, 5]),
    "enclosed": lambda n: exact.probability([1, 2, 3], n, ROWS, [n, 5], enclose=True),
    "argmin_law": lambda n: exact.argmin_law([1, 2, 3], n, ROWS, enclose=True),
    "voting": lambda n: risk_law(PROBLEM, "voting", n, enclose=True, h=1, delta=0.1),
    "memorising": lambda n: risk_law(PROBLEM, "memorising", n),
    "a function": lambda n: risk_law(PROBLEM, lambda h, x, y: h[0], n),
    "order_free": lambda n: risk_law(PROBLEM, lambda h, x, y: h[0], n, order_free=True),
    "sampled_law": lambda n: sampled_law(PROBLEM, "erm", n),
}


@pytest.mark.parametrize("name", ASK)
@pytest.mark.parametrize("bits", [55, 70, 3_400_000])
def test_an_absurd_n_is_refused_in_a_short_message(name, bits):
    with pytest.raises(TooLarge) as raised:
        ASK[name](1 << bits)
    assert len(str(raised.value)) < 300
    with pytest.raises(InvalidInput, match="n must be a whole number"):
        ASK[name](-1 << bits)
