"""Take a goal apart by its logic, and settle the branches of abs, max, min and real powers."""

from collections.abc import Iterator
from functools import partial

from verified_rates import kernel
from verified_rates.kernel import Theorem
from verified_rates.logic import Term, implies, term, where
from verified_rates.logic.notation import conjuncts
from verified_rates.tactics.inequalities import signs
from verified_rates.tactics.inequalities.rules import (
    Rule,
    a,
    b,
    both,
    linearly,
    p,
    restored,
    rewritten,
)
from verified_rates.tactics.inequalities.scope import Scope
from verified_rates.tactics.inequalities.search import Attempt, Search
from verified_rates.tactics.inequalities.shapes import (
    branches,
    comparison,
    is_equation,
    minus,
    negation,
    replaced,
    transcendentals,
    unknowns,
)

_MOST_SUSPECTS = 4
_taken, _passed = Rule(p, where(p, a, b) == a), Rule(~p, where(p, a, b) == b)
_twice_denied = Rule(p, ~~p)


def by_logic(search: Search, goal: Term, scope: Scope) -> Iterator[Attempt]:
    through = partial(_through, search, goal, scope)

    def assuming(premise: Term, conclusion: Term) -> Theorem:
        fact = search.excluded([premise], scope)
        fact = fact or kernel.discharge(premise, search.prove(conclusion, scope.assuming(premise)))
        return fact if fact.conclusion is goal else linearly(goal, fact)

    inner = goal.args[0] if goal.op == "not" else term(True)
    if goal.op == "truth" and goal.data:
        yield through()
    elif goal.op == "and":
        yield Attempt("", lambda: both(*(search.prove(part, scope) for part in goal.args)))
    elif goal.op == "implies":
        premise, conclusion = goal.args
        yield Attempt("", lambda: assuming(premise, conclusion))
    elif goal.op == "eq" and not is_equation(goal) and goal.args[0].sort == goal.sort:
        yield through(implies(*goal.args), implies(*goal.args[::-1]))
    elif inner.op == "not":
        yield Attempt("", lambda: _twice_denied(search.prove(inner.args[0], scope)))
    elif inner.op == "and":
        yield from (through(~part) for part in inner.args if not scope.refutes(~part))
        yield through(implies(inner.args[0], ~inner.args[1]))
    elif inner.op == "implies":
        yield through(inner.args[0], ~inner.args[1])


def by_order(search: Search, goal: Term, scope: Scope) -> Iterator[Attempt]:
    """An equation from two inequalities, and its negation from one."""
    inner = goal.args[0] if goal.op == "not" else goal
    if is_equation(inner):
        left, right = inner.args
        ways = (
            [[left <= right, right <= left]] if inner is goal else [[left < right], [right < left]]
        )
        yield from (_through(search, goal, scope, *needs) for needs in ways)


def _through(search: Search, goal: Term, scope: Scope, *needs: Term) -> Attempt:
    return Attempt("", lambda: linearly(goal, *(search.prove(each, scope) for each in needs)))


def by_branches(search: Search, goal: Term, scope: Scope) -> Iterator[Attempt]:
    def on_each_arm(*facts: Theorem) -> Theorem:
        condition, then, otherwise = branch.args
        shown = []
        for rule, case, fact in zip((_taken, _passed), (condition, ~condition), facts, strict=True):
            equation = rule(kernel.assume(case), a=then, b=otherwise)
            shown.append(kernel.discharge(case, restored(goal, equation, fact)))
        return linearly(goal, *shown)

    plain = [fork for fork in branches(goal) if not branches(fork.args[0])]
    branch = min(plain, key=lambda fork: bool(transcendentals(fork.args[0])))
    arms = [replaced(goal, branch, arm) for arm in branch.args[1:]]
    is_hard = scope.is_sampled and comparison(branch.args[0]) and transcendentals(branch.args[0])
    if is_hard and not any(map(scope.refutes, arms)):  # as for |u| ≤ v, where u's sign is no help
        yield Attempt(
            "on each branch", lambda: on_each_arm(*(search.prove(g, scope) for g in arms))
        )
        return
    if (equation := _decided(search, scope, branch)) is not None:
        simpler = replaced(goal, *equation.conclusion.args)
        yield Attempt("", lambda: restored(goal, equation, search.prove(simpler, scope)))
        return
    # A real power asks whether base = 0 ∧ exponent ≥ 0, of which one part is usually known.
    undecided = (part for part in conjuncts(branch.args[0]) if not search.quietly(part, scope))
    condition = next(undecided, branch.args[0])
    if is_equation(condition):
        yield Attempt("by cases", partial(search.by_sign_of, minus(*condition.args), goal, scope))
    else:
        cases = [[condition], [negation(condition)]]
        yield Attempt("by cases", lambda: search.by_cases(goal, scope, cases))


