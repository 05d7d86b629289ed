"""Reading, from a theorem about a learner, what it promises of the learner's output.

Two shapes are understood, over the variables of `theory.setting`, with terms on either side:

    Pr(samples, exists(..., specification & (measure(mu, ..., output) > threshold))) <= level
    E(samples, measure(mu, ..., output)) <= level

The specification and the output's own formula are set aside, so that any learner can stand in.
So is a hypothesis on a function that only the specification mentions, such as the learner's nets.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NoReturn, TypeAlias

from verified_rates.checking.evaluation.evaluator import evaluate
from verified_rates.checking.evaluation.expansion import replace
from verified_rates.errors import InvalidInput
from verified_rates.finite import ABSTAIN, Classifier, Problem, vc_dimension
from verified_rates.finite.reals.closed_forms import round_down
from verified_rates.logic import Claim, Term, all_of, expectation, iid, indicator, term, variable
from verified_rates.logic.definitions import core
from verified_rates.logic.notation import conjuncts, maximum
from verified_rates.logic.terms import make, open_binder, rebuild, subterms
from verified_rates.theory import setting
from verified_rates.theory.combinatorics.shattering import d
from verified_rates.theory.setting import F, H, I, best, mu, risk

_MEASURES = (risk, setting.chow_risk, setting.abstention_rate, setting.lq_risk)
_N = variable("size of a part", setting.n.sort)

Summands: TypeAlias = list[tuple[int, Term]]
Values: TypeAlias = dict[Any, Any]


@dataclass(frozen=True)
class Guarantee:
    """Under the claim's hypotheses, the mean of `loss` over the sample is at most `level`.

    `loss` is a term in `output`, with values in [0, 1]. It is the indicator of a bad output if
    `is_tail`, and otherwise the measure itself. `bound` is how far above the best risk in the
    class the measure may go, or its limit if the claim does not compare it with that risk.
    """

    claim: Claim
    parts: int
    is_tail: bool
    output: Term
    loss: Term
    level: Term
    bound: Term
    given: tuple[Term, ...]

    @property
    def has_exponent(self) -> bool:
        return setting.q in self.claim.body.free

    @property
    def may_abstain(self) -> bool:
        return self.output.sort == setting.rho.sort

    def at(
        self,
        problem: Problem,
        n: int,
        *,
        p: Fraction,
        delta: Fraction,
        h: Fraction | None = None,
        q: Fraction | None = None,
    ) -> "Promise":
        """The promise on one problem, with its Bernstein constant at β = 1. h is its margin.

        d is the VC dimension, or 1 if that is 0. A default hypothesis or classifier is the first
        of the class.
        """
        values: Values = {name: 0 for name in self.claim.variables if name.sort == H}
        values |= {mu: list(problem.cells), F: problem.matrix.tolist(), best: problem.best, _N: n}
        values |= {setting.X: problem.points, H: len(problem.hypotheses), I: n}
        values |= {setting.p: p, setting.delta: delta, setting.h: h or problem.margin}
        values |= {setting.q: q or 2}
        values |= {setting.phi: problem.hypotheses[0], setting.beta: 1}
        if setting.B in self.claim.body.free:
            values[setting.B] = problem.bernstein_constant() or 1  # with none, no B will do
        if d in self.claim.body.free:
            values[d] = max(vc_dimension(problem.matrix), 1)
        used = all_of(*self.given).free | self.loss.free | self.level.free
        for name in self.claim.variables:
            if name in used and name not in values:
                _refuse(
                    self.claim,
                    f"there is no value to give its variable {name.data}, since a problem settles "
                    "only mu, F, best, phi, p, delta, h, q, d, B and beta, and the learner is told "
                    "nothing more",
                )
        return Promise(self, values)


@dataclass(frozen=True)
class Promise:
    """A guarantee with a value for each of its variables."""

    guarantee: Guarantee
    values: Values

    def _value(self, formula: Term, more: Values | None = None) -> Any:
        return evaluate(replace(formula, setting.n, _N), self.values | (more or {}))

    @cached_property
    def applies(self) -> bool:
        """Whether the claim's hypotheses hold."""
        return bool(self._value(all_of(*self.guarantee.given)))

    def _rounded_up(self, formula: Term) -> Fraction:
        """Exact if it is rational, and otherwise to nine decimals."""
        value = self._value(formula)
        if isinstance(value, Fraction):
            return value
        return _rounded_down(value) + Fraction(1, 10**9)

    @property
    def level(self) -> Fraction:
        return self._rounded_up(self.guarantee.level)

    @property
    def bound(self) -> Fraction:
        return self._rounded_up(self.guarantee.bound)

    def loss(self, output: Classifier) -> Fraction:
        table = [setting.HALF if value == ABSTAIN else value for value in output.tolist()]
        value = self._value(self.guarantee.loss, {self.guarantee.output: table})
        # An irrational loss is rounded in the learner's favour.
        return Fraction(value) if isinstance(value, int | Fraction) else _rounded_down(value)


