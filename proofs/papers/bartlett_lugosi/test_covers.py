"""The fewest groups of small diameter are the covering number."""

from verified_rates import prove
from verified_rates.logic import (
    Max,
    Sum,
    choose,
    count,
    exists,
    forall,
    function,
    implies,
    indicator,
    mean,
    size,
    variable,
    where,
)
from verified_rates.tactics.lemmas import extremes, samples, sums
from verified_rates.tactics.lemmas.schemas import law
from verified_rates.theory.papers.bartlett_lugosi import covers
from verified_rates.theory.papers.bartlett_lugosi.setting import (
    F,
    T,
    centre,
    close,
    cover_size,
    drawn,
    f,
    fewest_groups,
    g,
    h,
    is_cover,
    is_grouping,
    k,
    leader,
    leaders,
    mean_cover,
    points,
    r,
    serves,
    sup_covering_number,
    unit_valued,
    used,
    within,
)
from verified_rates.theory.probability import H, S, i, mu, n, z

number = sup_covering_number(F, points, r)
near = within(F, points, 2 * r)


def groups_of(grouping):
    return count(h, leaders(grouping)(h))


# The minimum that defines `fewest_groups` is minus the maximum of this.
merit = function(leader, -where(is_grouping(close, leader), groups_of(leader), size(H)))


@prove(covers.labels_bound_the_groups)
def test_labels_bound_the_groups(proof):
    label = covers.label
    first = function(k, choose(g, label(g) == k))
    grouping = function(f, first(label(f)))
    with proof.assuming(label(f) == k):
        _, chosen = proof.obtain(g, label(g) == k)
    labelled = proof.for_all(f, proof.use(chosen, k=label(f)))
    valid = proof.have(is_grouping(close, grouping), [labelled], name="one leader for each label")
    leads = where(h == first(k), indicator(used(k)), 0)
    proof.use(sums.above_each_term(function(k, leads)))
    with proof.assuming(grouping(f) == h, some=[f]):
        proof.have(Sum(k, leads) >= 1)
    covered = proof.pointwise(groups_of(grouping) <= Sum([h, k], leads), h)
    one_leader = law("sum_of_one_term", function(h, indicator(used(k))), first(k))
    by_label = proof.pointwise(Sum([k, h], leads) == cover_size, k, [one_leader])
    least = proof.instance(extremes.maximum_is_an_upper_bound(merit), grouping)
    definition, fubini = proof.unfold(fewest_groups(close)), law("fubini", function([h, k], leads))
    proof.conclude([valid, least, definition, covered, fubini, by_label])


@prove(covers.fewest_groups_are_attained)
def test_fewest_groups_are_attained(proof):
    rival = variable("rival", leader.sort)
    best, alone = choose(leader, forall(rival, merit(rival) <= merit(leader))), function(f, f)
    proof.pointwise(groups_of(alone) == size(H), h)
    proof.have(is_grouping(close, alone))
    proof.unfold(fewest_groups(close))
    proof.unfold(Max(leader, merit(leader)))
    with proof.assuming(~proof.goal):
        never = proof.have(forall(leader, ~proof.body(proof.goal, leader)))
        for grouping in (best, alone):
            proof.instance(never, grouping)
    proof.conclude()


@prove(covers.no_cover_is_smaller, using=[covers.labels_bound_the_groups])
def test_no_cover_is_smaller(proof):
    nearest, is_near = proof.obtain(k, serves, [proof.unfold(is_cover(F, points, r, used, centre))])
    label, is_near = function(f, nearest), proof.for_all(f, is_near)
    both = [proof.instance(is_near, f), proof.instance(is_near, g)]
    proof.have(implies(label(f) == label(g), near(f, g)), both, name="triangle")
    proof.use(covers.labels_bound_the_groups, label=label, close=near)
    proof.conclude([proof.unfold(number)])


def group_is_narrow(proof):
    """The two extremes of f's group at z are values of its members, which are close."""
    in_group = function(g, leader(g) == h)
    has_f = proof.have(in_group(f))
    high, is_high = proof.highest(in_group, function(g, F(g, z)), [has_f])
    low, is_low = proof.highest(in_group, function(g, -F(g, z)))
    unit = proof.have(unit_valued(F))
    proof.have(covers.top <= F(high, z), [is_high, proof.instance(unit, high, z)])
    proof.have(F(low, z) <= covers.bottom, [is_low, proof.instance(unit, low, z)])
    grouped = proof.instance(proof.have(is_grouping(near, leader)), high, low)
    members = [proof.have(in_group(high)), proof.have(in_group(low))]
    proof.have(F(high, z) - F(low, z) < 2 * r, only=[grouped, *members, proof.have(points(z))])
    return proof.have(covers.top - covers.bottom < 2 * r)


@prove(covers.some_cover_is_as_small, using=[covers.fewest_groups_are_attained])
def test_some_cover_is_as_small(proof):
    proof.use(covers.fewest_groups_are_attained, close=near)
    is_fewest = is_grouping(near, leader) & (groups_of(leader) == fewest_groups(near))
    middle = covers.midranges(F, leader)
    cover = is_cover(F, points, r, leaders(leader), middle)
    with proof.assuming(is_grouping(near, leader)):
        with proof.assuming(points(z) & (leader(f) == h)):
            proof.have(F(f, z) <= covers.top)
            proof.have(covers.bottom <= F(f, z))
            group_is_narrow(proof)
            inside = proof.have(abs(F(f, z) - middle(h, z)) < r, name="half of the diameter")
        inside = proof.for_all([f, z], proof.instance(inside, h=leader(f)))
        in_ball = forall(z, implies(points(z), abs(F(f, z) - middle(h, z)) < r))
        served = leaders(leader)(h) & in_ball
        own = proof.have(function(h, served)(leader(f)), only=[inside])
        proof.for_all(f, proof.have(exists(h, served), [own]))
        covering = proof.have(cover, [proof.unfold(cover)])
    best, is_best = proof.obtain(leader, is_fewest)
    proof.conclude([is_best, proof.instance(covering, leader=best), proof.unfold(number)])


@prove(covers.mean_cover_at_least_one, using=[covers.fewest_groups_are_attained])
def test_mean_cover_at_least_one(proof):
    proof.use(covers.fewest_groups_are_attained, close=near)
    proof.use(sums.above_each_term(function(h, indicator(leaders(leader)(h)))))
    nonempty = proof.have(groups_of(leader) >= 1)
    each = proof.have(number >= 1, [proof.for_all(leader, nonempty), proof.unfold(number)])
    proof.instance(each, points=drawn(S, T))
    proof.conclude([proof.pointwise(mean_cover(r) >= 1, {S: mu, T: mu})])


@prove(covers.lowered_cover_brackets_the_class)
def test_lowered_cover_brackets_the_class(proof):
    with proof.assuming(serves):
        bracketed = proof.have(covers.brackets)
    definition = proof.unfold(is_cover(F, points, r, used, centre))
    nearest, _ = proof.obtain(k, serves, [definition])
    proof.have(exists(k, used(k) & covers.brackets), [proof.instance(bracketed, k=nearest)])
    proof.conclude()


@prove(covers.sup_cover_is_an_l1_cover)
def test_sup_cover_is_an_l1_cover(proof):
    gap = function(z, abs(F(f, z) - centre(k, z)))
    with proof.assuming(forall(i, gap(S(i)) < r)):
        widest = Max(i, gap(S(i)))
        proof.pointwise(Sum(i, gap(S(i))) <= widest * n, i)
        below = proof.have(mean(S, gap) < r, [samples.total(S, gap)])
    proof.conclude([proof.for_all([f, k], below)])
