import itertools
import json
import multiprocessing
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import qa_front
from qa_front import Analyzer, InputError, QAFrontError, QuestionError

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=250)
WORDS = "what which who when why how many is are was did does the a of in or and three top between under before May"
PIECES = f"{WORDS} name kind river please thanks tell me whats not 's n't , ? . \" ' ( $ 5 1990 - :".split()
texts = st.text() | st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join)


@pytest.mark.parametrize(
    ("question", "label", "form", "focus"),
    [
        ("What is Australia's national flower?", "ENTY:plant", "single", "flower"),
        ("is lima in peru", None, "yes_no", None),
        ("thanks!", None, "other", None),
        ("can you tell me when it opens", "NUM:date", "single", None),
        ("peru population", "NUM:other", "keywords", "population"),
        ("hebephrenia", "DESC:def", "keywords", None),
        ("what countries border Peru", "LOC:country", "list", "countries"),
        ("Which city is larger, Lima or Quito?", "LOC:city", "choice", "city"),
        ("How many people live there?", "NUM:count", "single", "people"),
        ("Who was the first President?", "HUM:ind", "single", "President"),
        ("who wrote hamlet", "HUM:ind", "single", None),
        ("who is confucius", "HUM:desc", "single", None),
        ("what is nasa", "ABBR:exp", "single", None),
        ("What is KYC?", "ABBR:exp", "single", None),
        ("What is a tannin?", "DESC:def", "single", None),
        ("the capital of Peru is", "LOC:city", "single", "capital"),
    ],
)
def test_label_form_and_focus(question, label, form, focus):
    analysis = qa_front.analyze(question)
    assert (analysis.label, analysis.form, analysis.focus) == (label, form, focus)


@pytest.mark.parametrize(
    "text",
    [
        "¿Cuál es la capital de Perú?",
        "wie hoch ist der eiffelturm",
        "thu do cua viet nam la gi",
        "asdkjh qweoiu",
        "?!",
        "🙂",
    ],
)
def test_other_languages_and_gibberish_get_no_confident_label(analyzer, text):
    analysis = analyzer.analyze(text)
    assert analysis.label is None or analysis.confidence < 0.5


@pytest.mark.parametrize(
    "retype",
    [
        str.upper,
        str.lower,
        lambda text: text.replace("'", "’"),
        lambda text: text.rstrip("?") + "？",
        lambda text: text.rstrip("?"),
        lambda text: f"🙂 {text} 👍🏽",
        lambda text: text.replace(" ", "  "),
        lambda text: text.replace("hat's", "hats").replace("n't", "nt"),
    ],
)
def test_the_way_of_typing_does_not_change_the_label(analyzer, questions, retype):
    plain = [question for question in questions if not question.split()[-1].rstrip("?").isupper()]
    assert [a.label for a in analyzer.analyze_many(map(retype, plain))] == [
        a.label for a in analyzer.analyze_many(plain)
    ]


def test_uiuc_spelling_gives_the_same_analysis(analyzer):
    typed = analyzer.analyze("Who didn't write Australia's \"Iron Lady\", in 1989?").to_dict()
    tokenised = analyzer.analyze("Who did n't write Australia 's `` Iron Lady '' , in 1989 ?").to_dict()
    assert typed == tokenised | {key: typed[key] for key in ("question", "standalone")}


def test_decomposed_accents_give_the_same_analysis(analyzer):
    assert analyzer.analyze("Which cafe\u0301 is oldest?").focus == "café"


@pytest.mark.parametrize(
    "context", ["The old mill stood by the river, where people fished. " * 150, "the mill stood there " * 300]
)
def test_a_question_after_long_context_is_found(analyzer, context):
    assert analyzer.analyze(context + "How many people worked there?").label == "NUM:count"


@pytest.mark.parametrize("run", ["-", "a", "a-", "! ", "' ", "1,", "ok, ", "a or "])
@pytest.mark.parametrize("opening", ["", "what is a ", "who is ", "is it under "])
def test_no_built_in_rule_runs_away_on_the_longest_question(analyzer, opening, run):
    assert analyzer.analyze(f"{opening}{run * (9900 // len(run))} b c d e").confidence > 0


def test_a_question_in_two_parts_takes_the_first_label(analyzer):
    assert analyzer.analyze("When was the bridge built? Who designed it?").label == "NUM:date"


@pytest.mark.parametrize(
    ("question", "cause"), [("", "empty"), (" \n", "empty"), ("a" * 10_001, "10,000"), (None, "string")]
)
def test_bad_questions(analyzer, question, cause):
    with pytest.raises(QuestionError, match=cause):
        analyzer.analyze(question)


