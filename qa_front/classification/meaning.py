"""What a message means, and how like a group of examples it is. Extensions and `like:` both rest on this."""

import os
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from qa_front.classification.linear import Floats, softmax
from qa_front.classification.sentence_encoder import WIDTH, sentence_encoder
from qa_front.reading import Reading

# At 0, a group is its centroid, and forgets an example that is unlike the rest. At infinity it is its nearest example,
# and misses what they have in common. From 3 to 5 beat both ends on banking77's dev file.
_PREFERENCE_FOR_NEAR = 4
_MOST_THREADS = 8  # each also runs some Python, which only one can do at a time
_READINGS_A_BLOCK = 200


class Meanings:
    """Encodes messages, and remembers the last `remembered` of them; None for all."""

    def __init__(self, remembered: int | None) -> None:
        self._encode = lru_cache(remembered)(lambda text: sentence_encoder().encode([text])[0])

    def __call__(self, readings: Sequence[Reading]) -> Floats:
        """Of each whole message, but for its greeting, its signature and its closing mark."""
        texts = (" ".join(sentence.text for sentence in reading.question.sentences) for reading in readings)
        return np.array([self._encode(text.rstrip("?!. ")) for text in texts], np.float32).reshape(-1, WIDTH)

    def in_parallel(self, readings: Iterable[Reading]) -> Iterator[Floats]:
        """The same vectors, block by block, on several cores. For training and summarizing, not for an analyzer."""
        sentence_encoder()  # or each thread would load its own
        rest = ([reading] for reading in readings)
        with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
            while block := list(islice(rest, _READINGS_A_BLOCK)):
                yield np.concatenate(list(pool.map(self, block)))


meanings = Meanings(2_048)  # two batches, so that a model and any number of rules encode a message once


class Likeness(NamedTuple):
    similarity: float  # a cosine: 1 for the same meaning, and about 0 for none in common
    nearest: str  # the text of the nearest example
    nearest_similarity: float
    shares: Floats  # how much each example counted


class ExampleGroup:
    """Examples of one thing. A message is compared with a blend of them, in which the nearer ones count for more."""

    def __init__(self, readings: Sequence[Reading], encode: Meanings = meanings) -> None:
        self._texts = [reading.raw for reading in readings]
        self._vectors = encode(readings)

    def likeness(self, meaning: Floats) -> Likeness:
        cosines = self._vectors @ meaning
        shares, nearest = softmax(_PREFERENCE_FOR_NEAR * cosines), cosines.argmax()
        similarity = cosine_to_blend(meaning, self._vectors, shares)
        return Likeness(similarity, self._texts[nearest], float(cosines[nearest]), shares)


def cosine_to_blend(unit_vector: Floats, vectors: Floats, shares: Floats) -> float:
    blend = shares @ vectors
    return float(blend @ unit_vector / np.sqrt(blend @ blend))
