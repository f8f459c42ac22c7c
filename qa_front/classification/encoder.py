"""The second opinion on close calls: a small fine-tuned transformer."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain

import numpy as np
from onnxruntime import InferenceSession

from qa_front import shipped
from qa_front.classification.linear import Floats
from qa_front.classification.word_pieces import word_pieces
from qa_front.onnx_session import open_session
from qa_front.parse.asking import MARKS, Question

FOLDER = shipped.DATA / "encoder"
STAGES = 3  # of two layers each
MAX_PIECES = 96
_PIECES_A_RUN = 256  # more would outgrow the processor's cache


def piece_ids(question: Question) -> list[int]:
    """Without the piece that marks the end, which says nothing and costs as much as a word."""
    words = " ".join(question.with_context).replace(" n't", "n't").split()
    return [_pieces("")[0], *chain.from_iterable([_pieces(word)[1:-1] for word in words])][:MAX_PIECES]


@lru_cache(maxsize=20_000)
def _pieces(word: str) -> list[int]:
    return word_pieces().ids(word, MAX_PIECES + 1)


class Encoding:
    """Texts on their way through the encoder. Each stage ends in an exit, so a text can leave once it is clear."""

    def __init__(self, questions: Mapping[int, Question]) -> None:
        self._stages = iter(shipped_stages())
        self._marks = {row: MARKS.index(question.mark) for row, question in questions.items()}
        self._states = {row: word_pieces().vectors(piece_ids(question)) for row, question in questions.items()}

    def advance(self, rows: Sequence[int]) -> Floats:
        """Runs the next stage on these of the texts: logits for each label, form and need, and for asking several."""
        stage = next(self._stages)
        # Texts of one length run together. Nothing is padded and no scale varies, so no text can affect another.
        by_length = defaultdict(list)
        for row in rows:
            by_length[len(self._states[row])].append(row)
        logits: dict[int, Floats] = {}
        for length, alike in by_length.items():
            for start in range(0, len(alike), _PIECES_A_RUN // length):
                batch = alike[start : start + _PIECES_A_RUN // length]
                states, by_mark = stage.run(None, {"states": np.array([self._states[row] for row in batch])})
                self._states.update(zip(batch, states, strict=True))
                logits.update(zip(batch, by_mark, strict=True))
        return np.array([logits[row][self._marks[row]] for row in rows])


@cache
def shipped_stages() -> list[InferenceSession]:
    return [open_session(FOLDER / f"stage_{number + 1}.onnx") for number in range(STAGES)]
