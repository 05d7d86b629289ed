"""A claim: one statement, which is proved, tested and typeset."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Literal, get_args

from verified_rates.errors import InvalidInput, TooLarge
from verified_rates.logic.binders import LocalName
from verified_rates.logic.definitions import core
from verified_rates.logic.digest import digest
from verified_rates.logic.names import Names
from verified_rates.logic.notation import all_of, forall, implies
from verified_rates.logic.probability import empirical
from verified_rates.logic.sorts import Bool, Sort
from verified_rates.logic.terms import (
    MAX_NESTING,
    MAX_VARIABLES,
    Term,
    sort_variables,
    subterms,
    term,
)

Status = Literal["proved", "conditional", "checked", "tested", "cited", "refuted", "unknown"]

MAX_DIGITS = 4000  # Python refuses to print integers that are not much longer
_TOO_LONG = 10**MAX_DIGITS


@dataclass(frozen=True, eq=False, repr=False)
class Claim:
    """For all finite sorts and all values of the variables, `given` implies `then`.

    `expect` is the status that an audit must find. `source` says where the claim is printed,
    `differences` how this statement departs from print, and `repair` which claim replaces a
    refuted one. Making a claim runs no solver.
    """

    id: str
    _: KW_ONLY
    given: Sequence[Term] = ()
    then: Term
    title: str = ""
    source: str = ""
    differences: Sequence[str] = ()
    expect: Status = "proved"
    repair: str | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.id, str) or self.id.split() != [self.id]:
            raise InvalidInput(f"a claim's id is a name without spaces, not {self.id!r}")
        if isinstance(self.given, Term) or isinstance(self.differences, str):
            raise InvalidInput(f"{self.id}: `given` and `differences` are lists")
        if self.expect not in get_args(Status):
            raise InvalidInput(f"{self.id}: expect must be one of {', '.join(get_args(Status))}")
        # A hypothesis may rely on earlier ones to be defined, so those that always are go first.
        given = sorted(map(term, self.given), key=_may_be_undefined)
        object.__setattr__(self, "given", tuple(given))
        object.__setattr__(self, "then", term(self.then))
        for part in (*self.given, self.then):
            if part.sort != Bool:
                raise InvalidInput(f"{self.id}: {part} is a {part.sort}, not a condition")
        numbers = (part.data for part in subterms(self.body) if part.op == "number")
        if any(max(abs(x.numerator), x.denominator) >= _TOO_LONG for x in numbers):
            raise TooLarge(f"{self.id}: a number has more than {MAX_DIGITS:,} digits")
        if self.body.height > MAX_NESTING:
            raise TooLarge(f"{self.id} is nested more than {MAX_NESTING} deep; name its parts")
        if len(self.variables) > MAX_VARIABLES:
            raise TooLarge(
                f"{self.id} has {len(self.variables)} variables, and the limit is {MAX_VARIABLES}: "
                "make them the values of one function on a finite sort"
            )
        names = [name.data for name in self.variables]
        for name in names:
            if isinstance(name, LocalName):
                raise InvalidInput(f"{self.id}: {name} is used outside the lambda that binds it")
            if names.count(name) > 1:
                raise InvalidInput(f"{self.id}: two variables of different sorts are named {name}")

    @cached_property
    def body(self) -> Term:
        return implies(all_of(*self.given), self.then)

    @cached_property
    def variables(self) -> tuple[Term, ...]:
        return tuple(sorted(self.body.free, key=lambda name: name.data))

    @cached_property
    def sorts(self) -> tuple[Sort, ...]:
        return tuple(sorted(sort_variables(self.body)))

    @cached_property
    def statement(self) -> Term:
        """The closed formula."""
        return forall(self.variables, self.body)

    @cached_property
    def digest(self) -> str:
        return digest(self.statement)

    @cached_property
    def named_constants(self) -> dict[str, Term]:
        """The constants that the statement mentions, as printed: a namesake has a prime."""
        calls = (part for part in subterms(self.body) if part.op == "call" and not part.args)
        numbers = [call for call in calls if call.data.body.op == "number"]
        spellings = Names().meet(self.body).spellings if numbers else {}
        return {spellings[call.data].name: call for call in numbers}

    @cached_property
    def constants(self) -> dict[str, Fraction]:
        return {name: call.data.body.data for name, call in self.named_constants.items()}

    def __repr__(self) -> str:
        named = "".join(f", {name} = {value}" for name, value in self.constants.items())
        return f"<Claim {self.id}: {self.body if self.given else self.then}{named}>"

    def __str__(self) -> str:
        from verified_rates.logic.statements import in_words, stated  # display only

        return f"{self.id}\n{in_words(stated(self))}"

    def _repr_latex_(self) -> str:
        from verified_rates.logic.statements import displayed_claim

        return displayed_claim(self)


@lru_cache(maxsize=1 << 12)
def _may_be_undefined(condition: Term) -> bool:
    return any(
        part.op in ("sqrt", "log")
        or (part.op == "inverse" and part.args[0].op != "number")
        # `empirical` divides only by the size of a sort.
        or (part.op == "call" and part.data is not empirical and _may_be_undefined(part.data.body))
        for part in subterms(core(condition))
    )
