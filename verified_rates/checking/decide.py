"""One call that proves a claim, refutes it, or says that it could do neither."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, NoReturn

from verified_rates import kernel
from verified_rates.catalogue import as_claims
from verified_rates.checking.cases import Case, confirm_witness
from verified_rates.checking.errors import NotEvaluable, NotRefuted, Undecided
from verified_rates.checking.evaluation.instance import Instance
from verified_rates.checking.hypotheses import example_meeting
from verified_rates.checking.properties import run_property
from verified_rates.errors import InvalidInput, TooLarge
from verified_rates.kernel import NotProved, Refused, SolverStopped
from verified_rates.logic import Claim, Term, all_of, sqrt, term
from verified_rates.logic.definitions import core
from verified_rates.logic.premises import readings
from verified_rates.logic.statements import displayed_verdict
from verified_rates.tactics import StepFailed, prove_claim
from verified_rates.tactics.background import automatically

_SEARCHED_CASES = 200
_NO_VALUE = (NotEvaluable, TooLarge, Undecided)


@dataclass(frozen=True)
class Verdict:
    """`witness` maps each variable's name to its value, and each sort to its size.

    `rests_on` lists the claims in `using` that the proof cites. They are not checked here, so a
    proof that cites any is "conditional"; an audit checks them too.
    """

    status: Literal["proved", "conditional", "refuted", "unknown"]
    witness: dict[Any, Any] | None = None
    reason: str = ""
    rests_on: tuple[str, ...] = ()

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
    try:
        certificate = prove_claim(claim, using=lemmas).certificate
    except StepFailed as failure:
        return _refuted_or_unknown(claim, failure.model, str(failure))
    except SolverStopped as stopped:
        return _refuted_or_unknown(claim, {}, str(stopped))
    # Tactics are not trusted, so what was shown and cited is read from the kernel's certificate.
    if certificate.statement is not claim.statement or not certificate.holds:
        raise Refused(f"the certificate is not a proof of {claim.id}")
    if not _says_something(claim):
        return Verdict("unknown", reason="it follows, but no example of its hypotheses was found")
    rests_on = tuple(lemma.id for lemma in lemmas if core(lemma.statement) in certificate.cited)
    return Verdict("conditional" if certificate.cited else "proved", rests_on=rests_on)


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
    try:
        automatically(term(False), [kernel.assume(all_of(*claim.given))])
    except NotProved as failure:
        for guess in _guesses(claim, failure.model):
            with suppress(*_NO_VALUE):
                if Case(claim, guess).unmet() is None:
                    return True
        # With no unknown but plain variables, the model is itself an example, if an irrational one.
        is_exact = failure.status == "sat" and all(
            atom.op == "variable" and not atom.sort.parts for atom in failure.model
        )
        with suppress(*_NO_VALUE):
            return is_exact or example_meeting(claim) is not None
        return False
    return None


def _refuted_or_unknown(claim: Claim, model: Mapping[Term, Fraction | bool], why: str) -> Verdict:
    for guess in _candidates(claim, model):
        with suppress(NotRefuted, *_NO_VALUE):
            description = confirm_witness(claim, guess).description
            sizes = {sort: guess.sizes[sort.name] for sort in claim.sorts}
            return Verdict("refuted", {**sizes, **guess.values}, description)
    return Verdict("unknown", reason=why)


def _candidates(claim: Claim, model: Mapping[Term, Fraction | bool]) -> Iterator[Instance]:
    yield from _guesses(claim, model)
    with suppress(*_NO_VALUE):
        found = run_property(claim, control=False, cases=_SEARCHED_CASES).counterexample
        if found is not None:
            yield found


def _guesses(claim: Claim, model: Mapping[Term, Fraction | bool]) -> Iterator[Instance]:
    """The model, simplest reading first. The last reads each rounded value as a square root."""
    if claim.sorts or any(name.sort.parts for name in claim.variables):
        return
    values = {name: model.get(name, Fraction(0)) for name in claim.variables}
    for reading in (_rounded(1), _rounded(10), _rounded(1000), Fraction, _as_root):
        yield Instance({}, {k: v if isinstance(v, bool) else reading(v) for k, v in values.items()})


def _rounded(denominator: int) -> Callable[[Fraction], Fraction]:
    return lambda value: value.limit_denominator(denominator)


def _as_root(value: Fraction) -> Term:
    root = sqrt((value**2).limit_denominator(10**6))
    return root if value >= 0 else -root
