"""Making a case turn on a single draw, so that a slip anywhere in a large sample shows.

These floats only steer the search. The specifications alone say what is right.
"""

from dataclasses import dataclass, field
from math import exp, sqrt
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from verified_rates.finite import Counts, Hypotheses
from verified_rates.gate.calls import Parameters
from verified_rates.gate.declarations import Declared
from verified_rates.gate.sizes import USUAL_PAIRS, pick
from verified_rates.gate.specifications import Algorithm

Floats = NDArray[np.float64]

TIE, HAIR = 1e-10, 3e-7
"""No decision turns on a difference of risks between these, which single precision would miss."""


def table(zeros: Any, ones: Any) -> NDArray[Any]:
    """A row for each point, and a column for each label."""
    return np.array([zeros, ones]).T.copy()


@dataclass
class Draft:
    """A case in the making. With deterministic labels, `truth` has them.

    `deciders` are the hypotheses that the answer rests on. `favours[part][x, y]` is positive if
    such a draw helps the right answer, and negative if it helps the runner-up.
    """

    rng: Generator
    algorithm: Algorithm
    declared: Declared
    hypotheses: Hypotheses
    counts: list[Counts]
    parameters: Parameters
    truth: NDArray[np.bool_] | None
    deciders: list[int] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.n = int(self.counts[0].sum())
        self.last = min(len(self.counts) - 1, 1)  # the part on which the partner of ĝ is chosen
        self.favours: list[NDArray[Any]] = [np.where(each <= 2, 1, -1) for each in self.counts]
        self._rows = self.hypotheses.astype(np.float64)
        # There are few cases with both many hypotheses and many draws, so each must count.
        self.is_rare = len(self.hypotheses) * self.n > 1.2 * USUAL_PAIRS

    def sharpen(self) -> None:
        rng, chooses_a_partner = self.rng, self.algorithm.level is not None
        if self.algorithm.noise_free and not chooses_a_partner:
            return
        is_rare = self.is_rare
        at_boundary = self.last and rng.random() < (0.2 if is_rare else 0.45)
        if self.truth is not None:
            # Only a point that the first part lacks can leave ĝ wrong, and so lead to abstaining.
            self._starve(0, 0, 0.7)
            self._starve(2, 2, 0.7)
        elif self.last and rng.random() < 0.12:
            for part in range(len(self.counts)):
                self._starve(part, 4, 1)
        if self.last and not at_boundary and (is_rare or rng.random() < 0.6):
            self._widen()
        if is_rare or rng.random() < (0.4 if chooses_a_partner else 0.8):
            self._race(0, self._errors(0))
        if at_boundary:
            self._approach_the_boundary()
        elif chooses_a_partner and (is_rare or rng.random() < 0.85):
            self._race_of_partners()
        g = self._erm()
        f = int(self._scores(g).argmin()) if chooses_a_partner else g
        self.deciders = [g, f, f]
        if len(self.counts) > 2 and self.truth is None:
            self._close_the_votes(np.flatnonzero(self.hypotheses[f] != self.hypotheses[g]))

    def set_back(self, f: int) -> None:
        """Order the draws by whether f gets them right, so that at one end it is the worst."""
        signs = 2 * self.hypotheses[f].astype(np.int64) - 1
        self.favours[: self.last + 1] = [table(-signs, signs)] * (self.last + 1)

    def _widen(self) -> None:
        """Make F̂ all or most of the class: by a large α, or by first labels that say nothing."""
        if self.declared.is_free("alpha_squared") and self.rng.random() < 0.5:
            self._set_alpha(self.n / self.parameters.c)
        elif self.truth is None:
            self._relabel(0, 0.5)

    def _starve(self, part: int, most: int, how_often: float) -> None:
        """Leave only a few draws where hypotheses differ. One other point gets the rest."""
        counts, rows = self.counts[part], self.hypotheses
        contested = rows.any(axis=0) & ~rows.all(axis=0)
        if self.rng.random() < how_often:
            home = int(np.where(contested, 2, 1 / (1 + counts.sum(axis=1))).argmin())
            left = self.rng.integers(most + 1, size=counts.shape)
            counts[contested] = np.minimum(counts, left)[contested]
            label = int(counts[home].argmax() if self.truth is None else self.truth[home])
            counts[home, label] += self.n - counts.sum()
            self.favours[part] = np.where(counts <= most, 1, -1)

    def _relabel(self, part: int, p_one: Any) -> None:
        seen = self.counts[part].sum(axis=1)
        ones = self.rng.binomial(seen, p_one)
        self.counts[part] = table(seen - ones, ones)

    def is_too_close(self) -> bool:
        if self.algorithm.level is None:
            return False
        g = self._erm()
        scores = self._scores(g)
        margins = np.append((scores - scores.min()) / 2, abs(self._room(g)) if self.last else [])
        return bool(((margins > TIE * self.n) & (margins < 0.99 * HAIR * self.n)).any())

    def _errors(self, part: int) -> Floats:
        zeros, ones = self.counts[part].T
        return np.asarray(self._rows @ (zeros - ones) + ones.sum())

    def _distances(self, part: int, g: int) -> Floats:
        seen, own = self.counts[part].sum(axis=1), self._rows[g]
        return np.asarray(self._rows @ (seen * (1 - 2 * own)) + seen @ own)

    def _erm(self) -> int:
        return int(self._errors(0).argmin())

    def _room(self, g: int) -> Floats:
        """How many more errors each hypothesis could make and stay in F̂."""
        errors, scale = self._errors(0), self.n * self.parameters.alpha_squared
        slack = self.parameters.c * (scale + np.sqrt(scale * self._distances(0, g)))
        return np.asarray(slack - errors + errors[g])

    def _discount(self) -> float:
        return min(self.algorithm.p(self.parameters), 0.25) * (self.last + 1)

    def _scores(self, g: int) -> Floats:
        """The partner of g is the hypothesis with the least."""
        scores = self._errors(self.last) - self._discount() * self._distances(self.last, g)
        return np.where(self._room(g) >= 0, scores, np.inf) if self.last else scores

    def _shift(self, part: int, ahead: int, behind: int, draws: int) -> None:
        """Hand so many draws from one hypothesis to the other, or back if it is negative."""
        right = [table(1 - row, row) for row in self.hypotheses[[ahead, behind]]]
        self.favours[part] = right[0] - right[1]
        counts, side = self.counts[part].reshape(-1), np.sign(draws) * self.favours[part].ravel()
        losing = np.where(side > 0, counts, 0)
        moved = self.rng.multivariate_hypergeometric(losing, min(abs(draws), losing.sum()))
        if self.truth is None:
            counts += moved.reshape(-1, 2)[:, ::-1].ravel() - moved
        elif (homes := np.flatnonzero((side < 0) & table(~self.truth, self.truth).ravel())).size:
            counts -= moved
            counts[self.rng.choice(homes)] += moved.sum()

    def _race(self, part: int, scores: Floats) -> tuple[int, int] | None:
        """Bring the runner-up to within a draw of the winner, and give the two."""
        behind = np.where(scores > scores.min() + TIE * self.n, scores - scores.min(), np.inf)
        if np.isinf(behind.min()):
            return None
        pair = int(scores.argmin()), int(behind.argmin())
        self._shift(part, *pair, int(np.ceil(behind.min() / 2)) - (self.rng.random() < 0.85))
        return pair

    def _race_of_partners(self) -> None:
        """Then move p until they are a hair apart, so that a wrong p or a tolerance shows."""
        g, name = self._erm(), self.algorithm.level
        pair = self._race(self.last, self._scores(g))
        if not pair or not name or not self.declared.is_free(name) or self.rng.random() < 0.6:
            return
        lead, farther = (
            float(np.diff(values[list(pair)])[0])
            for values in (self._scores(g), self._distances(self.last, g))
        )
        if farther:
            hair = 2 * self.n * HAIR * pick(self.rng, [-1.5, 1.5, 20])
            p = float(f"{(self._discount() + (lead - hair) / farther) / (self.last + 1):.10g}")
            if 1e-6 < p < 0.25:
                moved = self.declared.parameters(p=p, delta=self.parameters.delta)
                self.parameters = self.parameters._replace(p=moved.p, h=moved.h, q=moved.q)

    def _approach_the_boundary(self) -> None:
        """Put a hypothesis just inside F̂ or just outside, and let it win the second part."""
        rng, g = self.rng, self._erm()
        distances = self._distances(0, g)
        others = np.flatnonzero(distances)
        if not others.size:
            return
        f = int(
            rng.choice(others) if rng.random() < 0.7 else others[self._errors(0)[others].argmax()]
        )
        if not self.declared.is_free("alpha_squared") or rng.random() < 0.3:
            self._shift(0, g, f, -int(self._room(g)[f] // 2) - int(rng.integers(2)))
            g = self._erm()
        errors = self._errors(0)
        if (gap := errors[f] - errors[g]) and rng.random() < 0.9:
            margin = max(pick(rng, [0, 0.001, 0.001, 0.3]) * gap, 1.5 * HAIR * self.n)
            slack, far = gap + margin * pick(rng, [-1, -1, 0, 1, 1]), self._distances(0, g)[f]
            # The root of slack = c(nα² + √(nα² · distance)).
            self._set_alpha(
                (sqrt(far + 4 * max(slack, 0.1) / self.parameters.c) - sqrt(far)) ** 2 / 4
            )
        if self.truth is None and (rng.random() < 0.7 or len(errors) > 30):
            self._relabel(1, abs(self._rows[f] - pick(rng, [0, 0.2])))

    def _set_alpha(self, n_alpha_squared: float) -> None:
        """Outright, or through δ, if the learner is told either."""
        declared, size = self.declared, len(self.hypotheses)
        delta = float(f"{4 * size * exp(-n_alpha_squared):.12g}")
        if declared.is_free("alpha_squared"):
            alpha_squared = float(f"{n_alpha_squared / self.n:.12g}")
            self.parameters = self.parameters._replace(alpha_squared=alpha_squared)
        elif declared.is_free("delta") and 1e-100 < delta < 1:
            changed = self.parameters._replace(delta=delta)
            self.parameters = declared.complete(changed, self.hypotheses, self.n)

    def _close_the_votes(self, undecided: NDArray[np.int64]) -> None:
        """At most points of the third part, one label leads by a single draw, or by two."""
        rng, counts = self.rng, self.counts[2]
        seen = counts.sum(axis=1)
        losers = np.maximum(seen - 1, 0) // 2
        ones = np.where(rng.random(len(seen)) < 0.5, losers, seen - losers)
        close = rng.random(len(seen)) < pick(rng, [0, 0.7, 1])
        counts[close] = table(seen - ones, ones)[close]
        if undecided.size and self.n >= 256 and rng.random() < 0.45:
            # One vote has most of the draws. It is close, or won by a count that overflows to 0.
            won = 1 << (self.n.bit_length() - 1)
            lost = int(rng.integers(self.n - won + 1))
            if rng.random() < 0.4:
                won, lost = self.n // 2 + 1, (self.n - 1) // 2
            counts[:] = rng.multinomial(self.n - won - lost, counts.ravel() / self.n).reshape(-1, 2)
            point = pick(rng, undecided.tolist())
            counts[point] = rng.permutation([won, lost + counts[point].sum()])
        self.favours[2] = counts - counts[:, ::-1]
