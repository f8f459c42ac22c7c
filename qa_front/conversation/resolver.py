"""Follows a conversation turn by turn, to make its latest message standalone."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from qa_front.analysis import Borrowed
from qa_front.conversation.dependence import DependenceDetector
from qa_front.conversation.discourse import Discourse
from qa_front.conversation.history import LONGEST_QUESTION, History, Said
from qa_front.conversation.model import shipped_cues, shipped_network
from qa_front.conversation.query import with_context
from qa_front.conversation.rewriter import Rewriter
from qa_front.conversation.sources import traced
from qa_front.conversation.swaps import Swaps
from qa_front.conversation.vocabulary import Vocabulary
from qa_front.errors import QAFrontError
from qa_front.parse.asking import Question
from qa_front.reading import Reader, Reading
from qa_front.rules.layers import Rules
from qa_front.rules.matching import or_error
from qa_front.text.question import MAX_CHARACTERS

_REMEMBERED = 1000  # parses, and as many states of conversations
_READ_AHEAD = 32  # messages, whose earlier turns must fit among those parses
_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class Resolution(NamedTuple):
    standalone: str
    reading: Reading  # of the standalone question
    parts: Sequence[str]  # as they were typed
    needs_context: bool
    borrowed: tuple[Borrowed, ...] = ()
    context: tuple[str, ...] = ()  # the earlier texts whose words may help a search


class Resolver:
    """What it remembers only saves time: each entry is what would be worked out again from its key."""

    def __init__(self, rules: Rules, reader: Reader) -> None:
        self._reader = reader
        self._vocabulary = Vocabulary(rules.word_lists)
        self._detector = DependenceDetector(self._vocabulary, shipped_cues())
        swaps = Swaps(rules.word_lists, self._vocabulary, reader)
        self._rewriter = Rewriter(self._vocabulary, self._detector, self._parse, swaps)
        self._network = shipped_network()
        self._parses: dict[str, Question] = {}
        self._discourses: dict[tuple[Said, ...], Discourse] = {}

    def resolve(self, messages: Sequence[tuple[str, History]]) -> list[Resolution | QAFrontError]:
        readings = self._reader.read([text for text, _ in messages])
        results: list[Resolution | QAFrontError] = []
        for start in range(0, len(messages), _READ_AHEAD):
            some = slice(start, start + _READ_AHEAD)
            pairs = list(zip(readings[some], [history.turns for _, history in messages[some]], strict=True))
            in_english = (turns for one, turns in pairs if turns and isinstance(one, Reading) and one.tree is not None)
            if earlier := [text for turns in in_english for text in self._unparsed(turns)]:
                self._parse_together(earlier, readings)
            results += [
                or_error(self._resolve, one, turns) if isinstance(one, Reading) else one for one, turns in pairs
            ]
        rewritten = {row: one for row, one in enumerate(results) if isinstance(one, Resolution) and one.borrowed}
        again = self._reader.read([one.standalone for one in rewritten.values()]) if rewritten else []
        for (row, resolution), reading in zip(rewritten.items(), again, strict=True):
            results[row] = resolution._replace(reading=reading) if isinstance(reading, Reading) else reading
        return results

    def query(self, query: str, resolution: Resolution) -> str:
        """The standalone question's query, with the words of the turns before."""
        return with_context(query, resolution.context, self._vocabulary)

    def sources(self, resolution: Resolution, history: History) -> list[Borrowed]:
        return list(traced(resolution.borrowed, history, self._vocabulary))

    def _resolve(self, reading: Reading, turns: tuple[Said, ...]) -> Resolution:
        """Its reading is still that of the message as it was typed."""
        raw, question = reading.raw, reading.question
        is_english = reading.tree is not None
        needs_context = is_english and self._detector.needs_context(question)
        if not turns:
            return Resolution(raw, reading, question.parts, needs_context)
        answer = "" if turns[-1].by_user else turns[-1].text
        if not is_english:
            last = next((turn.text for turn in reversed(turns) if turn.by_user), "")
            return Resolution(raw, reading, question.parts, needs_context, (), (last, answer))
        before = self._discourse(turns)
        text, borrowed, after = self._rewriter.rewrite(raw, question, len(turns), before, self._network)
        if len(raw) <= LONGEST_QUESTION:  # for the next turn
            _remember(self._discourses, (*turns, Said(True, raw)), after)
            _remember(self._parses, raw, question)
        # A fragment has all that it wants of the last question: "and in 2019?" must not search for 2010.
        is_completed = after is not before and after.last and after.last.change
        is_small_talk = after is before and not needs_context
        context = () if is_completed or is_small_talk else (before.last.text if before.last else "", answer)
        if not borrowed or len(text) > MAX_CHARACTERS:
            return Resolution(raw, reading, question.parts, needs_context, (), context)
        return Resolution(text, reading, question.parts, True, borrowed, context)

    def _discourse(self, turns: tuple[Said, ...]) -> Discourse:
        if not turns:
            return Discourse()
        if (known := self._discourses.get(turns)) is not None:
            return known
        after = self._rewriter.follow(turns[-1], len(turns) - 1, self._discourse(turns[:-1]), self._network)
        return _remember(self._discourses, turns, after.discourse)

    def _unparsed(self, turns: tuple[Said, ...]) -> Iterator[str]:
        """The texts that following this conversation will have to parse."""
        while turns and turns not in self._discourses:
            if (text := turns[-1].to_parse) not in self._parses:
                yield text
            turns = turns[:-1]

    def _parse_together(self, texts: Sequence[str], at_hand: Sequence[Reading | QAFrontError]) -> None:
        """That is faster than one by one. In a chat log, most are among the readings at hand."""
        wanted = set(texts)
        found = [one for one in at_hand if isinstance(one, Reading) and one.raw in wanted]
        for one in (*found, *self._reader.read(list(wanted.difference(one.raw for one in found)))):
            if isinstance(one, Reading):
                _remember(self._parses, one.raw, one.question)

    def _parse(self, text: str) -> Question:
        return self._parses.get(text) or _remember(self._parses, text, self._reader.read_all([text])[0].question)


def _remember(memory: dict[_Key, _Value], key: _Key, value: _Value) -> _Value:
    if len(memory) >= _REMEMBERED:
        memory.clear()  # needs no lock, unlike dropping only the oldest
    memory[key] = value
    return value
