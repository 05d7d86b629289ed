"""Steps about the output of a vote."""

from verified_rates.logic import (
    function,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.every_pair import within
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.third_stage import (
    some_vote_exceeds,
    vote_exceeds,
)
from verified_rates.theory.setting import F, S, T, U, best, delta, diameter, f, g, hamming, mu, risk
from verified_rates.theory.specifications import vote


def for_points(part, points):
    """A part of the bound on every vote, for this set of points with a margin."""
    return function(within, part)(points)


def excess_is_at_most_one(proof):
    apart = proof.below_maximum(hamming(F(f), F(g)), [f, g])
    return proof.have((risk(mu, vote) - risk(mu, F(best)) <= 1) & (diameter(F) >= 0), [apart])


def votes_exceed_less_often(proof, high, low, by):
    """`by` shows that the bound `low` is at most `high`."""
    with proof.assuming(vote_exceeds(high), some=[g, f, vote]) as bad:
        some = proof.there_is([g, f, vote], proof.have(vote_exceeds(low), only=[bad, *by]))
    return proof.pointwise(
        some_vote_exceeds(high) <= some_vote_exceeds(low), {S: mu, T: mu, U: mu}, only=[some]
    )


def exists_from(proof, *events):
    """For each (names, event), that the event gives some values of these variables."""
    facts = []
    for names, event in events:
        with proof.assuming(event) as known:
            facts.append(proof.there_is(names, known))
    return facts


def never_exceeds(proof, names, event, *by):
    """The goal, where `by` shows that the event's bound is out of reach."""
    with proof.assuming(event, some=names) as bad:
        absurd = proof.have(False, only=[proof.have(proof.parts(event)[-1], only=[bad]), *by])
    never = proof.pointwise(proof.left() <= 0, {S: mu, T: mu, U: mu}, only=[absurd])
    return proof.have(proof.goal, only=[never, proof.have(delta > 0)])
