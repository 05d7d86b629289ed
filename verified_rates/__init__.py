"""Audit learning theory by machine.

Each name is imported on first use, so that the command line and the pytest plugin start at once.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from verified_rates import learners as learners
    from verified_rates.audit.checks import *  # noqa: F403
    from verified_rates.catalogue import Manifest as Manifest
    from verified_rates.catalogue import Printed as Printed
    from verified_rates.catalogue import lookup as lookup
    from verified_rates.checking.decide import decide as decide
    from verified_rates.errors import InvalidInput as InvalidInput
    from verified_rates.errors import TooLarge as TooLarge
    from verified_rates.exact import risk_law as risk_law
    from verified_rates.finite import ABSTAIN as ABSTAIN
    from verified_rates.finite import Problem as Problem
    from verified_rates.logic import *  # noqa: F403
else:
    _EXPORTS = {
        "audit.checks": "check disprove exhaust prove refute verify",
        "catalogue": "Manifest Printed lookup",
        "checking.decide": "decide",
        "errors": "InvalidInput TooLarge",
        "exact": "risk_law",
        "finite": "ABSTAIN Problem",
        "logic": """
            Bool Claim E Function Max Min Pair Pr Product Real Sort Sum Term all_of any_of choose
            constant count define empirical exists exp expectation finite_sorts forall function iid
            implies indicator is_distribution larger log mean pair reals size smaller sqrt term
            variable variables variance where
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
