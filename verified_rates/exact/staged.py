"""The law of a learner that has stages.

Parts of a sample are independent, so each question is solved once, and never for each sample of
the parts before it. The chance of a path through the tree is a product over the parts.
"""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import compress
from math import prod
from typing import Any

import numpy as np

from verified_rates.exact.argmin import all_of, winners, wins
from verified_rates.exact.arrays import Array, Rows, exact_matrix, first_least, multiply
from verified_rates.exact.draws import Chance, CountLaw
from verified_rates.exact.limits import MAX_PATHS, refuse_above
from verified_rates.exact.pairs import (
    FieldLaw,
    PairLaw,
    field_law,
    further_pair_law,
    pair_law,
    same_part_pair_law,
    slack_table,
)
from verified_rates.exact.pointwise import PointTerm
from verified_rates.exact.table import sorted_samples
from verified_rates.exact.tree import Ending, StageNode, Tree
from verified_rates.finite import ABSTAIN
from verified_rates.learners.stages import Argmin, BestPair, Question, Vote, losses

_FEW_PATHS = 100


class NeedsCounts(Exception):
    """The learner asks something that can only be answered by running it on every table."""


class StageSolver:
    """The laws of questions, where each part is n draws from cells with these weights."""

    def __init__(self, weights: Sequence[int], n: int, *, enclose: bool) -> None:
        self.weights, self.cells = weights, (*compress(range(len(weights)), weights),)
        self.draws = CountLaw([*filter(None, weights)], n, enclose=enclose)
        self._known: dict[Any, dict[Any, Chance]] = {}

    def endings(self, tree: Tree, parts: int) -> list[tuple[Ending, Chance]]:
        """Each ending with a chance of reaching it, which for a vote leaves out the voting part."""
        found: list[tuple[Ending, Chance]] = []
        votes: dict[Ending, Chance] = {}
        paths, enclose = 0, self.draws.enclose
        level = [(tree.root, [self.draws.whole] * parts)]
        while level:
            asked = []
            for node, chances in level:
                ending = node.ending
                if ending is None:
                    law = self._law(node)
                    asked.append((node, chances, law))
                    if (paths := paths + len(law)) > _FEW_PATHS:
                        refuse_above(MAX_PATHS, paths, "runs of its stages")
                elif isinstance(ending, tuple):
                    found.append((ending, prod(chances)))
                elif node.earlier:
                    raise NeedsCounts
                else:
                    chances[ending.part] = 1
                    votes[ending] = votes.get(ending, 0) + prod(chances)
            level = []
            for node, chances, law in asked:
                question: Any = node.question
                if type(question) is BestPair:
                    chances[question.second] = 1
                for answer, chance in law.items():
                    if enclose or chance:
                        chances[question.part] = chance
                        child = node.children.get(answer) or tree.after(node, answer)
                        level.append((child, chances.copy()))
        return [*found, *votes.items()] if votes else found

    def vote_law(self, vote: Vote, costs: Rows) -> dict[int, Chance]:
        """The law of the total of `costs[x][answer]`, over the points that are voted on."""
        ties = tuple([(x, vote.ties[x]) for x, v in enumerate(vote.settled) if v == ABSTAIN])
        if not ties:
            return {0: self.draws.whole}
        if (key := (ties, vote.weight, vote.lead)) not in self._known:
            self._known[key] = self.draws.pointwise(
                [
                    PointTerm(
                        self.weights[2 * x : 2 * x + 2],
                        partial(vote.decide, ties=tie),
                        costs[x][: 2 + (tie == ABSTAIN)],
                    )
                    for x, tie in ties
                ]
            )
        return self._known[key]

    def _law(self, node: StageNode) -> dict[Any, Chance]:
        """Each answer, with its chance together with all earlier answers about the same part."""
        question, draws = node.question, self.draws
        if type(question) is Argmin:
            if node.earlier:
                return dict(enumerate(self._joint(node.earlier, question)))
            if draws.is_tiny:
                samples, ways = _ways_to_win(question, self.cells, draws.n)
                products = np.multiply.reduce(np.array(draws.weights).take(samples))
                totals = ways.dot(products).tolist()
                return dict(enumerate(draws.of_weights(totals)))
            if (rows := _drawable(question, self.cells)) not in self._known:
                self._known[rows] = dict(enumerate(winners(draws, rows)))
            return self._known[rows]
        if type(question) is not BestPair:
            raise NeedsCounts
        if node.earlier:
            return self._further_pairs(node.earlier, question)
        if question not in self._known:
            self._known[question] = self._pairs(question)
        return self._known[question]

    def _joint(self, earlier: Sequence[tuple[Question, Any]], question: Argmin) -> list[Chance]:
        """Each answer to an argmin is a linear event, and so is their conjunction."""
        if any(type(before) is not Argmin for before, _ in earlier):
            raise NeedsCounts
        known = all_of([wins(_drawable(before, self.cells), answer) for before, answer in earlier])
        rows = _drawable(question, self.cells)
        self.draws.expect(len(rows), len(self.cells), len(known[0]) + len(rows))
        return [self.draws.chance(*all_of([known, wins(rows, f)])) for f in range(len(rows))]

    def _pairs(self, question: BestPair) -> PairLaw:
        rows = _drawable(question, self.cells)
        if question.second != question.part:
            return pair_law(self.draws, rows, self._fields(question), question.p)
        if question.tolerance is not None:
            raise NeedsCounts
        return same_part_pair_law(self.draws, rows, question.p)

    def _further_pairs(self, earlier: Sequence[tuple[Any, Any]], question: BestPair) -> PairLaw:
        """The same question at another p has the same ĝ and F̂."""
        if question.second == question.part or not all(
            self._differ_only_in_p(before, question) for before, _ in earlier
        ):
            raise NeedsCounts
        first, (g, _) = earlier[0]
        rows, partners = _drawable(first, self.cells), [(q.p, f) for q, (_, f) in earlier]
        return further_pair_law(self.draws, rows, self._fields(first), question.p, g, partners)

    def _differ_only_in_p(self, one: Question, other: BestPair) -> bool:
        def slacks(question: BestPair) -> Any:
            return question.tolerance and slack_table(question.tolerance, self.draws.n)

        return (
            type(one) is BestPair
            and (one.part, one.second) == (other.part, other.second)
            and np.array_equal(one.hypotheses, other.hypotheses)
            and np.array_equal(slacks(one), slacks(other))
        )

    def _fields(self, question: BestPair) -> FieldLaw:
        if (key := ("fields", question)) not in self._known:
            rows = _drawable(question, self.cells)
            self._known[key] = field_law(self.draws, rows, question.tolerance)
        return self._known[key]


@lru_cache(maxsize=64)
def _drawable(question: Argmin | BestPair, cells: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    """The question's rows at the cells that can be drawn. A search asks again and again."""
    rows = question.rows if isinstance(question, Argmin) else losses(question.hypotheses)
    return tuple(map(tuple, rows[:, cells].tolist()))


@lru_cache(maxsize=64)
def _ways_to_win(question: Argmin, cells: tuple[int, ...], n: int) -> tuple[Array, Array]:
    """For a tiny table: a sample with each count vector, and in how many orders each row wins it.

    A search keeps the class, and changes only the weights.
    """
    counts, samples, orders = sorted_samples(len(cells), n)
    first = first_least(multiply(exact_matrix(_drawable(question, cells), n), counts))
    return samples, (first == np.arange(len(question.rows))[:, None]) * orders
