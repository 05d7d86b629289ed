"""Formulas as SMT-LIB in polynomial real arithmetic.

Every name is generated, and the solver's own division, powers and roots are never used. A value
of any sort but Bool is coded as a real, which is sound because the finitely many values that a
query mentions can be given distinct codes.
"""

from collections.abc import Iterable
from fractions import Fraction

from verified_rates.logic.sorts import Bool
from verified_rates.logic.terms import Term

INTERPRETED = {
    "add": "+",
    "mul": "*",
    "le": "<=",
    "eq": "=",
    "not": "not",
    "and": "and",
    "implies": "=>",
    "if": "ite",
}


class Query:
    """`text` asserts the core formulas. `atoms` maps each of its unknowns to the term it names.

    If `linear`, a product of two terms with variables is an unknown too.
    """

    def __init__(self, formulas: Iterable[Term], *, linear: bool = False) -> None:
        self._linear = linear
        self.atoms: dict[str, Term] = {}
        self._names: dict[Term, str] = {}
        self._lines = ["(set-logic QF_NRA)"]
        for formula in formulas:
            self._lines.append(f"(assert {self._name(formula)})")
        self.text = "\n".join([*self._lines, "(check-sat)\n"])

    def _name(self, part: Term) -> str:
        if part not in self._names:
            self._names[part] = self._introduce(part)
        return self._names[part]

    def _introduce(self, part: Term) -> str:
        if part.op == "truth":
            return "true" if part.data else "false"
        if part.op == "number":
            return _numeral(part.data)
        if part.op == "inverse" and part.args[0].op == "number" and part.args[0].data != 0:
            return _numeral(1 / part.args[0].data)
        sort = "Bool" if part.sort == Bool else "Real"
        is_hidden = self._linear and part.op == "mul" and all(arg.free for arg in part.args)
        if part.op in INTERPRETED and not is_hidden:
            operands = " ".join(map(self._name, part.args))
            name = f"t{len(self._lines)}"
            self._lines.append(f"(define-fun {name} () {sort} ({INTERPRETED[part.op]} {operands}))")
        else:
            name = f"v{len(self.atoms)}"
            self.atoms[name] = part
            self._lines.append(f"(declare-const {name} {sort})")
        return name


def _numeral(value: Fraction) -> str:
    size = f"{abs(value.numerator)}.0"
    size = size if value.denominator == 1 else f"(/ {size} {value.denominator}.0)"
    return f"(- {size})" if value < 0 else size
