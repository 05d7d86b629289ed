"""Image laws, and the mean from a tail."""

from verified_rates import check, iid
from verified_rates.checking import drop_hypothesis
from verified_rates.theory.probability import I, S, images, mu
from verified_rates.theory.probability.tail_integral import mean_from_the_tail

test_mean_under_the_image = check(images.mean_under_the_image, cases=15)
test_mapped_sample_is_a_sample = check(images.mapped_sample_is_a_sample, cases=15)
test_samples_stay_in_the_support = check(
    images.samples_stay_in_the_support,
    control=drop_hypothesis(iid(mu, I)(S) > 0, witness={"mu": [1, 0], "S": [1], "z": 1}),
    cases=15,
)
test_mean_from_the_tail = check(mean_from_the_tail, cases=15)
