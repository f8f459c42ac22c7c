import json
from pathlib import Path

import pytest

QUESTION = "what is the capital of Peru?"
FAULTS = [
    json.loads(line) for line in (Path(__file__).parent / "fixtures/message_faults.jsonl").read_text().splitlines()
]


def without_text(analysis):
    return analysis.to_dict() | {"question": "", "standalone": ""}


@pytest.mark.parametrize(
    "wrapped",
    [
        "Hi team, {}",
        "hey everyone {}",
        "Dear Dr. Rao,\n\n{}\n\nKind regards,\nDana Whitfield\nOperations | 555 0100",
        "Good morning! Hope you're all well. {} Thanks in advance!",
        "@deskbot {}",
        "<@U02ABCDEF> {} cc @sam",
        "Alexa, {}",
        "hey siri {}",
        "Sam, {}",
        "ok google {}",
        "<@U02ABCDEF> :wave: {}",
        "[14:07] Ada Byrne: {}",
        "{} (sorry if this has been asked before)",
        "Can I ask something? {}",
        "Is anyone there? Sorry to bother you, quick question: {}",
        "My name is Ada Byrne. {} Cheers, Ada from Finance",
        "{}\n\nSent from my phone",
        "{}\r\n\r\nOn Monday, Sam wrote:\r\n> Who is coming?\r\n> When?",
        "> Why is it late?\n{}",
        "{}\n-- \nAda Byrne\nWhy not try our app?",
        "{} - Ada",
        "SUBJECT: Quick question MESSAGE: {}",
        "Subject: Hello\nFrom: ada@example.com\nTo: help@example.com\n\n{}",
        "From: ada@example.com\nDate: 3 March 2025\nSubject: Quick question\n\n{}",
        "Please see below.\n\n---------- Forwarded message ---------\nFrom: ada@example.com\nDate: Mon\n\n{}",
        "{}\n\nFrom: Sam\nSent: Monday\nSubject: Rates\n\nWho is coming?",
    ],
)
def test_wrapping_changes_nothing(analyzer, wrapped):
    assert without_text(analyzer.analyze(wrapped.format(QUESTION))) == without_text(analyzer.analyze(QUESTION))


@pytest.mark.parametrize(
    ("message", "kept"),
    [
        ("hello kitty price", "hello"),
        ("Peru, what is its capital?", "Peru"),
        ("Haskell: what is a monad?", "Haskell"),
        ("alexa not responding", "alexa"),
        ("I mixed petrol with diesel, will it be ok", "ok"),
        ("Where is my order? Thanks to the strike it may be late.", "strike"),
        ("Why does it stop?\nFATAL: too many clients", "clients"),
        ("How do I export?\nThanks,\nAda\nPS where is the manual?", "manual"),
        ("How do I fix this?\n> TypeError: x is undefined", "TypeError"),
        ("@media query not working in Safari", "@media"),
        ("hi", "hi"),
        ("How much is the fee (in euros)", "euros"),
        ("[12:30] ERROR: disk full", "ERROR"),
    ],
)
def test_content_is_not_taken_for_wrapping(analyzer, message, kept):
    assert kept in analyzer.reader.read_all([message])[0].question.text


@pytest.mark.parametrize(
    ("message", "label"),
    [
        ("My card was declined. Why?", "DESC:reason"),
        ("I ordered a lamp last week\nwhen will it arrive\nthe order number is 5", "NUM:date"),
        ("I have looked all through the handbook and I still wonder how many days of\nleave we get", "NUM:count"),
        ("When I click it, nothing happens. How do I fix that?", "DESC:manner"),
        ("wehre is lima", "LOC:other"),
        ("what is the captial of Peru", "LOC:city"),
        ("What is the default value of work_mem?", "NUM:other"),
        ("when is it", "NUM:date"),
    ],
)
def test_the_first_real_question_gives_the_label(analyzer, message, label):
    assert analyzer.analyze(message).label == label


