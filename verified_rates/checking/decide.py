"""One call that proves a claim, refutes it, or says that it could do neither."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, NoReturn

from verified_rates import kernel
from verified_rates.catalogue import as_claims
from verified_rates.checking.cases import Case, confirm_witness
from verified_rates.checking.closed_examples import (
    has_algebraic_example,
    has_example,
    has_example_with_functions,
    witness_beyond_evaluation,
    witnesses,
)
from verified_rates.checking.errors import NotEvaluable, NotRefuted, Undecided, Undefined
from verified_rates.checking.evaluation.instance import Instance
from verified_rates.checking.hypotheses import example_meeting
from verified_rates.checking.properties import run_property
from verified_rates.checking.steering.hunts import FULL
from verified_rates.errors import InvalidInput, TooLarge
from verified_rates.kernel import NotProved, Refused, SolverStopped
from verified_rates.logic import Claim, Term, all_of, term
from verified_rates.logic.definitions import core
from verified_rates.logic.premises import readings
from verified_rates.logic.statements import displayed_verdict
from verified_rates.tactics import StepFailed, prove_claim
from verified_rates.tactics.background import automatically
from verified_rates.tactics.definedness import prove_defined

_NO_VALUE = (NotEvaluable, TooLarge, Undecided)


@dataclass(frozen=True)
class Verdict:
    """`witness` maps each variable's name to its value, and each sort to its size.

    `rests_on` lists the claims in `using` that the proof cites. They are not checked here, so a
    proof that cites any is "conditional"; an audit checks them too. `steps` outlines a proof.
    """

    status: Literal["proved", "conditional", "refuted", "unknown"]
    witness: dict[Any, Any] | None = None
    reason: str = ""
    rests_on: tuple[str, ...] = ()
    steps: tuple[str, ...] = field(default=(), repr=False, compare=False)

    def __bool__(self) -> NoReturn:
        """Or else `assert decide(claim)` would pass on a refuted claim."""
        raise InvalidInput('a verdict has no truth value: write decide(claim).status == "proved"')

    def _repr_latex_(self) -> str:
        return displayed_verdict(self.status, self.witness or {}, self.reason, self.rests_on)


def decide(claim: Claim, *, using: Iterable[Claim | str] = ()) -> Verdict:
    """Raises `InvalidInput` if the claim may be undefined, or its hypotheses are contradictory."""
    if not isinstance(claim, Claim):
        raise InvalidInput(f"decide takes a Claim, not {claim!r}")
    lemmas = as_claims(using)
    prove_defined(claim, [])
    if not lemmas and (refuted := _refuted(claim, witnesses(claim, thorough=False))) is not None:
        return refuted
    try:
        record = prove_claim(claim, using=lemmas)
    except StepFailed as failure:
        return _refuted_or_unknown(claim, failure.model, str(failure))
    except SolverStopped as stopped:
        return _refuted_or_unknown(claim, {}, str(stopped), is_late=True)
    certificate = record.certificate
    # Tactics are not trusted, so what was shown and cited is read from the kernel's certificate.
    if certificate.statement is not claim.statement or not certificate.holds:
        raise Refused(f"the certificate is not a proof of {claim.id}")
    if not _says_something(claim):
        return Verdict("unknown", reason="it follows, but no example of its hypotheses was found")
    rests_on = tuple(lemma.id for lemma in lemmas if core(lemma.statement) in certificate.cited)
    steps = tuple(f"{step.statement}   [{step.name}]" for step in record.steps if step.name)
    return Verdict("conditional" if certificate.cited else "proved", rests_on=rests_on, steps=steps)


def _says_something(claim: Claim) -> bool:
    found = set()
    for reading in readings(claim):
        found.add(_is_consistent(reading))
        if True in found:
            return True
    if found == {None}:
        raise InvalidInput(f"the hypotheses of {claim.id} are contradictory, so it says nothing")
    return False


def _is_consistent(claim: Claim) -> bool | None:
    """None if the hypotheses are contradictory, and False if they only lack an example."""
    if has_example(claim) or has_algebraic_example(claim) or has_example_with_functions(claim):
        return True
    try:
        automatically(term(False), [kernel.assume(all_of(*claim.given))], quick="nonlinear")
    except NotProved as failure:
        for guess in _guesses(claim, failure.model):
            with suppress(*_NO_VALUE):
                if Case(claim, guess).unmet() is None:
                    return True
        # With no unknown but plain variables, the model is itself an example, if an irrational one.
        if failure.status == "sat" and all(
            atom.op == "variable" and not atom.sort.parts for atom in failure.model
        ):
            return True
    except SolverStopped:
        pass
    else:
        return None
    with suppress(*_NO_VALUE):
        return example_meeting(claim) is not None
    return False


def _refuted_or_unknown(
    claim: Claim, model: Mapping[Term, Fraction | bool], why: str, *, is_late: bool = False
) -> Verdict:
    # For numbers the likeliest places have been tried, and Z3 may have used most of the time.
    steps = FULL if claim.sorts else FULL // (8 if is_late else 2)
    verdict = _refuted(claim, _candidates(claim, model, steps))
    if verdict is None and (found := witness_beyond_evaluation(claim)) is not None:
        verdict = Verdict("refuted", *found)
    return Verdict("unknown", reason=why) if verdict is None else verdict


def _refuted(claim: Claim, guesses: Iterable[Instance]) -> Verdict | None:
    for guess in guesses:
        with suppress(NotRefuted, Undefined, *_NO_VALUE):
            description = confirm_witness(claim, guess).description
            sizes = {sort: guess.sizes[sort.name] for sort in claim.sorts}
            return Verdict("refuted", {**sizes, **guess.values}, description)
    return None


def _candidates(
    claim: Claim, model: Mapping[Term, Fraction | bool], steps: int
) -> Iterator[Instance]:
    yield from _guesses(claim, model)
    yield from witnesses(claim, thorough=True)
    with suppress(*_NO_VALUE):
        found = run_property(claim, control=False, steps=steps).counterexample
        if found is not None:
            yield found


def _guesses(claim: Claim, model: Mapping[Term, Fraction | bool]) -> Iterator[Instance]:
    """The model, simplest reading first."""
    if claim.sorts or any(name.sort.parts for name in claim.variables):
        return
    values = {name: model.get(name, Fraction(0)) for name in claim.variables}
    for reading in (_rounded(1), _rounded(10), _rounded(1000), Fraction):
        yield Instance({}, {k: v if isinstance(v, bool) else reading(v) for k, v in values.items()})


def _rounded(denominator: int) -> Callable[[Fraction], Fraction]:
    return lambda value: value.limit_denominator(denominator)
