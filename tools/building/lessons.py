"""Makes what the small encoder learns from: millions of texts, each with the large encoder's logits.

A network that starts from nothing needs far more texts than the corpus has, so most are made out of its pieces.
"""

import pickle
import random
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from qa_front.classification.encoder import LARGE, MAX_PIECES, piece_ids
from qa_front.classification.word_pieces import FOLDER, word_pieces
from qa_front.onnx_session import runs
from tools import corpus
from tools.building.noise import Noise

LESSONS = corpus.BUILD / "lessons"
TEXTS_A_FILE = 80_000
PIECES_A_BATCH = 1024
_KINDS = {"real": 6, "crossed": 10, "spliced": 1}  # how common each kind of text is
_VARIED_SHARE = 0.55  # of the texts, which then have some words swapped
_FIRST_RARE_PIECE = 2_200  # those before it are mostly marks and function words
_SWAP_CHANCES = 0.02, 0.3  # of a piece before that one, and of a rare one
_NEIGHBOURS = 80
_NOISY_ONE_IN = 4

Pieces = list[int]


class Batch(NamedTuple):
    pieces: np.ndarray  # of texts that have one length
    logits: np.ndarray  # for each text and closing mark


def pieces_of(rows: Sequence[corpus.Row]) -> list[Pieces]:
    return [piece_ids(reading.without_asides().question) for reading in corpus.read(rows)]


def answered(texts: Sequence[Pieces]) -> list[Batch]:
    batches = []
    for rows in runs(enumerate(map(len, texts)), PIECES_A_BATCH):
        pieces = [texts[row] for row in rows]
        batches.append(Batch(np.array(pieces, np.int16), LARGE.logits_by_mark(pieces).astype(np.float16)))
    return batches


def nearest_pieces(spellings: Sequence[str]) -> np.ndarray:
    """For each piece, the most similar of those that also start a word, go on with one, or are no word."""
    kinds = np.array([piece.startswith("##") + 2 * piece.lstrip("#").isalnum() for piece in spellings])
    vectors = word_pieces().vectors(range(len(spellings)))
    vectors -= vectors.mean(0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    nearest = []
    for some in np.array_split(np.arange(len(vectors)), 30):
        similarities = vectors[some] @ vectors.T + (kinds[some, None] == kinds) * np.float32(2)
        nearest.append(np.argpartition(-similarities, _NEIGHBOURS)[:, :_NEIGHBOURS].copy())
    return np.vstack(nearest)


class Inventor:
    def __init__(self) -> None:
        rows = corpus.split().training + corpus.split().unlabelled
        rows += list(map(Noise().add, random.sample(rows, len(rows) // _NOISY_ONE_IN)))
        tokenizer = Tokenizer.from_file(str(FOLDER / "tokenizer.json"))
        self._nearest = nearest_pieces([tokenizer.id_to_token(piece) for piece in range(len(word_pieces()))])
        self._stop, self._query = tokenizer.token_to_id("."), tokenizer.token_to_id("?")
        # Questions are crossed with questions, and messages with messages.
        self._texts = list(zip(pieces_of(rows), (bool(row.asks) for row in rows), strict=True))
        self._places = defaultdict(list)
        self._statements = []
        for text, is_message in self._texts:
            for place in range(1, len(text) - 1):
                self._places[is_message, text[place]].append((text, place))
            if self._stop in text[4:]:
                self._statements.append(text[1 : text.index(self._stop, 4) + 1])

    def text(self) -> Pieces:
        [kind] = random.choices(list(_KINDS), list(_KINDS.values()))
        text = getattr(self, kind)()[:MAX_PIECES]
        return self.varied(text) if random.random() < _VARIED_SHARE else text

    def real(self) -> Pieces:
        return random.choice(self._texts)[0]

    def crossed(self) -> Pieces:
        """The start of one text and the end of another, joined at a piece that both have."""
        text, is_message = random.choice(self._texts)
        if len(text) < 3:
            return text
        joint = random.randrange(1, len(text) - 1)
        other, place = random.choice(self._places[is_message, text[joint]])
        return text[:joint] + other[place:]

    def spliced(self) -> Pieces:
        """A text with a statement before it or after it, or with a second text."""
        (start, *text), told = self.real(), random.choice(self._statements)
        shapes = [*told, *text], [*text, self._query, *told[:-1]], [*text, self._query, *self.real()[1:]]
        return [start, *random.choices(shapes, (5, 2, 1))[0]]

    def varied(self, text: Pieces) -> Pieces:
        """With some pieces swapped for similar ones, so that the small encoder meets rare words too."""
        swaps = (random.random() < _SWAP_CHANCES[piece >= _FIRST_RARE_PIECE] for piece in text[1:])
        return text[:1] + [
            self._nearest.item(piece, random.randrange(_NEIGHBOURS)) if swap else piece
            for piece, swap in zip(text[1:], swaps, strict=True)
        ]


@cache
def _inventor() -> Inventor:
    random.seed(corpus.SEED)
    return Inventor()


def lesson_file(number: int) -> Path:
    """A pickled list of batches, which is made unless an earlier run left it."""
    path = LESSONS / f"{number}.pickle"
    if not path.exists():
        inventor = _inventor()
        random.seed(number)
        batches = answered([inventor.text() for _ in range(TEXTS_A_FILE)])
        LESSONS.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pickle.dumps(batches))
    return path
