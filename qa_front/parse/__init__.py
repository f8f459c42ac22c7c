"""From words to syntax: the spaCy pipeline, the sentence that asks, its phrases, its head word and its focus."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Parse(NamedTuple):
    """One sentence, with a value for each word in each field. A root is its own head."""

    words: Sequence[str]  # as the parser saw them: for a question, in lower case and with typos mended
    tags: Sequence[str]
    heads: Sequence[int]
    deps: Sequence[str]
    entities: Sequence[str]  # IOB, such as "B-GPE"


@dataclass(slots=True)
class Sentence:
    """A sentence of a Doc as plain lists, which are faster to read. Its closing marks are not among its words."""

    text: str
    words: list[str]  # as typed
    lower: list[str]  # the same in lower case, with any typo left
    offsets: list[int]  # where each word starts in `text`
    parse: Parse
    first_token: int  # its place among the tokens of its text
