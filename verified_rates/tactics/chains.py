"""A chain of inequalities, as a paper displays it."""

from __future__ import annotations

from typing import Self

from verified_rates.errors import InvalidInput
from verified_rates.kernel import Theorem
from verified_rates.logic import Term, term
from verified_rates.logic.terms import TermLike, make
from verified_rates.tactics.steps import Facts, Steps


class Chain:
    """Each link is a step of its own, and `end` relates the first term to the last."""

    def __init__(self, proof: Steps, start: Term, name: str) -> None:
        self._proof, self._name = proof, name
        self._start = self._last = start
        self._relations: set[str] = set()
        self._links: list[Theorem] = []

    def eq(self, value: TermLike, by: Facts = (), *, only: Facts | None = None) -> Self:
        __tracebackhide__ = True
        return self._link("eq", term(value), by, only)

    def le(self, value: TermLike, by: Facts = (), *, only: Facts | None = None) -> Self:
        __tracebackhide__ = True
        return self._link("le", term(value), by, only)

    def lt(self, value: TermLike, by: Facts = (), *, only: Facts | None = None) -> Self:
        __tracebackhide__ = True
        return self._link("lt", term(value), by, only)

    def ge(self, value: TermLike, by: Facts = (), *, only: Facts | None = None) -> Self:
        __tracebackhide__ = True
        return self._link("ge", term(value), by, only)

    def gt(self, value: TermLike, by: Facts = (), *, only: Facts | None = None) -> Self:
        __tracebackhide__ = True
        return self._link("gt", term(value), by, only)

    def rewrite(self, *equations: Theorem, back: bool = False) -> Self:
        """An = link to the last term with `Proof.rewrite` done in it."""
        self._links.append(self._proof.rewrite(self._last, *equations, back=back))
        self._last = self._proof.right(self._links[-1])
        return self

    def end(self) -> Theorem:
        relation = next((op for op in ("lt", "le", "gt", "ge") if op in self._relations), "eq")
        statement = make(relation, self._start, self._last)
        return self._proof._recorded_as("chain", statement, (), self._links, self._name)

    def _link(self, relation: str, value: Term, by: Facts, only: Facts | None) -> Self:
        __tracebackhide__ = True
        self._relations.add(relation)
        if self._relations & {"le", "lt"} and self._relations & {"ge", "gt"}:
            raise InvalidInput("a chain rises or falls, and this one does both")
        name = f"{self._name}, link {len(self._links) + 1}" if self._name else ""
        statement = make(relation, self._last, value)
        self._links.append(self._proof._recorded_as("link", statement, by, only, name))
        self._last = value
        return self
