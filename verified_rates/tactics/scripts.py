"""Run a proof script, and have the kernel accept its result for the claim."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from verified_rates import kernel
from verified_rates.errors import InvalidInput
from verified_rates.kernel import Certificate
from verified_rates.logic import Claim, Sort, all_of
from verified_rates.logic.terms import substitute_sorts
from verified_rates.tactics.automatic import without_a_script
from verified_rates.tactics.connectives import split
from verified_rates.tactics.definedness import prove_defined
from verified_rates.tactics.inference import for_all
from verified_rates.tactics.proof import Derivation, Proof
from verified_rates.tactics.records import Step

Script = Callable[[Proof], object]


class ProofRecord(NamedTuple):
    certificate: Certificate
    steps: list[Step]
    derivations: list[Derivation]


def prove_claim(
    claim: Claim, script: Script | None = None, using: Sequence[Claim] = ()
) -> ProofRecord:
    """With no script, the claim must follow automatically from the claims in `using`."""
    __tracebackhide__ = True
    if script is None:
        prove_defined(claim, [])  # first, so that a division by zero is reported as that
        proof = without_a_script(claim, using)
    else:
        proof = Proof(claim, claim.given, claim.then, using)
        script(proof)
    return certified(proof)


def certified(proof: Proof) -> ProofRecord:
    """The kernel's certificate for a proof that has concluded its claim."""
    __tracebackhide__ = True
    claim = proof.claim
    given, shown = kernel.assume(all_of(*claim.given)), _conclusion(proof)
    for part in split(given):
        shown = kernel.modus_ponens(kernel.discharge(part.conclusion, shown), part)
    closed = for_all(claim.variables, kernel.discharge(given.conclusion, shown))
    defined = prove_defined(claim, proof.definedness_hints, proof.facts)
    return ProofRecord(
        Certificate(claim.statement, closed, defined), proof.steps, proof.derivations
    )


def disprove_claim(
    claim: Claim, script: Script, using: Sequence[Claim] = (), sorts: Mapping[Sort, Sort] = {}
) -> ProofRecord:
    """The script's goal is the negation of the closed statement, at `sorts` if it has any."""
    __tracebackhide__ = True
    proof = Proof(claim, [], ~substitute_sorts(claim.statement, sorts), using)
    script(proof)
    defined = prove_defined(claim, proof.definedness_hints, proof.facts)
    certificate = Certificate(claim.statement, _conclusion(proof), defined, false_at=sorts)
    return ProofRecord(certificate, proof.steps, proof.derivations)


def _conclusion(proof: Proof) -> kernel.Theorem:
    if proof.conclusion is None:
        raise InvalidInput(f"the proof of {proof.claim.id} must end with proof.conclude([...])")
    return proof.conclusion
