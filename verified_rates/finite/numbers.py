"""The caller's numbers, read exactly."""

import re
from decimal import Decimal
from fractions import Fraction
from functools import cache
from math import isfinite
from numbers import Integral
from typing import TypeAlias

from verified_rates.errors import InvalidInput

Number: TypeAlias = int | float | str | Fraction | Decimal

# Fraction("1e999999999") would spend minutes on the power of ten.
_HUGE_EXPONENT = re.compile(r"e[-+]?[0_]*[1-9][\d_]{4}", re.IGNORECASE)


def rational(value: object, name: str = "the value") -> Fraction:
    """Read an integer, a Fraction, "a/b" or a decimal as it is written: 0.46 is 23/50."""
    if isinstance(value, Fraction):
        return value
    if type(value) is int:
        return Fraction(value)
    if type(value) is float and isfinite(value):
        return Fraction(Decimal(repr(value)))
    text = re.sub(r"\s*/\s*", "/", str(value))
    if _HUGE_EXPONENT.search(text):
        raise InvalidInput(f"{name} is {value}, whose exponent has more than four digits")
    try:
        return Fraction(text)
    except (ValueError, ZeroDivisionError):
        raise InvalidInput(
            f'{name} must be a number such as 1, 0.46 or "23/50", not {value!r}'
        ) from None


@cache
def _ends(interval: str) -> tuple[Fraction, Fraction | None]:
    low, high = interval[1:-1].split(", ")
    return Fraction(low), None if high == "inf" else Fraction(high)


def in_range(value: object, name: str, interval: str) -> Fraction:
    """Read a number that must lie in an interval, written like "(0, 1/2]" or "[0, inf)"."""
    number = rational(value, name)
    low, high = _ends(interval)
    above = number >= low if interval[0] == "[" else number > low
    below = high is None or (number <= high if interval[-1] == "]" else number < high)
    if not (above and below):
        raise InvalidInput(f"{name} must be in {interval}, not {value}")
    return number


def whole_number(value: object, name: str, *, least: int = 1) -> int:
    """Read a size or a count."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        too_long = isinstance(value, int) and value.bit_length() > 256
        shown = "a huge negative one" if too_long else repr(value)
        raise InvalidInput(f"{name} must be a whole number, at least {least}, not {shown}")
    return int(value)
