"""Hand a goal to Z3 in normal atoms and without denominators, with what is known of those atoms."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

from verified_rates import kernel
from verified_rates.errors import TooLarge
from verified_rates.kernel import NotProved, Refused, Theorem
from verified_rates.kernel.solver import Quick
from verified_rates.logic import Real, Term, exp, implies, log, term
from verified_rates.tactics.inequalities import equivalents, signs
from verified_rates.tactics.inequalities.identities import atoms_of
from verified_rates.tactics.inequalities.normal_form import Algebra
from verified_rates.tactics.inequalities.rules import Rule, a, b, digits_of, p
from verified_rates.tactics.inequalities.scope import Scope
from verified_rates.tactics.inequalities.search import Attempt, Hopeless, Search, Stuck
from verified_rates.tactics.inequalities.shapes import (
    CURVES,
    curves,
    degree,
    gap_of,
    parts,
    transcendentals,
    unknowns,
)
from verified_rates.tactics.inequalities.signs import Signed, same_sign
from verified_rates.tactics.lemmas import analysis
from verified_rates.tactics.lemmas.schemas import law

HIGHEST_DEGREE = 40
_MOST_PAIRED = 8
_HIGHEST_RESTATED = 10  # log w = 24 log x is more use to Z3 than w = x²⁴
_LARGEST_QUERY: dict[Quick, float] = {"brief": 16, "nonlinear": 36, True: 0}  # atoms times degree
_MANY_ATOMS, _COST_OF_ROOTS = 6, 150
_HOPELESS_DEGREE, _HOPELESS_QUERY = 5, 48

_by_contradiction = Rule(implies(~p, False), p)
_log_range = Rule(
    a > 0,
    (log(a) <= a - 1) & (a * log(a) >= a - 1) & same_sign(a - 1, log(a)),
    using=lambda: [
        law("exp_of_log", a),
        analysis.exp_range(log(a)),
        analysis.exp_tangent(0, log(a)),
        analysis.exp_zero(),
    ],
)
_log_order = Rule(
    a > 0,
    b > 0,
    same_sign(a - b, log(a) - log(b)),
    using=lambda: [
        law("exp_of_log", a),
        law("exp_of_log", b),
        analysis.exp_monotone(log(a), log(b)),
    ],
)
_mixed_order = Rule(
    b > 0,
    same_sign(exp(a) - b, a - log(b)),
    using=lambda: [law("exp_of_log", b), analysis.exp_monotone(a, log(b))],
)


def by_arithmetic(search: Search, goal: Term, scope: Scope, quick: Quick) -> Iterator[Attempt]:
    if _is_for_the_solver(goal):
        yield Attempt("by arithmetic", lambda: solved(search, goal, scope, quick))


def _is_for_the_solver(goal: Term) -> bool:
    return (gap := gap_of(goal)) is None or degree(gap) <= HIGHEST_DEGREE


def solved(search: Search, goal: Term, scope: Scope, quick: Quick) -> Theorem:
    algebra, denied = search.algebra(scope), kernel.assume(~goal)
    stated = [*scope.facts.values(), *Scope([denied]).facts.values()]
    is_whole = all(
        _is_for_the_solver(fact.conclusion)
        and all(part.op != "forall" for part in parts(fact.conclusion))
        for fact in stated
    )
    stated = [fact for fact in stated if _is_for_the_solver(fact.conclusion)]
    algebra.normal(*(part for part in parts(*(f.conclusion for f in stated)) if part.op in CURVES))
    in_logs = any(part.op != "sqrt" for fact in stated for part in curves(fact.conclusion))
    facts = [new for fact in stated for new in _restated(search, scope, algebra, fact, in_logs)]
    facts += _about_atoms(search, scope, algebra, facts)
    # Z3's complete engine is the quickest on a small query, and can take seconds on a large one.
    atoms = {atom for f in facts for part in parts(f.conclusion) for atom in _varying_atoms(part)}
    highest = max(map(degree, parts(term(0), *(fact.conclusion for fact in facts))))
    if highest >= _HOPELESS_DEGREE and len(atoms) * highest > _HOPELESS_QUERY:
        raise Stuck("it is too large for Z3")
    if len(atoms) * highest > _LARGEST_QUERY[quick]:
        quick = True
    if quick != "brief" and len(atoms) >= _MANY_ATOMS and any(a.op == "sqrt" for a in atoms):
        search.spend(_COST_OF_ROOTS)  # Z3 counts a step on algebraic numbers as one
    try:
        absurd = search.ask(term(False), facts, quick)
    except NotProved as failure:
        if failure.status == "sat" and is_whole and not in_logs:
            raise Hopeless("Z3 has a model of the algebraic facts") from None
        raise
    return _by_contradiction(kernel.discharge(denied.conclusion, absurd))


def _varying_atoms(part: Term) -> Iterator[Term]:
    return filter(unknowns, atoms_of(part)) if part.sort == Real else iter(())


def _restated(
    search: Search, scope: Scope, algebra: Algebra, fact: Theorem, in_logs: bool
) -> Iterator[Theorem]:
    """The fact as the sign of a polynomial, and under log or exp where that gives another."""
    if (found := signs.to_sign(fact)) is None:
        yield fact
        return
    value, known = found

    def clear(value: Term, known: Signed) -> tuple[Term, Signed]:
        if not any(atom.op in ("inverse", *CURVES) for atom in atoms_of(value)):
            return value, known
        search.spend(5)
        rest, alike = equivalents.cleared(search, scope, algebra, value)
        return rest, signs.carried(known, alike)

    try:
        value, known = clear(value, known)
    except (Refused, TooLarge):
        search.spend(0)
        yield fact
        return
    yield known.fact
    if not in_logs or value in unknowns(value):
        return
    with suppress(Stuck, TooLarge):
        (polynomial, below), other = algebra.normal(value)[0], None
        if below.is_one() and equivalents.is_sum_of_logs(algebra, polynomial):
            other = equivalents.exponential(value) if len(transcendentals(value)) > 1 else None
            other = other or (equivalents.exponential(value) if 0 in known.sign else None)
        elif below.is_one() and (degree(value) > 1 or transcendentals(value)):
            sides = next(equivalents.two_sides(algebra, polynomial), None)
            if sides is not None and not equivalents.nesting(sides):
                other = equivalents.logarithms(search, scope, algebra, value, sides)
        if other is not None:
            value, known = clear(other[0], signs.carried(known, other[1]))
            yield from [known.fact] * (degree(value) <= _HIGHEST_RESTATED)


def _about_atoms(
    search: Search, scope: Scope, algebra: Algebra, facts: list[Theorem]
) -> list[Theorem]:
    found: list[Theorem] = []
    normal: dict[Term, list[Theorem]] = {}  # each exp and log, with what its laws assume
    seen: set[Term] = set()
    waiting = [fact.conclusion for fact in facts]
    while waiting:
        for atom in parts(waiting.pop()):
            if atom in seen or atom.op not in ("inverse", *CURVES):
                continue
            seen.add(atom)
            algebra.normal(atom)
            relation = algebra.relation(atom)
            if relation is not None:
                found.append(relation.prove())
                waiting.append(relation.equation)
            if atom.op == "sqrt":
                found.append(law("root", *atom.args))
            elif atom.op == "inverse" and relation is None and unknowns(atom):
                found.append(analysis.reciprocal(*atom.args))
            elif atom.op == "exp" and relation is None:
                normal[atom] = []
                found.append(analysis.exp_range(*atom.args))
            elif atom.op == "log" and relation is None and algebra.is_logarithm(atom):
                normal[atom] = [scope.sign(atom.args[0]).fact]
                found += [_log_range(*normal[atom])] * bool(unknowns(atom))
            found.append(scope.sign(atom).fact)
            if not unknowns(atom) and atom.op != "inverse":
                found += digits_of(atom)
    ordered = sorted(normal, key=lambda atom: atom.op)
    for one, other in combinations(ordered, 2) if len(normal) <= _MOST_PAIRED else ():
        if not unknowns(one) and not unknowns(other):
            continue
        if other.op == "exp":
            found.append(analysis.exp_monotone(*one.args, *other.args))
        elif one.op == "exp":
            found.append(_mixed_order(*normal[other], a=one.args[0]))
        else:
            found.append(_log_order(*normal[one], *normal[other]))
    return found
