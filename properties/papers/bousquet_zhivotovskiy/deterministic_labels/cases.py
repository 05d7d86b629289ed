"""Problems whose labels are deterministic, and nets for them."""

from functools import partial

from verified_rates.checking import problems
from verified_rates.finite import Problem
from verified_rates.logic import choose, function
from verified_rates.properties.papers.bousquet_zhivotovskiy.two_functions import disputed_point
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels.net_erm import (
    net_radius,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels.nets import (
    is_smallest_net,
    net,
)
from verified_rates.theory.setting import X, contested, f, g, mu


def deterministic_problems(**limits):
    def rounded(problem):
        return Problem(problem.mass, map(round, problem.p_one), problem.hypotheses)

    return problems(**limits).map(rounded)


# There are 2^(2^|X|) families of classifiers, and a covering number is a minimum over them all.
two_points = {X: (1, 2)}

smallest_nets = function([g, f], choose(net, is_smallest_net(mu, contested, net_radius, net)))

# The net ignores the light point, and the second half misses it with probability over δ.
light_point = partial(disputed_point, "1/20", 0, 400, nets=smallest_nets)
# Both functions err, so only the third stage can be right.
BOTH_ERR = Problem(["1/2", "1/2"], [0, 1], [[0, 0], [1, 1]])
