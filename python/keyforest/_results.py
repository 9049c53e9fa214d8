"""What comes out? The native module makes these tuples, with their fields in this order."""

from typing import Literal, NamedTuple


class Span(NamedTuple):
    """Where a keyword stands: `title[start:end]` or `text[start:end]`, as `field` says."""

    field: Literal["title", "text"]
    start: int
    end: int


class Keyword(NamedTuple):
    """A keyword of a document."""

    text: str
    """As the document most often spells it."""
    score: float
    """With the forest, the probability that it is right. Other methods' scores only give an order."""
    name: str | None = None
    """The listed term, if the keyword was matched through one of its aliases."""
    spans: tuple[Span, ...] = ()
    """Every occurrence, with `spans=True`."""
