"""The leave-one-out argument."""

from verified_rates import check, exhaust, refute
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels import leave_one_out
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels.leave_one_out import (
    J,
    W,
    kept,
    others,
)
from verified_rates.theory.setting import F, I, X

test_leave_one_out_bound = check(leave_one_out.leave_one_out_bound)
test_leave_one_out_on_every_class = exhaust(
    leave_one_out.leave_one_out_bound, sizes={X: 3, J: 3}, as_set=F
)
test_errors_are_the_ones = refute(
    leave_one_out.errors_are_the_ones, witness={X: 1, W: [(0, 1), (0, 1)], kept: [1, 0]}
)
test_errors_are_at_most_the_ones = check(leave_one_out.errors_are_at_most_the_ones)
three_draws = {"sizes": {X: (1, 2), I: 2, J: 3}, "cases": 15}
test_held_out_draw_is_fresh = check(leave_one_out.held_out_draw_is_fresh, **three_draws)
# Each position is predicted from the next two, in turn.
test_mean_leave_one_out_error = check(
    leave_one_out.mean_leave_one_out_error, values={others: [[1, 2], [2, 0], [0, 1]]}, **three_draws
)
