"""The second opinion on close calls: a small fine-tuned transformer."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain

import numpy as np
from onnxruntime import InferenceSession

from qa_front import shipped
from qa_front.classification.linear import Floats
from qa_front.classification.word_pieces import word_pieces
from qa_front.lexicon.memo import memoized
from qa_front.onnx_session import open_session, runs
from qa_front.parse.asking import MARKS, Question

FOLDER = shipped.DATA / "encoder"
STAGES = 3  # of two layers each
MAX_PIECES = 96
_PIECES_A_RUN = 256


def piece_ids(question: Question) -> list[int]:
    """Without the piece that marks the end, which says nothing and costs as much as a word."""
    words = " ".join(question.with_context).replace(" n't", "n't").split()
    return [word_pieces().start, *chain.from_iterable(map(_pieces, words))][:MAX_PIECES]


@memoized
def _pieces(word: str) -> list[int]:
    return word_pieces().of_word(word)


class Encoding:
    """Texts on their way through the encoder. Each stage ends in an exit, so a text can leave once it is clear."""

    def __init__(self, questions: Mapping[int, Question]) -> None:
        self._stages = iter(shipped_stages())
        self._marks = {row: MARKS.index(question.mark) for row, question in questions.items()}
        self._pieces = {row: piece_ids(question) for row, question in questions.items()}
        self._states: dict[int, Floats] = {}

    def advance(self, rows: Sequence[int]) -> Floats:
        """Runs the next stage on these of the texts: logits for each label, form and need, and for asking several."""
        stage, before, self._states = next(self._stages), self._states, {}
        logits: dict[int, Floats] = {}
        for batch in runs(((row, len(self._pieces[row])) for row in rows), _PIECES_A_RUN):
            if before:
                inputs = np.array([before[row] for row in batch])
            else:
                inputs = word_pieces().vectors([self._pieces[row] for row in batch])
            states, by_mark = stage.run(None, {"states": inputs})
            for place, row in enumerate(batch):
                self._states[row], logits[row] = states[place], by_mark[place, self._marks[row]]
        return np.array([logits[row] for row in rows])


@cache
def shipped_stages() -> list[InferenceSession]:
    return [open_session(FOLDER / f"stage_{number + 1}.onnx") for number in range(STAGES)]
