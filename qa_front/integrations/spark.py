"""Spark: our columns, added to a DataFrame."""

import pickle
from collections.abc import Iterator
from functools import lru_cache

from qa_front.analyzer import Analyzer, default_analyzer
from qa_front.errors import InputError, needs_extra

with needs_extra("spark"):
    import pyarrow as pa
    from pyspark.sql import DataFrame
    from pyspark.sql.pandas.types import from_arrow_type
    from pyspark.sql.types import StringType, StructField, StructType

_TEXTS = pa.list_(pa.string())
# A constraint's ends are dates or numbers, so here they are text.
_CONSTRAINT = pa.struct(
    {
        "kind": pa.string(),
        "low": pa.string(),
        "high": pa.string(),
        "inclusive": pa.bool_(),
        "unit": pa.string(),
        "text": pa.string(),
    }
)
_HINTS = pa.struct(
    dict.fromkeys(["strategy", "unit"], pa.string())
    | dict.fromkeys(["entity_types", "keywords", "rewrites", "options"], _TEXTS)
    | {"count": pa.int32(), "constraints": pa.list_(_CONSTRAINT)}
)
_COLUMNS = {
    "label": pa.string(),
    "coarse": pa.string(),
    "confidence": pa.float64(),
    "form": pa.string(),
    "focus": pa.string(),
    "decided_by": pa.string(),
    "hints": _HINTS,
    "error": pa.string(),
}


def with_analysis(
    frame: DataFrame, column: str = "question", *, analyzer: Analyzer | None = None, prefix: str = ""
) -> DataFrame:
    """Adds label, coarse, confidence, form, focus, decided_by, hints and error. A bad question fills only error.

    The analyzer's rules and model travel with the job, so workers need only the package.
    """
    if column not in frame.columns or not isinstance(frame.schema[column].dataType, StringType):
        raise InputError(f"the DataFrame has no string column {column!r}; its columns are {', '.join(frame.columns)}")
    if taken := {prefix + name for name in _COLUMNS} & {name.lower() for name in frame.columns}:
        raise InputError(f"the DataFrame already has the column {min(taken)!r}; pass prefix='qa_' to keep both")
    settings = pickle.dumps(analyzer or default_analyzer())

    def add_columns(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            rows = _analyzer_of(settings).to_dicts(batch[column].to_pylist())
            for constraint in (
                constraint for row in rows if "hints" in row for constraint in row["hints"]["constraints"]
            ):
                constraint.update({end: str(constraint[end]) for end in ("low", "high") if constraint[end] is not None})
            ours = [pa.array([row.get(name) for row in rows], kind) for name, kind in _COLUMNS.items()]
            yield pa.record_batch([*batch.columns, *ours], [*batch.schema.names, *(prefix + name for name in _COLUMNS)])

    added = [StructField(prefix + name, from_arrow_type(kind)) for name, kind in _COLUMNS.items()]
    return frame.mapInArrow(add_columns, StructType([*frame.schema, *added]))


@lru_cache(maxsize=2)
def _analyzer_of(settings: bytes) -> Analyzer:
    """Loads once in each worker, however many partitions it gets."""
    analyzer: Analyzer = pickle.loads(settings)
    return analyzer
