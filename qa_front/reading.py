"""Everything that the parser and the rules find in a question, before any model weighs it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from qa_front import wordnet
from qa_front.errors import InputError, QAFrontError, RuleError
from qa_front.head import Head, HeadFinder
from qa_front.parse import Parse, Parser
from qa_front.parse.network import shipped_network
from qa_front.phrases import BE, Phrase, Projection, asking_word
from qa_front.question import Question, QuestionFinder
from qa_front.rules import matching
from qa_front.rules.layers import FocusLabel, Rules
from qa_front.text import Speller, normalize

if TYPE_CHECKING:
    from spacy.language import Language

_COMPARISONS = frozenset({"vs", "vs.", "versus"})


class Reading(NamedTuple):
    raw: str
    question: Question
    parse: Parse
    fired: list[matching.Pattern]  # strongest first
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
    def read(self, texts: Sequence[str]) -> list[Reading | QAFrontError]:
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
        self._lead_ins = frozenset(phrase.split()[-1] for phrase in lists["preambles"] + lists["requests"])
        self._finder = QuestionFinder(rules.spellings, lists)
        self._heads = HeadFinder(rules.head_table, lists)
        self._nouns = wordnet.english()

    def read(self, texts: Sequence[str]) -> list[Reading | QAFrontError]:
        questions = [self._finder.find(text) for text in texts]
        parses = self._parser.parse(
            [q.words if self._keeps_case and not q.text.isupper() else q.lower for q in questions]
        )
        return [_or_error(self._read, *found) for found in zip(texts, questions, parses, strict=True)]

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
            forms = _forms(words, head.word, lemma)
            focus_label = self._focus_label((*forms, *hypernyms))
            focus = head.word if _names_answer(head, parse) else None
        about = (forms, hypernyms) if focus is not None else ((), ())
        fired = matching.fired(self._rules.patterns, question.text, question.words, parse, *about)
        return Reading(raw, question, parse, fired, wh, tree, head, lemma, hypernyms, focus, focus_label)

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

    def read(self, texts: Sequence[str]) -> list[Reading | QAFrontError]:
        return [_or_error(self._read, text) for text in texts]

    def _read(self, raw: str) -> Reading:
        text, _, typed = self._speller.respell(normalize(raw))
        words = self._split(text.rstrip("?!. "))
        lower = [word.lower() for word in words]
        parse = Parse(lower, ["XX"] * len(words), range(len(words)), ["ROOT"] * len(words), ["O"] * len(words))
        fired = matching.fired(self._rules.patterns, text, words, parse, (), ())
        return Reading(raw, Question(text, text, words, lower, words, typed), parse, fired)


def _or_error(read: Callable[..., Reading], *args: object) -> Reading | QAFrontError:
    try:
        return read(*args)
    except RuleError as error:
        return error


def _forms(words: Sequence[str], noun: int, lemma: str | None) -> tuple[str, ...]:
    """The names under which a rule may list a noun, longest first: "order_numbers", "order_number", "numbers"..."""
    word = words[noun]
    singular = (lemma or word.removesuffix("s")).rpartition("_")[2]
    forms: tuple[str, ...] = (word, singular, word.removesuffix("s")) if not lemma else (word, singular)
    prefix = ""
    for modifier in words[max(0, noun - 2) : noun][::-1]:
        prefix = f"{modifier}_{prefix}"
        forms = (prefix + word, prefix + singular, *forms)
    return forms


def _names_answer(head: Head, parse: Parse) -> bool:
    words, tags, heads, deps, _ = parse
    at = head.word
    if head.role == "equated":  # "what is a tannin" asks what the noun means
        return not (at == len(words) - 1 and words[at - 1] in ("a", "an", "is", "are", "'s") and tags[at - 1] != "POS")
    if head.role == "topic":  # of a full sentence, only "this METAL" and "the CAPITAL of Peru is" name the answer
        is_sentence = any(
            dep.startswith("nsubj") and tags[i] != "PRP" and deps[heads[i]] == "ROOT" for i, dep in enumerate(deps)
        )
        is_open = words[-1] in BE and deps[at].startswith("nsubj")
        return (
            len(words) > 1
            and _COMPARISONS.isdisjoint(words)
            and (not is_sentence or is_open or "this" in words[max(0, at - 2) : at] or len(words) < 6)
        )
    return head.role != "argument"
