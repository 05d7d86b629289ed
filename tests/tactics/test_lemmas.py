"""Each elementary lemma is derived, and the evaluator agrees with it."""

from importlib import import_module
from pkgutil import iter_modules

import pytest

from verified_rates.checking import run_property
from verified_rates.logic import Claim
from verified_rates.logic.terms import open_binder
from verified_rates.tactics import lemmas

MODULES = [
    import_module(f"{lemmas.__name__}.{found.name}") for found in iter_modules(lemmas.__path__)
]
LEMMAS = {
    f"{module.__name__.rpartition('.')[2]}.{name}": value
    for module in MODULES
    for name, value in vars(module).items()
    if hasattr(value, "__signature__") and value.__module__ == module.__name__ and name[0] != "_"
}
# Each speaks of any property of a real, or any function of a table, which cannot be generated.
NOT_EVALUATED = {"integers.induction", "resampling.position_by_position", "rounds.induction"}
# A mean is evaluated also where there is no mass, and this one takes the log of the mass.
NOT_EVALUATED.add("logarithms.kl_as_a_mean")


@pytest.mark.parametrize("name", LEMMAS)
def test_lemma(name):
    theorem = LEMMAS[name]()
    assert not theorem.hypotheses | theorem.cited
    if name in NOT_EVALUATED:
        return
    body = theorem.conclusion
    while body.op == "forall":
        body = open_binder(body.args[0])[1]
    given, then = ([body.args[0]], body.args[1]) if body.op == "implies" else ([], body)
    result = run_property(Claim(name, given=given, then=then), control=False, cases=10, steps=0)
    assert result.counterexample is None
    assert result.cases
