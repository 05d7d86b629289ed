"""Everything that a proof can use, as `verified-rates search` lists it."""

from __future__ import annotations

import inspect
from collections.abc import Iterable, Iterator
from textwrap import shorten
from typing import NamedTuple

from verified_rates import catalogue
from verified_rates.audit.wording import plural
from verified_rates.catalogue.modules import modules_of
from verified_rates.catalogue.search import Document, claim_document, respelled, search, terms
from verified_rates.errors import InvalidInput
from verified_rates.logic import Claim

LEMMAS = "verified_rates.tactics.lemmas"
_AFTER_PRINTED_CLAIMS = 2


class Listed(NamedTuple):
    document: Document
    kind: str
    usage: str


class Lemma(NamedTuple):
    """An elementary lemma: `from verified_rates.tactics.lemmas import topic`."""

    topic: str
    name: str
    parameters: str
    doc: str


def lemmas() -> Iterator[Lemma]:
    for module in modules_of(LEMMAS):
        topic = module.name.removeprefix(f"{LEMMAS}.")
        for name, value in vars(module.load()).items():
            if _gives_a_theorem(value) and value.__module__ == module.name and name[0] != "_":
                parameters = ", ".join(inspect.signature(value).parameters)
                yield Lemma(topic, name, parameters, " ".join((value.__doc__ or "").split()))


def _gives_a_theorem(value: object) -> bool:
    """One that `lemma` declared has a signature of its own."""
    returns = getattr(value, "__annotations__", {}).get("return")
    gives = getattr(returns, "__name__", returns) == "Theorem" or hasattr(value, "__signature__")
    return gives and callable(value) and not isinstance(value, type)


def _claims(yours: Iterable[Claim]) -> Iterator[Listed]:
    owners: dict[Claim, catalogue.Manifest | None] = dict.fromkeys(yours)
    owners |= {entry.claim: entry.manifest for entry in catalogue.entries()}
    for claim, manifest in owners.items():
        document = claim_document(claim.id, claim.title, claim.source, manifest, claim.differences)
        yield Listed(document, claim.expect if manifest else "yours", claim.source)


def tools() -> Iterator[Listed]:
    """The elementary lemmas and the tactics. The title of each is its statement or summary."""
    from verified_rates.tactics import Proof

    for topic, name, parameters, doc in lemmas():
        document = Document(f"{topic}.{name}", doc, standing=_AFTER_PRINTED_CLAIMS)
        yield Listed(document, "lemma", f"{LEMMAS}.{topic}.{name}({parameters})")
    for name, method in inspect.getmembers(Proof, inspect.isfunction):
        if not name.startswith("_"):
            summary = " ".join((inspect.getdoc(method) or "").partition("\n\n")[0].split())
            document = Document(f"proof.{name}", summary, standing=_AFTER_PRINTED_CLAIMS)
            yield Listed(document, "tactic", "")


def listing(query: str, yours: Iterable[Claim], limit: int) -> tuple[int, str]:
    """The number of results, and the best `limit` of them as text."""
    if not terms(query):
        raise InvalidInput(f"{query!r} has no word or number to search for")
    known = {id(each.document): each for each in (*_claims(yours), *tools())}
    documents = [each.document for each in known.values()]
    found = search(query, documents)
    if not found:
        other = respelled(query, documents)
        advice = f'Try "{other}".' if other else 'Try fewer words, or a number: "Lemma 4.4".'
        return 0, "\n".join([f'Nothing matches "{query}". {advice}', *catalogue.faults()])
    shown = [known[id(document)] for document in found[: limit or None]]
    width = max(len(each.document.key) for each in shown)
    lines = []
    for document, kind, usage in shown:
        lines.append(f"{document.key:{width}}  {kind:11}  {shorten(document.title, 160)}".rstrip())
        lines += [f"{'':{width + 15}}{usage}"] if usage else []
    if len(shown) < len(found):
        lines.append(f"and {plural(len(found) - len(shown), 'other')} (--limit 0 lists all)")
    return len(found), "\n".join(lines)
