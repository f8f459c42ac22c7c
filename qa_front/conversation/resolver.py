"""Follows a conversation turn by turn, to make its latest message standalone."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from qa_front.analysis import Borrowed
from qa_front.conversation.dependence import DependenceDetector
from qa_front.conversation.discourse import Discourse
from qa_front.conversation.history import LONGEST_QUESTION, History, Said
from qa_front.conversation.model import shipped_cues, shipped_network
from qa_front.conversation.query import with_history
from qa_front.conversation.rewriter import Parsed, Rewriter
from qa_front.conversation.vocabulary import Vocabulary
from qa_front.errors import QAFrontError, RuleError
from qa_front.reading import Reader, Reading
from qa_front.rules.layers import Rules
from qa_front.text.question import MAX_CHARACTERS

_REMEMBERED = 2000  # parses, and states of conversations
_Key, _Value = TypeVar("_Key"), TypeVar("_Value")


class Resolution(NamedTuple):
    reading: Reading  # of the standalone question
    parts: Sequence[str]  # as they were typed
    needs_context: bool
    borrowed: tuple[Borrowed, ...] = ()
    last_question: str = ""  # as it would stand alone
    last_answer: str = ""


class Resolver:
    """What it remembers only saves time: each entry is what would be worked out again from its key."""

    def __init__(self, rules: Rules, reader: Reader) -> None:
        self._reader = reader
        self._vocabulary = Vocabulary(rules.word_lists)
        self._detector = DependenceDetector(self._vocabulary, shipped_cues())
        self._rewriter = Rewriter(self._vocabulary, self._detector, self._parse)
        self._parses: dict[str, Parsed] = {}
        self._discourses: dict[tuple[Said, ...], Discourse] = {}

    def resolve(self, messages: Sequence[tuple[str, History]]) -> Iterator[Resolution | QAFrontError]:
        for (_, history), reading in zip(messages, self._reader.read([text for text, _ in messages]), strict=True):
            try:
                yield reading if isinstance(reading, QAFrontError) else self._resolve(reading, history)
            except RuleError as error:  # a rule ran out of time on an earlier turn
                yield error

    def _resolve(self, reading: Reading, history: History) -> Resolution:
        is_english = reading.tree is not None
        needs_context = is_english and self._detector.needs_context(reading.question)
        turns, parts = history.turns, reading.question.parts
        if not turns:
            return Resolution(reading, parts, needs_context)
        answer = "" if turns[-1].by_user else turns[-1].text
        if not is_english:
            return Resolution(
                reading, parts, False, (), next((text for by_user, text in turns[::-1] if by_user), ""), answer
            )
        before = self._discourse(turns)
        message = Parsed(reading.raw, reading.question)
        text, borrowed, after = self._rewriter.rewrite(message, len(turns), before, shipped_network())
        if len(message.raw) <= LONGEST_QUESTION and message.raw == message.raw.strip():
            _remember(self._discourses, (*turns, Said(True, message.raw)), after)
            _remember(self._parses, message.raw, message)
        last = before.question.text if before.question else ""
        if not borrowed or len(text) > MAX_CHARACTERS:
            return Resolution(reading, parts, needs_context, (), last, answer)
        placed = tuple(one._replace(turn=history.places[one.turn]) for one in borrowed)
        return Resolution(self._reader.read_all([text])[0], parts, True, placed, last, answer)

    def query(self, query: str, resolution: Resolution) -> str:
        return with_history(query, resolution.last_question, resolution.last_answer, self._vocabulary)

    def _discourse(self, turns: tuple[Said, ...]) -> Discourse:
        if not turns:
            return Discourse()
        if (known := self._discourses.get(turns)) is not None:
            return known
        before, turn = self._discourse(turns[:-1]), len(turns) - 1
        message = self._parse(turns[-1].text)
        if turns[-1].by_user:
            after = self._rewriter.rewrite(message, turn, before, shipped_network()).discourse
        else:
            after = before.after_answer(self._rewriter.mentions.find(message.question.sentences), turn)
        return _remember(self._discourses, turns, after)

    def _parse(self, text: str) -> Parsed:
        known = self._parses.get(text)
        return known or _remember(self._parses, text, Parsed(text, self._reader.read_all([text])[0].question))


def _remember(memory: dict[_Key, _Value], key: _Key, value: _Value) -> _Value:
    if len(memory) >= _REMEMBERED:
        memory.clear()  # needs no lock, unlike dropping only the oldest
    memory[key] = value
    return value
