"""How do texts become keywords?"""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _native
from ._cells import Cell, Path, items_of, text_of
from ._dictionary import DictionarySource, layered
from ._documents import Documents, documents_of
from ._errors import InputError, KeyforestError, KeyforestWarning
from ._model import Model, native_model
from ._options import Options
from ._results import Keyword

if TYPE_CHECKING:
    from typing_extensions import Unpack

# Texts, dicts, a Series or a DataFrame are all Iterables.
Batch: TypeAlias = Iterable[Any] | Documents | os.PathLike[str]

_PLAIN_NAMES = frozenset({"id", "title", "text", "keywords"})


class Extractor:
    """Finds keywords. It never changes, so threads can share it, and its pickle holds its model and dictionaries.

    Without `model`, each document gets the built-in model for its language. `dicts` adds to the model's own terms.
    `options` are those of `keyforest extract`: `method`, `k`, `threshold`, `dedup`, `only_dict`, `spans`, `lang` and
    the methods' parameters. Each call can override them.
    """

    def __init__(
        self,
        model: Model | Path | None = None,
        *,
        dicts: DictionarySource | None = None,
        stopwords: DictionarySource | None = None,
        **options: Unpack[Options],
    ) -> None:
        self.__setstate__((None if model is None else native_model(model), layered(dicts, stopwords), options))

    def extract(self, text: Cell, title: Cell = None, **options: Unpack[Options]) -> list[Keyword]:
        """The document's keywords, best first. A missing text or title (None, NaN) counts as empty."""
        keywords = self._with(options).extract(text_of(title), text_of(text))
        if self._may_warn:
            self._warn_of_language()
        return keywords

    def extract_many(
        self,
        documents: Batch,
        titles: Iterable[Any] | None = None,
        *,
        threads: int | None = None,
        **options: Unpack[Options],
    ) -> list[list[Keyword]]:
        """Each document's keywords, in order, found on all cores.

        `documents` is texts (with `titles` beside them, if any), dicts, a DataFrame, a `pathlib.Path` or `Documents`.
        """
        return self._extract_many(documents, titles, threads, options, keep_errors=False)

    def try_extract_many(
        self,
        documents: Batch,
        titles: Iterable[Any] | None = None,
        *,
        threads: int | None = None,
        **options: Unpack[Options],
    ) -> list[list[Keyword] | KeyforestError]:
        """As `extract_many`, but where extraction fails, the error stands in that document's place."""
        return self._extract_many(documents, titles, threads, options, keep_errors=True)

    def explain(
        self, text: Cell, title: Cell = None, *, term: str | None = None, **options: Unpack[Options]
    ) -> dict[str, Any]:
        """The scored candidates and, with `term`, a verdict on why that is or is not returned."""
        explanation = self._with(options).explain(text_of(title), text_of(text), term)
        self._warn_of_language()
        return explanation

    def __getstate__(self) -> tuple[_native.Model | None, _native.Dictionary, Options]:
        return self._model, self._dictionary, self._options

    def __setstate__(self, state: tuple[_native.Model | None, _native.Dictionary, Options]) -> None:
        self._model, self._dictionary, self._options = state
        self._native = _native.Extractor(*state)
        self._may_warn = self._model is not None

    def _with(self, options: Options) -> _native.Extractor:
        return self._native.with_options(self._options | options) if options else self._native

    def _extract_many(
        self,
        documents: Batch,
        titles: Iterable[Any] | None,
        threads: int | None,
        options: Options,
        keep_errors: bool,
    ) -> list[Any]:
        faults: dict[int, InputError] = {}

        def as_text(pairs: Iterator[tuple[object, object]]) -> Iterator[tuple[str, str]]:
            for index, (title, text) in enumerate(pairs):
                try:
                    yield text_of(title), text_of(text)
                except InputError as error:
                    if not keep_errors:
                        raise InputError(f"document {index}: {error}") from None
                    faults[index] = error
                    yield "", ""

        results = self._with(options).extract_many(as_text(_pairs(documents, titles)), threads, keep_errors)
        for index, fault in faults.items():
            results[index] = fault
        self._warn_of_language(stacklevel=4)
        return results

    def _warn_of_language(self, stacklevel: int = 3) -> None:
        if self._may_warn and (notice := self._native.notice()):
            self._may_warn = False
            warnings.warn(notice, KeyforestWarning, stacklevel=stacklevel)


def _pairs(documents: Batch, titles: Iterable[Any] | None) -> Iterator[tuple[object, object]]:
    """Each document's title and text, as the caller gave them."""
    if isinstance(documents, str | bytes | Mapping) or isinstance(titles, str):
        raise InputError("extract_many takes lists; for one text use extract, and for a file give a pathlib.Path")
    items = items_of(documents)
    if not items or not isinstance(items[0], Mapping | Documents | os.PathLike):
        headlines = [""] * len(items) if titles is None else items_of(titles)
        if len(headlines) != len(items):
            raise InputError(f"there are {len(items)} texts and {len(headlines)} titles; give one for each, or None")
        return zip(headlines, items, strict=True)
    if titles is not None:
        raise InputError("titles go beside plain texts; rows and files hold their own")
    # These rows can mean only one thing, so they are spared the way through JSON.
    if all(map(_is_plain, items)):
        return ((row.get("title", ""), row["text"]) for row in items)
    source = documents_of(documents if isinstance(documents, Documents) else items)
    fields = source._native.fields()
    source._warn_of_skipped()
    return zip(*fields, strict=True)


def _is_plain(row: object) -> bool:
    if not isinstance(row, dict) or not row.keys() <= _PLAIN_NAMES:
        return False
    return isinstance(row.get("text"), str) and isinstance(row.get("title", ""), str)


_DEFAULT = Extractor()


def extract(text: Cell, title: Cell = None, **options: Unpack[Options]) -> list[Keyword]:
    """A document's keywords, best first, by the built-in model for its language. See `Extractor` for the options."""
    return _DEFAULT.extract(text, title, **options)


def extract_many(
    documents: Batch, titles: Iterable[Any] | None = None, *, threads: int | None = None, **options: Unpack[Options]
) -> list[list[Keyword]]:
    """`Extractor.extract_many` with the built-in models."""
    return _DEFAULT.extract_many(documents, titles, threads=threads, **options)
