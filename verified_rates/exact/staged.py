"""The law of a learner that has stages.

Parts of a sample are independent, so each question is solved once, and never for each sample of
the parts before it. The chance of a path through the tree is a product over the parts.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from itertools import compress
from math import prod
from typing import Any

from verified_rates.exact.argmin import table_winners, winners, wins
from verified_rates.exact.arrays import Array, Rows, exact_matrix
from verified_rates.exact.draws import Chance, Draws
from verified_rates.exact.limits import MAX_PATHS, refuse_above
from verified_rates.exact.pairs import pair_law, same_part_pair_law
from verified_rates.exact.pointwise import Point
from verified_rates.exact.tree import Ending, Node, Tree
from verified_rates.finite import ABSTAIN
from verified_rates.learners.stages import Argmin, BestPair, Question, Vote, losses


class NeedsCounts(Exception):
    """The learner asks something that can only be answered by running it on every table."""


class StageSolver:
    """The laws of questions, where each part is n draws from cells with these weights."""

    def __init__(self, weights: Sequence[int], n: int, *, enclose: bool) -> None:
        self.weights, self.cells = weights, (*compress(range(len(weights)), weights),)
        self.draws = Draws([*filter(None, weights)], n, enclose=enclose)
        self._known: dict[Any, Any] = {}

    def endings(self, tree: Tree, parts: int) -> dict[Ending, Chance]:
        """The chance of each ending. That of a vote leaves out the part which votes."""
        found: dict[Ending, Chance] = {}
        level = [(tree.root, [self.draws.whole] * parts)]
        paths, enclose = 0, self.draws.enclose
        while level:
            branches = []
            for node, chances in level:
                if (ending := node.ending) is not None:
                    if type(ending) is Vote:
                        _untouched(node, ending.part)
                        chances[ending.part] = 1
                    found[ending] = found.get(ending, 0) + prod(chances)
                    continue
                assert node.question is not None
                part = node.question.part
                if type(node.question) is BestPair:
                    chances[node.question.second] = 1
                for answer, chance in self._law(node):
                    if enclose or chance:
                        chances[part] = chance
                        branches.append((node, answer, chances.copy()))
                refuse_above(MAX_PATHS, paths + len(branches), "runs of its stages")
            paths += len(branches)
            level = [(tree.after(node, answer), chances) for node, answer, chances in branches]
        return found

    def vote_law(self, vote: Vote, costs: Rows) -> dict[int, Chance]:
        """The law of the total of `costs[x][answer]`, over the points that are voted on."""
        ties = tuple([(x, vote.ties[x]) for x, v in enumerate(vote.settled) if v == ABSTAIN])
        if not ties:
            return {0: self.draws.whole}
        if (key := (ties, vote.weight, vote.lead)) not in self._known:
            self._known[key] = self.draws.pointwise(
                [
                    Point(
                        self.weights[2 * x : 2 * x + 2],
                        partial(vote.decide, ties=tie),
                        costs[x][: 2 + (tie == ABSTAIN)],
                    )
                    for x, tie in ties
                ]
            )
        law: dict[int, Chance] = self._known[key]
        return law

    def _law(self, node: Node) -> Iterable[tuple[Any, Chance]]:
        """Each answer, with its chance together with all earlier answers about the same part."""
        question = node.question
        if type(question) is Argmin:
            earlier = [step for step in node.path if question.part in _parts_of(step[0])]
            if earlier:
                return enumerate(self._joint(earlier, question))
            if (key := _drawable(question, self.cells)) not in self._known:
                self._known[key] = self._winners(question)
            return enumerate(self._known[key])
        if type(question) is not BestPair:
            raise NeedsCounts
        _untouched(node, question.part, question.second)
        if question not in self._known:
            self._known[question] = self._pairs(question).items()
        pairs: Iterable[tuple[Any, Chance]] = self._known[question]
        return pairs

    def _winners(self, question: Argmin) -> list[Chance]:
        draws, rows = self.draws, _drawable(question, self.cells)
        if draws.is_tiny:
            return table_winners(draws, draws.weights, _matrix(question, self.cells, draws.n))
        return winners(draws, rows)

    def _joint(self, earlier: Sequence[tuple[Question, Any]], question: Argmin) -> list[Chance]:
        """Each answer to an argmin is a linear event, and so is their conjunction."""
        leads, bounds = list[Sequence[int]](), list[int]()
        for before, answer in earlier:
            if type(before) is not Argmin:
                raise NeedsCounts
            more_leads, more_bounds = wins(_drawable(before, self.cells), answer)
            leads += more_leads
            bounds += more_bounds
        rows = _drawable(question, self.cells)
        self.draws.expect(len(rows), len(self.cells), len(leads) + len(rows))
        each = (wins(rows, f) for f in range(len(rows)))
        return [self.draws.chance([*leads, *a], [*bounds, *b]) for a, b in each]

    def _pairs(self, question: BestPair) -> dict[tuple[int, int], Chance]:
        rows = _drawable(question, self.cells)
        if question.second != question.part:
            return pair_law(self.draws, rows, question.tolerance, question.p)
        if question.tolerance is not None:
            raise NeedsCounts
        return same_part_pair_law(self.draws, rows, question.p)


def _parts_of(question: Question) -> tuple[int, ...]:
    return (question.part, question.second) if type(question) is BestPair else (question.part,)


def _untouched(node: Node, *parts: int) -> None:
    if any(part in parts for before, _ in node.path for part in _parts_of(before)):
        raise NeedsCounts


@lru_cache(maxsize=64)
def _drawable(question: Argmin | BestPair, cells: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    """The question's rows at the cells that can be drawn. A search asks again and again."""
    rows = question.rows if isinstance(question, Argmin) else losses(question.hypotheses)
    return tuple(map(tuple, rows[:, cells].tolist()))


@lru_cache(maxsize=64)
def _matrix(question: Argmin, cells: tuple[int, ...], n: int) -> Array:
    return exact_matrix(_drawable(question, cells), n)
