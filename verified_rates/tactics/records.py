"""What a proof keeps of each step, for the ledger and the report. None of it is trusted."""

from typing import NamedTuple

from verified_rates.logic import Term


class Step(NamedTuple):
    """A fact as its author would write it, and the reason for it."""

    name: str
    statement: Term
    assuming: tuple[Term, ...] = ()  # the open blocks' conditions, as written
    reason: str = "have"  # the tactic
    lemma: str = ""  # what `use` or `cite` applied: a claim's id or an elementary lemma's name
    values: tuple[tuple[str, Term], ...] = ()  # for the variables that do not stand for themselves
    by: tuple[int, ...] = ()  # the positions of the earlier steps that it was shown from
    lemmas: tuple[str, ...] = ()  # the elementary lemmas and laws that it was handed
    bookkeeping: bool = False  # it restates what was known, so a reader can skip it
