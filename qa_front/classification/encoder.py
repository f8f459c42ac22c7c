"""The second opinion on close calls: a small fine-tuned transformer."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from qa_front import shipped
from qa_front.classification.word_pieces import word_pieces
from qa_front.onnx_session import open_session
from qa_front.parse.asking import Question

MAX_PIECES = 96


def encoder_text(question: Question) -> str:
    return " ".join(question.with_context).replace(" n't", "n't")


def piece_ids(question: Question) -> list[int]:
    """Without the piece that marks the end, which says nothing and costs as much as a word."""
    return word_pieces().ids(encoder_text(question), MAX_PIECES + 1)[:-1]


class Encoder:
    def __init__(self, folder: Path) -> None:
        self._session = open_session(folder / "encoder.onnx")
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))

    def logits(self, questions: Sequence[Question]) -> NDArray[np.float32]:
        """For each label, form and need, and for one question or several. This network gives the first two."""
        return np.pad(np.array([self._run(question)[0][0] for question in questions]), ((0, 0), (0, 6)))

    def meanings(self, questions: Sequence[Question]) -> NDArray[np.float32]:
        return np.array([self._run(question)[1][0] for question in questions])

    def _run(self, question: Question) -> list[NDArray[np.float32]]:
        # One question a run: int8 activations are scaled by the whole batch, so neighbours would change the result.
        pieces = np.array([self._tokenizer.encode(encoder_text(question)).ids], np.int64)
        return list(self._session.run(None, {"pieces": pieces}))


@cache
def shipped_encoder() -> Encoder:
    return Encoder(shipped.DATA / "encoder")
