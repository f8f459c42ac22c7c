"""Each filter is run on a real store."""

import sqlite3
from datetime import UTC, date, datetime

import pytest
from haystack import Document, Pipeline
from haystack.components.retrievers import FilterRetriever
from haystack.document_stores.in_memory import InMemoryDocumentStore
from langchain_classic.retrievers.self_query.base import SelfQueryRetriever
from langchain_community.query_constructors.elasticsearch import ElasticsearchTranslator
from langchain_community.query_constructors.qdrant import QdrantTranslator
from langchain_core.embeddings import DeterministicFakeEmbedding
from langchain_qdrant import QdrantVectorStore

from qa_front.errors import InputError
from qa_front.integrations.haystack_filters import QueryFilters
from qa_front.integrations.langchain_query import query_constructor
from qa_front.ranges.filters import Field, RangeFilter

TODAY = date(2026, 3, 18)
COLUMNS = ("released", "price", "weight", "rating")
TENTS = {
    "a": ("2019-12-31T23:30:00", 80, 900, 4.5),
    "b": ("2020-01-01T00:00:00", 100, 1100, 3.0),
    "c": ("2021-06-15T12:00:00", 250, 2000, 4.0),
    "d": ("2026-02-28T18:00:00", 600, 3500, 4.8),
}
NUMBERS = [Field("price", unit="USD"), Field("weight", unit="g"), Field("rating", about=["rated"])]
SEARCHES = [
    ("tents under $100", "a"),
    ("tents that don't cost more than 100 dollars", "ab"),
    ("tents between 1.1 and 2 kg", "bc"),
    ("tents lighter than 2 lbs", "a"),
    ("tents rated 4 stars and up", "acd"),
    ("tents released in 2019", "a"),
    ("tents released in 2019 or 2021", "ac"),
    ("tents released in 2019 or 2021 for over $90", "c"),
    ("tents released before 2020 or after 2025", "ad"),
    ("tents released since 2020 with a porch, made before 2022", "bc"),
    ("tents released last month", "d"),
    ("tents under €100", "abcd"),
    ("tents for at least 3 people", "abcd"),
    ("tents", "abcd"),
]


def as_sql(ranges, constraints):
    values = []

    def compare(field, operator, value):
        values.append(value)
        return f"{field} {operator} ?"

    return ranges.build(constraints, compare, lambda joiner, parts: f"({f' {joiner} '.join(parts)})"), values


@pytest.mark.parametrize(("query", "names"), SEARCHES)
def test_sqlite(analyzer, query, names):
    db = sqlite3.connect(":memory:")
    db.execute(f"CREATE TABLE tents (name, {', '.join(COLUMNS)})")
    db.executemany("INSERT INTO tents VALUES (?, ?, ?, ?, ?)", [(name, *row) for name, row in TENTS.items()])
    ranges = RangeFilter([Field("released", "date"), *NUMBERS])
    where, values = as_sql(ranges, analyzer.analyze(query, today=TODAY).hints.constraints)
    assert "".join(name for (name,) in db.execute(f"SELECT name FROM tents WHERE {where or 1}", values)) == names
    db.close()


@pytest.fixture(scope="module")
def pipeline():
    store = InMemoryDocumentStore()
    store.write_documents(
        [Document(content=name, meta=dict(zip(COLUMNS, row, strict=True))) for name, row in TENTS.items()]
    )
    pipeline = Pipeline()
    pipeline.add_component("ranges", QueryFilters([Field("released", "date"), *NUMBERS], today=str(TODAY)))
    pipeline.add_component("retriever", FilterRetriever(store))
    pipeline.connect("ranges.filters", "retriever.filters")
    return pipeline


@pytest.mark.parametrize(("query", "names"), SEARCHES)
def test_haystack(pipeline, query, names):
    found = pipeline.run({"ranges": {"query": query}})["retriever"]["documents"]
    assert "".join(sorted(document.content for document in found)) == names


