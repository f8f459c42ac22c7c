"""What goes by meaning: the default of `train`, extensions, and the rule condition `like`."""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest

from qa_front import Analyzer, RuleError
from qa_front.files.labelled import Examples
from qa_front.training import kernel_ridge
from qa_front.training.training_set import TrainingSet

INTENTS = {
    "card_swallowed": ["the ATM kept my card", "the cash machine ate my card", "my card is stuck in the ATM"],
    "forgot_pin": ["I forgot my PIN", "I can't remember my PIN code", "how do I get a new PIN"],
    "exchange_rate": [
        "what is the exchange rate",
        "how many euros do I get for a pound",
        "what rate do you convert at",
    ],
    "close_account": ["I want to close my account", "please delete my account", "how do I terminate my account"],
}
EXAMPLES = Examples(
    [text for texts in INTENTS.values() for text in texts], [[label] for label in INTENTS for _ in range(3)], []
)
OFF_TOPIC = ["Who painted the Mona Lisa?", "give me a recipe for pancakes", "xqzt vbnm"]
PASSWORDS = {"id": "mine", "like": ["I forgot my password", "I can't log in to my account"], "label": "NUM:code"}
SHOP = (Path(__file__).parent.parent / "tools/data/shop_desk.tsv").read_text("utf-8").splitlines()


@pytest.fixture(scope="module")
def bank():
    return Analyzer.from_parts([], TrainingSet(EXAMPLES).train().model)


def rules(*patterns):
    return json.dumps({"patterns": patterns})


@pytest.mark.parametrize(
    ("message", "label"),
    [
        ("The ATM swallowed my card. What should I do?", "card_swallowed"),
        ("I no longer know my four-digit code. What should I do?", "forgot_pin"),
        ("dollars to yen", "exchange_rate"),
    ],
)
def test_the_whole_message_counts_and_its_meaning(bank, message, label):
    assert bank.analyze(message).label == label


def test_a_message_that_fits_no_label_gets_a_low_confidence(bank):
    assert bank.analyze("the ATM took my card").confidence > 0.7
    assert max(analysis.confidence for analysis in bank.analyze_many(OFF_TOPIC)) < 0.2


def test_a_deciding_rule_keeps_its_confidence_far_from_the_examples(write):
    mine = write("mine.yaml", rules({"id": "art", "regex": "painted", "label": "forgot_pin"}))
    assert Analyzer.from_parts([], TrainingSet(EXAMPLES, [mine]).train().model).analyze(OFF_TOPIC[0]).confidence == 0.95


def test_a_result_does_not_depend_on_the_batch_or_a_pickle(bank, questions):
    copy = pickle.loads(pickle.dumps(bank))
    assert list(bank.analyze_many(questions[:60])) == [copy.analyze(question) for question in questions[:60]]


def test_a_large_set_is_solved_in_parts(monkeypatch, bank):
    monkeypatch.setattr(kernel_ridge, "_LARGEST_SYSTEM", 8)
    in_parts = TrainingSet(EXAMPLES).train().model
    assert not np.allclose(in_parts.kernel.coefficients, bank.model.kernel.coefficients)
    assert [a.label for a in Analyzer.from_parts([], in_parts).analyze_many(EXAMPLES.questions)] == EXAMPLES.labels


def test_answer_types_get_a_recipe_with_grammar_and_progress_adds_up(workplace):
    rows = [(question, [label]) for label, _, question in workplace[:1200] if label[:3] in ("NUM", "LOC", "HUM")]
    shares = []
    trained = TrainingSet(Examples(*map(list, zip(*rows, strict=True)), [])).train(advance=shares.append)
    assert "grammar" in trained.winner
    assert trained.accuracies[trained.winner] > trained.accuracies["meaning and words"]
    assert sum(shares) == pytest.approx(1)


