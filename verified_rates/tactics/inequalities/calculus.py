"""Show a gap nonnegative by its derivative: it is so at an anchor, and grows away from there.

The gap is first divided by what makes an exp or a log drop out of the derivative. An anchor is an
end of the range, a zero of the derivative, or a point where exp and log are simple. Its other
unknowns stay, so the gap at the anchor is a goal with one unknown fewer.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property, partial
from itertools import combinations, islice, pairwise

import numpy as np

from verified_rates import kernel
from verified_rates.errors import TooLarge
from verified_rates.kernel import Theorem
from verified_rates.kernel.derivatives import differentiate
from verified_rates.kernel.intervals import holds_on
from verified_rates.logic import Term, exp, function, log, reals, sqrt, term
from verified_rates.logic.definitions import core
from verified_rates.tactics.inequalities import equivalents, rules, signs
from verified_rates.tactics.inequalities.factors import Irreducible, size_of
from verified_rates.tactics.inequalities.identities import coefficients
from verified_rates.tactics.inequalities.normal_form import RING, Factors, Quotient
from verified_rates.tactics.inequalities.roots import zeros
from verified_rates.tactics.inequalities.rules import HOLE, Rule, a, b, c, d, linearly, restored
from verified_rates.tactics.inequalities.samples import Ball, Mask, Points, shares
from verified_rates.tactics.inequalities.scope import Scope
from verified_rates.tactics.inequalities.search import Attempt, Note, Search, Stuck
from verified_rates.tactics.inequalities.shapes import (
    ONE,
    ZERO,
    Comparison,
    above_zero,
    curves,
    minus,
    product,
    pruned,
    readable,
    replaced,
    transcendentals,
    unknowns,
)
from verified_rates.tactics.inference import from_witnesses

_MOST_UNKNOWNS = 6
_CURVE_COST = 5
_start, _end = reals("start end")


def _ordered(one: Term, other: Term, rises: bool, strict: bool) -> Term:
    return (Comparison(one, other, strict) if rises else Comparison(other, one, strict)).formula


_SLOPES = {
    (rises, strict): Rule(
        b - a == c * (_end - _start),
        _start < _end,
        c == d,
        _ordered(ZERO, d, rises, strict),
        _ordered(a, b, rises, strict),
    )
    for rises in (True, False)
    for strict in (True, False)
}


def by_derivative(search: Search, goal: Irreducible, scope: Scope) -> Iterator[Attempt]:
    names = list(unknowns(goal.value))
    if not search.depth or not scope.is_sampled or not scope.points.size:
        return
    if len(names) > _MOST_UNKNOWNS:
        return
    for atom in curves(goal.value):  # a root is not smooth at 0
        if atom.op == "sqrt" and scope.sign(atom.args[0]).sign == signs.NONNEGATIVE:
            yield Attempt("by cases", partial(search.by_sign_of, atom.args[0], goal.formula, scope))
            return
    found, obstacles = [], []
    for name in names:
        for divisor in dict.fromkeys(map(tuple, _divisors(search, goal, name))):
            unsigned = [f for f, _ in divisor if len(search.sign(scope, f).sign) != 1]
            obstacles += unsigned
            if not unsigned:
                found.append(_Curve(search, goal, scope, name, list(divisor)))
    found.sort(key=lambda curve: curve.difficulty)
    waiting: list[_Curve] = []  # for cases, which are tried after the next simplest curves
    for curve in found:
        while waiting and waiting[0].difficulty[0] + 1 < curve.difficulty[0]:
            yield from islice(waiting.pop(0).splits(), 1)
        for anchor in islice((each for each in curve.anchors if curve.serves(each).all()), 2):
            yield Attempt(curve.argument(anchor), partial(curve.from_anchor, anchor), deep=True)
        if curve.difficulty[0] or len(names) > 1:
            waiting.append(curve)
        else:
            yield from islice(curve.splits(), 1)
    for curve in waiting:
        yield from islice(curve.splits(), 1)
    wanted = goal.formula
    obstacles = [factor.args[0] if factor.op == "sqrt" else factor for factor in obstacles]
    for factor in sorted(dict.fromkeys(obstacles), key=size_of)[:1]:
        if unknowns(factor) and not transcendentals(factor):
            yield Attempt("by cases", partial(search.by_sign_of, factor, wanted, scope), deep=True)


def _divisors(search: Search, goal: Irreducible, name: Term) -> Iterator[Factors]:
    algebra, polynomial = goal.algebra, goal.polynomial
    moving = {a: k for a, k in algebra.used(polynomial).items() if name in unknowns(a)}
    forms = [Quotient(RING.constant(1))]
    if goal.value in search.multipliers:
        above, below = algebra.normal(search.multipliers[goal.value])[0]
        forms.append(Quotient(below, above))
    for atom, index in moving.items():
        row = coefficients(polynomial, index)
        if atom.op == "log":
            forms.append(Quotient(row[-1]))
        elif atom.op == "exp":
            generator = RING.gen(index)
            forms += [Quotient(row[0]), Quotient(row[-1] * generator ** (len(row) - 1))]
            powers = [k for k in range(1, len(row)) if not row[k].is_zero()]
            forms += [Quotient(generator**k) for k in powers[:2]]
    for form in forms:
        if not form.above.is_zero():
            factors = [(algebra.polynomial(f), power) for f, power in algebra.factors(form)[1]]
            factors = [(f, power) for f, power in factors if name in unknowns(f)]
            if (
                all(f.op == "exp" or not transcendentals(f) for f, k in factors if k > 0)
                or form is forms[1]
            ):
                yield factors


class _Curve:
    """The gap over a divisor of known sign, as a function of one unknown."""

    def __init__(
        self, search: Search, goal: Irreducible, scope: Scope, name: Term, divisor: Factors
    ) -> None:
        search.spend(_CURVE_COST + len(goal.polynomial))
        self.search, self.goal, self.scope, self.name = search, goal, scope, name
        is_negative = {f: scope.sign(f).sign == signs.NEGATIVE for f, _ in divisor}
        self.divisor = product((core(-f) if is_negative[f] else f, k) for f, k in divisor)
        factors = ((core(-f) if is_negative[f] else f, -k) for f, k in divisor)
        self.value = product([(goal.value, 1), *factors])
        self.shape = replaced(self.value, name, HOLE)
        slope, smooth = (core(part) for part in differentiate(self.shape, HOLE))
        self.slope, self.smooth = replaced(pruned(slope), HOLE, name), replaced(smooth, HOLE, name)
        self._serving: dict[Term, Mask] = {}

    @cached_property
    def difficulty(self) -> tuple[int, ...]:
        """How much is left in the derivative's factors, other than those that are one exp."""
        algebra = self.search.algebra(self.scope)
        try:
            factors = algebra.factors(*algebra.normal(self.slope))[1]
        except TooLarge:
            return (99, 99, 0)
        odd = [(algebra.polynomial(f), len(f)) for f, power in factors if power > 0 and power % 2]
        left = [(f, size) for f, size in odd if size > 1 and len(self.scope.sign(f).sign) == 3]
        hard = {part: None for factor, _ in left for part in transcendentals(factor)}
        is_idle = not any(self.name in unknowns(part) for part in curves(self.goal.value))
        moving = sum(self.name in unknowns(part) for part in hard)
        return len(hard) + is_idle, moving, sum(size for _, size in left)

    @cached_property
    def anchors(self) -> list[Term]:
        vanishing = [self.slope, *(value for value, _ in self.scope.signed)]
        for atom in curves(self.goal.value):
            vanishing.append(core(atom.args[0] - 1) if atom.op == "log" else atom.args[0])
        found = [
            root
            for value in vanishing
            if self.name in unknowns(value)
            for root in zeros(self.search, self.scope, value, self.name)
        ]
        others = [other for other in unknowns(self.goal.value) if other is not self.name]
        found += [ZERO, ONE, *others, term(Fraction(1, 2)), term(-1), *self._simple_turns()]
        found = list(dict.fromkeys(found))
        # Where the gap vanishes there is least left to show.
        return sorted(found, key=lambda anchor: not self._at(anchor).vanishes)

    def _at(self, anchor: Term) -> Ball:
        return self.scope.points.ball(replaced(self.value, self.name, anchor))

    def serves(self, anchor: Term) -> Mask:
        """The points at which the argument from this anchor seems to be right."""
        if anchor not in self._serving:
            self.search.spend(1)
            self._serving[anchor] = self._tried(anchor)
        return self._serving[anchor]

    def _tried(self, anchor: Term) -> Mask:
        points = self.scope.points
        here, start = points.ball(self.name).value, points.ball(anchor).value
        smooth, kinked = points.truth(replaced(self.smooth, self.name, anchor))
        good = ~np.isnan(start) & ~kinked & ~self._at(anchor).negative
        good &= smooth | (smooth.mean() > 0.7)  # the others overflow
        for seed in range(4):
            if not good.any():
                break
            on_the_way = start + (here - start) * shares(points.size, seed)
            there = points.moved(self.name, on_the_way) if seed else points
            slope = there.ball(self.slope)
            good &= ~np.where(here > start, slope.negative, slope.positive)
            good &= ~there.truth(self.smooth)[1]
        return good

    def argument(self, anchor: Term) -> str:
        divided = "" if self.divisor is ONE else f"divided by {readable(self.divisor)}, "
        return f"{divided}it is least where {readable(self.name)} = {readable(anchor)}"

    def from_anchor(self, anchor: Term) -> Theorem:
        search, scope, name, strict = self.search, self.scope, self.name, self.goal.strict
        there = replaced(self.value, name, anchor)
        apart = search.quietly(name != anchor, scope) if strict else None
        steep = apart is not None and not scope.points.ball(self.slope).vanishes
        if strict and not self._at(anchor).vanishes and steep:
            base = search.quietly(there > 0, scope, depth=2)
            steep = base is None
        elif strict and self._at(anchor).vanishes and not steep:
            raise Stuck("the gap closes at the anchor")
        at_anchor = search.prove(above_zero(there, strict and not steep), scope)
        shown = [at_anchor, *filter(None, [apart])]
        for case, rises in (name > anchor, True), (name < anchor, False):
            fact = search.excluded([case], scope) or self._away(anchor, case, rises, steep)
            shown.append(kernel.discharge(case, fact))
        unmoved = restored(
            self.value == there, kernel.assume(name == anchor), linearly(there == there)
        )
        shown.append(kernel.discharge(name == anchor, unmoved))
        return self._undivided(linearly(above_zero(self.value, strict), *shown))

    def _away(self, anchor: Term, case: Term, rises: bool, strict: bool) -> Theorem:
        """The value at the anchor is below that at the unknown, by the mean value theorem."""
        search, scope = self.search, self.scope.assuming(case)
        start, end = (anchor, self.name) if rises else (self.name, anchor)
        rule = kernel.mean_value(function(HOLE, self.shape), start, end)
        (_, throughout), somewhere = rule.conclusion.args[0].args, rule.conclusion.args[1]
        point = scope.fresh(self.name, self.value, anchor)
        smooth = search.quietly(throughout.args[0](point), scope, depth=2)
        if smooth is None:
            raise Stuck("it is not known to be smooth")
        parallel = kernel.assume(somewhere.args[0].args[0](point).args[0])
        inside, chord = rules.first(parallel), rules.second(parallel)
        slope = chord.conclusion.args[1].args[0]
        between = Scope([*scope.facts.values(), inside], scope, [inside.conclusion])
        algebra = search.algebra(between)
        simple = algebra.simplified(pruned(slope))
        wanted = _ordered(ZERO, simple, rises, strict)
        signed = search.prove(wanted, between)
        search.notes = [note for note in search.notes if note.statement is not wanted]
        search.notes.append(Note("the derivative has this sign", wanted, between.assumed))
        ordered = kernel.assume(case)
        moved = _SLOPES[rises, strict](chord, ordered, algebra.same(slope, simple), signed)
        exists = kernel.modus_ponens(rule, rules.both(ordered, kernel.generalise(point, smooth)))
        anyway = from_witnesses([point], kernel.discharge(parallel.conclusion, moved))
        return kernel.modus_ponens(anyway, exists)

    def _undivided(self, fact: Theorem) -> Theorem:
        if self.divisor is ONE:
            return fact
        same = self.search.algebra(self.scope).same(self.goal.value, self.divisor * self.value)
        alike = equivalents.scaled(same, self.search.prove(self.divisor > 0, self.scope))
        sign = signs.POSITIVE if self.goal.strict else signs.NONNEGATIVE
        return signs.carried(signs.Signed(sign, fact), alike, back=True).fact

    def splits(self) -> Iterator[Attempt]:
        """Cases, in each of which one anchor serves."""
        wanted = self.goal.formula
        useful = [anchor for anchor in self.anchors if self.serves(anchor).any()]
        if any(self.serves(anchor).all() for anchor in useful):
            return
        if self._turns:
            yield Attempt("on each side of its turning points", self._by_pieces, deep=True)
            return
        cuts = [minus(self.name, anchor) for anchor in self.anchors]
        cuts += [minus(one, other) for one, other in combinations(useful, 2)]
        cuts += [other for other in unknowns(self.goal.value) if other is not self.name]
        for cut in [*sorted(cuts, key=size_of), self.slope]:
            ball = self.scope.points.ball(cut)
            sides = ball.positive, ball.negative
            if all(s.any() and any(self.serves(a)[s].all() for a in useful) for s in sides):
                cases = [[cut >= 0], [cut < 0]]
                run = partial(self.search.by_cases, wanted, self.scope, cases)
                yield Attempt("by cases", run, deep=True)

    @cached_property
    def _turns(self) -> list[float]:
        """Where the derivative changes sign, if there is only one unknown."""
        if len(unknowns(self.goal.value)) > 1:
            return []
        places, slope = self.scope.points.ball(self.name).value, self.scope.points.ball(self.slope)
        sure = slope.positive | slope.negative
        row = sorted(zip(places[sure], slope.positive[sure], strict=True))
        found = []
        for (low, rises), (high, then_rises) in pairwise(row):
            if rises != then_rises:
                for _ in range(6):
                    grid = np.linspace(low, high, 65)
                    values = Points({self.name: grid}, grid.size).ball(self.slope).value
                    k = max(int(np.argmax((values > 0) != rises)), 1)
                    low, high = grid[k - 1], grid[k]
                found.append(float(low + high) / 2)
        return found

    def _simple_turns(self) -> list[Term]:
        """Turning points that are a simple fraction, or its root, exp or log."""
        found = []
        for turn in self._turns:
            for value, undo in (
                (turn, term),
                (turn**2, sqrt),
                (np.log(turn), exp),
                (np.exp(turn), log),
            ):
                simple = Fraction(value).limit_denominator(100) if abs(value) < 1000 else None
                if simple is not None and abs(simple - value) < 1e-8:
                    found.append(-sqrt(simple) if undo is sqrt and turn < 0 else undo(simple))
                    break
        return list(map(core, found))

    def _by_pieces(self) -> Theorem:
        """Cut at a turning point that has a name, and cover any other with a small interval."""
        wanted, name = self.goal.formula, self.name
        ends: list[tuple[Term, Term]] = []
        shown = []
        for turn in self._turns:
            distance = {a: abs(self.scope.points.ball(a).value[0] - turn) for a in self.anchors}
            named = [a for a in self.anchors if distance[a] < 1e-7 and not unknowns(a)]
            is_simple = named and size_of(named[0])[2] < 6
            box = None if is_simple else _interval_around(wanted, name, turn)
            if box is not None:
                shown.append(kernel.enclosure(wanted, {name: box}))
                ends.append((term(box[0]), term(box[1])))
            elif near := named or [a for a in self.anchors if distance[a] < 0.01]:
                ends.append((near[0], near[0]))
            else:
                raise Stuck("the gap closes at a point that has no name")
        cases = [[name <= ends[0][0]], [name >= ends[-1][1]]]
        cases += [[name >= low, name <= high] for (_, low), (high, _) in pairwise(ends)]
        return self.search.by_cases(wanted, self.scope, cases, shown)


def _interval_around(goal: Term, name: Term, place: float) -> tuple[Fraction, Fraction] | None:
    for digits in range(1, 11):
        step = Fraction(1, 10**digits)
        middle = round(Fraction(place) / step) * step
        if holds_on(goal, {name: (middle - step, middle + step)}):
            return middle - step, middle + step
    return None
