"""The tokens of many Docs as one table, which is much faster to read than token by token."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy import attrs
from spacy.strings import StringStore
from spacy.tokens import Doc

from qa_front.lexicon.memo import memoized


class Columns(NamedTuple):
    values: NDArray[np.int64]  # a row for each attribute, and a column for each token
    docs: list[int]  # where each Doc starts, and where the last one ends
    sentences: list[tuple[int, int]]

    @classmethod
    def of(cls, docs: Sequence[Doc], attributes: Sequence[int]) -> "Columns":
        read: list[Any] = [attrs.SENT_START, *attributes]
        table = np.concatenate([doc.to_array(read) for doc in docs]).T.view(np.int64)
        starts = list(accumulate(map(len, docs), initial=0))
        return cls(table[1:], starts, list(pairwise(sorted({*starts, *(table[0] == 1).nonzero()[0].tolist()}))))


@lru_cache(maxsize=2)
def namer(strings: StringStore) -> Callable[[int], str]:
    """From a value in `Columns` to its text."""
    return memoized(lambda value: strings[value % 2**64])


def without_closing(words: Sequence[str], start: int, end: int) -> int:
    """Where a sentence ends, less the marks that only close it. The network never sees those."""
    while end > start and not words[end - 1].strip("?!.\n "):
        end -= 1
    return end
