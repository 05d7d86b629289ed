"""The kernel's laws and the elementary lemmas, to which a proof's steps link."""

from textwrap import shorten
from typing import NamedTuple

from markupsafe import Markup, escape

from verified_rates.audit.listing import tools
from verified_rates.audit.report.mathml import mathml
from verified_rates.catalogue.search import Document
from verified_rates.kernel.laws import LAWS
from verified_rates.logic.typesetting import latex


class Lemma(NamedTuple):
    """`title` is short enough for a step's reason. Only those with a `document` are searched."""

    title: str
    statement: Markup
    document: Document | None = None


def elementary() -> dict[str, Lemma]:
    """By the name under which a step records each."""
    laws = {
        f"law.{name}": Lemma(f"the law “{name.replace('_', ' ')}”", mathml(latex(law)))
        for name, law in LAWS.items()
    }
    return laws | {
        document.key: Lemma(_title(document), escape(document.title), document)
        for document, kind, _ in tools()
        if kind == "lemma"
    }


def _title(document: Document) -> str:
    sentence = document.title.partition(". ")[0].removesuffix(".")
    return shorten(sentence, 70, placeholder=" …") or document.key
