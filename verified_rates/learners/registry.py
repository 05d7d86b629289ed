"""From any way of giving a learner to a `Learner`."""

import reprlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import partial
from inspect import Parameter
from os import PathLike, fspath
from typing import Any, TypeAlias, TypeVar

from verified_rates.errors import InvalidInput
from verified_rates.finite import Problem, rational, whole_number
from verified_rates.learners.base import Learner
from verified_rates.learners.fitting import UNDECLARED, can_fit, fit_and_predict, has_p_and_delta
from verified_rates.learners.functions import NUMBERS, FunctionLearner, keywords
from verified_rates.learners.loading import load

LearnerSource: TypeAlias = Any
"""A function, a `Learner` or its class, an object with `fit` and `predict`, or the name of one."""

Function = TypeVar("Function", bound=Callable[..., Any])

SHIPPED = {
    "erm": "verified_rates.learners.erm:ERM",
    "abstaining": "verified_rates.learners.abstaining:Abstaining",
    "voting": "verified_rates.learners.voting:Voting",
    "net-erm": "verified_rates.learners.net_erm:NetERM",
    "aggregating": "verified_rates.learners.aggregating:Aggregating",
    "memorising": "verified_rates.learners.memorising:Memorising",
    "split-free": "verified_rates.learners.split_free:SplitFree",
    "unknown-margin": "verified_rates.learners.unknown_margin:UnknownMargin",
}

_SHIPPED_TYPES = {tuple(target.split(":")) for target in SHIPPED.values()}
_DECLARED = "verified_rates_declared"
_ABOUT_A_FUNCTION = frozenset({"parts", "order_free", "p", "delta", "paper_alpha"})


@dataclass(frozen=True)
class Recipe:
    """A learner whose parameters are still open.

    It names the parameters in `named`, accepts those in `takes`, and cannot do without those in
    `needs`. `declared` has the values that its author fixed, `parts` among them if that is known.
    """

    name: str
    named: frozenset[str]
    takes: frozenset[str]
    needs: frozenset[str]
    declared: Mapping[str, Any]
    _make: Callable[[dict[str, Any]], Learner]
    lacks: frozenset[str] = frozenset()
    """Those that it names with no default but None."""

    def build(self, given: Mapping[str, Any], offered: Mapping[str, Any] = {}) -> Learner:
        """All that is `given` must be taken. What is `offered` fills in the undeclared."""
        values = {key: value for key, value in offered.items() if key in self.takes}
        values |= {**self.declared, **given}
        faults = [f"takes no {key}=" for key in given if key not in self.takes]
        faults += [f"needs {key}=" for key in sorted(self.needs) if key not in values]
        if faults:
            raise InvalidInput(f"the learner {self.name} {' and '.join(faults)}")
        return self._make(values)


def declare(**values: Any) -> Callable[[Function], Function]:
    """Fix a function's `parts`, whether it is `order_free`, or any parameter, for every tool."""

    def mark(function: Function) -> Function:
        setattr(function, _DECLARED, {**getattr(function, _DECLARED, {}), **values})
        return function

    return mark


def as_learner(source: LearnerSource, **parameters: Any) -> Learner:
    """The learner with these parameters, among them `parts`, `order_free` and `abstains`."""
    return on_problem(source, None, parameters)


def on_problem(source: LearnerSource, problem: Problem | None, given: Mapping[str, Any]) -> Learner:
    """As `as_learner`, and one that needs the marginal `mass` gets the problem's."""
    found = recipe(source, abstains=given.get("abstains", UNDECLARED))
    parameters = {key: value for key, value in given.items() if key != "abstains"}
    return found.build(parameters, {"mass": problem.mass} if problem else {})


