"""Checking a claim on every instance up to a size, from its own statement."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations, product
from math import comb, prod
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from verified_rates.checking.bounded.circuit import Wire
from verified_rates.checking.bounded.grounding import MAX_VALUES, Ground, Grounding
from verified_rates.checking.cases import Witness, confirm_witness
from verified_rates.checking.evaluation.expansion import expand
from verified_rates.checking.evaluation.frame import Domains
from verified_rates.checking.evaluation.instance import (
    Instance,
    name_of,
    plain,
    refuse_unknown_names,
)
from verified_rates.checking.generation.requirements import where_it_applies
from verified_rates.errors import InvalidInput, Portable, TooLarge
from verified_rates.finite import whole_number
from verified_rates.kernel import solver
from verified_rates.logic import Claim, Sort, Term
from verified_rates.logic.definitions import core
from verified_rates.logic.terms import subterms

MAX_LISTED_VALUES = 100_000
MAX_BITS = 4 * 10**9  # of all the gates on all the instances, which are in memory together


class FoundCounterexample(AssertionError, Portable):
    """The claim is false on `witness`, which the evaluator has confirmed."""

    def __init__(self, claim: Claim, witness: Witness) -> None:
        self.witness = witness
        super().__init__(
            f"{claim.id} is false: {witness.description}\n    witness={witness.instance!r}"
        )


@dataclass(frozen=True)
class Coverage:
    """What was checked, in words, and the number of instances that this is."""

    description: str
    instances: int

    def to_json(self) -> dict[str, Any]:
        return {"description": self.description, "instances": self.instances}


def check_exhaustively(
    claim: Claim,
    *,
    sizes: Mapping[Any, int],
    as_set: Term | None = None,
    by: Literal["z3", "enumeration"] = "z3",
) -> Coverage:
    """Check every instance in which no sort is larger than `sizes` says.

    `as_set` names a function variable, such as a class, that is to run over the sets of its values:
    each set once, in one order and with no repeats. Its domain then needs no size.
    """
    largest = _largest_sizes(claim, sizes, as_set)
    if by not in ("z3", "enumeration"):
        raise InvalidInput(f"{claim.id}: `by` is 'z3' or 'enumeration', not {by!r}")
    every_size = list(_all_sizes(largest, as_set))
    for domains in every_size if by == "enumeration" else ():
        if max(_value_counts(claim, domains, as_set), default=0) > MAX_LISTED_VALUES:
            raise _too_many(claim, domains)
    instances, applies, is_met = 0, where_it_applies(claim), False
    for domains in every_size:
        search = _Search(claim, domains, as_set)
        find = search.ask_z3 if by == "z3" else search.try_all
        if (true_inputs := find(~claim.body)) is not None:
            raise FoundCounterexample(claim, confirm_witness(claim, search.decoded(true_inputs)))
        is_met = is_met or find(applies) is not None
        instances += search.instances
    parts = [f"|{name}| ≤ {size}" for name, size in largest.items()]
    if as_set is not None:
        parts.append(f"{as_set} any set of distinct values")
    scope = f" with {', '.join(parts)}" if parts else ""
    if not is_met:
        raise InvalidInput(f"{claim.id}: no instance{scope} meets its hypotheses and premises")
    return Coverage(f"every instance{scope}, by {'Z3' if by == 'z3' else by}", instances)


def _largest_sizes(claim: Claim, sizes: Mapping[Any, int], as_set: Term | None) -> dict[str, int]:
    largest = {name_of(key): whole_number(v, f"the size of {key}") for key, v in sizes.items()}
    refuse_unknown_names(claim, largest, {})
    for name in claim.variables:
        if not name.sort.is_finite:
            raise InvalidInput(f"{claim.id}: {name} takes infinitely many values; use `check`")
    needed = {sort.name for sort in claim.sorts}
    if as_set is not None:
        if as_set not in set(claim.variables) or not _is_family(as_set.sort):
            raise InvalidInput(f"{claim.id}: `as_set` must be one of its indexed families")
        needed.remove(as_set.sort.parts[0].name)
        if use := _use_of_the_index(claim, as_set):
            raise InvalidInput(
                f"{claim.id}: {as_set} cannot run over sets, since the claim {use}, and so may "
                f"depend on order or repeats. Drop `as_set`, and give {as_set.sort.parts[0]} a size"
            )
    for sort, size in largest.items():
        if size > MAX_VALUES:
            raise TooLarge(f"{claim.id}: {sort} may have at most {MAX_VALUES:,} elements")
    if prod(largest.values()) > MAX_LISTED_VALUES:
        raise TooLarge(f"{claim.id}: these are over {MAX_LISTED_VALUES:,} combinations of sizes")
    if missing := sorted(needed - largest.keys()):
        raise InvalidInput(f"{claim.id}: `sizes` gives no size for {', '.join(missing)}")
    return dict(sorted(largest.items()))


def _is_family(sort: Sort) -> bool:
    """Whether it is a function on a sort variable that its values do not mention."""
    if sort.kind != "function":
        return False
    index, member = sort.parts
    return index.kind == "variable" and index not in member.variables


def _use_of_the_index(claim: Claim, family: Term) -> str | None:
    """How the claim could tell two lists of the same members apart, if it could."""
    index = family.sort.parts[0]

    def reads_it(sort: Sort) -> bool:
        is_keyed = sort.kind == "function" and index in sort.parts[0].variables
        return is_keyed or any(map(reads_it, sort.parts))

    for part in subterms(expand(claim.body)):
        if part.op == "eq" and index in part.args[0].sort.variables:
            return f"compares elements of {index}"
        if part.op in ("sum", "product", "choose") and reads_it(part.args[0].sort):
            return f"counts or chooses elements of {index}"
        if part.op in ("variable", "bound") and part is not family and reads_it(part.sort):
            return f"has another function on {index}"
    return None


def _all_sizes(largest: dict[str, int], as_set: Term | None) -> Iterator[Domains]:
    """The small ones first, so that a counterexample is small."""
    index = None if as_set is None else as_set.sort.parts[0].name
    names = [name for name in largest if name != index]
    for chosen in sorted(product(*(range(1, largest[name] + 1) for name in names)), key=sum):
        sizes = dict(zip(names, chosen, strict=True))
        if as_set is None or index is None:
            yield Domains(sizes)
            continue
        members = Domains(sizes).size(as_set.sort.parts[1])
        if members > MAX_VALUES:
            raise TooLarge(f"{as_set} has over {MAX_VALUES} possible members: try smaller sizes")
        for size in range(1, min(members, largest.get(index, members)) + 1):
            yield Domains({**sizes, index: size})


def _value_counts(claim: Claim, domains: Domains, as_set: Term | None) -> Iterator[int]:
    for name in claim.variables:
        if name is as_set:
            length, members = map(domains.size, name.sort.parts)
            yield comb(members, length)
        else:
            yield domains.size(name.sort)


def _too_many(claim: Claim, domains: Domains) -> TooLarge:
    return TooLarge(
        f"{claim.id}: the instances of sizes {domains.sizes} are too many to enumerate; "
        "try smaller sizes"
    )


class _Search:
    """At fixed sizes. Each method gives the true inputs of an instance of `wanted`, or None."""

    def __init__(self, claim: Claim, domains: Domains, as_set: Term | None) -> None:
        self.claim, self.domains, self.as_set = claim, domains, as_set
        self.grounding = Grounding(claim.variables, domains)
        self.instances = prod(_value_counts(claim, domains, as_set))

    def ask_z3(self, wanted: Term) -> set[Wire] | None:
        grounding, circuit = self.grounding, self.grounding.circuit
        conditions = [grounding.value(core(wanted))]
        conditions += map(grounding.is_well_formed, grounding.inputs.values())
        if self.as_set is not None:
            conditions.append(grounding.is_increasing(self.as_set))
        answer = solver.ask_z3(circuit.smtlib(circuit.all(conditions)), quick=False)
        if answer.status == "unknown":
            raise TooLarge(
                f"{self.claim.id}: Z3 reached its resource limit at sizes {self.domains.sizes}; "
                "try smaller sizes, or by='enumeration'"
            )
        true_inputs = {2 * int(name[1:]) for name, value in answer.model.items() if value}
        return None if answer.status == "unsat" else true_inputs

    def try_all(self, wanted: Term) -> set[Wire] | None:
        circuit, output = self.grounding.circuit, self.grounding.value(core(wanted))
        if self.instances * (circuit.inputs + len(circuit.gates)) > MAX_BITS:
            raise _too_many(self.claim, self.domains)
        columns, period = [], 1
        for table in map(self._table, self.claim.variables):
            for column in table.T:
                spread = np.resize(np.repeat(column, period), self.instances)
                columns.append(int.from_bytes(np.packbits(spread, bitorder="little"), "little"))
            period *= len(table)
        found = circuit.run(output, columns, self.instances)
        first = found & -found
        return {2 * k for k, column in enumerate(columns, 1) if column & first} if first else None

    def _table(self, name: Term) -> NDArray[np.bool_]:
        """The variable's inputs, with a row for each of its values."""
        unknown, sort = self.grounding.inputs[name], name.sort
        if name is not self.as_set:
            return np.array([list(_bits(unknown, value)) for value in self.domains.elements(sort)])
        members = self.domains.elements(sort.parts[1])
        rows = np.array([list(_bits(unknown[0], member)) for member in members])
        sets = np.array(list(combinations(range(len(members)), len(unknown))))
        return np.reshape(rows[sets], (len(sets), -1))

    def decoded(self, true_inputs: set[Wire]) -> Instance:
        def read(unknown: Ground) -> Any:
            if isinstance(unknown, tuple):
                return tuple(map(read, unknown))
            if isinstance(unknown, dict):
                return next(value for value, wire in unknown.items() if wire in true_inputs)
            return unknown in true_inputs

        inputs = self.grounding.inputs.items()
        return Instance(self.domains.sizes, {v: plain(read(each), v.sort) for v, each in inputs})


def _bits(unknown: Ground, value: Any) -> Iterator[bool]:
    """The inputs that give an unknown this value."""
    if isinstance(unknown, tuple):
        for part, its_value in zip(unknown, value, strict=True):
            yield from _bits(part, its_value)
    elif isinstance(unknown, dict):
        yield from (option == value for option in unknown)
    else:
        yield value
