"""The one-liners that put a claim before pytest. Making one runs nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NoReturn

from verified_rates.audit.declarations import declare, require_the_plugin, settle
from verified_rates.catalogue.index import listed
from verified_rates.errors import InvalidInput
from verified_rates.logic import Claim, Sort

__all__ = ["check", "disprove", "exhaust", "prove", "refute", "verify"]

Kind = Literal["proof", "disproof", "property", "witness", "exhaustive"]
Script = Callable[[Any], object]
Cited = Iterable[Claim | str]

_MISPLACED = (
    "this line runs nothing by itself: at the top level of a test file, write "
    "test_name = verify(claim), or call decide(claim) for a verdict now"
)


@dataclass(frozen=True, eq=False)
class Check:
    """One piece of evidence to be gathered about a claim, as one pytest item."""

    kind: Kind
    claim: Claim
    script: Script | None = None
    using: tuple[Claim | str, ...] = ()
    options: Mapping[str, Any] = field(default_factory=dict)
    uninformative: str = ""
    beside_a_proof: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.claim, Claim):
            hint = f": write lookup({self.claim!r})" if isinstance(self.claim, str) else ""
            raise InvalidInput(
                f"expected a Claim, not the {type(self.claim).__name__} {self.claim!r}{hint}"
            )
        for cited in self.using:
            if not isinstance(cited, Claim | str):
                raise InvalidInput(
                    f"expected a Claim or an id, not the {type(cited).__name__} {cited!r}"
                )

    @property
    def is_deduction(self) -> bool:
        return self.kind in ("proof", "disproof")


class Checks:
    """What a one-liner returns. As a decorator, it takes the function as the proof's script."""

    __name__ = "checks"  # pytest puts its marks on whatever can be called and has a name

    def __init__(self, *parts: Check) -> None:
        self.parts = parts
        self.pytestmark: list[Any] = []
        what = f"the {parts[0].kind} of {parts[0].claim.id}"
        self.declaration = declare(self, what, _MISPLACED, depth=2)
        require_the_plugin(self.declaration)

    def __bool__(self) -> NoReturn:
        raise InvalidInput(_MISPLACED)

    def __call__(self, script: Script | None = None) -> Checks:
        first, *others = self.parts
        if script is None:
            raise InvalidInput(_MISPLACED)
        if not callable(script) or isinstance(script, Checks):
            raise InvalidInput(f"the script of {first.claim.id} must be a function of the proof")
        if not first.is_deduction or first.script is not None:
            raise InvalidInput(f"this {first.kind} of {first.claim.id} takes no script")
        made = Checks(replace(first, script=script), *others)
        made.pytestmark = [*self.pytestmark, *getattr(script, "pytestmark", ())]
        settle(self)
        return made


def prove(claim: Claim, *, using: Cited = (), example: object = None) -> Checks:
    """Prove the claim: automatically, or by the script that this decorates.

    `using` lists the claims, or their ids, that the proof may cite. `example` is an instance that
    meets the hypotheses, for when none can be generated.
    """
    return Checks(Check("proof", claim, None, listed(using), {"example": example}))


def disprove(claim: Claim, *, using: Cited = (), sorts: Mapping[Sort, Sort] = {}) -> Checks:
    """Prove the claim's negation, at `sorts` if given, by the script that this decorates."""
    return Checks(Check("disproof", claim, None, listed(using), {"sorts": sorts}))


def check(claim: Claim, *, uninformative: str = "", **options: Any) -> Checks:
    """Evaluate the claim on generated instances. The options are those of `run_property`.

    `uninformative` says why no instance small enough to compute is informative. Only a claim with
    a proof may say so, and the ledger shows it.
    """
    return Checks(Check("property", claim, options=options, uninformative=uninformative))


def refute(claim: Claim, *, witness: object, undefined: bool = False) -> Checks:
    """Evaluate the claim on a pinned instance, where it must be false, or else `undefined`."""
    return Checks(Check("witness", claim, options={"instance": witness, "undefined": undefined}))


def exhaust(claim: Claim, **options: Any) -> Checks:
    """Check every instance up to a size. The options are those of `check_exhaustively`."""
    return Checks(Check("exhaustive", claim, options=options))


def verify(
    claim: Claim,
    *,
    using: Cited = (),
    proof: Script | None = None,
    example: object = None,
    uninformative: str = "",
    **options: Any,
) -> Checks:
    """`prove` and `check` together. The script is `proof`, or the function that this decorates."""
    return Checks(
        Check("proof", claim, proof, listed(using), {"example": example}),
        Check("property", claim, None, (), options, uninformative, beside_a_proof=True),
    )
