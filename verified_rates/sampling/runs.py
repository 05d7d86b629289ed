"""Running a learner on batches of samples, and keeping only a tally of its scores."""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from fractions import Fraction
from functools import cache, lru_cache
from operator import call
from typing import Any

import numpy as np

from verified_rates.errors import TooLarge
from verified_rates.exact.arrays import Array, Rows
from verified_rates.exact.coins import CoinWatch, NoExactLaw
from verified_rates.exact.limits import roughly
from verified_rates.exact.progress import tracked
from verified_rates.exact.risk import learner_on
from verified_rates.exact.running import answer_in_order, answer_on_counts, refuse_signs
from verified_rates.exact.scoring import Scoring
from verified_rates.exact.staged import NeedsCounts
from verified_rates.exact.tree import StageNode, Tree
from verified_rates.finite import ABSTAIN, Number, Problem, in_range, whole_number
from verified_rates.learners.answers import Mixture, Output
from verified_rates.learners.base import Learner, Reads
from verified_rates.learners.registry import LearnerSource, is_shipped
from verified_rates.learners.selection import midpoint
from verified_rates.learners.stages import Argmin, BestPair, Vote
from verified_rates.sampling.law import SampledLaw
from verified_rates.sampling.multinomial import Multinomial
from verified_rates.sampling.questions import PairChooser, argmins

MAX_N, MAX_ORDERED_DRAWS, MAX_SAMPLED_RUNS = 10**15, 10**8, 10**12
_ENTRIES_IN_A_BATCH = 2**17
_LARGEST_TREE_ENTRIES = 2**21
_MOST_PENDING_PAIRS = 2**17
_LIMB = 32


