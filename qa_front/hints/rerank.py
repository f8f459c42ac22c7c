"""Reorders another system's results by how well they fit the hints. It drops none."""

from collections.abc import Sequence
from typing import NamedTuple

from qa_front.analysis import Hints

DEFAULT_WEIGHT = 1.0


class Ranked(NamedTuple):
    position: int
    fit: float
    score: float


def rerank(hints: Hints, texts: Sequence[str], weight: float = DEFAULT_WEIGHT) -> list[Ranked]:
    """Best first. The given order counts, rather than the given scores, whose scale differs from system to system."""
    fits = map(hints.matches, texts)
    ranked = [Ranked(position, fit, 1 / (position + 2) + weight * (fit - 0.5) / 2) for position, fit in enumerate(fits)]
    return sorted(ranked, key=lambda entry: -entry.score)
