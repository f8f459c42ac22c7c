import re

import pytest

from qa_front import analyze


@pytest.mark.parametrize(
    ("question", "keywords"),
    [
        ("Hi, could you please tell me why the sky isn't green? Thanks!", "sky|not|green"),
        ("Which birds never fly and have no tail?", "birds|never|fly|no|tail"),
        ("hello kitty price", "hello|kitty|price|kitty price"),
        ("how do you say thank you", "say|thank"),
        ("What kind of dog is Snoopy?", "dog|Snoopy"),
        ("is lima in peru", "lima|peru"),
        ("Who led the US in May?", "led|US|May"),
        ('Who wrote "Of Mice and Men"?', "wrote|Mice|Men|Of Mice and Men"),
        ("When did the Berlin Wall fall?", "Berlin|Wall|fall|Berlin Wall"),
        ("My offer mentions a clawback. What's that?", "offer|mentions|clawback"),
        ("<@U02ABCDEF> who wrote Dracula?", "wrote|Dracula"),
        ("@deskbot what is a pension?", "pension"),
        ("My printer jammed. Sorry to bother you. Any ideas? It is new.", "printer|jammed|new"),
        ("My printer jammed, any ideas?", "printer|jammed"),
        ("My card was declined, can you tell me why?", "card|declined"),
        ("Got it. Thanks a lot. Who founded Acme?", "founded|Acme"),
        ("Yes, who founded Acme please", "founded|Acme"),
        ("I forgot my password", "forgot|password"),
        ("In Python I get an error", "Python|get|error"),
        ("Can I get a refund of $5?", "get|refund|5"),
        ("to be or not to be", "not"),
        ("Who was it?", "Who|was|it"),
        ("Why does this fail?\n```python\nprint(x)\n```", "fail|print(x)"),
        ("Why?\n(see the log)", "see|log"),
        ("WHAT IS THE PRICE OF AN iPhone?", "PRICE|iPhone"),
        ("my order is late.when will it arrive", "arrive|order|late"),
        ("why np.where is slow", "np.where|slow"),
        ("I have two questions. Where is my parcel?", "parcel"),
        ("We were wondering why it is late", "late"),
        ("how do I log in?", "log|in"),
    ],
)
def test_keywords(question, keywords):
    assert "|".join(analyze(question).hints.keywords) == keywords


@pytest.mark.parametrize(
    ("question", "keyword"),
    [
        ("Which foods contain vitamin A?", "A"),
        ("is vitamin a good for the eyes", "a"),
        ("What does Medicare Part A cover?", "A"),
        ("Who succeeded Elizabeth I?", "I"),
        ("When did World War I end?", "I"),
        ("when did world war i end", "i"),
        ("How do I write a will?", "will"),
        ("Who can witness my will?", "will"),
        ("How do I open a can?", "can"),
        ("what happens in may", "may"),
        ("How do I leave a for loop?", "for"),
        ("What does `with` do in Python?", "with"),
        ("What does ->> do in Postgres?", "->>"),
        ("What does % mean in SQL?", "%"),
        ("What does make -j do?", "-j"),
        ("What does \\dt show?", "\\dt"),
        ("How do I install .NET?", ".NET"),
        ("Is C++ faster than C#?", "C++"),
        ("Who may read ~/.pgpass?", "~/.pgpass"),
        ("Why is /etc/ssh/sshd_config ignored?", "/etc/ssh/sshd_config"),
        ("Why is https://example.com/a?b=c&d=e slow?", "https://example.com/a?b=c&d=e"),
        ("Why is SELECT * FROM t slow?", "*"),
        ("Why is count(*) slow?", "count(*)"),
        ("EXPLAIN output is empty", "EXPLAIN"),
        ("Thank you letter template", "Thank"),
        ("good morning america host", "morning"),
        ("FATAL: too many clients", "clients"),
        ("The museum opens at nine.", "museum"),
        ("How do I restart the hte daemon?", "hte"),
        ("how do I mount a wsa volume", "wsa"),
    ],
)
def test_kept_as_typed(question, keyword):
    assert keyword in analyze(question).hints.keywords


@pytest.mark.parametrize("message", ["thanks", "Thank you so much!", "hello there", "ok, great", "Good night, bye"])
def test_small_talk_has_no_search_terms(message):
    hints = analyze(message).hints
    assert (hints.keywords, hints.query) == ((), "")


def test_the_query_repeats_the_topic_more_than_the_talk():
    words = analyze("What do you think about mortgages?").hints.query.split()
    assert words.count("mortgages") > words.count("think") == 1
    assert analyze("What is a misdemeanor?").hints.query == "misdemeanor"


def test_the_query_has_both_spellings(with_rules):
    assert {"pasword", "password"} <= set(analyze("How do I reset my pasword?").hints.query.split())
    query = with_rules("spellings: {k8s: kubernetes}").analyze("What is k8s?").hints.query
    assert set(query.split()) == {"k8s", "kubernetes"}


def test_the_query_has_no_operators():
    query = analyze('Why does make -j fail on title:"a OR b*" AND (x^2) in node.js?').hints.query
    assert re.fullmatch(r"[\w. ]+", query)
    assert {"j", "node.js", "and"} <= set(query.split())
    assert {"AND", "OR"}.isdisjoint(query.split())


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("C# vs C++", {"C#", "vs", "C++"}),
        ("What does ->> do?", {'"->>"'}),
        ("What does && do in bash?", {'"&&"', "bash"}),
        ("films for 18+", {"films", "18"}),
    ],
)
def test_the_query_keeps_the_marks_that_are_searched_for(question, words):
    assert set(analyze(question).hints.query.split()) == words


@pytest.mark.parametrize(
    ("question", "keywords"),
    [
        ("How come the delivery is late?", ("delivery", "late")),
        ("It is late, how come?", ("late",)),
        ("Why on earth is it late?", ("late",)),
        ("When does the delivery come?", ("delivery", "come")),
    ],
)
def test_an_idiom_that_only_asks_gives_no_keyword(question, keywords):
    assert analyze(question).hints.keywords == keywords
