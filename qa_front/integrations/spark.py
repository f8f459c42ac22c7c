"""Spark: our columns, added to a DataFrame."""

import pickle
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from types import NoneType
from typing import Any, Literal, get_args, get_origin

from qa_front.analysis import Analysis
from qa_front.analyzer import Analyzer, default_analyzer
from qa_front.errors import InputError, needs_extra
from qa_front.files.days import given_day
from qa_front.integrations.cells import analyze_cells
from qa_front.output_schema import is_record, output_fields

with needs_extra("spark"):
    import pyarrow as pa
    from pyspark.sql import Column, DataFrame, functions
    from pyspark.sql.pandas.types import from_arrow_type
    from pyspark.sql.types import ArrayType, MapType, StringType, StructField, StructType, TimestampType

_SCALARS = {str: pa.string(), float: pa.float64(), int: pa.int64(), bool: pa.bool_()}


def _arrow_type(kind: Any, within: tuple[type, ...] = ()) -> pa.DataType:
    if is_record(kind):
        # Arrow's types cannot recur, so a record inside one of its own kind goes without the field that holds it.
        fields = {
            name: field
            for name, field in output_fields(kind).items()
            if kind not in within or kind not in get_args(field)
        }
        return pa.struct({name: _arrow_type(field, (*within, kind)) for name, field in fields.items()})
    if get_origin(kind) is tuple:
        return pa.list_(_arrow_type(get_args(kind)[0], within))
    if get_origin(kind) is Literal:
        return pa.string()
    if choices := [choice for choice in get_args(kind) if choice is not NoneType]:
        # A value of several types, such as a constraint's end, which is a date or a number, becomes text.
        return _arrow_type(choices[0], within) if len(choices) == 1 else pa.string()
    return _SCALARS[kind]


def _as_type(value: Any, kind: pa.DataType) -> Any:
    if value is None:
        return None
    if isinstance(value, dict):
        return {field.name: _as_type(value.get(field.name), field.type) for field in kind}
    if isinstance(value, list):
        return [_as_type(item, kind.value_type) for item in value]
    return str(value) if pa.types.is_string(kind) else value


_COLUMNS = {field.name: field.type for field in _arrow_type(Analysis) if field.name not in ("question", "alternatives")}
_COLUMNS["error"] = pa.string()


def with_analysis(
    frame: DataFrame,
    column: str = "question",
    *,
    analyzer: Analyzer | None = None,
    prefix: str = "",
    today: date | str | None = None,
    today_column: str | None = None,
    history_column: str | None = None,
) -> DataFrame:
    """Adds the analysis's fields, except `question` and `alternatives`, and `error`. A bad question fills only that.

    `today`, a date or "now", is for the rows with no day in `today_column`.
    The analyzer's rules and model travel with the job, so workers need only the package.
    """
    if column not in frame.columns or not isinstance(frame.schema[column].dataType, StringType):
        raise InputError(f"the DataFrame has no string column {column!r}; its columns are {', '.join(frame.columns)}")
    cells = [_cell(frame, name).alias(f"cell_{i}") for i, name in enumerate((column, history_column, today_column))]
    if taken := {(prefix + name).lower() for name in _COLUMNS} & {name.lower() for name in frame.columns}:
        raise InputError(f"the DataFrame already has the column {min(taken)!r}; pass prefix='qa_' to keep both")
    settings = pickle.dumps(analyzer or default_analyzer())
    width, day = len(frame.columns), given_day(today)
    # mapInArrow looks columns up by name, which fails for "user.id" and for a name that a join has repeated.
    numbered = frame.toDF(*(f"_{i}" for i in range(width)))
    added = [StructField(name, from_arrow_type(kind)) for name, kind in _COLUMNS.items()]

    def add_columns(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            given = zip(*(values.to_pylist() for values in batch.columns[width:]), strict=True)
            rows = analyze_cells(_analyzer_of(settings), given, day)
            ours = [pa.array([_as_type(row.get(name), kind) for row in rows], kind) for name, kind in _COLUMNS.items()]
            yield pa.record_batch([*batch.columns[:width], *ours], [*batch.schema.names[:width], *_COLUMNS])

    analysed = numbered.select("*", *cells).mapInArrow(add_columns, StructType([*numbered.schema, *added]))
    return analysed.toDF(*frame.columns, *(prefix + name for name in _COLUMNS))


def _cell(frame: DataFrame, name: str | None) -> Column:
    """The column, under its number, as `analyze_cells` reads it."""
    if name is None:
        return functions.lit(None).cast("string")
    if name not in frame.columns:
        raise InputError(f"the DataFrame has no column {name!r}; its columns are {', '.join(frame.columns)}")
    if frame.columns.count(name) > 1:
        raise InputError(f"the DataFrame has more than one column {name!r}; rename or drop all but one")
    column, kind = functions.col(f"_{frame.columns.index(name)}"), frame.schema[name].dataType
    if isinstance(kind, ArrayType | MapType | StructType):
        return functions.to_json(column, {"ignoreNullFields": "false"})
    return column.cast("date") if isinstance(kind, TimestampType) else column  # in the session's time zone


@lru_cache(maxsize=2)
def _analyzer_of(settings: bytes) -> Analyzer:
    """Loads once in each worker, however many partitions it gets."""
    analyzer: Analyzer = pickle.loads(settings)
    return analyzer
