"""What the rules propose, and the model chooses among."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

Kind = Literal["pronoun", "description", "omission", "placement", "fragment"]


class Option(NamedTuple):
    text: str  # the phrase to borrow, or for a placement or a fragment the whole sentence
    features: list[str]
    terms: frozenset[str] = frozenset()  # that the phrase adds to the question


class Choice(NamedTuple):
    kind: Kind
    options: Sequence[Option]
    features: list[str]  # of leaving the question as it is
    word: str = ""  # the pronoun, or the noun of the description


Chooser = Callable[[Choice], int | None]  # the position of the option to take, if any
