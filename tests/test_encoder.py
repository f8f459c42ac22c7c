import numpy as np
import pytest

from qa_front.classification.encoder import ENCODERS
from qa_front.classification.shipped_model import shipped_model


@pytest.fixture(scope="module")
def asked(analyzer, questions):
    longest = "Which " + "unpronounceable " * 200 + "river is it?"
    return [reading.question for reading in analyzer.reader.read_all([*questions[:200], longest])]


def test_each_step_of_the_card_weighs_one_model_more():
    assert [len(step.factors) for step in shipped_model().card.steps] == [1, 2, 3]


def test_the_small_encoder_mostly_gives_the_large_ones_label(asked):
    labels = len(shipped_model().card.labels)
    small, large = (encoder.logits(asked)[:, :labels].argmax(axis=1) for encoder in ENCODERS)
    assert np.mean(small == large) > 0.9


@pytest.mark.parametrize("encoder", ENCODERS, ids=["small", "large"])
def test_no_text_affects_anothers_logits(asked, encoder):
    assert (encoder.logits(asked) == [encoder.logits([question])[0] for question in asked]).all()
