"""How work is divided changes no result, and no command reads too much at once."""

import numpy as np
import pytest

from qa_front import Analyzer, Message
from qa_front.batching import BATCH_SIZE, in_portions
from qa_front.classification.meaning import Meanings
from qa_front.reading import EnglishReader


@pytest.fixture
def reads(monkeypatch):
    """The texts of each call of the reader."""
    calls, read = [], EnglishReader.read
    monkeypatch.setattr(EnglishReader, "read", lambda self, texts: calls.append(texts) or read(self, texts))
    return calls


@pytest.mark.parametrize(
    ("texts", "sizes"),
    [([], []), (["a"] * (2 * BATCH_SIZE + 1), [BATCH_SIZE, BATCH_SIZE, 1]), (["a" * 10_000] * 25, [10, 10, 5])],
)
def test_portions_are_bounded_in_number_and_in_length(texts, sizes):
    assert list(map(len, in_portions(texts))) == sizes


@pytest.mark.parametrize(
    "command",
    [
        "classify -i long.tsv",
        "evaluate long.tsv --report page.html",
        "summarize long.tsv",
        "rules diff mine.yaml --data long.tsv",
        "train long.tsv --classifier svm -o model",
        "compare long.tsv long.tsv",
    ],
)
def test_every_command_reads_long_messages_a_few_at_a_time(cli, write, monkeypatch, reads, command):
    monkeypatch.setattr("qa_front.batching._CHARACTERS_AT_ONCE", 1000)
    rows = [f"{'The mill is old. ' * 30}Who built mill {n}?\t{('LOC:city', 'NUM:date')[n % 2]}" for n in range(12)]
    write("long.tsv", "\n".join(["question\tlabel", *rows]))
    write("mine.yaml", "patterns: [{id: mill, regex: mill, label: 'HUM:gr'}]")
    assert cli(*command.split()).status == 0
    assert max(map(len, reads)) == 2


def test_earlier_turns_are_parsed_together(reads):
    analyzer = Analyzer()
    messages = [
        Message("Who founded it?", [f"What is {name}?", {"role": "assistant", "content": f"{name} is a firm."}])
        for name in ("Siemens", "Nokia", "Toyota")
    ]
    reads.clear()
    found = [analysis.standalone for analysis in analyzer.analyze_many(messages)]
    assert found == ["Who founded Siemens?", "Who founded Nokia?", "Who founded Toyota?"]
    assert list(map(len, reads)) == [3, 6, 3]  # the messages, their histories, and the standalone questions


def test_conversations_get_the_same_in_a_batch_as_alone(analyzer, questions):
    messages = [Message(questions[n + 3] if n % 2 else "When was it?", questions[n : n + 3]) for n in range(80)]
    assert list(Analyzer().analyze_many(messages)) == [analyzer.analyze(m.text, history=m.history) for m in messages]


def test_meanings_are_the_same_on_several_cores(analyzer, questions):
    readings, meanings = analyzer.reader.read_all(questions[:210]), Meanings(remembered=0)
    assert np.array_equal(np.concatenate(list(meanings.in_parallel(readings))), meanings(readings))
