import asyncio
import shutil
import subprocess
import sys
from datetime import date

import haystack
import jsonschema
import pytest
import spacy
from haystack.dataclasses import ChatMessage
from langchain_core.documents import Document
from langchain_core.messages import AIMessage, HumanMessage, SystemMessage, ToolMessage
from langchain_core.prompt_values import ChatPromptValue
from spacy.tokens import DocBin

from qa_front import InputError, QuestionError
from qa_front.integrations.haystack import AnswerTypeRanker, AnswerTypeRouter
from qa_front.integrations.langchain import AnswerTypeReranker, QuestionAnalyzer
from qa_front.integrations.sklearn import QuestionClassifier

RULES = "patterns: [{id: van, regex: van, label: ENTY:veh}]"
FOUND = ["It was founded by a smith.", "It makes anvils.", "It was founded in 1987."]
ASKED, ANSWERED, FOLLOW_UP = "How many people lived in Lima in 2010?", "About nine million.", "and last year?"
DAY = date(2024, 3, 14)


@pytest.fixture(scope="module")
def completed(analyzer):
    analysis = analyzer.analyze(FOLLOW_UP, history=[ASKED, {"role": "assistant", "content": ANSWERED}], today=DAY)
    assert "Lima" in analysis.standalone
    assert [constraint.low for constraint in analysis.hints.constraints] == ["2023-01-01"]
    return analysis


def test_spacy_finds_the_component_by_entry_point():
    code = (
        "import spacy; nlp = spacy.blank('en'); nlp.add_pipe('qa_front'); print(nlp('why is it')._.qa_front['label'])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "DESC:reason\n"


@pytest.mark.filterwarnings("ignore:.*fork")
def test_spacy_results_survive_processes_and_docbin(write):
    nlp = spacy.blank("en")
    nlp.add_pipe("qa_front", config={"rules": [str(write("mine.yaml", RULES))]})
    docs = nlp.pipe(["when is the van due", "", "when is it, before 2020"], n_process=2, batch_size=2)
    stored = DocBin().from_bytes(DocBin(docs=docs, store_user_data=True).to_bytes())
    first, empty, last = (doc._.qa_front for doc in stored.get_docs(nlp.vocab))
    assert (first["label"], empty["error"], last["label"]) == ("ENTY:veh", "the question is empty", "NUM:date")
    assert last["hints"]["constraints"][0]["high"] == "2019-12-31"


def test_spacy_reads_each_docs_conversation_and_day(analyzer, completed):
    nlp = spacy.blank("en")
    nlp.add_pipe("qa_front", config={"today": "2020-01-01"})
    own, shared, bad = docs = [nlp.make_doc(text) for text in (FOLLOW_UP, "sales last year", "why")]
    own._.qa_front_history = [ASKED, {"role": "assistant", "content": ANSWERED}]
    own._.qa_front_today, bad._.qa_front_today = "2024-03-14", "soon"
    list(nlp.pipe(docs))
    assert own._.qa_front == completed.to_dict()
    assert shared._.qa_front == analyzer.analyze(shared.text, today=date(2020, 1, 1)).to_dict()
    assert "YYYY-MM-DD" in bad._.qa_front["error"]


def test_langchain_runnable(analyzer):
    runnable = QuestionAnalyzer(analyzer)
    good, bad = runnable.batch(["why is it", ""], return_exceptions=True)
    assert good == runnable.invoke("why is it") == asyncio.run(runnable.abatch(["why is it"]))[0]
    assert isinstance(bad, QuestionError)
    with pytest.raises(QuestionError):
        runnable.batch([""])


def test_langchain_schemas_describe_the_output(analyzer):
    runnable = QuestionAnalyzer(analyzer)
    schema, output = runnable.get_output_jsonschema(), runnable.invoke("which vans are under $5").to_dict()
    jsonschema.validate(output, schema)
    assert runnable.get_output_schema().model_fields.keys() == output.keys()
    for given in ("why", {"question": "why"}, [{"role": "user", "content": "why"}]):
        jsonschema.validate(given, runnable.get_input_jsonschema())


@pytest.mark.filterwarnings("ignore:.*beta")
def test_langchain_makes_a_tool_of_it(analyzer):
    assert QuestionAnalyzer(analyzer).as_tool(name="analyze").invoke("why is it").label == "DESC:reason"


CHAT = [SystemMessage("Be brief."), HumanMessage(ASKED), AIMessage(ANSWERED), HumanMessage(FOLLOW_UP)]


@pytest.mark.parametrize(
    "given",
    [
        CHAT,
        [*CHAT, AIMessage(""), ToolMessage("Searching.", tool_call_id="1")],
        [ASKED, ("ai", ANSWERED), {"role": "user", "content": [{"type": "text", "text": FOLLOW_UP}]}],
        ChatPromptValue(messages=CHAT),
        {"messages": CHAT},
        {"input": FOLLOW_UP, "chat_history": CHAT[:-1]},
        {"question": HumanMessage(FOLLOW_UP), "history": [ASKED, {"role": "assistant", "content": ANSWERED}]},
    ],
)
def test_langchain_takes_a_conversation(analyzer, completed, given):
    runnable = QuestionAnalyzer(analyzer, today=DAY)
    assert [runnable.invoke(given), *runnable.batch([given])] == [completed, completed]


def test_langchain_takes_one_message_and_its_own_day(analyzer):
    runnable, question = QuestionAnalyzer(analyzer, today="2020-01-01"), "sales last year"
    given = [HumanMessage(question), {"role": "user", "content": question}, {"query": question, "today": "2024-03-14"}]
    days = date(2020, 1, 1), date(2020, 1, 1), DAY
    assert runnable.batch(given) == [analyzer.analyze(question, today=day) for day in days]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"prompt": "why"}, "one of the keys"),
        ([], "the user's"),
        (AIMessage("why"), "the user's"),
        ([7], "as a message"),
        (None, "must be a string"),
        ({"question": "why", "history": "Who won?"}, "list of messages"),
        ({"question": "why", "today": "soon"}, "YYYY-MM-DD"),
    ],
)
def test_langchain_names_a_bad_input_and_goes_on(analyzer, given, cause):
    bad, good = QuestionAnalyzer(analyzer).batch([given, "why is it"], return_exceptions=True)
    assert (cause in str(bad), good.label) == (True, "DESC:reason")


