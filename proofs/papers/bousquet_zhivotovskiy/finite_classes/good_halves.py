"""Ruling out an event on a good first half, at the α of Theorem 2.1."""

from verified_rates.proofs.chances import only_outside, summed
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import (
    almost_minimisers as members,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import good_events as events
from verified_rates.theory.setting import F, S, alpha_squared, best, mu, proved_alpha

# What a proof lists under `using` in order to call `on_a_good_first_half`.
FIRST_HALF = [events.shares_of_failure, events.first_half_is_likely_good]


def summed_tail(proof, tail, names):
    """Sum a bound on one function's or pair's failure over the class, at the proved α."""
    each = proof.use(tail, [proof.use(events.shares_of_failure)], alpha=proved_alpha)
    return summed(proof, each, names)


def on_a_good_first_half(proof, draws, names, is_bad, contradiction):
    """Conclude Pr(∃ names. is_bad) ≤ δ, where `contradiction` refutes it on a good first half.

    It is called with the facts about the proved α, and returns the facts that clash with is_bad.
    """
    is_good = events.first_half_is_good(mu, F, best, S, proved_alpha)
    shares = proof.use(events.shares_of_failure)
    inclusion = only_outside(
        proof, is_good, {S: mu}, is_bad, draws, names, lambda: contradiction(shares)
    )
    proof.conclude([inclusion, proof.use(events.first_half_is_likely_good)])


def under_bernstein(proof, shares, *by, **values):
    """The excess risks of g and f at the proved α, and that its square is α²."""
    bounds = proof.use(
        members.members_are_good_under_bernstein, [shares, *by], alpha=proved_alpha, **values
    )
    rates = members.bernstein_rate(proved_alpha**2), members.bernstein_rate(alpha_squared)
    return [bounds, proof.have(rates[0] == rates[1], only=[shares])]
