"""The second opinion on close calls: a small fine-tuned transformer."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from qa_front import shipped
from qa_front.onnx_session import open_session


def encoder_text(words: Sequence[str]) -> str:
    return " ".join(words).lower().replace(" n't", "n't")


class Encoder:
    def __init__(self, folder: Path) -> None:
        self._session = open_session(folder / "encoder.onnx")
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.outputs: list[str] = json.loads((folder / "outputs.json").read_bytes())

    def scores(self, words: Sequence[str]) -> NDArray[np.float32]:
        """A logit for each label and each form."""
        # One question a run: int8 activations are scaled by the whole batch, so neighbours would change the result.
        pieces = np.array([self._tokenizer.encode(encoder_text(words)).ids], np.int64)
        logits: NDArray[np.float32] = self._session.run(None, {"pieces": pieces})[0][0]
        return logits


@cache
def shipped_encoder() -> Encoder:
    return Encoder(shipped.DATA / "encoder")
