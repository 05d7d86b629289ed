"""That a specification with two choices, ĝ and then f, permits an output."""

from verified_rates.logic import empirical, exists, forall, function, implies
from verified_rates.tactics.lemmas.extremes import attained_on_a_subset
from verified_rates.theory.setting import F, S, f, g, k, risk
from verified_rates.theory.specifications import is_erm


def two_choices(proof, spec, is_allowed, score, by=()):
    """Conclude that some ERM g, and some allowed f with the least score, meet the specification."""
    best_looking = attained_on_a_subset(function(g, True), function(g, -risk(empirical(S), F(g))))
    least = attained_on_a_subset(function(f, is_allowed), function(f, -score))
    allowed, scored = function(f, is_allowed), function(f, score)
    is_least = is_allowed & forall(k, implies(allowed(k), score <= scored(k)))
    with proof.assuming(is_erm(F, S, g), some=[g]) as erm:
        with proof.assuming(is_least, some=[f]) as chosen:
            proof.there_is([g, f], proof.have(spec, [erm, chosen]))
        proof.have(exists(f, is_least), [least, *by])
        proof.have(proof.goal)
    proof.conclude([proof.have(exists(g, is_erm(F, S, g)), [best_looking])])