def sampled_law(
    problem: Problem,
    learner: LearnerSource,
    n: int,
    runs: int = 10_000,
    *,
    seed: int = 0,
    confidence: Number = "99/100",
    **given: Any,
) -> SampledLaw:
    """How often each risk came up in so many runs, each with parts of size n.

    Other keywords are the learner's parameters.
    """
    chosen, level = (
        learner_on(problem, learner, given),
        in_range(confidence, "confidence", "(0, 1)"),
    )
    n, runs = whole_number(n, "n"), whole_number(runs, "runs")
    seed = whole_number(seed, "seed", least=0)
    in_order = chosen.overrides("__call__")
    for name, size, limit in (
        ("n", n, MAX_ORDERED_DRAWS // chosen.parts if in_order else MAX_N),
        ("runs", runs, MAX_SAMPLED_RUNS),
    ):
        if size > limit:
            raise TooLarge(f"{name} is {roughly(size)}, and sampling takes up to {limit:,}")
    scoring = Scoring(chosen)
    costs, risk_of = scoring.on(problem)
    counts = Counter[Fraction]()
    with _seeded_globals(seed):
        if chosen.reads is not Reads.STAGES:
            refuse_signs(chosen, problem.points, n)
        scores = _Simulation(problem, chosen, n, seed, _Tally(costs, scoring)).run(runs)
    if scoring.adds_up:
        values = [cost[: 2 if scoring.unpriced else 3] for cost in costs]
        reach = risk_of(sum(map(min, values))), risk_of(sum(map(max, values)))
        ordered = {risk_of(score): times for score, times in sorted(scores.items())}
        return SampledLaw(ordered, runs, seed, level, reach, problem)
    for score, times in scores.items():
        counts[risk_of(score)] += times
    reach = Fraction(0), Fraction(1)
    return SampledLaw(dict(sorted(counts.items())), runs, seed, level, reach, problem)


class _Tally:
    """How many runs had each total of `costs[x][answer at x]`."""

    def __init__(self, costs: Rows, scoring: Scoring) -> None:
        self.scores, self._scoring = Counter[int](), scoring
        # Long costs are cut into limbs, whose sums fit in a double.
        table = np.array(costs, object)
        places = range(0, max(1, int(abs(table).max()).bit_length()), _LIMB)
        limbs = [(table >> place) % 2**_LIMB for place in places[:-1]] + [table >> places[-1]]
        stacked = np.array(limbs, np.float64)
        self._at_zero = stacked[:, :, 0].sum(axis=1)
        self._steps = {v: (stacked[:, :, v] - stacked[:, :, 0]).T for v in (1, ABSTAIN)}
        self._units = np.array([1 << place for place in places], object)

    def add(self, outputs: Array, times: list[int]) -> None:
        """Each row of outputs came up so many times."""
        if self._scoring.unpriced and (outputs == ABSTAIN).any():
            self._scoring.refuse_abstention()
        limbs = self._at_zero + sum((outputs == v) @ step for v, step in self._steps.items())
        for score, more in zip(limbs.astype(np.int64).dot(self._units), times, strict=True):
            self.scores[score] += more


class _Simulation:
    def __init__(
        self, problem: Problem, learner: Learner, n: int, seed: int, tally: _Tally
    ) -> None:
        self._hypotheses, self._learner, self._n, self._tally = problem.matrix, learner, n, tally
        self._rng = np.random.default_rng(seed)
        self._source = Multinomial(problem.weights, n, self._rng)
        self._batch = max(64, _ENTRIES_IN_A_BATCH // max(len(problem.matrix), problem.points, 16))
        self._chooser = lru_cache(maxsize=8)(lambda question: PairChooser(question, n))
        self._outputs = Counter[Output]()

    def run(self, runs: int) -> Counter[int]:
        if self._learner.reads is Reads.STAGES:
            # The tree remembers what the stages did, which is only right if they toss no coins.
            with suppress(NeedsCounts, NoExactLaw):
                self._by_stages(runs)
                return self._tally.scores
            self._tally.scores.clear()
            self._outputs.clear()
        for size in self._batches(runs, min(self._batch, 256)):
            for answer, times in Counter(self._one_by_one(size)).items():
                self._end_with(answer, times)
        return self._tally.scores

    def _batches(self, runs: int, size: int) -> Iterator[int]:
        for start in tracked("runs", range(0, runs, size), -(-runs // size)):
            yield min(size, runs - start)
            if self._outputs:
                self._tally.add(np.array(list(self._outputs)), list(self._outputs.values()))
                self._outputs.clear()

    def _one_by_one(self, runs: int) -> Iterator[Mixture]:
        learner, source = self._learner, self._source
        if learner.overrides("__call__"):
            samples = (source.cells(self._n * learner.parts) for _ in range(runs))
            return (answer_in_order(learner, self._hypotheses, cells) for cells in samples)
        tables = source.counts(runs * learner.parts).T.reshape(runs, learner.parts, -1)
        return (answer_on_counts(learner, self._hypotheses, each) for each in tables)

    def _by_stages(self, runs: int) -> None:
        watch = None if is_shipped(self._learner) else CoinWatch(self._learner)
        with watch.session() if watch else nullcontext():
            tree = Tree(self._learner, self._hypotheses, self._n, watch.run if watch else call)
            if self._learner.outputs_its_midpoint:
                assert isinstance(tree.root.question, BestPair)
                self._midpoints(tree.root.question, runs)
                return
            for size in self._batches(runs, self._batch):
                if tree.size * (64 + self._hypotheses.shape[1]) > _LARGEST_TREE_ENTRIES:
                    tree.forget()
                self._descend(tree, size)

    def _parts(self, runs: int) -> Callable[[int], Array]:
        """The counts of each part, which are drawn when they are first asked about."""
        return cache(lambda part: self._source.counts(runs))

    def _midpoints(self, question: BestPair, runs: int) -> None:
        """No stage follows the pair, so the learner need not be run again for each."""
        size, pairs, drawn = len(self._hypotheses), list[Array](), 0
        for batch in self._batches(runs, self._batch):
            part = self._parts(batch)
            g, f = self._chooser(question).choose(part(question.part), part(question.second))
            pairs.append(g * size + f)
            drawn += batch
            if drawn == runs or len(pairs) * self._batch >= _MOST_PENDING_PAIRS:
                codes, times = np.unique(np.concatenate(pairs), return_counts=True)
                for start in range(0, len(codes), self._batch):
                    some = slice(start, start + self._batch)
                    halves = (self._hypotheses[index] for index in np.divmod(codes[some], size))
                    self._tally.add(midpoint(*halves), times[some].tolist())
                pairs = []

    def _descend(self, tree: Tree, runs: int) -> None:
        """Send a batch down the tree. Runs that get the same answer stay together."""
        part = self._parts(runs)
        waiting: list[tuple[StageNode, Array]] = [(tree.root, np.arange(runs))]
        while waiting:
            node, group = waiting.pop()
            question, ending = node.question, node.ending
            if isinstance(ending, Vote):
                counts, settled = part(ending.part)[:, group].T, np.array(ending.settled)
                votes = ending.decide(counts[:, ::2], counts[:, 1::2], ending.ties)
                self._tally.add(np.where(settled == ABSTAIN, votes, settled), [1] * len(group))
            elif ending is not None:
                self._end_with(ending, len(group))
            elif isinstance(question, Argmin):
                answers = argmins(question, part(question.part)[:, group], self._n)
                waiting += [(tree.after(node, a), group[at]) for a, at in _groups(answers)]
            elif isinstance(question, BestPair):
                first, second = (part(i)[:, group] for i in (question.part, question.second))
                (g, f), size = (
                    self._chooser(question).choose(first, second),
                    len(question.hypotheses),
                )
                for code, at in _groups(g * size + f):
                    waiting.append((tree.after(node, divmod(code, size)), group[at]))
            else:
                raise NeedsCounts

    def _end_with(self, mixture: Mixture, times: int) -> None:
        shares = [times]
        if mixture[1:]:
            shares = self._rng.multinomial(times, [float(q) for _, q in mixture]).tolist()
        for (output, _), share in zip(mixture, shares, strict=True):
            if share:
                self._outputs[output] += share


def _groups(answers: Array) -> Iterator[tuple[int, Array]]:
    """Each answer, with the places where it was given."""
    order = answers.argsort(kind="stable")
    values, starts = np.unique(answers[order], return_index=True)
    return zip(values.tolist(), np.split(order, starts[1:]), strict=True)


@contextmanager
def _seeded_globals(seed: int) -> Iterator[None]:
    """A learner's coins are seeded too, apart from the samples, and then put back as they were."""
    python, numpy = random.getstate(), np.random.get_state()
    random.seed(seed)
    np.random.seed(random.getrandbits(32))
    try:
        yield
    finally:
        random.setstate(python)
        np.random.set_state(numpy)