@pytest.mark.parametrize(
    ("message", "strategy"),
    [
        ("I forgot my password", "troubleshoot"),
        ("FATAL: too many clients", "troubleshoot"),
        ("My printer is offline. Any ideas?", "troubleshoot"),
        ("cancel my order", "action"),
        ("It still fails.", "troubleshoot"),
        ("The error is gone now", "none"),
        ("wo ist mein Paket", "foreign"),
        ("ok thanks", "none"),
        ("is anybody there?", "none"),
    ],
)
def test_a_statement_has_a_need(analyzer, message, strategy):
    analysis = analyzer.analyze(message)
    assert (analysis.form, analysis.hints.strategy) == ("other", strategy)


@pytest.mark.parametrize(
    ("message", "labels"),
    [
        ("Is JIT on by default? How do I turn it off?", [None, "DESC:manner"]),
        ("who wrote it and when", ["HUM:ind", "NUM:date"]),
        ("How many people live in Lima? And in Quito?", ["NUM:count", "NUM:count"]),
        ("When and where was Tesla born?", ["NUM:date", "LOC:other"]),
        ("how much is the ticket and where do i buy it", ["NUM:money", "LOC:other"]),
        ("Anyone here? How do I reset it? Any ideas?", []),
        ("```js\nconst y = ok ? a : b ?? 2;\n```\nHow do I make this work in Node 12?", []),
        ("Who wrote Pride and Prejudice?", []),
    ],
)
def test_several_questions_are_parts(analyzer, message, labels):
    assert [part.label for part in analyzer.analyze(message).parts] == labels


@pytest.mark.parametrize(
    "message",
    [
        "Can I pay by card?\n\nThanks,\nJo\n\nPS: do you ship to Norway?",
        "1. Can I pay by card? 2. do you ship to Norway?",
        "1) Can I pay by card?\n2) do you ship to Norway?",
    ],
)
def test_postscripts_and_numbered_items_are_parts(analyzer, message):
    parts = analyzer.analyze(message).parts
    assert [part.question for part in parts] == ["Can I pay by card?", "do you ship to Norway?"]


@pytest.mark.parametrize("second", ["roughly how long does it take?", "exactly when is it due?"])
def test_an_adverb_stays_with_its_question_word(analyzer, second):
    parts = analyzer.analyze(f"What does it cost and {second}").parts
    assert [part.question for part in parts] == ["What does it cost", second]


def test_do_it_opens_no_part(analyzer):
    parts = analyzer.analyze("Can I move my number to a new phone? And how do I do it?").parts
    assert [part.question for part in parts] == ["Can I move my number to a new phone?", "And how do I do it?"]


@pytest.mark.parametrize(
    "message",
    ["Why is it that my phone restarts, has no service, and is slow?", "If my card is lost how long would it take?"],
)
def test_a_later_verb_of_one_question_opens_no_part(analyzer, message):
    assert analyzer.analyze(message).parts == ()


def test_this_is_not_filled_in_from_another_part(analyzer):
    parts = analyzer.analyze("Which fiat currencies do you support? Will this change in the future?").parts
    assert parts[1].standalone == "Will this change in the future?"


def test_the_closing_mark_changes_the_form_and_never_the_label(analyzer, questions):
    assert [analyzer.analyze(f"The museum opens at nine{mark}").form for mark in ".?"] == ["other", "yes_no"]
    bare = [question.rstrip("?.! ") for question in questions]
    labels = [[a.label for a in analyzer.analyze_many(text + mark for text in bare)] for mark in ("", "?", ".")]
    assert labels[0] == labels[1] == labels[2]


def test_a_full_question_is_labelled_whatever_is_said_around_it(analyzer):
    alone = analyzer.analyze("Which side won the first crusade?")
    chatty = analyzer.analyze("We argued over dinner. Which side won the first crusade? Loser buys pizza.")
    assert (chatty.label, chatty.confidence) == (alone.label, alone.confidence)


def test_a_typo_is_searched_for_as_typed(analyzer):
    assert "kubelet" in analyzer.analyze("why does kubelet restart").hints.keywords


def test_a_rule_sees_the_greeting_but_not_the_signature(with_rules):
    analyzer = with_rules("patterns: [{id: billing, regex: billing, need: action}]")
    assert analyzer.analyze("@billing where is it?").hints.strategy == "action"
    assert analyzer.analyze("Where is it?\n\nRegards,\nAda\nBilling").label == "LOC:other"


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault["question"])
def test_known_faults(analyzer, fault):
    assert getattr(analyzer.analyze(fault["question"]), fault["field"]) == fault["want"]
