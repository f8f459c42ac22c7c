import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qa_front import Analyzer, InputError, Message
from qa_front.conversation import resolver
from qa_front.conversation.history import MOST_ENTRIES, MOST_TURNS, read_history

LIMA = "How many people lived in Lima in 2010?"
STOVE = "What is the Ember stove?"
TENTS = "Which tents cost less than $100?"
POSTGRES = "How do I install PostgreSQL?"
NGINX = "How do I install nginx on Ubuntu?"
BOEING = "When was Boeing founded?"


def user(content):
    return {"role": "user", "content": content}


def assistant(content):
    return {"role": "assistant", "content": content}


@pytest.mark.parametrize(
    ("history", "question", "standalone"),
    [
        ([LIMA], "and in 2019?", "How many people lived in Lima in 2019?"),
        ([LIMA], "what about Quito?", "How many people lived in Quito in 2010?"),
        ([LIMA], "And Quito in 2019?", "How many people lived in Quito in 2019?"),
        ([LIMA, "and in 2019?"], "what about Quito?", "How many people lived in Quito in 2019?"),
        ([LIMA, "thanks!"], "How do I get there?", "How do I get to Lima?"),
        (["How do I install nginx on Linux?"], "what about on Windows?", "How do I install nginx on Windows?"),
        (["How do I install nginx?"], "what about on Windows?", "How do I install nginx on Windows?"),
        (["cameras under $500"], "what about under $800?", "cameras under $800"),
        (["Where was Verdi born?"], "when?", "when was Verdi born?"),
        (["Who was Ada Lovelace?"], "Who was her father?", "Who was Ada Lovelace's father?"),
        (["What is scurvy?"], "What are the symptoms?", "What are the symptoms of scurvy?"),
        (["What was the Delian League?"], "Who led the league?", "Who led the Delian League?"),
        (["What is scurvy?", "Does it affect the teeth?"], "Is it curable?", "Is scurvy curable?"),
        (["What is scurvy?", "What is rickets?"], "What causes it?", "What causes rickets?"),
        (["What is gout?", "What is measles?"], "What causes it?", "What causes measles?"),
        (["Who wrote Dracula?", assistant("Bram Stoker.")], "Where was he born?", "Where was Bram Stoker born?"),
        (["Who wrote Dracula?", assistant("Bram Stoker.")], "When was it published?", "When was Dracula published?"),
        (["What is pg_dump?"], "Hi Sam, does it support `--jobs`?", "Hi Sam, does pg_dump support `--jobs`?"),
        (["What is pg_dump?"], "What’s it for?", "What’s pg_dump for?"),
    ],
)
def test_follow_ups_are_made_standalone(analyzer, history, question, standalone):
    analysis = analyzer.analyze(question, history=history)
    assert (analysis.question, analysis.standalone, analysis.needs_context) == (question, standalone, True)


@pytest.mark.parametrize("history", [["What is VACUUM?"], [LIMA, assistant("About 9 million."), "and in 2019?"]])
@pytest.mark.parametrize(
    "question",
    [
        "What is the capital of France?",
        "Who wrote Hamlet?",
        "What is MVCC?",
        "What time is it in Tokyo?",
        "How long does it take to boil an egg?",
        "Why do cats lick their paws?",
        "Is JIT on by default? How do I turn it off?",
        "My laptop won't start",
        "thanks, that helps",
    ],
)
def test_a_change_of_topic_is_left_alone(analyzer, history, question):
    analysis, alone = analyzer.analyze(question, history=history), analyzer.analyze(question)
    assert (analysis.standalone, analysis.needs_context) == (question, False)
    assert (analysis.label, analysis.hints.keywords) == (alone.label, alone.hints.keywords)


@pytest.mark.parametrize(
    "earlier", [STOVE, TENTS, "What is VACUUM?", "Does the Trail 40 backpack have a rain cover?", POSTGRES]
)
@pytest.mark.parametrize(
    "question",
    [
        "When was the company founded?",
        "Where is the warehouse?",
        "Who is the CEO?",
        "What are the opening hours?",
        "How long does delivery take?",
        "Who runs the museum?",
        "Where are the log files?",
        "How do I create an index?",
        "How do I restart the server?",
    ],
)
def test_a_complete_question_gets_no_addition(analyzer, earlier, question):
    assert analyzer.analyze(question, history=[earlier]).standalone == question