def recipe(source: LearnerSource, *, abstains: Any = UNDECLARED) -> Recipe:
    """What can be known of a learner before its parameters are. A name is imported here."""
    if isinstance(source, str | PathLike):
        name = fspath(source)
        found = _find(name)
        if isinstance(found, str | PathLike):
            raise _not_a_learner(found)
        return replace(recipe(found, abstains=abstains), name=name.rpartition(":")[2])
    if isinstance(source, type) and issubclass(source, Learner):
        return _of_class(source)
    if isinstance(source, FunctionLearner):
        return _of_function(source.function, source.name, source.declared, source.values)
    if isinstance(source, Learner):
        nothing, parts = frozenset[str](), whole_number(source.parts, "parts")
        return Recipe(source.title, nothing, nothing, nothing, {"parts": parts}, lambda _: source)
    name = getattr(source, "__name__", type(getattr(source, "func", source)).__name__)
    declared = getattr(source, _DECLARED, {})
    if can_fit(source) or (callable(source) and abstains is not UNDECLARED):
        own = can_fit(source) and not isinstance(source, type) and has_p_and_delta(source)
        defaults = {key: source.get_params()[key] for key in ("p", "delta")} if own else {}
        return _of_function(fit_and_predict(source, abstains), name, declared, defaults)
    if not callable(source):
        raise _not_a_learner(source)
    if isinstance(source, partial):
        name = getattr(source.func, "__name__", name)
        declared = {**getattr(source.func, _DECLARED, {}), **source.keywords, **declared}
    return _of_function(source, name if name.isidentifier() else "learn", declared)


def is_shipped(learner: object) -> bool:
    """Ours are frozen and toss no coins, so what they do may be remembered."""
    return (type(learner).__module__, type(learner).__qualname__) in _SHIPPED_TYPES


def _find(name: str) -> object:
    if name in SHIPPED or ":" in name:
        return load(SHIPPED.get(name, name))
    nearest = "".join(f" Did you mean {n}?" for n in get_close_matches(name.lower(), SHIPPED, 1))
    raise InvalidInput(
        f"expected FILE.py:NAME, package.module:NAME or one of {', '.join(SHIPPED)}, "
        f"not {name!r}.{nearest}"
    )


def _not_a_learner(source: object) -> InvalidInput:
    return InvalidInput(
        "a learner is a function of (hypotheses, x, y), a Learner, or an object with fit and "
        f"predict, not {reprlib.repr(source)}"
    )


def _of_class(kind: type[Learner]) -> Recipe:
    defaults, _ = keywords(kind, 0)
    named = frozenset(defaults)
    needs = frozenset(key for key in named if defaults[key] is Parameter.empty)
    parts = {"parts": kind.parts} if isinstance(kind.parts, int) and "parts" not in named else {}

    def make(values: dict[str, Any]) -> Learner:
        learner = kind(**{key: values[key] for key in named & values.keys()})
        whole_number(learner.parts, "parts")
        return learner

    return Recipe(kind.__name__, named, named, needs, parts, make, _lacking(defaults))


def _of_function(
    function: Callable[..., Any],
    name: str,
    declared: Mapping[str, Any],
    fallbacks: Mapping[str, Any] = {},
) -> Recipe:
    defaults, takes_any = keywords(function, 3)
    named = frozenset(defaults)
    needs = {key for key in named if defaults[key] is Parameter.empty}
    computed = needs & {"c", "alpha_squared", "d"}
    usual = {key: defaults[key] for key in named - needs if key in NUMBERS} | dict(fallbacks)

    def make(given: dict[str, Any]) -> Learner:
        values = {key: value for key, value in (usual | given).items() if value is not None}
        for key in values.keys() & NUMBERS:
            if not isinstance(values[key], float) and not callable(values[key]):
                values[key] = rational(values[key], key)
        passed = (named | set(NUMBERS) if takes_any else named) & values.keys() | computed
        alpha = values.get("alpha_squared")
        follows_from_delta = "alpha_squared" in passed and (alpha is None or callable(alpha))
        if follows_from_delta and "delta" not in values:
            raise InvalidInput(f"the learner {name} needs delta= to work out α")
        parts = whole_number(values.get("parts", 1), "parts")
        order_free = bool(values.get("order_free"))
        return FunctionLearner(function, name, frozenset(passed), values, given, parts, order_free)

    takes = named | _ABOUT_A_FUNCTION | set(NUMBERS if takes_any else ())
    lacks = _lacking(defaults | dict(fallbacks)) | (
        {"delta"} if "alpha_squared" in computed else set()
    )
    return Recipe(name, named, takes, frozenset(needs - computed), declared, make, lacks)


def _lacking(defaults: Mapping[str, Any]) -> frozenset[str]:
    return frozenset(k for k, v in defaults.items() if v is None or v is Parameter.empty)
