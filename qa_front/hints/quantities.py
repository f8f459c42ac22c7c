"""The unit that an answer should be in, and how many answers are wanted."""

from functools import cached_property

from qa_front.ranges.amounts import number
from qa_front.ranges.tables import WordLists
from qa_front.ranges.tokens import Tokens
from qa_front.ranges.vocabulary import Vocabulary
from qa_front.reading import Reading

_LONGEST_UNIT = 3  # words
_OPENING = 3  # words that may hold the count of a question with no head word
_NOUN_PHRASE = 5  # words from a count to its plural noun
_MOST_ANSWERS = 1000  # above it come the years: "which 1987 films"


class QuantityFinder:
    def __init__(self, word_lists: WordLists) -> None:
        def words(*names: str) -> frozenset[str]:
            return frozenset(word.lower() for name in names for word in word_lists[name])

        self._word_lists = word_lists
        self._units = words("unit_letters", *(name for name in word_lists if name.endswith("_units")))
        self._before_a_unit, self._degrees = words("unit_cues"), words("unit_degrees")
        self._before_a_count, self._rankings = words("count_cues", "count_rankings"), words("count_rankings")
        self._before_a_pronoun = words("count_pronoun_cues")
        self._number_words = words("number_words")

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self._word_lists)

    def unit(self, reading: Reading) -> str | None:
        """The counted thing ("how many MILES") or else the unit asked for ("in CELSIUS")."""
        words, lower, head = reading.question.words, reading.question.lower, reading.head
        if head and head.role == "counted":
            first = head.word - (" ".join(lower[head.word - 1 : head.word + 1]) in self._units)
            return " ".join(words[first : head.word + 1])
        for i in range(len(lower) - 1, 0, -1):
            if lower[i - 1] in self._before_a_unit:
                first = i + (lower[i] in self._degrees and not self._units.isdisjoint(lower[i + 1 : i + 2]))
                for end in range(min(first + _LONGEST_UNIT, len(lower)), first, -1):
                    if " ".join(lower[first:end]) in self._units:
                        return " ".join(words[first:end])
        return None

    def count(self, reading: Reading) -> int | None:
        """The number in "name THREE metals" and "top 5 films", but not in "which 1987 film" or "a 5 star hotel"."""
        lower, head = reading.question.lower, reading.head
        if head and head.role in ("counted", "argument"):
            return None
        for i, word in enumerate(lower[:-1][: head.word + 1 if head else _OPENING]):
            if word[0].isdecimal() or word.partition("-")[0] in self._number_words:
                first = i - (i > 0 and lower[i - 1] == "a")  # "a dozen"
                first -= first > 0 and lower[first - 1] == "half"
                if (first == 0 or lower[first - 1] in self._before_a_count) and (count := self._count(reading, first)):
                    return count
        return None

    def _count(self, reading: Reading, word: int) -> int | None:
        question = reading.question
        tokens = Tokens(question.sentences[question.asking], self._vocabulary)
        start = next((at for at in range(tokens.length) if tokens[at].word == word), tokens.length)
        found = number(tokens, start)
        if not found or found.value % 1 or found.value > _MOST_ANSWERS:
            return None
        if tokens[found.end].glued or tokens.match(found.end, "units", "range_or_more", "range_or_less", "range_to"):
            return None
        before = question.lower[word - 1] if word else ""
        is_ranked = before in self._rankings
        if tokens.match(found.end, "range_counted_nouns") and tokens.tag(found.end) == "NN" and not is_ranked:
            return None
        if tokens.words[start : found.end] == ["one"]:
            return None if before in self._before_a_pronoun else 1
        is_plural = any(tokens.tag(at) in ("NNS", "NNPS") for at in range(found.end, found.end + _NOUN_PHRASE))
        return int(found.value) if is_plural or is_ranked else None
