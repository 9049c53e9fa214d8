"""What do the cells and rows of Python's tables hold? pandas is recognised, and never imported."""

import numbers
import os
import sys
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from ._errors import InputError

Path: TypeAlias = str | os.PathLike[str]
Cell: TypeAlias = str | bytes | float | None
Row: TypeAlias = Mapping[Any, Any]


def is_pandas(value: object, kind: str) -> bool:
    return isinstance(value, getattr(sys.modules.get("pandas"), kind, ()))


def is_missing(value: object) -> bool:
    if isinstance(value, numbers.Real):
        return value != value
    pandas = sys.modules.get("pandas")
    return value is None or (pandas is not None and (value is pandas.NA or value is pandas.NaT))


def text_of(cell: object) -> str:
    """A title or a text. A number counts as its digits, as it does in a spreadsheet."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bytes):
        try:
            return cell.decode()
        except UnicodeDecodeError as error:
            raise InputError(f'the text is not UTF-8 ({error}); decode it first, perhaps as "gb18030"') from None
    if is_missing(cell):
        return ""
    if isinstance(cell, numbers.Real):
        return str(cell)
    raise InputError(f"a title or text must be a string, not {type(cell).__name__}; extract_many takes a list of them")


def items_of(source: Any) -> list[Any]:
    """A DataFrame's rows, a collection's items, or else the one thing given."""
    if is_pandas(source, "DataFrame"):
        if not source.columns.is_unique:
            raise InputError(f"several columns are called {source.columns[source.columns.duplicated()][0]!r}")
        return list(source.to_dict("records"))
    is_one = isinstance(source, str | bytes | Mapping) or not isinstance(source, Iterable)
    return [source] if is_one else list(source)


def is_path(item: object) -> bool:
    return isinstance(item, str | os.PathLike)
