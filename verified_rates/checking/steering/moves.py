"""The steps from one draft to another, and the steps towards a simpler one."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from math import ceil, exp, floor
from random import Random
from typing import TypeGuard

from flint import fmpq

from verified_rates.checking.generation import dials
from verified_rates.checking.generation.aims import AIM
from verified_rates.checking.generation.dials import Dial
from verified_rates.checking.generation.drafts import Choice, Draft, Gene, Key, Shape, Size
from verified_rates.checking.generation.patterns import FREE, Pattern, drawn_pattern

_NEAR_AN_END = 16  # on the logarithmic scale


class _Step:
    """Each move changes `draft` in place."""

    def __init__(self, draft: Draft, spare: Draft, random: Random, stride: float) -> None:
        self.draft, self.spare, self.random, self.stride = dict(draft), spare, random, stride
        self.dials = {key: gene for key, gene in draft.items() if isinstance(gene, Dial)}
        self.sizes = {
            key: gene
            for key, gene in draft.items()
            if isinstance(gene, Size) and gene.extent.least < gene.extent.most
        }
        self.others = [
            key
            for key, gene in draft.items()
            if (isinstance(gene, Shape) and gene.entries > 1)
            or (isinstance(gene, Choice) and gene.options > 1)
        ]

    def _some_dial(self) -> tuple[Key, Dial]:
        """Each variable is as likely as another, however many entries it has."""
        name = self.random.choice(list(dict.fromkeys(key[0] for key in self.dials)))
        for _ in range(2):
            key = self.random.choice([key for key in self.dials if key[0] == name])
            if not self.dials[key].is_at_an_end:
                break
        return key, self.dials[key]

    def turn_one(self) -> None:
        key, dial = self._some_dial()
        if dial.is_at_an_end:
            key, dial = self._some_dial()
        self.draft[key] = dial.turned(self.random, self.stride)

    def turn_several(self) -> None:
        for key, dial in self.dials.items():
            if not dial.is_at_an_end and self.random.random() < 0.7:
                self.draft[key] = dial.turned(self.random, self.stride)

    def turn_together(self) -> None:
        """Two numbers that are close stay close, or are scaled alike."""
        (key, dial), (other_key, other) = self._some_dial(), self._some_dial()
        self.draft[key] = new = dial.turned(self.random, self.stride)
        if other_key != key and not other.is_at_an_end and not dial.is_at_an_end:
            change = (new.position - dial.position) * self.random.choice(
                [1, 1, 1, -1, 2, 0.5, -0.5]
            )
            apart = abs(other.position - dial.position) or 1
            self.draft[other_key] = other.at(other.position + change, min(abs(change), apart) / 4)

    def jump(self) -> None:
        key, dial = self._some_dial()
        other, way = self._some_dial()[1], self.random.random()
        if way < 0.25 and other.kind == dial.kind and other != dial:
            self.draft[key] = other if way < 0.1 else other.turned(self.random, self.stride / 4)
        elif way < 0.5:
            self.draft[key] = self.random.choice([dial, *dial.simpler()][-3:])
        else:
            self.draft[key] = dials.drawn(dial.kind, self.random, self.random.choice([0, 1]), 1)

    def free_an_entry(self) -> None:
        key = self.random.choice(list(self.spare))
        self.draft[key] = self._changed(self.spare[key])

    def choose_again(self) -> None:
        key = self.random.choice(self.others)
        if isinstance(self.draft[key], Shape):
            self.draft = {k: gene for k, gene in self.draft.items() if not _is_entry(k, key)}
        self.draft[key] = self._changed(self.draft[key])

    def aim_anew(self) -> None:
        self.draft = {key: gene for key, gene in self.draft.items() if key[0] != AIM}
        self.draft[AIM,] = Choice(1, 2)

    def resize(self) -> None:
        random = self.random
        key = random.choice(list(self.sizes))
        old = self.sizes[key]
        new = old.at(old.value * exp(random.gauss(0, max(self.stride, random.choice([0, 0.7])))))
        if new == old:
            new = old.at(
                old.value + (1 if old.value == old.extent.least else random.choice([1, -1]))
            )
        if new.value == old.value - 1:
            self.draft = without_element(self.draft, key, random.randrange(old.value))
        self.draft[key] = new
        if random.random() < 0.5:
            for other, dial in self.dials.items():
                if other in self.draft and random.random() < 0.6:
                    self.draft[other] = dial.rescaled(new.value / old.value, random)
        elif new.value != old.value and len(self.sizes) > 1 and random.random() < 0.4:
            other = random.choice(list(self.sizes))
            self.draft[other] = self.sizes[other].at(
                self.sizes[other].value * new.value / old.value
            )

    def _changed(self, gene: Gene) -> Gene:
        random = self.random
        if isinstance(gene, Dial):
            is_turned = not gene.is_at_an_end and random.random() < 0.7
            return (
                gene.turned(random, self.stride)
                if is_turned
                else dials.drawn(gene.kind, random, 0.3, 1)
            )
        if isinstance(gene, Choice):
            return gene._replace(place=gene.place + random.randrange(1, max(gene.options, 2)))
        assert isinstance(gene, Shape)
        return gene._replace(
            pattern=drawn_pattern(random, gene.axes, gene.entries, weights=gene.weights)
        )


def moved(draft: Draft, spare: Draft, random: Random, stride: float) -> Draft:
    step = _Step(draft, spare, random, stride)
    moves: list[tuple[Callable[[], None], float]] = [
        (step.turn_one, 4 * bool(step.dials)),
        (step.turn_several, 1.5 * (len(step.dials) > 1)),
        (step.turn_together, 1.5 * (len(step.dials) > 1)),
        (step.jump, 2 * bool(step.dials)),
        (step.free_an_entry, 1.5 * bool(spare)),
        (step.choose_again, min(len(step.others), 8) * 0.3),
        (step.aim_anew, ((AIM,) in draft) * (0.5 if (AIM, "target") in draft else 3)),
        (step.resize, 3 * bool(step.sizes)),
    ]
    if any(weight for _, weight in moves):
        random.choices(*zip(*moves, strict=True))[0]()
    return step.draft


def along(draft: Draft, key: Key, change: float) -> Draft:
    """The draft with one number or size moved on its logarithmic scale."""
    gene = draft[key]
    if isinstance(gene, Size):
        size = gene.value * exp(change)
        return {**draft, key: gene.at(ceil(size) if change > 0 else floor(size))}
    assert isinstance(gene, Dial)
    return {**draft, key: gene.at(gene.position + change, abs(change))}


def narrower(draft: Draft) -> Iterator[Draft]:
    """The draft without most of the points or functions of one sort, which are often repeats."""
    for key, gene in draft.items():
        if isinstance(gene, Size) and not gene.extent.is_sample and gene.value > 3:
            yield from ({**draft, key: gene.at(size)} for size in {2, gene.value // 2})


def longer(draft: Draft, ratio: int) -> list[Draft]:
    """With longer samples: as it is, and with its gaps and then its numbers of order 1/√n."""
    plain = {
        key: gene.at(gene.value * ratio)
        if isinstance(gene, Size) and gene.extent.is_sample
        else gene
        for key, gene in draft.items()
    }
    inside = {key: gene for key, gene in draft.items() if _is_inside(gene)}
    scaled = {key: gene.to_power(ratio, 0.5) for key, gene in inside.items()}
    gaps = {key: scaled[key] for key, gene in inside.items() if gene.is_near_a_half}
    return [plain | gaps, plain | scaled, plain]


def coordinates(draft: Draft) -> list[Key]:
    """The numbers that are not at an end, and the lengths of samples."""
    return [
        key
        for key, gene in draft.items()
        if _is_inside(gene) or (isinstance(gene, Size) and gene.extent.is_sample)
    ]


def at_size(drafts: list[Draft], sort: str, size: int) -> list[Draft]:
    """Starts for another size: each draft as it is, and with its numbers following the size."""
    random, found = Random(size), []
    for draft in drafts:
        old = draft.get((f"|{sort}|",))
        ratio = size / old.value if isinstance(old, Size) else 1
        found.append(draft)
        for _ in range(2):
            turned = (key for key in draft if random.random() < 0.6)
            found.append(
                draft
                | {
                    key: gene.rescaled(ratio, random)
                    for key in turned
                    if isinstance(gene := draft[key], Dial)
                }
            )
    return found


def onward(behind: Draft, draft: Draft) -> Draft:
    """As far again in the same direction, in every number and size."""
    new = dict(draft)
    for key, gene in draft.items():
        old = behind.get(key)
        if isinstance(gene, Size) and isinstance(old, Size):
            new[key] = gene.at(gene.value**2 / old.value)
        elif _is_inside(gene) and _is_inside(old) and gene != old and gene.kind == old.kind:
            change = gene.position - old.position
            new[key] = gene.at(gene.position + change, min(abs(change) / 4, 0.1))
            # An entry that runs to an end of its range gets there, and does not grow ever longer.
            if len(key) > 1 and gene.kind == "share" and abs(gene.position + change) > _NEAR_AN_END:
                new[key] = Dial("share", fmpq(int(gene.position + change > 0)))
    return new


def _is_inside(gene: Gene | None) -> TypeGuard[Dial]:
    return isinstance(gene, Dial) and not gene.is_at_an_end


def _is_entry(key: Key, table: Key) -> bool:
    return len(key) == 3 and key[:2] == table and isinstance(key[2], tuple)


def without_element(draft: Draft, size_key: Key, element: int) -> Draft:
    """The draft with the last element of a sort in the place of this one, and one fewer."""
    size, sort = draft[size_key], size_key[0].strip("|")
    assert isinstance(size, Size)
    last, new = size.value - 1, {}
    for key, gene in draft.items():
        if len(key) == 3 and isinstance(key[2], tuple):
            if (sort, element) in key[2]:
                continue
            key = (*key[:2], tuple((sort, element) if at == (sort, last) else at for at in key[2]))
        is_last = isinstance(gene, Choice) and gene.sort == sort and gene.place == last
        new[key] = gene._replace(place=element) if is_last else gene  # type: ignore[call-arg]
    return {**new, size_key: size.at(last)}


def simpler(draft: Draft, spare: Draft, key: Key) -> Iterator[Draft]:
    """Drafts in which this gene is simpler, the boldest first."""
    gene = draft[key]
    if isinstance(gene, Size):
        least, size = gene.extent.least, gene.value
        fewer = (least, least + 1, size // 8, size // 2, size * 3 // 4, size * 9 // 10, size - 1)
        round_ones = (round(size, -k) for k in (3, 2, 1))
        for value in dict.fromkeys((*fewer[:-1], *round_ones, fewer[-1])):
            if least <= value < size:
                yield {**draft, key: gene.at(value)}
        for element in range(size - 1) if least < size <= 8 else ():
            yield without_element({**spare, **draft}, key, element)
    elif isinstance(gene, Dial):
        yield from ({**draft, key: dial} for dial in gene.simpler())
    elif isinstance(gene, Choice):
        if gene.place and (key[0] != AIM or key == (AIM,)):
            yield {**draft, key: gene._replace(place=0)}
    elif gene.pattern.name != FREE and gene.entries <= 12:
        entries = {other: entry for other, entry in spare.items() if _is_entry(other, key)}
        yield {**entries, **draft, key: gene._replace(pattern=Pattern(FREE))}
