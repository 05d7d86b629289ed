"""Terms as plain text and as LaTeX. Core terms are shown in the notation that they came from."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import chain, count
from typing import NamedTuple

from verified_rates.logic.definitions import Definition
from verified_rates.logic.lines import UNBROKEN
from verified_rates.logic.names import BUILT_IN, Names, is_e, mentions, spelt
from verified_rates.logic.probability import expectation, sample_probability
from verified_rates.logic.rounds import rank
from verified_rates.logic.sorts import Bool, Real, Sort, finite_sorts
from verified_rates.logic.styles import (
    ATOM,
    BIG,
    LATEX,
    MUL,
    POWER,
    RELATION,
    TEXT,
    Style,
    glyphs,
    width,
)
from verified_rates.logic.templates import SLOT, looks_built_in, skeleton, slot_at, template_level
from verified_rates.logic.terms import MAX_NESTING, Term

_BINDERS = ("sum", "product", "maximum", "minimum", "forall", "exists", "choose")
_CONNECTIVES = {"and", "or", "implies", "forall", "exists", "eq", "le", "lt", "ge", "gt", "call"}
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
CUSTOMARY_SIZES = dict(zip(finite_sorts("I H"), ("n", "M"), strict=True))
# Shared parts can make a term exponentially long when it is written out.
MAX_PARTS = 20_000
# The widths, in symbols, past which a part gets a name: where no line can end inside it, as a
# script, as an argument, when it occurs twice, and as a sort.
_BOXED, _SCRIPT, _ARGUMENT, _REPEATED, _SORT = 44, 18, 36, 36, 30
_ROOM = {
    "div": (_BOXED, _BOXED),
    "sqrt": (_BOXED,),
    "inverse": (_BOXED,),
    "member": (_BOXED, _SCRIPT),
}


class _Bound(NamedTuple):
    shown: str
    components: tuple[str, ...] = ()  # of a pair that is written (x, y)


Scope = tuple[_Bound, ...]  # innermost first


class _Shown(NamedTuple):
    source: str
    level: int = ATOM
    quotient: tuple[_Shown, _Shown] | None = None  # the same value, as one fraction
    negated: _Shown | None = None


class _Abbreviation(NamedTuple):
    name: str
    head: str  # the name, at the bound variables that the part depends on
    body: str


def text(root: Term) -> str:
    """Compact Unicode, for messages."""
    return Printer(TEXT, Names().meet(root, sizes=CUSTOMARY_SIZES)).whole(root)


def latex(root: Term, sizes: Mapping[Sort, str] | None = None) -> str:
    """For math mode, with amsmath and amssymb. `sizes` names the sizes of sorts, as n for |I|."""
    return Printer(LATEX, Names().meet(root, sizes=sizes)).whole(root)


def _is_number(part: Term, value: int) -> bool:
    return part.op == "number" and part.data == value


def _is_rank(part: Term) -> bool:
    return part.op == "call" and part.data is rank


def _is_iid(law: Term) -> bool:
    match law.op, law.args:
        case "lambda", (Term(op="call", args=(mu, Term(op="bound", data=0))) as call,):
            return call.data is sample_probability and not mu.loose & 1
    return False


def _positions(sides: tuple[Term, ...]) -> tuple[Term, ...]:
    """rank(s) < rank(t) is written s < t."""
    if all(map(_is_rank, sides)) and len({side.args[0].sort for side in sides}) == 1:
        return tuple(side.args[0] for side in sides)
    return sides


def _notation(part: Term) -> tuple[str, tuple[Term, ...]]:
    """The form and the operands with which an author would have written this term."""
    match part.op, part.args:
        case "add", (a, Term(op="mul", args=(sign, b))) if _is_number(sign, -1):
            return "sub", (a, b)
        case "add", (Term(op="sub", args=(a, b)), c) if b is c and b.op == "number":
            return "same", (a,)
        case "mul", (a, Term(op="inverse", args=(b,))):
            return "div", (a, b)
        case "mul", (sign, a) if _is_number(sign, -1):
            return "neg", (a,)
        case "not", (Term(op="le", args=(a, b)),):
            return "lt", _positions((b, a))
        case "not", (Term(op="eq", args=sides),):
            return "ne", sides
        case "eq", (a, b) if a.sort == Bool and {a.op, b.op} & _CONNECTIVES:
            return "iff", part.args
        case "if", (condition, one, zero) if _is_number(one, 1) and _is_number(zero, 0):
            return "indicator", (condition,)
        case "apply", (Term(op="variable"), index) if part.sort.kind == "function":
            return "member" if index.sort.kind == "variable" else "apply", part.args
        case (("le" | "lt" | "ge" | "gt"), _):
            return part.op, _positions(part.args)
        case "shortcut", _:  # the evaluator's form of a call
            return "call", part.args
        case "call", _ if part.data in BUILT_IN:
            return part.data.name, part.args
    return part.op.removeprefix("real_"), part.args


def _shows_its_sort(function: Term) -> bool:
    """Whether the λ's variable is real, or is an argument that can have only one sort."""

    def is_applied(part: Term, index: int) -> bool:
        if not part.loose >> index & 1:
            return False
        if part.op == "apply" and [arg.op for arg in part.args] == ["variable", "bound"]:
            return True
        if part.op == "call":
            pairs = list(zip(part.data.parameters, part.args, strict=True))
            known = {sort for name, arg in pairs if not arg.loose for sort in name.sort.variables}
            if any(
                a.op == "bound" and a.data == index and p.sort.variables <= known for p, a in pairs
            ):
                return True
        return function.height - part.height < 8 and any(
            is_applied(a, index + (part.op == "lambda")) for a in part.args
        )

    return function.sort.parts[0] == Real or is_applied(function.args[0], 0)


