"""The instances of a claim that a search may visit, within the caller's options."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from verified_rates.checking.cases import Case
from verified_rates.checking.evaluation.instance import (
    Instance,
    as_instance,
    name_of,
    refuse_unknown_names,
)
from verified_rates.checking.generation.drafts import Genes
from verified_rates.checking.generation.plans import Plan
from verified_rates.checking.quantifiers import testable
from verified_rates.errors import InvalidInput
from verified_rates.finite import whole_number
from verified_rates.logic import Claim

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

SizeRange: TypeAlias = int | tuple[int, int]


def is_strategy(value: object) -> bool:
    """Told without importing Hypothesis, which most searches never need."""
    return any(kind.__name__ == "SearchStrategy" for kind in type(value).__mro__)


class Space:
    """A *start* is the part of an instance that the caller gives or draws. The rest is built."""

    def __init__(
        self,
        claim: Claim,
        sizes: Mapping[Any, SizeRange] = {},
        values: Mapping[Any, Any] = {},
        strategy: SearchStrategy[Any] | None = None,
    ) -> None:
        self.claim, self.tested, self.strategy = claim, testable(claim).claim, strategy
        self.sizes = {name_of(sort): size for sort, size in sizes.items()}
        self.ranges = {name: _size_range(name, size) for name, size in self.sizes.items()}
        self.values = {name_of(name): value for name, value in values.items()}
        refuse_unknown_names(self.tested, self.ranges, self.values)
        if strategy is not None and not is_strategy(strategy):
            raise InvalidInput(
                f"{claim.id}: `strategy` must be a Hypothesis strategy: {strategy!r}"
            )
        self.draws_starts = strategy is not None or any(map(is_strategy, self.values.values()))
        self._plans: dict[frozenset[str], Plan] = {}

    def of(self, edited: Claim) -> Space:
        """The same options, as far as an edit of the claim has a use for them."""
        kept = Instance(dict.fromkeys(self.sizes, 1), self.values).restricted_to(
            testable(edited).claim
        )
        return Space(
            edited, {name: self.sizes[name] for name in kept.sizes}, kept.values, self.strategy
        )

    def starts(self, count: int, seed: int) -> list[Instance]:
        if not self.draws_starts:
            return [Instance({}, self.values)]
        from verified_rates.checking.generation.instances import starts
        from verified_rates.checking.generation.search import search

        found: list[Instance] = []
        search(starts(self), lambda start: bool(found.append(start)), cases=count, seed=seed)  # type: ignore[func-returns-value]
        return list({repr(start): start for start in found}.values())

    def empty(self, start: Instance) -> Case:
        return Case(self.claim, start, later=self._plan(start).built)

    def fill(self, case: Case, genes: Genes) -> bool:
        """Raises `Impossible`. Says whether the hypotheses are sure to hold."""
        return self._plan(as_instance(case.start)).fill(genes, case.evaluator)

    def _plan(self, start: Instance) -> Plan:
        given = frozenset(start.values)
        if given not in self._plans:
            self._plans[given] = Plan(self.tested, given, self.ranges)
        return self._plans[given]


def _size_range(sort: object, size: SizeRange) -> range:
    low, high = size if isinstance(size, tuple) and len(size) == 2 else (size, size)
    low = whole_number(low, f"the size of {sort}")
    return range(low, whole_number(high, f"the largest size of {sort}", least=low) + 1)
