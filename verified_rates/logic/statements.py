"""A whole statement in text and LaTeX, as plain JSON: its variables, formulas and definitions."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from numbers import Rational
from typing import TYPE_CHECKING, Any

from verified_rates.logic.definitions import Definition
from verified_rates.logic.lines import blocks, lines
from verified_rates.logic.names import Names, definitions_in, mentions
from verified_rates.logic.sorts import Bool, Sort
from verified_rates.logic.styles import LATEX, TEXT, as_words, latex_name
from verified_rates.logic.terms import Term, term
from verified_rates.logic.typesetting import CUSTOMARY_SIZES, MAX_PARTS, Printer, latex

if TYPE_CHECKING:
    from verified_rates.logic.claims import Claim

Json = dict[str, Any]

_LINE = 56  # the symbols on a line of a paper


class Page:
    """Formulas that are read together, and so share their names and abbreviations."""

    def __init__(self, names: Names) -> None:
        self.names = names
        self.text, self.latex = Printer(TEXT, names), Printer(LATEX, names)

    def formula(self, root: Term) -> Json:
        """`where` defines the abbreviations in `latex`. The text has none, unless it is vast."""
        self.names.meet(root)
        lengths: dict[Term, int] = {}
        for part in mentions(root).parts:
            lengths[part] = 1 + sum(lengths[arg] for arg in part.args)
        if lengths[root] < MAX_PARTS // 4:
            text = self.text.whole(root)
        else:
            text, equations = self.text.abbreviated(root)
            text += f" where {'; '.join(equations)}" * bool(equations)
        source, where = self.latex.abbreviated(root)
        return {"text": text, "latex": source, "where": where}

    def typeset_within(self, words: str, *roots: Term) -> list[str]:
        """Words that quote parts of the terms, cut into words and LaTeX by turns."""
        found: dict[str, tuple[Term, str]] = {}
        for root in roots:
            texts, sources = (each.parts_of(root) for each in (self.text, self.latex))
            shown = (part for part in mentions(root).parts if id(part) in texts)
            found |= {texts[id(p)]: (p, sources[id(p)]) for p in shown if id(p) in sources}
        quoted = sorted((text for text in found if text in words and len(text) > 2), key=len)
        if not quoted:
            return [words]
        pieces = re.split(rf"(?<!\S)({'|'.join(map(re.escape, quoted[::-1]))})(?![^\s,:;])", words)
        equations: list[str] = []
        for place in range(1, len(pieces), 2):
            part, pieces[place] = found[pieces[place]]
            if not part.loose:
                pieces[place], where = self.latex.abbreviated(part)
                equations += where
        for place, source in enumerate(dict.fromkeys(equations)):
            pieces[-1:] = [pieces[-1] + (" and " if place else ", where "), source, ""]
        return pieces

    def declarations(self, variables: Iterable[Term]) -> list[Json]:
        alike: dict[Sort, list[Term]] = {}
        for name in sorted(variables, key=lambda name: name.sort.kind != "function"):
            alike.setdefault(name.sort, []).append(name)
        return [
            {"text": self.text.declaration(names), "latex": self.latex.declaration(names)}
            for names in alike.values()
        ]

    def definition(self, definition: Definition) -> Json:
        names = self.names.inside(definition)
        key = definition, *names.spellings.values(), *names.templates, *names.symbols.items()
        if key not in _described:
            if len(_described) > 1 << 12:
                _described.clear()
            page = Page(names)
            _described[key] = {
                "name": names.spellings[definition].name,
                "doc": definition.doc,
                "is_condition": definition.body.sort == Bool,
                "parameters": page.declarations(definition.parameters),
                "head": page.formula(definition(*definition.parameters)),
                "body": page.formula(definition.body),
            }
        return _described[key]


_described: dict[tuple[object, ...], Json] = {}


def page_of(claim: Claim, symbols: Mapping[str, str] = {}) -> Page:
    """A page on which the claim's own symbols have been named first."""
    page = Page(Names(symbols).meet(claim.body, sizes=CUSTOMARY_SIZES))
    for part in (*claim.given, claim.then):
        page.latex.abbreviated(part)
    return page


def stated(claim: Claim, symbols: Mapping[str, str] = {}) -> Json:
    page = Page(Names(symbols).meet(claim.body, sizes=CUSTOMARY_SIZES))
    constants = dict(sorted(claim.named_constants.items()))
    return {
        "constants": {name: str(claim.constants[name]) for name in constants},
        "sorts": [
            {
                "name": sort.name,
                "text": page.text.name(sort),
                "latex": page.latex.name(sort),
                "size": size.name if (size := page.names.sizes.get(sort)) else None,
            }
            for sort in claim.sorts
        ],
        "variables": page.declarations(claim.variables),
        "symbols": {
            name.data: {"latex": page.latex.name(name), "sort": _nested(name.sort)}
            for name in claim.variables
        },
        "constant_symbols": {
            name: {"text": page.text.whole(call), "latex": page.latex.whole(call)}
            for name, call in constants.items()
        },
        "given": [page.formula(condition) for condition in claim.given],
        "then": page.formula(claim.then),
        "definitions": [
            page.definition(definition)
            for definition in definitions_in(claim.body)
            if all(call.data is not definition for call in constants.values())
        ],
    }


