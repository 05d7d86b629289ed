"""The specifications of theory/specifications.py, in a form that allows for rounding.

Each function says which step an output breaks, or returns None if it is permitted. With no
`leeway` they permit just what those terms do, as a property of the audit checks. They share
no code with the reference learners.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import floor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verified_rates.finite import ABSTAIN, Classifier, rational
from verified_rates.gate.calls import Call, Fault, Parameters
from verified_rates.gate.nets import minimises_over_a_net

QUARTER = Fraction(1, 4)
LEEWAY = Fraction(1, 10**9)

NOT_A_MEMBER = "the output must be a hypothesis"
ERM_STEP = "step 1, ĝ must be an empirical minimiser"
NEAR_STEP = "step 2, F̂ must be the set of almost-minimisers"
MIDPOINT_STEP = "step 3, the output must be a midpoint of two hypotheses"
SELECTION_STEP = "step 4, the midpoint must minimise the empirical Rᵖ on the second part"
CLAMP_STEP = "step 5, a p above 1/4 must be run as 1/4"
VOTE_STEP = "the vote, which must give the majority label of the third part"
PARTNER_STEP = "step 2, f must minimise Rₙ(f) − p·Pₙ(f ≠ ĝ)"
SEEN_STEP = "a point in the sample must get its label"
UNSEEN_STEP = "a point not in the sample must get the answer of hypothesis 0"
NET_STEP = "the last step, which must minimise the third part's errors over a smallest net"

Mask = NDArray[np.bool_]
Rest = Callable[[int, list[int]], Fault | None]
"""The steps after the first, given ĝ and the partners with which it would explain the output."""


def _errors(call: Call, part: int) -> list[int]:
    zeros, ones = call.counts[part].T
    return list((call.hypotheses @ (zeros - ones) + ones.sum()).tolist())


def _distances(call: Call, part: int, g: int) -> list[int]:
    differ = call.hypotheses != call.hypotheses[g]
    return list((differ @ call.counts[part].sum(axis=1)).tolist())


def _search(call: Call, output: Classifier, open_points: Mask, rest: Rest) -> Fault | None:
    """None if some pair passes every step, or else the fault of the one that gets furthest.

    A pair explains the output if it gives it wherever the two agree, and they disagree only on
    `open_points`.
    """
    rows, errors = call.hypotheses, _errors(call, 0)
    usable = np.flatnonzero(((rows == output) | open_points).all(axis=1))
    others, least = rows[usable], min(errors)
    faults, tried = list[Fault](), set[bytes]()
    for g in sorted(usable.tolist(), key=errors.__getitem__):
        if faults and errors[g] > least:
            break
        if rows[g].tobytes() in tried:
            continue
        tried.add(rows[g].tobytes())
        fits = np.where(others == rows[g], others == output, open_points).all(axis=1)
        if not fits.any():
            continue
        if errors[g] > least:
            return Fault(
                ERM_STEP,
                f"It needs a ĝ such as hypothesis {g}, with {errors[g]} errors on the first "
                f"{call.n} draws, but hypothesis {errors.index(least)} has {least}.",
            )
        fault = rest(g, usable[fits].tolist())
        if fault is None:
            return None
        faults.append(fault)
    none = Fault(MIDPOINT_STEP, "No two hypotheses have this midpoint.")
    # The kinds start with their step's number.
    return max(faults, key=lambda fault: fault.kind, default=none)


def _scores(call: Call, part: int, g: int, discount: Fraction) -> list[int]:
    """Errors less `discount` times the distance from g, times the discount's denominator."""
    reward, scale = discount.as_integer_ratio()
    pairs = zip(_errors(call, part), _distances(call, part, g), strict=True)
    return [scale * errors - reward * distance for errors, distance in pairs]


