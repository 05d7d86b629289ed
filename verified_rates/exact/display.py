"""Laws as text. Decimals are rounded in a known direction, so that a bound stays a bound."""

import json
from collections.abc import Iterable, Sequence
from decimal import MIN_EMIN, ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from fractions import Fraction
from typing import Any

from flint import fmpq, fmpz

from verified_rates.exact.answers import Enclosure
from verified_rates.exact.laws import Law

_LEVELS = ("0.5", "0.9", "0.99")
_LONGEST_FRACTION_TO_SHOW = 10**18


def decimal_below(value: Fraction, digits: int = 12) -> str:
    return _decimal(value, digits, ROUND_FLOOR)


def decimal_above(value: Fraction, digits: int = 12) -> str:
    return _decimal(value, digits, ROUND_CEILING)


def columns(rows: Iterable[Sequence[object]]) -> str:
    """Rows of cells, lined up."""
    texts = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in texts)


def law_as_text(law: Law[Any]) -> str:
    keys = [(_fraction(risk), _fraction(risk - law.best)) for risk in law]
    if law.method != "sampled":
        rows = [(*key, _probability(q)) for key, q in zip(keys, law.values(), strict=True)]
        return columns([("risk", "excess", "probability"), *rows])
    seen = [bounded_value(*law.interval(risk), law[risk], digits=4) for risk in law]
    rows = [(*key, text) for key, text in zip(keys, seen, strict=True)]
    return _noting_samples(law, columns([("risk", "excess", "frequency"), *rows]))


def summary_as_text(law: Any) -> str:
    """The mean and some quantiles, of the risk and of the excess."""

    def answers(of: Any) -> list[str]:
        levels, is_sampled = list(map(Fraction, _LEVELS)), of.method == "sampled"
        bounds = [of.mean_interval(), *map(of.quantile_interval, levels)]
        seen = [of.mean, *map(of.quantile, levels)] if is_sampled else [None] * len(bounds)
        return [bounded_value(a, b, x, digits=6) for (a, b), x in zip(bounds, seen, strict=True)]

    names = ["mean", *(f"{level}-quantile" for level in _LEVELS)]
    rows = zip(names, answers(law), answers(law.excess), strict=True)
    return _noting_samples(law, columns([("", "risk", "excess"), *rows]))


def law_as_json(law: Any) -> str:
    """From each risk to "a/b", or to ["low", "high"]. A sampled law has a shape of its own."""
    if law.method == "sampled":
        risks = {
            _fraction(risk): {"runs": times, "interval": [*map(_fraction, law.interval(risk))]}
            for risk, times in law.counts.items()
        }
        about = {"runs": law.runs, "seed": law.seed, "confidence": _fraction(law.confidence)}
        return json.dumps({"sampled": about, "risks": risks}, indent=2)
    texts = {
        _fraction(risk): _fraction(q) if isinstance(q, Fraction) else [*map(_fraction, q)]
        for risk, q in law.items()
    }
    return json.dumps(texts, indent=2)


def bounded_value(low: Fraction, high: Fraction, seen: float | None, *, digits: int) -> str:
    """One number, rounded down, if the bounds agree to so many digits. `seen` is from sampling."""
    interval = f"[{decimal_below(low, digits)}, {decimal_above(high, digits)}]"
    if seen is not None:
        return f"~{float(seen):.{digits}g} {interval}"
    return decimal_below(low, digits) if (high - low) * 10 ** (digits + 1) <= abs(low) else interval


def _noting_samples(law: Any, table: str) -> str:
    if law.method != "sampled":
        return table
    return (
        f"Sampled, not exact: {law.runs:,} runs with seed {law.seed}. Each interval holds with "
        f"probability {float(law.confidence):.4g}.\n\n{table}"
    )


def _probability(chance: Fraction | Enclosure) -> str:
    if not isinstance(chance, Fraction):
        return f"[{decimal_below(chance[0])}, {decimal_above(chance[1])}]"
    if chance.denominator < _LONGEST_FRACTION_TO_SHOW:
        return str(chance)
    leading, e, exponent = decimal_below(chance).partition("e")
    return f"{leading}...{e}{exponent}"


def _fraction(value: Fraction) -> str:
    """Python refuses to print a long integer, and takes quadratic time when it does."""
    return str(fmpq(value.numerator, value.denominator))


def _decimal(value: Fraction, digits: int, rounding: str) -> str:
    exact = [Decimal(str(fmpz(part))) for part in value.as_integer_ratio()]
    return f"{Context(digits, rounding, MIN_EMIN).divide(*exact):g}"
