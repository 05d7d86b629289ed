"""The little markup of a manifest's prose and titles: ids in backticks, x_{ij} and x^{2}."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Callable, Iterable, Iterator

from verified_rates.catalogue import Erratum, Manifest
from verified_rates.catalogue.errata import GRADES, by_grade, tally

# Unicode lacks most subscripts.
_SCRIPT = re.compile(r"([_^])(?:\{([^{}]*)\}|(\w)\b)")
FIELDS = {"printed": "Printed", "witness": "Witness", "repair": "Repair"}


def marked_up(words: str, plain: Callable[[str], str], code: Callable[[str], str]) -> str:
    """`plain` escapes ordinary text, and `code` sets what stands in backticks."""

    def script(found: re.Match[str]) -> str:
        tag = "sub" if found[1] == "_" else "sup"
        return f"<{tag}>{_SCRIPT.sub(script, found[2] or found[3] or '')}</{tag}>"

    pieces = re.split(r"`([^`]+)`", words)
    return "".join(
        code(piece) if place % 2 else _SCRIPT.sub(script, plain(piece))
        for place, piece in enumerate(pieces)
    )


def errata_page(manifests: Iterable[Manifest]) -> str:
    """The errata of these papers, in Markdown."""
    return "\n\n".join(_paragraphs([each for each in manifests if each.errata])) + "\n"


def _paragraphs(papers: list[Manifest]) -> Iterator[str]:
    errata = [erratum for paper in papers for erratum in paper.errata]
    yield "# Errata\n\n<!-- Generated from the manifests by `make docs`. -->"
    fallen = sum(not erratum.survives for erratum in errata)
    yield _wrapped(
        f"There are {len(errata)} faults: {tally(errata)}. "
        + (f"The printed result survives all but {fallen}." if fallen else "Every result survives.")
        + " Where an entry's claim is `refuted`, the audit evaluates a witness and checks the"
        " repair on every run. The other entries are about ranges and wording, which the named"
        " claim mends. `verified-rates show ID` prints a claim."
    )
    yield "| grade | meaning |\n|---|---|\n" + "\n".join(
        f"| {meaning.singular} | {meaning.explanation} |" for meaning in GRADES.values()
    )
    for paper in papers:
        yield f"## {paper.name}"
        yield _wrapped(f"{paper.citation}: {tally(paper.errata)}. {paper.about}")
        yield from [_wrapped(f"**Notation.** {paper.notation}")] if paper.notation else []
        for members in by_grade(paper.errata).values():
            for erratum in members:
                yield from _entry(erratum)


def _entry(erratum: Erratum) -> Iterator[str]:
    yield f"### {_markdown(erratum.title)}"
    place = erratum.place[:1].upper() + erratum.place[1:]
    ids = ", ".join(f"`{key}`" for key in erratum.claims)
    yield _wrapped(f"**Where.** {place} ({ids}). **Grade:** {GRADES[erratum.grade].singular}.")
    yield from (
        _wrapped(f"**{label}.** {getattr(erratum, name)}") for name, label in FIELDS.items()
    )
    answer = "Yes" if erratum.survives else "No"
    yield _wrapped(f"**Does the result survive?** {answer}. {erratum.outcome}")


def _markdown(words: str) -> str:
    return marked_up(words, lambda plain: re.sub(r"(?<!\*)\*(?!\*)", r"\\*", plain), "`{}`".format)


def _wrapped(words: str) -> str:
    # A line that began with + or > would be a list or a quotation.
    glued = re.sub(r" (?=[+>|=-]|\d+[.)] )", "\0", _markdown(" ".join(words.split())))
    lines = textwrap.fill(glued, 100, break_long_words=False, break_on_hyphens=False)
    return lines.replace("\0", " ")
