"""Exact arithmetic: run a plan modulo several primes, then rebuild the integers.

A residue is a float64 of size at most p/2 + 2. The primes are small enough that a sum of n + 1
products of residues stays p short of 2^53, so every float operation, BLAS included, is exact.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice
from math import isqrt, prod
from operator import mul

import numpy as np
from flint import fmpz

from verified_rates.exact.arrays import Array
from verified_rates.exact.backwards import Backwards
from verified_rates.exact.limits import refuse_above
from verified_rates.exact.plans import Cell, Plan
from verified_rates.exact.progress import tracked

# These keep n below 2^14, so that there are enough primes close to the ceiling, and all exceed n.
_MAX_PRIMES = 4000
_MAX_KERNEL_ENTRIES = 10**7
_CACHED_ENTRIES = 2**17
_ENTRIES_WORTH_THREADS = 2**23
_MOST_THREADS = 4
_REDUCED_AT_ONCE = 2**14


def prime_count(total: int, n: int) -> int:
    """Primes exceed 15/16 of the ceiling, so the product of this many exceeds total^n."""
    # Both logarithms are in sixteenths of a bit, and rounded the safe way.
    each = ((_prime_ceiling(n) * 15 // 16) ** 16).bit_length() - 1
    return n * (total**16).bit_length() // max(1, each) + 1


def _prime_ceiling(n: int) -> int:
    terms = (n | 7) + 1  # nearby n share their primes
    return max(0, 2 * isqrt(2**53 // terms) - 16)


class Residues:
    """Evaluates plans for n draws to integers, which are probabilities times total^n."""

    def __init__(self, total: int, n: int) -> None:
        self.n = n
        self.lanes = prime_count(total, n)
        self._kernels: dict[int, Array] = {}

    def check_size(self) -> None:
        refuse_above(_MAX_PRIMES, self.lanes, "primes", enclosed=False)
        refuse_above(_MAX_KERNEL_ENTRIES, self.lanes * self.n, "residues a cell", enclosed=False)

    def evaluate(self, plan: Plan) -> list[int]:
        runner = Backwards(plan) if plan.is_event else plan
        together = max(1, _CACHED_ENTRIES // runner.size)
        groups = [_Lanes(self, slice(i, i + together)) for i in range(0, self.lanes, together)]
        if plan.size * self.lanes < _ENTRIES_WORTH_THREADS:
            return self.rebuild(np.concatenate([runner.run(group) for group in groups]))
        # NumPy lets go of the interpreter's lock, and an interrupt cancels the groups that wait.
        with ThreadPoolExecutor(min(_cores(), _MOST_THREADS)) as threads:
            results = [*tracked("primes", threads.map(runner.run, groups), len(groups))]
        return self.rebuild(np.concatenate(results))

    def rebuild(self, residues: Array) -> list[int]:
        """The integer, from 0 to total^n, that has each column of residues."""
        modulus, basis = self._chinese_basis
        values, nonzero = [0] * residues.shape[1], np.flatnonzero(residues.any(axis=0)).tolist()
        for i, column in zip(nonzero, residues.T[nonzero].astype(np.int64).tolist(), strict=True):
            values[i] = sum(map(mul, column, basis)) % modulus
        return values

    def kernel(self, weight: int) -> Array:
        """weight^k / k! for k = 0..n."""
        if weight not in self._kernels:
            powers = np.ones((self.lanes, self.n + 1))
            powers[:, 1] = [weight % p for p in self._primes]
            self.moduli.reduce(powers[:, 1:2])
            known = 1
            while known < self.n:
                more = powers[:, 1 : min(known, self.n - known) + 1] * powers[:, known, None]
                powers[:, known + 1 : 2 * known + 1] = self.moduli.reduce(more)
                known *= 2
            self._kernels[weight] = self.moduli.reduce(powers * self._inverse_factorials)
        return self._kernels[weight]

    @cached_property
    def moduli(self) -> "_Moduli":
        primes = np.array(self._primes, float)[:, None]
        return _Moduli(primes, 1 / primes)

    @cached_property
    def factorial(self) -> Array:
        return self._falling_factorials[:, :1]

    @cached_property
    def _primes(self) -> list[int]:
        return _primes_below(_prime_ceiling(self.n), 1 << self.lanes.bit_length())[: self.lanes]

    @cached_property
    def _falling_factorials(self) -> Array:
        """n! / k! for k = 0..n, as products over spans that double."""
        products = np.tile([*range(1, self.n + 1), 1.0], (self.lanes, 1))
        for span in (1 << i for i in range(self.n.bit_length())):
            products[:, :-span] = self.moduli.reduce(products[:, :-span] * products[:, span:])
        return products

    @cached_property
    def _inverse_factorials(self) -> Array:
        pairs = zip(self.factorial[:, 0].tolist(), self._primes, strict=True)
        inverse = self.moduli.reduce(np.array([[float(pow(int(f), -1, p))] for f, p in pairs]))
        return self.moduli.reduce(self._falling_factorials * inverse)

    @cached_property
    def _chinese_basis(self) -> tuple[int, list[int]]:
        modulus = prod(self._primes)
        others = [(modulus // p, p) for p in self._primes]
        return modulus, [rest * pow(rest % p, -1, p) for rest, p in others]


@dataclass(frozen=True)
class _Moduli:
    primes: Array
    reciprocals: Array

    def reduce(self, numbers: Array, lanes: slice = slice(None)) -> Array:
        if numbers.shape[1] > _REDUCED_AT_ONCE:
            for start in range(0, numbers.shape[1], _REDUCED_AT_ONCE):
                self.reduce(numbers[:, start : start + _REDUCED_AT_ONCE], lanes)
            return numbers
        multiples = numbers * self.reciprocals[lanes]
        np.rint(multiples, out=multiples)
        multiples *= self.primes[lanes]
        numbers -= multiples
        return numbers


@dataclass(frozen=True)
class _Lanes:
    """As many of the primes as keep a plan's arrays in the processor's cache."""

    residues: Residues
    group: slice

    def start(self) -> Array:
        return self.residues.factorial[self.group]

    def kernel(self, cell: Cell) -> Array:
        return self.residues.kernel(cell.weight)[self.group, cell.low : cell.high + 1]

    def reduce(self, numbers: Array) -> Array:
        return self.residues.moduli.reduce(numbers, self.group)


def _cores() -> int:
    """Those that this process may use, which in a container are often few of the machine's."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@lru_cache(maxsize=64)
def _primes_below(even: int, count: int) -> list[int]:
    return list(islice((p for p in range(even - 1, 0, -2) if fmpz(p).is_prime()), count))
