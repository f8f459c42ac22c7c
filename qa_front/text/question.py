"""Checks a question, and finds the sentence in it that does the asking."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from qa_front.errors import QuestionError
from qa_front.text.normalization import Speller, normalize, split_sentences, tokenize

MAX_CHARACTERS = 10_000
_MAX_WORDS = 64  # of the asking sentence; the parser's time grows with the square of this
_MAX_CONTEXT_WORDS = 48  # beyond this, context misleads the encoder more than it helps


class Question(NamedTuple):
    text: str  # normalised and respelled, with the asking sentence on a line of its own
    sentence: str  # the asking sentence
    words: list[str]  # of the asking sentence, without its closing punctuation
    lower: list[str]  # the same in lower case, which is all that the models see
    with_context: list[str]  # the words of the whole text, unless it is long
    typed: Mapping[str, str]  # how each respelled word was typed


def checked(question: object) -> str | QuestionError:
    """The question, or what is wrong with it."""
    if not isinstance(question, str):
        return QuestionError(f"a question must be a string, not {type(question).__name__}")
    if len(question) > MAX_CHARACTERS:
        return QuestionError(f"the question has {len(question):,} characters; the limit is {MAX_CHARACTERS:,}")
    if not question.strip():
        return QuestionError("the question is empty")
    return question


class QuestionFinder:
    def __init__(self, spellings: Mapping[str, str], word_lists: Mapping[str, Sequence[str]]) -> None:
        self._speller = Speller(spellings)
        self._wh_words = frozenset(word_lists["wh_words"])
        self._openers = self._wh_words.union(word_lists["auxiliaries"], word_lists["requests"])

    def find(self, question: str) -> Question:
        text, all_words, typed = self._speller.respell(normalize(question))
        sentence = text
        all_words = words = _without_closing_marks(all_words)
        if len(sentences := split_sentences(text)) > 1:
            asking = self._asking(sentences)
            sentence = sentences[asking]
            words = _without_closing_marks(tokenize(sentence))
            lines = " ".join(sentences[:asking]), sentence, " ".join(sentences[asking + 1 :])
            text = "\n".join(filter(None, lines))
        if len(words) > _MAX_WORDS:
            words = self._asking_part(words)
            sentence = normalize(" ".join(words))
        with_context = words if len(all_words) > _MAX_CONTEXT_WORDS else all_words
        return Question(text, sentence, words, list(map(str.lower, words)), with_context, typed)

    def _asking(self, sentences: Sequence[str]) -> int:
        """The most question-like sentence: of equals, the last, or the first of a run of questions."""
        scores = []
        for position, sentence in enumerate(sentences, start=1):
            words = tokenize(sentence.lower())
            cue = 2 if words[0] in self._openers else int(not self._wh_words.isdisjoint(words))
            marked = sentence.rstrip("\"')!").endswith("?")
            # People leave the last question mark off, so it must not count for more than a cue does.
            last = position == len(sentences)
            scores.append(cue + (2.5 if (cue if last else marked) else 0.5 * last))
        best = len(scores) - 1 - scores[::-1].index(max(scores))
        while best and scores[best - 1] > 3:
            best -= 1
        return best

    def _asking_part(self, words: list[str]) -> list[str]:
        """Of a run-on sentence, the start if it asks, or else the end, from a question word where there is one."""
        if words[0].lower() in self._wh_words:
            return words[:_MAX_WORDS]
        words = words[-_MAX_WORDS:]
        starts = [i for i, word in enumerate(words) if word.lower() in self._wh_words]
        return words[starts[-1] :] if starts and len(words) - starts[-1] > 2 else words


def _without_closing_marks(words: list[str]) -> list[str]:
    end = len(words)
    while end and words[end - 1][0] in "?!.":
        end -= 1
    return words[:end]
