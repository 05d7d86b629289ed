"""Tactics, which let a proof read like the paper's. None is trusted: each calls the kernel."""

from verified_rates.kernel import SolverStopped
from verified_rates.tactics.definedness import IllDefined
from verified_rates.tactics.failures import StepFailed
from verified_rates.tactics.interactive import OpenProof, open_proof
from verified_rates.tactics.proof import Proof
from verified_rates.tactics.scripts import ProofRecord, disprove_claim, prove_claim

__all__ = [
    "IllDefined",
    "OpenProof",
    "Proof",
    "ProofRecord",
    "SolverStopped",
    "StepFailed",
    "disprove_claim",
    "open_proof",
    "prove_claim",
]
