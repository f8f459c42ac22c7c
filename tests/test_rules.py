import json
import pickle
import re
from dataclasses import replace
from pathlib import Path

import jsonschema
import pytest
import regex
import yaml

from qa_front import Analyzer, Message, RuleError, shipped
from qa_front.hints import maker
from qa_front.rules import matching
from qa_front.rules.screen import PatternScreen

FIXTURES = Path(__file__).parent / "fixtures"
RUNAWAY = r"patterns: [{id: slow, regex: '^(\w|\w\w|\w\w\w)+$', label: NUM:code}]"


def pattern(**fields):
    return json.dumps({"patterns": [{"id": "mine", "label": "ENTY:veh"} | fields]})


def test_every_built_in_pattern_has_examples_and_they_hold(analyzer, cli):
    assert all(p.rule.examples and p.rule.counter_examples for p in analyzer.rules.patterns)
    assert sum(p.rule.id.startswith("huang-") for p in analyzer.rules.patterns) == 9
    assert cli("rules", "check").status == 0


def test_the_screen_hides_no_pattern_that_matches(analyzer, workplace):
    patterns = analyzer.rules.patterns
    screen = PatternScreen(patterns)
    texts = [text for p in patterns for text in p.rule.examples] + [question for *_, question in workplace]
    for text in [*texts, *map(str.upper, texts), *map("Well.\n{}".format, texts)]:
        message = matching.MatchInput(text, text, None, (), None)
        assert matching.fired(screen.candidates(text), message) == matching.fired(patterns, message)
    assert screen.candidates("Who wrote Hamlet?") == []


@pytest.mark.parametrize("source", ["b", "^a|b", "^?b", r"^(a)\1", "^(?x) a", r"^[(]a|b[)]", r"^\(a|b\)"])
def test_the_screen_leaves_out_a_regex_that_it_would_misread(analyzer, source):
    patterns = [replace(analyzer.rules.patterns[0], regex=regex.compile(text)) for text in ("^z", source)]
    assert PatternScreen(patterns).candidates("a b") == patterns[1:]


def test_the_taxonomy_is_li_and_roths(analyzer):
    labels = analyzer.rules.labels
    assert (sum(":" in name for name in labels), sum(":" not in name for name in labels)) == (50, 6)
    assert all(label.name and label.description for label in labels.values())


@pytest.mark.parametrize(
    ("conditions", "hit", "miss"),
    [
        ({"regex": r"\bticket (number|reference)\b"}, "Where is my TICKET reference?", "Where is my ticket?"),
        ({"regex": "ticket", "unless": "^how"}, "which ticket", "how much is a ticket"),
        ({"regex": r"\bIT\b", "case_sensitive": True}, "who runs IT", "WHO RUNS IT"),
        ({"regex": "^what's up$"}, "Hi there. Whats up", "so what's up"),
        ({"tokens": [{"LEMMA": "ship"}, {"POS": "ADP"}]}, "who shipped to Leeds", "who shipped it"),
        ({"tokens": [{"lower": {"in": ["Size"]}}, {"LIKE_NUM": True}]}, "any in size 9", "any in size large"),
        ({"focus": "sku"}, "which skus are left", "what is a sku"),
        ({"focus": "sizes"}, "can you tell me the size of it", "do you have this in my size"),
        ({"focus": "item"}, "best selling item", "this item is broken"),
        ({"regex": "^how"}, "Hi, please how far is it", "Hi, show how"),
        ({"regex": "van", "if_label": "NUM"}, "when is the van due", "where is the van"),
        ({"regex": "van", "if_form": ["single", "list"]}, "where is the van", "is the van here"),
        ({"focus": "order number"}, "what is my order number", "what is my phone number"),
        ({"hypernym": "tool"}, "Which wrench fits this bolt?", "Which river is longest?"),
        ({"hypernym": "bird.n.01", "regex": "^which"}, "Which parrot talks?", "What parrot talks?"),
    ],
)
def test_conditions(with_rules, conditions, hit, miss):
    analyzer = with_rules(pattern(**conditions))
    analysis = analyzer.analyze(hit)
    assert (analysis.label, analysis.decided_by, analysis.confidence) == ("ENTY:veh", "rule:mine", 0.95)
    assert analyzer.analyze(miss).decided_by != "rule:mine"


