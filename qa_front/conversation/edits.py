"""A change to a sentence, and the choice among several."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from qa_front.parse import Sentence

Kind = Literal["pronoun", "description", "omission", "placement", "fragment"]


class Edit(NamedTuple):
    start: int  # characters of the sentence's text
    end: int
    text: str


class Option(NamedTuple):
    text: str  # the borrowed words, or for a placement or a fragment the whole sentence
    terms: frozenset[str]  # that it adds to the question
    features: list[str]


class Choice(NamedTuple):
    kind: Kind
    options: Sequence[Option]
    features: list[str]  # of leaving the question as it is


class Chooser(Protocol):
    def __call__(self, choice: Choice) -> int | None:
        """The position of the option to take, if any."""


def edited(text: str, edits: Sequence[Edit]) -> str:
    for start, end, new in sorted(edits, reverse=True):
        text = text[:start] + new + text[end:]
    return text


def characters(sentence: Sentence, start: int, end: int) -> tuple[int, int]:
    """Where the words from `start` up to `end` lie in the sentence's text."""
    return sentence.offsets[start], sentence.offsets[end - 1] + len(sentence.words[end - 1])


def text_of(sentence: Sentence, start: int, end: int) -> str:
    return sentence.text[slice(*characters(sentence, start, end))]
