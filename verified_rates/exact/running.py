"""The law of a learner with no stages, from running it on every input that it can tell apart."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import product
from math import prod
from typing import Any

import numpy as np

from verified_rates.errors import InvalidInput
from verified_rates.exact.counts import weighted_vectors
from verified_rates.exact.limits import MAX_RUNS, BeyondTheEngine, exceeds, refuse_absurd, roughly
from verified_rates.exact.progress import tracked
from verified_rates.exact.table import vector_total
from verified_rates.exact.tree import Guard, blaming
from verified_rates.finite import Counts, Hypotheses
from verified_rates.learners.answers import Mixture, read_answer
from verified_rates.learners.base import Learner, Reads

_MOST_DRAWS, _MOST_DRAWS_IN_A_PROBE = 10**8, 1000


class Runs:
    """A learner's answers on one class and one n, which serve for any weights on the same cells."""

    def __init__(self, learner: Learner, hypotheses: Hypotheses, n: int, run: Guard) -> None:
        self._learner, self._hypotheses, self._n, self._run = learner, hypotheses, n, run
        self._ordered = learner.reads is Reads.ORDER
        self._answers: dict[tuple[bool, ...], list[Mixture]] = {}

    def endings(self, weights: Sequence[int]) -> dict[Mixture, int]:
        """The weight of each answer, out of sum(weights) to the power of all the draws."""
        support = tuple(map(bool, weights))
        size = self._size(sum(support))
        # A sample is a sequence of draws, or else of tables of counts.
        pieces: list[tuple[Any, int]]
        if self._ordered:
            pieces = [(cell, weight) for cell, weight in enumerate(weights) if weight]
        else:
            pieces = list(weighted_vectors(weights, self._n))
        length = self._learner.parts * (self._n if self._ordered else 1)
        if support not in self._answers:
            samples = product([piece for piece, _ in pieces], repeat=length)
            self._answers[support] = self._answer_all(tracked("runs", samples, size))
        totals: dict[Mixture, int] = {}
        factors = product([weight for _, weight in pieces], repeat=length)
        for answer, weight in zip(self._answers[support], map(prod, factors), strict=True):
            totals[answer] = totals.get(answer, 0) + weight
        return totals

    def _size(self, cells: int) -> int:
        refuse_absurd(self._n)
        draws, title = self._n * self._learner.parts, self._learner.title
        if self._ordered:
            size, inputs = cells ** min(draws, 64), "ordered samples"
            shown = f"{cells}^{roughly(draws)}" if draws > 16 else roughly(size)
            advice = "declare that it is order_free if it is, give it stages"
        else:
            size, inputs = vector_total(cells, self._n) ** self._learner.parts, "tables of counts"
            shown, advice = roughly(size), "give it stages"
        if exceeds(size, MAX_RUNS):
            raise BeyondTheEngine(
                f"{title} would be run on {shown} {inputs}, and the limit is {roughly(MAX_RUNS)}: "
                f"try a smaller n or fewer points, {advice}"
            )
        if self._learner.overrides("__call__") and exceeds(size * draws, _MOST_DRAWS):
            raise BeyondTheEngine(
                f"{title} would be given {roughly(size * draws)} draws in all, and the limit is "
                f"{roughly(_MOST_DRAWS)}: try a smaller n"
            )
        return int(size)

    def _answer_all(self, samples: Iterable[Sequence[Any]]) -> list[Mixture]:
        answer = partial(
            answer_in_order if self._ordered else answer_on_counts, self._learner, self._hypotheses
        )
        seen: dict[Mixture, Mixture] = {}
        found = (self._run(partial(answer, sample)) for sample in samples)
        return [seen.setdefault(each, each) for each in found]


def answer_in_order(learner: Learner, hypotheses: Hypotheses, cells: Any) -> Mixture:
    """The learner's answer on a sample, each of whose draws is a cell 2x + y."""
    x, y = np.divmod(cells, 2)
    with blaming(learner):
        return read_answer(learner(hypotheses.copy(), x, y), hypotheses.shape[1])


def answer_on_counts(learner: Learner, hypotheses: Hypotheses, vectors: Any) -> Mixture:
    """Its answer on a count vector for each part."""
    tables: list[Counts] = list(np.array(vectors, np.int64).reshape(learner.parts, -1, 2))
    if not learner.overrides("__call__"):
        with blaming(learner):
            return read_answer(learner.from_counts(hypotheses.copy(), tables), hypotheses.shape[1])
    # That the order does not matter is only its author's word, so it gets three.
    cells = np.array([np.arange(table.size).repeat(table.ravel()) for table in tables])
    first = answer_in_order(learner, hypotheses, cells.ravel())
    shuffled = np.random.default_rng(cells.sum()).permuted(cells, axis=1)
    for other in cells[:, ::-1], shuffled:
        if answer_in_order(learner, hypotheses, other.ravel()) != first:
            raise InvalidInput(
                f"{learner.title} is declared order_free, but gave two answers on two orders of "
                "one sample: remove the declaration, or use sampled_law"
            )
    return first


def refuse_signs(learner: Learner, points: int, n: int) -> None:
    """A label -1 would be scored as an abstention, so try it on all zeros and on all ones."""
    constants = np.array([[0], [1]], np.int8).repeat(points, axis=1)
    x = np.tile(np.arange(min(n, _MOST_DRAWS_IN_A_PROBE)) % points, learner.parts)
    try:
        answers = [learner(constants.copy(), x.copy(), np.full(len(x), y)) for y in (0, 1)]
        values = [set(np.asarray(answer).tolist()) for answer in answers]
    except Exception:  # then it is left to its real inputs
        return
    if values == [{-1}, {1}]:
        raise InvalidInput(
            f"{learner.title} seems to write its labels as -1 and +1, but -1 is ABSTAIN. Write "
            "them as 0 and 1, or if it does abstain whenever the label is 0, return NaN for that"
        )
