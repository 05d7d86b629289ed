"""What a search learns as it goes about which tries are worth an evaluation."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from operator import le

from verified_rates.checking.generation.drafts import Size

_LEAST_CHANCE = 0.12  # so that nothing is given up for good


class Odds:
    """How often each kind of try has paid, as the chance to give the next one."""

    def __init__(self) -> None:
        self.tries: Counter[Hashable] = Counter()
        self.wins: Counter[Hashable] = Counter()

    def note(self, kind: Hashable, has_paid: bool) -> None:
        self.tries[kind] += 1
        self.wins[kind] += has_paid

    def chance(self, kind: Hashable) -> float:
        usual = (self.wins.total() + 1) / (self.tries.total() + 2)
        own = (self.wins[kind] + 0.5) / (self.tries[kind] + 0.5 / usual)
        return max(_LEAST_CHANCE, own / usual)


class Reach:
    """The sizes at which earlier cases were affordable, or were not."""

    def __init__(self) -> None:
        self.tries: dict[tuple[int, ...], list[int]] = defaultdict(lambda: [0, 0])

    def note(self, sizes: Sequence[Size], is_affordable: bool) -> None:
        self.tries[_scales(sizes)][is_affordable] += 1

    def chance(self, sizes: Sequence[Size]) -> float:
        scales, refused, afforded = _scales(sizes), 0, 0
        for other, (failures, successes) in self.tries.items():
            refused += failures * all(map(le, other, scales))
            afforded += successes * all(map(le, scales, other))
        return (2 * afforded + 0.3) / (2 * afforded + 0.3 + refused)


def _scales(sizes: Sequence[Size]) -> tuple[int, ...]:
    return tuple(size.value if size.value < 5 else 2 + size.value.bit_length() for size in sizes)
