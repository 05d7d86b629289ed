"""A proof that is built one step at a time, at a prompt or in a notebook."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import zip_longest

from verified_rates.catalogue import as_claim, as_claims, lookup
from verified_rates.errors import InvalidInput
from verified_rates.kernel import Certificate, Theorem
from verified_rates.logic import Claim, Term
from verified_rates.logic.definitions import core
from verified_rates.logic.statements import abbreviations, broken, displayed_term, page_of
from verified_rates.logic.styles import as_words
from verified_rates.tactics.proof import Proof
from verified_rates.tactics.scripts import certified

_INDENT = r"\quad "


@dataclass(frozen=True, repr=False)
class Finished:
    """The kernel has accepted the proof. Only a test run checks the claims that it `cites`."""

    claim: Claim
    certificate: Certificate
    cites: tuple[str, ...]

    def __repr__(self) -> str:
        lemmas = f" and {', '.join(self.cites)}" if self.cites else ""
        using = f", using={list(self.cites)}" if self.cites else ""
        return (
            f"{self.claim.id} follows from its hypotheses{lemmas}. "
            f"For a verdict, put the steps under @verify(claim{using})."
        )


class OpenProof(Proof):
    """A `Proof` that shows its facts and its goal. A step that fails leaves it as it was."""

    def __init__(self, claim: Claim, using: Sequence[Claim]) -> None:
        super().__init__(claim, claim.given, claim.then, using)
        self._blocks: list[AbstractContextManager[Theorem]] = []

    def __getitem__(self, number: int) -> Theorem:
        """The fact that is shown under this number, or with −1 the last."""
        if not 0 < abs(number) <= len(self.facts):
            raise IndexError(f"there is no step {number}: the proof has {len(self.facts)}")
        return self.facts[number - (number > 0)]

    def assume(self, condition: Term, *, some: Sequence[Term] = ()) -> Theorem:
        """Begin what `with proof.assuming(condition):` does in a script. `leave` ends it."""
        block = self.assuming(condition, some=some)
        assumption = block.__enter__()
        self._blocks.append(block)
        return assumption

    def leave(self) -> None:
        """End the latest `assume`. Its facts now read `condition → fact`."""
        if not self._blocks:
            raise InvalidInput("nothing is assumed")
        self._blocks.pop().__exit__(None, None, None)

    def undo(self) -> None:
        """Forget the last step, with the notes on how it was shown."""
        if not self.facts:
            raise InvalidInput("there is no step to undo")
        steps, facts, last = self.steps, self.facts, self.facts[-1]
        del steps[-1], facts[-1]
        while facts and facts[-1] is last and steps[-1].reason == "analysis":
            del steps[-1], facts[-1]
        self._positions = {fact: place for place, fact in enumerate(facts)}
        self._used = {facts[place] for step in steps for place in step.by}
        self._spent &= self._used
        if self.conclusion is last:
            self.conclusion = None

    def qed(self) -> Finished:
        """Conclude, if that is still to do, and have the kernel check the whole."""
        __tracebackhide__ = True
        if self._blocks:
            raise InvalidInput(f"{self._assumed[-1]} is still assumed: call `leave` first")
        if self.conclusion is None:
            self.conclude()
        certificate = certified(self).certificate
        cited = (each.id for each in self._using if core(each.statement) in certificate.cited)
        return Finished(self.claim, certificate, tuple(cited))

    def _listed(self, lemma: Claim | str) -> Claim:
        """Any claim may be cited here, and `qed` says which were."""
        ids = [each.id for each in self._using]
        if isinstance(lemma, str) and lemma not in ids:
            self._using.append(lookup(lemma))
        elif isinstance(lemma, Claim) and lemma not in self._using:
            self._using.append(lemma)
        return super()._listed(lemma)

    def _rows(self) -> Iterator[tuple[str, int, Term, str]]:
        """A label, the depth of assumptions, a formula, and a remark."""
        yield from (("given", 0, condition, "") for condition in self._given)
        before: Sequence[Term] = ()

        def entered(conditions: Sequence[Term]) -> Iterator[tuple[str, int, Term, str]]:
            for depth, condition in enumerate(conditions):
                if any(
                    a is not b for a, b in zip_longest(before[: depth + 1], conditions[: depth + 1])
                ):
                    yield "assume", depth, condition, ""

        for number, step in enumerate(self.steps, 1):
            if step.reason != "analysis":
                yield from entered(step.assuming)
                earlier = [f"({k + 1})" for k in step.by if self.steps[k].reason != "analysis"]
                sources = ", ".join(filter(None, [step.lemma, *step.lemmas, *earlier]))
                remark = "; ".join(filter(None, [step.name, sources and f"by {sources}"]))
                yield f"({number})", len(step.assuming), step.statement, remark
                before = step.assuming
        yield from entered(self._assumed)
        if self.conclusion is None:
            yield "goal", 0, self.goal, ""

    def __repr__(self) -> str:
        lines = (
            f"{label:>7}  {'  ' * depth}{formula}{remark and f'    [{remark}]'}"
            for label, depth, formula, remark in self._rows()
        )
        return "\n".join([self.claim.id, *lines])

    def _repr_latex_(self) -> str:
        page = page_of(self.claim)
        rows = [(label, depth, page.formula(f), remark) for label, depth, f, remark in self._rows()]
        typeset = [(label, depth, f["latex"], remark) for label, depth, f, remark in rows]
        typeset += [("where", 0, each, "") for each in abbreviations(*(row[2] for row in rows))]
        lines = r" \\ ".join(
            rf"{as_words(label)}\;\; & {_INDENT * depth}{broken(source)} && {as_words(remark)}"
            for label, depth, source, remark in typeset
        )
        return rf"$\displaystyle \begin{{aligned}} {lines} \end{{aligned}}$"


def open_proof(claim: Claim | str, using: Iterable[Claim | str] = ()) -> OpenProof:
    """Begin a proof at a prompt. Its steps may cite `using`, and any installed claim by its id."""
    proof = OpenProof(as_claim(claim), as_claims(using))
    # A theorem keeps only its meaning, so a notebook asks the proof how it was written.
    if (shell := getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()) is not None:
        formatters = shell.display_formatter.formatters
        formatters["text/latex"].for_type(Theorem, lambda f: displayed_term(proof.statement(f)))
        formatters["text/plain"].for_type(
            Theorem, lambda fact, printer, _: printer.text(str(proof.statement(fact)))
        )
    return proof
