"""A second, ghost sample T, with which S exchanges points at random.

The ghost goes inside a convex function, so it need not land near its mean. That gives a
self-normalised bound for any real class and any n, with no constant in front.
"""

from verified_rates.logic import (
    Bool,
    Claim,
    E,
    Function,
    Pr,
    Real,
    Sum,
    Term,
    define,
    exists,
    exp,
    expectation,
    forall,
    function,
    implies,
    is_distribution,
    mean,
    size,
    variable,
    variables,
    where,
)
from verified_rates.theory import setting
from verified_rates.theory.combinatorics.nets import j, packing_number
from verified_rates.theory.combinatorics.shattering import growth
from verified_rates.theory.complexity.signs import fair, sigma
from verified_rates.theory.probability import H, S, Z, a, f, i, k, mu, n, t, z

T = variable("T", S.sort)
statistic, bound = variables("statistic bound", Function(S.sort, S.sort, Real))
is_bad = variable("is_bad", Function(S.sort, Bool))
table, place = variable("table", Function(H, Z, Real)), variable("place", Function(Z, setting.X))

swapped = define(
    "swapped",
    [sigma, S, T],
    function(i, where(sigma(i), T(i), S(i))),
    latex=r"#2 \leftarrow_{#1} #3",
    doc="The sample S, with the point of T at each position where sigma holds.",
)
new_S, new_T = swapped(sigma, S, T), swapped(sigma, T, S)
both = {S: mu, T: mu}

look_alike = function(
    [k, j], forall(i, (table(k, S(i)) == table(j, S(i))) & (table(k, T(i)) == table(j, T(i))))
)
patterns = define(
    "patterns",
    [table, S, T],
    packing_number(look_alike),
    latex=r"\bigl|#1_{|#2, #3}\bigr|",
    doc="The number of different rows of values that the class takes on the two samples.",
)


def shortfall(law: Term, sample: Term, values: Term) -> Term:
    """Pf − Pₙf"""
    return expectation(law, values) - mean(sample, values)


def spread(law: Term, sample: Term, values: Term) -> Term:
    """Pf² + Pₙf² − 2·Pf·Pₙf: the mean squared gap between a new point and one of the sample."""
    square = function(
        variable("z", values.sort.parts[0]), values(variable("z", values.sort.parts[0])) ** 2
    )
    return (
        expectation(law, square)
        + mean(sample, square)
        - 2 * expectation(law, values) * mean(sample, values)
    )


def stands_out(law: Term, sample: Term, values: Term, level: Term) -> Term:
    """The sample's mean is too low, by √(2·level·spread/n) or more."""
    gap, draws = shortfall(law, sample, values), size(sample.sort.parts[0])
    return (gap > 0) & (draws * gap**2 >= 2 * level * spread(law, sample, values))


def stays_close(law: Term, sample: Term, values: Term, ratio: Term) -> Term:
    """(Pf − Pₙf)² is at most this ratio of the spread."""
    return shortfall(law, sample, values) ** 2 <= ratio * spread(law, sample, values)


exchanging_keeps_the_law = Claim(
    "lib.exchange",
    title="Exchanging the points of two samples at some positions leaves their law as it was",
    given=[is_distribution(mu)],
    then=E(both, statistic(S, T)) == E(both, statistic(new_S, new_T)),
)
ghost_sample = Claim(
    "lib.ghost_sample",
    title="An event is rare if it makes a statistic large that random exchanges keep small",
    given=[
        is_distribution(mu),
        forall([S, T], statistic(S, T) >= 0),
        forall(S, implies(is_bad(S), E({T: mu}, statistic(S, T)) >= 1)),
        forall([S, T], E({sigma: fair}, statistic(new_S, new_T)) <= bound(S, T)),
    ],
    then=Pr({S: mu}, is_bad(S)) <= E(both, bound(S, T)),
)
moments_of_the_gaps = Claim(
    "lib.ghost_sample.moments",
    title="The means, over a ghost sample, of the sum of its gaps and of their squares",
    given=[is_distribution(mu)],
    then=(E({T: mu}, Sum(i, f(T(i)) - f(S(i)))) == n * shortfall(mu, S, f))
    & (E({T: mu}, Sum(i, (f(T(i)) - f(S(i))) ** 2)) == n * spread(mu, S, f)),
)
_some_stands_out = Pr({S: mu}, exists(k, stands_out(mu, S, table(k), a)))
self_normalised = Claim(
    "lib.self_normalised",
    title="A uniform deviation bound for any real class, in units of each function's own spread",
    source="Complexity library",
    given=[is_distribution(mu), a >= 1],
    then=_some_stands_out <= E(both, patterns(table, S, T)) * exp(-a),
)
_F = setting.F
self_normalised_for_vc_classes = Claim(
    "lib.self_normalised.growth",
    title="The same bound by the growth function, where a binary class determines the values",
    source="Complexity library",
    given=[
        is_distribution(mu),
        a >= 1,
        forall([k, j, z], implies(_F(k, place(z)) == _F(j, place(z)), table(k, z) == table(j, z))),
    ],
    then=_some_stands_out <= growth(_F, 2 * n) * exp(-a),
)
ratios_stay_close = Claim(
    "lib.self_normalised.two_sided",
    title="For a VC class, every (Pf − Pₙf)² is likely within a ratio t of the spread",
    source="Complexity library",
    given=[is_distribution(mu), n * t >= 2, self_normalised_for_vc_classes.given[2]],
    then=Pr({S: mu}, exists(k, ~stays_close(mu, S, table(k), t)))
    <= where(t >= 1, 0, 2 * growth(_F, 2 * n) * exp(-n * t / 2)),
)
