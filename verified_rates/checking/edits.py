"""Mechanical edits of a claim. A control is one that turns out false."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from verified_rates.checking.evaluation.expansion import replace
from verified_rates.checking.evaluation.instance import InstanceLike
from verified_rates.checking.generation.requirements import compares_numbers, ordered_sides
from verified_rates.errors import InvalidInput
from verified_rates.finite import Number, rational
from verified_rates.logic import Bool, Claim, Term, constant, exp
from verified_rates.logic.definitions import unfold
from verified_rates.logic.terms import abstract, make, open_binder, rebuild, subterms


class Edited(NamedTuple):
    claim: Claim
    description: str


@dataclass(frozen=True)
class Edit:
    """A change to make to a claim, and an instance that refutes the result, if one is known."""

    apply: Callable[[Claim], Edited]
    witness: InstanceLike | None = None


def constant_named(claim: Claim, name: str | None) -> str:
    """The name, once it is checked. None stands for the claim's only constant."""
    if name is None and len(claim.constants) == 1:
        return next(iter(claim.constants))
    if not claim.constants:
        raise InvalidInput(
            f'{claim.id} has no named constant: write constant("C", 2) for a 2 in it'
        )
    if name not in claim.constants:
        fault = "needs the name of a constant" if name is None else f"has no constant {name}"
        raise InvalidInput(f"{claim.id} {fault}; it has {', '.join(claim.constants)}")
    return name


def with_constant(claim: Claim, name: str, value: Fraction | Term) -> Claim:
    """The claim with another value for a named constant, wherever it mentions it."""
    old = claim.named_constants[constant_named(claim, name)]
    new = value if isinstance(value, Term) else constant(old.data.name, value)
    *given, then = (replace(part, old, new) for part in (*claim.given, claim.then))
    return dataclasses.replace(claim, given=given, then=then)


def scale_constant(name: str, factor: Number, *, witness: InstanceLike | None = None) -> Edit:
    """Multiply a named constant, wherever the claim mentions it."""
    scale = rational(factor, "the factor")

    def apply(claim: Claim) -> Edited:
        old = claim.constants[constant_named(claim, name)]
        description = f"{name} = {old * scale} in place of {old}"
        return Edited(with_constant(claim, name, old * scale), description)

    return Edit(apply, witness)


def scale_bound(factor: Number, *, witness: InstanceLike | None = None) -> Edit:
    """Multiply the larger side of the conclusion's first inequality."""
    scale = rational(factor, "the factor")

    def apply(claim: Claim) -> Edited:
        for site in sites(claim):
            if not site.inner:
                return site.scaled(scale)
        raise InvalidInput(f"the conclusion of {claim.id} has no bound to scale")

    return Edit(apply, witness)


def scale_exponent(factor: Number, *, witness: InstanceLike | None = None) -> Edit:
    """Multiply each exponent in the first bound that has one: a tail bound's slack is there."""
    scale = rational(factor, "the factor")

    def apply(claim: Claim) -> Edited:
        for site in sites(claim):
            if site.decays and scale:
                return site.steepened(1 / scale)
        raise InvalidInput(f"{claim.id} has no bound with an exponent to multiply by {scale}")

    return Edit(apply, witness)


def drop_hypothesis(hypothesis: Term, *, witness: InstanceLike | None = None) -> Edit:
    def apply(claim: Claim) -> Edited:
        kept = [other for other in claim.given if other is not hypothesis]
        if len(kept) == len(claim.given):
            raise InvalidInput(f"{hypothesis} is not one of the hypotheses of {claim.id}")
        return Edited(
            dataclasses.replace(claim, given=kept), f"without the hypothesis {hypothesis}"
        )

    return Edit(apply, witness)


class Site(NamedTuple):
    """A comparison of numbers in a conclusion. It is `inner` if it is part of an event or a sum."""

    claim: Claim
    comparison: Term
    put: Callable[[Term], Term]
    inner: bool

    def _edited(self, comparison: Term, description: str) -> Edited:
        return Edited(dataclasses.replace(self.claim, then=self.put(comparison)), description)

    def scaled(self, factor: Fraction) -> Edited:
        """A bound is the larger side; in an event, it is the side that is exceeded."""
        op, (left, right) = self.comparison.op, self.comparison.args
        smaller, larger = ordered_sides(self.comparison)
        side = smaller if self.inner else larger
        if side.op == "number" and not side.data:
            side = left if side is right else right
        sides = (left, factor * right) if side is right else (factor * left, right)
        return self._edited(make(op, *sides), f"{side} multiplied by {factor}")

    @property
    def decays(self) -> list[Term]:
        """The exponentials in the bound, where a tail bound keeps its slack."""
        parts = subterms(ordered_sides(self.comparison)[1])
        return [] if self.inner else [part for part in parts if part.op == "exp" and not part.loose]

    def steepened(self, factor: Fraction) -> Edited:
        """Its exponents divided by the factor."""
        smaller, larger = ordered_sides(self.comparison)
        for part in reversed(self.decays):
            larger = replace(larger, part, exp(part.args[0] / factor))
        sides = (smaller, larger) if self.comparison.op in ("le", "lt", "eq") else (larger, smaller)
        return self._edited(
            make(self.comparison.op, *sides),
            f"each exponent in the bound multiplied by {1 / factor}",
        )

    def nudged(self) -> Edited:
        """Strict for weak and weak for strict, or an equation that is off by one."""
        op, (left, right) = self.comparison.op, self.comparison.args
        swapped = {"le": "lt", "lt": "le", "ge": "gt", "gt": "ge"}
        new = left == right + 1 if op == "eq" else make(swapped[op], left, right)
        return self._edited(new, f"{new} in place of {self.comparison}")


def sites(claim: Claim) -> list[Site]:
    """The outer comparisons first. Premises are left alone, and so is a repeat."""
    seen: set[tuple[Term, bool]] = set()

    def visit(root: Term, put: Callable[[Term], Term], inner: bool) -> Iterator[Site]:
        if (root, inner) in seen:
            return
        seen.add((root, inner))
        if compares_numbers(root):
            yield Site(claim, root, put, inner)
            inner = True
        if root.op == "call" and root.sort == Bool and not inner:
            yield from visit(unfold(root), put, inner)
        elif root.op == "lambda":
            name, body = open_binder(root, claim.body)
            yield from visit(body, lambda new: put(abstract(name, new)), inner)
        else:
            for k in range(1 if root.op == "implies" else 0, len(root.args)):

                def put_here(new: Term, k: int = k) -> Term:
                    return put(rebuild(root, [*root.args[:k], new, *root.args[k + 1 :]]))

                yield from visit(root.args[k], put_here, inner)

    return sorted(visit(claim.then, lambda new: new, False), key=lambda site: site.inner)