@pytest.mark.parametrize(
    ("earlier", "question", "topic"),
    [
        (STOVE, "What is the price?", "Ember stove"),
        (STOVE, "How long is the warranty?", "Ember stove"),
        ("What is Nintendo?", "Who is the CEO?", "Nintendo"),
        ("Tell me about Lisbon.", "Where is the airport?", "Lisbon"),
    ],
)
def test_a_question_with_room_for_the_topic_gets_it(analyzer, earlier, question, topic):
    assert topic in analyzer.analyze(question, history=[earlier]).standalone


@pytest.mark.parametrize(
    "history",
    [
        ["Who wrote Dracula?", "Bram Stoker."],
        ["Who wrote Dracula?", assistant("It was Bram Stoker, an Irish author.")],
        ["Do you know who wrote Dracula?", assistant("Bram Stoker")],
        ["Who wrote Dracula?", assistant("Stoker.")],
        ["Who wrote Dracula?", assistant("Bram Stoker."), "Where was he born?"],
    ],
)
def test_it_is_not_the_answer_to_who(analyzer, history):
    assert analyzer.analyze("When was it published?", history=history).standalone == "When was Dracula published?"


def test_it_is_not_the_person_who_was_asked_about(analyzer):
    analysis = analyzer.analyze("When was it published?", history=["Who was Ada Lovelace?"])
    assert (analysis.standalone, analysis.needs_context) == ("When was it published?", True)


@pytest.mark.parametrize(
    ("history", "question", "standalone"),
    [
        ([POSTGRES], "what about Windows?", "How do I install PostgreSQL on Windows?"),
        ([POSTGRES], "what about on Windows?", "How do I install PostgreSQL on Windows?"),
        ([POSTGRES], "what about MySQL?", "How do I install MySQL?"),
        ([POSTGRES, "and Ubuntu?"], "what about Windows 11?", "How do I install PostgreSQL on Windows 11?"),
        (["How do I install Ubuntu?"], "what about Windows?", "How do I install Windows?"),
        (["Where is the nginx log?"], "what about macOS?", "Where is the nginx log on macOS?"),
        ([TENTS], "what about under $700?", "Which tents cost under $700?"),
        ([TENTS], "and between $200 and $300?", "Which tents cost between $200 and $300?"),
        ([TENTS], "what about $1,200?", "Which tents cost less than $1,200?"),
        (["tents under 2 kg and under $100"], "what about under 3 kg?", "tents under 3 kg and under $100"),
        (["tents under $100"], "what about under 3 kg?", "tents under $100 and under 3 kg"),
        (["Which tents do you sell?"], "what about under $700?", "Which tents do you sell under $700?"),
    ],
)
def test_platforms_and_ranges_find_their_place(analyzer, history, question, standalone):
    assert analyzer.analyze(question, history=history).standalone == standalone


@pytest.mark.parametrize(
    ("earlier", "question", "standalone"),
    [
        (BOEING, "what about Acme?", "When was Acme founded?"),
        (BOEING, "what about Acme Tools?", "When was Acme Tools founded?"),
        ("Who is the CEO of Boeing?", "what about Acme?", "Who is the CEO of Acme?"),
        ("Who is the CEO of Boeing?", "and Chairman?", "Who is the Chairman of Boeing?"),
        ("What is Boeing's revenue?", "and Profit?", "What is Boeing's Profit?"),
        ("What is the population of the United States?", "and Turkey?", "What is the population of Turkey?"),
        (NGINX, "and uninstall?", "How do I uninstall nginx on Ubuntu?"),
        (NGINX, "what about upgrading?", "How do I upgrade nginx on Ubuntu?"),
        ("How do I start nginx?", "what about stopping?", "How do I stop nginx?"),
        ("How do I enable JIT?", "what about disabling?", "How do I disable JIT?"),
        ("How do I enable JIT?", "what about caching?", "How do I enable caching?"),
        ("How much is the iPhone 15?", "what about the 16?", "How much is the iPhone 16?"),
        ("How much is the Galaxy S23?", "what about the S24?", "How much is the Galaxy S24?"),
    ],
)
def test_names_verbs_and_numbers_replace_their_like(analyzer, earlier, question, standalone):
    assert analyzer.analyze(question, history=[earlier]).standalone == standalone


@pytest.mark.parametrize(
    ("earlier", "question"),
    [
        ("How do I add a user to a group?", "and remove?"),
        ("How do I turn off JIT?", "what about enabling?"),
        ("How do I get a refund?", "and cancel?"),
        (NGINX, "and uninstall Apache?"),
    ],
)
def test_a_verb_that_cannot_keep_the_object_is_left_alone(analyzer, earlier, question):
    assert analyzer.analyze(question, history=[earlier]).standalone == question


