"""Learning round by round: exponential weights, halving, the perceptron, and online to batch.

The rounds are the positions I, and the experts or hypotheses are H.
"""

from verified_rates.logic import (
    Bool,
    Claim,
    E,
    Function,
    Real,
    Sum,
    Term,
    count,
    define,
    exists,
    exp,
    expectation,
    finite_sorts,
    forall,
    function,
    implies,
    indicator,
    is_distribution,
    is_predictable,
    log,
    rank,
    reals,
    recursion,
    size,
    sum_before,
    variable,
    variables,
    where,
)
from verified_rates.theory.probability import H, I, S, Z, a, b, f, k, mu, n

(D,) = finite_sorts("D")
s, t = variables("s t", I)
rival, d = variable("rival", H), variable("d", D)
loss, advice = variables("loss advice", Function(I, H, Real))
own, outcome = variables("own outcome", Function(I, Real))
eta, gamma, B, R, regret = reals("eta gamma B R regret")


def potential(moment: Term, expert: Term) -> Term:
    """An expert's weight before it is normalised."""
    return exp(-eta * sum_before(s, moment, loss(s, expert)))


exponential_weights = define(
    "exponential_weights",
    [eta, loss, t],
    function(k, potential(t, k) / Sum(rival, potential(t, rival))),
    latex=r"w^{#1, #2}_{#3}",
    doc="The distribution in which an expert's mass falls exponentially with its loss before t.",
)
weights = exponential_weights(eta, loss, t)

weights_are_a_distribution = Claim(
    "lib.hedge.weights",
    title="Exponential weights are a distribution",
    then=is_distribution(weights),
)
hedge = Claim(
    "lib.hedge",
    title="Hedge: exponential weights lose at most ln|H|/η + ηn/8 more than any expert",
    source="Online learning library",
    given=[eta > 0, forall([t, k], (loss(t, k) >= 0) & (loss(t, k) <= 1))],
    then=Sum(t, expectation(weights, loss(t))) - Sum(t, loss(t, k))
    <= log(size(H)) / eta + eta * n / 8,
)
mixable = Claim(
    "lib.hedge.mixable",
    title="A learner that never loses more than the mix loss has a regret of at most ln|H|/η",
    given=[eta > 0, forall(t, E({k: weights}, exp(-eta * loss(t, k))) <= exp(-eta * own(t)))],
    then=Sum(t, own(t)) - Sum(t, loss(t, k)) <= log(size(H)) / eta,
)

bell_is_concave = Claim(
    "lib.hedge.exp_concave",
    title="exp(−ηx²) lies below its tangents where 2ηx² ≤ 1",
    given=[eta > 0, 2 * eta * B**2 <= 1, abs(a) <= B, abs(b) <= B],
    then=exp(-eta * b**2) <= exp(-eta * a**2) * (1 - 2 * eta * a * (b - a)),
)
squared_loss = function([t, k], (advice(t, k) - outcome(t)) ** 2)
forecast = expectation(exponential_weights(eta, squared_loss, t), advice(t))
exp_concave = Claim(
    "lib.hedge.squared_loss",
    title="The squared loss is exp-concave, so the weighted average has a regret ≤ ln|H|/η",
    given=[eta > 0, 2 * eta * B**2 <= 1, forall([t, k], abs(advice(t, k) - outcome(t)) <= B)],
    then=Sum(t, (forecast - outcome(t)) ** 2) - Sum(t, squared_loss(t, k)) <= log(size(H)) / eta,
)

says, (label, guess) = (
    variable("says", Function(H, I, Bool)),
    variables("label guess", Function(I, Bool)),
)


def is_consistent(moment: Term) -> Term:
    """That hypothesis k has been right in every round before this moment."""
    return forall(s, implies(rank(s) < moment, says(k, s) == label(s)))


def votes(answer: Term) -> Term:
    return count(k, is_consistent(rank(t)) & (says(k, t) == answer))


halving = Claim(
    "lib.halving",
    title="Halving: a majority of the consistent hypotheses errs at most log₂|H| times",
    source="Online learning library",
    given=[
        exists(k, forall(t, says(k, t) == label(t))),
        forall(t, votes(guess(t)) >= votes(~guess(t))),
    ],
    then=count(t, guess(t) != label(t)) <= log(size(H)) / log(2),
)

x, (w, u) = variable("x", Function(I, D, Real)), variables("w u", Function(D, Real))
sign = where(label(t), 1, -1)


def margin(vector: Term) -> Term:
    return sign * Sum(d, vector(d) * x(t, d))


perceptron_weights = define(
    "perceptron",
    [x, label],
    recursion(
        w,
        t,
        start=function(d, 0),
        update=function(d, w(d) + indicator(margin(w) <= 0) * sign * x(t, d)),
    ),
    doc="The weights after so many rounds: from 0, add ±x(t) whenever the margin is not positive.",
)
perceptron = Claim(
    "lib.perceptron",
    title="The perceptron errs at most (R‖u‖/γ)² times on points that u separates with margin γ",
    source="Online learning library",
    given=[
        gamma > 0,
        R > 0,
        forall(t, Sum(d, x(t, d) ** 2) <= R**2),
        forall(t, margin(u) >= gamma),
    ],
    then=count(t, margin(perceptron_weights(x, label)(rank(t))) <= 0)
    <= R**2 * Sum(d, u(d) ** 2) / gamma**2,
)

# suffered(t, S, z) is the loss at z of what the learner plays in round t, and f is a comparator's.
suffered = variable("loss", Function(I, S.sort, Z, Real))
online_to_batch = Claim(
    "lib.online_to_batch",
    title="Online to batch: the mean excess risk of a random round is at most the regret over n",
    source="Online learning library",
    given=[
        is_distribution(mu),
        is_predictable(suffered),
        forall(S, Sum(t, suffered(t, S, S(t))) - Sum(t, f(S(t))) <= regret),
    ],
    then=E({S: mu}, Sum(t, expectation(mu, suffered(t, S)))) / n - expectation(mu, f) <= regret / n,
)
