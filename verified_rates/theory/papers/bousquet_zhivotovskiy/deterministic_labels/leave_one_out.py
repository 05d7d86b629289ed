"""Section 5.5's leave-one-out argument. The sample W has n + 1 positions, of the sort J."""

from verified_rates.logic import (
    Bool,
    Claim,
    E,
    Function,
    Real,
    Term,
    all_of,
    count,
    define,
    exists,
    finite_sorts,
    forall,
    function,
    implies,
    is_distribution,
    pair,
    size,
    variable,
    variables,
    where,
)
from verified_rates.theory.differences import FINITE
from verified_rates.theory.papers.bousquet_zhivotovskiy.differences import ANY_DEFAULT
from verified_rates.theory.setting import (
    Classifier,
    Example,
    F,
    I,
    S,
    diameter,
    f,
    k,
    mu,
    phi,
    risk,
    x,
    z,
)

(J,) = finite_sorts("J")
i, j = variables("i j", J)
W = variable("W", Function(J, Example))
kept = variable("S_u", Function(J, Bool))

memorised_without = define(
    "memorised_without",
    [W, i, phi],
    function(
        x,
        where(
            exists(j, (j != i) & (W(j).first == x)),
            exists(j, (j != i) & (W(j) == pair(x, True))),
            phi(x),
        ),
    ),
    latex=r"\operatorname{mem}_{#1 \setminus #2}(#3)",
    doc="The memorising learner's output on the sample without its position i.",
)
errs_when_left_out = define(
    "errs_when_left_out",
    [W, phi, i],
    memorised_without(W, i, phi)(W(i).first) != W(i).second,
    latex=r"\operatorname{err}_{#3}(#1, #2)",
    doc="Trained on the other positions, the memorising learner errs at position i.",
)
is_noiseless = define(
    "is_noiseless",
    [W],
    forall([i, j], implies(W(i).first == W(j).first, W(i).second == W(j).second)),
    latex=r"#1 \text{ is noiseless}",
    doc="No point appears with both labels.",
)

leave_one_out_bound = Claim(
    "bz.prop3.10.loo",
    title="The leave-one-out inequality",
    source="Bousquet–Zhivotovskiy, Section 5.5",
    given=[is_noiseless(W)],
    then=count(i, errs_when_left_out(W, F(k), i))
    <= diameter(F) + count(i, F(f, W(i).first) != W(i).second),
    differences=[
        FINITE,
        ANY_DEFAULT,
        "It holds for every f in the class, and so for the infimum and f*.",
        "This compares the display's first term with its last two. Its equalities are "
        "bz.prop3.10.count.",
    ],
)

errs_from_zero = errs_when_left_out(W, function(x, False), i)
one_copy_of_each = [
    is_noiseless(W),
    forall(i, exists(j, kept(j) & (W(j) == W(i)))),
    forall([i, j], implies(kept(i) & kept(j) & (W(i) == W(j)), i == j)),
]
appears_once = forall(j, implies(W(j) == W(i), j == i))


def _errors_lie_in(part: Term) -> Term:
    return count(i, errs_from_zero) == count(i, part & errs_from_zero)


def _ones_in(part: Term) -> Term:
    return count(i, part & W(i).second)


errors_are_the_ones = Claim(
    "bz.prop3.10.count",
    title="The leave-one-out errors are the ones of S_u",
    source="Bousquet–Zhivotovskiy, Section 5.5",
    given=one_copy_of_each,
    then=_errors_lie_in(kept(i)) & (count(i, kept(i) & errs_from_zero) == _ones_in(kept(i))),
    differences=[FINITE, "S_u is a set of positions, one for each distinct example."],
    expect="refuted",
    repair="bz.prop3.10.count.repaired",
)
errors_are_at_most_the_ones = Claim(
    "bz.prop3.10.count.repaired",
    title="The leave-one-out errors are among the ones of S_u",
    source="Bousquet–Zhivotovskiy, Section 5.5",
    given=one_copy_of_each,
    then=all_of(
        _errors_lie_in(kept(i)),
        count(i, kept(i) & errs_from_zero) == _ones_in(appears_once),
        _ones_in(appears_once) <= _ones_in(kept(i)),
    ),
    differences=[
        FINITE,
        "The second equality counts only the examples that appear once. Over S_u it becomes ≤, "
        "which is all that the proof uses.",
    ],
)

m = variable("m", I)
place, others = variable("place", Function(I, J)), variable("others", Function(J, I, J))
learner = variable("learner", Function(S.sort, Classifier))
payoff = variable("payoff", Function(S.sort, Example, Real))


def lists_other_positions(listing: Term) -> Term:
    """It names n distinct positions, none of which is i."""
    one, another = variables("m m′", I)
    distinct = forall([one, another], implies(listing(one) == listing(another), one == another))
    return distinct & forall(one, listing(one) != i)


def subsample(listing: Term) -> Term:
    return function(m, W(listing(m)))


held_out_draw_is_fresh = Claim(
    "bz.prop3.10.held_out",
    title="n positions of a sample, and one more, are a sample and an independent draw",
    given=[is_distribution(mu), lists_other_positions(place)],
    then=E({W: mu}, payoff(subsample(place), W(i))) == E({S: mu, z: mu}, payoff(S, z)),
)
learner_errs = learner(subsample(others(i)), W(i).first) != W(i).second
mean_leave_one_out_error = Claim(
    "bz.prop3.10.expectation",
    title="For any learner, the mean leave-one-out error is the mean risk",
    source="Bousquet–Zhivotovskiy, Section 5.5",
    given=[is_distribution(mu), forall(i, lists_other_positions(others(i)))],
    then=E({W: mu}, count(i, learner_errs) / size(J)) == E({S: mu}, risk(mu, learner(S))),
    differences=[
        FINITE,
        "The learner is any function of n examples, and the labels may be noisy. It is not shown "
        "the point whose label is hidden.",
        "others(i) lists the positions that it is trained on, in any order. The paper has all of "
        "the other positions, so that |J| = n + 1.",
    ],
)