@pytest.mark.parametrize("question", ["and you?", "what about you?", "and yours?", "and for me?", "and that?"])
def test_a_pronoun_is_no_fragment(analyzer, question):
    earlier = "Who won the World Cup in 2018?"
    assert analyzer.analyze(question, history=[earlier]).standalone == question
    assert analyzer.analyze("and in 2014?", history=[earlier, question]).standalone == "Who won the World Cup in 2014?"


@pytest.mark.parametrize(
    ("earlier", "question", "standalone"),
    [
        ("What does git rebase do?", "How do I undo it?", "How do I undo git rebase?"),
        ("What does docker compose do?", "How do I install it?", "How do I install docker compose?"),
        ("Where is my order #12345?", "cancel it", "cancel my order #12345"),
        ("Has order #555 shipped?", "cancel it", "cancel order #555"),
        ("What is the status of ticket #88?", "close it", "close ticket #88"),
        ("What is C++?", "Who invented it?", "Who invented C++?"),
        ("What is C#?", "Who invented it?", "Who invented C#?"),
    ],
)
def test_it_stands_for_the_whole_phrase(analyzer, earlier, question, standalone):
    assert analyzer.analyze(question, history=[earlier]).standalone == standalone


def test_earlier_numbers_stay_out_of_the_query(analyzer):
    history = ["Which tents cost $1,200?", assistant("The Summit, at $1,199.50.")]
    words = set(analyzer.analyze("Who wrote Hamlet?", history=history).hints.query.split())
    assert words == {"wrote", "Hamlet", "tents", "cost", "summit"}


def test_parts_borrow_a_topic_from_the_history_but_not_from_each_other(analyzer):
    parts = analyzer.analyze("Who wrote Hamlet? What are the symptoms?", history=["What is scurvy?"]).parts
    assert "Hamlet" not in parts[1].standalone
    parts = analyzer.analyze("What are the symptoms? What are the causes?", history=["What is scurvy?"]).parts
    assert [part.standalone for part in parts] == ["What are the symptoms of scurvy?", "What are the causes of scurvy?"]


@pytest.mark.parametrize("question", ["what about on Windows?", "How does it work?", "What are the symptoms?", "why?"])
def test_the_need_for_context_shows_without_a_history(analyzer, question):
    analysis = analyzer.analyze(question)
    assert (analysis.standalone, analysis.needs_context) == (question, True)


def test_label_and_hints_are_those_of_the_standalone_question(analyzer):
    analysis = analyzer.analyze("and in 2019?", history=[LIMA, assistant("It had 8.5 million in 2010.")])
    whole = analyzer.analyze(analysis.standalone)
    assert (analysis.label, analysis.focus, analysis.hints) == ("NUM:count", "people", whole.hints)
    assert [constraint.low for constraint in analysis.hints.constraints] == ["2019-01-01"]
    assert "2010" not in analysis.hints.query


def test_the_query_leans_lightly_on_the_last_turns(analyzer):
    history = ["What is scurvy?", assistant("A lack of vitamin C, common among sailors AND soldiers (see: diet).")]
    query = analyzer.analyze("Who wrote Hamlet?", history=history).hints.query
    words = query.split()
    assert words.count("Hamlet") >= 8
    assert (words.count("scurvy"), words.count("sailors")) == (1, 1)
    assert "AND" not in words
    assert all(word.isalnum() for word in words)
    assert "scurvy" not in analyzer.analyze("thanks!", history=history).hints.query


@pytest.mark.parametrize(
    ("message", "second"),
    [
        ("Is JIT on by default? How do I turn it off?", "How do I turn JIT off?"),
        ("who wrote Dracula and when", "when was Dracula written"),
        ("Who painted Guernica? How tall is Everest?", "How tall is Everest?"),
        ("Where is the warehouse? When was the company founded?", "When was the company founded?"),
        ("What is scurvy? What are the symptoms?", "What are the symptoms?"),
    ],
)
def test_a_later_part_follows_up_the_earlier_ones(analyzer, message, second):
    analysis = analyzer.analyze(message)
    assert (analysis.standalone, analysis.parts[1].standalone) == (message, second)
    assert analysis.parts[1].question in message


