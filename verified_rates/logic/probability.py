"""Finite probability, defined from sums and products.

A distribution is a function from a finite sort to the reals. A sample is a function S: I → Z from
a finite sort of positions, so its size is n = size(I).
"""

from collections.abc import Callable, Mapping
from functools import partial

from verified_rates.errors import InvalidInput
from verified_rates.logic.binders import Body, bind
from verified_rates.logic.notation import (
    Product,
    Sum,
    count,
    define,
    forall,
    function,
    indicator,
    size,
)
from verified_rates.logic.sorts import Function, Real, Sort, finite_sorts
from verified_rates.logic.terms import Term, TermLike, term, variable

Draws = Mapping[Term, Term]

_I, _Z = finite_sorts("I Z")
_i, _z = variable("i", _I), variable("z", _Z)
_mu, _f = variable("mu", Function(_Z, Real)), variable("f", Function(_Z, Real))
_S = variable("S", Function(_I, _Z))

is_distribution = define(
    "is_distribution",
    [_mu],
    forall(_z, _mu(_z) >= 0) & (Sum(_z, _mu(_z)) == 1),
    opaque=True,
    latex=r"#1 \text{ is a distribution}",
    doc="The masses are nonnegative and sum to 1.",
)
expectation = define(
    "expectation",
    [_mu, _f],
    Sum(_z, _mu(_z) * _f(_z)),
    opaque=True,
    doc="The mean of f under mu.",
)
sample_probability = define(
    "sample_probability",
    [_mu, _S],
    Product(_i, _mu(_S(_i))),
    opaque=True,
    latex=r"#1^{\mathrm{iid}}(#2)",
    doc="The probability that independent draws from mu give the sample S.",
)
empirical = define(
    "empirical",
    [_S],
    function(_z, count(_i, _S(_i) == _z) / size(_I)),
    opaque=True,
    latex=r"P_{#1}",
    doc="The distribution that gives each position of the sample S the same mass.",
)
_laws = variable("laws", Function(_I, _Z, Real))
_rule = variable("K", Function(_I, _S.sort, _Z, Real))
independent = define(
    "independent",
    [_laws],
    function(_S, Product(_i, _laws(_i, _S(_i)))),
    opaque=True,
    latex=r"\otimes #1",
    doc="The distribution of a sample with an independent draw from laws(i) at each position i.",
)
stepwise = define(
    "stepwise",
    [_rule],
    function(_S, Product(_i, _rule(_i, _S, _S(_i)))),
    opaque=True,
    latex=r"\mathbb{P}_{#1}",
    doc="The distribution of a sample whose draw at i has the law K(i, S), given the earlier ones.",
)


def iid(mu: Term, positions: Sort) -> Term:
    """The distribution of a sample with one independent draw from `mu` at each position."""
    sample = variable("S", Function(positions, mu.sort.parts[0]))
    while sample in mu.free:
        sample = variable(sample.data + "′", sample.sort)
    return function(sample, sample_probability(mu, sample))


def law_of(name: Term, mu: Term) -> Term:
    """`mu` for a single draw. For a sample, `iid`, `independent` or `stepwise`, by its sort."""
    if mu.sort == Function(name.sort, Real):
        return mu
    if name.sort.kind == "function" and mu.sort == Function(name.sort.parts[1], Real):
        return iid(mu, name.sort.parts[0])
    if name.sort.kind == "function":
        positions, cells = name.sort.parts
        if mu.sort == Function(positions, cells, Real):
            return independent(mu)
        if mu.sort == Function(positions, name.sort, cells, Real):
            return stepwise(mu)
    raise InvalidInput(f"{name}: {name.sort} is neither a draw nor a sample from {mu}: {mu.sort}")


def E(draws: Draws | Term, value: Body) -> Term:
    """The expectation over independent draws or samples.

    `E({z: mu}, f(z))` and `E({S: mu}, ...)` bind a variable. `E(mu, lambda z: f(z))` and
    `E(iid(mu, I), lambda S: ...)` cannot capture one.
    """
    return _over(draws, value, term)


def Pr(draws: Draws | Term, event: Body) -> Term:
    """The probability over independent draws or samples: `Pr({S: mu, T: mu}, event)`."""
    return _over(draws, event, indicator)


def _over(draws: Draws | Term, body: Body, inside: Callable[[TermLike], Term]) -> Term:
    if isinstance(draws, Term):
        if draws.sort.kind != "function" or not callable(body):
            raise InvalidInput(f"write {{z: {draws}}} and a body, or a distribution and a lambda")
        at = (lambda z: body(z)) if isinstance(body, Term) else body
        return bind(partial(expectation, draws), draws.sort.parts[0], at, inside)
    result = inside(body)  # type: ignore[arg-type]
    for name, mu in reversed(list(draws.items())):
        result = expectation(law_of(name, mu), function(name, result))
    return result


def mean(sample: Term, f: Term | Callable[[Term], TermLike]) -> Term:
    """The average of `f` over a sample."""
    return expectation(empirical(sample), f)


variance = define(
    "variance",
    [_mu, _f],
    E({_z: _mu}, (_f(_z) - expectation(_mu, _f)) ** 2),
    latex=r"\operatorname{Var}_{#1}(#2)",
    doc="The variance of f under mu.",
)
