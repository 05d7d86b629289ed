"""The values that a search gives to a constant: those of four significant digits, in order."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import floor, log10

from flint import fmpq

DECADE = 9000  # notches, from 1.000 to 9.999
_DECADES_BELOW, _LAST = 6, 24 * DECADE
_STRIDES = (60, 600, 3000, DECADE, 2 * DECADE, 4 * DECADE, 8 * DECADE, 2 * _LAST)


@dataclass(frozen=True)
class Notches:
    """Notch 0 is 0, and notch 1 is about a millionth of the constant's stated value."""

    stated: Fraction

    @property
    def unit(self) -> int:
        """The notch of the stated value, or of 1 if that is 0, rounded towards 0."""
        digits: int = floor(abs(self.stated or Fraction(1)) / Fraction(10) ** (self._power - 3))
        notch = _DECADES_BELOW * DECADE + digits - 999
        return -notch if self.stated < 0 else notch

    @property
    def _power(self) -> int:
        top, bottom = abs(self.stated or Fraction(1)).as_integer_ratio()
        return floor(log10(top) - log10(bottom))

    def value(self, notch: int) -> fmpq:
        decades, digits = divmod(abs(notch) - 1, DECADE)
        size = (1000 + digits) * fmpq(10) ** (self._power - _DECADES_BELOW + decades - 3)
        return size * ((notch > 0) - (notch < 0))

    def spread(self) -> list[int]:
        """Values to try when none is known to be refuted, the likeliest first."""
        unit = self.unit
        tenfold = DECADE if unit > 0 else -DECADE
        scaled = (unit + tenfold * decades for decades in (-1, 1, -3, 3))
        return [*scaled, 0, -unit - 3 * tenfold, unit + 9 * tenfold]


def _onward(notch: int, way: int) -> list[int]:
    """Ever farther notches. They stop at 0 and beside it, where a claim often changes its sense."""
    stops = {max(-_LAST, min(notch + way * stride, _LAST)) for stride in _STRIDES} | {-1, 0, 1}
    return sorted((stop for stop in stops if (stop - notch) * way > 0), reverse=way < 0)


def way_out(notch: int, refutes: Callable[[int], bool]) -> int:
    """1 if the values that are not refuted lie above this one, and −1 if they lie below."""
    others = [*_onward(notch, 1), *_onward(notch, -1)]
    others.sort(key=lambda other: (other * notch <= 0, abs(other - notch)))
    return -1 if next((other for other in others if not refutes(other)), notch) < notch else 1


def farthest(
    inside: int, way: int, refutes: Callable[[int], bool], *, roughly: bool = False
) -> int:
    """From a notch that is refuted, one whose neighbour on this side is not, or most of the way."""
    start = inside
    for outside in _onward(inside, way):
        if not refutes(outside):
            while abs(outside - inside) > (max(abs(inside - start) // 3, 30) if roughly else 1):
                middle = (inside + outside) // 2
                inside, outside = (middle, outside) if refutes(middle) else (inside, middle)
            break
        inside = outside
    return inside
