"""What can be done with a model?"""

from typing import Any

from . import _native
from ._cells import Path
from ._options import Language


class Model:
    """All that extraction needs to know of one language. `train`, `Model.load` and `Model.builtin` make one."""

    def __init__(self, native: _native.Model) -> None:
        self._native = native

    @classmethod
    def load(cls, path: Path) -> "Model":
        """Reads a file from `save` or `keyforest train`."""
        return cls(_native.Model.load(path))

    @classmethod
    def builtin(cls, lang: Language) -> "Model":
        """The model that comes with keyforest."""
        return cls(_native.Model.builtin(lang))

    def save(self, path: Path) -> None:
        """Writes the model to one file, atomically."""
        self._native.save(path)

    def info(self) -> dict[str, Any]:
        """What is in the model and how it was trained, as `keyforest info --json` has it."""
        return self._native.info()


def native_model(model: Model | Path) -> _native.Model:
    return model._native if isinstance(model, Model) else _native.Model.load(model)