def _decided(search: Search, scope: Scope, branch: Term) -> Theorem | None:
    condition, then, otherwise = branch.args
    for rule, case in (_passed, ~condition), (_taken, condition):
        if (fact := search.quietly(case, scope, depth=1)) is not None:
            return rule(fact, a=then, b=otherwise)
    return None


def without_branches(search: Search, scope: Scope) -> Scope:
    """With each branch in the facts that the facts decide replaced by its value."""
    undecided: set[Term] = set()
    while branch := _next_branch(scope, undecided):
        equation = _decided(search, scope, branch[0])
        undecided.add(branch[0])
        if equation is not None:
            scope = Scope([rewritten(fact, equation) for fact in scope.facts.values()], scope)
    return scope


def with_premises_shown(search: Search, scope: Scope) -> Scope:
    """With the conclusion in place of each implication whose premise is easy to show."""
    facts = dict(scope.facts)
    for formula, fact in scope.facts.items():
        if formula.op == "implies" and (premise := search.quietly(formula.args[0], scope)):
            facts[formula] = kernel.modus_ponens(fact, premise)
    return scope if facts == scope.facts else Scope(facts.values(), scope)


def _next_branch(scope: Scope, seen: set[Term]) -> list[Term]:
    return [part for fact in scope.facts for part in branches(fact) if part not in seen][:1]


def by_cases_of_the_facts(search: Search, goal: Term, scope: Scope) -> Iterator[Attempt]:
    """A disjunction or a branch among the facts hides bounds that the other methods need."""
    if not any(map(transcendentals, (goal, *scope.facts))):
        return

    def on_branch(condition: Term) -> Theorem:
        shown = []
        for case in condition, negation(condition):
            fact = search.excluded([case], scope)
            fact = fact or search.prove(goal, without_branches(search, scope.assuming(case)))
            shown.append(kernel.discharge(case, fact))
        return linearly(goal, *shown)

    def on_disjunction(fact: Term) -> Theorem:
        others = Scope([each for key, each in scope.facts.items() if key is not fact], scope)
        one, other = fact.args if fact.op == "implies" else fact.args[0].args
        cases = [negation(one), other if fact.op == "implies" else negation(other)]
        shown = [search.prove(implies(case, goal), others) for case in cases]
        return linearly(goal, scope.facts[fact], *shown)

    related = [f for f in scope.facts if not unknowns(f).keys().isdisjoint(unknowns(goal))]
    forks = [part for fact in related for part in branches(fact)]
    choices = [fact for fact in related if fact.op == "implies" or negation(fact).op == "and"]
    if forks:
        yield Attempt("by cases", lambda: on_branch(forks[0].args[0]), deep=True)
    elif choices:
        yield Attempt("by cases", lambda: on_disjunction(choices[0]), deep=True)


def by_contraposition(search: Search, goal: Term, scope: Scope) -> Iterator[Attempt]:
    """If the hard inequality is among the facts, deny the goal and refute that one."""
    if scope.is_contraposed:
        return

    def refuting(fact: Term) -> Theorem:
        others = Scope([each for key, each in scope.facts.items() if key is not fact], scope)
        others.is_contraposed = True
        shown = search.prove(implies(negation(goal), negation(fact)), others)
        return linearly(goal, scope.facts[fact], shown)

    for fact in scope.facts:
        if transcendentals(fact) and (comparison(fact) or is_equation(fact)):
            yield Attempt("by contraposition", partial(refuting, fact), deep=True)


def by_emptiness(search: Search, goal: Term, scope: Scope) -> Iterator[Attempt]:
    """No point meets the facts, so they may force an equation, or one may refute another."""
    for sides in filter(None, map(comparison, scope.facts)):
        if not sides.strict and (null := scope.sign(sides.gap)).sign == signs.NULL:
            inner = Scope([*scope.facts.values(), null.fact], scope)
            if not inner.is_sampled:
                yield Attempt("", partial(search.prove, goal, inner))
                return

    def refuting(fact: Term, others: Scope) -> Theorem:
        return linearly(goal, scope.facts[fact], search.prove(negation(fact), others))

    for fact in list(scope.facts)[::-1][:_MOST_SUSPECTS]:
        others = Scope([each for key, each in scope.facts.items() if key is not fact], scope.parent)
        if others.points.size and not others.refutes(negation(fact)):
            yield Attempt("", partial(refuting, fact, others), deep=True)
            return


def by_boundaries(search: Search, goal: Term, scope: Scope) -> Iterator[Attempt]:
    """Inside the range more signs are strict, and on its edge there is one unknown fewer."""
    for fact in scope.facts:
        sides = comparison(fact)
        if sides is None or sides.strict or transcendentals(fact):
            continue
        if unknowns(fact).keys() <= unknowns(goal).keys() and len(scope.sign(sides.gap).sign) > 1:
            cases = [[sides.low < sides.high], [sides.low == sides.high]]
            run = partial(search.by_cases, goal, scope, cases, [scope.facts[fact]])
            yield Attempt("by cases", run, deep=True)
            return
