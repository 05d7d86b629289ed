"""Instances with two functions, on which large samples are cheap to evaluate."""

from fractions import Fraction
from functools import partial

from verified_rates import Problem, check
from verified_rates.checking import problem_values, scale_constant
from verified_rates.theory.setting import I

TINY = "1/1000000000"  # a δ at which the constants have little slack
# A sample on which the excess only just shows, and which only just lets the worse f into F̂.
BARELY_GOOD = {
    "mu": ["1/10", "9/10"],
    "F": [[0], [1]],
    "best": 1,
    "g": 1,
    "f": 0,
    "S": [(0, True)] * 8 + [(0, False)] * 3,
    "alpha": "1/4",
}


def _instance(problem, n, delta, more):
    confidence = {} if delta is None else {"delta": delta}
    return {**problem_values(problem), I: n, **confidence, **more}


def constants(p_one, n, delta=None, **more):
    """The two constant functions on one point, whose label is 1 with this probability."""
    return _instance(Problem(mass=[1], p_one=[p_one], hypotheses=[[0], [1]]), n, delta, more)


def with_margin(p_one, n, delta, **more):
    """The same, with its margin h and the Bernstein constants that this gives."""
    margin = 2 * Fraction(p_one) - 1
    return constants(p_one, n, delta, **{"h": margin, "beta": 1, "B": 1 / margin, **more})


def disputed_point(mass, p_one, n, delta=None, **more):
    """Two functions that differ at the point 1, of this mass. At the point 0 both are right."""
    problem = Problem([1 - Fraction(mass), mass], p_one=[0, p_one], hypotheses=[[0, 0], [0, 1]])
    return _instance(problem, n, delta, more)


# At p = h/2, abstaining ties with the better function, so the vote is often needed.
often_abstains = partial(constants, "3/4", 120, h="1/2")


def check_pinned(claim, case, factor, *, constant="C", examples=(), **options):
    """Check the claim, also on `case` at several δ, and refute it there at a tiny δ with C scaled.

    `case` gives an instance for each δ, and may have variables that the claim lacks.
    """
    names = {I, *(name.data for name in claim.variables)}
    pinned = [
        {name: value for name, value in case(delta).items() if name in names}
        for delta in ("9/10", "1/10", "1/1000", TINY)
    ]
    control = scale_constant(constant, factor, witness=pinned[-1])
    return check(claim, examples=[*pinned, *examples], control=control, **options)
