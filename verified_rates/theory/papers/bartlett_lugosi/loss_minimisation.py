"""Theorem 2, on empirical loss minimisation. Here F is the loss class, so P(f) is the loss L(f)."""

from verified_rates.logic import (
    Claim,
    Pr,
    Term,
    constant,
    exists,
    exp,
    expectation,
    forall,
    implies,
    larger,
    log,
    mean,
)
from verified_rates.theory.differences import FINITE
from verified_rates.theory.papers.bartlett_lugosi.setting import (
    BY_GROUPS,
    F,
    P,
    Pn,
    best,
    bounded_class,
    delta,
    epsilon,
    f,
    g,
    h,
    mean_cover,
)
from verified_rates.theory.probability import S, mu, n

optimum, empirical_optimum = expectation(mu, F(best)), mean(S, F(best))
learning = [*bounded_class, forall(f, optimum <= P), epsilon > 0]
is_minimiser = forall(h, mean(S, F(g)) <= mean(S, F(h)))
is_poor = P > optimum + 2 * epsilon
looks_good = Pn <= optimum + epsilon / 2


def failure(excess: Term) -> Term:
    """Some empirical minimiser has more than this excess loss."""
    return exists(g, is_minimiser & (expectation(mu, F(g)) - optimum > excess))


def bernstein_term(accuracy: Term) -> Term:
    return exp(-n * accuracy**2 / (8 * optimum + 2 * accuracy))


def cover_decay(accuracy: Term) -> Term:
    return exp(-n * accuracy**2 / (4 * optimum + 8 * accuracy))


def sharper_decay(accuracy: Term) -> Term:
    return exp(-25 * n * accuracy**2 / (64 * (optimum + 2 * accuracy)))


def tail_bound(accuracy: Term) -> Term:
    return 2 * mean_cover(accuracy / 8) * cover_decay(accuracy) + bernstein_term(accuracy)


complexity = log(mean_cover(epsilon / 16)) + log(4 / delta)


def has_enough_points(factor: Term | int) -> Term:
    return n >= larger(factor * optimum / epsilon**2 * complexity, factor / epsilon * complexity)


_LOSS_CLASS = (
    "The statement is about the loss class itself, as any class of functions into [0, 1] on the "
    "pairs (x, y). Every such class is a loss class, and every loss class is one."
)
_ANY_MINIMISER = "The event is that some empirical minimiser fails, which covers every tie-break."
_SOURCE = "Bartlett–Lugosi, proof of Theorem 2"

theorem_one_applies = Claim(
    "bl.thm2.condition",
    title="Theorem 2's hypotheses meet the condition n ≥ 1/γ² of Theorem 1, at γ = ε/2",
    source=_SOURCE,
    given=[*learning, exists(f, is_poor), tail_bound(epsilon) < 1],
    then=n >= 1 / (epsilon / 2) ** 2,
    differences=[
        FINITE,
        _LOSS_CLASS,
        "The condition is asked only where Theorem 2 says something: some function has an excess "
        "loss above 2ε, and the bound is below 1.",
    ],
    expect="refuted",
    repair="bl.thm2.condition.repaired",
)
poor_functions_rarely_look_good = Claim(
    "bl.thm2.condition.repaired",
    title="The bound that the proof wants from Theorem 1 holds for every n",
    source=_SOURCE,
    given=learning,
    then=Pr({S: mu}, exists(f, is_poor & looks_good))
    <= mean_cover(epsilon / 8) * sharper_decay(epsilon),
    differences=[
        FINITE,
        BY_GROUPS,
        _LOSS_CLASS,
        "The bound is smaller than the first term of Theorem 2: it has 1 for the factor 2, and "
        "25/64 for 1/4 in the exponent.",
    ],
)

poor_minimiser_beats_the_best = Claim(
    "bl.thm2.selection",
    title="If the minimiser is poor, some poor function has a smaller empirical loss than the best",
    source=_SOURCE,
    given=learning,
    then=implies(failure(2 * epsilon), exists(f, is_poor & (Pn < empirical_optimum))),
    differences=[FINITE, _LOSS_CLASS, _ANY_MINIMISER],
    expect="refuted",
    repair="bl.thm2.selection.repaired",
)
poor_minimiser_matches_the_best = Claim(
    "bl.thm2.selection.repaired",
    title="If the minimiser is poor, some poor function has no more empirical loss than the best",
    source=_SOURCE,
    given=learning,
    then=implies(failure(2 * epsilon), exists(f, is_poor & (Pn <= empirical_optimum))),
    differences=[FINITE, _LOSS_CLASS, _ANY_MINIMISER, "The strict inequality is made weak."],
)

best_looks_poor = empirical_optimum - optimum > epsilon / 2
best_rarely_looks_poor = Claim(
    "bl.thm2.bernstein",
    title="The best function's empirical loss rarely exceeds its loss by ε/2",
    source=_SOURCE,
    given=learning,
    then=Pr({S: mu}, best_looks_poor) <= bernstein_term(epsilon),
    differences=[FINITE, _LOSS_CLASS],
)

minimiser_is_rarely_poor = Claim(
    "bl.thm2",
    title="The excess loss of an empirical minimiser, for every n",
    source="Bartlett–Lugosi, Theorem 2",
    given=learning,
    then=Pr({S: mu}, failure(2 * epsilon)) <= tail_bound(epsilon),
    differences=[FINITE, BY_GROUPS, _LOSS_CLASS, _ANY_MINIMISER],
)

printed_sample_size_suffices = Claim(
    "bl.thm2.sample_size",
    title="Theorem 2's second statement, which is true, follows from its tail bound",
    source="Bartlett–Lugosi, proof of Theorem 2, the derivation of the second statement",
    given=[*learning, delta > 0, has_enough_points(16)],
    then=tail_bound(epsilon / 2) <= delta,
    differences=[
        FINITE,
        BY_GROUPS,
        _LOSS_CLASS,
        "This is the inference from the tail bound, which is the only proof that print offers. "
        "The printed conclusion is true all the same: see bl.thm2.sample_size.direct.",
    ],
    expect="refuted",
    repair="bl.thm2.sample_size.repaired",
)
larger_sample_size_suffices = Claim(
    "bl.thm2.sample_size.repaired",
    title="With 36 for 16, Theorem 2's tail bound, and so the chance of failure, is at most δ",
    source="Bartlett–Lugosi, Theorem 2, second statement",
    given=[*learning, delta > 0, has_enough_points(constant("C", 36))],
    then=(tail_bound(epsilon / 2) <= delta) & (Pr({S: mu}, failure(epsilon)) <= delta),
    differences=[FINITE, BY_GROUPS, _LOSS_CLASS, _ANY_MINIMISER, "The factor 16 becomes 36."],
)
excess_decay = exp(-49 * n * epsilon**2 / (256 * (2 * optimum + epsilon)))
sharper_tail_bound = Claim(
    "bl.thm2.sharper",
    title="Comparing each function with the best one directly gives a smaller tail bound",
    given=learning,
    then=Pr({S: mu}, failure(epsilon))
    <= mean_cover(epsilon / 16) * excess_decay + bernstein_term(epsilon),
)
printed_sample_size_is_right = Claim(
    "bl.thm2.sample_size.direct",
    title="At the printed sample size, the excess loss is at most ε with probability 1 − δ",
    source="Bartlett–Lugosi, Theorem 2, second statement",
    given=[*learning, delta > 0, has_enough_points(constant("C", 16))],
    then=Pr({S: mu}, failure(epsilon)) <= delta,
    differences=[FINITE, BY_GROUPS, _LOSS_CLASS, _ANY_MINIMISER],
)