def test_scikit_learn_predicts_nothing_for_no_questions():
    model = QuestionClassifier().fit(["when is it", "when was it", "who is it", "who was it"], ["a", "a", "b", "b"])
    assert (model.predict([]).shape, model.predict_proba([]).shape) == ((0,), (0, 2))


@pytest.mark.parametrize(("weight", "order"), [(1, [2, 0, 1]), (0, [0, 1, 2])])
def test_rerankers_reorder_copies_and_drop_nothing(weight, order):
    given = [Document(text) for text in FOUND]
    ranked = AnswerTypeReranker(weight=weight).compress_documents(given, "When was it founded?")
    assert [document.page_content for document in ranked] == [FOUND[i] for i in order]
    assert ("answer_fit" in ranked[0].metadata, given[0].metadata) == (True, {})

    given = [haystack.Document(content=text) for text in FOUND]
    ranked = AnswerTypeRanker(weight=weight).run("When was it founded?", given)["documents"]
    assert [document.content for document in ranked] == [FOUND[i] for i in order]
    assert ("answer_fit" in ranked[0].meta, given[0].meta) == (True, {})


def test_a_sure_match_passes_texts_that_say_nothing():
    given = [Document(text) for text in [FOUND[1]] * 9 + [FOUND[2]]]
    assert AnswerTypeReranker().compress_documents(given, "When was it founded?")[0].page_content == FOUND[2]


@pytest.mark.parametrize(
    ("query", "route"),
    [("when is the van due", "ENTY:veh"), ("when is it", "NUM"), ("is it red", "verify"), ("why is it", "unmatched")],
)
def test_haystack_router_survives_serialisation(write, query, route):
    pipe = haystack.Pipeline()
    pipe.add_component(
        "router", AnswerTypeRouter(["ENTY:veh", "NUM", "verify"], rules=[str(write("mine.yaml", RULES))])
    )
    pipe = haystack.Pipeline.loads(pipe.dumps(), allowed_modules=["qa_front.integrations.haystack"])
    assert pipe.run({"router": {"query": query}})["router"].keys() == {route, "analysis", "keyword_query"}


