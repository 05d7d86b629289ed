"""A described claim, written out for the terminal or for a paper."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from verified_rates.audit.descriptions import Json
from verified_rates.logic.statements import (
    abbreviations,
    broken,
    equation,
    in_words,
    indented,
    named_values,
)
from verified_rates.logic.styles import escape_latex, width

_INLINE = 40


def stands_alone(hypothesis: str) -> bool:
    """In a list, a long one is hard to find, and a quantifier would seem to cover the next."""
    return width(hypothesis) > _INLINE or hypothesis.startswith((r"\forall", r"\exists"))


def as_text(claim: Json) -> str:
    repair = f", and repaired by {claim['repair']}" if claim["repair"] else ""
    heading = [
        f"{claim['id']}: {claim['title']}".rstrip(": "),
        claim["source"],
        f"Expected to be {claim['expect']}{repair}; `verified-rates audit {claim['id']}` checks.",
    ]
    differences = indented("Differences from print", (f"- {x}" for x in claim["differences"]))
    return "\n".join(filter(None, heading)) + "\n\n" + in_words(claim, differences)


def as_latex(claim: Json) -> str:
    """A `theorem` environment. It needs amsmath, amssymb and a \\newtheorem{theorem}."""
    # pdfLaTeX stops at most Unicode, so such a title stays in a comment.
    title = escape_latex(
        claim["title"] if claim["title"].isascii() and claim["title"] else claim["id"]
    )
    notes = [f"{claim['id']} {claim['title']}", claim["source"], *claim["differences"]]
    if claim["expect"] == "refuted":
        notes.append("This statement is false as it stands.")
    lines = [f"% {' '.join(note.split())}" for note in notes if note]
    lines.append(rf"\begin{{theorem}}[{{{title}}}]")
    if claim["sorts"]:
        kind = "nonempty finite sets" if len(claim["sorts"]) > 1 else "a nonempty finite set"
        lines.append(f"Let {_inline(sort['latex'] for sort in claim['sorts'])} be {kind}.")
    if named := named_values(claim):
        lines.append(f"Put {_inline(named)}.")
    if claim["variables"]:
        lines.append(f"Let {_inline(name['latex'] for name in claim['variables'])}.")
    given = [each["latex"] for each in claim["given"]]
    if short := [source for source in given if not stands_alone(source)]:
        lines.append(f"Suppose that {_inline(short)}.")
    if long := [source for source in given if source not in short]:
        lines += ["Suppose also that" if short else "Suppose that", *map(_displayed, long)]
    lines += ["Then", _displayed(claim["then"]["latex"]), *_where(*claim["given"], claim["then"])]
    lines.append(r"\end{theorem}")
    for entry in claim["definitions"]:
        declared = _inline(name["latex"] for name in entry.get("parameters", ()))
        lines += [f"Here, for {declared}," if declared else "Here", _displayed(equation(entry))]
        lines += _where(entry["body"])
    return "\n".join(lines)


def _inline(sources: Iterable[str]) -> str:
    return ", ".join(f"${source}$" for source in sources)


def _displayed(source: str) -> str:
    return rf"\[ {broken(source)} \]"


def _where(*formulas: Json) -> Iterator[str]:
    for place, source in enumerate(abbreviations(*formulas)):
        yield from ["and" if place else "where", _displayed(source)]
