"""The facts without quantifiers that bear on a goal's unknowns."""

from collections.abc import Iterator, Sequence

from verified_rates import kernel
from verified_rates.kernel import Theorem
from verified_rates.logic import Real, Sort, Term
from verified_rates.logic.notation import conjuncts
from verified_rates.tactics.background import about_atom, is_total, quantified_facts
from verified_rates.tactics.connectives import conjoined
from verified_rates.tactics.inequalities.scope import literals
from verified_rates.tactics.inequalities.shapes import operands, parts, unknowns
from verified_rates.tactics.matching import Candidates, values_for

_MOST_FACTS = 300


def grounded(goal: Term, facts: Sequence[Theorem]) -> list[Theorem]:
    known = {part.conclusion: part for fact in facts for part in literals(fact)}
    candidates = Candidates()
    for formula in goal, *known:
        candidates.collect(formula)
    terms = candidates.snapshot()
    atoms = {
        p: None for p in parts(goal, *known) if p.args and not operands(p) and p.op != "forall"
    }
    waiting = [
        *known.values(),
        *(fact for atom in atoms for fact in (*about_atom(atom), *quantified_facts(atom))),
    ]
    known.clear()
    while waiting and len(known) < _MOST_FACTS:
        for part in (part for fact in waiting for part in literals(fact)):
            known.setdefault(part.conclusion, part)
        news = (new for fact in known.values() for new in _consequences(fact, known, terms))
        waiting = [n for n in news if any(p.conclusion not in known for p in literals(n))]
    usable = [
        fact
        for formula, fact in known.items()
        if _is_arithmetic(formula) and not (formula.op == "implies" and formula.args[1] in known)
    ]
    return _connected(goal, usable)


def _consequences(
    fact: Theorem, known: dict[Term, Theorem], terms: dict[Sort, list[Term]]
) -> Iterator[Theorem]:
    formula = fact.conclusion
    if formula.op == "forall":
        for value in values_for(formula.args[0], terms)[:8]:
            yield kernel.specialise(fact, value)
    elif formula.op == "implies" and all(part in known for part in conjuncts(formula.args[0])):
        yield kernel.modus_ponens(fact, conjoined(formula.args[0], known))


def _is_arithmetic(formula: Term) -> bool:
    """Whether it is a comparison of numbers, or is made of such."""
    if formula.op in ("not", "and", "implies"):
        return any(map(_is_arithmetic, formula.args)) and all(
            a.op != "forall" for a in parts(formula)
        )
    return formula.op == "truth" or (bool(operands(formula)) and formula.args[0].sort == Real)


def measure_of(total: Term) -> Term | Sort:
    return total.args[0].sort.parts[0] if total.op == "sum" else total.args[0]


def _connected(goal: Term, facts: list[Theorem]) -> list[Theorem]:
    """Totals over one sort, or under one law, count as connected."""
    measures = {measure_of(name) for name in unknowns(goal) if is_total(name) and name.free}
    others = (name for fact in facts for name in unknowns(fact.conclusion) if is_total(name))
    reached, count = {*unknowns(goal), *(t for t in others if measure_of(t) in measures)}, -1
    if not reached or any(part.op == "forall" for part in parts(goal)):
        return facts
    while count != len(reached):
        count = len(reached)
        touching = [f for f in facts if not reached.isdisjoint(unknowns(f.conclusion))]
        reached.update(*(unknowns(fact.conclusion) for fact in touching))
    return touching
