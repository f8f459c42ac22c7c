"""The shape of `Analysis.to_dict()`, derived from the annotations in `analysis.py`."""

import dataclasses
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

from pydantic import BaseModel, create_model


def is_record(kind: Any) -> bool:
    """Whether values of this type are output as objects: dataclasses and named tuples."""
    return dataclasses.is_dataclass(kind) or hasattr(kind, "_fields")


def output_fields(record: Any) -> dict[str, Any]:
    """The type of each field that is output. A property is; a field with `repr=False` is not."""
    kinds = get_type_hints(record)
    if dataclasses.is_dataclass(record):
        kinds = {field.name: kinds[field.name] for field in dataclasses.fields(record) if field.repr}
    properties = {name: value for name, value in vars(record).items() if isinstance(value, property) and name[0] != "_"}
    return kinds | {name: get_type_hints(value.fget)["return"] for name, value in properties.items()}


@cache
def pydantic_model(record: type) -> type[BaseModel]:
    def plain(kind: Any) -> Any:
        if get_origin(kind) is tuple:
            return list[plain(get_args(kind)[0])]  # type: ignore[misc]
        if kind is record:
            return record.__name__  # a forward reference to the model being made
        return pydantic_model(kind) if is_record(kind) else kind

    fields: dict[str, Any] = {name: (plain(kind), ...) for name, kind in output_fields(record).items()}
    return create_model(record.__name__, __doc__=record.__doc__, **fields)
