import pytest

from qa_front.hints.maker import HintMaker


@pytest.mark.parametrize(
    ("question", "label", "above", "not_above"),
    [
        ("What is the capital of Peru?", "LOC:city", "seat.n.05", "assets.n.01"),
        ("What capital does a bank need?", "NUM:money", "assets.n.01", "location.n.01"),
        ("Which plant grows fastest?", "ENTY:plant", "organism.n.01", "building_complex.n.01"),
        ("Which plant builds the engines?", "LOC:other", "building_complex.n.01", "organism.n.01"),
        ("Which instrument did he play?", "ENTY:instru", "musical_instrument.n.01", "document.n.01"),
        ("What crosses are on the flag?", "ENTY:symbol", "emblem.n.01", "racket.n.04"),
        ("How many plants are there?", "NUM:count", "building_complex.n.01", "number.n.01"),
    ],
)
def test_the_sense_agrees_with_the_label(analyzer, question, label, above, not_above):
    [reading] = analyzer.reader.read_all([question])
    hypernyms = HintMaker(analyzer.rules).hypernyms(reading, label)
    assert above in hypernyms
    assert not_above not in hypernyms
