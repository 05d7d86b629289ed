"""Assouad's lemma: each point of a labelling is a test between two neighbours."""

from verified_rates import prove
from verified_rates.logic import (
    E,
    Function,
    Pr,
    Sum,
    forall,
    function,
    implies,
    indicator,
    is_distribution,
    variable,
    where,
)
from verified_rates.proofs.lower_bounds.families import conclude_for_the_best
from verified_rates.proofs.lower_bounds.flips import by_neighbours
from verified_rates.tactics.lemmas import expectations, sums
from verified_rates.theory.combinatorics.counting import points
from verified_rates.theory.combinatorics.shattering import d
from verified_rates.theory.lower_bounds import assouad
from verified_rates.theory.lower_bounds.assouad import (
    anchor,
    excess_risk,
    labelled,
    labelled_risk,
    law,
    marginal,
    mean_ones,
    neighbour,
    neighbours_overlap,
    new,
    ones,
    prior,
    prior_is_sparse,
    rare,
    sigma,
    sparse,
    sparse_family,
    sparse_odds,
    spread,
    spread_is_a_distribution,
)
from verified_rates.theory.lower_bounds.best_learner import bayes_risk_is_attained
from verified_rates.theory.lower_bounds.testing import no_test_beats_the_overlap
from verified_rates.theory.setting import Classifier, F, S, f, h, p, phi, x

learner = variable("learner", Function(S.sort, Classifier))


def missed(labelling):
    """The chance that the learner is wrong at the new point."""
    return Pr({S: labelled(marginal, h, labelling)}, learner(S, new) != labelling(new))


def a_quarter_is_missed(proof, valid, nonnegative, support):
    """Telling σ from σ ∪ {x₁} is a test, at odds no longer than d/|A|."""
    other = labelled(marginal, h, neighbour)
    proof.instance(valid, sigma=neighbour)
    proof.have((sparse_odds > 0) & (sparse_odds <= 1))
    score = function(
        sigma, prior(sigma) * (indicator(points(new)) * missed(sigma) - indicator(sigma(new)) / 4)
    )
    proof.instance(nonnegative, sigma=neighbour)
    with proof.assuming(~sigma(new)) as outside:
        with proof.assuming(points(new)):
            close = proof.use(neighbours_overlap, odds=sparse_odds)
            says = function(S, learner(S, new))
            tested = proof.use(
                no_test_beats_the_overlap, mu=law, nu=other, odds=sparse_odds, test=says
            )
            errors = [
                proof.same_function(
                    S, indicator(wrong), indicator(says(S) != each(new)), only=[outside]
                )
                for wrong, each in ((says(S), sigma), (~says(S), neighbour))
            ]
            facts = [close, tested, *errors]
            proof.have(missed(sigma) + sparse_odds * missed(neighbour) >= sparse_odds / 4, facts)
            proof.have(score(sigma) + score(neighbour) >= 0)
        proof.have(score(sigma) + score(neighbour) >= 0, [proof.instance(support, sigma=neighbour)])
    return score, proof.use(by_neighbours(proof), score=score)


def excess_counts_errors(proof):
    """On a sparse labelling, each wrong rare point costs hp."""
    wrong = function(phi, Sum(x, marginal(x) * indicator(phi(x) != sigma(x))))
    proof.use(expectations.masses(marginal))
    counted = Sum(new, indicator(points(new)) * indicator(phi(new) != sigma(new)))
    lower = proof.pointwise(wrong(phi) >= p * counted, x)
    with proof.assuming(sparse):
        right, _ = proof.obtain(f, forall(x, implies(marginal(x) > 0, F(f, x) == sigma(x))))
        flawless = proof.pointwise(wrong(F(right)) == 0, x)
        risks = [proof.use(labelled_risk, phi=each) for each in (phi, F(right))]
        facts = [*risks, flawless, lower, proof.have(h > 0)]
        return proof.have(excess_risk(law, F, phi) >= h * p * counted, only=facts)


@prove(
    assouad.assouad,
    using=[
        labelled_risk,
        neighbours_overlap,
        prior_is_sparse,
        no_test_beats_the_overlap,
        bayes_risk_is_attained,
    ],
)
def test_assouad(proof):
    about_prior = proof.use(prior_is_sparse)
    is_prior, support, falls, _ = proof.parts(about_prior)
    support = proof.instance(support, sigma)
    proof.instance(falls, sigma, new)
    nonnegative = proof.have(prior(sigma) >= 0)
    valid = proof.have(is_distribution(law), [proof.use(labelled_risk)])
    score, _ = a_quarter_is_missed(proof, valid, nonnegative, support)
    proof.pointwise(Sum([new, sigma], score(sigma)) >= 0, new)
    errors = Sum(new, indicator(points(new)) * missed(sigma))
    excess = E({S: law}, excess_risk(law, F, learner(S)))
    proof.instance(excess_counts_errors(proof), phi=learner(S))
    with proof.assuming(sparse):
        proof.pointwise(excess >= h * p * errors, {S: law})
    proof.pointwise(Sum(new, score(sigma)) == prior(sigma) * errors - prior(sigma) / 4 * ones, new)
    average = Sum(sigma, prior(sigma) * excess)
    proof.pointwise(
        average >= h * p * Sum([new, sigma], score(sigma)) + h * p / 4 * mean_ones, sigma
    )
    empty = sums.nonpositive(function(x, indicator(points(x))))
    proof.have(h * p >= 0, [empty])
    bound = proof.have(average >= h * p * d / 8, name="for every learner")
    conclude_for_the_best(
        proof, sparse_family(marginal, points, d), bound, is_prior, proof.for_all(sigma, valid)
    )


@prove(spread_is_a_distribution)
def test_spread_is_a_distribution(proof):
    masses = spread(points, anchor, p)
    rest = function(x, where(x == anchor, 1 - rare * p, 0))
    proof.pointwise(Sum(x, masses(x)) == p * rare + Sum(x, rest(x)), x)
    proof.use(sums.one_term(rest, anchor))
    proof.conclude([proof.unfold(is_distribution(masses))])
