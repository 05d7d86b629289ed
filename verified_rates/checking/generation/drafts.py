"""A draft: the choices from which an instance is built, each under the name of what it decides.

The search changes drafts, and not instances. So a step keeps the hypotheses: a minimiser is found
again, and a number that lay on the end of its range moves with that end.
"""

from __future__ import annotations

from collections.abc import Callable, Container
from math import exp, log
from random import Random
from typing import Any, NamedTuple, TypeAlias

from flint import fmpq

from verified_rates.checking.generation import dials
from verified_rates.checking.generation.dials import Dial, Kind
from verified_rates.checking.generation.patterns import Pattern, drawn_pattern

LABEL = "label"  # the part of a distribution that gives each point's chance of the label 1


class Choice(NamedTuple):
    """One of several options. `sort` is set if they are the elements of a sort variable."""

    place: int
    options: int
    sort: str = ""


class Extent(NamedTuple):
    """The sizes that a sort may have, and the largest that is worth drawing."""

    least: int
    most: int
    usual: int
    is_sample: bool = False  # so that only its size matters, and large sizes are cheap
    is_chosen: bool = False  # by the caller


class Size(NamedTuple):
    value: int
    extent: Extent

    def at(self, value: float) -> Size:
        return Size(max(self.extent.least, min(round(value), self.extent.most)), self.extent)


class Shape(NamedTuple):
    """A table's pattern, with what it takes to draw another."""

    pattern: Pattern
    axes: int
    entries: int
    weights: bool


Gene: TypeAlias = Dial | Choice | Size | Shape
Key: TypeAlias = tuple[Any, ...]
"""The name of a sort or variable, then which part of it. A scalar has its name alone."""
Draft: TypeAlias = dict[Key, Gene]


class Genes:
    """Reads a draft, and draws what it lacks.

    `used` is the draft of what was built. `spare` has the entries that a pattern decided, which a
    step may take over. `wildness` runs from 0, for tiny and extreme cases, to 1. `vet` may refuse
    the sizes, before any more is built.
    """

    def __init__(
        self,
        draft: Draft,
        random: Random,
        wildness: float,
        vet: Callable[[list[Size]], None] | None = None,
    ) -> None:
        self.given, self.random, self.wildness = dict(draft), random, wildness
        self.used: Draft = {}
        self.spare: Draft = {}
        self.n, self.vet = 1, vet

    def keep(self, key: Key, gene: Gene) -> None:
        self.used[key] = self.given[key] = gene

    def forget(self, name: str) -> None:
        for genes in (self.given, self.used, self.spare):
            for key in [key for key in genes if key[0] == name]:
                del genes[key]

    def dial(self, key: Key, kind: Kind, likely: Dial | None = None) -> Dial:
        """The entries of a table keep to plain values, where ties are common."""
        gene = self.given.get(key)
        if not isinstance(gene, Dial) or gene.kind != kind:
            wildness = self.wildness if len(key) == 1 or kind == "weight" else self.wildness / 3
            is_likely = likely is not None and self.random.random() < 0.65
            gene = (
                likely if likely and is_likely else dials.drawn(kind, self.random, wildness, self.n)
            )
        self.keep(key, gene)
        return gene

    def choice(self, key: Key, options: int, sort: str = "", likely: int | None = None) -> int:
        gene = self.given.get(key)
        if isinstance(gene, Choice):
            place = gene.place % options
        elif likely is not None and self.random.random() < 0.8:
            place = likely % options
        else:
            place = self.random.randrange(options)
        self.keep(key, Choice(place, options, sort))
        return place

    def pattern(self, key: Key, axes: int, entries: int, *, weights: bool) -> Pattern:
        gene = self.given.get(key)
        if isinstance(gene, Shape):
            pattern = gene.pattern
        else:
            pattern = drawn_pattern(self.random, axes, entries, weights=weights)
        self.keep(key, Shape(pattern, axes, entries, weights))
        return pattern

    def size(self, key: Key, extent: Extent) -> int:
        gene = self.given.get(key)
        size = Size(0, extent).at(gene.value if isinstance(gene, Size) else self._size(extent))
        self.keep(key, size)
        if extent.is_sample:
            self.n = max(self.n, size.value)
        return size.value

    @property
    def sizes(self) -> list[Size]:
        return [gene for gene in self.used.values() if isinstance(gene, Size)]

    def _size(self, extent: Extent) -> float:
        random, least = self.random, extent.least
        if extent.is_chosen and self.wildness:
            return random.randint(least, extent.most)
        if extent.is_sample and self.wildness:
            return exp(random.uniform(log(least), log(max(least, extent.usual**self.wildness))))
        if extent.is_sample:
            return least + random.choice([0, 0, 1, 1, 2, 3])
        if self.n > 24 and random.random() < 0.7:
            return max(least, random.choice([1, 2, 2, 2, 2, 3]))  # a long sample needs few cells
        if random.random() < self.wildness - 0.6:
            return exp(random.uniform(log(least + 2), log(max(least + 2, extent.usual))))
        return least + random.choice([0, 1, 1, 1, 1, 2, 2, 3] if self.wildness else [0, 1, 1, 1, 2])


def grown(asked: Draft, built: Draft) -> set[Key]:
    """The sizes that came out larger than the draft asked."""
    return {
        key
        for key, size in built.items()
        if isinstance(size, Size) and isinstance(old := asked.get(key), Size) and old < size
    }


def smaller(draft: Draft, random: Random, kept: Container[Key] = ()) -> Draft | None:
    """The draft with a size cut down, for a case that cost too much. The caller's sizes stay."""
    sizes = {
        key: gene
        for key, gene in draft.items()
        if isinstance(gene, Size) and not gene.extent.is_chosen and gene.value > gene.extent.least
        if key not in kept
    }
    if not sizes:
        return None
    # Two points and two functions are the least that most claims need to say anything.
    shares = [max(log(gene.value / 2), 0.01) / log(gene.extent.usual) for gene in sizes.values()]
    noisy = [
        key
        for key, gene in draft.items()
        if key[1:2] == (LABEL,) and isinstance(gene, Dial) and not gene.is_at_an_end
    ]
    if len(noisy) > 1 and random.random() < 0.4:
        return {**draft, random.choice(noisy): Dial("share", fmpq(random.randrange(2)))}
    (key,) = random.choices(list(sizes), shares)
    size = sizes[key]
    return {**draft, key: size.at(min(max(size.value**0.6, 2), size.value - 1))}
