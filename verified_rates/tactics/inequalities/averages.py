"""What the sums and means in a goal owe to inequalities between their summands.

Each kind of fact is proposed on the sample points, shown at a point, and carried to the totals:
the goal itself, signs and bounds, Cauchy–Schwarz, Jensen's inequality, and chords.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations, permutations
from itertools import product as choices
from math import isfinite

from verified_rates import kernel
from verified_rates.errors import TooLarge
from verified_rates.kernel import Refused, Theorem
from verified_rates.kernel.derivatives import differentiate
from verified_rates.logic import Real, Term, all_of, function, implies, term, variable
from verified_rates.logic.definitions import core
from verified_rates.logic.terms import substitute
from verified_rates.tactics.background import about_atom, is_total
from verified_rates.tactics.inequalities.grounding import measure_of
from verified_rates.tactics.inequalities.measures import Combination, Measure
from verified_rates.tactics.inequalities.rules import HOLE, Rule, a, b, c, d, linearly
from verified_rates.tactics.inequalities.scope import Scope, bound_on
from verified_rates.tactics.inequalities.search import Note, Search
from verified_rates.tactics.inequalities.shapes import (
    ONE,
    ZERO,
    comparison,
    curves,
    degree,
    factors_of,
    from_linear_form,
    gap_of,
    is_equation,
    linear_form,
    parts,
    pruned,
    replaced,
    total,
    unknowns,
)
from verified_rates.tactics.inequalities.signs import NONNEGATIVE, POSITIVE
from verified_rates.tactics.inequalities.substitutions import tidied
from verified_rates.tactics.inference import for_all, specialised
from verified_rates.tactics.lemmas import analysis

_MOST_TOTALS, _MOST_EQUATIONS = 6, 3
_COST = 1200  # of one fact

_parabola = Rule(a >= 0, c >= 0, b * b <= a * c, ONE * a + -2 * d * b + d * d * c >= 0)
_LOWS = [b / c, (a + 1) / (2 * b)]  # a parabola's lowest point, and one below 0 on a sloping line
_discriminant = Rule(
    ONE * c >= 0,
    *(ONE * a + -2 * low * b + low * low * c >= 0 for low in _LOWS),
    b * b <= a * c,
    using=lambda: [analysis.reciprocal(c), analysis.reciprocal(2 * b)],
)


def totals_in(*formulas: Term) -> list[Term]:
    return [part for part in parts(*formulas) if is_total(part) and part.free]


def measures_in(goal: Term, known: Scope, facts: Sequence[Theorem]) -> list[Measure]:
    """`known` has the facts about numbers, and `facts` also those with quantifiers."""
    groups: dict[object, list[Term]] = {}
    for each in totals_in(goal, *known.facts):
        groups.setdefault(measure_of(each), []).append(each)
    wanted = (totals for totals in groups.values() if totals[0] in unknowns(goal))
    return [Measure(totals[:_MOST_TOTALS], facts, goal) for totals in wanted]


def consequences(
    search: Search, goal: Term, known: Scope, measures: Sequence[Measure]
) -> Iterator[Theorem]:
    for measure in measures:
        for method in _METHODS:
            for name, derive in method(search, measure, goal, known):
                start = len(search.notes)
                try:
                    with search.limited(search.depth, _COST, aside=True):
                        fact = derive()
                except (Refused, TooLarge):
                    search.spend(0)
                    continue
                finally:
                    del search.notes[start:]
                search.notes += [Note(name, fact.conclusion, ())] * bool(name)
                yield fact


Proposals = Iterator[tuple[str, Callable[[], Theorem]]]


def carried(
    search: Search,
    measure: Measure,
    combination: Combination,
    strict: bool = False,
    scope: Scope | None = None,
) -> Theorem:
    gap, scope = measure.at_point(combination), scope or measure.scope
    if strict and (shown := search.quietly(gap > 0, scope, depth=2)):
        measure = measure.with_total_of(gap)
        rest = carried(search, measure, {**combination, measure.total_of(gap): term(-1)})
        value = total(scale * each for each, scale in combination.items())
        return linearly(value > 0, measure.positive(shown), rest)
    return measure.nonnegative(combination, search.prove(gap >= 0, scope))


def _seems_true(measure: Measure, combination: Combination) -> bool:
    return not measure.scope.refutes(core(measure.at_point(combination) >= 0))


def _combination(value: Term, parts_of: dict[Term, Term], measure: Measure) -> Combination | None:
    """The value as a linear combination of these parts, each given with its total."""
    present = {part: each for part, each in parts_of.items() if part in set(parts(value))}
    names = {part: variable(f"□{k}", Real) for k, part in enumerate(present)}
    for part in sorted(names, key=lambda part: -part.height):
        value = replaced(value, part, names[part])
    at_zero = dict.fromkeys(names.values(), ZERO)
    slopes = {}
    for part, name in names.items():
        if degree(value, name) > 1:
            return None
        slopes[present[part]] = pruned(core(differentiate(value, name)[0]))
    rest = pruned(substitute(value, at_zero))
    if any(
        not slope.free.isdisjoint([measure.point, *at_zero]) for slope in (rest, *slopes.values())
    ):
        return None
    return mixed([(1, slopes), (1, {measure.whole: rest})])


def _of_totals(measure: Measure, formula: Term) -> Combination | None:
    """A formula's gap as a combination, where a constant is spread over the points."""
    gap = gap_of(formula)
    varying = {each: each for each in measure.summands if each is not measure.whole}
    found = None if gap is None else _combination(gap, varying, measure)
    if found is None or len(found) == 1:
        return None
    return {**found, measure.whole: core(found[measure.whole] / measure.whole)}