def test_explain_traces_words_to_the_history_as_given(analyzer):
    history = [{"role": "system", "content": "Be brief."}, user(LIMA), assistant("9 million."), user("and in 2019?")]
    explanation = analyzer.explain("what about Quito?", history=history)
    assert explanation.to_dict()["borrowed"] == [
        {"words": "How many people lived in", "turn": 1, "replaces": "what about"},
        {"words": "in 2019", "turn": 3, "replaces": ""},
    ]
    assert explanation.head_word == "people"
    assert analyzer.explain("Who wrote Hamlet?", history=history).borrowed == []


@pytest.mark.parametrize(
    "history",
    [
        ("What is scurvy?",),
        [user("What is scurvy?"), user("What causes it?")],
        [{"role": "system", "content": "Tell me about Acme."}, user("What is scurvy?"), "", assistant(None)],
        [user([{"type": "image_url", "image_url": {}}, {"type": "text", "text": "What is scurvy?"}])],
        [user("What is scurvy?"), {"role": "assistant", "tool_calls": []}, {"role": "tool", "content": {"Acme": 1}}],
    ],
)
def test_histories_as_chat_apis_have_them(analyzer, history):
    assert analyzer.analyze("What causes it?", history=history).standalone == "What causes scurvy?"


@pytest.mark.parametrize(
    ("history", "cause"),
    [
        ("What is scurvy?", "must be a list of the earlier turns, not str"),
        (user("What is scurvy?"), "not dict"),
        (["Hello", 7], r"history\[1\] must be a string"),
        ([{"content": "Hello"}], "has no role"),
        ([{"role": "usr", "content": "Hello"}], "has the role 'usr'"),
        ([{"role": "user", "text": "Hello"}], "has no content"),
        ([user(7)], "must be a string, a list of text parts or null"),
    ],
)
def test_a_bad_history_names_its_fault_and_spoils_only_its_row(analyzer, history, cause):
    with pytest.raises(InputError, match=cause):
        analyzer.analyze("What causes it?", history=history)
    bad, good = analyzer.to_dicts([Message("What causes it?", history), "Who wrote Hamlet?"])
    assert ("error" in bad, "error" in good) == (True, False)


def test_only_the_end_of_a_long_history_is_read():
    read = read_history([object(), *(f"Question {i} " * 500 for i in range(10_000))], "Why?")
    assert read.places == tuple(range(10_001 - MOST_TURNS, 10_001))
    assert max(len(turn.text) for turn in read.turns) <= 1000
    assert not read_history(["What is scurvy?", *[{"role": "tool"}] * MOST_ENTRIES], "Why?").turns


def test_no_result_depends_on_what_is_remembered(analyzer, monkeypatch):
    turns = ["What is scurvy?", "Is it curable?", LIMA, "and in 2019?", "what about Quito?", "Where is it?"] * 4
    messages = [Message(text, turns[:at]) for at, text in enumerate(turns)]
    in_order = list(analyzer.analyze_many(messages))
    monkeypatch.setattr(resolver, "_REMEMBERED", 3)
    fresh = pickle.loads(pickle.dumps(analyzer))
    with ThreadPoolExecutor(4) as pool:
        backwards = list(pool.map(lambda one: fresh.analyze(one.text, history=one.history), messages[::-1]))
    assert backwards[::-1] == in_order
    assert len(fresh._resolver._discourses) < 10


def test_a_rule_file_adds_cues(analyzer, tmp_path):
    (tmp_path / "mine.yaml").write_text("word_lists:\n  follow_up_impersonal_phrases: [it sleet]\n")
    asked = {"question": "Will it sleet in Oslo?", "history": ["What is scurvy?"]}
    assert analyzer.analyze(**asked).needs_context
    assert Analyzer(rules=tmp_path / "mine.yaml").analyze(**asked).standalone == "Will it sleet in Oslo?"


WORDS = (
    "what about and in it its they 's the a Lima 2019 why not one there this is who wrote of ? , . \" ( $ \n 🙂 largest"
    " on Windows under 700 you Acme uninstall #12 C++"
)
TEXTS = st.lists(st.sampled_from(WORDS.split(" ")), min_size=1, max_size=7).map(" ".join).filter(str.strip)


@settings(max_examples=300, deadline=None, derandomize=True)
@given(TEXTS, st.lists(TEXTS | TEXTS.map(assistant), max_size=4))
def test_any_conversation_is_explained(analyzer, question, history):
    explanation = analyzer.explain(question, history=history)
    assert explanation.borrowed or explanation.analysis.standalone == question
    assert all(0 <= one.turn < len(history) for one in explanation.borrowed)
