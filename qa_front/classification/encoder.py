"""The second opinion on close calls: a small transformer and, where that leaves doubt, a large one."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path

import numpy as np
from onnxruntime import InferenceSession

from qa_front import shipped
from qa_front.classification.linear import Floats
from qa_front.classification.word_pieces import word_pieces
from qa_front.lexicon.memo import memoized
from qa_front.onnx_session import open_session, runs
from qa_front.parse.asking import MARKS, Question

MAX_PIECES = 96
_PIECES_A_RUN = 256


def piece_ids(question: Question) -> list[int]:
    """Without the piece that marks the end, which says nothing and costs as much as a word."""
    words = " ".join(question.with_context).replace(" n't", "n't").split()
    return [word_pieces().start, *chain.from_iterable(map(_pieces, words))][:MAX_PIECES]


@memoized
def _pieces(word: str) -> list[int]:
    return word_pieces().of_word(word)


class Encoder:
    def __init__(self, path: Path, *, has_own_vectors: bool) -> None:
        self.path = path
        self._has_own_vectors = has_own_vectors

    @cached_property
    def _session(self) -> InferenceSession:
        return open_session(self.path)

    def logits(self, questions: Sequence[Question]) -> Floats:
        """For each label, form and need, and for asking several."""
        pieces = list(map(piece_ids, questions))
        logits: dict[int, Floats] = {}
        for rows in runs(enumerate(map(len, pieces)), _PIECES_A_RUN):
            by_mark = self.logits_by_mark([pieces[row] for row in rows])
            logits |= {row: by_mark[place, MARKS.index(questions[row].mark)] for place, row in enumerate(rows)}
        return np.array([logits[row] for row in range(len(questions))])

    def logits_by_mark(self, pieces: Sequence[list[int]]) -> Floats:
        """Of texts that have one length, under each closing mark."""
        inputs = {"pieces": np.array(pieces)} if self._has_own_vectors else {"vectors": word_pieces().vectors(pieces)}
        logits: Floats = self._session.run(None, inputs)[0]
        return logits


SMALL = Encoder(shipped.DATA / "encoder" / "small.onnx", has_own_vectors=True)
LARGE = Encoder(shipped.DATA / "encoder" / "large.onnx", has_own_vectors=False)
ENCODERS = SMALL, LARGE  # in the order in which they are asked
