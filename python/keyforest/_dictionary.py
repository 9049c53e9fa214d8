"""How do files, dicts and DataFrames become a dictionary?"""

import csv
import io
import itertools
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, NamedTuple, TypeAlias, cast

from . import _native
from ._cells import Path, Row, is_missing, is_pandas, is_path, items_of
from ._documents import require_file
from ._errors import DictionaryError, MissingFileError

# A Dictionary, a DataFrame or a Series is an Iterable too.
DictionarySource: TypeAlias = Path | Iterable[Any]
Status: TypeAlias = Literal["accepted", "rejected", "stop"]


class Entry(NamedTuple):
    """One line of a dictionary."""

    term: str
    aliases: tuple[str, ...] = ()
    status: Status = "accepted"
    tag: str | None = None
    count: int | None = None  # type: ignore[assignment]  # It hides tuple.count, and is the field's name in files.
    example: str | None = None


class Dictionary:
    """Terms with their aliases, rejections and stop entries. It never changes.

    `source` is a file in any dictionary format, "industrial-internet", a DataFrame, a Series of terms, or a list of
    paths, dictionaries, entries or dicts. They are merged as `keyforest dict import` merges files.
    """

    def __init__(
        self, source: DictionarySource = (), *, dict_format: str | None = None, dict_encoding: str | None = None
    ) -> None:
        self._native = _native.Dictionary.combine(_parts(source, dict_format, dict_encoding), importing=True)

    @classmethod
    def from_terms(cls, terms: Iterable[str]) -> "Dictionary":
        """A dictionary of these words and phrases."""
        return cls([Entry(term) for term in items_of(terms) if not is_missing(term) and str(term).strip()])

    @classmethod
    def _wrap(cls, native: _native.Dictionary) -> "Dictionary":
        dictionary = cls()
        dictionary._native = native
        return dictionary

    def save(self, path: Path) -> None:
        """Writes the entries to a text file, atomically. A file that exists keeps its lines and its rejections."""
        self._native.save(path)

    def __iter__(self) -> Iterator[Entry]:
        for term, aliases, status, tag, count, example in self._native.entries():
            yield Entry(term, tuple(aliases), cast(Status, status), tag, count, example)

    def __contains__(self, item: object) -> bool:
        """Whether it has this entry, or an entry with this term."""
        return any(item in (entry, entry.term) for entry in self)

    def __len__(self) -> int:
        return len(self._native)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dictionary) and self._native == other._native

    def __repr__(self) -> str:
        return f"<keyforest.Dictionary of {len(self)} entries>"


def layered(dicts: DictionarySource | None, stopwords: DictionarySource | None) -> _native.Dictionary:
    """As with `--dict` and `--stopwords`: later ones override earlier ones, and stop words override terms."""
    stops = [part.as_stopwords() for part in _parts(stopwords)]
    return _native.Dictionary.combine(_parts(dicts) + stops, importing=False)


def _parts(
    source: DictionarySource | None, format: str | None = None, encoding: str | None = None
) -> list[_native.Dictionary]:
    if source is None:
        return []
    if isinstance(source, Dictionary):
        return [source._native]
    if is_pandas(source, "Series"):
        return [Dictionary.from_terms(items_of(source))._native]
    parts = []
    items = [source] if isinstance(source, Entry) else items_of(source)
    for are_rows, run in itertools.groupby(items, lambda item: isinstance(item, Entry | Mapping)):
        if are_rows:
            parts.append(_from_rows([row._asdict() if isinstance(row, Entry) else row for row in run]))
        else:
            parts.extend(_part(item, format, encoding) for item in run)
    return parts


def _part(item: Any, format: str | None, encoding: str | None) -> _native.Dictionary:
    if isinstance(item, Dictionary) or is_pandas(item, "DataFrame") or is_pandas(item, "Series"):
        return _native.Dictionary.combine(_parts(item), importing=False)
    if not is_path(item):
        raise DictionaryError(f"a dictionary is made of paths, entries or dicts, not {type(item).__name__}")
    try:
        return _native.Dictionary.read(item, format, encoding)
    except MissingFileError as error:
        missing = error
    require_file(item, "give words as Dictionary.from_terms([…])")
    raise missing


def _from_rows(rows: list[Row]) -> _native.Dictionary:
    """Rows go to the reader of CSV dictionaries, so that the same column names and checks hold."""
    table = io.StringIO()
    names = list(dict.fromkeys(name for row in rows for name in row))
    writer = csv.writer(table, quoting=csv.QUOTE_ALL)
    writer.writerow(names)
    writer.writerows([_cell(row.get(name)) for name in names] for row in rows)
    return _native.Dictionary.from_table(table.getvalue())


def _cell(value: object) -> str:
    return "|".join(str(item) for item in items_of(value) if not is_missing(item))
