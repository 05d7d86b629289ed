"""Random claims and random uses of the rules: every theorem is compared with the evaluator.

`make fuzz` runs 100,000 cases. A case is a theorem that was evaluated where its hypotheses hold.
"""

import os
from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from verified_rates import kernel
from verified_rates.checking import Evaluator, Instance, NotEvaluable, Undecided, Undefined
from verified_rates.errors import InvalidInput, TooLarge
from verified_rates.kernel import Refused, SolverStopped, rules
from verified_rates.kernel.laws import LAWS
from verified_rates.logic import (
    Bool,
    Function,
    Pair,
    Real,
    empirical,
    expectation,
    finite_sorts,
    forall,
    function,
    implies,
    is_distribution,
    term,
    variable,
)
from verified_rates.logic.definitions import core
from verified_rates.logic.digest import digest
from verified_rates.logic.notation import maximum
from verified_rates.logic.terms import make, rebuild, substitute, subterms
from verified_rates.tactics.background import automatically
from verified_rates.tactics.lemmas import integers

CASES = int(os.environ.get("FUZZ_CASES", "1000"))
SEED = int(os.environ.get("FUZZ_SEED", "0"))

A, B = finite_sorts("A B")
FINITE = [A, A, B, Bool, Pair(A, Bool)]
NUMBERS = [0, 1, -1, 2, Fraction(1, 2), Fraction(-3, 4), 4]
REAL_OPS = ["add", "sub", "mul", "mul", "div", "neg", "abs", "sqrt", "exp", "log", "real_power"]


class Terms:
    """Well-sorted terms over so few names that they clash with bound ones all the time."""

    def __init__(self, seed):
        self.random = Random(seed)
        self.pick = self.random.choice

    def name(self, sort):
        return variable(self.pick("xy"), sort)

    def of(self, sort, depth=2):
        if depth <= 0 or self.random.random() < 0.15:
            return self._leaf(sort)
        inner, index = depth - 1, self.pick(FINITE)
        if sort.kind == "function":
            return function(self.name(sort.parts[0]), self.of(sort.parts[1], depth))
        options = [
            lambda: make("if", self.of(Bool, inner), self.of(sort, inner), self.of(sort, inner)),
            lambda: self.of(Function(index, sort), inner)(self.of(index, inner)),
        ]
        if sort == Real:
            options += [lambda: self._operation(self.pick(REAL_OPS), Real, inner)] * 5
            options += [lambda: self._binder(self.pick(["sum", "product"]), index, Real, inner)] * 2
            options += [lambda: self.call(inner)]
        elif sort == Bool:
            options += [
                lambda: self._operation(self.pick(["le", "lt", "ge", "gt"]), Real, inner)
            ] * 3
            options += [lambda: self._operation("eq", self.pick([Real, index]), inner)]
            options += [lambda: self._operation(self.pick(["and", "or", "implies"]), Bool, inner)]
            options += [lambda: self._binder(self.pick(["forall", "exists"]), index, Bool, inner)]
        elif sort.kind == "pair":
            options += [lambda: make("pair", *(self.of(part, inner) for part in sort.parts))]
        else:
            options += [lambda: self._binder("choose", sort, Bool, inner)]
            options += [lambda: self.of(Pair(sort, Bool), inner).first]
        return self.pick(options)()

    def call(self, depth):
        index = self.pick(FINITE)
        f, g = (self.of(Function(index, Real), depth) for _ in range(2))
        sample = self.of(Function(B, index), depth)
        return self.pick([maximum(f), expectation(f, g), expectation(empirical(sample), g)])

    def _leaf(self, sort):
        if sort == Real and self.random.random() < 0.4:
            return term(self.pick(NUMBERS))
        return self.name(sort)

    def _operation(self, op, sort, depth):
        arity = 1 if op in ("neg", "abs", "sqrt", "exp", "log") else 2
        return make(op, *(self.of(sort, depth) for _ in range(arity)))

    def _binder(self, op, index, sort, depth):
        return make(op, function(self.name(index), self.of(sort, depth)))

    def near(self, root):
        """The term with one whole part replaced, and a nearly true formula is the hardest test."""
        old = self.pick([part for part in subterms(root) if not part.loose])
        new = self.of(old.sort, 1)

        def swap(part):
            return new if part is old else rebuild(part, [swap(arg) for arg in part.args])

        return swap(root)

    def value(self, sort, sizes):
        if sort.kind == "function":
            return [self.value(sort.parts[1], sizes) for _ in range(size_of(sort.parts[0], sizes))]
        if sort.kind == "pair":
            return tuple(self.value(part, sizes) for part in sort.parts)
        return self.pick(NUMBERS) if sort == Real else self.random.randrange(size_of(sort, sizes))


def size_of(sort, sizes):
    if not sort.is_finite:
        raise NotEvaluable(sort)
    parts = [size_of(part, sizes) for part in sort.parts]
    if sort.kind == "function" and parts[0] > 6:
        raise TooLarge(sort)
    if parts:
        return parts[0] * parts[1] if sort.kind == "pair" else parts[1] ** parts[0]
    return sizes.get(sort, 2)


