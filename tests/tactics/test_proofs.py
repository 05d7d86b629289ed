"""Each tactic proves a true step, and fails a false one with a message in the author's words."""

from fractions import Fraction

import pytest
import sympy

from verified_rates import InvalidInput
from verified_rates.kernel import Refused, solver
from verified_rates.logic import (
    Bool,
    Claim,
    E,
    Function,
    Pr,
    Product,
    Real,
    Sum,
    count,
    exists,
    exp,
    finite_sorts,
    forall,
    implies,
    is_distribution,
    log,
    reals,
    size,
    variable,
    variables,
    where,
)
from verified_rates.logic.definitions import core
from verified_rates.tactics import Proof, StepFailed, disprove_claim, prove_claim
from verified_rates.tactics.definedness import prove_defined

A, B = finite_sorts("A B")
a, b, t = reals("a b t")
x, y = variables("x y", A)
k = variable("k", B)
mu, f, g = variables("mu f g", Function(A, Real))
bad = variable("bad", Function(B, A, Bool))


def under(*given):
    claim = Claim("my.claim", given=given, then=a == a)
    return Proof(claim, claim.given, claim.then, [])


def test_a_failed_step_names_itself_and_shows_the_model():
    with pytest.raises(StepFailed) as failure:
        under(a == 2, f(x) == 3).have(f(x) <= a, name="the bound")
    lines = str(failure.value).splitlines()
    assert lines[0] == 'step "the bound" was not shown: f(x) ≤ a'
    assert {"  a = 2", "  f(x) = 3"} <= set(lines)


def test_only_leaves_out_the_hypotheses():
    assert under(a > 0).have(a >= 0)
    with pytest.raises(StepFailed):
        under(a > 0).have(a >= 0, only=[])


def test_an_assumption_does_not_outlive_its_block():
    proof = under()
    with proof.assuming(a > 1):
        inside = proof.have(a > 0)
    assert not proof.have(implies(a > 1, a > 0), [inside]).hypotheses
    with pytest.raises(StepFailed):
        proof.have(a > 0, [inside])


def test_witnesses():
    proof = under(forall(x, implies(f(x) > 0, a > 0)), exists(x, f(x) > 1))
    with proof.assuming(f(y) > 0, some=[y]):
        inside = proof.have(a > 0)
    assert proof.instance(inside).conclusion is core(implies(exists(y, f(y) > 0), a > 0))
    chosen, fact = proof.obtain(y, f(y) > 0)
    assert fact.conclusion is core(f(chosen) > 0)
    assert proof.there_is([a], proof.have(a > 0)).conclusion is core(exists(b, b > 0))


def test_an_instance_keeps_what_was_assumed_of_the_variable():
    proof = under(a > 0)
    assert proof.instance(proof.have(2 * a > 0), a=b).conclusion is core(implies(b > 0, 2 * b > 0))


def test_a_chain():
    proof = under(a > 1)
    assert proof.chain(1).lt(a).le(a * a).eq(a**2).end().conclusion is core(1 < a**2)
    with pytest.raises(StepFailed, match="growth, link 2"):
        proof.chain(1, name="growth").lt(a).le(2)


def test_cases_must_cover():
    assert under().cases(a * a >= 0, (a >= 0, []), (a < 0, []))
    with pytest.raises(StepFailed, match="a case holds"):
        under().cases(a * a > 0, (a > 0, []), (a < 0, []))


def test_pointwise():
    proof = under(is_distribution(mu), forall(x, f(x) <= 1))
    assert proof.pointwise(Sum(x, 2 * f(x) + g(x)) <= 2 * size(A) + Sum(x, g(x)), x)
    assert proof.pointwise(Sum(x, f(x) / size(A)) <= 1, x)
    assert proof.pointwise(
        E({x: mu}, count(k, bad(k, x))) == Sum(k, Pr({x: mu}, bad(k, x))), {x: mu}
    )
    with pytest.raises(StepFailed, match="at each point"):
        proof.pointwise(E({x: mu}, f(x) * g(x)) == E({x: mu}, f(x)) * E({x: mu}, g(x)), {x: mu})
    with pytest.raises(StepFailed, match="is_distribution"):
        proof.pointwise(E({x: g}, f(x)) <= 1, {x: g})


