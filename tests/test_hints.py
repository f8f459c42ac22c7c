import pytest

from qa_front import analyze


@pytest.mark.parametrize(
    ("question", "strategy", "types"),
    [
        ("What is the capital of Peru?", "entity", ("GPE",)),
        ("How much does it cost?", "number", ("MONEY",)),
        ("What is a tannin?", "definition", ()),
        ("Why is the sky blue?", "explanation", ()),
        ("is lima in peru", "verify", ()),
        ("thanks!", "none", ()),
    ],
)
def test_strategy_and_entity_types(question, strategy, types):
    assert (analyze(question).hints.strategy, analyze(question).hints.entity_types) == (strategy, types)


@pytest.mark.parametrize(
    ("question", "rewrite"),
    [
        ("What is a pyrotechnic display?", "pyrotechnic display is"),
        ("When was X founded?", "X was founded in"),
        ("When did Tesla die?", "Tesla died in"),
        ("When did the rain stop?", "the rain stopped in"),
        ("In what year did the Berlin Wall fall?", "the Berlin Wall fell in"),
        ("can you tell me when it opens", "it opens in"),
        ("Where is Tesla from?", "Tesla is from"),
        ("Why is the sky blue?", "the sky is blue because"),
        ("How does a bird fly?", "a bird flies by"),
        ("What is the population of Peru in 2010?", "the population of Peru in 2010 is"),
        ("Lima is the capital of which country?", "Lima is the capital of"),
        ("What does NATO stand for?", "NATO stands for"),
        ("Who was Confucius?", "Confucius was"),
        ("isn't lima in peru", "lima is not in peru"),
        ("When did Gen. Lee surrender?", "Gen. Lee surrendered in"),
        ("explain MVCC", "MVCC is"),
        ("What is MVCC and why does it matter?", "MVCC is"),
        ("Why is there a fee?", "there is a fee because"),
        ("tell me if the museum opens today", "the museum opens today"),
        ("When did the ice shrink?", "the ice shrank in"),
        ("When did she undergo surgery?", "she underwent surgery in"),
        ("When did he rewrite the book?", "he rewrote the book in"),
        ("When did they reset the clock?", "they reset the clock in"),
        ("When did he work there?", "he worked there in"),
        ("When did the war started?", "the war started in"),
    ],
)
def test_rewrites(question, rewrite):
    assert analyze(question).hints.rewrites[0] == rewrite


@pytest.mark.parametrize(
    "question",
    [
        "kubernetes ingress tls",
        "MVCC vs locking",
        "composite key with Hibernate",
        "does anyone have a spare?",
        "What do I do?",
        "When did they frobnicate the server?",
    ],
)
def test_no_rewrite_rather_than_a_bad_one(question):
    assert analyze(question).hints.rewrites == ()


@pytest.mark.parametrize(
    ("question", "options"),
    [
        ("is Lima in Peru or Chile", ("Peru", "Chile")),
        ("Which is longer, the Nile or the Amazon river?", ("Nile", "Amazon river")),
        ("Which is largest: Peru, Chile or Bolivia?", ("Peru", "Chile", "Bolivia")),
        ("Do we use Slack or Microsoft Teams for incidents?", ("Slack", "Microsoft Teams")),
        ("Why is it hot or cold?", ()),
        ("is michael's a takeaway or delivery restaurant", ("takeaway", "delivery restaurant")),
        ("is the jaw lose or if so how do i fix it?", ()),
        ("Would you rather have ebola or the ...\nCORONAVIRUS?", ()),
        ("is it 12 inches tall or as the dimensions suggest, 12 inches long?", ()),
        ('Who released the song "With or Without You" first, Jai McDowall or U2?', ()),
        ("Which band The Innocence Mission or Starflyer 59 was formed first?", ()),
        ("Which band is older, Queen or The Who?", ("Queen", "Who")),
        ("Is Chase or Bank of America older?", ("Chase", "Bank of America")),
        ("hard link vs symlink", ("hard link", "symlink")),
        ("React vs. Vue vs. Svelte", ("React", "Vue", "Svelte")),
        ("UNION vs UNION ALL", ("UNION", "UNION ALL")),
        ("When should I use tabs versus spaces in Python?", ("tabs", "spaces")),
        ("postgres vs mysql performance", ("postgres", "mysql")),
        ("What is the difference between a view and a table in Postgres?", ("view", "table")),
        ("difference between -> and ->>", ("->", "->>")),
        ("What's the difference between == and is?", ("==", "is")),
        ("differences between TCP, UDP and QUIC", ("TCP", "UDP", "QUIC")),
        ("Compare Chase with Bank of America", ("Chase", "Bank of America")),
        ("How does a virus differ from a bacterium?", ("virus", "bacterium")),
        ('What is the difference between the "desktop" and "server" versions?', ("desktop", "server")),
        ('"let" vs "const"', ("let", "const")),
        ("How is it different from AZT?", ()),
        ("What is the difference between them?", ()),
        ("When was Roe vs Wade decided?", ()),
        ("How do I install VS Code?", ()),
        ("How do I compare strings with equals?", ()),
    ],
)
def test_options(question, options):
    assert analyze(question).hints.options == options


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        ("When was it founded?", "in 1987", "in Paris"),
        ("How far is it?", "about 30 km", "on Tuesday"),
        ("Who founded it?", "Ada Byrne founded it.", "It was founded in 1987."),
        ("What is the capital of Peru?", "Lima", "42"),
        ("Which bird is fastest?", "the falcon", "in 1987"),
        ("is Lima in Peru or Chile", "Peru", "42"),
        ("How long is the default checkpoint_timeout?", "5min", "In Paris."),
        ("How long does the lock wait?", "200 ms", "$5"),
        ("How big is a page?", "8 KiB", "on Tuesday"),
        ("Where is the password stored?", "In ~/.pgpass", "In 1987."),
        ("Where are the rules kept?", "pg_hba.conf", "30%"),
    ],
)
def test_matches(question, right, wrong):
    hints = analyze(question).hints
    assert 1 >= hints.matches(right) > 0.5 > hints.matches(wrong) > 0


@pytest.mark.parametrize(
    ("question", "text"),
    [
        ("When does a checkpoint happen?", "after the log fills up"),
        ("When does a checkpoint happen?", "Postgres runs one at shutdown."),
        ("Where is the password stored?", "in the keyring"),
        ("How long is the timeout?", "Unlimited"),
        ("How long is the timeout?", "300"),
        ("Who may drop a table?", "its owner or a superuser"),
        ("Who may drop a table?", "pg_database_owner"),
        ("Which port does it listen on?", "5432"),
        ("What is the default value of wal_level?", "replica"),
        ("What is the default value of work_mem?", "4MB"),
    ],
)
def test_matches_marks_down_only_what_is_of_another_type(question, text):
    assert analyze(question).hints.matches(text) >= 0.5


def test_a_text_matches_a_comparison_if_it_names_every_option():
    hints = analyze("What is the difference between TCP and UDP?").hints
    assert hints.matches("TCP resends, and UDP does not.") > hints.matches("TCP resends.") == 0.5


def test_matches_is_neutral_without_a_type_and_softer_when_unsure(with_rules):
    assert analyze("Why is the sky blue?").hints.matches("in 1987") == 0.5
    unsure = with_rules("patterns: [{id: x, regex: x, label: NUM:date, confidence: 0.2}]").analyze("x").hints
    assert unsure.matches("in 1987") == 0.6
