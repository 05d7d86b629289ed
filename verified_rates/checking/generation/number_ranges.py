"""What the hypotheses leave for one number or element: a span of the reals, or a few options."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from flint import fmpq

from verified_rates.checking.evaluation.symbolic import Value
from verified_rates.checking.generation.dials import Dial, Kind
from verified_rates.finite.reals.closed_forms import (
    ONE,
    ZERO,
    ClosedForm,
    ExactNumber,
    compare,
    round_down,
    sign,
)
from verified_rates.finite.reals.elementary import divide, sqrt


class End(NamedTuple):
    value: ExactNumber
    strict: bool
    is_moving: bool = False  # with the other variables, which tends to make it the tight end


class Options(NamedTuple):
    values: Sequence[Value]
    sort: str = ""


class Span(NamedTuple):
    """The numbers `start + direction · dial`, less the ends that are barred."""

    kind: Kind
    start: fmpq = ZERO
    direction: fmpq = ONE
    barred: tuple[fmpq, ...] = ()
    likely: Dial | None = None

    def value(self, dial: Dial) -> fmpq:
        return self.start + self.direction * dial.value

    def dial(self, value: fmpq) -> Dial | None:
        """None outside the span."""
        if not self.direction:
            return None
        dial = Dial(self.kind, (value - self.start) / self.direction)
        is_inside = self.kind == "signed" or (
            dial.value >= 0 and (self.kind != "share" or dial.value <= 1)
        )
        return dial if is_inside and dial.value not in self.barred else None


def share_that_fits(room: Span | Options, value: Value) -> fmpq:
    """The largest factor up to 1 that brings the value within a bounded span around 0."""
    if isinstance(room, Options) or room.kind != "share" or not isinstance(value, fmpq):
        return ONE
    end = room.value(Dial("share", ONE if value > 0 else ZERO))
    return end / value if value and 0 <= end / value < 1 else ONE


def root_of_line(
    at_zero: ExactNumber | None, at_one: ExactNumber | None
) -> tuple[ExactNumber, int] | None:
    """The root and the direction of a linear function, unless it is flat or has no value."""
    if at_zero is None or at_one is None or not (direction := sign(at_one - at_zero)):
        return None
    return divide(at_zero, at_zero - at_one), direction


def tighter(new: End, old: End | None, direction: int) -> End:
    order = direction if old is None else compare(new.value, old.value)
    return new if old is None or order == direction or (order == 0 and new.strict) else old


def beside(value: ExactNumber, direction: int) -> fmpq:
    """A short rational just above the number, or just below."""
    scale = 10**5
    while abs(round_down(value * scale)) < 10**4 and scale < 10**40:
        scale *= 100
    return fmpq(
        round_down(value * scale) + 1 if direction > 0 else -round_down(-value * scale) - 1, scale
    )


def span_between(low: End | None, high: End | None) -> Span | Options:
    def inside(end: End, way: int) -> fmpq:
        return beside(end.value, way) if isinstance(end.value, ClosedForm) else end.value

    if low and high:
        order = compare(low.value, high.value)
        if order >= 0:
            return Options([] if order or low.strict or high.strict else [low.value])
        start, end = inside(low, 1), inside(high, -1)
        barred = (ZERO,) * low.strict + (ONE,) * high.strict
        tight = [
            at for at, side in ((ZERO, low), (ONE, high)) if side.is_moving and not side.strict
        ]
        likely = Dial("share", tight[0]) if len(tight) == 1 else None
        return Span("share", start, end - start, barred, likely) if start < end else Options([])
    if only := low or high:
        direction = 1 if low else -1
        likely = Dial("distance", ZERO) if only.is_moving and not only.strict else None
        barred = (ZERO,) * only.strict
        return Span("distance", inside(only, direction), fmpq(direction), barred, likely)
    return Span("signed")


def roots_of_parabola(function: Callable[[fmpq], ExactNumber | None]) -> list[ExactNumber]:
    """The roots, largest first, of the polynomial that agrees with the function at 1, 2 and 3."""
    one, two, three = (function(fmpq(x)) for x in (1, 2, 3))
    if one is None or two is None or three is None:
        return []
    a = (one + three - 2 * two) * fmpq(1, 2)
    b = two - one - 3 * a
    c = one - a - b
    if not sign(a):
        return [divide(-c, b)] if sign(b) else []
    if sign(discriminant := b * b - 4 * a * c) < 0:
        return []
    return [divide(way * sign(a) * sqrt(discriminant) - b, 2 * a) for way in (1, -1)]