def _rounded_down(value: Any) -> Fraction:
    return Fraction(round_down(value * 10**9), 10**9)


def read_guarantee(claim: Claim) -> Guarantee:
    """Raises InvalidInput, saying why, if the claim has neither shape."""
    if claim.then.op not in ("le", "ge"):
        _refuse(claim, "its conclusion is not an inequality with <= or >=")
    summands = _gap(claim.then)
    means = [(sign, part) for sign, part in summands if _is_sample_mean(part)]
    if len(means) != 1 or means[0][0] < 0:
        _refuse(claim, "it does not bound one Pr or E over samples from mu, from above")
    body, parts = means[0][1], 0
    level = [(-sign, part) for sign, part in summands if part is not body]
    while _is_sample_mean(body):
        body, parts = open_binder(body.args[1], claim.body)[1], parts + 1
        # The worst choice that is made between two parts is one more thing to set aside.
        inner = body
        while inner.op == "call" and inner.data is maximum and inner.args[0].op == "lambda":
            inner = open_binder(inner.args[0], claim.body, inner)[1]
        body = inner if _is_sample_mean(inner) else body

    is_tail = body.op == "call" and body.data is indicator
    comparison = _bad_event(claim, body.args[0]) if is_tail else None
    summands = _summands(body, 1) if comparison is None else _gap(comparison, larger_first=True)
    known = claim.body.free
    unknown = [(sign, part) for sign, part in summands if not part.free <= known]
    if len(unknown) != 1 or unknown[0][0] < 0 or not _is_measure(unknown[0][1], known):
        _refuse(
            claim, "it does not bound the risk, chow_risk, lq_risk or abstention_rate of one output"
        )
    measured = unknown[0][1]
    output = variable("the output", measured.args[-1].sort)
    measure = rebuild(measured, [*measured.args[:-1], output])
    limit = [(-sign, part) for sign, part in summands if part is not measured]
    if comparison is None:
        loss, level = measure, level + limit
        limit = level
    else:
        loss = indicator(
            make("gt" if comparison.op in ("gt", "lt") else "ge", measure, _sum(limit))
        )
    bound = _sum((sign, part) for sign, part in limit if not _is_best_risk(part))
    # A function that a problem does not settle, and the bound does not mention, is the learner's.
    unsettled = claim.then.free - {mu, F, setting.phi} - loss.free - _sum(level).free
    own = {name for name in unsettled if name.sort.kind == "function"}
    given = tuple(hypothesis for hypothesis in claim.given if own.isdisjoint(hypothesis.free))
    return Guarantee(claim, parts, is_tail, output, loss, _sum(level), bound, given)


def _is_best_risk(part: Term) -> bool:
    if part.op == "call" and part.data is setting.lq_risk:
        return part.args[0] is mu and part.args[-1].free == {F, best}
    return part is risk(mu, F(best))


def _refuse(claim: Claim, reason: str) -> NoReturn:
    raise InvalidInput(f"{claim.id} cannot be read as a guarantee for a learner: {reason}")


def _is_sample_mean(part: Term) -> bool:
    return part.data is expectation and core(part.args[0]) is core(iid(mu, I))


def _is_measure(part: Term, known: frozenset[Term]) -> bool:
    """A measure under the true distribution, of something that depends on the sample."""
    if part.op != "call" or part.data not in _MEASURES or part.args[0] is not mu:
        return False
    return all(arg.free <= known for arg in part.args[:-1]) and not part.free <= known


def _bad_event(claim: Claim, event: Term) -> Term:
    """The one comparison in the event that is not part of the learner's specification."""
    choices: set[Term] = set()
    while event.op == "exists":
        choice, event = open_binder(event.args[0], claim.body, *choices)
        choices.add(choice)
    left = [
        condition
        for condition in conjuncts(event)
        if condition.free.isdisjoint(choices)
        or any(_is_measure(part, claim.body.free) for part in subterms(condition))
    ]
    if len(left) != 1 or left[0].op not in ("gt", "ge", "lt", "le"):
        _refuse(claim, "its event is not a specification and one comparison of the output's risk")
    return left[0]


def _gap(comparison: Term, *, larger_first: bool = False) -> Summands:
    """The smaller side less the larger, or the reverse."""
    sign = 1 if (comparison.op in ("gt", "ge")) == larger_first else -1
    return _summands(comparison.args[0], sign) + _summands(comparison.args[1], -sign)


def _summands(formula: Term, sign: int) -> Summands:
    if formula.op not in ("add", "sub"):
        return [(sign, formula)]
    left, right = formula.args
    return _summands(left, sign) + _summands(right, sign if formula.op == "add" else -sign)


def _sum(summands: Iterable[tuple[int, Term]]) -> Term:
    return sum((sign * part for sign, part in summands), term(0))
