"""MiniLM's word pieces and their vectors, stored once for both of our encoders."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from qa_front import shipped

FOLDER = shipped.DATA / "word_pieces"


class WordPieces:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._table = np.load(folder / "vectors.npy", mmap_mode="r").view(np.ndarray)  # int8
        self._scales = np.load(folder / "scales.npy")  # one for each row

    def ids(self, text: str, limit: int) -> list[int]:
        """At most `limit` pieces, counting the two that mark the start and the end."""
        *pieces, end = self._tokenizer.encode(text).ids
        return [*pieces[: limit - 1], end]

    def vectors(self, ids: Sequence[int]) -> NDArray[np.float32]:
        vectors: NDArray[np.float32] = self._table.take(ids, axis=0) * self._scales.take(ids)[:, None]
        return vectors


@cache
def word_pieces() -> WordPieces:
    return WordPieces(FOLDER)
