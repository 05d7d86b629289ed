"""Finding results by the words that people use for them: "Lemma 4.4", "eq. (38)", "hoeffding".

A text becomes terms. A reference such as "Prop. 3.10" is one term, however it is abbreviated. A
document matches if it has every term of the query, and ranks by the fields that they are found in.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property

from verified_rates.catalogue.manifest import Manifest

# What can stand before a number, and the other ways in which it is written.
KINDS = {
    "theorem": "theorems thm th",
    "lemma": "lemmas lem",
    "proposition": "propositions prop",
    "corollary": "corollaries cor",
    "equation": "equations eq eqs eqn display formula inequality",
    "definition": "definitions def defn",
    "remark": "remarks rem rmk",
    "section": "sections sec sect",
    "example": "examples ex",
    "algorithm": "algorithms alg algo",
    "appendix": "app",
    "table": "tab",
    "step": "steps",
}
STOP_WORDS = frozenset({"a", "an", "and", "by", "et", "al", "for", "in", "of", "on", "s", "the"})
SHORTEST_PREFIX = 3

_KIND_OF = {short: kind for kind, others in KINDS.items() for short in (kind, *others.split())}
_WORD = re.compile(r"(?<![^\W\d_])[a-z]\.\d+(?:\.\d+)*|\d+(?:\.\d+)*|[^\W\d_]+")
_NUMBER = re.compile(r".*\d")


def terms(text: str) -> list[str]:
    """Case, accents, plurals and the choice between -ise and -ize make no difference."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    plain = re.sub(r"\((\d+)\)", r" equation \1 ", plain.replace("§", " section "))
    found: list[str] = []
    for word in _WORD.findall(plain):
        if found and found[-1] in _KIND_OF and (_NUMBER.match(word) or _is_appendix(found, word)):
            kind = _KIND_OF[found.pop()]
            if found and _KIND_OF.get(found[-1]) == kind:  # "eq. (38)" says it twice
                found.pop()
            word = f"{kind} {word}"
        found.append(word)
    return [_stem(word) for word in found if word not in STOP_WORDS]


def _is_appendix(before: list[str], word: str) -> bool:
    return _KIND_OF[before[-1]] == "appendix" and len(word) == 1


def _stem(word: str) -> str:
    if " " in word:
        return word
    word = re.sub(r"(?<=[iy])z", "s", word)
    return re.sub(r"(?<=...)(?<![siu])s$", "", re.sub(r"(?<=..)ies$", "y", word))


@dataclass(frozen=True)
class Document:
    """What a result can be found by. `printed` lists the names that its paper gives it.

    Among equal matches, a lower `standing` goes first.
    """

    key: str
    title: str = ""
    source: str = ""
    printed: Sequence[str] = ()
    context: str = ""
    standing: int = 0

    @cached_property
    def weights(self) -> dict[str, int]:
        """Each term, with the weight of the best field that has it."""
        # "Proof of Lemma 4.4" and "before (29)" point near a statement, and are not it.
        place = self.source.partition(", ")[2]
        is_itself = not place[:1].islower()
        fields = [
            (1, self.context),
            (2, self.source),
            (3, self.title),
            (4, " ; ".join([self.key, *self.printed, place if is_itself else ""])),
        ]
        return {part: weight for weight, text in fields for part in _with_parts(terms(text))}

    def score(self, query: Sequence[str]) -> int:
        """Zero unless every term is found. A word may be cut short, and a number may not."""
        scores = [
            2 * self.weights.get(term, 0) or max(self._completions(term), default=0)
            for term in query
        ]
        return sum(scores) if all(scores) else 0

    def _completions(self, term: str) -> Iterator[int]:
        if term.isalpha() and len(term) >= SHORTEST_PREFIX:
            yield from (weight for word, weight in self.weights.items() if word.startswith(term))


def _with_parts(found: Iterable[str]) -> Iterator[str]:
    for term in found:
        yield from {term, *term.split()}


def claim_document(
    claim_id: str, title: str, source: str, manifest: Manifest | None, notes: Iterable[str] = ()
) -> Document:
    """Main results stand first, then what is printed somewhere, then the steps of our proofs."""
    if manifest is None:
        return Document(claim_id, title, source, context=" ; ".join(notes))
    printed = [part.name for part in manifest.outline if claim_id in part.claims]
    main = [manifest.main_results[claim_id]] if claim_id in manifest.main_results else []
    context = " ; ".join([manifest.name, manifest.citation, *notes])
    return Document(claim_id, title, source, main + printed, context, (not main) + (not source))


def search(query: str, documents: Iterable[Document]) -> list[Document]:
    """Those that match, best first."""
    wanted, key = terms(query), query.strip().casefold()
    scored = [(document.score(wanted), document) for document in documents]
    scored.sort(
        key=lambda pair: (
            pair[1].key.casefold() != key,
            -pair[0],
            pair[1].standing,
            len(pair[1].key),
            pair[1].key,
        )
    )
    return [document for score, document in scored if score or document.key.casefold() == key]


def respelled(query: str, documents: Sequence[Document]) -> str | None:
    """A query that finds something, with each unknown word replaced by the nearest or dropped."""
    vocabulary = sorted({term for document in documents for term in document.weights})
    words = []
    for term in terms(query):
        is_known = any(document.score([term]) for document in documents)
        words += [term] if is_known else get_close_matches(term, vocabulary, 1, cutoff=0.75)
    return " ".join(words) if search(" ".join(words), documents) else None