def equations_of(measure: Measure, known: Scope) -> list[Combination]:
    """A few combinations that are known to be 0."""
    found = (_of_totals(measure, fact) for fact in known.facts if is_equation(fact))
    return list(filter(None, found))[:_MOST_EQUATIONS]


def mixed(multiples: Iterable[tuple[int, Combination]]) -> Combination:
    weighted = [(k, each) for k, each in multiples if k]
    keys = {key: None for _, each in weighted for key in each}
    sums = {key: total(k * each[key] for k, each in weighted if key in each) for key in keys}
    return {key: from_linear_form(linear_form(core(value))) for key, value in sums.items()}


def _at_each_point(search: Search, measure: Measure, goal: Term, known: Scope) -> Proposals:
    """The goal's own gap, give or take those of a few facts about the same totals."""
    if (own := _of_totals(measure, goal)) is None:
        return
    others, sides = equations_of(measure, known), comparison(goal)
    for direction in (1,) if sides else (1, -1):
        for weights in choices((0, 1, -1), repeat=len(others)):
            gap = mixed(zip((direction, *weights), (own, *others), strict=True))
            if _seems_true(measure, gap):
                yield (
                    "from the same at each point",
                    partial(carried, search, measure, gap, bool(sides and sides.strict)),
                )
                break


def _bounds(search: Search, measure: Measure, goal: Term, known: Scope) -> Proposals:
    summands = {u: each for each, u in measure.summands.items() if each is not measure.whole}
    for summand, each in summands.items():
        for sign in measure.scope.likely_signs(summand)[:1]:
            yield "", partial(carried, search, measure, {each: term(min(sign))}, True)
    for sides in filter(None, map(comparison, measure.scope.facts)):
        is_bound = measure.point in sides.gap.free and all(s is not ZERO for s in sides[:2])
        if is_bound and (found := _combination(sides.gap, summands, measure)):
            yield "", partial(carried, search, measure, found, sides.strict)


