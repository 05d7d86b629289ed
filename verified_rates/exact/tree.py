"""A learner's stages as a tree: a question at each node, and a branch for each answer.

The tree grows on demand. To find a node, the learner is run again on the answers that lead there,
and is stopped at its next question.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from verified_rates.errors import InvalidInput
from verified_rates.finite import ABSTAIN, Hypotheses
from verified_rates.learners.almost_minimisers import Tolerance
from verified_rates.learners.answers import Mixture, read_answer
from verified_rates.learners.base import Learner
from verified_rates.learners.stages import Argmin, BlindPart, Question, Vote

Ending: TypeAlias = Mixture | Vote
Guard: TypeAlias = Callable[[Callable[[], Any]], Any]


class _Asked(BaseException):
    """Stops a learner, even one that catches its own errors."""


@dataclass(frozen=True)
class _Alike:
    """A question, which here equals any other that asks the same."""

    key: Hashable
    question: Question = field(compare=False)


@dataclass(eq=False, slots=True)
class StageNode:
    """After the answers in `path`, the learner asks `question` or else gives `ending`."""

    path: tuple[tuple[Question, Any], ...]
    question: Question | None
    ending: Ending | None
    children: dict[Any, "StageNode"]
    earlier: list[tuple[Question, Any]]
    """The steps of the path that asked about a part which this question, or vote, is about."""


class Tree:
    """The stages of a learner on one class and one n. Equal argmins are one object."""

    def __init__(self, learner: Learner, hypotheses: Hypotheses, n: int, run: Guard) -> None:
        self._learner, self._hypotheses, self._n, self._run = learner, hypotheses, n, run
        self.forget()

    def forget(self) -> None:
        self._questions: dict[_Alike, Question] = {}
        self._root: StageNode | None = None
        self.size, self.abstains = 0, False

    @property
    def root(self) -> StageNode:
        if self._root is None:
            self._root = self._grow(())
        return self._root

    def after(self, node: StageNode, answer: Any) -> StageNode:
        if (child := node.children.get(answer)) is None:
            assert node.question is not None
            child = node.children[answer] = self._grow((*node.path, (node.question, answer)))
        return child

    def _grow(self, path: tuple[tuple[Question, Any], ...]) -> StageNode:
        self.size += 1
        found = self._run(partial(self._replay, [answer for _, answer in path]))
        if isinstance(found, _Alike):
            question = found.question
            if isinstance(question, Argmin):
                question = self._questions.setdefault(found, question)
            return StageNode(path, question, None, {}, _about(path, question))
        self.abstains |= abstains(found)
        return StageNode(
            path, None, found, {}, _about(path, found) if isinstance(found, Vote) else []
        )

    def _replay(self, answers: list[Any]) -> _Alike | Ending:
        left = answers[::-1]

        def ask(question: Question) -> Any:
            if not left:
                raise _Asked(question)
            return left.pop()

        points = self._hypotheses.shape[1]
        parts = [BlindPart(i, self._n, points, ask) for i in range(self._learner.parts)]
        try:
            with blaming(self._learner):
                returned = self._learner.stages(self._hypotheses.copy(), parts)
        except _Asked as asked:
            (question,) = asked.args
            return _Alike(_key(question), question)
        return returned if isinstance(returned, Vote) else read_answer(returned, points)


def abstains(ending: Ending) -> bool:
    if isinstance(ending, Vote):
        return ABSTAIN in map(max, ending.settled, ending.ties)
    return any(ABSTAIN in output for output, _ in ending)


@contextmanager
def blaming(learner: Learner) -> Iterator[None]:
    """A learner's own error is a fault in the input, and keeps its traceback as the cause."""
    try:
        yield
    except InvalidInput:
        raise
    except (Exception, SystemExit) as error:
        raise InvalidInput(f"{learner.title} raised {type(error).__name__}: {error}") from error


def _about(
    path: tuple[tuple[Question, Any], ...], stage: Question | Vote
) -> list[tuple[Question, Any]]:
    def parts(of: Question | Vote) -> set[int]:
        return {of.part, getattr(of, "second", of.part)}

    return [step for step in path if parts(step[0]) & parts(stage)]


def _key(question: Question) -> Hashable:
    def plain(value: Any) -> Any:
        if isinstance(value, Tolerance):
            return value.slack(0), value.slack(value.n)
        if not isinstance(value, np.ndarray):
            return value
        return value.dtype, tuple(value.flat) if value.dtype.hasobject else value.tobytes()

    return tuple([plain(getattr(question, each.name)) for each in fields(question)])
