"""Which options can a type checker expect? The library defines and checks them."""

from collections.abc import Sequence
from typing import Literal, TypeAlias, TypedDict

Language: TypeAlias = Literal["zh", "en"]


class Options(TypedDict, total=False):
    """The options of `keyforest extract`, as keyword arguments."""

    method: str
    k: int | None
    threshold: float | None
    dedup: Literal["best", "longer", "off"] | None
    only_dict: bool
    spans: bool
    lang: Language | None
    weights: Sequence[float] | None
    title_weight: float | None
    damping: float | None
    overlap: float | None
    min_word_count: int | None
