"""MiniLM's word pieces and their vectors, stored once for the large encoder and the sentence encoder."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray
from tokenizers import Tokenizer

from qa_front import shipped

FOLDER = shipped.DATA / "word_pieces"


class WordPieces:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._table = np.load(folder / "vectors.npy", mmap_mode="r").view(np.ndarray)  # int8
        self._scales = np.load(folder / "scales.npy")  # one for each row
        self.start = self._tokenizer.encode("").ids[0]

    def __len__(self) -> int:
        return len(self._table)

    def ids(self, text: str, limit: int) -> list[int]:
        """At most `limit` pieces, counting the two that mark the start and the end."""
        *pieces, end = self._tokenizer.encode(text).ids
        return [*pieces[: limit - 1], end]

    def of_word(self, word: str) -> list[int]:
        # Most words are one piece, and are found fifty times as fast as they are encoded.
        if word.isascii() and word.isalpha() and (whole := self._tokenizer.token_to_id(word)):
            return [whole]
        return self._tokenizer.encode(word).ids[1:-1]

    def vectors(self, ids: ArrayLike) -> NDArray[np.float32]:
        rows = np.asarray(ids, np.intp)
        vectors: NDArray[np.float32] = self._table.take(rows, axis=0) * self._scales.take(rows)[..., None]
        return vectors


@cache
def word_pieces() -> WordPieces:
    return WordPieces(FOLDER)
