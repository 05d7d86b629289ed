"""What the solver's own process does with a query, called here without the process."""

from fractions import Fraction

import pytest
import z3

from verified_rates.kernel import solver_child
from verified_rates.kernel.queries import Query
from verified_rates.kernel.solver_child import ask_cvc5, ask_z3
from verified_rates.logic import Bool, reals, variables
from verified_rates.logic.definitions import core

a, b, c = reals("a b c")
p, q = variables("p q", Bool)


def query(*formulas):
    return Query(map(core, formulas)).text


@pytest.mark.parametrize("quick", [True, False])
def test_z3_answers_with_the_values_of_the_unknowns(quick):
    assert ask_z3(query(a * a < 0), quick) == ("unsat", {})
    model = {"v0": "-1/3", "v1": True, "v2": False}
    assert ask_z3(query(3 * a == -1, p, ~q), quick) == ("sat", model)


def test_a_later_attempt_finds_an_irrational_model_to_twenty_places():
    root = query(a * a == 2, a > 0)
    assert ask_z3(root, True) == ("unknown", {})
    status, model = ask_z3(root, False)
    assert status == "sat"
    assert 0 < abs(Fraction(model["v0"]) ** 2 - 2) < Fraction(3, 10**20)
    one, other = (z3.simplify(z3.Sqrt(z3.RealVal(2, z3.Context()))) for _ in range(2))
    assert Fraction(solver_child._plain(one)) == other.approx(20).as_fraction()


@pytest.fixture
def attempts(monkeypatch):
    """The tactics' options and the solver's limits in each attempt, none of which succeeds."""
    made, options = [], {}
    with_options = z3.With

    def note_options(tactic, **given):
        options.update(given)
        return with_options(tactic, **given)

    def note_limits(solver, **given):
        made.append((solver.ctx, options | given))
        options.clear()

    monkeypatch.setattr(z3, "With", note_options)
    monkeypatch.setattr(z3.Solver, "set", note_limits)
    monkeypatch.setattr(z3.Solver, "check", lambda solver: z3.unknown)
    return made


def test_each_attempt_starts_afresh_with_its_own_limit_and_seed(attempts):
    assert ask_z3(query(p), False) == ("unknown", {})
    contexts, settings = zip(*attempts, strict=True)
    assert len({z3.main_ctx(), *contexts}) == len(attempts) + 1
    for (engine, limit, seed), found in zip(solver_child.Z3_ATTEMPTS, settings, strict=True):
        smt = {"som": True, "random_seed": seed, "arith.nl.nra": False}
        own = smt if engine == "smt" else {"variable_ordering_strategy": seed}
        assert found == {**own, "rlimit": limit, "ctrl_c": False}


@pytest.mark.parametrize(("quick", "made"), [(True, 1), ("nonlinear", 3)])
def test_quick_makes_fewer_attempts(attempts, quick, made):
    ask_z3(query(p), quick)
    assert len(attempts) == made


def test_an_identity_is_multiplied_out_however_large():
    square = a * a + b * b + c * c + 2 * (a * b + b * c + c * a)
    assert ask_z3(query((a + b + c) ** 8 - a != square**4 - a), "identity") == ("unsat", {})
    assert ask_z3(query(a * a < 0), "identity") == ("unknown", {})


def test_cvc5_answers_within_its_limit(monkeypatch):
    pytest.importorskip("cvc5")
    assert ask_cvc5(query(a * a < 0)) == ("unsat", {})
    assert ask_cvc5(query(a * a > 0)) == ("sat", {})
    monkeypatch.setattr(solver_child, "CVC5_LIMIT", 1)
    assert ask_cvc5(query(a * b < 0, a > 0, b > 0)) == ("unknown", {})
