"""The options of a choice question."""

from itertools import groupby

from qa_front.hints.statement import StatementMaker
from qa_front.reading import Reading

_SEPARATORS = frozenset({",", ";", "or"})
_MODIFIERS = frozenset({"compound", "amod", "det", "nummod", "nmod", "poss", "case", "quantmod"})
_LEADING = frozenset({"a", "an", "the", "in", "on", "at", "by", "with", "to", "from", "either", '"', "'", "-"})


def options(reading: Reading) -> tuple[str, ...]:
    words, lower = reading.question.words, reading.question.lower
    if "or" not in lower[1:-1]:
        return _listed_after(reading)
    last_or = len(lower) - 2 - lower[-2::-1].index("or")
    return _split(words[_start(reading, lower.index("or", 1)) : _end(reading, last_or)])


def _listed_after(reading: Reading) -> tuple[str, ...]:
    """Options in a sentence of their own: "Which is longer? The Nile or the Amazon?"."""
    question = reading.question
    after = question.text.partition(f"{question.sentence}\n")[2]
    return _split(after.rstrip("?.!").replace(",", " , ").split()) if " or " in after.lower() else ()


def _start(reading: Reading, first_or: int) -> int:
    words, tags, heads, deps, _ = reading.parse
    if reading.wh is not None and reading.wh < first_or:
        # "Which is longer, the Nile or the Amazon": the options follow the first break after the verb.
        verb = next((i for i in range(reading.wh, first_or) if tags[i].startswith(("VB", "MD"))), first_or)
        breaks = [i for i in range(verb, first_or - 1) if words[i] in (":", "-", "–", "—")]
        if breaks := breaks or [i for i in range(verb, first_or - 1) if words[i] == ","]:
            return breaks[0] + 1
    start = first_or - 1
    while True:
        start -= start > 0 and words[start] in _SEPARATORS
        while start > 1 and deps[start - 1] in _MODIFIERS and (start <= heads[start - 1] or words[start - 1] == "'s"):
            start -= 1
        if start < 3 or words[start - 1] not in _SEPARATORS or deps[heads[start]] != "conj" != deps[start]:
            return start
        start -= 1


def _end(reading: Reading, last_or: int) -> int:
    words, _, heads, deps, _ = reading.parse
    if reading.wh is not None and reading.wh < last_or:
        return next((i for i in range(last_or + 2, len(words)) if words[i] == ","), len(words))
    end = last_or + 1
    while end < len(words) - 1 and (words[end] in _LEADING or (heads[end] > end and deps[end] in _MODIFIERS)):
        end += 1
    typed = reading.question.words
    while end < len(words) - 1 and typed[end].istitle() and typed[end + 1].istitle():
        end += 1
    return end + 1


def _split(words: list[str]) -> tuple[str, ...]:
    found = []
    for is_separator, group in groupby(words, lambda word: word.lower() in _SEPARATORS):
        option = list(group)
        while len(option) > 1 and option[0].lower() in _LEADING:
            option.pop(0)
        if not is_separator:
            found.append(StatementMaker.join(option).strip("\"' "))
    return tuple(found)
