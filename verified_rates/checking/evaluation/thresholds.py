"""A real under ∀ or ∃ that occurs only in linear comparisons, as a threshold does.

The body cannot change between the points where one of those comparisons turns. So the points
themselves, one between each two and one beyond each end settle the quantifier exactly.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple

from flint import fmpq

from verified_rates.checking.evaluation.expansion import (
    function_of,
    grouped,
    is_linear,
    is_sample_mean,
)
from verified_rates.checking.evaluation.symbolic import Value, separate
from verified_rates.finite.reals.closed_forms import ONE, ZERO
from verified_rates.logic import Real, Term
from verified_rates.logic.terms import open_binder


class Turn(NamedTuple):
    """The difference of a comparison's sides, and the variables bound on the way to it."""

    binders: tuple[Term, ...]
    gap: Term


@lru_cache(maxsize=1 << 10)
def turns(quantifier: Term) -> tuple[Turn, ...] | None:
    """None unless the expanded term is a ∀ or ∃ over a threshold."""
    if quantifier.op not in ("forall", "exists") or quantifier.args[0].sort.parts[0] != Real:
        return None
    name, body = open_binder(quantifier.args[0])
    seen: set[object] = set()

    def visit(
        part: Term, binders: tuple[Term, ...], barred: frozenset[Term]
    ) -> Iterator[Turn | None]:
        if name not in part.free or (part, binders) in seen:
            return
        seen.add((part, binders))
        if part.op in ("le", "lt", "ge", "gt", "eq") and part.args[0].sort == Real:
            gap = part.args[0] - part.args[1]
            if is_linear(gap, name):
                used = tuple(bound for bound in binders if bound in gap.free)
                yield Turn(used, gap) if barred.isdisjoint(gap.free) else None
                return
        function = function_of(part)
        if part is name:
            yield None
        elif function is None or (is_sample_mean(part) and name in part.args[0].free):
            for arg in part.args:
                yield from visit(arg, binders, barred)
        else:
            through = grouped(part)
            bound, inner = (
                through[1:] if through else open_binder(function, quantifier, name, *binders)
            )
            is_listed = (
                bound.sort.is_finite and not is_sample_mean(part) and bound not in {*binders}
            )
            yield from visit(inner, (*binders, bound), barred if is_listed else barred | {bound})

    found = list(visit(body, (), frozenset()))
    return None if None in found else tuple(filter(None, found))


def points_to_try(roots: list[Value]) -> list[Value]:
    known, unknown = separate(dict.fromkeys(roots))
    known.sort()
    pairs = [*pairwise(known), *combinations(unknown, 2), *((a, b) for a in unknown for b in known)]
    beyond = [end + way for end in (*known[:1], *known[-1:], *unknown) for way in (ONE, -ONE)]
    between = [(a + b) * fmpq(1, 2) for a, b in pairs]
    return list(dict.fromkeys([*known, *unknown, *between, *beyond])) or [ZERO]
