"""One call of a learner under the gate, and the snippet that repeats it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from verified_rates.finite import ABSTAIN, Counts, Hypotheses

Cells = NDArray[np.integer[Any]]

RANGES = {
    "p": "[0, 1/2]",
    "delta": "(0, 1)",
    "h": "(0, 1]",
    "q": "(1, 2]",
    "c": "[0, inf)",
    "alpha_squared": "[0, inf)",
    "c1": "(0, inf)",
    "c2": "(0, inf)",
}
"""The numbers that a learner may have fixed."""


class Parameters(NamedTuple):
    """The keyword arguments that a learner may name. The last four are None unless needed."""

    p: float
    delta: float
    h: float
    c: float
    alpha_squared: float
    q: float | None = None
    d: int | None = None
    mass: tuple[float, ...] | None = None
    radius: float | None = None


@dataclass(frozen=True)
class Fault:
    """Why an answer is wrong. Shrinking keeps the `kind`."""

    kind: str
    detail: str


@dataclass(frozen=True, eq=False)
class Call:
    """A learner's arguments. `cells[part, i]` is 2x + y, and `seed` seeds the global generators."""

    hypotheses: Hypotheses
    cells: Cells
    parameters: Parameters
    seed: int = 0

    def __str__(self) -> str:
        return f"M = {len(self.hypotheses):,}, n = {self.n:,} and a domain of {self.points:,}"

    @property
    def n(self) -> int:
        return int(self.cells.shape[1])

    @property
    def points(self) -> int:
        return int(self.hypotheses.shape[1])

    @cached_property
    def counts(self) -> list[Counts]:
        """A table for each part."""
        return [np.bincount(part, minlength=2 * self.points).reshape(-1, 2) for part in self.cells]

    def arrays(self) -> list[NDArray[np.int64]]:
        """Fresh copies of the positional arguments, wide enough that sums do not overflow."""
        cells = self.cells.ravel().astype(np.int64)
        return [self.hypotheses.astype(np.int64), cells >> 1, cells & 1]

    def keywords(self, names: Collection[str]) -> dict[str, Any]:
        values = self.parameters._asdict().items()
        return {
            name: np.array(value) if name == "mass" else value
            for name, value in values
            if name in names and value is not None
        }

    def snippet(self, setup: str, template: str, names: Collection[str]) -> str:
        """Python that repeats this call. `template` is the call, with {} for the keywords."""
        hypotheses, x, y = self.arrays()
        keywords = "".join(
            f", {name}={f'np.array({value.tolist()})' if name == 'mass' else repr(value)}"
            for name, value in self.keywords(names).items()
        )
        lines = [
            "import random",
            "import numpy as np",
            setup,
            f"random.seed({self.seed}); np.random.seed({self.seed})",
            f"hypotheses = np.array({hypotheses.tolist()})",
            f"x = {_array(x)}",
            f"y = {_array(y)}",
            f"print({template.format(keywords)})",
        ]
        return "\n".join(filter(None, lines))


def _array(values: NDArray[np.int64]) -> str:
    runs = [(value, len(list(run))) for value, run in groupby(values.tolist())]
    repeated = f"np.repeat({[value for value, _ in runs]}, {[length for _, length in runs]})"
    return min(f"np.array({values.tolist()})", repeated, key=len)


def show(output: Iterable[int]) -> str:
    values = ["ABSTAIN" if value == ABSTAIN else str(value) for value in output]
    return f"[{', '.join(values if len(values) <= 40 else [*values[:20], '...', *values[-20:]])}]"
