"""The word lists of the grammar, as phrases of tokens."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

from text_to_num import text2num

from qa_front.errors import RuleError

WordLists = Mapping[str, Sequence[str]]

TOKEN = re.compile(
    r"""(?P<date> \d{4}(?P<a>[-/.])\d\d?(?P=a)\d\d?(?!\d) | \d\d?(?P<b>[-/.])\d\d?(?P=b)\d{4}(?!\d) )
    | (?P<number>
        (?: \d{1,3}(?:,\d\d)*(?:,\d{3})+ | [1-9]\d{0,2}(?:\ \d{3})+(?![^\W_]|[-,]\d) )(?!\d)(?:\.\d+)?
        | \d+(?:\.\d+)? | (?<![\w.])\.\d+ )
    | [½¼¾] | [^\W\d_]+?(?=n't) | n't | '(?:s|m|d|ve|re|ll)\b | [^\W\d_½¼¾]+ | [<>]= | \S""",
    re.VERBOSE | re.IGNORECASE,
)
_TABLES = (
"range_scales", "range_fractions", "range_named_days", "range_steps", "range_days", "range_months", "range_decades", "range_parts_of_year", "range_to_date",)
_SHARED_LISTS = ("wh_words", "auxiliaries", "requests", "stop_words")
_ABBREVIATION = 3  # letters, which tell the months apart, and the weekdays


def definitions(word_lists: WordLists, name: str) -> Iterator[tuple[list[str], str]]:
    """The two sides of each entry such as "thousand | k = 1000"."""
    for entry in word_lists.get(name, ()):
        phrases, _, meaning = entry.partition("=")
        yield [phrase.strip().lower() for phrase in phrases.split("|")], meaning.strip()


def all_units(word_lists: WordLists) -> list[str]:
    listed = [unit.lower() for name, units in word_lists.items() if name.endswith("_units") for unit in units]
    return listed + [unit for units, _ in definitions(word_lists, "unit_sizes") for unit in units]


def table(word_lists: WordLists, name: str) -> dict[str, Fraction]:
    values = {}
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


class Vocabulary:
    def __init__(self, word_lists: WordLists) -> None:
        lists: dict[str, Sequence[str]] = {
            name: phrases
            for name, phrases in word_lists.items()
            if name.startswith(("date_", "number_", "range_")) or name in _SHARED_LISTS
        }
        lists |= {"units": all_units(word_lists), "cardinals": list(_cardinals(word_lists["number_words"]))}
        lists["money_units"] = word_lists["money_units"]
        valued = tables(word_lists)
        lists |= {name: list(values) for name, values in valued.items()}
        self.values = {name: {tuple(_words(p)): value for p, value in values.items()} for name, values in valued.items()}
        # For each first word: the rest of each phrase, with the lists that hold it. Longer phrases come later.
        self.phrases: dict[str, dict[tuple[str, ...], list[str]]] = {}
        entries = [(_words(phrase), name) for name, phrases in lists.items() for phrase in phrases if phrase]
        for (first, *rest), name in sorted(entries, key=lambda entry: len(entry[0])):
            self.phrases.setdefault(first, {}).setdefault(tuple(rest), []).append(name)


def _words(phrase: str) -> list[str]:
    return [phrase.lower()] if phrase.isalpha() else [match[0] for match in TOKEN.finditer(phrase.lower())]


def _cardinals(words: Sequence[str]) -> Iterator[str]:
    """Not "dozen", "hundreds" or "twice"."""
    for word in words:
        with suppress(ValueError):
            text2num(word.lower(), "en")
            yield word
