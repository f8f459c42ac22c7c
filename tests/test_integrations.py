import asyncio
import shutil
import subprocess
import sys

import haystack
import jsonschema
import pytest
import spacy
from langchain_core.documents import Document
from spacy.tokens import DocBin

from qa_front import InputError, QuestionError
from qa_front.integrations.haystack import AnswerTypeRanker, AnswerTypeRouter
from qa_front.integrations.langchain import AnswerTypeReranker, QuestionAnalyzer
from qa_front.integrations.sklearn import QuestionClassifier

RULES = "patterns: [{id: van, regex: van, label: ENTY:veh}]"
FOUND = ["It was founded by a smith.", "It makes anvils.", "It was founded in 1987."]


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
    assert runnable.get_input_jsonschema()["type"] == "string"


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
    assert pipe.run({"router": {"query": query}})["router"].keys() == {route, "analysis"}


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
