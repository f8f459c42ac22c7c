"""How much is worked on at once."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

T = TypeVar("T")

BATCH_SIZE = 1024  # the parser and the encoder gain from large batches
_CHARACTERS_AT_ONCE = 100_000  # a whole batch of long messages would take a gigabyte


def in_portions(items: Sequence[T], characters_of: Callable[[Any], int] = len) -> Iterator[Sequence[T]]:
    """At most a batch of items at a time, and fewer where they are long."""
    start = characters = 0
    for end, item in enumerate(items, start=1):
        characters += characters_of(item)
        if characters >= _CHARACTERS_AT_ONCE or end in (start + BATCH_SIZE, len(items)):
            yield items[start:end]
            start, characters = end, 0
