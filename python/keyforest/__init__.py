"""Keyword extraction for Chinese and English text."""

from ._dictionary import Dictionary, Entry
from ._documents import Documents
from ._errors import (
    DictionaryError,
    FileError,
    InputError,
    KeyforestError,
    KeyforestWarning,
    MissingFileError,
    ModelError,
    OptionsError,
    TrainingError,
)
from ._extractor import Extractor, extract, extract_many
from ._learn import cross_validate, evaluate, mine, train
from ._model import Model
from ._native import VERSION as __version__
from ._results import Keyword, Span

__all__ = [
    "Dictionary",
    "DictionaryError",
    "Documents",
    "Entry",
    "Extractor",
    "FileError",
    "InputError",
    "KeyforestError",
    "KeyforestWarning",
    "Keyword",
    "MissingFileError",
    "Model",
    "ModelError",
    "OptionsError",
    "Span",
    "TrainingError",
    "__version__",
    "cross_validate",
    "evaluate",
    "extract",
    "extract_many",
    "mine",
    "train",
]
