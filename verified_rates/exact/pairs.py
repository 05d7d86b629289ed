"""The law of the pair (ĝ, f) whose midpoint a learner takes. `losses[f][cell]` is 0 or 1."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import floor
from typing import TypeAlias

import numpy as np

from verified_rates.errors import InvalidInput
from verified_rates.exact.argmin import all_of, field_winners, winners, wins
from verified_rates.exact.arrays import (
    Array,
    Rows,
    first_least,
    integer_type,
    pack_bits,
    product_type,
)
from verified_rates.exact.draws import Chance, CountLaw, System
from verified_rates.exact.limits import MAX_STATES, refuse_above
from verified_rates.exact.sweep import Label
from verified_rates.learners.almost_minimisers import Tolerance

PairLaw: TypeAlias = dict[tuple[int, int], Chance]
FieldLaw: TypeAlias = dict[int, dict[tuple[int, ...], Chance]]
"""For each ĝ, the chance of it together with each F̂."""


def pair_law(draws: CountLaw, losses: Rows, first: FieldLaw, p: Fraction) -> PairLaw:
    """`select_pair` on two parts. The second is solved once for each ĝ and F̂ of the first."""
    law = _before_a_tally(draws, len(losses))
    for g, fields in first.items():
        results = field_winners(draws, _partner_rows(losses, g, p), list(fields))
        for (field, chance), chances in zip(fields.items(), results, strict=True):
            for f, q in zip(field, chances, strict=True):
                law[g, f] += chance * q
    return law


def further_pair_law(
    draws: CountLaw,
    losses: Rows,
    first: FieldLaw,
    p: Fraction,
    g: int,
    earlier: Sequence[tuple[Fraction, int]],
) -> PairLaw:
    """As `pair_law`, together with ĝ = g and the partners that were chosen at earlier p."""
    law = {(g, f): draws.unseen for f in range(len(losses))}

    def chosen(field: tuple[int, ...], at: Fraction, f: int) -> System:
        rows = _partner_rows(losses, g, at)
        return wins([rows[k] for k in field], field.index(f))

    for field, chance in first.get(g, {}).items():
        if all(f in field for _, f in earlier):
            draws.expect(len(field), len(draws.weights), len(field) * (len(earlier) + 1))
            before = [chosen(field, *each) for each in earlier]
            for f in field:
                law[g, f] += chance * draws.chance(*all_of([*before, chosen(field, p, f)]))
    return law


def same_part_pair_law(draws: CountLaw, losses: Rows, p: Fraction) -> PairLaw:
    """An empirical minimiser, and its `best_partner` in the whole class on the same draws."""
    size, (weights, rows) = len(losses), draws.pooled(losses)
    if draws.prefers_tally(weights, 2 * size, size**2):
        scores, (reward, scale) = _Scores(rows, draws.n), (2 * p).as_integer_ratio()
        kind = integer_type(2 * (scale + abs(reward)) * (draws.n + 1))

        def pair(counts: Array) -> Array:
            errors, _, disagreements = (a.astype(np.int64).astype(kind) for a in scores.of(counts))
            partner = first_least(scale * errors - reward * disagreements)
            return np.asarray(first_least(errors) * size + partner)

        law = _before_a_tally(draws, size)
        label = Label(pair, size**2, 2 * size, (len(weights) - 2, len(weights) - 1))
        for code, chance in draws.tally(weights, label).items():
            law[divmod(code, size)] += chance
        return law
    draws.expect(size**2, len(weights), 2 * size)
    events: dict[tuple[int, int], System] = {}
    for g in range(size):
        is_best, partners = wins(losses, g), _partner_rows(losses, g, p)
        events |= {(g, f): all_of([is_best, wins(partners, f)]) for f in range(size)}
    return dict(zip(events, draws.partition(list(events.values())), strict=True))


class _Scores:
    """What `learners.scores.Part` works out, for many columns of counts at once."""

    def __init__(self, losses: Rows, n: int) -> None:
        self.loss: Array = np.array(losses, product_type(len(losses) * (n + 1)))
        self.index = np.arange(len(losses), dtype=self.loss.dtype)[:, None]
        self.signs = 1 - 2 * self.loss

    def of(self, counts: Array) -> tuple[Array, Array, Array]:
        """For each hypothesis: its errors, whether it is ĝ, and its disagreements with ĝ."""
        errors = self.loss.dot(counts)
        ranks = errors * len(errors) + self.index
        is_best = ranks == np.minimum.reduce(ranks)
        best_loss = self.loss.T.dot(is_best.astype(self.loss.dtype))
        # For 0 and 1, |a - b| = a + (1 - 2a) b.
        return errors, is_best, errors + self.signs.dot(counts * best_loss)


def _before_a_tally(draws: CountLaw, size: int) -> PairLaw:
    """An enclosed tally leaves out what is very unlikely, which could lead to any pair."""
    pairs = product(range(size), range(size)) if draws.enclose else ()
    return defaultdict(int, dict.fromkeys(pairs, draws.unseen))


def field_law(draws: CountLaw, losses: Rows, tolerance: Tolerance | None) -> FieldLaw:
    if tolerance is None:
        return {g: {(*range(len(losses)),): q} for g, q in enumerate(winners(draws, losses))}
    size, (weights, rows) = len(losses), draws.pooled(losses)
    scores = _Scores(rows, draws.n)

    def members_and_best(counts: Array) -> Array:
        errors, is_best, disagreements = scores.of(counts)
        slack = slack_table(tolerance, draws.n).take(disagreements.astype(np.intp))
        return pack_bits(np.concatenate((errors - np.minimum.reduce(errors) <= slack, is_best)))

    law: FieldLaw = {}
    label = Label(members_and_best, 4**size, size, _two_labels_of_a_point(rows))
    for bits, chance in draws.tally(weights, label).items():
        members = tuple([f for f in range(size) if bits >> f & 1])
        law.setdefault(bits.bit_length() - 1 - size, {})[members] = chance
    return law


def _partner_rows(losses: Rows, g: int, p: Fraction) -> list[list[int]]:
    """Rows whose totals order the hypotheses as `best_partner` does: errors - 2p disagreements."""
    reward, scale = (2 * p).as_integer_ratio()
    return [
        [scale * a - reward * (a ^ b) for a, b in zip(row, losses[g], strict=True)]
        for row in losses
    ]


def _two_labels_of_a_point(rows: Rows) -> tuple[int, int] | None:
    """Between such cells no disagreement changes, so linear inequalities settle ĝ and F̂."""
    cell_with = {column: cell for cell, column in enumerate(zip(*rows, strict=True))}
    for column, cell in reversed(cell_with.items()):
        if (other := cell_with.get(tuple([1 - entry for entry in column]))) is not None:
            return other, cell
    return None


def slack_table(tolerance: Tolerance, n: int) -> Array:
    """The slack, capped at n, for 0..n disagreements."""
    refuse_above(MAX_STATES, n, "states in memory")
    if type(tolerance) is Tolerance and tolerance.c >= 0:
        return _growing_slacks(tolerance, n)
    if tolerance.slack(0) < 0:
        raise InvalidInput("a tolerance must keep ĝ itself, so its slack(0) cannot be negative")
    slacks = [max(-1, min(n, floor(tolerance.slack(count)))) for count in range(n + 1)]
    return np.array(slacks, product_type(n))


@lru_cache(maxsize=16)
def _growing_slacks(tolerance: Tolerance, n: int) -> Array:
    """Since the slack only grows, most entries need no root."""
    table: Array = np.empty(n + 1, product_type(n))

    def fill(low: int, at_low: int, high: int, at_high: int) -> None:
        if at_low == at_high or high == low + 1:
            table[low:high], table[high] = at_low, at_high
        else:
            middle = (low + high) // 2
            at_middle = min(n, tolerance.slack(middle))
            fill(low, at_low, middle, at_middle)
            fill(middle, at_middle, high, at_high)

    fill(0, min(n, tolerance.slack(0)), n, min(n, tolerance.slack(n)))
    return table
