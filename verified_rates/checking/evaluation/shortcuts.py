"""The values of the definitions that quantify over the reals, or over too many relations."""

from collections.abc import Callable
from functools import partial
from math import factorial as whole_factorial

from flint import fmpq

from verified_rates.checking.errors import Undecided, Undefined
from verified_rates.checking.evaluation.broken_lines import broken_line
from verified_rates.checking.evaluation.frame import Domains
from verified_rates.checking.evaluation.symbolic import Value, defer, waits
from verified_rates.errors import TooLarge
from verified_rates.finite.reals.closed_forms import compare, round_down, sign, total
from verified_rates.finite.reals.elementary import exp
from verified_rates.logic import (
    Term,
    factorial,
    floor,
    is_convex,
    is_convex_on,
    is_integer,
    is_lipschitz,
    is_subgaussian,
    rank,
)
from verified_rates.logic.definitions import Definition

_MAX_FACTORIAL = 100_000


def _is_integer(value: Value) -> bool:
    return compare(value, fmpq(round_down(value))) == 0


def _factorial(value: Value) -> fmpq:
    if not _is_integer(value) or sign(value) < 0:
        raise Undefined(f"the factorial of {value} is undefined, as it is not a natural number")
    if round_down(value) > _MAX_FACTORIAL:
        raise TooLarge(f"the factorial of {value} is past the limit of {_MAX_FACTORIAL:,}!")
    return fmpq(whole_factorial(round_down(value)))


def _is_subgaussian(masses: Value, values: Value, proxy: Value) -> bool:
    """True by Hoeffding's lemma, or false by the variance or by one exponential moment."""
    if total(masses) != 1 or any(sign(mass) < 0 for mass in masses):
        raise Undecided("whether a variable is sub-Gaussian is decided only under a distribution")
    centre = total(mass * value for mass, value in zip(masses, values, strict=True))
    law = [(mass, value - centre) for mass, value in zip(masses, values, strict=True) if mass != 0]
    width = max(gap for _, gap in law) - min(gap for _, gap in law)
    if compare(width * width, 4 * proxy) <= 0:
        return True
    if compare(total(mass * gap * gap for mass, gap in law), proxy) > 0:
        return False
    scale = fmpq(2) ** -int(float(width)).bit_length()
    for rate in (way * scale * 2**power for power in range(6) for way in (1, -1)):
        moment = total(mass * exp(rate * gap) for mass, gap in law)
        if compare(moment, exp(rate * rate * proxy / 2)) > 0:
            return False
    raise Undecided(f"{proxy} lies between the variance and the bound of Hoeffding's lemma")


SHORTCUTS: dict[Definition, Callable[..., Value]] = {
    # The first order that `choose` would find is the one in which the elements are listed.
    rank: lambda domains, sort, element: fmpq(domains.positions(sort)[element]),
    is_integer: _is_integer,
    floor: lambda value: fmpq(round_down(value)),
    factorial: _factorial,
    is_convex: lambda curve: broken_line(curve).is_convex(),
    is_convex_on: lambda curve, low, high: broken_line(curve).is_convex(low, high),
    is_lipschitz: lambda curve, bound: compare(broken_line(curve).steepest, bound) <= 0,
    is_subgaussian: _is_subgaussian,
}


def shortcut(root: Term, domains: Domains, *args: Value) -> Value:
    """The value of a call, which waits for any argument that depends on a sample."""
    if any(map(waits, args)):
        return _deferred(lambda *known: shortcut(root, domains, *known), args)
    operation = SHORTCUTS[root.data]
    return operation(domains, root.args[0].sort, *args) if root.data is rank else operation(*args)


def _deferred(operation: Callable[..., Value], args: tuple[Value, ...]) -> Value:
    """`defer` sees only whole arguments, so tables are spread out and put together again."""

    def leaves(value: Value) -> list[Value]:
        return [x for part in value for x in leaves(part)] if isinstance(value, tuple) else [value]

    def shaped(shape: Value, take: Callable[[], Value]) -> Value:
        return tuple(shaped(part, take) for part in shape) if isinstance(shape, tuple) else take()

    def later(*known: Value) -> Value:
        return operation(*shaped(args, partial(next, iter(known))))

    return defer(later, *leaves(args), partial=True)
