"""The second opinion on close calls: a small fine-tuned transformer."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path

import numpy as np

from qa_front import shipped
from qa_front.classification.linear import Floats
from qa_front.classification.word_pieces import word_pieces
from qa_front.onnx_session import open_session
from qa_front.parse.asking import MARKS, Question

NETWORK = shipped.DATA / "encoder.onnx"
MAX_PIECES = 96
_PIECES_A_RUN = 256  # more would outgrow the processor's cache


def piece_ids(question: Question) -> list[int]:
    """Without the piece that marks the end, which says nothing and costs as much as a word."""
    words = " ".join(question.with_context).replace(" n't", "n't").split()
    return [_pieces("")[0], *chain.from_iterable([_pieces(word)[1:-1] for word in words])][:MAX_PIECES]


@lru_cache(maxsize=20_000)
def _pieces(word: str) -> list[int]:
    return word_pieces().ids(word, MAX_PIECES + 1)


class Encoder:
    def __init__(self, network: Path) -> None:
        self._session = open_session(network)

    def logits(self, questions: Sequence[Question]) -> Floats:
        """For each label, form and need, and for asking one thing or several."""
        # Texts of one length run together. Nothing is padded and no scale varies, so no text can affect another.
        by_length = defaultdict(list)
        pieces = list(map(piece_ids, questions))
        for row, ids in enumerate(pieces):
            by_length[len(ids)].append(row)
        found: dict[int, Floats] = {}
        for length, rows in by_length.items():
            for start in range(0, len(rows), _PIECES_A_RUN // length):
                batch = rows[start : start + _PIECES_A_RUN // length]
                vectors = word_pieces().vectors(list(chain.from_iterable([pieces[row] for row in batch])))
                [by_mark] = self._session.run(None, {"pieces": vectors.reshape(len(batch), length, -1)})
                found.update(zip(batch, by_mark, strict=True))
        return np.array([found[row][MARKS.index(question.mark)] for row, question in enumerate(questions)])


@cache
def shipped_encoder() -> Encoder:
    return Encoder(NETWORK)
