"""Messages that are not whole questions: "and in 2019?", "what about Quito?", "why?"."""

from collections.abc import Sequence
from typing import NamedTuple

from qa_front.conversation.edits import text_of
from qa_front.conversation.likeness import Profile, profile
from qa_front.conversation.spans import PREPOSITIONS, Span, noun_phrases
from qa_front.conversation.vocabulary import Vocabulary
from qa_front.lexicon import words as lexicon
from qa_front.parse import Sentence

_LONGEST = 10  # words
_LONGEST_WH = 4  # "for how much longer"
_FINITE = ("VBZ", "VBP", "VBD", "MD")
_PERSONAL = ("singular", "plural", "masculine", "feminine")


class Fragment(NamedTuple):
    sentence: Sentence
    start: int  # after "and" or "what about"
    end: int
    form: str  # "wh", "condition", "preposition", "time" or "phrase"

    @property
    def text(self) -> str:
        """In small letters, if only the start of the sentence gave it a capital."""
        text, first = text_of(self.sentence, self.start, self.end), self.sentence.parse.words[self.start]
        is_plain = self.start == 0 and text[1:2].islower() and lexicon.english().usual_case(first).islower()
        return text[0].lower() + text[1:] if is_plain and not self.sentence.parse.tags[0].startswith("NNP") else text

    @property
    def opening(self) -> str:
        return text_of(self.sentence, 0, self.start) if self.start else ""

    @property
    def features(self) -> list[str]:
        return [
            "fragment",
            f"fragment opening={self.opening.lower()}",
            f"fragment form={self.form}, opened={self.start > 0}",
            f"fragment length={min(self.end - self.start, 5)}",
            f"fragment first={self.sentence.parse.tags[self.start]}",
            f"fragment closing={' '.join(self.sentence.parse.words[self.end :])}",
        ]

    @property
    def profile(self) -> Profile:
        heads = [phrase.head for phrase in noun_phrases(self.sentence.parse) if self.start <= phrase.head < self.end]
        head = heads[0] if heads and self.sentence.parse.tags[self.start] != "CD" else self.end - 1
        return profile(self.sentence, Span(self.start, self.end, head, ""))


def as_fragment(sentence: Sentence, vocabulary: Vocabulary) -> Fragment | None:
    words, tags = sentence.parse.words, sentence.parse.tags
    start = _skip(words, vocabulary.openings)
    end = len(words) - _skip(words[start:][::-1], [phrase[::-1] for phrase in vocabulary.closings])
    start += start + 1 < end and words[start] == "what" and words[start + 1] in vocabulary.conditions
    if not 0 < end - start <= _LONGEST:
        return None
    inner, first, is_announced = words[start:end], words[start], "about" in words[:start]
    if first in vocabulary.conditions or (first == "when" and is_announced):
        goes_on_to_ask = "," in inner or not vocabulary.wh_words.isdisjoint(inner[1:])
        return None if goes_on_to_ask else Fragment(sentence, start, end, "condition")
    is_clause = len(inner) > 1 and (
        (any(tag in _FINITE for tag in tags[start:end]) and not is_announced)
        or (first in vocabulary.requests and not start)
        or (first in vocabulary.auxiliaries and not tags[start].startswith("NN"))
        or ("," in inner and not vocabulary.auxiliaries.isdisjoint(inner))
    )
    if is_clause or not any(map(str.isalnum, "".join(inner))):
        return None
    if not vocabulary.wh_words.isdisjoint(inner):
        is_bare = len(inner) <= _LONGEST_WH and not any(tag.startswith(("NN", "VB")) for tag in tags[start + 1 : end])
        return Fragment(sentence, start, end, "wh") if is_bare else None
    if any(vocabulary.pronouns.get(word) in _PERSONAL for word in inner):
        return None
    form = "time" if first in vocabulary.bare_times else "preposition" if tags[start] in PREPOSITIONS else "phrase"
    return Fragment(sentence, start, end, form)


def is_pronoun(fragment: Fragment, vocabulary: Vocabulary) -> bool:
    """As in "and you?", "and for me?" and "what about that?", but not "what about US?"."""
    sentence, start, end, form = fragment
    start += form == "preposition" and start + 1 < end
    words = sentence.parse.words[start:end]
    is_acronym = len(words[0]) > 1 and sentence.words[start].isupper() and not sentence.text.isupper()
    return not is_acronym and (words[0] in vocabulary.speakers or vocabulary.demonstratives.issuperset(words))


def _skip(words: Sequence[str], phrases: Sequence[list[str]]) -> int:
    """How many words at the start are made of these phrases."""
    at = 0
    while phrase := next((phrase for phrase in phrases if words[at : at + len(phrase)] == phrase), None):
        at += len(phrase)
    return at
