"""Theorems, and the rules of inference. A rule reads each term as its `core`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NoReturn, final

from verified_rates.kernel import solver
from verified_rates.kernel.derivatives import differentiate
from verified_rates.kernel.intervals import holds_on
from verified_rates.kernel.laws import LAWS
from verified_rates.kernel.queries import Query
from verified_rates.kernel.refusals import NotProved, Refused
from verified_rates.logic.definitions import core, unfold
from verified_rates.logic.notation import all_of, exists, forall, implies
from verified_rates.logic.sorts import Bool, Function, Real, Sort
from verified_rates.logic.terms import Term, make, open_binder, substitute_sorts


@final
@dataclass(frozen=True, eq=False, init=False, repr=False, slots=True)
class Theorem:
    """Γ ⊢ φ: if the cited statements are true, the hypotheses imply the conclusion."""

    hypotheses: frozenset[Term]
    conclusion: Term
    cited: frozenset[Term]

    def __new__(cls, *_: object, **__: object) -> Theorem:
        raise Refused("only the kernel's rules make theorems")

    def __init_subclass__(cls) -> NoReturn:
        raise Refused("only the kernel's rules make theorems")

    def __repr__(self) -> str:
        return f"{', '.join(sorted(map(repr, self.hypotheses)))} ⊢ {self.conclusion}"


def _theorem(conclusion: Term, hypotheses: Iterable[Term], cited: Iterable[Term]) -> Theorem:
    made = object.__new__(Theorem)
    object.__setattr__(made, "hypotheses", frozenset(hypotheses))
    object.__setattr__(made, "conclusion", conclusion)
    object.__setattr__(made, "cited", frozenset(cited))
    return made


def _from(premises: Sequence[Theorem], conclusion: Term) -> Theorem:
    check_theorems(*premises)
    hypotheses = frozenset[Term]().union(*(premise.hypotheses for premise in premises))
    return _theorem(conclusion, hypotheses, frozenset[Term]().union(*(p.cited for p in premises)))


def check_theorems(*premises: object) -> None:
    for premise in premises:
        if type(premise) is not Theorem:
            raise Refused(f"{premise!r} is not a theorem")


def _read(given: Term, sort: Sort | None = None) -> Term:
    if type(given) is not Term or given.loose:
        raise Refused(f"{given!r} is not a whole term")
    if sort not in (None, given.sort):
        raise Refused(f"{given} has sort {given.sort}, not {sort}")
    return core(given)


def assume(formula: Term) -> Theorem:
    """φ ⊢ φ"""
    formula = _read(formula, Bool)
    return _theorem(formula, [formula], [])


def discharge(formula: Term, premise: Theorem) -> Theorem:
    """From Γ ⊢ ψ, infer Γ − {φ} ⊢ φ → ψ."""
    check_theorems(premise)
    formula = _read(formula, Bool)
    conclusion = implies(formula, premise.conclusion)
    return _theorem(conclusion, premise.hypotheses - {formula}, premise.cited)


def modus_ponens(implication: Theorem, premise: Theorem) -> Theorem:
    """From Γ ⊢ φ → ψ and Δ ⊢ φ, infer Γ, Δ ⊢ ψ."""
    formula = implication.conclusion
    if formula.op != "implies" or formula.args[0] is not premise.conclusion:
        raise Refused(f"{formula} is not an implication from {premise.conclusion}")
    return _from([implication, premise], formula.args[1])


def generalise(name: Term, premise: Theorem) -> Theorem:
    """From Γ ⊢ φ(x), infer Γ ⊢ ∀x. φ(x), where x is not free in Γ."""
    for hypothesis in premise.hypotheses:
        if name in hypothesis.free:
            raise Refused(f"{name} is not arbitrary: it was assumed that {hypothesis}")
    return _from([premise], core(forall(name, premise.conclusion)))


def specialise(premise: Theorem, value: Term) -> Theorem:
    """From Γ ⊢ ∀x. φ(x), infer Γ ⊢ φ(t)."""
    if premise.conclusion.op != "forall":
        raise Refused(f"{premise.conclusion} does not begin with ∀")
    (predicate,) = premise.conclusion.args
    return _from([premise], predicate(_read(value, predicate.sort.parts[0])))


def instantiate_sorts(premise: Theorem, sorts: Mapping[Sort, Sort]) -> Theorem:
    """From Γ ⊢ φ, infer Γσ ⊢ φσ, where σ maps sort variables to finite sorts."""
    check_theorems(premise)
    sorts = dict(sorts)
    hypotheses = (substitute_sorts(hypothesis, sorts) for hypothesis in premise.hypotheses)
    return _theorem(substitute_sorts(premise.conclusion, sorts), hypotheses, premise.cited)


def cite(statement: Term) -> Theorem:
    """⊢ φ, for a closed φ, which every theorem that follows from it then carries as cited."""
    statement = _read(statement, Bool)
    if statement.free:
        raise Refused(f"only a closed statement can be cited, not {statement}")
    return _theorem(statement, [], [statement])


def law(name: str) -> Theorem:
    """⊢ one of the axioms in laws.py"""
    return _from([], core(LAWS[name]))


def unfolding(call: Term) -> Theorem:
    """⊢ d(t) = body(t), for an opaque definition d(x) := body(x)."""
    call = _read(call)
    if call.op != "call":
        raise Refused(f"{call} is not a call of an opaque definition")
    return _from([], call == core(unfold(call)))


def choice(predicate: Term, value: Term) -> Theorem:
    """⊢ φ(t) → φ(choose x. φ(x))"""
    predicate, value = _read(predicate), _read(value)
    return _from([], implies(predicate(value), predicate(make("choose", predicate))))


def extensionality(left: Term, right: Term) -> Theorem:
    """⊢ (f = g) = ∀x. f(x) = g(x)"""
    left = _read(left)
    right = _read(right, left.sort)
    if left.sort.kind != "function":
        raise Refused(f"{left} is not a function")
    x, value = open_binder(left, right)
    return _from([], core((left == right) == forall(x, value == right(x))))


def congruence(left: Term, right: Term) -> Theorem:
    """⊢ a = b ∧ … → C[a, …] = C[b, …], where no variable that C binds occurs in a, b, …"""
    left = _read(left)
    right = _read(right, left.sort)
    pairs = differences(left, right)
    if pairs is None:
        raise Refused(f"{left} and {right} do not have one shape")
    return _from([], implies(all_of(*(a == b for a, b in pairs)), left == right))


def differences(left: Term, right: Term) -> list[tuple[Term, Term]] | None:
    """The outermost whole proper parts in which two terms differ, if they have one shape."""
    if (left.op, left.data, left.sort) != (right.op, right.data, right.sort):
        return None
    pairs = []
    for a, b in zip(left.args, right.args, strict=True):
        if a is b:
            continue
        inner = differences(a, b) if a.loose or b.loose or a.sort != b.sort else [(a, b)]
        if inner is None or a.sort != b.sort:
            return None
        pairs += inner
    return pairs


def arithmetic(
    goal: Term, premises: Sequence[Theorem] = (), *, quick: solver.Quick = False
) -> Theorem:
    """From Γ ⊢ φ₁, …, φₖ infer Γ ⊢ ψ, when Z3 finds φ₁ ∧ … ∧ φₖ ∧ ¬ψ unsatisfiable.

    Z3 sees only +, ×, ≤, =, `if` and the connectives. Every other part is an unknown.
    `quick` chooses the attempts, from the table in solver_child.py. If it is "linear", a product of
    two terms with variables is an unknown too.
    """
    goal, premises = _read(goal, Bool), tuple(premises)
    check_theorems(*premises)
    query = Query([*(premise.conclusion for premise in premises), ~goal], linear=quick == "linear")
    answer = solver.ask_z3(query.text, quick=quick)
    if answer.status != "unsat":
        model = {atom: answer.model[k] for k, atom in query.atoms.items() if k in answer.model}
        raise NotProved(answer.status, model)
    return _from(premises, goal)


def increasing(function: Term, start: Term, end: Term) -> Theorem:
    """⊢ a ≤ b ∧ (∀x. a ≤ x ≤ b → f is smooth at x ∧ 0 ≤ f′(x)) → f(a) ≤ f(b)"""
    function = _read(function, Function(Real, Real))
    start, end = _read(start, Real), _read(end, Real)
    x, value = open_binder(function, start, end)
    slope, smooth = differentiate(value, x)
    rising = forall(x, implies((start <= x) & (x <= end), smooth & (slope >= 0)))
    return _from([], core(implies((start <= end) & rising, function(start) <= function(end))))


def mean_value(function: Term, start: Term, end: Term) -> Theorem:
    """⊢ a < b ∧ f is smooth on [a, b] → ∃x. a < x < b ∧ f(b) − f(a) = f′(x)·(b − a)"""
    function = _read(function, Function(Real, Real))
    start, end = _read(start, Real), _read(end, Real)
    x, value = open_binder(function, start, end)
    slope, smooth = differentiate(value, x)
    throughout = forall(x, implies((start <= x) & (x <= end), smooth))
    parallel = (start < x) & (x < end) & (function(end) - function(start) == slope * (end - start))
    return _from([], core(implies((start < end) & throughout, exists(x, parallel))))


def enclosure(inequality: Term, box: Mapping[Term, tuple[Fraction, Fraction]]) -> Theorem:
    """⊢ l ≤ t ≤ u ∧ … → φ, when Arb shows the inequality φ for all such values of the terms t."""
    inequality = _read(inequality, Bool)
    sides = {_read(part, Real): (low, high) for part, (low, high) in box.items()}
    inside = all_of(*((part >= low) & (part <= high) for part, (low, high) in sides.items()))
    if not holds_on(inequality, sides):
        raise Refused(f"intervals do not show {inequality} where {inside}")
    return _from([], core(implies(inside, inequality)))
