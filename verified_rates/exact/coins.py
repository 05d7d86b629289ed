"""Noticing a learner that tosses coins, whose exact law cannot be found by running it.

Comparing answers would miss a coin that seldom changes them. But until its first toss a learner is
deterministic, so it is enough to watch the sources of randomness while it runs once on each input.
"""

import os
import pickle
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, TypeVar

import numpy as np

from verified_rates.errors import InvalidInput
from verified_rates.exact.generators import generators_of
from verified_rates.learners.base import Learner

Result = TypeVar("Result")

_SEED = random.Random.seed.__code__
_MOST_REPEATS = 256


class NoExactLaw(InvalidInput):
    """The learner is random in a way that it does not declare."""


class CoinWatch:
    """Runs a learner's code, and refuses it if it is not a function of its input."""

    def __init__(self, learner: Learner) -> None:
        self._learner = learner
        self._generators: list[Any] | None = None
        self._states: bytes | None = None
        self._repeats: list[tuple[Callable[[], Any], Any]] = []
        self._runs, self._stride, self._drew_entropy = 0, 1, False

    @contextmanager
    def session(self) -> Iterator[None]:
        """What `run` returns in the block may be believed once the block has ended."""
        self._states, self._repeats, self._runs, self._stride = None, [], 0, 1
        yield
        if self._states is None:
            return
        if self._states != self._read_states():
            raise self._refusal("draws from a random generator")
        # This also catches a clock, a counter, or a generator of another library.
        again = self._repeats[::-1] * max(1, min(8, _MOST_REPEATS // len(self._repeats)))
        if any(call() != result for call, result in again):
            raise self._refusal("gave two answers on one sample")

    def run(self, call: Callable[[], Result]) -> Result:
        if self._generators is None:
            call()  # what it imports or sets up on first use is no toss
            self._generators = generators_of(self._learner)
        if self._states is None:
            self._states = self._read_states()
        previous: Any = sys.getprofile()
        sys.setprofile(self._notice)
        try:
            result = call()
        finally:
            # Before Python 3.12, what cProfile leaves here cannot be put back by setprofile.
            previous.enable() if hasattr(previous, "enable") else sys.setprofile(previous)
        if self._drew_entropy:
            raise self._refusal("makes a random generator with no seed")
        self._keep_a_spread(call, result)
        return result

    def _keep_a_spread(self, call: Callable[[], Any], result: object) -> None:
        if self._runs % self._stride == 0:
            self._repeats.append((call, result))
            if len(self._repeats) == 2 * _MOST_REPEATS:
                self._repeats, self._stride = self._repeats[::2], 2 * self._stride
        self._runs += 1
        # A generator that is in use shows early, and then the refusal need not wait.
        if self._runs in (16, 1024) and self._states != self._read_states():
            raise self._refusal("draws from a random generator")

    def _notice(self, frame: FrameType, event: str, argument: object) -> None:
        if argument is os.urandom:
            self._drew_entropy |= not _is_seeding_a_random_state(frame)
        elif frame.f_code is _SEED and event == "call":
            self._drew_entropy |= frame.f_locals["a"] is None and not _is_copying(frame)
        elif event == "return" and "RandomState" in frame.f_code.co_names:
            self._drew_entropy |= any(map(_has_no_seed, [argument, *frame.f_locals.values()]))

    def _read_states(self) -> bytes:
        assert self._generators is not None
        own = [g.getstate() if isinstance(g, random.Random) else g.state for g in self._generators]
        return pickle.dumps((own, random.getstate(), np.random.get_state(legacy=False)))

    def _refusal(self, what: str) -> NoExactLaw:
        return NoExactLaw(
            f"{self._learner.title} {what}, so running it gives no exact law. Have it return "
            "a mapping from outputs to their probabilities, fix its seed, or use sampled_law"
        )


def _is_seeding_a_random_state(frame: FrameType) -> bool:
    """`RandomState(seed)` and a copy of a generator draw entropy, and then throw it away.

    `RandomState(None)` looks the same from here, so `_has_no_seed` looks at what was made.
    """
    caller = frame.f_back
    return caller is not None and ("RandomState" in caller.f_code.co_names or _is_copying(frame))


def _has_no_seed(value: Any) -> bool:
    """Seeding a `RandomState` with a number discards the entropy that it started from."""
    is_own = type(value) is np.random.RandomState and value is not np.random.mtrand._rand
    return is_own and value._bit_generator.seed_seq is not None


def _is_copying(frame: FrameType | None) -> bool:
    while frame is not None and frame.f_code is not CoinWatch.run.__code__:
        if frame.f_globals.get("__name__") == "copy":
            return True
        frame = frame.f_back
    return False
