"""Three reasons why a learner generalises: a small Rademacher average, stability, compression."""

from verified_rates.logic import (
    Bool,
    Claim,
    E,
    Function,
    Max,
    Pr,
    Real,
    Sum,
    binomial,
    count,
    define,
    exists,
    expectation,
    forall,
    function,
    is_distribution,
    log,
    mean,
    rank,
    reals,
    replaced,
    sqrt,
    variable,
    where,
)
from verified_rates.theory.complexity.chaining import rademacher
from verified_rates.theory.complexity.symmetrisation import table
from verified_rates.theory.probability import I, S, Z, i, k, mu, n, z

beta, delta, epsilon, M, d = reals("beta delta epsilon M d")
other, j = variable("other", Z), variable("j", I)

empirical_rademacher = define(
    "empirical_rademacher",
    [table, S],
    rademacher(function([k, i], table(k, S(i)))) / n,
    latex=r"\hat{\mathfrak{R}}_{#2}(#1)",
    doc="The Rademacher average of a class of functions on the sample S.",
)
largest_gap = Max(k, expectation(mu, table(k)) - mean(S, table(k)))

mean_of_largest_gap = Claim(
    "lib.rademacher_bound.mean",
    title="The largest gap from sample mean to true mean averages at most twice the Rademacher one",
    given=[is_distribution(mu)],
    then=E({S: mu}, largest_gap) <= 2 * E({S: mu}, empirical_rademacher(table, S)),
)
rademacher_bound = Claim(
    "lib.rademacher_bound",
    title="The generalisation bound in the empirical Rademacher average, for losses in [0, 1]",
    source="Complexity library",
    given=[
        is_distribution(mu),
        forall([k, z], (table(k, z) >= 0) & (table(k, z) <= 1)),
        delta > 0,
        delta <= 1,
    ],
    then=Pr(
        {S: mu},
        exists(
            k,
            expectation(mu, table(k))
            > mean(S, table(k))
            + 2 * empirical_rademacher(table, S)
            + 3 * sqrt(log(2 / delta) / (2 * n)),
        ),
    )
    <= delta,
)

# loss(S, z) is the loss at z of what the learner makes of the sample S.
loss = variable("loss", Function(S.sort, Z, Real))
is_stable = forall([i, S, z, other], abs(loss(replaced(S, i, z), other) - loss(S, other)) <= beta)
overfit = expectation(mu, loss(S)) - mean(S, loss(S))

stability_in_the_mean = Claim(
    "lib.stability.mean",
    title="A learner that is uniformly β-stable overfits by at most β on average",
    given=[is_distribution(mu), is_stable],
    then=E({S: mu}, overfit) <= beta,
)
stability = Claim(
    "lib.stability",
    title="Uniform stability gives generalisation, for losses in [0, M]",
    source="Complexity library",
    differences=["Stability is under replacing a draw. Stability β under removing one gives 2β."],
    given=[
        is_distribution(mu),
        is_stable,
        forall([S, z], (loss(S, z) >= 0) & (loss(S, z) <= M)),
        M > 0,
        delta > 0,
        delta <= 1,
    ],
    then=Pr({S: mu}, overfit > beta + (2 * n * beta + M) * sqrt(log(1 / delta) / (2 * n))) <= delta,
)

# errs(A, z) says that the hypothesis which is rebuilt from the set A of examples is wrong at z.
errs, chosen = (
    variable("errs", Function(Function(Z, Bool), Z, Bool)),
    variable("chosen", Function(I, Bool)),
)
rebuilt = errs(function(z, exists(i, chosen(i) & (S(i) == z))))
misleads = (Pr({z: mu}, rebuilt(z)) > epsilon) & forall(i, chosen(i) | ~rebuilt(S(i)))
_accuracy = [is_distribution(mu), epsilon >= 0, epsilon < 1]

compression_to_fixed_positions = Claim(
    "lib.compression.fixed",
    title="A bad hypothesis, rebuilt from fixed positions, rarely fits all the other draws",
    given=_accuracy,
    then=Pr({S: mu}, misleads) <= (1 - epsilon) ** (n - count(i, chosen(i))),
)
compression = Claim(
    "lib.compression",
    title="Sample compression: what is rebuilt from d draws and fits the rest has a small error",
    source="Complexity library",
    differences=["It is the realizable form, for a scheme that keeps a set of at most d examples."],
    given=[*_accuracy, d < n],
    then=Pr({S: mu}, exists(chosen, (count(i, chosen(i)) <= d) & misleads))
    <= Sum(j, where(rank(j) <= d, binomial(n, rank(j)) * (1 - epsilon) ** (n - rank(j)), 0)),
)
