"""A learner for the image of a problem is a learner for the problem."""

from verified_rates.logic import (
    E,
    Function,
    Pr,
    function,
    implies,
    indicator,
    is_distribution,
    variable,
)
from verified_rates.theory.lower_bounds.best_learner import coins, seed
from verified_rates.theory.probability.images import (
    image_law,
    mapped,
    mapped_sample_is_a_sample,
    mean_under_the_image,
)
from verified_rates.theory.setting import I, has_margin, risk

CARRYING = [mean_under_the_image, mapped_sample_is_a_sample]


def risk_under_the_image(proof, law, through, classifier, pulled_back, by):
    """The classifier errs on the image of an example exactly where `pulled_back` errs on it."""
    own, other = variable("z", law.sort.parts[0]), variable("w", through.sort.parts[1])
    errs = function(other, indicator(classifier(other.first) != other.second))
    facts = [proof.use(mean_under_the_image, by, mu=law, through=through, value=errs)]
    facts.append(
        proof.pointwise(
            E({own: law}, errs(through(own))) == risk(law, pulled_back), {own: law}, only=by
        )
    )
    image = image_law(law, through)
    return proof.have(
        is_distribution(image) & (risk(image, classifier) == risk(law, pulled_back)), only=facts
    )


def is_deterministic_image(proof, law, through, label, by):
    """The image has margin 1, if `by` shows that a point w gets only `label(w)`."""
    own, other = variable("z", law.sort.parts[0]), variable("w", through.sort.parts[1])
    image = image_law(law, through)
    mass = proof.have(
        image(other) == Pr({own: law}, through(own) == other), only=[proof.unfold(image)]
    )
    with proof.assuming(other.second != label(other.first)) as wrong:
        never = proof.pointwise(
            Pr({own: law}, through(own) == other) == 0, {own: law}, by, only=[wrong]
        )
    each = proof.have(
        (image(other) >= 0) & implies(other.second != label(other.first), image(other) == 0),
        only=[mass, never, *by],
    )
    return proof.have(has_margin(image, 1), only=[proof.for_all(other, each)])


def mean_cost_is_no_less(proof, law, through, cost, image_cost, each, by):
    """`each` shows that `cost(seed, S)` is at most `image_cost(seed, S)` of the mapped sample."""
    own, other = (
        variable("S", Function(I, law.sort.parts[0])),
        variable("V", Function(I, through.sort.parts[1])),
    )
    carried = E({own: law}, image_cost(seed, mapped(through, own)))
    facts = [
        proof.pointwise(E({own: law}, cost(seed, own)) <= carried, {own: law}, by, only=[each])
    ]
    facts.append(
        proof.use(mapped_sample_is_a_sample, by, mu=law, through=through, payoff=image_cost(seed))
    )
    larger_mean = E({seed: coins, other: image_law(law, through)}, image_cost(seed, other))
    return proof.pointwise(
        E({seed: coins, own: law}, cost(seed, own)) <= larger_mean,
        {seed: coins},
        [proof.have(is_distribution(coins))],
        only=facts,
    )
