"""What a learner returns: one output, or a distribution over outputs."""

import reprlib
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import islice
from typing import Any, TypeAlias

import numpy as np

from verified_rates.errors import InvalidInput
from verified_rates.finite import ABSTAIN, as_distribution

Output: TypeAlias = tuple[int, ...]
"""0, 1 or ABSTAIN for each domain point."""

Mixture: TypeAlias = tuple[tuple[Output, Fraction | int], ...]
"""Outputs, each with its positive probability."""

_VALUES: dict[Any, int] = {0: 0, 1: 1, ABSTAIN: ABSTAIN, None: ABSTAIN, 0.5: ABSTAIN}


def read_answer(returned: object, points: int) -> Mixture:
    """An output, or a mapping from outputs to their probabilities."""
    if not isinstance(returned, Mapping):
        return ((read_output(returned, points), 1),)
    chances = as_distribution(list(returned.values()), "the learner's probabilities")
    outputs = [read_output(output, points) for output in returned]
    return tuple(sorted(pair for pair in zip(outputs, chances, strict=True) if pair[1]))


def read_output(returned: object, points: int) -> Output:
    """None, NaN, pandas' NA, 1/2 and a masked entry are abstentions."""
    try:
        if isinstance(returned, Iterator):
            returned = [*islice(returned, points + 1)]
        array = returned if isinstance(returned, np.ndarray) else np.asarray(returned, object)
        if array.shape == (points,):
            return tuple([_VALUES[v] if v in _VALUES else _missing(v) for v in array.tolist()])
        wanted = f"one value for each of the {points} domain points"
    except (KeyError, TypeError, ValueError):
        wanted = f"only 0, 1 and ABSTAIN (which is {ABSTAIN})"
    raise InvalidInput(f"the learner returned {reprlib.repr(returned)}, but must return {wanted}")


def _missing(value: Any) -> int:
    if type(value).__name__ == "NAType" or value != value:
        return ABSTAIN
    raise KeyError(value)
