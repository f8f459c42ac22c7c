"""Our tagger, parser and entity recogniser: one small recurrent network, distilled from en_core_web_trf."""

import json
import struct
from collections.abc import Sequence
from functools import cache
from itertools import chain
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from qa_front import shipped
from qa_front.lexicon import words as lexicon
from qa_front.lexicon.memo import memoized
from qa_front.onnx_session import open_session, runs
from qa_front.parse import Parse

SPELLING_BUCKETS = 4096
MAX_WORDS = 120  # callers cut longer sentences up: every word is scored against every other
_WORDS_A_RUN = 512
_FOUR_ROWS = struct.Struct("4q")


@memoized
def word_inputs(word: str) -> bytes:
    """The rows of the embedding tables that stand for a word: itself, its ending, its beginning and its shape."""
    lower = word.lower()
    rank = lexicon.english().rank
    return _FOUR_ROWS.pack(
        rank(lower) or rank(lower.rpartition("-")[2]),
        crc32(lower[-3:].encode(), 1) % SPELLING_BUCKETS,
        crc32(lower[:2].encode(), 2) % SPELLING_BUCKETS,
        crc32(lexicon.shape(word).encode(), 3) % SPELLING_BUCKETS,
    )


def inputs_of(sentences: Sequence[Sequence[str]]) -> NDArray[np.int64]:
    """They have one length."""
    packed = bytearray().join(map(word_inputs, chain.from_iterable(sentences)))
    return np.frombuffer(packed, np.int64).reshape(len(sentences), -1, 4)


def make_tree(heads: list[int], deps: list[str]) -> None:
    """Each word chooses its head alone, so there can be cycles and several roots. All but one root hang on it."""
    walk_of = [-1] * len(heads)
    roots = []
    for start in range(len(heads)):
        word = start
        while walk_of[word] < 0:
            walk_of[word] = start
            word = heads[word]
        if walk_of[word] == start:
            roots.append(word)
    root = min(roots, key=lambda word: (heads[word] != word, deps[word] != "ROOT", word))
    for word in roots:
        heads[word], deps[word] = root, "dep"
    while "ROOT" in deps:
        deps[deps.index("ROOT")] = "dep"
    deps[root] = "ROOT"


class Network:
    def __init__(self) -> None:
        folder = shipped.DATA / "parser"
        self._session = open_session(folder / "network.onnx")
        names = json.loads((folder / "labels.json").read_bytes())
        self.tags, self.deps, self.entities = names["tags"], names["deps"], names["ents"]
        self._values = np.array([*self.tags, *range(MAX_WORDS), *self.deps, *self.entities], object)

    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Parse]:
        parses = [Parse((), (), (), (), ())] * len(sentences)
        for positions in runs(enumerate(map(len, sentences)), _WORDS_A_RUN):
            batch = inputs_of([sentences[i] for i in positions])
            [chosen] = self._session.run(None, {"words": batch})
            for position, (tags, heads, deps, entities) in zip(positions, self._values[chosen].tolist(), strict=True):
                make_tree(heads, deps)
                parses[position] = Parse(sentences[position], tags, heads, deps, entities)
        return parses


@cache
def shipped_network() -> Network:
    return Network()
