"""Building one variable from its genes, so that it meets what the hypotheses ask of it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from math import prod
from typing import NamedTuple

from flint import fmpq

from verified_rates.checking.errors import NotEvaluable, Undecided, Undefined
from verified_rates.checking.evaluation.evaluator import Evaluator
from verified_rates.checking.evaluation.expansion import is_linear
from verified_rates.checking.evaluation.frame import Binding
from verified_rates.checking.evaluation.symbolic import Value
from verified_rates.checking.generation.curves import curve
from verified_rates.checking.generation.dials import HALF, Dial, edge, near
from verified_rates.checking.generation.drafts import LABEL, Choice, Genes, Key
from verified_rates.checking.generation.number_ranges import (
    End,
    Options,
    Span,
    root_of_line,
    roots_of_parabola,
    share_that_fits,
    span_between,
    tighter,
)
from verified_rates.checking.generation.patterns import FREE
from verified_rates.checking.generation.repairs import repairs
from verified_rates.checking.generation.requirements import (
    COMPARISONS,
    EntryRule,
    Requirement,
    entry_rule,
    head,
    null_event,
    zero_mean,
)
from verified_rates.checking.generation.tables import (
    Cell,
    cells_of,
    leaf_of,
    nested,
    without_the_future,
)
from verified_rates.finite.reals.closed_forms import ONE, ZERO, total
from verified_rates.logic import (
    Bool,
    Function,
    Real,
    Sort,
    Term,
    is_convex,
    is_convex_on,
    is_lipschitz,
)
from verified_rates.logic.terms import sort_variables

Rules = list[tuple[EntryRule, Binding]]  # what is asked of one entry

_ATTEMPTS = 4
_MAX_SCAN = 256
_WORK_PER_ENTRY = 8


class Impossible(Exception):
    """No value was found, given the variables built before."""


class Slot(NamedTuple):
    """Where an entry may lie, and the rules that this does not already ensure."""

    room: Span | Options
    unsettled: Rules


_WEIGHT, _CHANCE = Slot(Span("weight"), []), Slot(Span("share"), [])


@dataclass
class Demands:
    """A variable, and the requirements that can be checked once it is built.

    `common` rules ask the same of every entry, and `others` tie several entries together. Of those,
    `centred` has each that gives a row the mean 0, with the law and the path to the row.
    """

    name: Term
    is_distribution: bool
    is_predictable: bool = False
    common: list[EntryRule] = field(default_factory=list)
    special: list[EntryRule] = field(default_factory=list)
    others: list[Requirement] = field(default_factory=list)
    null_events: list[Term] = field(default_factory=list)  # as indicators
    centred: list[tuple[Requirement, Term, tuple[Term, ...]]] = field(default_factory=list)
    is_fixed: bool = True  # the common rules mention nothing else, so their slot is kept
    slot: Slot | None = None

    def add(self, part: Requirement) -> None:
        is_whole = self.is_distribution or leaf_of(self.name.sort) == Function(Real, Real)
        rule = None if is_whole else entry_rule(self.name, part)
        if rule is None:
            self.others.append(part)
            self._note_a_zero_mean(part)
            return
        binders, guards, condition = rule.requirement
        is_everywhere = len({*rule.path}) == len(binders) == len(rule.path) and {*rule.path} <= {
            *binders
        }
        if is_everywhere and not guards and condition.free.isdisjoint(binders):
            self.common.append(rule)
            self.is_fixed &= condition.free <= {rule.entry} and not sort_variables(condition)
        else:
            self.special.append(rule)

    def _note_a_zero_mean(self, part: Requirement) -> None:
        if (null := null_event(part)) and null[0] is self.name:
            self.null_events.append(null[1])
        elif (found := zero_mean(part.condition)) and not self.is_distribution:
            law, (table, path) = found[0], head(found[1])
            if table is self.name and all(table not in each.free for each in (law, *path)):
                self.centred.append((part, law, path))


class Builder:
    """Builds variables one by one, against an evaluator that knows the earlier ones."""

    def __init__(self, genes: Genes, evaluator: Evaluator) -> None:
        self.genes, self.evaluator, self.domains = genes, evaluator, evaluator.domains
        self.spans: dict[Term, Span] = {}  # of the variables that are one number

    def build(self, wanted: Demands) -> None:
        name, evaluator = wanted.name, self.evaluator
        cells, copies = cells_of(name.sort, self.domains), None
        if cells[0].sort == Function(Real, Real):
            self._curves(wanted, cells)
            return
        if wanted.is_predictable:
            cells, copies = without_the_future(cells)
        rules = self._special_rules(wanted)
        slots = (
            [_WEIGHT] * len(cells) if wanted.is_distribution else self._slots(wanted, cells, rules)
        )
        if name.sort == Real and isinstance(slots[0].room, Span):
            self.spans[name] = slots[0].room

        def put(entries: Sequence[Value]) -> None:
            entries = entries if copies is None else [entries[k] for k in copies]
            evaluator.charge(len(entries) // 2)
            evaluator.assign(name, nested(entries, name.sort, self.domains))

        def fits(entries: Sequence[Value], *, changed: bool = True) -> bool:
            put(entries)
            if changed:
                common: Rules = [(rule, {}) for rule in wanted.common]
                pairs = zip(cells, entries, strict=True)
                if not all(self._allows([*common, *rules.get(c.path, ())], x) for c, x in pairs):
                    return False
            return all(map(self.meets, wanted.others))

        for _ in range(_ATTEMPTS):
            evaluator.charge(_WORK_PER_ENTRY * len(cells))
            if wanted.is_distribution:
                entries = self._masses(wanted, cells)
            else:
                entries = self._entries(name.data, "", cells, slots)
            if wanted.centred:
                entries = self._centred(wanted, cells, slots, entries)
            if fits(entries, changed=bool(wanted.centred)):
                return
            if all(cell.sort == Real for cell in cells):
                for repaired in repairs(self, wanted, cells, entries, put, fits):
                    if fits(repaired):
                        return
            self.genes.forget(name.data)
        if name.sort.is_finite and self.domains.size(name.sort) <= _MAX_SCAN:
            self.genes.forget(name.data)
            self._scan(wanted)
        else:
            raise Impossible

    def _curves(self, wanted: Demands, cells: Sequence[Cell]) -> None:
        name = wanted.name
        calls = [p.condition for p in wanted.others if p.condition.op == "call"]
        own = [call for call in calls if head(call.args[0])[0] is name]
        bounds = [call.args[1] for call in own if call.data is is_lipschitz]
        limits = [self.value(b, {}) for b in bounds if b.free <= self.evaluator.known.keys()]
        shape = partial(
            curve,
            is_convex=any(call.data in (is_convex, is_convex_on) for call in own),
            steepest=[limit for limit in limits if isinstance(limit, fmpq)],
        )
        for _ in range(2 * _ATTEMPTS):
            self.evaluator.charge(10 * _WORK_PER_ENTRY * len(cells))
            curves = [shape(self.genes, (name.data, "curve", cell.key)) for cell in cells]
            self.evaluator.assign(name, nested(curves, name.sort, self.domains))
            if all(map(self.meets, wanted.others)):
                return
            self.genes.forget(name.data)
        raise Impossible

    def _scan(self, wanted: Demands) -> None:
        """Take the first value that fits, from some place on."""
        values = self.domains.elements(wanted.name.sort)
        start = self.genes.choice((wanted.name.data, "scan"), len(values))
        rules = [rule.original for rule in (*wanted.common, *wanted.special)]
        for value in (*values[start:], *values[:start]):
            self.evaluator.assign(wanted.name, value)
            if all(map(self.meets, chain(rules, wanted.others))):
                return
        raise Impossible

    def bindings(self, requirement: Requirement) -> Iterator[Binding]:
        """The values of the binders that pass the guards."""
        if requirement.binders:
            ways = prod(self.domains.size(name.sort) for name in requirement.binders)
            self.evaluator.frame.budget.afford(ways)
        for binding in self.domains.bindings(requirement.binders):
            if all(self.value(guard, binding) for guard in requirement.guards):
                yield binding

    def meets(self, requirement: Requirement) -> bool:
        return all(self.value(requirement.condition, b) for b in self.bindings(requirement))

    def value(self, root: Term, binding: Binding) -> Value:
        """None if the term has none."""
        try:
            return self.evaluator.exact(root, binding)
        except (Undefined, Undecided):
            return None

    def _special_rules(self, wanted: Demands) -> dict[tuple[Value, ...], Rules]:
        rules = defaultdict(list)
        for rule in wanted.special:
            for binding in self.bindings(rule.requirement):
                rules[tuple(self.value(arg, binding) for arg in rule.path)].append((rule, binding))
        return rules

    def _slots(
        self, wanted: Demands, cells: Sequence[Cell], special: dict[tuple[Value, ...], Rules]
    ) -> list[Slot]:
        common: Rules = [(rule, {}) for rule in wanted.common]
        sort = cells[0].sort
        usual = wanted.slot or self._slot(wanted.name, sort, common)
        if wanted.is_fixed and sort == Real:
            wanted.slot = usual
        return [
            self._slot(wanted.name, cell.sort, common + special.get(cell.path, []))
            if cell.path in special or cell.sort != sort
            else usual
            for cell in cells
        ]

    def _slot(self, name: Term, sort: Sort, rules: Rules) -> Slot:
        if sort.is_finite:
            elements = self.domains.elements(sort)
            allowed = [x for x in elements if self._allows(rules, x)] if rules else elements
            return Slot(Options(allowed, sort.name), [])
        if sort != Real:
            raise NotEvaluable(f"{name} has a function on {sort.parts[0]}: give a callable for it")
        ends: dict[int, End | None] = {1: None, -1: None}
        unsettled: Rules = []
        roots: list[Value] | None = None
        for rule, binding in rules:
            op = rule.requirement.condition.op
            lines = [self._line(gap, binding, rule.entry) for gap in rule.gaps]
            if op in COMPARISONS and (line := lines[0]):
                end = End(line[0], op in ("lt", "gt"), len(rule.gaps[0].free) > 1)
                ends[line[1]] = tighter(end, ends[line[1]], line[1])
                continue
            unsettled.append((rule, binding))
            if rule.is_pointwise and all(lines):
                roots = [line[0] for line in lines if line]
        if roots is not None:
            return Slot(Options([x for x in dict.fromkeys(roots) if self._allows(rules, x)]), [])
        room = span_between(ends[1], ends[-1])
        if isinstance(room, Options):
            return Slot(Options([x for x in room.values if self._allows(unsettled, x)]), [])
        return Slot(room, unsettled)

    def _gap(self, rule: EntryRule, binding: Binding, value: Value) -> Value:
        return self.value(rule.gaps[0], {**binding, rule.entry: value})

    def _line(self, gap: Term, binding: Binding, entry: Term) -> tuple[Value, int] | None:
        if not is_linear(gap, entry):
            return None
        return root_of_line(*(self.value(gap, {**binding, entry: x}) for x in (ZERO, ONE)))

    def _allows(self, rules: Rules, value: Value) -> bool:
        return all(
            self.value(rule.requirement.condition, {**binding, rule.entry: value})
            for rule, binding in rules
        )

    def _centred(
        self, wanted: Demands, cells: Sequence[Cell], slots: Sequence[Slot], entries: list[Value]
    ) -> list[Value]:
        """Each row less its mean, and shrunk as far as the ranges of its entries require."""
        rows, entries = defaultdict(list), list(entries)
        for k, cell in enumerate(cells):
            rows[cell.path[:-1]].append(k)
        for part, law, path in wanted.centred:
            for binding in self.bindings(part):
                row = rows.get(tuple(self.value(arg, binding) for arg in path))
                if row and (masses := self.value(law, binding)):
                    mean = total(mass * entries[k] for mass, k in zip(masses, row, strict=True))
                    factor = min(share_that_fits(slots[k].room, entries[k] - mean) for k in row)
                    for k in row:
                        entries[k] = (entries[k] - mean) * factor
        return entries

    def _masses(self, wanted: Demands, cells: Sequence[Cell]) -> list[fmpq]:
        """Weights, scaled to sum to 1 in each row. A label has a chance at each point."""
        name, sort = wanted.name, wanted.name.sort
        events = [table for event in wanted.null_events if (table := self.value(event, {}))]
        is_open = [not any(table[k] for table in events) for k in range(len(cells))]
        while sort.parts[1] != Real:
            sort = sort.parts[1]
        outcome = sort.parts[0]
        width = self.domains.size(outcome)
        if outcome.kind == "pair" and outcome.parts[1] == Bool:
            points = [cell._replace(key=cell.key[:-1], axes=cell.axes[:-1]) for cell in cells[::2]]
            weights = self._entries(name.data, "", points, [_WEIGHT] * len(points))
            ones = self._entries(name.data, LABEL, points, [_CHANCE] * len(points))
            if events:
                pairs = zip(ones, is_open[::2], is_open[1::2], strict=True)
                ones = [one if no and yes else fmpq(int(yes)) for one, no, yes in pairs]
            flat = [w * p for w, one in zip(weights, ones, strict=True) for p in (1 - one, one)]
        else:
            flat = self._entries(name.data, "", cells, [_WEIGHT] * len(cells))
        if events:
            flat = [weight if free else ZERO for weight, free in zip(flat, is_open, strict=True)]
            flat = flat if any(flat) else [fmpq(int(free)) for free in is_open]
        masses = []
        for start in range(0, len(flat), width):
            row = flat[start : start + width]
            whole = sum(row, ZERO)
            masses += [weight / whole for weight in row] if whole else [fmpq(1, width)] * width
        return masses

    def _entries(
        self, name: str, part: str, cells: Sequence[Cell], slots: Sequence[Slot]
    ) -> list[Value]:
        if len(cells) == 1 and not cells[0].axes:
            return [self._own((name,), slots[0])]
        genes, weights = self.genes, slots[0] is _WEIGHT
        pattern = genes.pattern((name, part), len(cells[0].axes), len(cells), weights=weights)
        entries = []
        for cell, slot in zip(cells, slots, strict=True):
            key = name, part, cell.key
            if pattern.name == FREE or key in genes.given:
                entries.append(self._own(key, slot))
            else:
                entries.append(self._patterned(key, slot, pattern.level(cell.axes)))
        return entries

    def _own(self, key: Key, slot: Slot) -> Value:
        room, genes = slot.room, self.genes
        if isinstance(room, Options):
            if not room.values:
                raise Impossible
            return room.values[genes.choice(key, len(room.values), room.sort)]
        while (dial := genes.dial(key, room.kind, room.likely)).value in room.barred:
            genes.keep(key, dial.turned(genes.random, 1))
        return self._within(slot, room, dial)

    def _patterned(self, key: Key, slot: Slot, level: fmpq | int) -> Value:
        """The entry at this level between the table's two ends."""
        room, genes, (name, part, _) = slot.room, self.genes, key
        if isinstance(room, Options):
            if not (count := len(room.values)):
                raise Impossible
            ends = (genes.choice((name, part, end), count, room.sort, -end) for end in (0, 1))
            low, high = ends
            place = low + int((level * (high - low) + HALF).floor())
            genes.spare[key] = Choice(place, count, room.sort)
            return room.values[place]

        def end(which: int) -> fmpq:
            likely = None if room.kind == "weight" and not which else Dial(room.kind, fmpq(which))
            return genes.dial((name, part, which), room.kind, room.likely or likely).value

        value = end(0) + (end(1) - end(0)) * level if isinstance(level, fmpq) else end(int(level))
        if value in room.barred:
            value = fmpq(99 if value else 1, 100)
        genes.spare[key] = dial = Dial(room.kind, value)
        return self._within(slot, room, dial)

    def _within(self, slot: Slot, span: Span, dial: Dial) -> Value:
        """The dial's value, or else the nearest that the other rules allow, on their boundary."""
        if not slot.unsettled:
            return span.value(dial)

        def fits(other: Dial) -> bool:
            return other.value not in span.barred and self._allows(
                slot.unsettled, span.value(other)
            )

        if fits(dial):
            return span.value(dial)
        whole = fmpq(span.value(dial).floor())
        wholes = (found for k in (whole, whole + 1) if (found := span.dial(k)))
        inside = next(filter(fits, chain(wholes, near(dial))), None)
        if inside is not None:
            return span.value(edge(inside, dial, fits))
        return self._irrational_root(slot.unsettled, dial)

    def _irrational_root(self, rules: Rules, dial: Dial) -> Value:
        """A solution of an equation that is quadratic in the entry."""
        for rule, binding in rules:
            if rule.requirement.condition.op == "eq" and rule.gaps:
                gap = partial(self._gap, rule, binding)
                for root in roots_of_parabola(gap)[:: 1 if dial.value >= 0 else -1]:
                    if self._allows(rules, root):
                        return root
        raise Impossible
