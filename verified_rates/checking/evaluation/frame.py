"""What a compiled term runs on: the sizes of sorts, the values of variables, and what is known."""

from collections.abc import Iterator, Sequence
from itertools import product

from verified_rates.checking.errors import NotEvaluable
from verified_rates.checking.evaluation.budget import StepLimit
from verified_rates.checking.evaluation.symbolic import Value
from verified_rates.errors import InvalidInput, TooLarge
from verified_rates.logic import Sort, Term

Binding = dict[Term, Value]

MAX_ELEMENTS = 10**7
_MAX_SIZE_BITS = 10**6


class Domains:
    """The elements of finite sorts, in order.

    An element of a sort variable is an index, and a function is the tuple of its values.
    """

    def __init__(self, sizes: dict[str, int]) -> None:
        self.sizes, self.most = sizes, MAX_ELEMENTS
        self._elements: dict[Sort, list[Value]] = {}
        self._positions: dict[Sort, dict[Value, int]] = {}

    def resize(self, sort: str, size: int) -> None:
        self.sizes[sort] = size
        self._elements.clear()
        self._positions.clear()

    def size(self, sort: Sort) -> int:
        if sort.kind == "real":
            raise NotEvaluable(
                "the reals cannot be enumerated: bind only variables of finite sorts"
            )
        if sort.kind == "variable":
            if sort.name not in self.sizes:
                raise InvalidInput(f"the instance gives no size for the sort {sort}")
            return self.sizes[sort.name]
        if sort.kind == "bool":
            return 2
        first, second = map(self.size, sort.parts)
        if sort.kind == "pair":
            return first * second
        if first * (second.bit_length() - 1) > _MAX_SIZE_BITS:
            raise TooLarge(f"{sort} has over 2^{_MAX_SIZE_BITS} elements: try smaller sorts")
        return int(second**first)

    def elements(self, sort: Sort) -> list[Value]:
        found = self._elements.get(sort)
        if found is None:
            if self.size(sort) > self.most:
                raise TooLarge(f"{sort} has over {self.most:,} elements, too many to list")
            if sort.kind == "pair":
                found = list(product(*map(self.elements, sort.parts)))
            elif sort.kind == "function":
                domain, result = sort.parts
                found = list(product(self.elements(result), repeat=self.size(domain)))
            else:
                found = [False, True] if sort.kind == "bool" else list(range(self.size(sort)))
            self._elements[sort] = found
        return found

    def bindings(self, names: Sequence[Term]) -> Iterator[Binding]:
        """Every way to give the variables values."""
        for values in product(*(self.elements(name.sort) for name in names)):
            yield dict(zip(names, values, strict=True))

    def positions(self, sort: Sort) -> dict[Value, int]:
        if sort not in self._positions:
            self._positions[sort] = {value: k for k, value in enumerate(self.elements(sort))}
        return self._positions[sort]


class Frame:
    __slots__ = ("budget", "domains", "memo", "values", "widths")

    def __init__(self, domains: Domains, budget: StepLimit) -> None:
        self.domains, self.budget = domains, budget
        self.values: Binding = {}
        self.memo: dict[object, Value] = {}
        self.widths: dict[Term, int] = {}  # how many values each bound variable runs through
