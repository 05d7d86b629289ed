"""Ruling out an event on typical samples."""

from verified_rates.proofs.chances import only_outside
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes import typical_samples
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.typical_samples import (
    is_typical,
    paper_alpha,
)
from verified_rates.theory.setting import S, mu

# What a proof lists under `using` in order to call `on_a_typical_sample`.
TYPICAL = [typical_samples.alpha_is_large, typical_samples.samples_are_typical]


def positive_alpha(proof):
    return proof.have(paper_alpha > 0, only=[proof.use(typical_samples.alpha_is_large)])


def on_a_typical_sample(proof, draws, names, is_bad, contradiction):
    """Conclude Pr(∃ names. is_bad) ≤ δ, where `contradiction` refutes it if S is typical.

    It is called with the fact that α > 0, and returns the facts that clash with is_bad.
    """
    positive, is_good = positive_alpha(proof), is_typical(S, paper_alpha)
    inclusion = only_outside(
        proof, is_good, {S: mu}, is_bad, draws, names, lambda: contradiction(positive)
    )
    proof.conclude([inclusion, proof.use(typical_samples.samples_are_typical)])
