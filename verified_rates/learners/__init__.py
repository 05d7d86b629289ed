"""The learners of both papers. Ties go to the lowest hypothesis index at each stage."""

from verified_rates.learners.abstaining import Abstaining
from verified_rates.learners.aggregating import Aggregating
from verified_rates.learners.base import Learner
from verified_rates.learners.erm import ERM, loss_minimiser
from verified_rates.learners.memorising import Memorising
from verified_rates.learners.net_erm import NetERM
from verified_rates.learners.registry import as_learner, declare
from verified_rates.learners.selection import midpoint
from verified_rates.learners.split_free import SplitFree
from verified_rates.learners.unknown_margin import UnknownMargin
from verified_rates.learners.voting import Voting

__all__ = [
    "ERM",
    "Abstaining",
    "Aggregating",
    "Learner",
    "Memorising",
    "NetERM",
    "SplitFree",
    "UnknownMargin",
    "Voting",
    "as_learner",
    "declare",
    "loss_minimiser",
    "midpoint",
]
