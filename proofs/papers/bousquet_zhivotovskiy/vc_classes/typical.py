"""Ruling out an event on a typical sample."""

from contextlib import contextmanager

from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes import typical_samples

# What a proof lists under `using` in order to work `on_a_typical_sample`.
TYPICAL = [typical_samples.alpha_is_large, typical_samples.samples_are_typical]


@contextmanager
def on_a_typical_sample(proof):
    """Conclude that the goal's event is rare, where the block rules it out if S is typical."""
    proof.use(typical_samples.alpha_is_large)
    with proof.on_good_event(proof.use(typical_samples.samples_are_typical)):
        yield
    proof.conclude()
