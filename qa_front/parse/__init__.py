"""Tags and dependencies for the words of a question."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol


class Parse(NamedTuple):
    """One sentence, with a value for each word in each field. A root is its own head."""

    words: Sequence[str]
    tags: Sequence[str]
    heads: Sequence[int]
    deps: Sequence[str]
    entities: Sequence[str]  # IOB, such as "B-GPE"


class Parser(Protocol):
    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Parse]: ...
