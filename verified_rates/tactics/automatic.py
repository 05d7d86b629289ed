"""The proof of a claim that has no script."""

from collections.abc import Iterator, Sequence

from verified_rates import kernel
from verified_rates.kernel import NotProved, SolverStopped, Theorem
from verified_rates.logic import Claim, Sort
from verified_rates.logic.definitions import core
from verified_rates.logic.notation import conjuncts
from verified_rates.logic.terms import subterms
from verified_rates.tactics.attempts import about_numbers
from verified_rates.tactics.connectives import assumed
from verified_rates.tactics.failures import StepFailed
from verified_rates.tactics.proof import Proof
from verified_rates.tactics.records import Step

_MOST_SORTS = 4  # each copy of a lemma slows the step


def without_a_script(claim: Claim, using: Sequence[Claim]) -> Proof:
    __tracebackhide__ = True
    if using and (proof := _at_inferred_values(claim, using)):
        return proof
    proof = Proof(claim, claim.given, claim.then, using)
    if claim.sorts or using:
        cited = [fact for lemma in using for fact in _at_sorts_of(claim, lemma)]
        proof.conclude([*cited, *map(proof.cite, using)])
        return proof
    given = [part for condition in claim.given for part in conjuncts(core(condition))]
    try:
        fact, _, notes = about_numbers(claim.then, list(map(assumed, given)))
    except NotProved as failure:
        raise StepFailed("the conclusion", claim.then, failure, [claim.body], given) from None
    proof.conclude([fact])
    last = proof.steps[-1]._replace(by=tuple(range(len(notes))))
    proof.steps = [*(Step(*note, reason="analysis") for note in notes), last]
    return proof


def _at_inferred_values(claim: Claim, using: Sequence[Claim]) -> Proof | None:
    """As an author would try first: each lemma once, at the values that fit the goal."""
    proof = Proof(claim, claim.given, claim.then, using)
    try:
        with proof._guessing():
            facts = [proof.use(lemma) for lemma in using]
        with proof._guessing(len(using) > 1):
            proof.conclude(facts)
    except (StepFailed, SolverStopped):
        return None
    return proof


def _at_sorts_of(claim: Claim, lemma: Claim) -> Iterator[Theorem]:
    """The lemma, at each choice of sorts that gives its variables sorts that the claim has."""
    fact = kernel.cite(lemma.statement)
    present = dict.fromkeys(part.sort for part in subterms(core(claim.body)))
    choices: list[dict[Sort, Sort]] = [{}]
    for wanted in dict.fromkeys(name.sort for name in lemma.variables if name.sort.variables):
        tries = ((sort, dict(choice)) for choice in choices for sort in present)
        choices = [choice for sort, choice in tries if wanted.match(sort, choice)]
    yield fact
    yield from (kernel.instantiate_sorts(fact, choice) for choice in choices[:_MOST_SORTS])
