"""Audit learning theory by machine.

Each name is imported on first use, so that the command line and the pytest plugin start at once.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from verified_rates import learners as learners
    from verified_rates.audit.checks import *  # noqa: F403
    from verified_rates.catalogue import Erratum as Erratum
    from verified_rates.catalogue import Manifest as Manifest
    from verified_rates.catalogue import Printed as Printed
    from verified_rates.catalogue import lookup as lookup
    from verified_rates.checking.constants.best import best_constant as best_constant
    from verified_rates.checking.decide import decide as decide
    from verified_rates.errors import InvalidInput as InvalidInput
    from verified_rates.errors import TooLarge as TooLarge
    from verified_rates.exact import risk_law as risk_law
    from verified_rates.finite import ABSTAIN as ABSTAIN
    from verified_rates.finite import Problem as Problem
    from verified_rates.logic import *  # noqa: F403
    from verified_rates.sampling import sampled_law as sampled_law
    from verified_rates.tactics import open_proof as open_proof
else:
    _EXPORTS = {
        "audit.checks": "check disprove exhaust prove refute verify",
        "catalogue": "Erratum Manifest Printed lookup",
        "checking.constants.best": "best_constant",
        "checking.decide": "decide",
        "tactics": "open_proof",
        "errors": "InvalidInput TooLarge",
        "exact": "risk_law",
        "sampling": "sampled_law",
        "finite": "ABSTAIN Problem",
        "logic": """
            Bool Claim E Function Max Min Pair Pr Product Real Sort Sum Term all_of any_of
            binary_entropy binary_kl binomial ceiling choose conditional_mean constant count define
            empirical entropy exists exp expectation factorial finite_sorts floor forall function
            iid implies independent indicator is_convex is_convex_on is_distribution is_dominated
            is_integer is_lipschitz is_martingale_difference is_natural is_predictable is_process
            is_subgaussian is_supermartingale_difference kl kl_term larger log mean pair
            product_before rank reals recursion replaced size smaller sqrt stepwise sum_before term
            total_variation variable variables variance where x_log_x
        """,
    }
    _HOMES = {name: module for module, names in _EXPORTS.items() for name in names.split()}
    __all__ = sorted([*_HOMES, "learners"])

    def __getattr__(name):
        if name == "learners":
            return import_module(f"{__name__}.learners")
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__():
        return __all__
