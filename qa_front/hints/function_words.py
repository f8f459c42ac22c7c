"""Function words and symbols, and where one is a search term after all: "the US", "write a will", "a for loop"."""

from collections.abc import Mapping, Sequence
from string import punctuation

from qa_front.hints.framing import PAUSES
from qa_front.parse import Sentence

_QUOTES = ("'", '"')
PUNCTUATION = PAUSES.union("\"'()[]{}¿¡?")
_SYMBOLS = PUNCTUATION.union(punctuation, "£€¥₹")
_DETERMINER_TAGS = frozenset({"DT", "WDT", "WP", "PRP$", "POS"})
_AFTER_A_SUBJECT = ("VB", "MD", "RB")
_WORDS_TO_AN_ODD_ONE = 6


def word_set(word_lists: Mapping[str, Sequence[str]], *names: str) -> frozenset[str]:
    """Other languages than English have none of the built-in lists."""
    return frozenset(word for name in names for word in word_lists.get(name, ()))


def word_pairs(word_lists: Mapping[str, Sequence[str]], name: str) -> dict[str, str]:
    """For a list whose entries are a word and then what goes with it."""
    pairs = (entry.partition(" ") for entry in word_lists.get(name, ()))
    return {word: partner for word, _, partner in pairs}


def _is_shouted(sentence: Sentence) -> bool:
    """In capitals, but for the odd "iPhone". They then mark no word out."""
    return sum(word != word.upper() for word in sentence.words) * _WORDS_TO_AN_ODD_ONE <= len(sentence.words)


class FunctionWords:
    def __init__(self, word_lists: Mapping[str, Sequence[str]]) -> None:
        self._auxiliaries = word_set(word_lists, "auxiliaries")
        self.all = _SYMBOLS | word_set(word_lists, "auxiliaries", "wh_words", "stop_words", "closing_politeness")
        self._determiners = word_set(word_lists, "determiners_of_nouns")
        self._syntax_nouns = word_set(word_lists, "syntax_nouns")
        self._letters = word_set(word_lists, "letters_like_function_words")
        self._lettered_nouns = word_set(word_lists, "lettered_nouns")
        self._names = word_set(word_lists, "names_like_function_words")

    def is_term(self, sentence: Sentence, lower: list[str], i: int) -> bool:
        word, typed, tags = lower[i], sentence.words[i], sentence.parse.tags
        before, after = lower[i - 1] if i else "", lower[i + 1] if i + 1 < len(lower) else ""
        if before == after and before in _QUOTES and f"{before}{typed}{after}" in sentence.text:
            return True
        if word in PUNCTUATION:
            return word not in _QUOTES and before in self._determiners and after in self._syntax_nouns
        if word in _SYMBOLS:  # as in "what does % mean", but not in "$5" or "3%"
            is_operand = (
                before in self.all or after in self.all or not before or not after or after in self._syntax_nouns
            )
            return is_operand and not (after[:1].isdigit() or before[-1:].isdigit())
        if word in self._letters:
            return i > 0 and self._is_letter(sentence, lower, i)
        if tags[i] == "RP":  # "log in", "turn on"
            return True
        if before in self._determiners and word not in self._determiners:
            return i == 1 or before not in self._letters or not self._is_letter(sentence, lower, i - 1)
        if after in self._syntax_nouns and tags[i] not in _DETERMINER_TAGS and word not in self._auxiliaries:
            return True
        if typed != word and (typed[1:].isupper() or (i > 0 and word in self._names)) and not _is_shouted(sentence):
            return True
        if word in self._auxiliaries and not after.endswith("'t"):  # "trash can", "in may", "at 9 am"
            follows_preposition = word in self._names and i > 0 and tags[i - 1] == "IN"
            return (
                tags[i].startswith("NN") or follows_preposition or (before.isdigit() and tags[i] != "MD" and not after)
            )
        return False

    def _is_letter(self, sentence: Sentence, lower: list[str], i: int) -> bool:
        """As in "vitamin A" and "World War I"."""
        words, tags = sentence.words, sentence.parse.tags
        is_last = i + 1 == len(lower) or lower[i + 1] in PAUSES
        is_lettered = lower[i - 1] in self._lettered_nouns and tags[i - 1].startswith("NN")
        if lower[i] in self._determiners:
            return is_last or is_lettered or (words[i].isupper() and not _is_shouted(sentence))
        if lower[i - 1] in self.all:
            return False
        # It is the pronoun in "in Python I get an error", but not after an auxiliary: "when did Elizabeth I die".
        if not is_last and tags[i + 1].startswith(_AFTER_A_SUBJECT) and self._auxiliaries.isdisjoint(lower[:i]):
            return is_lettered and words[i - 1].istitle()
        return is_lettered or words[i - 1].istitle() or (is_last and tags[i - 1].startswith("NN"))
