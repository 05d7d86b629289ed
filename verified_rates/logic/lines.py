"""Where a long LaTeX formula may be broken: at its loosest operators first, and never in a box."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from verified_rates.logic.styles import width

_TOKEN = re.compile(
    r"\\text\{(?:\\text[a-z]+\{\}|\\.|[^{}\\])*\}|\\(?:left|right)(?![a-z])\s*(?:\\[a-zA-Z]+|\\.|.)"
    r"|:\\Leftrightarrow|\\[a-zA-Z]+|\\.|:=|\s+|.",
    re.DOTALL,
)
_ARGUMENTS = {r"\frac": 2, r"\tfrac": 2, r"\dfrac": 2, r"\binom": 2}
# Loosest first. A line ends after a mark, and begins with an operator.
_BREAKS = (
    [":=", r":\Leftrightarrow"],
    [":", r"\mapsto"],
    [r"\Rightarrow", r"\Leftrightarrow", r"\text{ then }", r"\text{ else }", r"\text{ with }"],
    [r"\vee"],
    [r"\wedge"],
    [",", ";"],
    ["=", "<", ">", r"\neq", r"\leq", r"\geq", r"\in", r"\subseteq"],
    ["+", "-"],
    [r"\cdot"],
)
_RANKS = {symbol: rank for rank, symbols in enumerate(_BREAKS) for symbol in symbols}
_MARKS = (":", ",", ";", r"\mapsto")
_CLAUSES = range(2, 5)
UNBROKEN = 24  # the number of symbols that fit on a phone's line, indented


class _Atom(NamedTuple):
    """A symbol with its arguments and scripts, or brackets with what they hold."""

    start: str
    inner: tuple[_Atom, ...] = ()
    end: str = ""
    within: str = ""  # `inner`, written out

    @property
    def source(self) -> str:
        return self.start + self.within + self.end


class Block(NamedTuple):
    """LaTeX that stays on one line, or else parts between which a line may end."""

    source: str
    parts: tuple[Block, ...] = ()
    are_clauses: bool = False  # joined by connectives, and best set one to a line


@lru_cache(maxsize=1 << 10)
def blocks(source: str) -> Block:
    if width(source) <= UNBROKEN:
        return Block(source)
    tokens = [token if token.strip() else " " for token in _TOKEN.findall(source)]
    try:
        return _block(_atoms(tokens[::-1], ""), "", "")
    except IndexError:  # a user's template whose brackets do not match
        return Block(source)


def lines(block: Block, room: int, depth: int = 0) -> Iterator[tuple[int, str]]:
    """Each line's indentation and LaTeX, with as many parts on it as fit."""
    if not block.parts or width(block.source) <= room - 2 * depth:
        yield depth, block.source
        return
    line, at = "", depth
    for part in block.parts:
        if line and (block.are_clauses or width(line + part.source) > room - 2 * at):
            yield at, line
            line, at = "", depth + 1
        if line:
            line += " " + part.source
        else:
            *earlier, (at, line) = lines(part, room, at)
            yield from earlier
            if earlier and part is not block.parts[-1]:
                yield at, line
                line, at = "", depth + 1
    yield at, line


def _closes(token: str) -> bool:
    return token in (")", "]", "}", r"\}") or bool(re.match(r"\\right(?![a-z])", token))


def _opens(token: str) -> bool:
    return token in ("(", "[", "{", r"\{") or bool(re.match(r"\\left(?![a-z])", token))


def _atoms(tokens: list[str], opened: str) -> list[_Atom]:
    """Consume tokens from the end of the list, up to the bracket that closes `opened`."""
    atoms: list[_Atom] = []
    while (tokens or opened) and not (opened and _closes(tokens[-1])):
        atom = _atom(tokens)
        is_command = re.fullmatch(r"\\[a-zA-Z]+", atom.start) and atom.start not in _RANKS
        for _ in range(_ARGUMENTS.get(atom.start, 1) if is_command else 0):
            if tokens[-1:] == ["{"]:
                atom = _Atom(atom.source + _atom(tokens).source)
        while tokens[-1:] in (["_"], ["^"], ["'"]):
            mark = tokens.pop()
            atom = atom._replace(
                end=atom.end + mark + ("" if mark == "'" else _atom(tokens).source)
            )
        if atom.start != "{":
            atoms.append(atom)
        elif atom.end == "}":  # braces that only group
            atoms += [_Atom(" "), *atom.inner, _Atom(" ")] if width(atom.source) > 8 else [atom]
        elif atom.inner and atom.inner[-1].inner and not re.search("[_^']", atom.inner[-1].end):
            *before, last = atom.inner  # the scripts may as well stand on the last bracket
            atoms += [*before, last._replace(end=last.end + atom.end[1:])]
        else:
            atoms.append(_Atom(atom.source))
    return atoms


def _atom(tokens: list[str]) -> _Atom:
    token = tokens.pop()
    if not _opens(token):
        return _Atom(token)
    inner = tuple(_atoms(tokens, token))
    return _Atom(token, inner, tokens.pop(), _joined(inner))


def _joined(atoms: Sequence[_Atom]) -> str:
    return "".join(atom.source for atom in atoms)


def _block(atoms: Sequence[_Atom], before: str, after: str) -> Block:
    """`before` and `after` stay on the first line and the last."""
    source = before + _joined(atoms) + after
    if width(source) <= UNBROKEN:
        return Block(source)
    rank, cuts = _cuts(atoms)
    if cuts:
        spans = list(pairwise([0, *cuts, len(atoms)]))
        parts = (
            _block(atoms[a:b], before if a == 0 else _lead(atoms[a]), after * (b == len(atoms)))
            for a, b in spans
        )
        return Block(source, tuple(parts), rank in _CLAUSES)
    widths = [width(atom.source) * bool(atom.inner) for atom in atoms]
    if max(widths, default=0) <= UNBROKEN // 2:
        return Block(source)
    place = widths.index(max(widths))
    group = atoms[place]
    # \left and \right cannot stand on different lines.
    size = r"\bigg" if re.search(r"\\(frac|sum|prod)", group.source) else r"\big"
    start = size + "l" + group.start.removeprefix(r"\left")
    end = size + "r" + group.end.removeprefix(r"\right")
    before, after = (
        before + _joined(atoms[:place]) + start,
        end + _joined(atoms[place + 1 :]) + after,
    )
    inner = _block(group.inner, before + " ", after)
    return inner._replace(source=source)


def _lead(first: _Atom) -> str:
    """An operator at the start of a line keeps its spacing only if something stands before it."""
    return "{}" if first.start in _RANKS else ""


def _cuts(atoms: Sequence[_Atom]) -> tuple[int, list[int]]:
    solid = [k for k, atom in enumerate(atoms) if atom.start not in (" ", r"\;")]
    places: dict[int, list[int]] = {}
    for previous, place, following in zip(solid, solid[1:], solid[2:], strict=False):
        symbol = atoms[place].source
        is_sign = symbol == "-" and atoms[previous].start in _RANKS
        if symbol in _RANKS and not is_sign:
            places.setdefault(_RANKS[symbol], []).append(following if symbol in _MARKS else place)
    return min(places.items(), default=(0, []))
