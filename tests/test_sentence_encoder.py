import numpy as np
import pytest

from qa_front.classification.sentence_encoder import WIDTH, sentence_encoder
from qa_front.classification.word_pieces import word_pieces

TEXTS = ["I lost my card", "My bank card has gone missing", "Who painted the Mona Lisa?", "", "word " * 5_000]


def test_texts_that_mean_the_same_lie_closest():
    lost, missing, painter = sentence_encoder().encode(TEXTS[:3])
    assert lost @ missing > 0.6
    assert lost @ painter < 0.2


def test_vectors_are_of_unit_length_and_do_not_depend_on_the_batch():
    together = sentence_encoder().encode(TEXTS)
    assert np.linalg.norm(together, axis=1) == pytest.approx(1, abs=1e-5)
    assert (together == [sentence_encoder().encode([text])[0] for text in TEXTS]).all()
    assert sentence_encoder().encode([]).shape == (0, WIDTH)


def test_a_long_text_is_cut_and_keeps_its_end_mark():
    short, long = word_pieces().ids("word", 8), word_pieces().ids("word " * 50, 8)
    assert (len(short), len(long)) == (3, 8)
    assert (long[0], long[-1]) == (short[0], short[-1])
