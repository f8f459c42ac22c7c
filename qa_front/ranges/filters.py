"""Ranges as a filter on the fields of a store, in whatever form the store takes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import UTC, date, datetime, time, timedelta
from fractions import Fraction
from typing import Any, Literal, NamedTuple, TypeVar, get_args

import Stemmer

from qa_front.analysis import Constraint
from qa_front.errors import InputError
from qa_front.ranges.tables import WordLists
from qa_front.ranges.units import Units
from qa_front.rules.source import built_in_word_lists

Operator = Literal["<", "<=", ">", ">="]
Joiner = Literal["AND", "OR"]
Value = str | float
Storage = Literal["iso", "year", "timestamp"]
Filter = TypeVar("Filter")


@dataclass(frozen=True)
class Field:
    """A field of the documents, and the ranges that it takes.

    With `about`, it takes only ranges about one of those words, or about its own name. A number is converted to `unit`.
    A date is `stored_as` ISO 8601 text, a year, or seconds since 1970 in UTC.
    """

    name: str
    kind: Literal["date", "number"] = "number"
    _: KW_ONLY
    unit: str | None = None
    about: Sequence[str] = ()
    stored_as: Storage = "iso"

    def __post_init__(self) -> None:
        if not (isinstance(self.name, str) and self.name):
            raise InputError(f"a field needs a name, not {self.name!r}")
        if self.kind not in ("date", "number"):
            raise InputError(f"the kind of the field {self.name!r} must be 'date' or 'number', not {self.kind!r}")
        if self.stored_as not in get_args(Storage):
            raise InputError(f"stored_as must be one of {', '.join(get_args(Storage))}, not {self.stored_as!r}")
        if self.unit if self.kind == "date" else self.stored_as != "iso":
            raise InputError(f"the field {self.name!r} is a {self.kind}: unit is for numbers, and stored_as for dates")
        object.__setattr__(self, "about", (self.about,) if isinstance(self.about, str) else tuple(self.about))


class _Bound(NamedTuple):
    operator: Operator
    value: Value


class RangeFilter:
    """`word_lists` are an analyzer's (`analyzer.rules.word_lists`), for units of your own."""

    def __init__(self, fields: Sequence[Field | Mapping[str, Any]], word_lists: WordLists | None = None) -> None:
        self.fields = as_fields(fields)
        self._units = Units(word_lists or built_in_word_lists("units"))

    def build(
        self,
        constraints: Sequence[Constraint],
        compare: Callable[[str, Operator, Value], Filter],
        join: Callable[[Joiner, list[Filter]], Filter],
    ) -> Filter | None:
        """None where no range has a field. `compare` is called in the order of the filter, from left to right."""

        def joined(joiner: Joiner, parts: list[Filter]) -> Filter:
            return parts[0] if len(parts) == 1 else join(joiner, parts)

        ranges: dict[str, list[list[_Bound]]] = {}
        for constraint in constraints:
            if field := self._field_for(constraint):
                ranges.setdefault(field.name, []).append(list(self._bounds(constraint, field)))
        filters = [
            joined("OR", [joined("AND", [compare(name, *bound) for bound in one]) for one in _alternatives(several)])
            for name, several in ranges.items()
        ]
        return joined("AND", filters) if filters else None

    def _field_for(self, constraint: Constraint) -> Field | None:
        """A field that names what the range is about, or else one that fits it. Between two, nothing is guessed."""
        fields = [field for field in self.fields if field.kind == constraint.kind]
        named = [field for field in fields if _is_about(constraint, field)]
        if constraint.unit:
            # To a field that is named for it, a counted noun is no unit: "more than 100 citations".
            is_counted = constraint.unit.isalpha() and not self._units.knows(constraint.unit)
            named = [field for field in named if (self._converts(constraint, field) if field.unit else is_counted)]
            fitting = [field for field in fields if not field.about and self._converts(constraint, field)]
        else:
            fitting = [field for field in fields if not (field.about or field.unit)]
        candidates = named or fitting
        return candidates[0] if len({field.name for field in candidates}) == 1 else None

    def _converts(self, constraint: Constraint, field: Field) -> bool:
        return self._units.convert(Fraction(1), constraint.unit, field.unit) is not None

    def _bounds(self, constraint: Constraint, field: Field) -> Iterator[_Bound]:
        if constraint.low is not None:
            yield _Bound(">=" if constraint.inclusive else ">", self._stored(constraint.low, constraint, field))
        if constraint.high is None:
            return
        if field.kind == "date" and field.stored_as != "year":  # up to the next day, which keeps the last one's hours
            following = date.fromisoformat(str(constraint.high)) + timedelta(days=1)
            yield _Bound("<", self._stored(str(following), constraint, field))
        else:
            yield _Bound("<=" if constraint.inclusive else "<", self._stored(constraint.high, constraint, field))

    def _stored(self, end: Value, constraint: Constraint, field: Field) -> Value:
        if field.kind == "date":
            day = date.fromisoformat(str(end))
            seconds = int(datetime.combine(day, time(), UTC).timestamp())
            return day.year if field.stored_as == "year" else seconds if field.stored_as == "timestamp" else str(day)
        value = Fraction(str(end))
        converted = self._units.convert(value, constraint.unit, field.unit)
        value = value if converted is None else converted
        return int(value) if value.denominator == 1 and abs(value) < 2**63 else float(value)


def as_fields(fields: Sequence[Field | Mapping[str, Any]]) -> list[Field]:
    try:
        return [field if isinstance(field, Field) else Field(**field) for field in fields]
    except TypeError as error:
        raise InputError(f"fields must be a list of Field, or of dicts of its arguments: {error}") from None


def _is_about(constraint: Constraint, field: Field) -> bool:
    stem = Stemmer.Stemmer("english").stemWord  # a stemmer must not be shared between threads
    words = {stem(word.lower()) for word in (constraint.about, constraint.unit) if word}
    return not words.isdisjoint(stem(word.lower()) for word in (field.name, *field.about))


def _alternatives(ranges: list[list[_Bound]]) -> list[list[_Bound]]:
    """Several ranges for one field mean any of them, but "since 2020" and "before 2023" are the two ends of one."""
    if len(ranges) == 2 and all(len(bounds) == 1 for bounds in ranges):
        high, low = sorted(bounds[0] for bounds in ranges)  # "<" sorts before ">"
        if high.operator[0] != low.operator[0] and low.value <= high.value:  # type: ignore[operator]
            is_empty = low.value == high.value and (low.operator, high.operator) != (">=", "<=")
            return ranges if is_empty else [[low, high]]
    return ranges
