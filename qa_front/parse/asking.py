"""Which sentences of a message ask, and which of them asks first."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, compress, count, pairwise
from typing import Literal

from qa_front.parse import Parse, Sentence
from qa_front.text.small_talk import SmallTalk, any_phrase

Mark = Literal["?", ".", ""]
MARKS: tuple[Mark, ...] = ("?", ".", "")
_MOST_WORDS = 64  # that the encoder reads
_MOST_PARTS = 8
_SHORTEST_FULL_QUESTION = 4  # words
_LONGEST_FRAGMENT = 4  # words
_OPENING = 3  # words, among which it has its question word
_NO_SENTENCE = Sentence("", [], [], [], Parse([], [], [], [], []), 0)
_ASKS, _MAY_ASK = 2, 1


@dataclass(slots=True)
class Question:
    """A message without its wrapping, around its first real question or, if it has none, its longest sentence."""

    sentences: Sequence[Sentence]
    asking: int
    words: list[str]  # of the asking sentence, as typed
    lower: list[str]  # the same in lower case and with typos mended, which is all that the models see
    mark: Mark  # that closes the message; only the form may depend on it
    typed: Mapping[str, str]  # how each respelled word was typed
    parts: Sequence[str] = ()  # the text of each question, where there may be several
    stands_alone: bool = False  # whether the sentences around it have no bearing on what it asks

    @classmethod
    def of(cls, sentences: Sequence[Sentence], asking: int, closing: str, typed: Mapping[str, str]) -> "Question":
        sentences = sentences or [_NO_SENTENCE]
        mark: Mark = "?" if "?" in closing else "." if closing else ""
        return cls(sentences, asking, sentences[asking].words, list(sentences[asking].parse.words), mark, typed)

    def alone(self) -> "Question":
        sentence = self.sentences[self.asking]
        closing = self.mark if self.asking + 1 == len(self.sentences) else inner_mark(sentence).strip(";")
        return Question.of([sentence], 0, closing, self.typed)

    @property
    def sentence(self) -> str:
        return self.sentences[self.asking].text

    @property
    def text(self) -> str:
        """With the asking sentence on a line of its own."""
        if len(self.sentences) == 1:
            return self.sentences[0].text
        texts = [sentence.text for sentence in self.sentences]
        lines = " ".join(texts[: self.asking]), texts[self.asking], " ".join(texts[self.asking + 1 :])
        return "\n".join(filter(None, lines))

    @property
    def with_context(self) -> list[str]:
        """The asking sentence and as much as fits around it, with the marks between sentences."""
        if len(self.sentences) == 1:
            return self.lower[-_MOST_WORDS:]
        marked = [[*sentence.parse.words, inner_mark(sentence)] for sentence in self.sentences]
        marked[-1].pop()
        asked = sum(map(len, marked[: self.asking + 1]))
        start = min(max(0, asked - _MOST_WORDS), asked - len(marked[self.asking]) + _overflow(self.lower))
        return list(chain.from_iterable(marked))[start : start + _MOST_WORDS]


def _overflow(words: Sequence[str]) -> int:
    """How much of the start of a run-on sentence to skip, so that its end is read."""
    return max(0, len(words) - _MOST_WORDS)


def inner_mark(sentence: Sentence) -> str:
    closing = sentence.text[len(sentence.text.rstrip("?!.\"')")) :]
    return "?" if "?" in closing else "." if closing else ";"


class QuestionFinder:
    def __init__(self, word_lists: Mapping[str, Sequence[str]], small_talk: SmallTalk) -> None:
        self._small_talk = small_talk
        self._wh_words = frozenset(word_lists["wh_words"])
        self._auxiliaries = frozenset(word_lists["auxiliaries"])
        self._openers = self._wh_words | self._auxiliaries | {"whether"}
        self._requests = frozenset(word_lists["requests"])
        self._subjects = frozenset(word_lists["clause_subjects"])
        self._links = frozenset(word_lists["words_that_link_sentences"])
        self._joiners = frozenset(word_lists["question_joiners"])
        self._not_inversions = frozenset(word_lists["not_inversions"])
        self._lead_ins = frozenset(" ".join(word_lists["question_lead_ins"]).split()) | {",", ":", "-", ")", '"'}
        self._indirect = re.compile(rf"\b{any_phrase(word_lists['indirect_questions'])}")
        self._plea = re.compile(rf"(?:\w+ ){{0,3}}{any_phrase(word_lists['pleas'])}(?: , please| please| here| now)?")

    def find(self, sentences: Sequence[Sentence], closing: str, typed: Mapping[str, str]) -> Question:
        if len(sentences) < 2:
            question = Question.of(sentences, 0, closing, typed)
            clauses = self._clauses(question.sentences[0])
            return replace(question, parts=clauses[:_MOST_PARTS]) if len(clauses) > 1 else question
        strengths = self._strengths(sentences)
        asking = strengths.index(max(strengths))
        if strengths[asking] <= 0:
            asking = max(range(len(sentences)), key=lambda i: (strengths[i], len(sentences[i].words)))
        question = Question.of(sentences, asking, closing, typed)
        parts = self._parts(question.sentences, strengths)
        if parts:
            return replace(question, parts=parts)
        return replace(question, stands_alone=True) if self._is_full(question) else question

    def _is_full(self, question: Question) -> bool:
        words = question.lower
        is_long_enough = len(words) >= _SHORTEST_FULL_QUESTION
        return is_long_enough and self._links.isdisjoint(words) and not self._wh_words.isdisjoint(words[:_OPENING])

    def _parts(self, sentences: Sequence[Sentence], strengths: Sequence[int]) -> list[str]:
        """The message, cut between its questions. A statement goes with the question that follows it."""
        parts: list[str] = []
        context: list[str] = []
        for sentence, strength in zip(sentences, strengths, strict=True):
            if strength > 0:
                first, *others = self._clauses(sentence)
                parts += " ".join([*context, first]), *others
                context = []
            else:
                context.append(sentence.text)
        if context and parts:
            parts[-1] = " ".join([parts[-1], *context])
        return parts[:_MOST_PARTS] if len(parts) > 1 else []

    def _strengths(self, sentences: Sequence[Sentence]) -> list[int]:
        """Below 0 for small talk and pleas. The last sentence's mark is not looked at, as people leave it off."""
        strengths: list[int] = []
        for position, sentence in enumerate(sentences, start=1):
            words, text = sentence.parse.words, " ".join(sentence.parse.words)
            if self._plea.fullmatch(text) or self._small_talk.is_all_of(sentence.text):
                strengths.append(-1)
            elif (
                (position < len(sentences) and inner_mark(sentence) == "?")
                or (strengths[-1:] == [_ASKS] and words[0] == "and" and len(words) <= _LONGEST_FRAGMENT)  # "And Quito?"
                or self._indirect.search(text)
                or any(self._opens_question(sentence.parse, at) for at in self._clause_starts(words))
            ):
                strengths.append(_ASKS)
            else:
                strengths.append(_MAY_ASK * (not self._wh_words.isdisjoint(words) and position == len(sentences)))
        return strengths

    def _clause_starts(self, words: Sequence[str]) -> Iterator[int]:
        yield next((i for i, word in enumerate(words) if word not in self._lead_ins and not word.isdigit()), 0)
        for i in range(1, len(words) - 1):
            if words[i - 1] in (",", ":", "-") or (words[i] in self._wh_words and words[i + 1] in self._auxiliaries):
                yield i + (words[i] in self._lead_ins)

    def _opens_question(self, parse: Parse, at: int) -> bool:
        word = parse.words[at]
        after = at + 1 + (parse.words[at + 1 : at + 2] == ["n't"])
        if after == len(parse.words):
            return word in self._wh_words
        following, tag = parse.words[after], parse.tags[after]
        if word in ("when", "where"):
            return following in (*self._auxiliaries, "'s", "to") or (at == 0 and following not in self._subjects)
        if word in self._wh_words:
            is_relative = word in ("which", "who") and at > 1 and parse.words[at - 1] == ","
            return not is_relative or parse.deps[at] == "det"
        if word in self._auxiliaries:  # but not "can't log in"
            return tag == "PRP" or not (tag.startswith(("VB", "RB", "TO", "IN")) or word in ("have", "had", "am"))
        return word in self._requests and parse.tags[at] == "VB"

    def _clauses(self, sentence: Sentence) -> list[str]:
        """ "Who wrote it and when" has two, and so has "when and where was it written"."""
        words, text, offsets = sentence.parse.words, sentence.text, sentence.offsets
        if len(words) > 3 and words[1] == "and" and self._wh_words.issuperset([words[0], words[2]]):
            return [f"{sentence.words[0]} {text[offsets[3] :]}", text[offsets[2] :]]
        starts: list[int] = []
        opened = None  # where the question at hand has its question word or auxiliary
        for i in compress(count(), map(self._openers.__contains__, words)):
            if opened is None:
                opened = i
            elif i > opened + 2 and (start := self._start_of_another(sentence.parse, opened, i)):
                starts.append(start)
                opened = i
        if not starts:
            return [text]
        clauses = []
        for start, end in pairwise([0, *starts, len(words)]):
            last = end
            while end < len(words) and last > start + 1 and words[last - 1] in self._lead_ins - {'"', ")"}:
                last -= 1
            clauses.append(text[offsets[start] : offsets[last] if last < len(words) else None].rstrip())
        return clauses

    def _start_of_another(self, parse: Parse, opened: int, at: int) -> int | None:
        words, tags = parse.words, parse.tags
        word, after = words[at], words[at + 1 : at + 2]
        if word in self._auxiliaries and not self._may_be_inverted(parse, at):
            return None
        is_in_wh_phrase = tags[at - 1] in ("IN", "TO") or (tags[at - 1] == "RB" and words[at - 1].endswith("ly"))
        if word in self._wh_words and is_in_wh_phrase and words[at - 2] in self._lead_ins:
            return at - 1  # "and for how long", "and roughly how long"
        if words[at - 1] in self._joiners:
            return at if word == "whether" or self._opens_question(parse, at) else None
        # With nothing between them, only a second inversion shows a second question: "where is it can I park there".
        if tags[at - 1].startswith(("VB", "IN", "W")) or self._auxiliaries.isdisjoint(words[opened:at]):
            return None
        if word in self._auxiliaries:
            return at if tags[at + 1 : at + 2] in (["PRP"], ["EX"]) else None
        is_inverted = not self._auxiliaries.isdisjoint(after) or (word == "how" and tags[at + 1 : at + 2] == ["JJ"])
        return at if is_inverted and word not in ("which", "who") else None

    def _may_be_inverted(self, parse: Parse, auxiliary: int) -> bool:
        """Not in "how do I DO it", "how long WOULD it take" or "it restarts and IS slow"."""
        words, tags, _, deps, _ = parse
        follows_how = words[auxiliary - 2] == "how" and tags[auxiliary - 1] in ("JJ", "RB")
        if follows_how or " ".join(words[auxiliary : auxiliary + 2]) in self._not_inversions:
            return False
        has_subject = any(dep.startswith(("nsubj", "expl")) for dep in deps[auxiliary:])
        return has_subject or not "".join(tags[auxiliary + 1 : auxiliary + 2]).startswith("JJ")
