"""What a step tries before it fails: that means are linear and monotone, and so are sums."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, reduce
from itertools import islice, permutations
from operator import mul

from verified_rates import kernel
from verified_rates.kernel import NotProved, Theorem
from verified_rates.logic import Sum, Term, expectation, function, indicator, size, term
from verified_rates.logic.definitions import core
from verified_rates.logic.terms import open_binder, subterms
from verified_rates.tactics.background import automatically, is_total
from verified_rates.tactics.inference import discharged
from verified_rates.tactics.pointwise import pointwise

_MOST_COMPARISONS = 12  # each is a step of its own, and most of them fail
_MOST_MONOMIALS = 16

Monomial = tuple[Term, ...]


def with_means(goal: Term, facts: Sequence[Theorem]) -> Theorem:
    """Prove the goal. A failure is that of the first try, whose model is the easiest to read."""
    try:
        return automatically(goal, facts)
    except NotProved as failure:
        if failure.status == "sat":
            with suppress(NotProved):
                return by_means(goal, facts)
        raise


def by_means(goal: Term, facts: Sequence[Theorem]) -> Theorem:
    """Prove a goal that does not follow while its sums and means are unknowns."""
    if not _totals(core(goal), *(fact.conclusion for fact in facts)):
        raise NotProved("unknown", {})
    return _relating(core(goal), facts)


def _relating(goal: Term, facts: Sequence[Theorem]) -> Theorem:
    if goal.op == "and":
        return kernel.arithmetic(goal, [with_means(part, facts) for part in goal.args])
    if goal.op == "implies":
        premise, rest = goal.args
        return kernel.discharge(premise, _relating(rest, [*facts, kernel.assume(premise)]))
    totals = _totals(goal, *(fact.conclusion for fact in facts))
    known = [*facts, *_expansions(totals)]
    with suppress(NotProved):
        return automatically(goal, known)
    in_goal = _totals(goal)
    if goal.op in ("le", "eq"):
        for total in {_measure(total): total for total in in_goal}.values():
            with suppress(NotProved):
                return automatically(goal, [*facts, _at_each_point(goal, total, facts)])
    pairs = ((a, b) for a, b in permutations(totals, 2) if _measure(a) is _measure(b))
    wanted = ((a, b) for a, b in pairs if a in in_goal or b in in_goal)
    for low, high in islice(wanted, _MOST_COMPARISONS):
        with suppress(NotProved):
            known.append(_at_each_point(low <= high, low, facts))
    return automatically(goal, known)


def _totals(*roots: Term) -> dict[Term, None]:
    """The sums and means that stand under no binder, other than sizes."""
    return dict.fromkeys(p for p in subterms(*roots) if is_total(p) and p.free and not p.loose)


def _measure(total: Term) -> Term:
    """What two totals must share to be compared."""
    return size(total.args[0].sort.parts[0]) if total.op == "sum" else total.args[0]


def _point(total: Term, *avoid: Term) -> tuple[Term, Term | None]:
    """The variable that the total runs over, and its law if it is a mean."""
    name, _ = open_binder(total.args[-1], total, *avoid)
    return name, None if total.op == "sum" else total.args[0]


def _at_each_point(relation: Term, total: Term, facts: Sequence[Theorem]) -> Theorem:
    """The relation, from the same at each point of the total. Its premises are left to the step."""
    mentioned = [part for fact in facts for part in (fact.conclusion, *fact.hypotheses)]

    def at_point(there: Term, support: list[Term]) -> Theorem:
        linear = _expansions(_totals(there))
        return automatically(there, [*facts, *map(kernel.assume, support), *linear])

    fact = pointwise(relation, [_point(total, relation, *mentioned)], at_point)
    return discharged(fact, lambda hypothesis: all(hypothesis not in f.hypotheses for f in facts))


def _expansions(totals: dict[Term, None]) -> Iterator[Theorem]:
    return (fact for total in totals for fact in _expansion(total))


@lru_cache(maxsize=1 << 10)
def _expansion(total: Term) -> tuple[Theorem, ...]:
    """⊢ total = a combination of the totals of its monomials, unless that says nothing."""
    name, weights = _point(total)
    monomials = _monomials(total.args[-1](name), name)
    expanded = term(0)
    for factors in monomials:
        varying = sorted((f for f in factors if name in f.free), key=repr)
        coefficient = _product([f for f in factors if name not in f.free])
        if weights is None:
            part = Sum(name, _product(varying))
        else:
            part = expectation(weights, function(name, _product(varying)))
        if len(monomials) == 1 and core(part) is total:
            return ()
        expanded += coefficient * part
    relations = [total == expanded]
    if weights is not None:
        relations.append(expectation(weights, function(name, 1)) == 1)
    return tuple(
        discharged(pointwise(relation, [(name, weights)], lambda at, _: kernel.arithmetic(at)))
        for relation in relations
    )


def _monomials(part: Term, name: Term) -> list[Monomial]:
    """The part multiplied out as far as it mentions the name, with 1 − 1[e] for 1[¬e]."""
    if name in part.free and part.op in ("add", "mul"):
        left, right = (_monomials(arg, name) for arg in part.args)
        found = left + right if part.op == "add" else [a + b for a in left for b in right]
        if len(found) <= _MOST_MONOMIALS:
            return found
    if part.op == "if" and part.args[0].op == "not" and part is core(indicator(part.args[0])):
        return [(), (term(-1), core(indicator(part.args[0].args[0])))]
    return [(part,)]


def _product(factors: Sequence[Term]) -> Term:
    return reduce(mul, factors) if factors else term(1)
