"""The reference of public names, from their signatures and docstrings."""

import inspect
from collections.abc import Iterator
from functools import cached_property
from importlib import import_module
from types import ModuleType
from typing import Any

from markup import escaped, page

from verified_rates.logic.definitions import Definition

_PACKAGES = "catalogue tactics checking finite learners exact sampling rates gate estimator"
_MODULES = ["verified_rates", *(f"verified_rates.{name}" for name in _PACKAGES.split())]


def api_page() -> str:
    blocks = [
        "Each name is listed once, under the first module that exports it. The elementary\n"
        "lemmas are in the [index of the library](library-index.md#elementary-lemmas)."
    ]
    seen: set[int] = set()
    for module in map(import_module, _MODULES):
        blocks.append(f"## {module.__name__}")
        for name in sorted(module.__all__, key=lambda name: (name.casefold(), name)):
            value = getattr(module, name)
            if id(value) not in seen and not isinstance(value, ModuleType):
                seen.add(id(value))
                blocks += _entry(name, value)
    return page("API reference", blocks)


def _entry(name: str, value: Any) -> Iterator[str]:
    yield f"### {name}"
    if isinstance(value, Definition):
        yield f"`{name}({', '.join(f'{p.data}: {p.sort}' for p in value.parameters)})`"
        yield from [escaped(value.doc)] if value.doc else []
    elif not _is_ours(value):
        yield (
            "A type, for annotations."
            if hasattr(value, "__args__") or isinstance(value, str)
            else f"`{value!r}`"
        )
    else:
        if not (isinstance(value, type) and issubclass(value, BaseException)):
            yield f"`{name}{_parameters(value)}`"
        yield from _paragraphs(value)
        if isinstance(value, type) and (members := list(_members(value))):
            yield "\n".join(members)


def _is_ours(value: Any) -> bool:
    is_code = inspect.isclass(value) or inspect.isfunction(inspect.unwrap(value))
    return is_code and value.__module__.startswith("verified_rates")


def _members(owner: type) -> Iterator[str]:
    found = {k: v for base in owner.__mro__[::-1] if _is_ours(base) for k, v in vars(base).items()}
    for name, member in sorted(found.items()):
        if name.startswith("_"):
            continue
        if isinstance(member, property | cached_property):
            code, call = getattr(member, "fget", None) or getattr(member, "func", None), ""
        else:
            code = getattr(member, "__func__", member)
            call = _parameters(code) if _is_ours(code) else ""
        if _is_ours(code):
            doc = " ".join(" ".join(_paragraphs(code)).split())
            yield f"- `{name}{call}`{': ' * bool(doc)}{doc}"


def _parameters(code: Any) -> str:
    """Without annotations, and without defaults whose text could vary."""
    shown = []
    for each in inspect.signature(code).parameters.values():
        if each.name not in ("self", "cls"):
            is_plain = (
                isinstance(each.default, int | float | str | None) or each.default is each.empty
            )
            default = each.default if is_plain or repr(each.default) in ("()", "{}") else ...
            shown.append(each.replace(annotation=each.empty, default=default))
    return str(inspect.Signature(shown)).replace("=Ellipsis", "=...")


def _paragraphs(code: Any) -> Iterator[str]:
    doc = inspect.cleandoc(code.__doc__ or "")
    if doc and not doc.startswith(f"{code.__name__}("):  # as a dataclass makes up
        for paragraph in doc.split("\n\n"):
            yield paragraph if paragraph.startswith("    ") else escaped(paragraph)
