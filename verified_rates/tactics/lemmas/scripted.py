"""Lemmas that are proved as claims are, by a script."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import wraps
from typing import TYPE_CHECKING

from verified_rates import kernel
from verified_rates.kernel import Theorem
from verified_rates.logic import Claim, Term, all_of, implies
from verified_rates.tactics.inference import discharged
from verified_rates.tactics.lemmas.schemas import Lemma, lemma

if TYPE_CHECKING:
    from verified_rates.tactics.proof import Proof


def scripted(
    *parameters: Term, given: Sequence[Term] = (), then: Term
) -> Callable[[Callable[[Proof], Sequence[Theorem]]], Lemma]:
    """The lemma `given → then`. Its script returns the facts from which `then` follows."""

    def declare(script: Callable[[Proof], Sequence[Theorem]]) -> Lemma:
        @wraps(script)
        def derive() -> Theorem:
            from verified_rates.tactics.proof import Proof  # whose steps use these lemmas

            proof = Proof(Claim(script.__name__, given=given, then=then), given, then, [])
            shown = proof.have(then, script(proof), name=f"the lemma {script.__name__}")
            statement = implies(all_of(*given), then) if given else then
            return kernel.arithmetic(statement, [discharged(shown)])

        return lemma(*parameters)(derive)

    return declare
