"""English words by frequency, each in its usual case ("NASA", "Confucius", "flower")."""

import re
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from qa_front import shipped

_SHAPE_CLASSES = str.maketrans(
    dict.fromkeys("abcdefghijklmnopqrstuvwxyz", "x") | dict.fromkeys("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "X")
    | dict.fromkeys("0123456789", "d")
)  # fmt: skip
_LETTER_RUNS = re.compile(r"(?<=xx)x+|(?<=XX)X+|(?<=d{5})d+")


def shape(word: str) -> str:
    """Such as "Xxx" for "Peru" and "dddd" for "1990"."""
    return _LETTER_RUNS.sub("", word.translate(_SHAPE_CLASSES))[:8]


class Lexicon:
    def __init__(self, path: Path) -> None:
        text = path.read_text(encoding="utf-8")
        self._usual = ("", *text.split())
        self._ranks = {word: rank for rank, word in enumerate(text.lower().split(), start=1)}

    def __len__(self) -> int:
        return len(self._usual)

    def rank(self, lower: str) -> int:
        """1 for the commonest word, and 0 for an unknown one."""
        return self._ranks.get(lower, 0)

    def usual_case(self, lower: str) -> str:
        return self._usual[self.rank(lower)] or lower


@cache
def clusters() -> NDArray[np.uint16]:
    """By rank, a word's broad and its narrow cluster of similar words; 0 where it has none."""
    table: NDArray[np.uint16] = np.load(shipped.DATA / "clusters.npy")
    return table


@cache
def english() -> Lexicon:
    return Lexicon(shipped.DATA / "parser" / "lexicon.txt")
