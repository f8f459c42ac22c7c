"""Reorders another system's results by how well they match the hints. It drops none."""

from collections.abc import Sequence
from typing import NamedTuple

from qa_front.analysis import Hints
from qa_front.hints.answer_match import NEUTRAL

DEFAULT_WEIGHT = 1.0


class Ranked(NamedTuple):
    position: int
    match: float
    score: float


def rerank(hints: Hints, texts: Sequence[str], weight: float = DEFAULT_WEIGHT) -> list[Ranked]:
    """Best first. The given order counts, rather than the given scores, whose scale differs from system to system."""
    # The first place is worth 1/2, as is a sure match: at weight 1, that passes any text that says nothing.
    matches = map(hints.matches, texts)
    ranked = [Ranked(at, match, 1 / (at + 2) + weight * (match - NEUTRAL)) for at, match in enumerate(matches)]
    return sorted(ranked, key=lambda entry: -entry.score)