def _selection(call: Call, p: Fraction, leeway: Fraction, then: Rest = lambda *_: None) -> Rest:
    """Steps 2 to 5 of `abstaining`, and `then` on the partners that pass them."""
    n, errors, level = call.n, _errors(call, 0), min(p, QUARTER)
    c, alpha_squared = rational(call.parameters.c), rational(call.parameters.alpha_squared)
    unit = c.denominator * alpha_squared.denominator * leeway.denominator
    free, spare = int(n * unit * c * alpha_squared), int(n * unit * leeway)
    above, below = (unit * free * c).as_integer_ratio()

    def rest(g: int, partners: list[int]) -> Fault | None:
        distances = _distances(call, 0, g)

        def is_near(k: int, allowance: int) -> bool:
            """Errors beyond nc(α² + α√Pₙ) are compared by their squares, in whole numbers."""
            over = (errors[k] - errors[g]) * unit - free - allowance
            return over <= 0 or below * over**2 <= above * distances[k]

        def standing(k: int) -> str:
            limit = c * (alpha_squared + (alpha_squared * distances[k] / n) ** 0.5)
            gap = (errors[k] - errors[g]) / n
            return f"Rₙ(f) − Rₙ(ĝ) = {gap:.9g} against c(α² + α√Pₙ(f ≠ ĝ)) = {limit:.9g}"

        story = f"Take hypothesis {g} as ĝ."
        members = [f for f in partners if is_near(f, spare)]
        if not members:
            f = partners[0]
            return Fault(NEAR_STEP, f"{story} It uses hypothesis {f}, not in F̂: {standing(f)}.")

        def unbeaten(at: Fraction) -> tuple[list[int], int, list[int]]:
            scores = _scores(call, 1, g, 2 * at)
            ranked = sorted(range(len(scores)), key=scores.__getitem__)
            best = next(k for k in ranked if k == g or is_near(k, -spare))
            most = scores[best] + floor(2 * n * leeway * (2 * at).denominator)
            return [f for f in members if scores[f] <= most], best, scores

        passing, k, scores = unbeaten(level)
        if passing:
            return then(g, passing)
        f = min(members, key=scores.__getitem__)
        own, other = ((scores[i] + scores[g]) / (2 * n * (2 * level).denominator) for i in (f, k))
        return Fault(
            CLAMP_STEP if unbeaten(p)[0] else SELECTION_STEP,
            f"{story} At p = {float(level):.9g}, its midpoint with hypothesis {f} has empirical "
            f"Rᵖ {own:.9g}, but that with hypothesis {k} has {other:.9g}.\n"
            f"Hypothesis {k} is in F̂: {standing(k)}.",
        )

    return rest


def erm(call: Call, output: Classifier, p: Fraction, leeway: Fraction) -> Fault | None:
    if not (call.hypotheses == output).all(axis=1).any():
        return Fault(NOT_A_MEMBER, "No row of the class equals it.")
    return _search(call, output, np.zeros(call.points, dtype=bool), lambda *_: None)


def abstaining(call: Call, output: Classifier, p: Fraction, leeway: Fraction) -> Fault | None:
    return _search(call, output, output == ABSTAIN, _selection(call, p, leeway))


def voting(call: Call, output: Classifier, p: Fraction, leeway: Fraction) -> Fault | None:
    if ABSTAIN in output:
        return Fault(VOTE_STEP, "This algorithm never abstains.")
    zeros, ones = call.counts[2].T
    wins, rest = np.where(output, ones >= zeros, zeros >= ones), _selection(call, p, leeway)
    fault = _search(call, output, wins, rest)
    if fault and _search(call, output, np.ones_like(wins), rest) is None:
        lost = np.flatnonzero(~wins).tolist()
        return Fault(
            VOTE_STEP,
            f"The output loses that vote at the points {lost[:20]}{' and more' * (len(lost) > 20)}"
            ", and every permitted midpoint that fits it abstains on one of them.",
        )
    return fault


