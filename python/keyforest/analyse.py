"""A stand-in for `jieba.analyse`: `from keyforest import analyse`.

As in jieba, the setters act on this module for the whole process. They never touch an `Extractor`.
"""

import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path as FilePath
from typing import IO, Any, NamedTuple

from . import _native
from ._cells import Cell, Path, text_of
from ._dictionary import Dictionary
from ._extractor import Extractor

__all__ = ["extract_tags", "load_userdict", "pair", "set_idf_path", "set_stop_words", "textrank", "tfidf"]

_TEXTRANK_TAGS = ("ns", "n", "vn", "v")

_dicts: list[Dictionary] = []
_stopwords: list[Dictionary] = []
_idf: _native.IdfTable | None = None
_extractor = Extractor()


class pair(NamedTuple):
    """A word and its tag."""

    word: str
    flag: str

    def __str__(self) -> str:
        return f"{self.word}/{self.flag}"


def extract_tags(
    sentence: Cell,
    topK: int | None = 20,
    withWeight: bool = False,
    allowPOS: Iterable[str] | None = (),
    withFlag: bool = False,
) -> list[Any]:
    """The best keywords by the built-in model; with `allowPOS` or after `set_idf_path`, the best words by TF-IDF.

    Each is a string or, with `allowPOS` and `withFlag`, a `pair`. `withWeight` puts each in a tuple with its score.
    """
    tags = _tags(allowPOS)
    if tags or _idf is not None:
        return _words("tfidf", sentence, topK, withWeight, tags, withFlag)
    keywords = _extractor.extract(text_of(sentence), k=_limit(topK))[: topK or None]
    return [(keyword.text, keyword.score) if withWeight else keyword.text for keyword in keywords]


tfidf = extract_tags


def textrank(
    sentence: Cell,
    topK: int | None = 20,
    withWeight: bool = False,
    allowPOS: Iterable[str] | None = _TEXTRANK_TAGS,
    withFlag: bool = False,
) -> list[Any]:
    """The best words by TextRank, in the shapes of `extract_tags`. The best word's weight is 1."""
    # A user's terms are dropped for their tags only by a filter that the user wrote.
    return _words("textrank", sentence, topK, withWeight, _tags(allowPOS), withFlag, allowPOS is _TEXTRANK_TAGS)


def set_stop_words(stop_words_path: Path) -> None:
    """Adds the words of a file to the stop words."""
    _stopwords.append(Dictionary(FilePath(stop_words_path)))
    _rebuild()


def set_idf_path(idf_path: Path) -> None:
    """Makes `extract_tags` rank words by TF-IDF, with the `word idf` lines of this file."""
    global _idf
    _idf = _native.IdfTable(idf_path)


def load_userdict(f: Path | IO[str] | IO[bytes]) -> None:
    """Adds the terms of a file or an open file, in jieba's format or any other that keyforest reads."""
    if hasattr(f, "read"):
        with tempfile.TemporaryDirectory() as folder:
            contents, copy = f.read(), FilePath(folder, "userdict")
            copy.write_bytes(contents.encode() if isinstance(contents, str) else contents)
            load_userdict(copy)
    else:
        _dicts.append(Dictionary(FilePath(f)))
        _rebuild()


def _rebuild() -> None:
    global _extractor
    _extractor = Extractor(dicts=_dicts, stopwords=_stopwords)


def _words(
    method: str,
    sentence: Cell,
    top: int | None,
    with_weight: bool,
    tags: list[str],
    with_flag: bool,
    all_terms: bool = False,
) -> list[Any]:
    ranker = _extractor._with({"method": method, "k": _limit(top), "dedup": "off"})
    ranked = ranker.extract_words(text_of(sentence), tags, all_terms, _idf)[: top or None]
    words = [pair(word, tag) if tags and with_flag else word for word, _, tag in ranked]
    scale = ranked[0][1] if ranked and method == "textrank" else 1.0
    return [(word, score / scale) for word, (_, score, _) in zip(words, ranked, strict=True)] if with_weight else words


def _limit(top: int | None) -> int:
    """jieba slices its whole list by `topK`, so 0 and None mean all, and -1 all but the last."""
    return top if top and top > 0 else sys.maxsize


def _tags(allowed: Iterable[str] | None) -> list[str]:
    # `("nr")` is a common slip for `("nr",)`.
    return [allowed] if isinstance(allowed, str) and allowed else list(allowed or ())