@pytest.mark.parametrize(
    ("fields", "question", "label", "form"),
    [
        ({}, "is the van here", "ENTY:veh", "single"),
        ({"form": "list"}, "which van is here", "ENTY:veh", "list"),
        ({"label": None, "form": "other"}, "which van is here", None, "other"),
        ({"label": None, "form": "list"}, "when is the van here", "NUM:date", "list"),
        ({"confidence": 0.2}, "when is the van here", "ENTY:veh", "single"),
    ],
)
def test_a_deciding_rule_sets_a_form_that_agrees(with_rules, fields, question, label, form):
    rule = {key: value for key, value in json.loads(pattern(regex="van", **fields))["patterns"][0].items() if value}
    analysis = with_rules(json.dumps({"patterns": [rule]})).analyze(question)
    assert (analysis.label, analysis.form) == (label, form)


def test_a_vote_wins_close_calls_but_not_sure_ones(analyzer, with_rules, questions):
    close = next(
        a.question for a in analyzer.analyze_many(questions) if a.decided_by == "encoder" and a.confidence < 0.7
    )
    voting = with_rules(pattern(regex=".", effect="vote"))
    assert (voting.analyze(close).label, voting.analyze(close).decided_by) == ("ENTY:veh", "rule:mine")
    sure = voting.analyze("When did Tesla die?")
    assert (sure.label, sure.alternatives[0].label) == ("NUM:date", "ENTY:veh")


@pytest.mark.parametrize("effect", ["decide", "vote"])
def test_a_new_label_brings_its_hints_and_inherits_the_rest(with_rules, effect):
    analysis = with_rules(f"""
        labels: {{"NUM:eta": {{strategy: tracking}}}}
        patterns: [{{id: eta, regex: parcel, label: "NUM:eta", effect: {effect}}}]
    """).analyze("when will my parcel arrive")
    assert (analysis.label, analysis.coarse) == ("NUM:eta", "NUM")
    assert (analysis.hints.strategy, analysis.hints.entity_types) == ("tracking", ("QUANTITY",))


def test_focus_labels_decide_unless_counted(with_rules):
    analyzer = with_rules("focus_labels: {sku: ENTY:product, bird.n.01: ENTY:food}")
    assert analyzer.analyze("What is the SKU of this lamp?").decided_by == "rule:focus:sku"
    assert analyzer.analyze("Which parrot is best?").label == "ENTY:food"
    assert analyzer.analyze("how many skus are there").label == "NUM:count"


def test_explain_says_what_stopped_a_rule(with_rules):
    explanation = with_rules(pattern(regex="van", unless="^when", focus="van")).explain("when is the van due")
    assert explanation.near_misses == {"mine": "its `focus` did not match and its `unless` matched"}


def test_a_list_of_focus_words_and_a_bare_new_label(with_rules):
    analyzer = with_rules("word_lists: {firms: [couriers]}\nlabels:\n  HUM:firm:\nfocus_labels: {$firms: HUM:firm}")
    assert analyzer.analyze("which courier do you use").label == "HUM:firm"


def test_spellings_word_lists_and_head_table(with_rules):
    analyzer = with_rules(r"""
        spellings: {flwr: flower, no: number}
        word_lists: {replies: [yes, no, on], transparent_nouns: [breed]}
        head_table: {WHNP: [{search: left, priority: ["NN*", NP]}]}
        patterns: [{id: reply, regex: '^say \L<replies>$', form: other}]
    """)
    assert (analyzer.analyze("Which flwr is red?").label, analyzer.analyze("Which flwr is red?").focus) == (
        "ENTY:plant",
        "flwr",
    )
    assert analyzer.analyze("say on").decided_by == "rule:reply"
    assert analyzer.analyze("What baseball team won?").focus == "baseball"
    assert analyzer.analyze("What is the smallest breed of dog?").focus == "dog"


