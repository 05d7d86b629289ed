import copy
import multiprocessing
import pickle

import pytest

from verified_rates import decide
from verified_rates.logic import (
    Claim,
    Function,
    Max,
    Pr,
    Real,
    constant,
    define,
    finite_sorts,
    is_distribution,
    reals,
    sqrt,
    variable,
)
from verified_rates.logic.terms import MAX_NESTING
from verified_rates.tactics import StepFailed, prove_claim

(Z,) = finite_sorts("Z")
x, y = reals("x y")
z, mu = variable("z", Z), variable("mu", Function(Z, Real))
square = define("square", [x], x * x)
CLAIMS = [
    Claim("my.true", given=[x >= 1], then=x <= constant("C", 2) * square(x)),
    Claim("my.false", given=[x >= 0], then=sqrt(x) <= square(x)),
    Claim("my.opaque", given=[is_distribution(mu)], then=Pr({z: mu}, mu(z) > y) <= 1),
]
COPIERS = [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_of_a_term_or_a_definition_is_itself(copier):
    for value in (x, square, Max(z, mu(z)), CLAIMS[2].statement, sum([x] * (MAX_NESTING - 1))):
        assert copier(value) is value
    assert copier(mu.sort) == mu.sort


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_of_a_claim_has_its_verdict(copier):
    for claim in CLAIMS:
        verdict = decide(claim)
        assert copier(claim).statement is claim.statement
        assert decide(copier(claim)).status == copier(verdict).status == verdict.status


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_pool_gives_the_same_verdicts(method):
    expected = [decide(claim).status for claim in CLAIMS]
    assert expected[:2] == ["proved", "refuted"]
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert [v.status for v in pool.map_async(decide, CLAIMS).get(300)] == expected


def test_a_failure_can_come_back_from_another_process():
    with pytest.raises(StepFailed) as raised:
        prove_claim(CLAIMS[1])
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (type(copy), str(copy), copy.status) == (StepFailed, str(raised.value), "sat")
