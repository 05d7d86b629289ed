"""The bounded check finds exactly the counterexamples that the evaluator does."""

from itertools import product

import pytest

from verified_rates.checking import evaluate
from verified_rates.checking.bounded.grounding import Grounding
from verified_rates.checking.evaluation.frame import Domains
from verified_rates.checking.exhaustive import FoundCounterexample, check_exhaustively
from verified_rates.errors import InvalidInput, TooLarge
from verified_rates.kernel import solver
from verified_rates.logic import (
    Bool,
    Claim,
    Function,
    Product,
    function,
    implies,
    log,
    size,
    variable,
    where,
)
from verified_rates.logic.definitions import core
from verified_rates.theory.combinatorics import shattering
from verified_rates.theory.combinatorics.counting import cardinality, points
from verified_rates.theory.papers.bousquet_zhivotovskiy.combinatorics import (
    derived_classes,
    diameter,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels import leave_one_out
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels.leave_one_out import J
from verified_rates.theory.setting import F, H, X, f, g, hamming, k, p, x, z
from verified_rates.theory.setting import diameter as class_diameter

methods = pytest.mark.parametrize("by", ["z3", "enumeration"])
vc = shattering.vc_dimension(F)


def claim(conclusion, *given):
    return Claim("test.claim", given=given, then=conclusion)


@methods
def test_it_says_what_it_covered(by):
    covered = check_exhaustively(diameter.vc_dimension_le_diameter, sizes={X: 2, H: 3}, by=by)
    assert covered.description.startswith("every instance with |H| ≤ 3, |X| ≤ 2, by ")
    assert covered.instances == sum(2 ** (a * b) for a in (1, 2) for b in (1, 2, 3))


@methods
def test_a_class_as_a_set_runs_over_every_nonempty_set(by):
    covered = check_exhaustively(diameter.vc_dimension_le_diameter, sizes={X: 2}, as_set=F, by=by)
    assert covered.instances == 3 + 15


@methods
@pytest.mark.parametrize("members", range(1, 9))
def test_sets_of_every_size_are_reached(by, members):
    with pytest.raises(FoundCounterexample) as found:
        check_exhaustively(
            claim(shattering.traces(F, function(x, True)) != members), sizes={X: 3}, as_set=F, by=by
        )
    assert len({tuple(row) for row in found.value.witness.instance.values["F"]}) == members


@methods
@pytest.mark.parametrize(
    ("false_claim", "sizes", "smallest"),
    [
        (claim(vc == class_diameter(F)), {X: 3, H: 3}, {"X": 2, "H": 2}),
        (claim(hamming(F(f), F(g)) <= vc, f != g), {X: 3, H: 3}, {"X": 2, "H": 2}),
        (leave_one_out.errors_are_the_ones, {X: 2, J: 3}, {"X": 1, "J": 2}),
        (claim(~F(k, z.first) | z.second), {X: 2, H: 2}, {"X": 1, "H": 1}),
    ],
)
def test_a_false_claim_fails_with_a_smallest_confirmed_witness(by, false_claim, sizes, smallest):
    with pytest.raises(FoundCounterexample, match="witness=Instance") as found:
        check_exhaustively(false_claim, sizes=sizes, by=by)
    instance = found.value.witness.instance
    assert instance.sizes == smallest
    assert evaluate(false_claim.body, instance) is False


@methods
def test_it_stops_at_the_stated_size(by):
    fails_at_three = claim(cardinality(points) <= 2)
    assert check_exhaustively(fails_at_three, sizes={X: 2}, by=by).instances == 2 + 4
    with pytest.raises(FoundCounterexample):
        check_exhaustively(fails_at_three, sizes={X: 3}, by=by)


@pytest.mark.parametrize(
    "quantity",
    [
        vc,
        class_diameter(F),
        shattering.growth(derived_classes.disagreements(F), 1),
        shattering.traces(F, F(f)) / 3 - Product(x, where(F(f, x), 2, -1)),
    ],
)
def test_the_circuit_agrees_with_the_evaluator_on_every_input(quantity):
    grounding = Grounding([F, f], Domains({"X": 2, "H": 3}))
    cases = grounding.value(core(quantity))
    for bits, index in product(product((0, 1), repeat=6), range(3)):
        inputs = [*bits, *(int(index == each) for each in range(3))]
        taken = [value for value, wire in cases.items() if grounding.circuit.run(wire, inputs, 1)]
        assert taken == [evaluate(quantity, {F: [bits[:2], bits[2:4], bits[4:]], f: index})]


@pytest.mark.parametrize(
    ("subject", "options", "message"),
    [
        (claim(p * p >= 0), {"sizes": {}}, "infinitely many values"),
        (claim(log(1 + vc) >= 0), {"sizes": {X: 1, H: 1}}, "not `log`"),
        (claim(1 / vc >= 0), {"sizes": {X: 1, H: 2}}, "cannot divide"),
        (claim(vc >= 0), {"sizes": {X: 2}}, "no size for H"),
        (claim(vc >= 0), {"sizes": {X: 2, H: 0}}, "the size of H"),
        (claim(vc >= 0), {"sizes": {X: 2, H: 2, J: 2}}, "has no sort J"),
        (claim(vc >= 0), {"sizes": {X: 2}, "as_set": k}, "as_set"),
        (claim(vc >= 0), {"sizes": {X: 2, H: 2}, "by": "luck"}, "luck"),
    ],
)
def test_bad_input_is_named(subject, options, message):
    with pytest.raises(InvalidInput, match=message):
        check_exhaustively(subject, **options)


def test_too_many_instances_are_refused_before_any_is_tried():
    with pytest.raises(TooLarge, match="too many to enumerate"):
        check_exhaustively(claim(vc < 0), sizes={X: 5, H: 5}, by="enumeration")


def test_a_stalled_solver_is_no_verdict(monkeypatch):
    monkeypatch.setattr(solver, "ask_z3", lambda *_, **__: solver.Answer("unknown", {}))
    with pytest.raises(TooLarge, match="resource limit"):
        check_exhaustively(claim(vc >= 0), sizes={X: 1, H: 1})


@methods
@pytest.mark.parametrize(
    "empty",
    [
        claim(False, points(x), ~points(x)),
        claim(cardinality(points) < 0, size(X) >= 5),
        claim(implies(points(x) & ~points(x), False)),
    ],
)
def test_hypotheses_that_nothing_meets_are_no_verdict(by, empty):
    with pytest.raises(InvalidInput, match=r"no instance with .* meets its hypotheses"):
        check_exhaustively(empty, sizes={X: 3}, by=by)


@pytest.mark.parametrize(
    "about_repeats",
    [
        implies(F(f) == F(g), f == g),
        size(H) + 0 * vc <= 2 ** size(X),
        implies(F(f) == F(g), variable("kept", Function(H, Bool))(f)),
    ],
)
def test_a_claim_that_sees_repeats_is_not_checked_on_sets(about_repeats):
    with pytest.raises(InvalidInput, match="cannot run over sets"):
        check_exhaustively(claim(about_repeats), sizes={X: 2}, as_set=F)


def test_a_huge_size_is_refused_at_once():
    with pytest.raises(TooLarge, match="at most"):
        check_exhaustively(claim(cardinality(points) >= 0), sizes={X: 10**8})
