"""Everything that the parser and the rules find in a message, before any model weighs it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import NamedTuple

import regex
from spacy.language import Language
from spacy.tokens import Doc

from qa_front.batching import in_portions
from qa_front.errors import InputError, QAFrontError
from qa_front.lexicon import wordnet
from qa_front.parse import Parse, Sentence
from qa_front.parse.asking import Question, QuestionFinder
from qa_front.parse.focus import FocusFinder, names_of
from qa_front.parse.head import Head, HeadFinder
from qa_front.parse.phrases import Phrase, Projection, asking_word
from qa_front.parse.pipeline import Parser
from qa_front.rules import matching
from qa_front.rules.layers import FocusLabel, Rules
from qa_front.rules.screen import PatternScreen
from qa_front.rules.source import built_in_word_lists
from qa_front.text.normalization import normalize
from qa_front.text.spelling import Speller
from qa_front.text.tokenizer import word_splitter
from qa_front.text.wrapping import Unwrapper

_LAST_INITIAL = regex.compile(r"(?:\b[^\W\d]\.){2,}$")  # the last stop of "U.S." closes nothing


@dataclass(slots=True)
class Reading:
    raw: str
    question: Question
    parse: Parse  # of the asking sentence
    match_input: matching.MatchInput
    fired: list[matching.CompiledPattern]  # strongest first
    wh: int | None = None
    tree: Phrase | None = None
    head: Head | None = None
    lemma: str | None = None  # of the head word, or of the compound that it ends
    hypernyms: tuple[str, ...] = ()  # of its commonest sense
    focus: int | None = None
    focus_label: FocusLabel | None = None

    @property
    def is_plain(self) -> bool:
        """Whether it is one sentence that opens with its question word."""
        return self.wh == 0 and len(self.question.sentences) == 1

    def without_asides(self) -> "Reading":
        """With only the asking sentence, where that is a full question: the others could only mislead."""
        return replace(self, question=self.question.alone()) if self.question.stands_alone else self

    @property
    def names_kind(self) -> bool:
        """Whether the answer is a kind of the focus, as it is not in "how many rivers"."""
        return self.focus is not None and self.head is not None and self.head.role != "counted"


class Reader(ABC):
    @abstractmethod
    def read(self, texts: Sequence[str]) -> list[Reading | QAFrontError]:
        """A reading of each text, or the error of a rule that ran out of time on it."""

    def read_all(self, texts: Sequence[str]) -> list[Reading]:
        return list(self.read_lazily(texts))

    def read_lazily(self, texts: Sequence[str]) -> Iterator[Reading]:
        for result in chain.from_iterable(map(self.read, in_portions(texts))):
            if isinstance(result, QAFrontError):
                raise result
            yield result


def make_reader(rules: Rules, lang: str = "en", nlp: Language | None = None, *, mend_typos: bool = False) -> Reader:
    """`mend_typos` is for the shipped model alone: a user's own may have learnt jargon that looks like a typo."""
    if lang == "en":
        return EnglishReader(rules, nlp, mend_typos)
    if nlp is not None:
        raise InputError(f"a model for the language {lang!r} uses no parse, so it takes no nlp")
    return WordReader(rules, word_splitter(lang))


class _Message(NamedTuple):
    raw: str
    opening: str
    body: str
    closing: str
    typed: Mapping[str, str]


class _Noun(NamedTuple):
    """What is known of the head word."""

    names: tuple[str, ...] = ()
    lemma: str | None = None
    hypernyms: tuple[str, ...] = ()
    focus: int | None = None
    focus_label: FocusLabel | None = None


_NO_NOUN = _Noun()
_Syntax = tuple[int | None, Phrase, Head | None]  # the wh-word, the tree and its head