def test_many_names_the_bad_row_after_giving_those_before_it(analyzer):
    results = analyzer.analyze_many(["why?", ""])
    assert next(results).question == "why?"
    with pytest.raises(QuestionError, match="row 2"):
        next(results)


def test_many_can_yield_errors_in_place(analyzer):
    results = analyzer.analyze_many(["why?", ["unhashable"], "why?"], on_error="yield")
    assert [isinstance(result, QuestionError) for result in results] == [False, True, False]


def test_many_is_lazy_and_refuses_a_bare_string(analyzer):
    assert next(analyzer.analyze_many(f"who is number {n}" for n in itertools.count())).question == "who is number 0"
    with pytest.raises(InputError):
        analyzer.analyze_many("why?")


def test_to_dicts_takes_any_iterable_of_questions_but_no_table(analyzer):
    pandas = pytest.importorskip("pandas")
    texts = ["why?", "who?", "when?"]
    assert [row["question"] for row in analyzer.to_dicts(iter(texts))] == texts
    assert analyzer.to_dicts(pandas.Series(texts)) == analyzer.to_dicts(texts)
    for table in (pandas.DataFrame({"question": texts}), {"question": texts}):
        with pytest.raises(InputError, match="column"):
            analyzer.to_dicts(table)


def test_batches_threads_and_pickles_agree_with_single_calls(questions):
    alone = Analyzer()
    expected = [alone.analyze(question) for question in questions]
    assert {analysis.decided_by for analysis in expected} == {"svm", "encoder"}
    assert list(Analyzer().analyze_many(questions[::-1]))[::-1] == expected
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(Analyzer().analyze, questions)) == expected
    assert list(pickle.loads(pickle.dumps(alone)).analyze_many(questions)) == expected


def test_long_messages_are_parsed_a_few_at_a_time(monkeypatch, analyzer):
    messages = [f"{'The old mill stood by the river. ' * 300}Who built mill {n}?" for n in range(45)]
    expected = list(map(analyzer.analyze, messages))
    fresh, sizes = Analyzer(), []
    read = fresh.reader.read
    monkeypatch.setattr(fresh.reader, "read", lambda texts: sizes.append(len(texts)) or read(texts))
    assert list(fresh.analyze_many(messages)) == expected
    assert sizes == [11, 11, 11, 11, 1]


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_an_analyzer_survives_a_fork(questions):
    analyzer, context = Analyzer(), multiprocessing.get_context("fork")
    results = context.SimpleQueue()
    context.Process(target=lambda: results.put(analyzer.to_dicts(questions[:100]))).start()
    assert results.get() == analyzer.to_dicts(questions[:100])


def test_without_the_encoder_the_svm_decides(questions):
    assert {analysis.decided_by for analysis in Analyzer(encoder=False).analyze_many(questions)} == {"svm"}


def test_fingerprint_follows_rules_and_encoder(analyzer, with_rules):
    assert Analyzer().fingerprint == analyzer.fingerprint
    others = Analyzer(encoder=False), with_rules("spellings: {teh: the}"), with_rules("spellings: {hte: the}")
    assert len({analyzer.fingerprint, *(other.fingerprint for other in others)}) == 4


def test_classifying_imports_no_slow_library():
    code = "import sys, qa_front; qa_front.analyze('why?'); print({'sklearn', 'nltk'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_explanation(analyzer):
    explanation = analyzer.explain("What is a flower?")
    assert [line.label for line in explanation.tree if line.on_head_path] == ["SBARQ", "SQ", "NP", "NN"]
    assert explanation.head_word == "flower"
    assert "plant.n.02" in explanation.hypernyms
    assert [rule.id for rule in explanation.rules] == ["huang-what-is"]
    assert [len(entry.features) for entry in explanation.evidence] == [6, 6]
    assert explanation.evidence[0].label == "DESC:def"


@seeded
@given(texts)
def test_any_text_gives_a_sane_analysis_or_our_error(analyzer, text):
    try:
        explanation = analyzer.explain(text)
    except QAFrontError:
        assert not text.strip()
        return
    analysis = explanation.analysis
    shares = [analysis.confidence, *(probability for _, probability in analysis.alternatives)]
    assert shares == sorted(shares, reverse=True)
    assert 0 < shares[-1] <= sum(shares) <= 1.001
    assert (analysis.label is None) == (analysis.form in ("yes_no", "other"))
    assert 0 < analysis.hints.matches(text) <= 1
    assert json.loads(json.dumps(explanation.to_dict()))["question"] == text


@settings(seeded, max_examples=8)
@given(st.lists(texts, min_size=20, max_size=60))
def test_a_batch_equals_single_calls(analyzer, batch):
    assert Analyzer().to_dicts(batch) == [analyzer.to_dicts([text])[0] for text in batch]