def test_haystack_pipeline_can_be_saved(pipeline):
    loaded = Pipeline.loads(pipeline.dumps(), allowed_modules=["qa_front.integrations.haystack_filters"])
    query = "tents under $100 released last year"
    filters = loaded.get_component("ranges").run(query)["filters"]
    assert filters == pipeline.get_component("ranges").run(query)["filters"]
    assert filters["conditions"][0] == {"field": "meta.price", "operator": "<", "value": 100}


@pytest.fixture(scope="module")
def self_query():
    def metadata(released, *others):
        seconds = datetime.fromisoformat(released).replace(tzinfo=UTC).timestamp()
        return dict(zip(COLUMNS, (seconds, *others), strict=True))

    rows = [metadata(*row) for row in TENTS.values()]
    store = QdrantVectorStore.from_texts(list(TENTS), DeterministicFakeEmbedding(size=4), rows, location=":memory:")
    return SelfQueryRetriever(
        query_constructor=query_constructor([Field("released", "date", stored_as="timestamp"), *NUMBERS], today=TODAY),
        vectorstore=store,
        structured_query_translator=QdrantTranslator(store.metadata_payload_key),
    )


@pytest.mark.parametrize(("query", "names"), SEARCHES)
def test_langchain_self_query(self_query, query, names):
    assert "".join(sorted(document.page_content for document in self_query.invoke(query))) == names


def test_langchain_translators_read_our_dates():
    query = query_constructor([Field("released", "date")]).invoke({"query": "tents released after 2020"})
    assert ElasticsearchTranslator().visit_structured_query(query) == (
        "tents released after 2020",
        {"filter": [{"range": {"metadata.released": {"gte": "2021-01-01"}}}]},
    )


DATES = [Field("born", "date", stored_as="year"), Field("death", "date", about=["died"], stored_as="year")]


@pytest.mark.parametrize(
    ("fields", "query", "where", "values"),
    [
        (DATES, "poets born after 1900 who died before 1950", "(born >= ? AND death <= ?)", [1901, 1949]),
        (DATES[1:], "poets born after 1900", None, []),
        ([Field("a", "date"), Field("b", "date")], "poets born after 1900", None, []),
        (NUMBERS, "tents under 20 pounds", "weight < ?", [9071.8474]),
        ([Field("price", unit="£"), Field("weight", unit="kg")], "tents under 20 pounds", None, []),
        (NUMBERS, "tents priced under 500", "price < ?", [500]),
        (NUMBERS, "tents under 500", None, []),
        ([Field("price", about="cost")], "tents that cost under €50", None, []),
        ([Field("citations")], "papers with more than 100 citations", "citations > ?", [100]),
        ([Field("price")], "flats with more than 2 bedrooms", None, []),
        ([Field("beds", unit="bedroom")], "flats with more than 2 bedrooms", "beds > ?", [2]),
        ([Field("heat", unit="°C")], "days above 86 °F", "heat > ?", [30]),
        ([Field("length", unit="m")], "calls longer than 20 ms", None, []),
        ([Field("age")], "patients under 18 or over 65", "(age < ? OR age > ?)", [18, 65]),
    ],
)
def test_which_field_takes_a_range(analyzer, fields, query, where, values):
    assert as_sql(RangeFilter(fields), analyzer.analyze(query).hints.constraints) == (where, values)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ([{"name": "a", "kind": "time"}], "'date' or 'number'"),
        ([{"name": "a", "stored_as": "year"}], "stored_as for dates"),
        ([{"name": "a", "kind": "date", "stored_as": "epoch"}], "iso, year, timestamp"),
        ([{"name": "a", "units": "kg"}], "units"),
        (["price"], "a list of Field"),
    ],
)
def test_bad_fields_are_refused(fields, cause):
    with pytest.raises(InputError, match=cause):
        RangeFilter(fields)