@pytest.mark.parametrize("day", [{}, {"today": DAY}])
def test_haystack_router_passes_on_the_standalone_question_and_the_query(completed, day):
    pipe = haystack.Pipeline()
    pipe.add_component("router", AnswerTypeRouter([], today="2020-01-01" if day else "2024-03-14"))
    pipe = haystack.Pipeline.loads(pipe.dumps(), allowed_modules=["qa_front.integrations.haystack"])
    history = [ChatMessage.from_system("Be brief."), ChatMessage.from_user(ASKED), ChatMessage.from_assistant(ANSWERED)]
    assert pipe.run({"query": FOLLOW_UP, "history": history, **day})["router"] == {
        "unmatched": completed.standalone,
        "keyword_query": completed.hints.query,
        "analysis": completed.to_dict(),
    }


def test_haystack_ranker_reads_the_conversation():
    given = [haystack.Document(content=text) for text in FOUND]
    ranked = AnswerTypeRanker(weight=1).run("what about Acme?", given, history=["When was Boeing founded?"])
    assert ranked["documents"][0].content == FOUND[2]


@pytest.mark.skipif(not shutil.which("java"), reason="Spark needs Java")
def test_spark_carries_rules_and_tolerates_nulls_and_empty_partitions(with_rules, tmp_path):
    from pyspark.sql import SparkSession

    from qa_front.integrations.spark import with_analysis

    analyzer = with_rules(RULES)
    (tmp_path / "mine.yaml").unlink()
    spark = SparkSession.builder.master("local[1]").getOrCreate()
    log = spark.createDataFrame([(1, "which van is under $5"), (2, None), (3, "thanks")], "label int, question string")
    rows = with_analysis(log.repartition(5), analyzer=analyzer, prefix="qa_").orderBy("label").collect()
    assert [(row.label, row.qa_label, bool(row.qa_error)) for row in rows] == [
        (1, "ENTY:veh", False),
        (2, None, True),
        (3, None, False),
    ]
    assert rows[0].qa_hints.constraints[0].high == "5.0"
    with pytest.raises(InputError, match="prefix"):
        with_analysis(log)

    users = spark.createDataFrame([(1, 7, "why is it")], "id int, `user.id` int, `log.text` string")
    joined = users.crossJoin(spark.createDataFrame([(2,)], "id int"))
    result = with_analysis(joined, "log.text")
    assert (result.columns[:4], result.first()[:5]) == (joined.columns, (1, 7, "why is it", 2, "DESC:reason"))
    assert result.first().hints.asDict().keys() == analyzer.analyze("why is it").hints.to_dict().keys()
    with pytest.raises(InputError, match="more than one"):
        with_analysis(users.crossJoin(users), "log.text")


@pytest.mark.skipif(not shutil.which("java"), reason="Spark needs Java")
def test_spark_reads_each_rows_conversation_and_day(completed):
    from pyspark.sql import SparkSession

    from qa_front.integrations.spark import with_analysis

    spark = SparkSession.builder.master("local[1]").getOrCreate().newSession()
    spark.conf.set("spark.sql.session.timeZone", "America/Lima")
    turns = [{"role": "user", "content": ASKED}, {"role": "assistant", "content": ANSWERED}]
    log = spark.createDataFrame(
        [(FOLLOW_UP, turns, "2024-01-01T02:00:00Z"), ("sales last year", None, None), ("why", [], "3/4/2024")],
        "question string, `chat.turns` array<map<string, string>>, day string",
    )
    log = log.selectExpr("*", "try_cast(day as timestamp) as moment")

    def analysed(today_column):
        return with_analysis(log, history_column="chat.turns", today_column=today_column, today="2020-01-01").collect()

    own, shared, ambiguous = analysed("day")
    assert own.standalone == completed.standalone
    assert "2024-03-04 or 2024-04-03" in ambiguous.error
    in_lima = analysed("moment")[0]  # where it was still 2023
    assert [row.hints.constraints[0].low[:4] for row in (own, shared, in_lima)] == ["2023", "2019", "2022"]
    with pytest.raises(InputError, match="no column 'when'"):
        analysed("when")
