"""The only code that can make a theorem.

    rules.py        the opaque Theorem, and every rule of inference
    laws.py         the axioms: closed formulas about subsets, roots, exp, sums and products
    queries.py      a formula as polynomial SMT-LIB, for the rule `arithmetic`
    solver.py       Z3 in a child process (solver_child.py), with a resource limit and a hard stop
    derivatives.py  derivatives and smoothness, for the rules `increasing` and `mean_value`
    intervals.py    Arb on a box, for the rule `enclosure`
    certificate.py  a theorem is accepted for a statement, once the statement is shown defined

In theorems every operator is total: 1/0, log 0 and √−1 are reals of which no law says anything.
"""

from verified_rates.kernel.certificate import Certificate, definedness
from verified_rates.kernel.refusals import NotProved, Refused, SolverStopped
from verified_rates.kernel.rules import (
    Theorem,
    arithmetic,
    assume,
    choice,
    cite,
    congruence,
    discharge,
    enclosure,
    extensionality,
    generalise,
    increasing,
    instantiate_sorts,
    law,
    mean_value,
    modus_ponens,
    specialise,
    unfolding,
)

__all__ = [
    "Certificate",
    "NotProved",
    "Refused",
    "SolverStopped",
    "Theorem",
    "arithmetic",
    "assume",
    "choice",
    "cite",
    "congruence",
    "definedness",
    "discharge",
    "enclosure",
    "extensionality",
    "generalise",
    "increasing",
    "instantiate_sorts",
    "law",
    "mean_value",
    "modus_ponens",
    "specialise",
    "unfolding",
]
