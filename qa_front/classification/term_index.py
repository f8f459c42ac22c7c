"""Finds terms by their hashes. With so many terms, a dict is ten times as large, and twice as slow to search."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray


def hashed(terms: Collection[str]) -> NDArray[np.int64]:
    """Python's own hashes, which hold only within one process."""
    return np.fromiter(map(hash, terms), np.int64, len(terms))


class TermIndex:
    """Each term's position in a list."""

    def __init__(self, terms: Collection[str]) -> None:
        keys = hashed(terms)
        self._rows = keys.argsort().astype(np.int32)
        self._keys = keys[self._rows]

    def __contains__(self, term: str) -> bool:
        return bool(self.find(hashed([term]))[1][0])

    def find(self, keys: NDArray[np.int64]) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
        """The row of each key, and whether it is known. An unknown one gets some other term's row."""
        order = keys.argsort()  # as each search then passes where the last one did
        places = np.empty_like(order)
        places[order] = self._keys.searchsorted(keys[order])
        return self._rows.take(places, mode="clip"), self._keys.take(places, mode="clip") == keys
