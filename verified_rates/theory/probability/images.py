"""The law of a function of a draw, and of the same function of each draw of a sample."""

from verified_rates.logic import (
    Claim,
    E,
    Function,
    Pr,
    Real,
    Term,
    define,
    empirical,
    expectation,
    finite_sorts,
    function,
    iid,
    is_distribution,
    variable,
)
from verified_rates.theory.probability import I, S, Z, mu, z

(U,) = finite_sorts("U")
u, V = variable("u", U), variable("V", Function(I, U))
through, value = variable("through", Function(Z, U)), variable("value", Function(U, Real))
payoff = variable("payoff", Function(V.sort, Real))

image_law = define(
    "image_law",
    [mu, through],
    function(u, Pr({z: mu}, through(z) == u)),
    opaque=True,
    latex=r"(#2)_{\ast} #1",
    doc="The law of through(z), where z is drawn from mu.",
)


def mapped(mapping: Term, sample: Term) -> Term:
    return function(sample.sort.parts[0], lambda i: mapping(sample(i)))


mean_under_the_image = Claim(
    "lib.image_law",
    title="The image of a distribution is one, and a mean under it is a mean of the composition",
    given=[is_distribution(mu)],
    then=is_distribution(image_law(mu, through))
    & (expectation(image_law(mu, through), value) == E({z: mu}, value(through(z)))),
)
mapped_sample_is_a_sample = Claim(
    "lib.image_sample",
    title="Mapping each draw of a sample gives a sample from the image law",
    given=[is_distribution(mu)],
    then=E({S: mu}, payoff(mapped(through, S))) == E({V: image_law(mu, through)}, payoff(V)),
)
samples_stay_in_the_support = Claim(
    "lib.empirical.support",
    title="A sample that can occur shows only outcomes that can",
    given=[is_distribution(mu), iid(mu, I)(S) > 0, empirical(S)(z) > 0],
    then=mu(z) > 0,
)
