"""Finding the object that FILE.py:NAME or package.module:NAME refers to."""

import sys
from difflib import get_close_matches
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from verified_rates.errors import InvalidInput


def _package(path: Path) -> tuple[Path, str]:
    """The folder that imports start from, and the dotted name of the file's package, if any."""
    root, names = path.resolve().parent, list[str]()
    while (root / "__init__.py").is_file() and root.name.isidentifier():
        root, names = root.parent, [root.name, *names]
    return root, ".".join(names)


def load(target: str) -> object:
    """Import a file, which may import its neighbours or its package, or a module; return NAME."""
    where, _, name = target.rpartition(":")
    is_file = where.endswith(".py")
    if not name.isidentifier() or not (is_file or all(map(str.isidentifier, where.split(".")))):
        raise InvalidInput(f"expected FILE.py:NAME or package.module:NAME, not {target!r}")
    if is_file and not Path(where).is_file():
        raise InvalidInput(f"there is no file {where}")
    try:
        module = _run_file(Path(where)) if is_file else _import(where)
    except (Exception, SystemExit) as error:
        raise InvalidInput(f"importing {where} raised {type(error).__name__}: {error}") from None
    if not hasattr(module, name):
        nearest = "".join(f"; did you mean {n}?" for n in get_close_matches(name, dir(module), 1))
        raise InvalidInput(f"{where} defines no {name}{nearest}")
    return getattr(module, name)


def _run_file(path: Path) -> ModuleType:
    root, package = _package(path)
    _search_first(root, Path.cwd(), path.resolve().parent)
    # Its own name could shadow a module that is already in use.
    spec = spec_from_file_location(f"{package}._loaded_{path.stem}".lstrip("."), path)
    assert spec is not None
    assert spec.loader is not None
    module = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _import(name: str) -> ModuleType:
    if name.partition(".")[0] not in sys.modules:
        _search_first(Path.cwd())
    return import_module(name)


def _search_first(*folders: Path) -> None:
    """As `python FILE.py` does. They stay, since a learner may import when it is called."""
    first = list(dict.fromkeys(map(str, folders)))
    sys.path[:] = [*first, *(entry for entry in sys.path if entry not in first)]
