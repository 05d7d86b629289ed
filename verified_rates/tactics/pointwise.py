"""A linear relation between sums or expectations follows from that relation at every point."""

from collections.abc import Callable, Sequence

from verified_rates import kernel
from verified_rates.errors import InvalidInput
from verified_rates.kernel import Theorem
from verified_rates.logic import Sum, Term, expectation, function, size
from verified_rates.logic.definitions import core
from verified_rates.logic.terms import make, open_binder
from verified_rates.tactics.background import distribution
from verified_rates.tactics.connectives import tautology
from verified_rates.tactics.lemmas import analysis, expectations, sums
from verified_rates.tactics.lemmas.schemas import a, b, law, same_function

# Proves the relation at one point, given also that the point has positive probability.
AtPoint = Callable[[Term, list[Term]], Theorem]

_at_most = [tautology([a, b], [a == b], order) for order in (a <= b, b <= a)]


def pointwise(goal: Term, points: Sequence[tuple[Term, Term | None]], at_point: AtPoint) -> Theorem:
    """`points` pairs each variable with its law, or with None for a plain sum."""

    def prove(
        relation: Term, rest: Sequence[tuple[Term, Term | None]], support: list[Term]
    ) -> Theorem:
        if not rest:
            return at_point(relation, support)
        (name, weights), *later = rest
        if relation.op not in ("le", "eq") or name in relation.free:
            raise InvalidInput(f"expected ≤, ≥ or = with no free {name}, not {relation}")
        total = _Total(name) if weights is None else _Expectation(name, core(weights))
        left, right = (total.summand(side) for side in relation.args)
        inner = prove(make(relation.op, left, right), later, [*support, *total.support])
        return total.conclude(relation, left, right, inner)

    return prove(core(goal), points, [])


class _Total:
    """Σ over `name`, with the facts that carry it through a linear combination."""

    def __init__(self, name: Term) -> None:
        self.name = name
        self.support: list[Term] = []
        self.facts: list[Theorem] = []

    def summand(self, side: Term) -> Term:
        """A term whose total is `side`."""
        return self._pulled(side) if self._mentions(side) else self._spread(side)

    def _mentions(self, part: Term) -> bool:
        if part.op == "sum" and self._integrand(part) is None:
            return self._mentions(open_binder(part.args[0], self.name)[1])
        if part.op in ("add", "mul"):
            return any(map(self._mentions, part.args))
        return self._integrand(part) is not None

    def _pulled(self, part: Term) -> Term:
        integrand = self._integrand(part)
        if integrand is not None:
            return integrand(self.name)
        if part.op == "sum":
            return self._through_sum(part)
        if part.op == "add":
            left, right = map(self.summand, part.args)
            self.facts.append(self._added(self._of(left), self._of(right)))
            return left + right
        factor, rest = part.args if self._mentions(part.args[1]) else reversed(part.args)
        inner = self._pulled(rest)
        self.facts.append(self._scaled(factor, self._of(inner)))
        return factor * inner

    def _through_sum(self, part: Term) -> Term:
        index, body = open_binder(part.args[0], self.name, *self.support)
        outer_facts, self.facts = self.facts, []
        inner = self._pulled(body)
        each = kernel.arithmetic(self._total(inner) == body, self.facts)
        both = Sum(index, self._total(inner)), part
        self.facts = [*outer_facts, self._swapped(index, inner), same_function(index, each)]
        if core(both[0]) is not part:
            self.facts.append(kernel.congruence(*both))
        return core(Sum(index, inner))

    def conclude(self, relation: Term, left: Term, right: Term, inner: Theorem) -> Theorem:
        orders = [(left, right), (right, left)] if relation.op == "eq" else [(left, right)]
        for low, high in orders:
            ordered = inner
            if relation.op == "eq":
                ordered = _at_most[low is not left]([core(left), core(right)], inner)
            for condition in self.support:
                ordered = kernel.discharge(condition, ordered)
            everywhere = kernel.generalise(self.name, ordered)
            self.facts += [everywhere, *self._monotone(self._of(low), self._of(high))]
        return kernel.arithmetic(relation, self.facts)

    def _of(self, value: Term) -> Term:
        return function(self.name, value)

    def _integrand(self, part: Term) -> Term | None:
        over_name = part.op == "sum" and part.args[0].sort.parts[0] == self.name.sort
        return part.args[0] if over_name else None

    def _total(self, value: Term) -> Term:
        return Sum(self.name, value)

    def _spread(self, constant: Term) -> Term:
        count = size(self.name.sort)
        share = constant if constant.op == "number" and not constant.data else constant / count
        spread = [sums.constant(self.name, share), sums.size_at_least_one(self.name)]
        spread.append(analysis.reciprocal(count))
        self.facts.append(kernel.arithmetic(self._total(share) == constant, spread))
        return core(share)

    def _added(self, left: Term, right: Term) -> Theorem:
        return sums.added(left, right)

    def _scaled(self, factor: Term, summand: Term) -> Theorem:
        return sums.scaled(factor, summand)

    def _swapped(self, index: Term, cell: Term) -> Theorem:
        return law("fubini", function([self.name, index], cell))

    def _monotone(self, low: Term, high: Term) -> list[Theorem]:
        return [law("sum_monotone", low, high)]


class _Expectation(_Total):
    def __init__(self, name: Term, weights: Term) -> None:
        super().__init__(name)
        self.weights = weights
        self.support = [core(weights(name) > 0)]

    def _integrand(self, part: Term) -> Term | None:
        under_law = part.op == "call" and part.data is expectation and part.args[0] is self.weights
        return part.args[1] if under_law else None

    def _total(self, value: Term) -> Term:
        return expectation(self.weights, self._of(value))

    def _spread(self, constant: Term) -> Term:
        lemma = expectations.constant(self.weights, constant)
        self.facts.append(kernel.modus_ponens(lemma, distribution(self.weights)))
        return constant

    def _added(self, left: Term, right: Term) -> Theorem:
        return expectations.added(self.weights, left, right)

    def _scaled(self, factor: Term, summand: Term) -> Theorem:
        return expectations.scaled(self.weights, factor, summand)

    def _swapped(self, index: Term, cell: Term) -> Theorem:
        return expectations.of_sum(self.weights, function([index, self.name], cell))

    def _monotone(self, low: Term, high: Term) -> list[Theorem]:
        return [expectations.monotone(self.weights, low, high), distribution(self.weights)]
