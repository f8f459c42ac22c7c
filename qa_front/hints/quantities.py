"""The unit that an answer should be in, and how many answers are wanted."""

from collections.abc import Mapping, Sequence

from qa_front.reading import Reading

_UP_TO_TWELVE = "zero one two three four five six seven eight nine ten eleven twelve"
_TEENS = "thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety hundred"
SMALL_NUMBERS = dict(zip(f"{_UP_TO_TWELVE} {_TEENS} {_TENS}".split(), [*range(20), *range(20, 101, 10)], strict=True))
_COUNTS = SMALL_NUMBERS | {str(value): value for value in range(1, 101)}
_BEFORE_A_COUNT = frozenset(
    {
        "the",
        "top",
        "best",
        "first",
        "last",
        "any",
        "name",
        "list",
        "give",
        "me",
        "are",
        "were",
        "what",
        "which",
        "least",
    }
    | {"state", "identify", "describe", "explain", "suggest", "recommend", "show"}
)


def all_units(word_lists: Mapping[str, Sequence[str]]) -> list[str]:
    return [unit for name, units in word_lists.items() if name.endswith("_units") for unit in units]


class QuantityFinder:
    def __init__(self, word_lists: Mapping[str, Sequence[str]]) -> None:
        self._units = frozenset(unit.lower() for unit in all_units(word_lists)) | {"c", "f"}

    def unit(self, reading: Reading) -> str | None:
        """The counted thing ("how many MILES") or else the unit asked for ("in CELSIUS")."""
        words, lower, head = reading.question.words, reading.question.lower, reading.head
        if head and head.role == "counted":
            first = head.word - (" ".join(lower[head.word - 1 : head.word + 1]) in self._units)
            return " ".join(words[first : head.word + 1])
        for i in range(len(lower) - 1, 0, -1):
            if lower[i - 1] in ("in", "into", "to"):
                first = i + (lower[i] in ("degrees", "°") and not self._units.isdisjoint(lower[i + 1 : i + 2]))
                for end in range(min(first + 3, len(lower)), first, -1):
                    if " ".join(lower[first:end]) in self._units:
                        return " ".join(words[first:end])
        return None

    def count(self, reading: Reading) -> int | None:
        """The number in "name THREE metals" and "top 5 films", but not in "which 1987 film" or "a 5 star hotel"."""
        lower, head = reading.question.lower, reading.head
        if _COUNTS.keys().isdisjoint(lower) or (head and head.role in ("counted", "argument")):
            return None
        tags = reading.parse.tags
        for i, word in enumerate(lower[:-1][: head.word + 1 if head else 3]):
            if word in _COUNTS and (i == 0 or lower[i - 1] in _BEFORE_A_COUNT) and lower[i + 1] not in self._units:
                several = any(tag in ("NNS", "NNPS") for tag in tags[i + 1 : i + 6])
                if several or word == "one" or lower[i - 1] == "top":
                    return None if word == "one" and lower[i - 1] in ("which", "the") else _COUNTS[word]
        return None