def test_a_union_bound_must_cover_the_event():
    proof, event = under(is_distribution(mu)), exists(k, bad(k, x)) | (f(x) > 0)
    bound = Sum(k, Pr({x: mu}, bad(k, x))) + Pr({x: mu}, f(x) > 0)
    fact = proof.union_bound({x: mu}, event, [(k, bad(k, x)), f(x) > 0])
    assert fact.conclusion is core(Pr({x: mu}, event) <= bound)
    with pytest.raises(StepFailed):
        proof.union_bound({x: mu}, event, [(k, bad(k, x))])


def test_increasing_needs_smoothness_between_the_ends():
    assert under(b >= 0).increasing(t, exp(t) - t, 0, b)
    with pytest.raises(StepFailed, match="derivative"):
        under().increasing(t, -1 / t, -1, 1)


def test_sympy_proposes_and_the_kernel_checks():
    proof = under(a > 0)
    assert str(proof.derivative(t * log(t), t)[0]) == "log(t) + 1"
    assert proof.solve(a * t == 1, t)[0] is 1 / a
    assert proof.derive(sympy.simplify, a / a)[0].data == 1
    assert len(proof.derivations) == 3
    with pytest.raises(StepFailed):
        proof.derive(sympy.simplify, b / b)


@pytest.mark.parametrize(
    "proposal",
    [lambda _: sympy.simplify(sympy.Function("f")(1) * sympy.Symbol("a") > 1), sympy.diff],
    ids=["a wrong simplification", "another expression"],
)
def test_no_result_of_sympy_is_trusted(proposal):
    with pytest.raises((StepFailed, InvalidInput)):
        under().derive(proposal, a * a)


def test_a_binomial_sum_that_sympy_gets_wrong_at_one_size_is_refused():
    n, j = sympy.symbols("n j", integer=True, nonnegative=True)
    closed_form = sympy.summation((-1) ** j * j * sympy.binomial(n, j), (j, 0, n))
    assert closed_form == 0  # but the sum is −1 at n = 1
    subset = variable("subset", Function(A, Bool))
    by_subsets = Sum(subset, Product(x, where(subset(x), -1, 1)) * count(x, subset(x)))
    with pytest.raises(StepFailed):
        under().derive(lambda _: closed_form, by_subsets)


def test_a_step_function_has_no_derivative_though_sympy_gives_it_one():
    with pytest.raises(Refused, match="smooth"):
        under().derivative(count(x, t > 0), t)


LEMMA = Claim("my.lemma", given=[a > 0], then=exp(a) > 1 + a * Fraction(1, 2))
USER = Claim("my.user", given=[b > 0], then=exp(2 * b) > 1 + b)


def test_a_citation_is_declared_and_recorded():
    def script(proof):
        proof.conclude(only=[proof.use(LEMMA, a=2 * b)])

    assert prove_claim(USER, script, [LEMMA]).certificate.cited == {core(LEMMA.statement)}
    with pytest.raises(InvalidInput, match="add it to `using`"):
        prove_claim(USER, script)
    with pytest.raises(StepFailed, match=r"a hypothesis of my\.lemma"):
        prove_claim(USER, lambda proof: proof.use(LEMMA, a=-b), [LEMMA])
    with pytest.raises(InvalidInput, match="no variable z, only a"):
        prove_claim(USER, lambda proof: proof.use(LEMMA, z=b), [LEMMA])


def test_a_script_must_conclude_its_own_claim():
    with pytest.raises(InvalidInput, match="must end with"):
        prove_claim(USER, lambda proof: None)

    def substitutes(proof):
        proof.conclusion = proof.have(b >= 0)

    with pytest.raises(Refused):
        prove_claim(USER, substitutes)
    with pytest.raises(Refused, match="cites the statement"):
        prove_claim(USER, lambda proof: proof.conclude([proof.use(USER)]), [USER])


def test_a_disproof():
    def script(proof):
        with proof.assuming(false.statement) as everywhere:
            absurd = proof.have(False, only=[proof.instance(everywhere, 0)])
        proof.conclude([absurd])

    false = Claim("my.false", then=a * a > 0)
    assert not disprove_claim(false, script).certificate.holds


def test_a_wrong_guess_at_the_guards_costs_only_short_attempts(monkeypatch):
    ask, failed_quickly = solver.ask_z3, []

    def watched(text, *, quick):
        answer = ask(text, quick=quick)
        if answer.status != "unsat":
            failed_quickly.append(quick)
        return answer

    monkeypatch.setattr(solver, "ask_z3", watched)
    needs_both_guards = implies(forall(x, f(x) >= 1), implies(a > Sum(x, f(x)), 1 / a > 0))
    prove_defined(Claim("my.guarded", then=needs_both_guards), [])
    assert set(failed_quickly) == {"brief"}
