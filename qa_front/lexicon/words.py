"""English words by frequency, each in its usual case ("NASA", "Confucius", "flower")."""

import re
from functools import cache, cached_property
from itertools import count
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
    if word.isascii() and word.isalpha() and word.islower():
        return "xx"[: len(word)]
    return _LETTER_RUNS.sub("", word.translate(_SHAPE_CLASSES))[:8]


class Lexicon:
    def __init__(self, path: Path) -> None:
        text = path.read_text(encoding="utf-8")
        self._usual = np.array(["", *text.split()], object)  # which the garbage collector does not walk
        self.ranks = dict(zip(text.lower().split(), count(1)))

    def rank(self, lower: str) -> int:
        """1 for the commonest word, and 0 for an unknown one."""
        return self.ranks.get(lower, 0)

    def usual_case(self, lower: str) -> str:
        return str(self._usual[self.rank(lower)] or lower)

    def exemplars(self, lower: str) -> list[str]:
        """A typical word of the word's broad cluster of similar words, and of its narrow one; or neither."""
        return [self._usual[rank] for rank in self._clusters[self.rank(lower)].tolist() if rank]

    @cached_property
    def _clusters(self) -> NDArray[np.uint32]:
        table: NDArray[np.uint32] = np.load(shipped.DATA / "clusters.npy")
        return table


@cache
def english() -> Lexicon:
    return Lexicon(shipped.DATA / "parser" / "lexicon.txt")
