"""Tables of numbers in CSV and .npy files, as NumPy, pandas and spreadsheets save them."""

import csv
import re
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import Any

import numpy as np

from verified_rates.errors import InvalidInput
from verified_rates.finite.tables import Hypotheses, as_hypotheses

Row = list[Decimal | str]

_TRUTHS = {"true": "1", "false": "0"}
# As spreadsheets write numbers where cells end in semicolons, except what may be thousands.
_DECIMAL_COMMA = re.compile(r"(?![1-9]\d{0,2},\d{3}$)\d+,\d+")


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Whatever is wrong with a file is reported with its name."""
    try:
        yield
    except OSError as error:
        raise InvalidInput(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InvalidInput(f"{path} is not UTF-8 text: save it as UTF-8") from None
    except RecursionError:
        raise InvalidInput(f"{path} is nested too deeply: a class is a list of lists") from None
    except InvalidInput as error:
        raise type(error)(f"{path}: {error}") from None


def _cell(text: str, separator: str) -> Decimal | str:
    if separator == ";" and _DECIMAL_COMMA.fullmatch(text):
        text = text.replace(",", ".")
    try:
        number = Decimal(_TRUTHS.get(text.lower(), text))
    except InvalidOperation:
        return text
    return number if number.is_finite() else text


def _rows(path: Path) -> dict[int, Row]:
    """By line number, without comments, empty rows, and the empty columns on either side."""
    lines = path.read_text(encoding="utf-8-sig").split("\n")
    kept = {
        number: line
        for number, line in enumerate(lines, 1)
        if re.search(r"\w", line) and not line.startswith(("# ", "sep="))
    }
    if not kept:
        raise InvalidInput("it has no rows")
    last = kept[max(kept)]
    separator = next((mark for mark in ";\t," if mark in last), " ")
    try:
        rows = {
            number: next(csv.reader([line.strip(" ")], delimiter=separator, skipinitialspace=True))
            for number, line in kept.items()
        }
    except csv.Error as error:
        raise InvalidInput(f"it is not CSV: {error}") from None
    width = len(rows[max(rows)])
    for number, row in rows.items():
        if len(row) != width:
            raise InvalidInput(
                f"line {number} has {len(row)} cells, but line {max(rows)} has {width}; "
                "keep only the table in the file"
            )
    used = [at for at in range(width) if any(row[at].strip() for row in rows.values())]
    span = slice(min(used, default=0), max(used, default=0) + 1)
    return {
        number: [_cell(cell.strip(), separator) for cell in row[span]]
        for number, row in rows.items()
    }


def read_columns(path: Path) -> dict[str, Row]:
    """The columns of a CSV file by their headings in snake case, without pandas' unnamed index."""
    (number, header), *rows = _rows(path).items()
    names = [re.sub(r"[ -]", "_", str(cell).lower()) for cell in header]
    for at, name in enumerate(names):
        if name in names[:at] or (at and not name):
            raise InvalidInput(f"line {number} must give each column a name of its own")
    return {name: [row[at] for _, row in rows] for at, name in enumerate(names) if name}


def read_class(path: Path) -> Hypotheses:
    """A row for each hypothesis. A CSV file may name its rows and its columns."""
    with reading(path):
        if path.suffix.lower() == ".npy":
            return as_hypotheses(_array(path))
        rows = _rows(path)
        first, *others = rows.values()
        numbered = len(first) > 2 and first in ([*range(n, len(first) + n)] for n in (0, 1))
        # pandas leaves the corner empty, and by default counts the rows and the columns from 0.
        has_index = first[0] == "" and bool(others) and any(c not in (0, 1) for c in first[1:])
        has_index |= first == ["", *range(len(first) - 1)] and bool(others) and others[0][0] == 0
        if has_index or numbered or all(isinstance(cell, str) for cell in first):
            del rows[min(rows)]
        named = has_index or all(isinstance(row[0], str) for row in rows.values())
        for number, row in rows.items():
            for cell in row[named:]:
                if cell not in (0, 1):
                    raise InvalidInput(f"line {number} has {str(cell)!r} where 0 or 1 must be")
        return as_hypotheses([[int(cell) for cell in row[named:]] for row in rows.values()])


def _array(path: Path) -> Any:
    try:
        return np.array(np.lib.format.open_memmap(path, mode="r"))
    except ValueError as error:
        raise InvalidInput(f"it is not an array of numbers from numpy.save: {error}") from None