class EnglishReader(Reader):
    def __init__(self, rules: Rules, nlp: Language | None, mend_typos: bool) -> None:
        lists = rules.lower_case_lists()
        self._rules = rules
        self._screen = PatternScreen(rules.patterns)
        self._matches_tokens = any(pattern.tokens for pattern in rules.patterns)
        self.parser = Parser(lists, nlp, cased=False, mend_typos=mend_typos, all_attributes=self._matches_tokens)
        self._speller = Speller(rules.spellings)
        self._unwrapper = Unwrapper(lists)
        self._finder = QuestionFinder(lists, self._unwrapper.small_talk)
        self._wh_words = frozenset(lists["wh_words"])
        self._lead_ins = frozenset(phrase.split()[-1] for phrase in lists["preambles"] + lists["requests"])
        self._politeness = regex.compile(r"(?:\L<words>\b\W*+)++(?=\w)", regex.IGNORECASE, words=lists["politeness"])
        self._heads = HeadFinder(rules.head_table, lists)
        self._focus = FocusFinder(lists)
        self._nouns = wordnet.english()

    def read(self, texts: Sequence[str]) -> list[Reading | QAFrontError]:
        messages = list(map(self._message, texts))
        docs, sentences = self._parsed([message.body for message in messages])
        questions = list(map(self._question, messages, sentences))
        syntax = list(map(self._syntax, questions))
        nouns = [self._noun(question, head) for question, (_, _, head) in zip(questions, syntax, strict=True)]
        return list(map(partial(matching.or_error, self._reading), messages, docs, questions, syntax, nouns))

    def _parsed(self, texts: Sequence[str]) -> tuple[Sequence[Doc | None], list[list[Sentence]]]:
        """Only token patterns need a Doc of each text's own."""
        if self._matches_tokens:
            return self.parser.docs_and_sentences(texts)
        return [None] * len(texts), self.parser.parse(texts)

    def _message(self, raw: str) -> _Message:
        opening, text = self._unwrapper.unwrap(raw)
        text, typed = self._speller.respell(text)
        # The closing marks are kept from the pipeline, so that they cannot change a token.
        body = text.rstrip("?!. ")
        body += "." * bool(body[-2:-1] == "." and _LAST_INITIAL.search(f"{body[-8:]}."))
        return _Message(raw, opening, body, text[len(body) :], typed)

    def _question(self, message: _Message, sentences: list[Sentence]) -> Question:
        if sentences and message.closing:
            sentences[-1].text += message.closing
        return self._finder.find(sentences, message.closing, message.typed)

    def _syntax(self, question: Question) -> _Syntax:
        parse = question.sentences[question.asking].parse
        wh = asking_word(parse, self._wh_words, self._lead_ins)
        tree = Projection(parse, wh).root()
        return wh, tree, self._heads.find(tree, question.lower)

    def _noun(self, question: Question, head: Head | None) -> _Noun:
        if not head:
            return _NO_NOUN
        words, asking = question.lower, question.sentences[question.asking]
        lemma = self._nouns.compound(words, head.word, plural=asking.parse.tags[head.word].endswith("S"))
        hypernyms = self._nouns.hypernyms(lemma) if lemma else ()
        names = names_of(words, head.word, lemma)
        if asking.lower != words:  # a rule may list what looks like a typo
            names = names_of(asking.lower, head.word, None) + names
        focus = head.word if self._focus.names_answer(head, asking.parse) else None
        return _Noun(names, lemma, hypernyms, focus, self._focus_label(names + hypernyms))

    def _reading(self, message: _Message, doc: Doc | None, question: Question, syntax: _Syntax, noun: _Noun) -> Reading:
        names, lemma, hypernyms, focus, focus_label = noun
        first, asking = question.sentences[0], question.sentences[question.asking]
        body = self._for_regexes(question) or message.closing
        match_input = matching.MatchInput(
            f"{message.opening}{first.text}\n{body}" if message.opening and first.words else body,
            body,
            None if doc is None else doc[asking.first_token : asking.first_token + len(asking.words)],
            *((names, lemma) if focus is not None else ((), None)),
        )
        fired = matching.fired(self._screen.candidates(body), match_input)
        return Reading(
            message.raw, question, asking.parse, match_input, fired, *syntax, lemma, hypernyms, focus, focus_label
        )

    def _for_regexes(self, question: Question) -> str:
        """After "please", the sentence is repeated on a line of its own, so that ^ finds its start."""
        sentence = question.sentence
        polite = self._politeness.match(sentence)
        return f"{question.text}\n{sentence[polite.end() :]}" if polite else question.text

    def _focus_label(self, nearest_first: Sequence[str]) -> FocusLabel | None:
        """The entry nearest to the word. Like any rule of theirs, a user's entry beats the built-in ones."""
        entries = list(filter(None, map(self._rules.focus_labels.get, nearest_first)))
        for entry in entries:
            if not entry.built_in:
                return entry
        return entries[0] if entries else None


class WordReader(Reader):
    """For other languages: words and regex patterns, with no parse."""

    def __init__(self, rules: Rules, split: Callable[[str], list[str]]) -> None:
        self._rules = rules
        self._split = split
        self._speller = Speller(rules.spellings)
        matches_tokens = any(pattern.tokens for pattern in rules.patterns)
        self._docs = Parser(built_in_word_lists("tokens"), all_attributes=True) if matches_tokens else None

    def read(self, texts: Sequence[str]) -> list[Reading | QAFrontError]:
        return [matching.or_error(self._read, text) for text in texts]

    def _read(self, raw: str) -> Reading:
        text, typed = self._speller.respell(normalize(raw))
        body = text.rstrip("?!. ")
        words = self._split(body)
        lower = [word.lower() for word in words]
        parse = Parse(lower, ["XX"] * len(words), range(len(words)), ["ROOT"] * len(words), ["O"] * len(words))
        question = Question.of(
            [Sentence(text, words, lower, list(_offsets(words, text)), parse, 0)], 0, text[len(body) :], typed
        )
        span = self._docs.doc_of(words)[:] if self._docs else None
        match_input = matching.MatchInput(text, text, span, (), None)
        return Reading(raw, question, parse, match_input, matching.fired(self._rules.patterns, match_input))


def _offsets(words: Sequence[str], text: str) -> Iterator[int]:
    end = 0
    for word in words:
        start = max(end, text.find(word, end))
        yield start
        end = start + len(word)