def test_later_layers_replace_switch_off_and_outrank(write, monkeypatch):
    write("env/a.yaml", "patterns: [{id: one, regex: x1, label: NUM:code}, {id: two, regex: x, label: NUM:ord}]")
    write("env/b.yml", "patterns: [{id: three, regex: x3, label: NUM:perc}, {id: huang-mean, enabled: false}]")
    monkeypatch.setenv("QA_FRONT_RULES", "env")
    analyzer = Analyzer(rules=write("top.yaml", "patterns: [{id: one, regex: x9, label: NUM:temp}]"))
    assert [a.label for a in analyzer.analyze_many(["x1", "x3", "x9"])] == ["NUM:ord", "NUM:perc", "NUM:temp"]
    assert analyzer.explain("What does it mean?").rules == []


def test_a_pickle_carries_the_rules(with_rules):
    saved = pickle.dumps(with_rules(pattern(regex="van")))
    Path("mine.yaml").unlink()
    assert pickle.loads(saved).analyze("van").label == "ENTY:veh"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_rule_files_as_editors_save_them(write, encoding):
    path = write("mine.yaml", "patterns:\r\n  - {id: mine, regex: café, label: ENTY:veh}\r\n".encode(encoding))
    assert Analyzer(rules=[path]).analyze("where is the CAFÉ").label == "ENTY:veh"


def test_a_rule_file_of_format_1_opens_whole(cli):
    assert cli("rules", "check", FIXTURES / "rules_v1.yaml").status == 0
    analysis = Analyzer(rules=[FIXTURES / "rules_v1.yaml"]).analyze("where is my pkg")
    assert (analysis.label, analysis.hints.strategy, analysis.hints.rewrites) == (
        "DESC:status",
        "lookup",
        ("track parcel",),
    )


def test_a_runaway_regex_in_a_rewrite_or_on_an_earlier_turn_stops_only_its_own_row(with_rules, monkeypatch):
    for module in (matching, maker):
        monkeypatch.setattr(module, "TIME_LIMIT", 0.05)
    slow = "a" * 80 + " !"
    question = "Which of the great rivers of South America was first mapped from end to end in 1950?"
    rewrite = r"rewrites: [{id: slow, regex: '(\D|\D\D|\D\D\D)+$', templates: [x]}]"
    for rules, message in ((RUNAWAY, Message("why?", [slow])), (rewrite, question)):
        bad, good = with_rules(rules).analyze_many([message, "why is it red"], on_error="yield")
        assert "rule slow" in str(bad)
        assert good.label == "DESC:reason"


