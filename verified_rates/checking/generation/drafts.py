"""A draft: the choices from which an instance is built, each under the name of what it decides.

The search changes drafts, and not instances. So a step keeps the hypotheses: a minimiser is found
again, and a number that lay on the end of its range moves with that end.
"""

from __future__ import annotations

from collections.abc import Callable, Container
from functools import cached_property
from math import exp, log
from random import Random
from typing import Any, NamedTuple, TypeAlias

from flint import fmpq

from verified_rates.checking.generation import dials
from verified_rates.checking.generation.dials import Dial, Kind
from verified_rates.checking.generation.patterns import Pattern, drawn_pattern, textbook_pattern

LABEL = "label"  # the part of a distribution that gives each point's chance of the label 1
MOST_CUTS = 40  # of a case that costs too much; a hypothesis may undo every one of them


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
        gene = self.given.get(key)
        if not isinstance(gene, Dial) or gene.kind != kind:
            gene = self._dial(key, kind, likely)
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
            pattern = self._pattern(key, axes, entries, weights=weights)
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

    def _dial(self, key: Key, kind: Kind, likely: Dial | None) -> Dial:
        """The entries of a table keep to plain values, where ties are common."""
        if likely is not None and self.random.random() < 0.65:
            return likely
        wildness = self.wildness if len(key) == 1 or kind == "weight" else self.wildness / 3
        return dials.drawn(kind, self.random, wildness, self.n)

    def _pattern(self, key: Key, axes: int, entries: int, *, weights: bool) -> Pattern:
        return drawn_pattern(self.random, axes, entries, weights=weights)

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


class TextbookGenes(Genes):
    """Draws the cases that a theorist tries first: coins, uniform laws, and tables of 0 and 1.

    Their parts fit together, as singletons do on as many points, and chance alone seldom does that.
    """

    @cached_property
    def _width(self) -> int:
        widths = [2, 2, 2, 2, 3] if self.n > 24 else [2, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 8, 12, 24]
        return self.random.choice(widths)

    def _size(self, extent: Extent) -> float:
        if extent.is_sample and not self.wildness:
            return extent.least + self.random.choice([0, 0, 0, 0, 1, 1, 2, 3])
        if extent.is_sample or extent.is_chosen:
            return super()._size(extent)
        width = self._width
        if extent.usual < 10:  # it is an exponent
            return self.random.choice([1, 1, 2, 3, 4, 5])
        if self.n > 24:
            return self.random.choice([1, width, width, width])
        return self.random.choice([*[width] * 7, 1, width + 1, 2 ** min(width, 4)])

    def _pattern(self, key: Key, axes: int, entries: int, *, weights: bool) -> Pattern:
        if key[1] == LABEL and self.random.random() < 0.6:
            return Pattern("constant")
        return textbook_pattern(self.random, axes, weights=weights)

    def _dial(self, key: Key, kind: Kind, likely: Dial | None) -> Dial:
        random = self.random
        if len(key) == 3 and key[1] == LABEL and random.random() < 0.3 + self.wildness / 2:
            return dials.drawn(kind, random, self.wildness, self.n)
        if key[1:] in (("", 0), ("", 1)) and isinstance(shape := self.used[key[:2]], Shape):
            likely = self._end(key, kind, shape)
        if likely is not None and random.random() < 0.9:
            return likely
        return dials.drawn(kind, random, self.wildness, self.n)

    def _end(self, key: Key, kind: Kind, shape: Shape) -> Dial | None:
        """The likely value at one end of a pattern. Some tables take the complement of theirs."""
        end = key[2]
        if shape.weights:
            return Dial(kind, fmpq(end)) if end or shape.pattern.name == "diagonal" else None
        other = self.used.get((*key[:2], 1 - end))
        is_high = (
            other.value <= 0 if isinstance(other, Dial) else end != (self.random.random() < 0.25)
        )
        low = -1 if kind == "signed" and self.random.random() < 0.5 else 0
        return Dial(kind, fmpq(1 if is_high else low))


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
