"""Whether a message needs a conversation, judged by its own words. This runs on every message, so it is kept lean."""

from collections.abc import Mapping
from itertools import pairwise, repeat
from sys import intern

from qa_front.conversation.vocabulary import Vocabulary, rarity, singular
from qa_front.lexicon.memo import memoized
from qa_front.parse.asking import Question

Cue = str | tuple[str, str]
_MOST_WORDS = 24  # that are read; what a question leaves out shows near its start
_RARE = 4  # a rarity: past the 10,000 commonest words


class DependenceDetector:
    """A logistic regression over the asking sentence's words, its outline, and how much it names."""

    def __init__(self, vocabulary: Vocabulary, weights: Mapping[Cue, float]) -> None:
        self._vocabulary = vocabulary
        self._weights = weights
        self._outline = memoized(self._outline_of)

    def needs_context(self, question: Question) -> bool:
        return self.log_odds(question) > 0 and not self._vocabulary.is_acknowledgement(question.lower)

    def log_odds(self, question: Question) -> float:
        return sum(map(self._weights.get, self.cues(question), repeat(0.0)))

    def cues(self, question: Question) -> list[Cue]:
        words = question.lower[:_MOST_WORDS]
        if not words:
            return []
        if "it" in words and self._vocabulary.is_impersonal(words, at := words.index("it")):
            words[at] = "so"  # a function word that refers to nothing
        tags = question.sentences[question.asking].parse.tags
        outline, marks = zip(*map(self._outline, zip(question.words, words, tags, strict=False)), strict=True)
        # One letter for each pronoun, name and other word of substance: "p" before any "n" has nothing to refer to.
        summary = "n" * min(question.asking, 2) + "".join(marks)
        return [*words, *pairwise(("^", *outline, "$")), ("opens", " ".join(words[:2])), *_summary_cues(summary)]

    def _outline_of(self, token: tuple[str, str, str]) -> tuple[str, str]:
        """What stands for a word in the outline, and its letter. Interned texts compare without being read."""
        typed, word, tag = token
        if word in self._vocabulary.pronouns:
            is_pronoun = tag.startswith("PRP") or (tag == "DT" and word in self._vocabulary.demonstratives)
            return intern(f"{word}/{tag}"), "p" * is_pronoun
        if word in self._vocabulary.function_words or not word[0].isalnum():
            return intern(word), ""
        if tag.startswith("NNP"):
            return "NNP" if typed[0].isupper() else "nnp", "N"
        if singular(word) in self._vocabulary.generic:
            return intern(f"generic {tag}"), "g"
        is_rare = rarity(word) >= _RARE
        return intern(tag + "!" * is_rare), "r" if is_rare else "n" if tag.startswith("NN") else ""


@memoized
def _summary_cues(summary: str) -> list[Cue]:
    return [
        ("starts", summary[:2]),
        ("summary", summary if len(summary) < 5 else "long"),
        ("before pronoun", summary[: summary.find("p") + 1][-3:]),
        ("names", "".join(str(min(summary.count(letter), most)) for letter, most in (("N", 2), ("r", 2), ("n", 3)))),
    ]