def test_a_runaway_regex_is_stopped_and_named(with_rules, monkeypatch, cli):
    monkeypatch.setattr(matching, "TIME_LIMIT", 0.05)
    good, bad = with_rules(RUNAWAY).analyze_many(["why is it red", "a" * 80 + " !"], on_error="yield")
    assert good.label == "DESC:reason"
    assert isinstance(bad, RuleError)
    assert "rule slow" in str(bad)
    assert cli("rules", "check", "mine.yaml").out.startswith("mine.yaml:1: slow: its regex ran")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("patterns: [", "bad YAML"),
        ("patterns:\n\t- id: x", "spaces, not tabs"),
        ('patterns: [{id: x, regex: "\\d"}]', "single quotes"),
        ('patterns: [{id: x, regex: "\\bx", label: NUM:code}]', "backspace"),
        ("patterns: !!python/object/apply:os.getcwd []", "tags are not allowed"),
        ("a: &a [*a]", "nested too deeply"),
        ("- id: x", "made of sections"),
        ("version: 3", "upgrade qa-front"),
        ("spellings: {a: b}\nspellings: {c: d}", "already on line 1"),
        ("labels: {'SHOP:x': {}}", "under none of"),
        ("labels: {'NUM:Code': {}}", "only in case"),
        ("focus_labels: {plant.n.99: ENTY:plant}", "plant.n.02"),
        ("patterns: [{id: huang-meen, enabled: false}]", "did you mean huang-mean"),
        ("rewrites: [{id: x, templates: '{statement.__class__}'}]", "braces may hold only"),
        (pattern(), "needs a condition"),
        (pattern(regex="x", label="NUM"), "coarse class"),
        (pattern(regex="x", label="code"), "did you mean NUM:code"),
        (pattern(regex="x", form="yes_no"), "has no label"),
        (pattern(regex=r"\L<month>"), "did you mean months"),
        (pattern(tokens=[{"LOWR": "x"}]), "did you mean LOWER"),
        (pattern(tokens=[{"TEXT": {"REGEX": "x"}}]), "no time limit"),
        (pattern(tokens=[{"OP": "*"}] * 4), "may repeat"),
        (pattern(regex="which $months"), r"write .L<months>"),
        (pattern(tokens=[{"POS": "VB"}]), "go under TAG"),
        ("patterns:\n- regex: order #1", "starts a comment"),
        ("patterns:\n- regex: 'where's it'", "apostrophe twice"),
        ("focus_labels: {'sku, model': ENTY:product}", "cannot be a focus"),
        (pattern(hypernym="xyzzy"), "no noun"),
        ("patterns: [{id: x, regex: null, label: NUM:code}]", "needs a condition"),
        (pattern(regex="x", need="action"), "has a need"),
        (pattern(regex="x", min_similarity=0.5), "needs `like`"),
        (pattern(like="x", min_similarity=2), "less than or equal to 1"),
        ("patterns:\n- like: order #1", "starts a comment"),
        ("patterns: [{<<: 3, id: x}]", "takes an alias"),
    ],
)
def test_a_broken_rule_file_is_refused_with_its_place(with_rules, text, message):
    with pytest.raises(RuleError, match=rf"^mine\.yaml:\d+: .*{message}"):
        with_rules(text)


def test_check_reports_every_problem_at_once(cli, write):
    text = """\
        patterns:
          - {id: key, regx: a, label: NUM:code}
          - {id: label, regex: b1, label: NUM:cod}
          - {id: wide, regex: ticket, label: NUM:code}
          - {id: wide, regex: c1, label: NUM:code}
          - {id: syntax, regex: "(", label: NUM:code}
          - {id: first, regex: parcel, label: NUM:code}
          - id: examples
            regex: my parcel
            label: NUM:date
            examples: [when is it, when is my parcel due]
            counter_examples: [is my parcel red]
          - {id: twin, regex: parcel, label: NUM:ord}
    """
    result = cli("rules", "check", write("mine.yaml", text))
    starts = [
        "mine.yaml:2: key: unknown key 'regx'; did you mean regex?",
        "mine.yaml:3: label: unknown label 'NUM:cod'; did you mean NUM:code?",
        "mine.yaml:5: wide: duplicate id: it is already on line 4",
        "mine.yaml:6: syntax: bad regex",
        "mine.yaml:11: examples: missed the example 'when is it'",
        "mine.yaml:11: examples: shadowed by first (mine.yaml:7)",
        "mine.yaml:12: examples: fired wrongly",
        "mine.yaml:13: twin: shadowed by first",
        "8 problems",
    ]
    assert [line[: len(start)] for line, start in zip(result.out.splitlines(), starts, strict=True)] == starts
    assert result.status == 1


