"""A general sentence encoder, all-MiniLM-L6-v2: texts that mean the same get vectors that lie close together."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from qa_front import shipped
from qa_front.classification.linear import Floats
from qa_front.classification.word_pieces import word_pieces
from qa_front.onnx_session import open_session

NETWORK = shipped.DATA / "sentence_encoder.onnx"
MAX_PIECES = 256  # where its authors cut a text
WIDTH = 384


class SentenceEncoder:
    def __init__(self, network: Path) -> None:
        self._session = open_session(network)
        self._pieces = word_pieces()

    def encode(self, texts: Sequence[str]) -> Floats:
        """A unit vector for each text."""
        vectors = np.empty((len(texts), WIDTH), np.float32)
        # One text a run: int8 activations are scaled by the whole batch, so neighbours would change the result.
        for row, text in enumerate(texts):
            pieces = self._pieces.vectors(self._pieces.ids(text, MAX_PIECES))
            [vectors[row]] = self._session.run(None, {"pieces": pieces})
        return vectors


@cache
def sentence_encoder() -> SentenceEncoder:
    return SentenceEncoder(NETWORK)
