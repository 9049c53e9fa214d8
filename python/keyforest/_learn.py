"""How is a model made and judged, and a dictionary grown?"""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from . import _native
from ._cells import Path
from ._dictionary import Dictionary, DictionarySource, layered
from ._documents import Documents, DocumentSource, documents_of
from ._errors import KeyforestWarning, OptionsError
from ._extractor import Extractor
from ._model import Model, native_model
from ._options import Language, Options

if TYPE_CHECKING:
    from typing_extensions import Unpack

Preset: TypeAlias = Literal["default", "classic"]


def train(
    documents: DocumentSource = (),
    *,
    corpus: DocumentSource = (),
    dicts: DictionarySource | None = None,
    stopwords: DictionarySource | None = None,
    base: Model | Path | None = None,
    preset: Preset = "default",
    vectors: Path | None = None,
    topics: int | None = None,
    lang: Language | None = None,
    seed: int = 0,
    threads: int | None = None,
) -> Model:
    """Learns a model from documents with keywords, as `keyforest train` does.

    `corpus` gives more documents, whose labels are ignored; alone, it makes a model for the label-free methods.
    `base` is "builtin", "none" or a model to build on. By default it is the built-in model, where that suits.
    """
    labelled, unlabelled = documents_of(documents), documents_of(corpus)
    settings = {"preset": preset, "vectors": vectors, "topics": topics, "lang": lang, "seed": seed}
    training = _training(unlabelled, layered(dicts, stopwords), base, settings)
    model = Model(_native.train(labelled._native, training, threads))
    labelled._warn_of_skipped()
    unlabelled._warn_of_skipped()
    if left_out := model.info()["training"]["other_language"]:
        warnings.warn(f"{left_out} documents in the other language were left out", KeyforestWarning, stacklevel=2)
    return model


def evaluate(
    documents: DocumentSource,
    model: Model | Path | None = None,
    *,
    methods: Sequence[str] = (),
    stem: bool = False,
    dicts: DictionarySource | None = None,
    stopwords: DictionarySource | None = None,
    threads: int | None = None,
    **options: Unpack[Options],
) -> dict[str, Any]:
    """Measures a model on documents with keywords. The result is that of `keyforest evaluate --json`."""
    labelled, measuring = documents_of(documents), _measuring(methods, stem, threads, options)
    extractor = Extractor(model, dicts=dicts, stopwords=stopwords, method=options.get("method", "forest"))
    evaluation = _native.evaluate(labelled._native, extractor._native, options, measuring)
    labelled._warn_of_skipped()
    extractor._warn_of_language()
    return _warn_of_flattery(evaluation, "use other documents, or cross_validate")


def cross_validate(
    documents: DocumentSource,
    folds: int = 5,
    *,
    methods: Sequence[str] = (),
    stem: bool = False,
    corpus: DocumentSource = (),
    dicts: DictionarySource | None = None,
    stopwords: DictionarySource | None = None,
    base: Model | Path | None = None,
    preset: Preset = "default",
    vectors: Path | None = None,
    topics: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    **options: Unpack[Options],
) -> dict[str, Any]:
    """Measures training, as `keyforest evaluate --folds` does: each fold gets a model trained on the others."""
    _check_counts(folds=folds)
    labelled, unlabelled = documents_of(documents), documents_of(corpus)
    settings = {"preset": preset, "vectors": vectors, "topics": topics, "lang": options.get("lang"), "seed": seed}
    training = _training(unlabelled, layered(dicts, stopwords), base, settings)
    measuring = _measuring(methods, stem, threads, options)
    evaluation = _native.cross_validate(labelled._native, folds, training, options, measuring)
    labelled._warn_of_skipped()
    unlabelled._warn_of_skipped()
    return _warn_of_flattery(evaluation, 'use base="none"')


def mine(
    documents: DocumentSource,
    *,
    top: int | None = None,
    min_count: int | None = None,
    dicts: DictionarySource | None = None,
    stopwords: DictionarySource | None = None,
    from_keywords: bool = False,
    lang: Language | None = None,
    threads: int | None = None,
) -> Dictionary:
    """Proposes terms, best first, as `keyforest dict mine` does. What `dicts` lists or rejects is not proposed."""
    _check_counts(top=top, min_count=min_count)
    source = documents_of(documents)
    settings = {"top": top, "min_count": min_count, "from_keywords": from_keywords, "lang": lang, "threads": threads}
    proposals = _native.mine(source._native, layered(dicts, stopwords), settings)
    source._warn_of_skipped()
    return Dictionary._wrap(proposals)


def _training(
    corpus: Documents, dictionary: _native.Dictionary, base: Model | Path | None, settings: dict[str, Any]
) -> _native.Training:
    _check_counts(topics=settings["topics"], seed=settings["seed"])
    if base is None or base in ("builtin", "none"):
        return _native.Training(corpus._native, dictionary, None if base is None else base == "builtin", settings)
    return _native.Training(corpus._native, dictionary, native_model(base), settings)


def _measuring(methods: Sequence[str], stem: bool, threads: int | None, options: Options) -> dict[str, Any]:
    """Also makes the first method that of `options`, so that a model without a forest can be measured."""
    names = [methods] if isinstance(methods, str) else list(methods)
    if names and options.setdefault("method", names[0]) not in names:
        raise OptionsError("give method or methods, not both")
    return {"methods": names, "stem": stem, "threads": threads}


def _check_counts(**counts: int | None) -> None:
    for name, count in counts.items():
        if count is not None and count < 0:
            raise OptionsError(f"{name} cannot be negative")


def _warn_of_flattery(evaluation: dict[str, Any], remedy: str) -> dict[str, Any]:
    if seen := evaluation["seen_in_training"]:
        fault = f"{seen} of the {evaluation['documents']} documents were in the model's training data"
        warnings.warn(f"{fault}, so the figures are too high; {remedy}", KeyforestWarning, stacklevel=3)
    return evaluation
