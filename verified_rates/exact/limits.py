"""The sizes past which a computation is refused before its arithmetic starts."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from verified_rates.errors import TooLarge

MAX_COUNT_VECTORS = 5 * 10**6
"""Count vectors handed one by one to a Python function."""

MAX_RUNS = 10**6
"""Runs of a learner that the engine has no stages for."""

MAX_PATHS = 2 * 10**5
"""Runs of a learner's stages, one for each sequence of answers."""

MAX_BITS = 5 * 10**7
"""Bits in the denominator of an exact probability."""

MAX_STATES = 5 * 10**7
"""Entries in the plans that are held in memory together, at about 24 bytes each."""

MAX_WORK = 10**10
"""Entries times the primes that each is computed modulo, at a few nanoseconds each."""


class BeyondTheEngine(TooLarge):
    """A law that is too large to compute, though it could be sampled."""


_hurry = ContextVar("hurry", default=1)


@contextmanager
def in_a_hurry(times: int) -> Iterator[None]:
    """Within the block, every limit is so many times lower."""
    token = _hurry.set(times)
    try:
        yield
    finally:
        _hurry.reset(token)


def exceeds(size: int, limit: int) -> bool:
    return size * _hurry.get() > limit


def refuse_above(limit: int, size: int, unit: str, *, enclosed: bool = True) -> None:
    if exceeds(size, limit):
        advice = "a smaller n or fewer points" if enclosed else "enclose=True or a smaller n"
        raise BeyondTheEngine(
            f"this law needs some {roughly(size)} {unit} or more, "
            f"and the limit is {roughly(limit)}: try {advice}"
        )


def refuse_absurd(n: int) -> None:
    """Even to work out how large so large a question is could take minutes."""
    if n >> 128:
        raise BeyondTheEngine(f"n is about {roughly(n)}, and the limit is 2^128: try a smaller n")


def roughly(size: int) -> str:
    """A size for a message, even one too long to print."""
    return f"{size:,}" if size < 10**15 else f"2^{size.bit_length() - 1}"


@dataclass
class PlanBudget:
    """What the plans of one computation have asked for so far."""

    lanes: int
    enclosed: bool
    states: int = 0
    work: int = 0
    most_states: int = MAX_STATES

    def hold(self, states: int, *, more_like_it: int = 0) -> None:
        self.states += states
        self.foresee(states * more_like_it)

    def foresee(self, states: int) -> None:
        """Refuse now if even half of so many further states would not fit."""
        expected = self.states + states // 2
        refuse_above(self.most_states, expected, "states in memory", enclosed=self.enclosed)

    def spend(self, entries: int) -> None:
        self.work += entries * self.lanes
        refuse_above(MAX_WORK, self.work, "operations", enclosed=self.enclosed)