def net_erm(call: Call, output: Classifier, p: Fraction, leeway: Fraction) -> Fault | None:
    if ABSTAIN in output:
        return Fault(NET_STEP, "This algorithm never abstains.")
    mass, radius, points = call.parameters.mass, call.parameters.radius, np.arange(call.points)
    assert mass
    assert radius
    right, wrong = call.counts[2][points, output], call.counts[2][points, 1 - output]

    def fills_in(g: int, partners: list[int]) -> Fault | None:
        for differ in np.unique(call.hypotheses[partners] != call.hypotheses[g], axis=0):
            counts = right[differ].tolist(), wrong[differ].tolist()
            for scale in {1 - leeway, 1 + leeway}:
                if minimises_over_a_net(np.array(mass)[differ].tolist(), radius * scale, *counts):
                    return None
        return Fault(
            NET_STEP,
            f"Take hypothesis {g} as ĝ. Its midpoint abstains at {points[differ].tolist()}, and "
            f"there no smallest net of radius {radius:.9g} has the output as its best member.",
        )

    return _search(call, output, points >= 0, _selection(call, p, leeway, fills_in))


def memorising(call: Call, output: Classifier, p: Fraction, leeway: Fraction) -> Fault | None:
    for x, counts in enumerate(call.counts[0].tolist()):
        if not any(counts):
            if output[x] != call.hypotheses[0, x]:
                return Fault(UNSEEN_STEP, f"That is {call.hypotheses[0, x]} at the point {x}.")
        elif output[x] == ABSTAIN or not counts[output[x]]:
            return Fault(SEEN_STEP, f"The point {x} was seen with the label {int(counts[1] > 0)}.")
    return None


def split_free(call: Call, output: Classifier, p: Fraction, leeway: Fraction) -> Fault | None:
    level = min(p, QUARTER)

    def rest(g: int, partners: list[int]) -> Fault | None:
        scores, unit, f = _scores(call, 0, g, level), call.n * level.denominator, partners[0]
        least = min(scores)
        if scores[f] <= least + leeway * unit:
            return None
        return Fault(
            PARTNER_STEP,
            f"Take hypothesis {g} as ĝ. At p = {float(level):.9g}, hypothesis {f} scores "
            f"{scores[f] / unit:.9g}, but hypothesis {scores.index(least)} {least / unit:.9g}.",
        )

    return _search(call, output, output == ABSTAIN, rest)


_P_FROM: dict[str | None, Callable[[Any], float]] = {
    None: lambda values: 0.0,
    "p": lambda values: values.p,
    "h": lambda values: values.h / 2,
    "q": lambda values: 1 / 2 - 2**-values.q,  # the ℓ_q risk of a midpoint is Rᵖ at this p
    "1/2": lambda values: 1 / 4,
}


@dataclass(frozen=True)
class Algorithm:
    """Something that a learner can be like. `level` is what sets its p, if it has one."""

    steps: Callable[[Call, Classifier, Fraction, Fraction], Fault | None]
    parts: int
    level: str | None = None
    parameters: tuple[str, ...] = ()
    noise_free: bool = False

    def p(self, values: Parameters) -> float:
        return _P_FROM[self.level](values)

    def fault(self, call: Call, output: Classifier, leeway: Fraction) -> Fault | None:
        return self.steps(call, output, rational(self.p(call.parameters)), leeway)


_NEAR = ("c", "alpha_squared")
ALGORITHMS = {
    "erm": Algorithm(erm, 1),
    "abstaining": Algorithm(abstaining, 2, "p", ("p", *_NEAR)),
    "voting": Algorithm(voting, 3, "h", ("h", *_NEAR)),
    "net-erm": Algorithm(net_erm, 3, "1/2", (*_NEAR, "mass", "radius"), noise_free=True),
    "aggregating": Algorithm(abstaining, 2, "q", ("q", *_NEAR)),
    "memorising": Algorithm(memorising, 1, noise_free=True),
    "split-free": Algorithm(split_free, 1, "p", ("p",)),
}