class Printer:
    """Prints terms that `names` has met. Its abbreviations last from one term to the next."""

    def __init__(self, style: Style, names: Names) -> None:
        self.style, self.names = style, names
        self._letters: dict[Term, str] = {}
        self._abbreviations: dict[tuple[str, tuple[str, ...]], _Abbreviation] = {}

    def whole(self, root: Term) -> str:
        """Written out, and cut short with … if that is too long."""
        self._start(root, abbreviate=False)
        return self.show(root, ()).source

    def always_name(self, part: Term, name: str) -> bool:
        """Abbreviate it from now on. True if by this name, which must be a free Greek letter."""
        spelling = spelt(name)
        is_usable = re.fullmatch("[α-ω]", spelling.text) and self.names.is_free(spelling)
        if part not in self._letters:
            self._letters[part] = self.names.reserve(spelling).of(self.style) if is_usable else ""
        return self._letters[part] == spelling.of(self.style)

    def parts_of(self, root: Term) -> dict[int, str]:
        """How each part looks within the whole, by its `id`."""
        self.whole(root)
        return {key: shown.source for (key, _), shown in self._done.items()}

    def abbreviated(self, root: Term) -> tuple[str, list[str]]:
        """With names for its long parts, and the equations that define those, outermost first."""
        self._start(root, abbreviate=True)
        source = self._shown(root, ()).source
        needed, mentioning = [], source
        for each in reversed(self._abbreviations.values()):
            if each.name in mentioning:
                needed.append(self.style.forms["defined"] % (each.head, each.body))
                mentioning += " " + each.body
        return source, needed

    def _start(self, root: Term, *, abbreviate: bool) -> None:
        self._abbreviate, self._parts_left = abbreviate, MAX_PARTS
        self._done: dict[tuple[int, Scope], _Shown] = {}
        parts = mentions(root).parts
        self._uses = Counter(arg for part in parts for arg in part.args)
        self._projected = {p.args[0].sort for p in parts if p.op in ("first", "second")}
        # A bound variable may have the name of a variable that only other formulas mention.
        elsewhere = [
            spelling
            for thing, spelling in self.names.spellings.items()
            if isinstance(thing, Term) and thing not in root.free
        ]
        self._taken = self.names.taken.difference(*((s.text, glyphs(s.latex)) for s in elsewhere))

    def name(self, thing: Term | Sort | Definition) -> str:
        return self.names.spellings[thing].of(self.style)

    def sort(self, sort: Sort, *, bracket: bool = False, may_name: bool = False) -> str:
        if not sort.parts:
            return self.name(sort) if sort.kind == "variable" else self.style.forms[sort.kind]
        parts = tuple(
            self.sort(
                part, bracket=sort.kind == "pair" or part.kind == "function", may_name=may_name
            )
            for part in sort.parts
        )
        source = self.style.forms[f"{sort.kind} sort"] % parts
        if may_name and self._abbreviate and width(source) > _SORT:
            if (source, ()) not in self._abbreviations:
                self._abbreviations[source, ()] = self._abbreviation("T", "", (), source)
            return self._abbreviations[source, ()].head
        return f"({source})" if bracket else source

    def declaration(self, names: Sequence[Term]) -> str:
        """Variables of one sort, with that sort."""
        form = self.style.forms["maps" if names[0].sort.kind == "function" else "in"]
        return form % (", ".join(map(self.name, names)), self.sort(names[0].sort))

    def show(self, part: Term, scope: Scope, room: int | None = None) -> _Shown:
        """When abbreviating, a part that is wider than `room` gets a name."""
        if not self._abbreviate:
            self._parts_left -= 1
            if self._parts_left < 0 or part.height > MAX_NESTING:
                return _Shown(self.style.forms["omitted"])
            shown = self._done[id(part), ()] = self._shown(part, scope)
            return shown
        key = id(part), scope if part.loose else ()
        if key not in self._done:
            self._done[key] = self._shown(part, scope)
        shown = self._done[key]
        if not part.args:
            return shown
        used = tuple(bound.shown for k, bound in enumerate(scope) if part.loose >> k & 1)[::-1]
        if (shown.source, used) not in self._abbreviations:
            if self._uses[part] > 1:
                room = min(room or _REPEATED, _REPEATED)
            if part.op == "choose":
                room = _SCRIPT
            fits = room is None or len(shown.source) <= room or width(shown.source) <= room
            if fits and part not in self._letters:
                return shown
            letter = {"real": "A", "bool": "E"}.get(part.sort.kind, "u")
            self._abbreviations[shown.source, used] = self._abbreviation(
                letter, self._letters.get(part, ""), used, shown.source
            )
        return _Shown(self._abbreviations[shown.source, used].head)

    def _abbreviation(self, letter: str, own: str, used: Sequence[str], body: str) -> _Abbreviation:
        # No variable is spelt in these ways.
        form = "⟨%s%d⟩" if self.style is TEXT else r"\mathsf{%s}_{%d}"
        given = {each.name for each in self._abbreviations.values()}
        choices = (form % (letter, k) for k in count(1))
        name = next(each for each in chain([own], choices) if each and each not in given)
        listed = ", ".join(
            each[1:-1] if len(used) == 1 and each[0] == "(" else each for each in used
        )
        return _Abbreviation(
            name, self.style.forms["apply"] % (name, listed) if used else name, body
        )

    def _shown(self, part: Term, scope: Scope) -> _Shown:
        op, args = _notation(part)
        match op:
            case "variable":
                return _Shown(self.name(part))
            case "bound" if part.data < len(scope):
                return _Shown(scope[part.data].shown)
            case "bound":
                return _Shown(self.style.forms["loose"] % (part.data - len(scope)))
            case "first" | "second" if (
                args[0].op == "bound"
                and args[0].data < len(scope)
                and scope[args[0].data].components
            ):
                return _Shown(scope[args[0].data].components[op == "second"])
            case "truth":
                return _Shown(self.style.forms[str(part.data).lower()])
            case "number":
                return self.number(part.data)
            case "exp" if is_e(part) and self.names.has_e and self.style is LATEX:
                return _Shown(r"\mathrm{e}")
            case "lambda" if _is_iid(part):
                return _Shown(self.law(part, scope), POWER)
            case "lambda":
                bound = self.fresh(part, scope)
                head = bound.shown if _shows_its_sort(part) else self.ranging([bound], part)
                return self.form(op, _Shown(head), self.value_at(part, bound, scope))
            case "sum" if args[0].op == "lambda" and _is_number(args[0].args[0], 1):
                return _Shown(self.size(args[0].sort.parts[0]))
            case "call" if part.data is expectation:
                return self.expectation(part, scope)
            case "call":
                return self.call(part, scope)
            case _ if op in _BINDERS:
                return self.binder(op, args[0], scope)
        rooms = _ROOM.get(op, (None, _ARGUMENT if op == "power" else None, None))
        shown = []
        for arg, room in zip(args, rooms, strict=False):
            shown.append(self.show(arg, scope, room))
        match op:
            case "same":
                return shown[0]
            case "pair" if self.style is LATEX:  # Bool is written {0, 1}
                shown = [
                    _Shown(str(int(a.data))) if a.op == "truth" and part.sort.is_finite else s
                    for a, s in zip(args, shown, strict=True)
                ]
            case "apply" if self.style is LATEX and args[1].op == "pair":
                shown[1] = _Shown(shown[1].source.removeprefix(r"\left(").removesuffix(r"\right)"))
            case "neg":
                return self.negation(shown[0])
            case "inverse":
                return self.quotient(_Shown("1"), *shown)
            case "div":
                return self.quotient(*shown)
            case "log" if (parts := shown[0].quotient) and "frac" not in parts[0].source:
                return self.form(op, self.form("slash", *parts))
            case "mul":
                return self.product(*shown)
            case "power" if shown[0].source.startswith(
                r"\sqrt"
            ):  # or it seems to be under the root
                base = _Shown(self.bracket(shown[0], ATOM + 1))
                return self.form(op, base, *shown[1:] or [self.number(Fraction(part.data))])
            case "power" if len(shown) == 1 and self.style is TEXT:
                exponent = str(part.data).translate(_SUPERSCRIPTS)
                return _Shown(self.bracket(shown[0], ATOM) + exponent, POWER)
            case "power" if len(shown) == 1:
                return self.form(op, *shown, self.number(Fraction(part.data)))
        return self.form(op, *shown)

    def bracket(self, shown: _Shown, level: int) -> str:
        return shown.source if shown.level >= level else self.style.forms["brackets"] % shown.source

    def form(self, op: str, *operands: _Shown) -> _Shown:
        level, *least = self.style.levels[op]
        return _Shown(self.style.forms[op] % tuple(map(self.bracket, operands, least)), level)

    def number(self, value: Fraction) -> _Shown:
        if value < 0:
            return self.negation(self.number(-value))
        top, bottom = (_Shown(_digits(whole)) for whole in value.as_integer_ratio())
        return top if value.denominator == 1 else self.form("ratio", top, bottom)

    def negation(self, shown: _Shown) -> _Shown:
        return self.form("neg", shown)._replace(negated=shown)

    def quotient(self, top: _Shown, bottom: _Shown) -> _Shown:
        if top.negated:
            return self.negation(self.quotient(top.negated, bottom))
        if top.quotient:  # one fraction reads better than a stack of them
            top, inner = top.quotient
            bottom = self.product(inner, bottom)
        shown = self.form("div", top, bottom)
        return shown._replace(quotient=(top, bottom)) if self.style is LATEX else shown

    def product(self, left: _Shown, right: _Shown) -> _Shown:
        if left.negated:
            return self.negation(self.product(left.negated, right))
        if right.level == BIG:  # c·Σ needs no brackets until something follows it
            return self.product(left, right._replace(level=ATOM))._replace(level=BIG)
        # Side by side, these would read as one number, or as a function's argument.
        unclear = right.source.lstrip("{").startswith((*"0123456789(|", r"\tfrac", r"\left"))
        unclear |= left.source.endswith("|")
        if self.style is LATEX and not unclear:  # a line may end only at a dot
            unclear = width(left.source) + width(right.source) > UNBROKEN
        unclear |= bool(right.quotient and left.source[-1].isdigit()) or right.level < MUL
        shown = self.form("mul" if unclear else "juxtapose", left, right)
        if right.quotient:
            top, bottom = right.quotient
            return shown._replace(quotient=(self.product(left, top), bottom))
        return shown

    def size(self, sort: Sort) -> str:
        if sort in self.names.sizes and self.style is LATEX:
            return self.names.sizes[sort].latex
        return self.style.forms["size"] % self.sort(sort, may_name=True)

    def fresh(self, function: Term, scope: Scope) -> _Bound:
        domain = function.sort.parts[0]
        in_use = {name for bound in scope for name in (bound.shown, *bound.components)}

        def unused(name: str) -> str:
            while (shown := self.names.spelt(name).of(self.style)) in in_use or glyphs(
                shown
            ) in self._taken:
                name += "′"
            in_use.add(shown)
            return shown

        def customary(sort: Sort) -> str:
            by_kind = {"real": "t", "bool": "y", "pair": "z", "function": "S"}
            return by_kind.get(sort.kind) or sort.name.lower()

        if function.op != "lambda":
            return _Bound(unused(customary(domain)))
        if self.style is LATEX and domain in self._projected:
            components = tuple(unused(customary(part)) for part in domain.parts)
            return _Bound(f"({', '.join(components)})", components)
        return _Bound(unused(function.data or customary(domain)))

    def ranging(self, bound: Sequence[_Bound], function: Term) -> str:
        domain = function.sort.parts[0]
        where = self.sort(domain, bracket=domain.kind == "function", may_name=True)
        return self.style.forms["in"] % (", ".join(each.shown for each in bound), where)

    def value_at(self, function: Term, bound: _Bound, scope: Scope) -> _Shown:
        if function.op == "lambda":
            return self.show(function.args[0], (bound, *scope))
        return self.form("apply", self.show(function, scope), _Shown(bound.shown))

    def binder(self, op: str, function: Term, scope: Scope) -> _Shown:
        domain, bound = function.sort.parts[0], [self.fresh(function, scope)]
        while op in ("forall", "exists") and function.op == "lambda":
            inner = function.args[0]
            if inner.op != op or inner.args[0].sort.parts[0] != domain:
                break
            function, scope = inner.args[0], (bound[-1], *scope)
            bound.append(self.fresh(function, scope))
        if op in ("sum", "product") and function.op == "lambda" and function.args[0].op == "if":
            condition, then, otherwise = function.args[0].args
            is_early = condition.op == "lt" and _is_rank(condition.args[0]) and condition.loose & 1
            if is_early and _is_number(otherwise, op == "product"):
                inner_scope = (*bound, *scope)
                where = (
                    f"{self.ranging(bound, function)}: {self.show(condition, inner_scope).source}"
                )
                return self.form(op, _Shown(where), self.show(then, inner_scope))
        value = self.value_at(function, bound[-1], scope)
        return self.form(op, _Shown(self.ranging(bound, function)), value)

    def expectation(self, part: Term, scope: Scope) -> _Shown:
        if self.style is LATEX and part.args[1].op != "lambda":
            law, function = part.args
            return self.form("E", _Shown(self.law(law, scope)), self.show(function, scope))
        draws = []
        while True:
            law, function = part.args
            bound = self.fresh(function, scope)
            draws.append(self.style.forms["drawn"] % (bound.shown, self.law(law, scope)))
            if function.op != "lambda":
                value = self.value_at(function, bound, scope)
                return self.form("E", _Shown(", ".join(draws)), value)
            part, scope = function.args[0], (bound, *scope)
            if part.op != "call" or part.data is not expectation:
                break
        op, args = _notation(part)
        op, inner = ("Pr", args[0]) if op == "indicator" else ("E", part)
        return self.form(op, _Shown(", ".join(draws)), self.show(inner, scope))

    def law(self, law: Term, scope: Scope) -> str:
        if not _is_iid(law):
            return self.bracket(self.show(law, scope, _SCRIPT), ATOM)
        positions = law.sort.parts[0].parts[0]
        base = self.show(law.args[0].args[0], (_Bound(""), *scope), _SCRIPT)
        if self.style is TEXT and self.names.sizes.get(positions) == spelt("n"):
            return self.bracket(base, ATOM) + "ⁿ"
        if "_" in base.source:  # in a script, the power would seem to go on with it
            base = _Shown(self.bracket(base, ATOM + 1))
        return self.form("power", base, _Shown(self.size(positions))).source

    def call(self, part: Term, scope: Scope) -> _Shown:
        template = self.template(part.data)
        if not template:
            name = self.name(part.data)
            listed = ", ".join(self.show(arg, scope, _ARGUMENT).source for arg in part.args)
            return self.form("apply", _Shown(name), _Shown(listed)) if listed else _Shown(name)
        unshown = dict(enumerate(zip(part.data.parameters, part.args, strict=True), 1))

        def fill(found: re.Match[str]) -> str:
            if not 0 < int(found[1]) <= len(part.args):
                return self.style.forms["loose"] % found[1]
            unshown.pop(int(found[1]), None)
            arg, slot = part.args[int(found[1]) - 1], slot_at(template, *found.span())
            room = (1 if arg.op == "lambda" else _SCRIPT) if slot.is_script else _ARGUMENT
            return f"{{{self.bracket(self.show(arg, scope, room), slot.level)}}}"

        level = template_level(template)
        shown = _Shown(
            SLOT.sub(fill, template), min(level, RELATION) if part.sort == Bool else level
        )
        # A template may leave out an argument that is the variable of its parameter's name.
        others = [
            self.style.forms["defined"] % (name, value)
            for parameter, arg in unshown.values()
            if (value := self.show(arg, scope, _ARGUMENT).source)
            != (name := self.names.spelt(parameter.data).latex)
        ]
        if others:
            return _Shown(
                self.style.forms["with"]
                % (shown.source if level == ATOM else self.bracket(shown, ATOM), ", ".join(others)),
                POWER,
            )
        return shown

    def template(self, definition: Definition) -> str:
        """Its LaTeX, unless that would be taken for arithmetic which is not what it means."""
        template = self.names.templates.get(definition, "") if self.style is LATEX else ""
        return "" if template and _is_misleading(definition) else template


@lru_cache(maxsize=1 << 10)
def _is_misleading(definition: Definition) -> bool:
    scalars = all(name.sort in (Real, Bool) for name in definition.parameters)
    if not (scalars and looks_built_in(definition.latex)):
        return skeleton(definition.latex) in ("□", "□(□)", "□_□")
    names = {str(k): spelt(name.data).latex for k, name in enumerate(definition.parameters, 1)}
    filled = SLOT.sub(lambda found: names.get(found[1], "#"), definition.latex)
    return glyphs(filled) != glyphs(latex(definition.body))


def _digits(whole: int) -> str:
    # Python refuses to print more than 4,300 digits, which is more than a claim may have.
    return str(whole) if whole.bit_length() < 14_000 else f"[{whole.bit_length()} bits]"
