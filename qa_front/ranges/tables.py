"""Word lists whose entries have a value."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from qa_front.errors import RuleError

WordLists = Mapping[str, Sequence[str]]

OWN_LISTS = ("date_", "number_", "range_")  # how the names of the grammar's lists begin
_TABLES = (
    "range_cardinals",
    "range_ordinals",
    "range_scales",
    "range_fractions",
    "range_named_days",
    "range_steps",
    "range_days",
    "range_months",
    "range_decades",
    "range_parts_of_year",
    "range_to_date",
)
_ABBREVIATION = 3  # letters, which tell the months apart, and the weekdays


def definitions(word_lists: WordLists, name: str) -> Iterator[tuple[list[str], str]]:
    """The two sides of each entry such as "thousand | k = 1000"."""
    for entry in word_lists.get(name, ()):
        phrases, _, meaning = entry.partition("=")
        yield [phrase.strip().lower() for phrase in phrases.split("|")], meaning.strip()


def table(word_lists: WordLists, name: str) -> dict[str, Fraction]:
    values: dict[str, Fraction] = {}
    for phrases, meaning in definitions(word_lists, name):
        try:
            values |= dict.fromkeys(phrases, Fraction(meaning))
        except (ValueError, ZeroDivisionError):
            raise RuleError(f"{name}: {phrases[0]!r} needs a number, as in '{phrases[0]} = 12'") from None
    return values


def tables(word_lists: WordLists) -> dict[str, dict[str, Fraction]]:
    """The lists whose phrases have a value."""
    found = {name: table(word_lists, name) for name in _TABLES}
    for name, length in (("months", 12), ("weekdays", 7)):
        names = [word.lower() for word in (*word_lists[name], *word_lists[f"range_short_{name}"])]
        starts = [word[:_ABBREVIATION] for word in names[:length]]
        found[name] = {
            word: Fraction(starts.index(start) + 1) for word in names if (start := word[:_ABBREVIATION]) in starts
        }
    return found
