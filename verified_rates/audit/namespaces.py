"""The checks that a module holds, under the names by which pytest collects them."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Mapping
from dis import get_instructions
from functools import partial
from gc import get_referents
from types import CodeType, FunctionType, GeneratorType, ModuleType
from typing import Any, NamedTuple
from unittest import TestCase

from verified_rates.audit import checks
from verified_rates.audit.checks import Check, Checks
from verified_rates.audit.declarations import settle
from verified_rates.catalogue.modules import within
from verified_rates.errors import InvalidInput


class Naming(NamedTuple):
    """Which names are those of tests, and of classes of tests."""

    is_test: Callable[[str], bool] = lambda name: name.startswith("test")
    is_class: Callable[[str], bool] = lambda name: name.startswith("Test")


class Named(NamedTuple):
    name: str
    check: Check
    holder: Checks
    marks: tuple[Any, ...] = ()  # of the module and the classes around it


def named_checks(name: str, value: object) -> list[Named]:
    """The checks that a test's name holds, alone or in lists. They now count as found."""
    for lazy in within(value, Iterator):  # type: ignore[type-abstract]
        refuse_lazy_checks(name, lazy)
    holders = list(within(value, Checks))
    settle(value, *holders)
    parts = [(part, holder) for holder in holders for part in holder.parts]
    if not isinstance(value, Checks):
        names = [f"{name}[{k}-{part.claim.id}-{part.kind}]" for k, (part, _) in enumerate(parts)]
    else:
        names = [f"{name}[{part.kind}]" if len(parts) > 1 else name for part, _ in parts]
    return [Named(label, *part) for label, part in zip(names, parts, strict=True)]


def checks_in(namespace: Mapping[str, Any], naming: Naming = Naming()) -> Iterator[Named]:  # noqa: B008
    """What pytest would collect from a module or a class, without asking it to."""
    if not namespace.get("__test__", True):
        return
    marks = namespace.get("pytestmark", [])
    around = tuple(marks if isinstance(marks, list) else [marks])
    for name, value in list(namespace.items()):
        found = named_checks(name, value) if naming.is_test(name) else []
        if isinstance(value, type) and naming.is_class(name) and _is_collected(value):
            inherited = {k: v for base in reversed(value.__mro__) for k, v in vars(base).items()}
            found = [n._replace(name=f"{name}::{n.name}") for n in checks_in(inherited, naming)]
        yield from (each._replace(marks=around + each.marks) for each in found)


def _is_collected(owner: type) -> bool:
    has_constructor = any({"__init__", "__new__"} & {*vars(base)} for base in owner.__mro__[:-1])
    return not (has_constructor or inspect.isabstract(owner) or issubclass(owner, TestCase))


def refuse_lazy_checks(name: str, lazy: Iterator[object]) -> None:
    """It is read and not consumed, which could spoil someone's test data."""
    if any(_calls_a_one_liner(code, scope, set()) for code, scope in _code_behind(lazy)):
        raise InvalidInput(
            f"{name} holds a generator of checks, which is never run: make it a list"
        )


def _code_behind(value: object, depth: int = 6) -> Iterator[tuple[CodeType, Mapping[str, Any]]]:
    """What consuming it would run, with the globals of each."""
    if isinstance(value, FunctionType):
        yield value.__code__, value.__globals__
    elif isinstance(value, GeneratorType):
        if value.gi_frame is not None:
            yield value.gi_code, value.gi_frame.f_globals
    elif depth and isinstance(value, Iterator | partial | tuple):
        for part in get_referents(value):
            yield from _code_behind(part, depth - 1)


def _is_our_module(value: object) -> bool:
    return isinstance(value, ModuleType) and value.__name__.partition(".")[0] == "verified_rates"


def _calls_a_one_liner(code: CodeType, scope: Mapping[str, Any], seen: set[CodeType]) -> bool:
    if code in seen:
        return False
    seen.add(code)
    called = [scope.get(at.argval) for at in get_instructions(code) if at.opname == "LOAD_GLOBAL"]
    return (
        scope is vars(checks)
        or (any(map(_is_our_module, called)) and not {*checks.__all__}.isdisjoint(code.co_names))
        or any(_calls_a_one_liner(c, scope, seen) for c in code.co_consts if type(c) is CodeType)
        or any(
            _calls_a_one_liner(each.__code__, each.__globals__, seen)
            for each in called
            if isinstance(each, FunctionType)
        )
    )
