"""How the commands that study learners are told which, and with what parameters."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from fractions import Fraction
from typing import Annotated, Any

import typer

from verified_rates.errors import InvalidInput

NAMING = (
    "erm, abstaining, voting, net-erm, aggregating, memorising, split-free, unknown-margin, "
    "FILE.py:NAME or package.module:NAME. Parameters may follow, as in "
    '"mine.py:learn(parts=2, p=1/4)".'
)


def _number(meaning: str) -> Any:
    return typer.Option(metavar="NUMBER", help=meaning)


Learners = Annotated[
    list[str] | None, typer.Option("--learner", metavar="NAME", help=f"{NAMING} Repeatable.")
]
P = Annotated[str | None, _number("An abstention costs 1/2 − p.")]
H = Annotated[str | None, _number("The margin that voting assumes.")]
Q = Annotated[str | None, _number("The exponent of aggregating's loss.")]
Delta = Annotated[str | None, _number("The confidence level, which sets α.")]
C = Annotated[str | None, _number("The c of Definition 2.2, if not the proved one.")]
AlphaSquared = Annotated[str | None, _number("α², if not the proved one.")]
Quantile = Annotated[str | None, _number("A level such as 0.9, in place of the mean.")]
Seed = Annotated[int, typer.Option(min=0, help="The seed of any sampling or search.")]

_WORDS = {"true": True, "false": False, "none": None}
_OPTIONS = re.compile(r"\b(p|h|q|delta|c|alpha_squared)=(?![^\s,.])")


def those_given(**options: object) -> dict[str, Any]:
    return {key: value for key, value in options.items() if value is not None}


def read_learner(text: str) -> tuple[str, dict[str, Any]]:
    """The name and the parameters in NAME(key=value, ...)."""
    if not (call := re.fullmatch(r"(.*)\(([^()]*)\)", text.strip())):
        return text, {}
    pairs = [each.partition("=") for each in call[2].split(",") if each.strip()]
    if not all(key.strip().isidentifier() and value.strip() for key, _, value in pairs):
        raise InvalidInput(f"a learner's parameters are written as NAME(key=value), not {text!r}")
    return call[1].strip(), {key.strip(): _value(value.strip()) for key, _, value in pairs}


def read_subjects(texts: list[str]) -> list[Any]:
    from verified_rates.rates.subjects import Subject

    return [Subject(*read_learner(text), name=text.rpartition(":")[2]) for text in texts]


def _value(text: str) -> object:
    for kind in int, float, Fraction:
        with suppress(ValueError, ZeroDivisionError):
            return kind(text)
    return _WORDS.get(text.lower(), text.strip("'\""))


@contextmanager
def in_options() -> Iterator[None]:
    """A message names the library's keywords, and here they are options."""
    try:
        yield
    except InvalidInput as error:
        message = str(error).replace("enclose=True", "--enclose")
        message = message.replace("use sampled_law", "sample with --runs 10000 (sampled_law)")
        message = _OPTIONS.sub(lambda found: f"--{found[1]}".replace("_", "-"), message)
        raise InvalidInput(message) from None


def printing_aside() -> redirect_stdout[Any]:
    """What a learner prints must not get into a table or JSON."""
    return redirect_stdout(sys.stderr)
