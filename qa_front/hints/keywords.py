"""The words and phrases to search for."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from qa_front.hints.framing import PAUSES, Framing, Phrases
from qa_front.hints.function_words import PUNCTUATION, FunctionWords, word_pairs, word_set
from qa_front.parse import Sentence
from qa_front.parse.asking import Question

_QUOTED = re.compile(r'"([^"\n]{2,80})"|(?<!\w)\'(\S[^\n]{0,78}?)\'(?!\w)')


class Keywords(NamedTuple):
    words: list[str]  # as typed, with their repeats
    meant: list[str]  # the same in lower case, with a guess at any typo
    phrases: list[str]

    def distinct(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.words + self.phrases))


class KeywordFinder:
    def __init__(self, word_lists: Mapping[str, Sequence[str]], framing: Framing) -> None:
        self._framing = framing
        self._function_words = FunctionWords(word_lists)
        self._requests = word_set(word_lists, "requests")
        self._transparent = word_set(word_lists, "transparent_nouns")
        self._quantifiers = word_set(word_lists, "how_quantifiers")
        self._wh_words = word_set(word_lists, "wh_words")
        self._idioms = Phrases(idiom.split() for idiom in word_set(word_lists, "question_idioms"))
        self._may_frame = self._requests | self._transparent | self._quantifiers
        self._clause_breaks = PAUSES | word_set(word_lists, "question_joiners")
        self._full_forms = word_pairs(word_lists, "contraction_full_forms")

    def find(self, question: Question, may_be_small_talk: bool) -> Keywords:
        """The asking sentence's come first. Only small talk has none, and only where the model agrees."""
        sentences = question.sentences
        if len(sentences) > 1 or may_be_small_talk:
            ordered = [sentences[question.asking], *sentences[: question.asking], *sentences[question.asking + 1 :]]
            sentences = [sentence for sentence in ordered if not self._framing.is_small_talk(sentence)]
            if not sentences and not may_be_small_talk:
                sentences = ordered
        found = Keywords([], [], [])
        for sentence in sentences:
            self._add(sentence, found)
        if not found.words and not may_be_small_talk:  # "to be or not to be" is searched for as it is
            for sentence in sentences:
                words = sentence.words
                for i in [i for i, word in enumerate(words) if word not in PUNCTUATION] or range(len(words)):
                    found.words.append(words[i])
                    found.meant.append(sentence.parse.words[i])
        return found

    def _add(self, sentence: Sentence, found: Keywords) -> None:
        text, words, (meant, _, heads, deps, _) = sentence.text, sentence.words, sentence.parse
        phrase_start = previous = -1
        for i in self._positions(sentence):
            full_form = self._full_forms.get(meant[i]) if "'" in words[i] else None
            found.words.append(full_form or words[i])
            found.meant.append(full_form or meant[i])
            if full_form:
                continue
            if i != previous + 1:
                phrase_start = -1
            if deps[i] == "compound" and heads[i] > i:
                phrase_start = i if phrase_start < 0 else phrase_start
            elif phrase_start >= 0:
                found.phrases.append(" ".join(words[phrase_start : i + 1]))
                phrase_start = -1
            previous = i
        if '"' in text or "'" in words:
            found.phrases.extend(quote[quote.lastindex or 0] for quote in _QUOTED.finditer(text) if quote[0] != text)

    def _positions(self, sentence: Sentence) -> Iterator[int]:
        lower = sentence.lower  # not the mended words, as a guess that turns jargon into "was" would drop it
        start, end = self._framing.core(lower)
        resume = start
        for i in range(start, end):
            if i < resume:
                continue
            word = lower[i]
            if word in self._function_words.all:
                if word in self._clause_breaks:
                    resume = self._framing.end_of_aside(lower, i + 1)
                elif word in self._wh_words:
                    resume = self._idioms.skip(lower, i)
                if self._function_words.is_term(sentence, lower, i):
                    yield i
            elif word not in self._may_frame or not self._frames_question(sentence, lower, i, start):
                yield i

    def _frames_question(self, sentence: Sentence, lower: list[str], i: int, start: int) -> bool:
        """Whether a word belongs to the asking, as in "NAME a metal", "what KIND of" and "how MANY"."""
        if i == start and lower[i] in self._requests:
            return sentence.parse.tags[i] == "VB" and not sentence.words[i][1:].isupper()  # not SQL's EXPLAIN
        if lower[i] in self._transparent:
            return lower[i + 1 : i + 2] == ["of"]
        return lower[i] in self._quantifiers and i > 0 and lower[i - 1] in self._wh_words