def test_init_writes_a_file_that_passes_check_and_the_schema(cli):
    assert cli("rules", "init").status == cli("rules", "check", "my_rules.yaml").status == 0
    schema = json.loads(Path("qa-front-rules.schema.json").read_text())
    for path in (Path("my_rules.yaml"), FIXTURES / "rules_v1.yaml", *shipped.RULES.glob("*.yaml")):
        jsonschema.validate(yaml.safe_load(path.read_bytes()), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"patterns": [{"id": "x", "regx": "y"}]}, schema)
    Path("my_rules.yaml").write_text("# mine")
    assert cli("rules", "init").status == 2
    assert Path("my_rules.yaml").read_text() == "# mine"


def test_diff_without_labels_even_when_the_environment_names_the_file(cli, write, monkeypatch):
    monkeypatch.setenv("QA_FRONT_RULES", str(write("mine.yaml", pattern(regex="van"))))
    data = write("questions.txt", "when is the van due\nwhy\n")
    result = json.loads(cli("rules", "diff", "mine.yaml", "--data", data, "--format", "json").out)
    assert [(change["before"], change["after"]) for change in result["changes"]] == [("NUM:date", "ENTY:veh")]
    assert [(rule["id"], rule["coverage"], rule["precision"]) for rule in result["rules"]] == [("mine", 0.5, None)]


def test_every_commented_example_of_the_starter_holds(cli):
    cli("rules", "init")
    path = Path("my_rules.yaml")
    path.write_text(re.sub(r"^  # (?=- id|  |\S+:( \S+| \[.*)?$)", "  ", path.read_text(), flags=re.MULTILINE))
    assert cli("rules", "check", path).out == "No problems. Yours: 4 in patterns and rewrites, 1 in focus_labels.\n"


@pytest.mark.parametrize("need", ["troubleshoot", "action", "foreign", "none"])
def test_a_need_implies_the_form_other(with_rules, need):
    analysis = with_rules(f"patterns: [{{id: mine, regex: van, need: {need}}}]").analyze("when is the van due")
    assert (analysis.label, analysis.form, analysis.hints.strategy) == (None, "other", need)


def test_null_is_no_value_and_in_quotes_a_word(with_rules):
    analyzer = with_rules("""
        labels: {"NUM:eta": {strategy: null}}
        patterns: [{id: eta, regex: 'null', unless: ~, label: "NUM:eta"}]
    """)
    assert analyzer.analyze("when is null due").hints.strategy == analyzer.analyze("how many vans").hints.strategy
    assert analyzer.analyze("when is null due").label == "NUM:eta"


def test_merge_keys(with_rules):
    analyzer = with_rules("patterns:\n- &b {id: a, regex: foo, label: 'NUM:code'}\n- {<<: *b, id: b, regex: bar}")
    results = [(a.label, a.decided_by) for a in analyzer.analyze_many(["where is foo", "where is bar"])]
    assert results == [("NUM:code", "rule:a"), ("NUM:code", "rule:b")]


def test_a_vote_counts_once(analyzer, with_rules, questions):
    voting = with_rules(pattern(regex=".", label="DESC:def", effect="vote", weight=0.000001))
    for old, new in zip(analyzer.analyze_many(questions), voting.analyze_many(questions), strict=True):
        assert (new.label, new.confidence) == (old.label, pytest.approx(old.confidence, abs=2e-4))


@pytest.mark.parametrize(
    ("tokens", "question"),
    [
        ([{"LOWER": "what"}, {"LEMMA": "be", "POS": "AUX"}], "what's the price"),
        ([{"DEP": "root", "LOWER": "ships"}], "who ships to Leeds"),
        ([{"LOWER": {"FUZZY": "parcel"}}], "where is my parcle"),
    ],
)
def test_token_patterns_follow_spacy(with_rules, tokens, question):
    analyzer = with_rules(pattern(tokens=tokens))
    assert analyzer.analyze(question).decided_by == "rule:mine"
    assert analyzer.analyze("how many vans came").decided_by != "rule:mine"


@pytest.mark.parametrize("token", [{"DEP": "subject"}, {"TAG": "NOUN"}, {"ENT_TYPE": {"IN": ["CITY"]}}])
def test_check_reports_a_value_that_the_parser_never_gives(cli, write, token):
    result = cli("rules", "check", write("mine.yaml", pattern(tokens=[token])))
    assert result.status == 1
    assert f"the parser never gives {next(iter(token))}" in result.out


