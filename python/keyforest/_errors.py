"""What can go wrong?"""


class KeyforestError(Exception):
    """The base of every error below."""


class FileError(KeyforestError, OSError):
    """A file could not be read or written."""

    def __str__(self) -> str:
        return f"{self.filename}: {self.strerror}"


class MissingFileError(FileError, FileNotFoundError):
    """There is no such file."""


class InputError(KeyforestError, ValueError):
    """A document, or a file of documents or vectors, could not be understood."""


class DictionaryError(KeyforestError, ValueError):
    """A dictionary or an IDF table could not be understood."""


class ModelError(KeyforestError, ValueError):
    """A model file is foreign, damaged or too new."""


class TrainingError(KeyforestError, ValueError):
    """Nothing can be learned or measured from the documents given."""


class OptionsError(KeyforestError, ValueError):
    """An option is unknown or out of range, or asks for what the model lacks."""


class KeyforestWarning(UserWarning):
    """The work was done, but perhaps not as the caller meant."""
