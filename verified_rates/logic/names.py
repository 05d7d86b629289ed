"""One name for each thing on a page, so that different things never print alike."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from verified_rates.logic.definitions import Definition
from verified_rates.logic.notation import indicator, larger, maximum, minimum, smaller
from verified_rates.logic.sorts import Sort
from verified_rates.logic.styles import TEXT, Style, as_words, glyphs, latex_name, text_name
from verified_rates.logic.templates import SLOT, leading_symbol, skeleton
from verified_rates.logic.terms import Term, subterms

BUILT_IN = (indicator, larger, smaller, maximum, minimum)
_RESERVED = {"exp", "log", "max", "min", "true", "false", "if", "then", "else", "some", "with"}


class Spelling(NamedTuple):
    name: str
    text: str
    latex: str

    def of(self, style: Style) -> str:
        return self.text if style is TEXT else self.latex


@lru_cache(maxsize=1 << 12)
def spelt(name: str) -> Spelling:
    return Spelling(name, text_name(name), latex_name(name))


class _Mentions(NamedTuple):
    parts: tuple[Term, ...]
    sorts: frozenset[Sort]
    definitions: tuple[Definition, ...]


@lru_cache(maxsize=1 << 12)
def mentions(root: Term) -> _Mentions:
    """Printing asks for these many times over."""
    parts = tuple(subterms(root))
    calls = dict.fromkeys(part.data for part in parts if part.op in ("call", "shortcut"))
    sorts = frozenset[Sort]().union(*(sort.variables for sort in {part.sort for part in parts}))
    return _Mentions(parts, sorts, tuple(call for call in calls if call not in BUILT_IN))


def is_e(part: Term) -> bool:
    return part.op == "exp" and part.args[0].op == "number" and part.args[0].data == 1


def sorts_in(*roots: Term) -> frozenset[Sort]:
    return frozenset[Sort]().union(*(mentions(root).sorts for root in roots))


def definitions_in(*roots: Term) -> list[Definition]:
    """Those that the terms use, directly and then through other definitions."""
    found = dict.fromkeys(call for root in roots for call in mentions(root).definitions)
    pending = list(found)
    for definition in pending:
        new = [call for call in mentions(definition.body).definitions if call not in found]
        found |= dict.fromkeys(new)
        pending += new
    return pending


class Names:
    """Whatever is met first keeps its name, and a later namesake gets a prime.

    Variables go first, since a witness calls them by name.
    """

    def __init__(self, symbols: Mapping[str, str] = {}) -> None:
        self.symbols = symbols  # the LaTeX that a paper has for some names
        self.spellings: dict[Term | Sort | Definition, Spelling] = {}
        self.sizes: dict[Sort, Spelling] = {}
        self.has_e = False  # whether that letter is kept for exp(1)
        self.templates: dict[Definition, str] = {}  # those that can be told from all else here
        self.taken = _RESERVED | {"Bool", "ℝ"}
        self._texts: set[str] = set()
        self._skeletons: set[str] = set()
        self._functions: set[str] = set()

    def meet(self, *roots: Term, sizes: Mapping[Sort, str] | None = None) -> Names:
        """Name all that the terms mention. `sizes` offers letters, as n for |I|."""
        free = frozenset[Term]().union(*(root.free for root in roots))
        for name in sorted(free.difference(self.spellings), key=_precedence):
            spelling = self._give(name, str(name.data))
            if name.sort.kind == "function":
                self._functions.add(glyphs(spelling.latex))
        sorts = sorts_in(*roots)
        for sort in sorted(sorts.difference(self.spellings)):
            self._give(sort, sort.name)
        definitions = [each for each in definitions_in(*roots) if each not in self.spellings]
        for definition in definitions:
            spelling = self._give(definition, definition.name)
            if not definition.latex:
                self._functions.add(glyphs(spelling.latex))
        for definition in definitions:
            if definition.latex and self._claim_template(definition.latex):
                self.templates[definition] = definition.latex
        for sort, letter in (sizes or {}).items():
            if sort in sorts and sort not in self.sizes and self.is_free(spelt(letter)):
                self.sizes[sort] = self.reserve(spelt(letter))
        if self.is_free(spelt("e")) and any(is_e(p) for r in roots for p in mentions(r).parts):
            self.reserve(spelt("e"))
            self.has_e = True
        return self

    def inside(self, definition: Definition) -> Names:
        """For the definition's own text, whose variables and sorts are its parameters'."""
        inner = Names(self.symbols)
        for other in (definition, *definitions_in(definition.body)):
            inner.spellings[other] = inner.reserve(self.spellings[other])
            if other in self.templates:
                inner.templates[other] = self.templates[other]
        return inner.meet(definition(*definition.parameters), definition.body)

    def spelt(self, name: str) -> Spelling:
        stem = name.rstrip("′")
        if stem not in self.symbols:
            return spelt(name)
        return spelt(name)._replace(
            latex=f"{{{self.symbols[stem]}}}" + "'" * (len(name) - len(stem))
        )

    def is_free(self, spelling: Spelling) -> bool:
        return spelling.text not in self._texts and glyphs(spelling.latex) not in self.taken

    def reserve(self, spelling: Spelling) -> Spelling:
        self._texts.add(spelling.text)
        self.taken |= {spelling.text, glyphs(spelling.latex)}
        return spelling

    def _give(self, thing: Term | Sort | Definition, name: str) -> Spelling:
        choices = self._choices(name, verbatim=isinstance(thing, Term))
        spelling = self.spellings[thing] = self.reserve(next(filter(self.is_free, choices)))
        return spelling

    def _choices(self, name: str, *, verbatim: bool) -> Iterator[Spelling]:
        yield self.spelt(name)
        if verbatim and name.isidentifier():  # x_1 beside x1, and alpha beside α
            yield Spelling(name, name, as_words(name))
        yield from (self.spelt(name + "′" * primes) for primes in count(1))

    def _claim_template(self, template: str) -> bool:
        drawn = skeleton(template)
        if drawn in self._skeletons or drawn in self.taken:
            return False
        symbol = leading_symbol(template)
        if symbol in self._functions and drawn.removeprefix(symbol).startswith(
            ("(□)", "_□", "(□,")
        ):
            return False
        self._skeletons.add(drawn)
        if not SLOT.search(template):
            self.taken.add(drawn)
        return True


def _precedence(name: Term) -> tuple[bool, str, Sort]:
    return text_name(str(name.data)) != name.data, str(name.data), name.sort