def _nested(sort: Sort) -> list[object]:
    return [sort.kind, [_nested(part) for part in sort.parts], sort.name]


def named_values(statement: Json, style: str = "latex") -> list[str]:
    """The equations that give the statement's named sizes and constants."""
    symbols = statement.get("constant_symbols", {})
    return [
        *(f"{sort['size']} = |{sort[style]}|" for sort in statement["sorts"] if sort["size"]),
        *(
            f"{symbols[name][style] if name in symbols else latex_name(name)} = {value}"
            for name, value in statement["constants"].items()
        ),
    ]


def abbreviations(*formulas: Json) -> list[str]:
    return list(dict.fromkeys(each for formula in formulas for each in formula.get("where", ())))


def equation(definition: Json, style: str = "latex") -> str:
    sign = r"\;:\Leftrightarrow\;" if style == "latex" and definition.get("is_condition") else ":="
    return f"{definition['head'][style]} {sign} {definition['body'][style]}"


def indented(heading: str, entries: Iterable[str]) -> list[str]:
    """A heading over its entries, or nothing if there are none."""
    filled = [
        textwrap.fill(
            entry,
            100,
            initial_indent="  ",
            subsequent_indent="      ",
            break_long_words=False,
            break_on_hyphens=False,
        )
        for entry in entries
    ]
    return ["\n".join([heading, *filled])] if filled else []


def in_words(statement: Json, between: Sequence[str] = ()) -> str:
    """As plain text. `between` are paragraphs to go before the definitions."""
    names = [name["text"] for name in statement["variables"]]
    if statement["sorts"]:
        names.insert(0, f"nonempty finite sets {', '.join(s['text'] for s in statement['sorts'])}")
    given, then = [condition["text"] for condition in statement["given"]], statement["then"]["text"]
    for sort in statement["sorts"]:
        if sort["size"]:
            *given, then = (f.replace(f"|{sort['text']}|", sort["size"]) for f in (*given, then))
    parts = [
        *indented("For all", [";  ".join(names)] if names else []),
        *indented("if", given),
        *indented("then" if given else "it holds that", [then]),
        *indented("where", named_values(statement, "text")),
    ]
    definitions = (
        equation(entry, "text")
        + f",  for {';  '.join(name['text'] for name in entry['parameters'])}"
        * bool(entry["parameters"])
        for entry in statement["definitions"]
    )
    return "\n\n".join(["\n".join(parts), *between, *indented("Definitions", definitions)])


def broken(source: str) -> str:
    """LaTeX for a display, on as many lines as it needs."""
    rows = [r"\quad " * depth + line.strip() for depth, line in lines(blocks(source), _LINE)]
    return rows[0] if len(rows) == 1 else _aligned(rows)


def _aligned(rows: Iterable[str]) -> str:
    return "\\begin{aligned}\n  &" + " \\\\\n  &".join(rows) + "\n\\end{aligned}"


def _labelled(label: str, sources: Iterable[str]) -> Iterator[str]:
    for place, source in enumerate(sources):
        words = as_words(label)
        yield (rf"\hphantom{{{words}}}" if place else words) + rf"\;\; {broken(source)}"


def displayed_term(root: Term) -> str:
    """For a notebook."""
    shown = Page(Names()).formula(root)
    rows = [broken(shown["latex"]), *_labelled("where", shown["where"])]
    return rf"$\displaystyle {_aligned(rows) if shown['where'] else rows[0]}$"


def displayed_claim(claim: Claim) -> str:
    """For a notebook."""
    statement = stated(claim)
    declared = r";\;\; ".join(name["latex"] for name in statement["variables"])
    where = [*abbreviations(*statement["given"], statement["then"]), *named_values(statement)]
    rows = [
        as_words(f"{claim.id}: {claim.title}".removesuffix(": ")),
        *_labelled("for all", [declared] if declared else []),
        *_labelled("if", (given["latex"] for given in statement["given"])),
        *_labelled("then", [statement["then"]["latex"]]),
        *_labelled("where", where),
    ]
    return rf"$\displaystyle {_aligned(rows)}$"


def displayed_verdict(
    status: str, witness: Mapping[Any, Any], reason: str, rests_on: Sequence[str]
) -> str:
    """For a notebook."""
    values = (
        f"|{latex_name(key.name)}| = {value}"
        if isinstance(key, Sort)
        else f"{latex_name(str(key))} = {_value(value)}"
        for key, value in witness.items()
    )
    rows = [
        rf"\textbf{{{status}}}",
        *_labelled("at", values),
        *_labelled("rests on", map(as_words, rests_on)),
        *map(as_words, textwrap.wrap(reason, 90)),
    ]
    return rf"$\displaystyle {_aligned(rows)}$"


def _value(value: object) -> str:
    if isinstance(value, list | tuple):
        return f"({', '.join(map(_value, value))})"
    return latex(term(value)) if isinstance(value, Term | Rational) else as_words(str(value))  # type: ignore[arg-type]