def test_extending_cuts_errors_on_a_domain_and_leaves_the_rest_alone(cli, write, analyzer):
    given, others = (
        write(name, "\n".join([SHOP[0], *part])) for name, part in (("a.tsv", SHOP[1:151]), ("b.tsv", SHOP[151:]))
    )
    assert cli("train", given, "--extend", "-o", "model").status == 0
    before, after = (
        json.loads(cli("evaluate", others, "--format", "json", *model).out) for model in ([], ["--model", "model"])
    )
    assert 1 - after["fine_accuracy"] < 0.5 * (1 - before["fine_accuracy"])
    assert after["calibration_error"] < 0.1
    extended = Analyzer(model="model")
    for question in ("When did Tesla die?", "Who wrote Dune?", "How far is the Moon?", "Why is the sky blue?"):
        old, new = analyzer.analyze(question), extended.analyze(question)
        assert (new.label, new.confidence) == (old.label, pytest.approx(old.confidence, abs=0.03))
    own = [line.split("\t") for line in SHOP[1:151]]
    assert [a.label or "-" for a in extended.analyze_many(text for _, text in own)] == [label for label, _ in own]
    assert "because it is like your example" in extended.explain("has my order shipped").reason


def test_an_extension_is_its_card_alone_and_trades_places_with_a_model(cli, write):
    data = write("few.csv", "question,label\nwhere is my parcel,DESC:status\nwhere is your shop,LOC:other\n")
    for options, files in (([], 2), (["--extend"], 1), (["--extend"], 1), ([], 2)):
        assert cli("train", data, "-o", "model", *options).status == 0
        assert len(list(Path("model").iterdir())) == files


@pytest.mark.parametrize(
    ("message", "fires"),
    [
        ("locked out of my account", True),
        ("Hi team,\nI have lost my login details.\nThanks, Sam", True),
        ("what makes a strong password", False),
        ("When did Tesla die?", False),
    ],
)
def test_like_matches_by_meaning(with_rules, message, fires):
    assert (with_rules(rules(PASSWORDS), encoder=False).analyze(message).decided_by == "rule:mine") == fires


@pytest.mark.parametrize(
    "narrower",
    [
        {"min_similarity": 0.95},
        {"regex": "password"},
        {"unless": "locked"},
        {"counter_examples": "my account is locked"},
    ],
)
def test_like_can_be_narrowed(with_rules, narrower):
    analyzer = with_rules(rules(PASSWORDS | narrower))
    assert analyzer.analyze("I forgot my password").decided_by == "rule:mine"
    explanation = analyzer.explain("locked out of my account")
    assert explanation.analysis.decided_by != "rule:mine"
    assert "min_similarity" in narrower or "mine" in explanation.near_misses


def test_the_nearest_like_wins_wherever_it_stands(with_rules):
    pin = {"id": "pin", "like": "I forgot my PIN", "label": "NUM:other", "min_similarity": 0.3}
    analyzer = with_rules(rules(pin, PASSWORDS | {"min_similarity": 0.3}))
    deciders = [a.decided_by for a in analyzer.analyze_many(["forgot my password again", "forgot my PIN again"])]
    assert deciders == ["rule:mine", "rule:pin"]


def test_explain_and_check_say_how_near(cli, write):
    path = write("mine.yaml", rules(PASSWORDS | {"examples": "what makes a strong password"}))
    shown = json.loads(cli("explain", "locked out of my account", "--rules", path, "--format", "json").out)
    [match] = shown["likeness"]
    assert (match["matched"], match["example"]) == (True, "I can't log in to my account")
    assert 0.65 <= match["similarity"] < 0.9
    assert shown["reason"].endswith("it is like “I can't log in to my account”.")
    assert "its `like` did not match; its similarity is 0." in cli("rules", "check", path).out


def test_check_finds_a_like_that_is_shadowed(cli, write):
    path = write("mine.yaml", rules({"id": "wide", "regex": "password", "label": "NUM:other"}, PASSWORDS))
    assert "mine: shadowed by wide" in cli("rules", "check", path).out


def test_like_is_refused_in_another_language(write):
    with pytest.raises(RuleError, match="only English"):
        TrainingSet(EXAMPLES, [write("mine.yaml", rules(PASSWORDS))], "vi")
