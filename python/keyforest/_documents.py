"""How do paths, dicts and DataFrames reach the reader that the command line uses?"""

import contextlib
import errno
import json
import math
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from . import _native
from ._cells import Path, Row, is_missing, is_pandas, is_path, items_of, text_of
from ._errors import InputError, KeyforestWarning, MissingFileError

# A DataFrame or a Series is an Iterable too.
DocumentSource: TypeAlias = "Documents | Path | Iterable[Any]"


class Documents:
    """Documents, and how to read them. Needed only where the defaults, which are the command line's, do not do.

    `source` is a file or folder, a list of them, a list of dicts, a DataFrame, or a Series of texts.
    Files are read each time that they are used.
    """

    def __init__(
        self,
        source: Path | Iterable[Any],
        *,
        id_column: str | None = None,
        title_column: str | None = None,
        text_column: str | Sequence[str] = (),
        keywords_column: str | None = None,
        keyword_separator: str | None = None,
        input_format: str | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
        skip_bad: bool = False,
    ) -> None:
        reading = {
            "id_column": id_column,
            "title_column": title_column,
            "text_columns": [text_column] if isinstance(text_column, str) else list(text_column),
            "keywords_column": keywords_column,
            "keyword_separator": keyword_separator,
            "input_format": input_format,
            "encoding": encoding,
            "sheet": sheet,
            "skip_bad": skip_bad,
        }
        items = items_of(source)
        if is_pandas(source, "Series"):
            items = [{"text": text} for text in items]
        if all(map(is_path, items)):
            for path in items:
                require_file(path, 'give texts as dicts: {"text": …}')
            self._native = _native.Documents(items, None, reading)
        else:
            self._native = _native.Documents([], _as_json(items), reading)

    def _warn_of_skipped(self) -> None:
        for fault in self._native.take_skipped():
            warnings.warn(f"skipped {fault}", KeyforestWarning, stacklevel=3)


def documents_of(source: DocumentSource) -> Documents:
    return source if isinstance(source, Documents) else Documents(source)


def require_file(path: Path, remedy: str) -> None:
    """A string that names no file may have been meant as the contents."""
    if isinstance(path, str) and not os.path.lexists(path):
        raise MissingFileError(errno.ENOENT, f"no such file; a string is a path here, so {remedy}", path[:200])


def _as_json(rows: list[Row]) -> str:
    for number, row in enumerate(rows, 1):
        if not isinstance(row, Mapping):
            raise InputError(f"rows:{number}: give paths alone or dicts alone; this is {type(row).__name__}")
    return json.dumps([{str(name): _plain(cell) for name, cell in row.items()} for row in rows], ensure_ascii=False)


def _plain(cell: Any) -> Any:
    """The cell as JSON can hold it. The reader judges it, and only if its column is read."""
    if isinstance(cell, str):
        return cell
    if is_missing(cell) or (isinstance(cell, float) and math.isinf(cell)):
        return None
    if hasattr(cell, "tolist"):
        return _plain(cell.tolist())
    if isinstance(cell, int | float):
        return cell
    if isinstance(cell, Mapping):
        return {str(name): _plain(value) for name, value in cell.items()}
    if hasattr(cell, "_asdict"):
        return _plain(cell._asdict())
    if isinstance(cell, set | frozenset):
        return sorted(map(_plain, cell), key=str)
    if isinstance(cell, list | tuple):
        return [_plain(item) for item in cell]
    if not isinstance(cell, bytes | bytearray):
        return str(cell)
    with contextlib.suppress(InputError):
        return text_of(bytes(cell))
    # The reader refuses an empty object as a text, and passes over it in a column of pictures.
    return {}
