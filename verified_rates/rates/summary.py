"""A rates run as text."""

from collections.abc import Sequence

from verified_rates.exact.display import columns, decimal_below
from verified_rates.rates.curves import Curve, Headline, Rates
from verified_rates.rates.experiments import DELTA, P


def summary(rates: Rates) -> str:
    n = rates.dependence[0].points[0].n
    constants = [
        (c.claim_id, c.learner, c.proved, decimal_below(c.found, 3), c.n) for c in rates.constants
    ]
    return "\n\n".join(
        [
            "Table 1: the worst mean excess risk found, on two functions with d = 1 and D = 2",
            _curves(rates.table),
            f"Against d, on every function on d points (n = {n}; ~: sampled, with a 99% interval)",
            _curves(rates.against("d")),
            f"Against D, on two functions that differ on D points (n = {n})",
            _curves(rates.against("D")),
            f"The worst δ-quantile of the excess found (p = {P}, δ = {DELTA})",
            _curves(rates.headline.curves),
            _crossings(rates.headline),
            "Proved constants, and the largest that a problem was found to need",
            columns([("claim", "learner", "proved", "found", "at n"), *constants]),
        ]
    )


def _curves(curves: Sequence[Curve]) -> str:
    ends = [f"{curves[0].variable}={curves[0].xs[end]}" for end in (0, -1)]
    rows = [
        (c.setting, c.learner, c.risk, c.rate, c.slope_text, c.points[0].text, c.points[-1].text)
        for c in curves
    ]
    return columns([("setting", "learner", "risk", "rate", "slope", *ends), *rows])


def _crossings(headline: Headline) -> str:
    def verdict(curve: Curve) -> str:
        if n := headline.first_above_bound(curve):
            return f"{curve.learner} is first found above the bound at n = {n}."
        return f"{curve.learner} is not found above the bound at any n."

    return "\n".join(map(verdict, (headline.erm, headline.abstaining)))
