"""A claim about numbers, put to Z3 or to cvc5 as it stands, with nothing added.

Z3 has no exp, so there it is an unknown function. Both get log x as the y with exp(y) = x, and a
root by its equation.
"""

from fractions import Fraction
from functools import cache

_OPERATORS = {
    **{"add": "+", "sub": "-", "neg": "-", "mul": "*", "div": "/", "if": "ite", "eq": "="},
    **{"le": "<=", "lt": "<", "ge": ">=", "gt": ">", "implies": "=>"},
    **{op: op for op in ("and", "or", "not", "exp")},
}


def smtlib(claim, solver):
    """None for a claim with sums or quantifiers. Unsatisfiable means that the claim is true."""
    from verified_rates import Real, exp, log, where
    from verified_rates.logic.definitions import core, unfold
    from verified_rates.logic.terms import subterms

    is_bound = any(part.op == "lambda" for part in subterms(core(claim.body)))
    if is_bound or any(name.sort != Real for name in claim.variables):
        return None
    declared = [f"(declare-const {name.data} Real)" for name in claim.variables]

    def named(condition):
        name = f"y{len(declared)}"
        declared.append(f"(declare-const {name} Real) (assert {condition.replace('@', name)})")
        return name

    @cache
    def text(part):
        if part.op == "variable":
            return part.data
        if part.op == "truth":
            return str(part.data).lower()
        if part.op == "number":
            size = f"(/ {abs(part.data.numerator)}.0 {part.data.denominator}.0)"
            return f"(- {size})" if part.data < 0 else size
        if part.op == "call":
            return text(unfold(part))
        first, last = part.args[0], part.args[-1]
        if part.op == "abs":
            return text(where(first >= 0, first, -first))
        if part.op == "power":
            product = f"(* 1.0 {' '.join([text(first)] * abs(part.data))})"
            return product if part.data > 0 else f"(/ 1.0 {product})"
        if part.op == "real_power" and last.op != "number":
            return text(where(first == 0, where(last == 0, 1, 0), exp(last * log(first))))
        if part.op in ("sqrt", "real_power"):
            power = Fraction(1, 2) if part.op == "sqrt" else last.data
            base, raised = text(first), " ".join(["@"] * power.denominator)
            root = named(f"(=> (>= {base} 0.0) (and (>= @ 0.0) (= (* 1.0 {raised}) {base})))")
            product = f"(* 1.0 {' '.join([root] * abs(power.numerator))})"
            return product if power > 0 else f"(/ 1.0 {product})"
        if part.op == "log":
            return named(f"(=> (> {text(first)} 0.0) (= (exp @) {text(first)}))")
        return f"({_OPERATORS[part.op]} {' '.join(map(text, part.args))})"

    body = text(claim.body)
    query = " ".join([*declared, f"(assert (not {body})) (check-sat)"])
    if solver == "z3":
        return "(declare-fun expo (Real) Real) " * ("(exp " in query) + query.replace(
            "(exp ", "(expo "
        )
    return f"(set-logic QF_NRAT) {query}"


def answer(solver, query):
    if solver == "z3":
        import z3

        plain = z3.Solver()
        plain.from_string(query)
        status = str(plain.check())
        # A model in which exp is some other function refutes nothing.
        return "unknown" if status == "sat" and "expo" in query else status
    from verified_rates.kernel import solver_child

    solver_child.CVC5_LIMIT = 0  # none
    return solver_child.ask_cvc5(query)[0]