@pytest.mark.parametrize("third", ["  regex: 'van", "  regex: v\x07an"])
def test_bad_yaml_is_reported_on_its_own_line(with_rules, third):
    with pytest.raises(RuleError, match=r"^mine\.yaml:3: bad YAML"):
        with_rules(f"patterns:\n- id: é\n{third}\n  label: NUM:code\n- id: b\n  regex: 'x'\n")


@pytest.mark.parametrize(("regex", "fires"), [("^hello", True), ("^where", True), ("acme", False), ("invoice", False)])
def test_a_regex_sees_the_greeting_but_no_signature_or_quoted_reply(with_rules, regex, fires):
    message = "Hello team,\n\nwhere is my parcel?\n\nBest regards,\nSam\nAcme Ltd\n\n> Your invoice is attached."
    assert (with_rules(pattern(regex=regex)).analyze(message).decided_by == "rule:mine") == fires


@pytest.mark.parametrize(
    "edit",
    [
        pattern(regex="^how"),
        pattern(regex="the", effect="vote", weight=2, if_label="DESC"),
        pattern(like=["where is my order", "when will it arrive"], min_similarity=0.4),
        "patterns: [{id: first, enabled: false}]",
        "patterns: [{id: tagged, enabled: false}]",
        "patterns: [{id: second, regex: '^when', label: NUM:temp}]",
        "focus_labels: {time: ENTY:veh, person.n.01: ENTY:food}",
        "focus_labels: {price: 'off'}",
        "spellings: {where: when}",
        "word_lists: {openers: [where]}",
    ],
)
def test_diff_finds_what_two_whole_analyses_do(cli, write, questions, edit):
    kept = write(
        "kept.yaml",
        r"""
        word_lists: {openers: [when]}
        focus_labels: {price: ENTY:food}
        patterns:
          - {id: first, regex: '^\L<openers>', label: NUM:code}
          - {id: second, regex: '^when', label: NUM:temp}
          - {id: tagged, tokens: [{LOWER: who}], label: NUM:ord}
        """,
    )
    texts = list(dict.fromkeys([*questions[:300], "what is the price of it"]))
    data = write("questions.json", json.dumps([{"question": text} for text in texts]))
    result = cli("rules", "diff", write("edit.yaml", edit), "--rules", kept, "--data", data, "--format", "json")
    before, after = (Analyzer(rules=files).analyze_many(texts) for files in ([kept], [kept, "edit.yaml"]))
    expected = {old.question for old, new in zip(before, after, strict=True) if old.label != new.label}
    assert expected
    assert {change["question"] for change in json.loads(result.out)["changes"]} == expected


def test_diff_can_fail_on_a_broken_label(cli, write):
    diff = "rules", "diff", write("mine.yaml", pattern(regex="van")), "--fail-on-broken", "--data"
    broken = write("broken.csv", "question,intent\nwhen is the van due,NUM:date\n")
    fixed = write("fixed.csv", "question,label\nwhen is the van due,ENTY:veh\n")
    assert cli(*diff, broken, "--label-column", "intent").status == 1
    assert cli(*diff, fixed).status == 0
    assert cli(*diff, broken).status == 2  # without labels it could never fail
    assert cli(*diff[:3], "--data", broken, "--label-column", "intent").status == 0


def test_diff_shortens_a_long_question_in_the_table_alone(cli, write):
    question = f"{'The mill is old. ' * 30}Who built the mill?"
    command = "rules", "diff", write("mine.yaml", "patterns: [{id: mill, regex: mill, label: 'NUM:date'}]")
    command += "--data", write("questions.txt", question)
    assert cli(*command).out.splitlines()[1].endswith(f"{question[:199]}…")
    assert question in cli(*command, "--format", "json").out
