"""Everything that the parser and the rules find in a question, before any model weighs it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import regex

from qa_front.errors import InputError, QAFrontError, RuleError
from qa_front.lexicon import wordnet
from qa_front.parse import Parse, Parser
from qa_front.parse.focus import names_answer, names_of
from qa_front.parse.head import Head, HeadFinder
from qa_front.parse.network import shipped_network
from qa_front.parse.phrases import Phrase, Projection, asking_word
from qa_front.rules import matching
from qa_front.rules.layers import FocusLabel, Rules
from qa_front.text.normalization import Speller, normalize
from qa_front.text.question import Question, QuestionFinder

if TYPE_CHECKING:
    from spacy.language import Language


class Reading(NamedTuple):
    raw: str
    question: Question
    parse: Parse
    match_input: matching.MatchInput
    fired: list[matching.CompiledPattern]  # strongest first
    wh: int | None = None
    tree: Phrase | None = None
    head: Head | None = None
    lemma: str | None = None  # of the head word, or of the compound that it ends
    hypernyms: tuple[str, ...] = ()
    focus: int | None = None
    focus_label: FocusLabel | None = None

    @property
    def names_kind(self) -> bool:
        """Whether the answer is a kind of the focus, as it is not in "how many rivers"."""
        return self.focus is not None and self.head is not None and self.head.role != "counted"


class Reader(ABC):
    @abstractmethod
    def read(self, texts: Sequence[str]) -> Iterator[Reading | QAFrontError]:
        """A reading of each text, or the error of a rule that ran out of time on it."""

    def read_all(self, texts: Sequence[str]) -> list[Reading]:
        readings = []
        for result in self.read(texts):
            if isinstance(result, QAFrontError):
                raise result
            readings.append(result)
        return readings


def make_parser(nlp: "Language | None") -> Parser:
    if nlp is None:
        return shipped_network()
    from qa_front.parse.pipeline import SpacyParser  # importing spaCy takes longer than all of our loading

    return SpacyParser(nlp)


def make_reader(rules: Rules, lang: str = "en", nlp: "Language | None" = None) -> Reader:
    if lang == "en":
        return EnglishReader(rules, nlp)
    if nlp is not None:
        raise InputError(f"a model for the language {lang!r} uses no parse, so it takes no nlp")
    from qa_front.parse.pipeline import spacy_tokenizer

    return WordReader(rules, spacy_tokenizer(lang))


class EnglishReader(Reader):
    def __init__(self, rules: Rules, nlp: "Language | None") -> None:
        lists = {name: [word.lower() for word in words] for name, words in rules.word_lists.items()}
        self._rules = rules
        self._parser = make_parser(nlp)
        self._keeps_case = nlp is not None  # ours is shown lower case, so that case cannot change a label
        self._wh_words = frozenset(lists["wh_words"])
        self._auxiliaries = frozenset(lists["auxiliaries"])
        self._requests = frozenset(lists["requests"]) | {"know", "need"}
        self._lead_ins = frozenset(phrase.split()[-1] for phrase in lists["preambles"] + lists["requests"])
        self._finder = QuestionFinder(rules.spellings, lists)
        self._greeting = regex.compile(r"(?:\L<words>\b\W*+)++(?=\w)", regex.IGNORECASE, words=lists["politeness"])
        self._heads = HeadFinder(rules.head_table, lists)
        self._nouns = wordnet.english()

    def read(self, texts: Sequence[str]) -> Iterator[Reading | QAFrontError]:
        questions = [self._finder.find(text) for text in texts]
        parses = self._parser.parse(
            [q.words if self._keeps_case and not q.text.isupper() else q.lower for q in questions]
        )
        return (_or_error(self._read, *found) for found in zip(texts, questions, parses, strict=True))

    def _read(self, raw: str, question: Question, parse: Parse) -> Reading:
        words = question.lower
        if self._keeps_case:
            parse = parse._replace(words=words)
        wh = asking_word(parse, self._wh_words, self._lead_ins)
        tree = Projection(parse, wh).root()
        head = self._heads.find(tree, words)
        lemma = focus = focus_label = None
        hypernyms: tuple[str, ...] = ()
        forms: tuple[str, ...] = ()
        if head:
            plural = parse.tags[head.word].endswith("S")
            lemma = self._nouns.compound(words, head.word, plural=plural)
            hypernyms = self._nouns.hypernyms(lemma) if lemma else ()
            forms = names_of(words, head.word, lemma)
            focus_label = self._focus_label((*forms, *hypernyms))
            focus = head.word if names_answer(head, parse, self._requests, self._auxiliaries) else None
        about = (forms, lemma) if focus is not None else ((), None)
        seen = matching.MatchInput(self._for_regexes(question), question.words, parse, *about)
        fired = matching.fired(self._rules.patterns, seen)
        return Reading(raw, question, parse, seen, fired, wh, tree, head, lemma, hypernyms, focus, focus_label)

    def _for_regexes(self, question: Question) -> str:
        """After "Hi, ", the sentence is repeated on a line of its own, so that ^ finds its start."""
        greeting = self._greeting.match(question.sentence)
        return f"{question.text}\n{question.sentence[greeting.end() :]}" if greeting else question.text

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

    def read(self, texts: Sequence[str]) -> Iterator[Reading | QAFrontError]:
        return (_or_error(self._read, text) for text in texts)

    def _read(self, raw: str) -> Reading:
        text, _, typed = self._speller.respell(normalize(raw))
        words = self._split(text.rstrip("?!. "))
        lower = [word.lower() for word in words]
        parse = Parse(lower, ["XX"] * len(words), range(len(words)), ["ROOT"] * len(words), ["O"] * len(words))
        seen = matching.MatchInput(text, words, parse, (), None)
        question = Question(text, text, words, lower, words, typed)
        return Reading(raw, question, parse, seen, matching.fired(self._rules.patterns, seen))


def _or_error(read: Callable[..., Reading], *args: object) -> Reading | QAFrontError:
    try:
        return read(*args)
    except RuleError as error:
        return error
