"""Functions on the reals, as broken lines with two corners."""

from collections.abc import Sequence

from flint import fmpq

from verified_rates.checking.evaluation.broken_lines import BrokenLine
from verified_rates.checking.generation.dials import Dial
from verified_rates.checking.generation.drafts import Genes, Key
from verified_rates.finite.reals.closed_forms import ZERO


def curve(genes: Genes, key: Key, *, is_convex: bool, steepest: Sequence[fmpq]) -> BrokenLine:
    """`steepest` has the Lipschitz constants that it must meet."""

    def number(part: str, likely: Dial | None = None) -> fmpq:
        return genes.dial((*key, part), "signed", likely).value

    corners = sorted({number("corner", Dial("signed", ZERO)), number("other corner")})
    if steepest:
        shares = (genes.dial((*key, k), "share").value for k in range(len(corners) + 1))
        slopes = [min(steepest) * (2 * share - 1) for share in shares]
    else:
        slopes = [number(f"slope {k}") for k in range(len(corners) + 1)]
    if is_convex:
        slopes.sort()
    points = [(corners[0] - 1, ZERO)]
    for x, slope in zip([*corners, corners[-1] + 1], slopes, strict=True):
        points.append((x, points[-1][1] + slope * (x - points[-1][0])))
    lift = number("at zero", Dial("signed", ZERO)) - BrokenLine(points)(ZERO)
    return BrokenLine((x, y + lift) for x, y in points)