class Deductions(Terms):
    """Each method tries one rule on random terms and earlier theorems, valid or not."""

    def __init__(self, seed):
        super().__init__(seed)
        self.pool = [kernel.assume(self.of(Bool))]

    def old(self):
        return self.pick(self.pool[-40:])

    def assume(self):
        return kernel.assume(self.of(Bool))

    def discharge(self):
        premise = self.old()
        return kernel.discharge(self.pick([*ordered(premise.hypotheses), self.of(Bool)]), premise)

    def modus_ponens(self):
        step = self.old()
        wanted = step.conclusion.args[0] if step.conclusion.op == "implies" else self.of(Bool)
        return kernel.modus_ponens(step, self.pick([kernel.assume(wanted), self.old()]))

    def generalise(self):
        premise = self.old()
        return kernel.generalise(
            self.pick([*ordered(premise.conclusion.free), self.name(A)]), premise
        )

    def specialise(self, premise=None):
        premise = premise or self.old()
        sort = premise.conclusion.args[0].sort.parts[0] if premise.conclusion.op == "forall" else A
        return kernel.specialise(premise, self.of(sort))

    def instantiate_sorts(self):
        return kernel.instantiate_sorts(self.old(), {self.pick([A, B]): self.pick([*FINITE, Real])})

    def law(self):
        theorem = kernel.law(self.pick(list(LAWS)))
        while theorem.conclusion.op == "forall":
            theorem = self.specialise(theorem)
        return theorem

    def floor(self):
        """The evaluator cannot search the reals, so it gets what `archimedes` says of a floor."""
        return integers.floor_bounds(self.of(Real, 2))

    def unfolding(self):
        mu = self.of(Function(A, Real), 1)
        return kernel.unfolding(self.pick([self.call(1), is_distribution(mu)]))

    def choice(self):
        sort = self.pick(FINITE)
        return kernel.choice(self.of(Function(sort, Bool)), self.of(sort))

    def extensionality(self):
        left = self.of(Function(self.pick(FINITE), self.pick([Real, Bool, A])))
        return kernel.extensionality(left, self.near(left))

    def congruence(self):
        left = self.of(self.pick([Real, Function(A, Real)]), 3)
        return kernel.congruence(left, self.near(left))

    def arithmetic(self):
        premises = [self.old(), self.old()]
        return kernel.arithmetic(self.near(premises[0].conclusion), premises, quick=True)

    def claim(self):
        given = self.of(Bool)
        return automatically(self.pick([self.of(Bool), implies(given, self.near(given))]))

    def increasing(self):
        x, ends = self.name(Real), sorted(self.random.sample(NUMBERS, 2))
        curve = self._operation(self.pick(REAL_OPS), Real, 1)
        rule = kernel.increasing(function(x, curve), *map(term, ends))
        return kernel.modus_ponens(rule, automatically(rule.conclusion.args[0]))

    def mean_value(self):
        """The evaluator cannot look for the point, so it gets the order of the ends."""
        x, (start, end) = self.name(Real), sorted(self.random.sample(NUMBERS, 2))
        curve = function(x, self._operation(self.pick(REAL_OPS), Real, 1))
        rule = kernel.mean_value(curve, term(start), term(end))
        somewhere = kernel.modus_ponens(rule, automatically(rule.conclusion.args[0]))
        order = make(self.pick(["lt", "gt", "eq"]), curve(start), curve(end))
        return automatically(order, [somewhere])

    def enclosure(self):
        inequality = self._operation(self.pick(["le", "lt"]), Real, 1)
        box = {name: sorted(self.random.sample(NUMBERS, 2)) for name in ordered(inequality.free)}
        return kernel.enclosure(inequality, box)


RULES = [name for name in vars(Deductions) if name[0] != "_" and name != "old"]
# These refuse most random attempts, so they are tried more often.
RULES += ["modus_ponens", "specialise", "enclosure", "arithmetic", "claim"] * 3


def ordered(terms):
    return sorted(terms, key=lambda part: (digest(part), part.sort))


def truth_at_a_random_point(theorem, terms):
    """None if a hypothesis fails there, or something has no value."""
    formulas = [*ordered(theorem.hypotheses), theorem.conclusion]
    sizes = {sort: terms.random.randint(1, 3) for sort in (A, B)}
    # An instance goes by name, so variables that differ only in sort are renamed.
    names = ordered(frozenset().union(*(formula.free for formula in formulas)))
    renamed = {name: variable(f"v{k}", name.sort) for k, name in enumerate(names)}
    try:
        values = {new: terms.value(new.sort, sizes) for new in renamed.values()}
        evaluator = Evaluator(Instance(sizes, values), limit=20_000)
        *given, then = (substitute(formula, renamed) for formula in formulas)
        return evaluator.value(then) if all(map(evaluator.value, given)) else None
    except (Undefined, Undecided, NotEvaluable, TooLarge):
        return None


def fuzz(cases, seed):
    """How many theorems of each rule were evaluated. Raises at the first false one."""
    deductions, evaluated = Deductions(seed), Counter()
    while evaluated.total() < cases:
        rule = deductions.pick(RULES)
        try:
            theorem = getattr(deductions, rule)()
        except (Refused, InvalidInput, SolverStopped):
            continue
        if len(theorem.hypotheses) < 4 and len(list(subterms(theorem.conclusion))) < 80:
            deductions.pool.append(theorem)
        truths = {truth_at_a_random_point(theorem, deductions) for _ in range(3)}
        if False in truths:
            pytest.fail(f"{rule} gave a false theorem: {theorem}")
        evaluated[rule] += True in truths
    return evaluated


def test_every_theorem_is_true():
    evaluated = fuzz(CASES, SEED)
    print(dict(evaluated))
    assert all(evaluated[rule] for rule in RULES)


@pytest.mark.parametrize(
    ("rule", "unsound"),
    [
        ("generalise", lambda name, fact: rules._from([fact], core(forall(name, fact.conclusion)))),
        ("enclosure", lambda inequality, box: rules._from([], core(inequality))),
    ],
    ids=["generalise", "enclosure"],
)
def test_a_rule_without_its_side_condition_is_caught(monkeypatch, rule, unsound):
    monkeypatch.setattr(kernel, rule, unsound)
    with pytest.raises(pytest.fail.Exception, match="false theorem"):
        fuzz(1500, 0)
