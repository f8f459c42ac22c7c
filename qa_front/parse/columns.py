"""The tokens of many Docs as one table, which is much faster to read than token by token."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, compress, count, pairwise
from typing import Any, NamedTuple

import numpy as np
from spacy import attrs
from spacy.strings import StringStore
from spacy.tokens import Doc, Token

from qa_front.lexicon.memo import memoized
from qa_front.parse import Parse, Sentence

_ANNOTATIONS = [attrs.TAG, attrs.DEP, attrs.ENT_TYPE, attrs.ENT_IOB, attrs.HEAD]
_IOB = Token.iob_strings()


class Columns(NamedTuple):
    values: list[list[int]]  # a row for each attribute, and a column for each token
    docs: list[int]  # where each Doc starts, and where the last one ends
    texts: list[int]  # the same for each text, of which a Doc may hold several
    marked: list[int]  # where the Docs start a sentence

    @classmethod
    def of(cls, docs: Sequence[Doc], attributes: Sequence[int]) -> "Columns":
        read: list[Any] = [attrs.SENT_START, *attributes]
        table = np.concatenate([doc.to_array(read) for doc in docs]).T.view(np.int64)
        starts, marked = list(accumulate(map(len, docs), initial=0)), (table[0] == 1).nonzero()[0].tolist()
        return cls(table[1:].tolist(), starts, starts, marked)

    def with_texts(self, runs: Sequence[Sequence[str]], offsets: Sequence[int]) -> "Columns":
        """Each Doc was made from a run of texts with a space between them. `offsets` has each token's in its Doc."""
        starts = [
            bisect_left(offsets, offset, start, end)
            for run, (start, end) in zip(runs, pairwise(self.docs), strict=True)
            for offset in accumulate([len(text) + 1 for text in run[:-1]], initial=0)
        ]
        return self._replace(texts=[*starts, len(offsets)])

    def sentences(self) -> Iterator[tuple[int, int]]:
        return pairwise(sorted({*self.texts, *self.marked}))


class Words(NamedTuple):
    """With a value for each token."""

    typed: list[str]
    lower: list[str]
    seen: list[str]  # by the parser
    starts: list[int]  # in its Doc


def sentences_of(docs: Sequence[Doc], texts: Sequence[str], firsts: list[int], words: Words) -> list[list[Sentence]]:
    """Of each text in the parsed Docs. `firsts` is as `Columns.texts`."""
    typed, lower, seen, starts = words
    name = namer(docs[0].vocab.strings)
    columns = Columns.of(docs, _ANNOTATIONS)._replace(texts=firsts)
    tag_codes, dep_codes, types, iobs, steps = columns.values
    tags, deps = list(map(name, tag_codes)), list(map(name, dep_codes))
    entities = ["O"] * len(tags)
    for token in compress(count(), types):
        entities[token] = f"{_IOB[iobs[token]]}-{name(types[token])}"
    found: list[list[Sentence]] = [[] for _ in texts]
    for first, after in columns.sentences():
        if (end := without_closing(typed, first, after)) == first:
            continue
        row, at, own, length = bisect_right(firsts, first) - 1, starts[first], slice(first, end), end - first
        origin = starts[firsts[row]]
        text = texts[row][at - origin : starts[after - 1] + len(typed[after - 1]) - origin].rstrip()
        offsets = [start - at for start in starts[own]] if at else starts[own]
        heads = [i + step if 0 <= i + step < length else i for i, step in enumerate(steps[own])]
        parse = Parse(seen[own], tags[own], heads, deps[own], entities[own])
        found[row].append(Sentence(text, typed[own], lower[own], offsets, parse, first - firsts[row]))
    return found


@lru_cache(maxsize=2)
def namer(strings: StringStore) -> Callable[[int], str]:
    """From a value in `Columns` to its text."""
    return memoized(lambda value: strings[value % 2**64])


@lru_cache(maxsize=2)
def coder(strings: StringStore) -> Callable[[str], int]:
    """From a text to the value that a Doc holds for it."""
    return memoized(strings.add)


def without_closing(words: Sequence[str], start: int, end: int) -> int:
    """Where a sentence ends, less the marks that only close it. The network never sees those."""
    while end > start and not words[end - 1].strip("?!.\n "):
        end -= 1
    return end
