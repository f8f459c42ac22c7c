"""The second opinion on close calls: a small fine-tuned transformer."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from qa_front import shipped
from qa_front.onnx_session import open_session


def encoder_text(words: Sequence[str]) -> str:
    return " ".join(words).lower().replace(" n't", "n't")


class Encoded(NamedTuple):
    logits: NDArray[np.float32]  # for each label, then each form
    meaning: NDArray[np.float32]  # a unit vector; those of unrelated questions are about at right angles


class Encoder:
    def __init__(self, folder: Path) -> None:
        self._session = open_session(folder / "encoder.onnx")
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))

    def encode(self, words: Sequence[str]) -> Encoded:
        # One question a run: int8 activations are scaled by the whole batch, so neighbours would change the result.
        pieces = np.array([self._tokenizer.encode(encoder_text(words)).ids], np.int64)
        logits, meaning = self._session.run(None, {"pieces": pieces})
        return Encoded(logits[0], meaning[0])


@cache
def shipped_encoder() -> Encoder:
    return Encoder(shipped.DATA / "encoder")
