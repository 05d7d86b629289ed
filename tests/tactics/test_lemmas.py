"""Each elementary lemma is derived, and the evaluator agrees with it."""

import pytest

from verified_rates.checking import run_property
from verified_rates.logic import Claim
from verified_rates.logic.terms import open_binder
from verified_rates.tactics.lemmas import (
    analysis,
    expectations,
    extremes,
    moments,
    products,
    samples,
    sums,
)

LEMMAS = {
    f"{module.__name__.rpartition('.')[2]}.{name}": value
    for module in (analysis, expectations, extremes, moments, products, samples, sums)
    for name, value in vars(module).items()
    if hasattr(value, "__wrapped__") and value.__module__ == module.__name__
}


@pytest.mark.parametrize("name", LEMMAS)
def test_lemma(name):
    theorem = LEMMAS[name]()
    assert not theorem.hypotheses | theorem.cited
    body = theorem.conclusion
    while body.op == "forall":
        body = open_binder(body.args[0])[1]
    given, then = ([body.args[0]], body.args[1]) if body.op == "implies" else ([], body)
    result = run_property(Claim(name, given=given, then=then), control=False, cases=10, steps=0)
    assert result.counterexample is None
    assert result.cases
