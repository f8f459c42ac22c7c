import csv
import json

import pytest

from qa_front import BM25Retriever, InputError, Retriever, analyze
from qa_front.retrieval import markup


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("When was Acme founded?", "1987"),
        ("Who founded Acme?", "Ada Byrne"),
        ("How many people does Acme employ?", "240"),
    ],
)
def test_the_type_picks_the_answer(write, question, answer):
    write(
        "notes/deep/acme.md",
        "# Acme\n\n**Acme** was founded in 1987 by\n[Ada Byrne](ada.md). Acme employs 240 people in Leeds.",
    )
    write("notes/other.txt", "The café opens at nine.".encode("cp1252"))
    write("notes/.hidden/old.md", "Acme was founded in 1066.")
    retriever = BM25Retriever.from_path("notes")
    assert isinstance(retriever, Retriever)
    [hit] = retriever.retrieve(analyze(question), k=1)
    assert (hit.passage_id, hit.answer) == ("deep/acme.md", answer)
    assert answer in hit.sentence


def test_passages_from_json_lines_and_finding_nothing(write):
    retriever = BM25Retriever.from_path(write("docs.jsonl", '{"id": 0, "text": "It opened in 1901. It is not red."}\n'))
    assert [hit.passage_id for hit in retriever.retrieve(analyze("When did it open?"))] == [0]
    assert retriever.retrieve(analyze("is it red"))[0].answer == "It is not red."
    assert retriever.retrieve(analyze("How tall is Everest?")) == retriever.retrieve(analyze("thanks!")) == []


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", '{"text": "no id"}', "a.jsonl:1: a passage needs an id"),
        ("a.txt", "...", "no words"),
        ("d/a.png", "", "no text"),
    ],
)
def test_unusable_documents(write, name, content, message):
    with pytest.raises(InputError, match=message):
        BM25Retriever.from_path(write(name, content).parts[0])


DOCUMENTS = {
    "shop.md": "# Shop\n\n<div>\nIt opens at 9 am.\n</div>\n\n<table><tr><td>Shipping costs $5.</td></tr></table>\n",
    "inline.md": "Hats<br>Shipping costs <b>$5</b>.",
    "shop.html": "<nav>Shipping costs $9</nav><script>shipping costs $7</script><h1>Shop</h1>Shipping costs &#36;5.",
    "shop.rst": "Shop\n====\n\n.. Shipping costs $9.\n\n.. versionadded:: 2\n\n   :ref:`Shipping <a>` costs **$5**.\n",
}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_markup_is_read(write, name):
    [hit] = BM25Retriever.from_path(write(name, DOCUMENTS[name])).retrieve(analyze("How much does shipping cost?"))[:1]
    assert hit.answer == "$5"
    assert hit.sentence.endswith("Shipping costs $5.")


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (
            "Use ``a * b`` or :func:`~os.open`, see `the guide <https://example.com>`_.",
            "Use a * b or os.open, see the guide.",
        ),
        (".. function:: wait(seconds)\n   :noindex:\n\n   It *blocks*.", "wait(seconds) It blocks."),
        ("+-----+----+\n| hat | $5 |\n+-----+----+", "hat $5"),
        (
            ".. _label:\n\n:param x: the size\n\nLike so::\n\n   f(*args, **kwargs)",
            "param x: the size Like so: f(*args, **kwargs)",
        ),
    ],
)
def test_restructured_text(source, words):
    assert " ".join(markup.of_rst(source).split()) == words


def test_html_blocks_and_lines_of_code_stay_apart():
    html = "<ul><li>one<li>two</ul><p>wrapped\nline</p><pre>a = 1\nb = 2</pre><tr><td>hat</td><td>$5</td></tr>"
    assert markup.of_html(html).split("\n\n") == ["one", "two", "wrapped line", "a = 1", "b = 2", "hat $5"]


def test_an_abbreviation_ends_no_sentence():
    retriever = BM25Retriever({"war": "Gen. Lee surrendered to Gen. Grant on April 9, 1865. The war soon ended."})
    assert retriever.retrieve(analyze("When did Gen. Lee surrender?"))[0].answer == "April 9, 1865"


@pytest.mark.parametrize(
    ("question", "sentence"),
    [
        ("How many locks does vacuum take?", "Vacuum takes only weak locks."),
        ("When does vacuum run?", "Vacuum runs in the background."),
        ("How do I turn off compression?", "Turn off compression in the settings."),
        ("My backup is stuck.", "A stuck backup needs a restart."),
    ],
)
def test_the_sentence_stands_in_for_a_fragment(question, sentence):
    assert BM25Retriever({"manual": sentence}).retrieve(analyze(question))[0].answer == sentence


def test_one_word_in_common_finds_nothing():
    retriever = BM25Retriever({"manual": "The largest table holds 32 TB. To reset a password, open the settings."})
    assert retriever.retrieve(analyze("What is the largest city in Bolivia?")) == []
    assert retriever.retrieve(analyze("How big is the largest table?"))[0].answer == "32 TB"
    assert "password" in retriever.retrieve(analyze("How do I change my pasword?"))[0].sentence


def test_ask_gives_its_score(cli, write):
    command = ("ask", "When did it open?", "Who won?", "--docs", write("a.txt", "It opened in 1901."), "--format")
    assert [json.loads(line)["score"] for line in cli(*command, "jsonl").out.splitlines()] == [1, None]
    assert [row["score"] for row in csv.DictReader(cli(*command, "csv").out.splitlines())] == ["1.0", ""]
    assert cli(*command, "table").out.splitlines()[1].split()[:2] == ["1901", "1.00"]


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("a.md", "| Exit status | Meaning |\n|---|---|\n| 0 | Success. |\n| 130 | Interrupted with Ctrl-C. |"),
        ("a.md", "Exit status | Meaning\n---|---\n`130` | Interrupted with *Ctrl-C*.\n\nThe end."),
        (
            "a.html",
            "<table><tr><th>Exit status</th><th>Meaning</th></tr>"
            "<tr><td>130</td><td><p>Interrupted with Ctrl-C.</p></td></tr></table>",
        ),
    ],
)
def test_a_row_of_a_table_is_a_sentence(write, name, table):
    hit = BM25Retriever.from_path(write(name, table)).retrieve(analyze("What does exit status 130 mean?"))[0]
    assert hit.sentence == "Exit status: 130; Meaning: Interrupted with Ctrl-C."
    assert "Interrupted" in hit.answer


def test_bare_punctuation_is_no_answer():
    retriever = BM25Retriever({"a": "| Exit status | Meaning |\n\n| 130 | Interrupted with Ctrl-C. |"})
    hits = retriever.retrieve(analyze("What does exit status 130 mean?"))
    assert hits
    assert all(any(map(str.isalnum, hit.answer)) for hit in hits)
