"""What every step knows about the roots, exponentials, sums and probabilities that it mentions."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement, permutations

from verified_rates import kernel
from verified_rates.kernel import NotProved, Theorem
from verified_rates.kernel.intervals import enclose
from verified_rates.kernel.solver import Quick
from verified_rates.logic import Bool, Term, function, is_distribution, term, variable
from verified_rates.logic.notation import maximum
from verified_rates.logic.probability import empirical, expectation, sample_probability
from verified_rates.logic.terms import open_binder, subterms
from verified_rates.tactics import vocabulary
from verified_rates.tactics.inference import discharged
from verified_rates.tactics.lemmas import analysis, expectations, extremes, samples, sums
from verified_rates.tactics.lemmas.schemas import law
from verified_rates.tactics.saturation import Background, deduce

_CONSTANT_GRID = 10**6  # log 2 and the like are known to one step of this grid
_MOST_EXPONENTIALS = 8  # the product law is cubic in their number
_SCALAR = ("number", "add", "mul", "inverse", "sqrt", "exp", "log")


def automatically(goal: Term, facts: Iterable[Theorem] = (), *, quick: Quick = False) -> Theorem:
    return deduce(
        goal, facts, Background(about_atom, quantified_facts, _paired, _costly), quick=quick
    )


@lru_cache(maxsize=1 << 10)
def distribution(weights: Term) -> Theorem:
    """⊢ is_distribution(weights), assuming as much of the one draw that a sample repeats."""
    if _calls(weights, empirical):
        return samples.empirical_is_a_distribution(*weights.args)
    if (joint := vocabulary.joint_distribution(weights)) is not None:
        return joint
    one_draw = _repeated_draw(weights)
    if one_draw is None:
        return _of_a_coin(weights) or kernel.assume(is_distribution(weights))
    position = variable("i", weights.sort.parts[0].parts[0])
    lemma = samples.iid_is_a_distribution(one_draw, position)
    return kernel.modus_ponens(lemma, distribution(one_draw))


def _of_a_coin(weights: Term) -> Theorem | None:
    """Two masses that are numbers can just be added."""
    if weights.sort.parts[0] == Bool and not weights.free:
        with suppress(NotProved):
            facts = [kernel.unfolding(is_distribution(weights)), sums.over_booleans(weights)]
            return deduce(is_distribution(weights), facts)
    return None


def _repeated_draw(weights: Term) -> Term | None:
    """`mu`, if the weights are `iid(mu, I)`."""
    sample, chance = open_binder(weights)
    if not _calls(chance, sample_probability) or chance.args[1] is not sample:
        return None
    return None if sample in chance.args[0].free else chance.args[0]


def _calls(part: Term, definition: object) -> bool:
    return part.op == "call" and part.data is definition


@lru_cache(maxsize=1 << 12)
def about_atom(atom: Term) -> tuple[Theorem, ...]:
    return tuple(map(discharged, (*_defining_facts(atom), *_bounds(atom))))


@lru_cache(maxsize=1 << 12)
def quantified_facts(atom: Term) -> tuple[Theorem, ...]:
    if _calls(atom, maximum):
        return extremes.maximum_is_an_upper_bound(*atom.args), kernel.unfolding(atom)
    if _calls(atom, is_distribution) and atom in distribution(atom.args[0]).hypotheses:
        return (expectations.masses(*atom.args),)
    return ()


def _defining_facts(atom: Term) -> Iterator[Theorem]:
    if atom.op == "inverse" and atom.args[0].op != "number":
        yield analysis.reciprocal(*atom.args)
    elif atom.op == "sqrt":
        yield law("root", *atom.args)
    elif atom.op == "exp":
        yield analysis.exp_range(*atom.args)
    elif atom.op == "log":
        yield law("exp_of_log", *atom.args)
    elif atom.op == "sum" and atom.args[0].sort.parts[0] == Bool:
        yield sums.over_booleans(*atom.args)
    elif _calls(atom, is_distribution):
        if atom not in (known := distribution(atom.args[0])).hypotheses:
            yield known
    else:
        yield from vocabulary.about(atom, automatically)


def _bounds(atom: Term) -> Iterator[Theorem]:
    if atom.op in ("exp", "log") and all(part.op in _SCALAR for part in subterms(atom)):
        yield from _numeric_bounds(atom)
    if not is_total(atom):
        return
    name, body = open_binder(atom.args[-1])
    if atom.op == "sum" and body is term(1):
        yield sums.size_at_least_one(name)
    elif atom.op == "sum" and name not in body.free:
        yield sums.constant(name, body)
    elif atom.op == "call" and body.op == "if" and _is_indicator(body):
        lemma = expectations.probability_range(atom.args[0], function(name, body.args[0]))
        yield kernel.modus_ponens(lemma, distribution(atom.args[0]))
    elif _looks_nonnegative(body):
        laws = [p.args[0] for p in subterms(atom) if _calls(p, expectation) and not p.args[0].loose]
        known = [distribution(each) for each in dict.fromkeys(laws)]
        with suppress(NotProved):
            everywhere = kernel.generalise(name, automatically(body >= 0, known))
            yield kernel.arithmetic(atom >= 0, [_nonnegative(atom), everywhere, *known])


def _numeric_bounds(atom: Term) -> Iterator[Theorem]:
    scaled = enclose(atom * _CONSTANT_GRID, {})
    if abs(scaled) < _CONSTANT_GRID**2 and scaled.rad() < 0.25:
        nearest = round(float(scaled))
        yield kernel.enclosure(atom >= Fraction(nearest - 1, _CONSTANT_GRID), {})
        yield kernel.enclosure(atom <= Fraction(nearest + 1, _CONSTANT_GRID), {})


def is_total(atom: Term) -> bool:
    return atom.op == "sum" or _calls(atom, expectation)


def _is_indicator(choice: Term) -> bool:
    return choice.args[1] is term(1) and choice.args[2] is term(0)


def _nonnegative(atom: Term) -> Theorem:
    lemma = sums.nonnegative if atom.op == "sum" else expectations.nonnegative
    return lemma(*atom.args)


def _looks_nonnegative(part: Term) -> bool:
    """A guess, which saves a query where the answer is plainly no."""
    if part.op == "number":
        return bool(part.data >= 0)
    if part.op == "if":
        condition = part.args[0]
        is_abs = condition.op == "le" and condition.args[1] is part.args[1]
        return is_abs or all(map(_looks_nonnegative, part.args[1:]))
    if part.op in ("add", "mul", "inverse", "lambda"):
        is_square = part.op == "mul" and part.args[0] is part.args[1]
        return is_square or all(map(_looks_nonnegative, part.args))
    return part.op == "exp" or (is_total(part) and _looks_nonnegative(part.args[-1]))


def _paired(left: Term, right: Term) -> Iterator[Theorem]:
    if left.op == "exp":
        yield analysis.exp_monotone(*left.args, *right.args)
    yield from vocabulary.between(left, right)


def _costly(atoms: Sequence[Term]) -> Iterator[Theorem]:
    for atom in filter(is_total, atoms):
        if atom.op != "sum":
            yield _nonnegative(atom)
        elif atom.args[0].op != "lambda" or atom.args[0].args[0] is not term(1):
            yield sums.above_each_term(*atom.args)
            yield _nonnegative(atom)
    written_out = (a for a in atoms if _calls(a, is_distribution) and a.args[0].op == "lambda")
    yield from (kernel.unfolding(a) for a in written_out if a in distribution(a.args[0]).hypotheses)
    exponents = [atom.args[0] for atom in atoms if atom.op == "exp"]
    if 0 < len(exponents) <= _MOST_EXPONENTIALS:
        yield from (analysis.exp_tangent(0, b) for b in exponents)
        yield from (analysis.exp_tangent(a, b) for a, b in permutations(exponents, 2))
        for a, b in combinations_with_replacement(exponents, 2):
            totals = (c for c in (*exponents, term(0)) if c is not a and c is not b)
            yield from (analysis.exp_product(a, b, c) for c in totals)
        yield analysis.exp_zero()