def _weighted(search: Search, measure: Measure, goal: Term, known: Scope) -> Proposals:
    """A total under a log or a power is positive if another is, though terms may be 0."""

    def derive(need: Term) -> Theorem:
        with search.limited(1, _COST // 8):
            return measure.positive_with_weight(search.prove(need, measure.scope))

    under = [part for atom in curves(goal) if atom.op == "log" for part in totals_in(atom)]
    for (_, weight), (each, summand) in permutations(measure.summands.items(), 2):
        is_wanted = each in set(under) or weight in set(factors_of(summand))
        if is_wanted and weight is not ONE and measure.scope.sign(summand).sign != POSITIVE:
            need = core((summand >= 0) & implies(weight > 0, summand > 0))
            if not measure.scope.refutes(need):
                yield "", partial(derive, need)


def _comparisons(search: Search, measure: Measure, goal: Term, known: Scope) -> Proposals:
    for low, high in permutations(measure.summands, 2):
        upper = measure.summands[high]
        is_size = upper.op == "if" and upper is core(abs(upper.args[1]))
        is_signed = measure.scope.sign(measure.summands[low]).sign <= NONNEGATIVE
        for sign in (-1, 1) if is_size and not is_signed else (-1,):
            if _seems_true(measure, pair := {high: ONE, low: term(sign)}):
                yield "from the same at each point", partial(carried, search, measure, pair)


def _cross_terms(search: Search, measure: Measure, goal: Term, known: Scope) -> Proposals:
    """Σ (u + v)² beside Σ u² and Σ v² brings in Σ u·v, for Cauchy–Schwarz."""
    roots = {
        k: u.args[0] for k, u in measure.summands.items() if u.op == "mul" and len({*u.args}) == 1
    }
    for (first, u), (second, v) in combinations(roots.items(), 2):
        for whole, sign in choices(roots, (1, -1)):
            difference = core(roots[whole] ** 2 - (u + sign * v) ** 2)
            if measure.scope.points.size and measure.scope.points.ball(difference).vanishes:
                cross = measure.total_of(core(u * v))
                gap = {whole: ONE, first: term(-1), second: term(-1), cross: term(-2 * sign)}
                yield from (
                    ("", partial(carried, search, measure, mixed([(k, gap)]))) for k in (1, -1)
                )
                return


def _cauchy_schwarz(search: Search, measure: Measure, goal: Term, known: Scope) -> Proposals:
    def derive(first: Term, cross: Term, second: Term, needs: list[Term]) -> Theorem:
        shown = [search.prove(need, measure.scope) for need in needs]
        lows = [core(substitute(low, {a: first, b: cross, c: second})) for low in _LOWS]
        parabolas = [
            measure.nonnegative(
                {first: ONE, cross: -2 * low, second: low * low}, _parabola(*shown, d=low)
            )
            for low in lows
        ]
        return _discriminant(carried(search, measure, {second: ONE}), *parabolas)

    for first, second in combinations(measure.summands, 2):
        for cross in [
            each for each in measure.summands if each is not first and each is not second
        ]:
            u, w, v = (measure.summands[each] for each in (first, cross, second))
            needs = [core(u >= 0), core(v >= 0), w * w <= u * v]
            if not any(map(measure.scope.refutes, needs)):
                yield "by Cauchy–Schwarz", partial(derive, first, cross, second, needs)


def _jensen(search: Search, measure: Measure, goal: Term, known: Scope) -> Proposals:
    for curved, summand in list(measure.summands.items()):
        shape, bases = summand, {}
        for each, inner in sorted(measure.summands.items(), key=lambda item: -item[1].height):
            if inner is not summand and inner is not ONE and inner in set(parts(shape)):
                bases[each] = measure.scope.fresh(variable("m", Real), shape, goal)
                shape = replaced(shape, inner, bases[each])
        if bases and measure.point not in shape.free and curved in unknowns(goal):
            with suppress(Refused):  # a kink has no tangent
                yield from _by_a_tangent(search, measure, curved, shape, bases)


def _by_a_tangent(
    search: Search, measure: Measure, curved: Term, shape: Term, bases: dict[Term, Term]
) -> Proposals:
    """`shape` is the summand of `curved`, with a variable for that of each of the `bases`."""
    derivatives = {each: differentiate(shape, name) for each, name in bases.items()}
    slopes = {each: pruned(core(slope)) for each, (slope, _) in derivatives.items()}
    # The tangent's place is assumed to lie where the summands do.
    domain = [core(smooth) for _, smooth in derivatives.values()]
    for fact in filter(comparison, measure.scope.facts):
        moved = fact
        for each, name in bases.items():
            moved = replaced(moved, measure.summands[each], name)
        domain += [moved] * (moved is not fact and measure.point not in moved.free)
    inside = all_of(*domain)
    scope = measure.scope.assuming(inside)
    offset = core(total(slopes[each] * name for each, name in bases.items()) - shape)

    def derive(combination: Combination, convex: bool) -> Theorem:
        fact = measure.nonnegative(
            combination, search.prove(measure.at_point(combination) >= 0, scope)
        )
        means = [each if measure.whole is ONE else core(each / measure.whole) for each in bases]
        there = specialised(for_all(list(bases.values()), kernel.discharge(inside, fact)), *means)
        at_means = substitute(shape, dict(zip(bases.values(), means, strict=True)))
        value = at_means if measure.whole is ONE else measure.whole * at_means
        condition, tangent = there.conclusion.args
        outer = Scope([kernel.assume(condition), *about_atom(measure.whole)])
        gap = core(curved - value if convex else value - curved)
        same = search.algebra(outer).same(tangent.args[1], gap)
        return linearly(
            implies(condition, value <= curved if convex else curved <= value),
            there,
            kernel.discharge(condition, same),
        )

    for sign in 1, -1:
        combination = {curved: term(sign), measure.whole: sign * offset}
        combination |= {each: -sign * slope for each, slope in slopes.items()}
        gap = core(measure.at_point(combination))
        if not scope.refutes(core(gap >= 0)) and not scope.points.ball(gap).vanishes:
            yield "by Jensen's inequality", partial(derive, combination, sign == 1)


def _chords(search: Search, measure: Measure, goal: Term, known: Scope) -> Proposals:
    """A convex or concave function of a bounded summand lies on one side of its chord."""
    for (base, name), (curved, summand) in permutations(list(measure.summands.items()), 2):
        shape = function(HOLE, replaced(summand, name, HOLE))
        if name not in unknowns(name) or measure.point in shape.free or degree(summand, name) < 2:
            continue
        scope = tidied(search, measure.scope)
        solved = (bound_on(name, sides) for sides in filter(None, map(comparison, scope.facts)))
        ends = {lower: end for end, lower in filter(None, solved) if measure.point not in end.free}
        if len(ends) < 2:
            continue
        low, high = ends[True], ends[False]
        run, rise = high - low, shape(high) - shape(low)
        if isfinite(degree(summand, name)):  # then the slope is a polynomial, also where run = 0
            run, rise = ONE, search.algebra(scope.assuming(run > 0)).simplified(core(rise / run))
        chord = {curved: -run, base: rise, measure.whole: run * shape(low) - rise * low}
        for gap in mixed([(1, chord)]), mixed([(-1, chord)]):
            ball = scope.points.ball(core(measure.at_point(gap)))
            if ball.positive.any() and not ball.negative.any():
                yield "from a chord", partial(carried, search, measure, gap, False, scope)


_METHODS = (
    _at_each_point,
    _bounds,
    _weighted,
    _comparisons,
    _cross_terms,
    _cauchy_schwarz,
    _jensen,
    _chords,
)
