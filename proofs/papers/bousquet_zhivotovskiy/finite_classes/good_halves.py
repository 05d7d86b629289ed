"""Ruling out an event on a good first half, at the α of Theorem 2.1."""

from contextlib import contextmanager

from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import (
    almost_minimisers as members,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import good_events as events
from verified_rates.theory.setting import alpha_squared, proved_alpha

# What a proof lists under `using` in order to call `on_a_good_first_half`.
FIRST_HALF = [events.shares_of_failure, events.first_half_is_likely_good]


def summed_tail(proof, tail, names):
    """Sum a bound on one function's or pair's failure over the class, at the proved α."""
    return proof.summed(proof.use(tail, alpha=proved_alpha), names)


@contextmanager
def on_a_good_first_half(proof):
    """Conclude that the goal's event is rare, where the block rules it out on a good first half."""
    proof.use(events.shares_of_failure)
    with proof.on_good_event(proof.use(events.first_half_is_likely_good)):
        yield
    proof.conclude()


def under_bernstein(proof, **values):
    """The excess risks of g and f at the proved α, whose square is α²."""
    proof.use(members.members_are_good_under_bernstein, alpha=proved_alpha, **values)
    proof.have(members.bernstein_rate(proved_alpha**2) == members.bernstein_rate(alpha_squared))
