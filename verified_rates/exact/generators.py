"""The random generators that a learner could draw from, besides the two global ones.

Looking at every live object takes seconds in a large process. Most learners hold and name only
plain things, which are followed instead. At anything else, every object is looked at after all.
"""

import dis
import gc
import random
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import compress
from numbers import Number
from types import (
    BuiltinFunctionType,
    CellType,
    CodeType,
    FunctionType,
    GetSetDescriptorType,
    MethodType,
    ModuleType,
)
from typing import Any

import numpy as np

_MOST_FOLLOWED = 20_000
_GENERATORS = (random.Random, np.random.BitGenerator)
_ATOMS = (Number, str, bytes, range, type(None), np.bool_, np.dtype, np.ufunc, GetSetDescriptorType)
_BOOKKEEPING = {"__annotations__", "__dataclass_fields__", "__dataclass_params__", "_abc_impl"}
_HOLDERS = {list, tuple, set, frozenset, dict, partial, property, staticmethod, classmethod}
_HOLDERS |= {CellType, MethodType}
# These keep no generator of their own that a learner could use.
_PLAIN_PACKAGES = {"verified_rates", "numpy", "builtins", "math", "random", "fractions", "typing"}
_PLAIN_PACKAGES |= {"abc", "collections", "dataclasses", "functools", "itertools", "operator"}
_PLAIN_PACKAGES |= {"_thread", "reprlib"}  # which the methods of a dataclass use
# Code that names one of these can reach what it does not name.
_REFLECTION = {"globals", "vars", "eval", "exec", "getattr", "__import__", "__globals__"}


class _Opaque(Exception):
    """There is no telling what this leads to."""


def generators_of(learner: object) -> list[Any]:
    try:
        objects = _reachable(learner)
    except _Opaque:
        objects = gc.get_objects()
    kinds = {kind for base in _GENERATORS for kind in _family(base)}
    kinds -= {*_family(random.SystemRandom)}
    return [*compress(objects, map(kinds.__contains__, map(type, objects)))]


def _family(kind: type[Any]) -> Iterator[type]:
    yield kind
    for child in kind.__subclasses__():
        yield from _family(child)


def _reachable(root: object) -> list[Any]:
    found, waiting = dict[int, Any](), [root]
    while waiting:
        if id(each := waiting.pop()) not in found:
            found[id(each)] = each
            waiting += _held_by(each)
            if len(found) + len(waiting) > _MOST_FOLLOWED:
                raise _Opaque
    return [*found.values()]


def _held_by(each: Any) -> Iterable[Any]:
    kind: Any = type(each)
    if isinstance(each, _ATOMS + _GENERATORS) and _is_plain(kind.__module__):
        return ()
    if kind in _HOLDERS:
        return gc.get_referents(each)
    if kind in (np.random.Generator, np.random.RandomState):
        return [each._bit_generator]
    if kind is FunctionType:
        own = [each.__closure__, each.__defaults__, each.__kwdefaults__, vars(each)]
        is_known = _is_plain(each.__globals__.get("__name__"))
        return own if is_known else [*own, *_named_by(each.__code__, each.__globals__)]
    if kind is BuiltinFunctionType:
        return [each.__self__]
    if isinstance(each, type):
        values = [value for name, value in vars(each).items() if name not in _BOOKKEEPING]
        return () if _is_plain(each.__module__) else [*values, *each.__bases__, kind]
    if (kind is ModuleType and _is_plain(each.__name__)) or (
        kind is np.ndarray and not each.dtype.hasobject
    ):
        return ()
    if kind.__new__ is object.__new__:  # then it holds nothing but its attributes
        return gc.get_referents(each)
    raise _Opaque


def _named_by(code: CodeType, namespace: dict[str, Any]) -> Iterator[Any]:
    if _REFLECTION.intersection(code.co_names) or dis.opmap["IMPORT_NAME"] in code.co_code[::2]:
        raise _Opaque
    yield from (namespace[name] for name in code.co_names if name in namespace)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _named_by(inner, namespace)


def _is_plain(module: object) -> bool:
    return str(module).partition(".")[0] in _PLAIN_PACKAGES
