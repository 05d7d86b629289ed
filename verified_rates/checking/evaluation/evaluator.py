"""The value of a term on an instance."""

from collections.abc import Iterable, Mapping
from typing import Any

from verified_rates.checking.evaluation.budget import DEFAULT_LIMIT, StepLimit
from verified_rates.checking.evaluation.compiler import compiled, unsaved_parts
from verified_rates.checking.evaluation.expansion import expand
from verified_rates.checking.evaluation.frame import MAX_ELEMENTS, Domains, Frame
from verified_rates.checking.evaluation.instance import (
    Instance,
    InstanceLike,
    as_instance,
    infer_sizes,
    plain,
    read,
)
from verified_rates.checking.evaluation.symbolic import Value
from verified_rates.errors import InvalidInput
from verified_rates.logic import Term, term
from verified_rates.logic.terms import TermLike

_WORK_PER_CALL = 12


class Evaluator:
    """Evaluates terms on one instance, and shares the work that they have in common.

    Each evaluation may take `limit` steps, of a few microseconds each.
    """

    def __init__(self, instance: InstanceLike, *, limit: int = DEFAULT_LIMIT) -> None:
        self.instance = as_instance(instance)
        self.domains = Domains(dict(self.instance.sizes))
        self.frame = Frame(self.domains, StepLimit(limit))
        self.known: dict[Term, Value] = {}

    def value(self, root: TermLike) -> Any:
        """A bool, a Fraction or a ClosedForm; an index, a pair, or a function's list of values.

        Raises `Undefined`, `Undecided`, `NotEvaluable` or `TooLarge`, and never guesses.
        """
        root = term(root)
        return plain(self.exact(root), root.sort)

    def exact(self, root: Term, bound: Mapping[Term, Value] = {}) -> Value:
        """The value in the evaluator's own form, with some more variables given in that form."""
        if not self.known.keys() >= root.free:
            self.bind(root.free.difference(bound))
        frame = self.frame
        frame.budget.charge(_WORK_PER_CALL + unsaved_parts(expanded := expand(root)))
        frame.values, frame.widths = {**self.known, **bound}, dict.fromkeys(bound, 1)
        frame.budget.spent = 0
        return compiled(expanded, root.free.intersection(bound))(frame)

    @property
    def work(self) -> int:
        return self.frame.budget.work

    def charge(self, work: int) -> None:
        self.frame.budget.charge(work)

    def allow(self, work: float) -> None:
        """Raise `TooLarge` once so much more work has been done, in all."""
        self.frame.budget.allowance = self.work + work
        self.domains.most = int(min(work, MAX_ELEMENTS))

    def assign(self, name: Term, value: Value) -> None:
        if name in self.known:
            self.frame.memo.clear()
        self.known[name] = value

    def resize(self, sort: str, size: int) -> None:
        self.frame.memo.clear()
        self.domains.resize(sort, size)

    def infer_sizes(self, names: Iterable[Term]) -> None:
        tables = [(self.instance.values[name.data], name.sort) for name in names]
        infer_sizes(tables, self.domains.sizes)

    def bind(self, names: Iterable[Term]) -> None:
        """Read the variables from the instance, with the sizes that their tables show."""
        new = sorted((name for name in names if name not in self.known), key=lambda v: v.data)
        if not new:
            return
        given = self.instance.values
        if missing := [name.data for name in new if name.data not in given]:
            raise InvalidInput(f"the instance gives no value for {', '.join(missing)}")
        self.infer_sizes(new)
        for name in new:
            if not isinstance(given[name.data], Term):
                self.known[name] = read(given[name.data], name.sort, self.domains, name.data)
        for name in new:
            value = given[name.data]
            if isinstance(value, Term):
                if value.sort != name.sort or any(
                    isinstance(given.get(other.data), Term) for other in value.free
                ):
                    raise InvalidInput(
                        f"{value} cannot be the value of {name}: it must have the sort "
                        f"{name.sort}, and mention only variables that are given as data"
                    )
                self.known[name] = self.exact(value)


def evaluate(root: TermLike, instance: InstanceLike = Instance()) -> Any:  # noqa: B008
    """The exact value of a term; see `Evaluator.value`."""
    return Evaluator(instance).value(root)
