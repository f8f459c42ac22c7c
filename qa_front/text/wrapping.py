"""Takes greetings, mentions, small talk, signatures and quoted replies off a message."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from qa_front.text.normalization import normalize

LINE_BREAK = "\n\n"  # where the pipeline ends a sentence
_WRAPPED_LINE = 55  # characters; mail programs wrap at 65 to 78
_LONGEST_SIGNATURE = 14  # words on the line of a sign-off
_MOST_CLAUSES = 8  # of small talk at either end
_WORD = re.compile(r"[^\W_]+(?:['-][^\W_]+)*")
_PAUSE = r"(?:[,.!?:;]+(?:\s+|$)|\s+[-–—|]+\s+|\n+|$)"
_HAS_CLAUSES = re.compile(r"[,.!?] |\n")
_CLAUSE = re.compile(rf"([^\n]{{1,90}}?){_PAUSE}")
_LAST_CLAUSE = re.compile(r"(?:(?<=[.!?])\s+|(?<=\w),\s+|\n+)((?:[^\n,.!?]){1,90}[,.!?]*)$")
_MENTION = r"(?:<[@!#][^>\s]+>|@[\w.-]*\w)"
_NAME = r"(?-i:(?:[A-Z][\w'-]*\.?|of|at|from|the))"
_REPLY = r"on .{4,120} wrote:$|[-_=]{2,}$"
_NAME_LINE = re.compile(r"(?:(?<=[?])\n+|(?<=[.!?])\s+[-–—~]+ ?)(?:[A-Z][a-z'-]*\.? ?){1,3}$")


class Unwrapped(NamedTuple):
    opening: str  # what was taken off the start
    body: str


def any_phrase(phrases: Iterable[str]) -> str:
    return "(?:" + "|".join(map(re.escape, sorted(phrases, key=len, reverse=True))) + r")(?![\w-])"


class Unwrapper:
    def __init__(self, word_lists: Mapping[str, Sequence[str]]) -> None:
        def any_of(*names: str) -> str:
            return any_phrase(phrase for name in names for phrase in word_lists[name])

        def compiled(pattern: str) -> re.Pattern[str]:
            return re.compile(pattern, re.IGNORECASE)

        greeting, addressee, wh = any_of("greeting_words"), any_of("addressees", "wake_words"), any_of("wh_words")
        opens = any_of(
            "wh_words",
            "auxiliaries",
            "requests",
            "clause_subjects",
            "small_talk_cues",
            "filler_words",
            "greeting_words",
        )
        called = rf"(?:{addressee}|{_MENTION}|(?!{opens}){_NAME})"
        self._address = compiled(
            rf"(?:{_MENTION}[,:]?\s+(?!(?:vs|annotation|decorator|not|in)\b)"
            rf"|{greeting}(?:,? {called}){{0,5}}(?<![MD]r)(?<!Mrs)(?<!Ms)(?<!Prof){_PAUSE}"
            rf"|{greeting} (?!{opens})[\w.-]+(?:,\s+|[!\n]\s*| (?={wh}))"
            rf"|{greeting}(?: {addressee}| {_MENTION})* (?={opens})"
            rf"|(?:hey|hi|ok|okay) {any_of('wake_words')},? "
            rf"|{any_of('wake_words', 'given_names')}(?:[,:!]\s+| (?={wh}))"
            rf"|{any_of('self_introductions')}(?: [\w'-]+){{1,2}}?(?:{_PAUSE}| and ))"
        )
        self._cue = compiled(rf"(?<![\w'-]){any_of('small_talk_cues')}")
        self._fillers = frozenset(word_lists["filler_words"])
        self._small_talk = self._fillers.union(word_lists["small_talk_words"])
        openings = (
            "greeting_words",
            "wake_words",
            "given_names",
            "small_talk_cues",
            "small_talk_words",
            "filler_words",
        )
        self._first_words = frozenset(phrase.split()[0] for name in openings for phrase in word_lists[name])
        self._footer = compiled(rf"{_REPLY}|[- ]*{any_of('footer_openings')}")
        self._sign_off = compiled(
            rf"(?:(?<=[.!?])\s+|\n+)[-–—]? ?(?:{any_of('sign_offs')}(?:[,!.]|\n|$| (?=[-–—]|{_NAME}))"
            rf"|{any_of('footer_openings')})"
        )
        self._goes_on = compiled(rf"(?<![\w'-]){any_of('wh_words', 'auxiliaries')}(?:n't)? |\bi\b|\bmy (?!i)|\?|n't")
        self._asks = compiled(any_of("wh_words", "auxiliaries"))
        self._unfinished = frozenset(word_lists["stop_words"]) - {"it", "this", "that", "me", "you", "there", "them"}
        self._last_mention = compiled(rf"(?<=[.!?])(?:\s+(?:cc:? )?{_MENTION})+$")

    def unwrap(self, message: str) -> Unwrapped:
        """A message that holds nothing else keeps its last greeting or pleasantry."""
        lines = list(filter(None, map(normalize, message.splitlines())))
        text = self._own_text(lines) if len(lines) > 1 else "".join(lines)
        start = self._end_of_opening(text)
        body = self._without_closing(text[start:])
        if start and self.is_small_talk(body):  # "Is anyone there? Thanks, Sam"
            return Unwrapped("", self._without_closing(text))
        return Unwrapped(text[:start], body)

    def is_small_talk(self, clause: str) -> bool:
        rest, cues = self._cue.subn("", clause)
        words = _WORD.findall(rest.lower())
        return self._small_talk.issuperset(words) if cues else bool(words) and self._fillers.issuperset(words)

    def _own_text(self, lines: list[str]) -> str:
        """Without quoted lines and footers. A line break ends a sentence, unless a mail program put it there."""
        end = next((i for i in range(1, len(lines)) if self._footer.match(lines[i])), len(lines))
        own = [line for line in lines[:end] if line[0] != ">" and not self._footer.match(line)]
        own = own or [line for line in lines if line[0] != ">" and not self._footer.match(line)] or lines
        text = own[0]
        for before, line in pairwise(own):
            is_long = len(before) >= _WRAPPED_LINE and before[-1] not in ".?!:" and line[0].islower()
            runs_on = before.rpartition(" ")[2] in self._unfinished or (is_long and not self._asks.match(line))
            text += (" " if runs_on and line[0].islower() else LINE_BREAK) + line
        return text

    def _end_of_opening(self, text: str) -> int:
        at = 0
        for _ in range(_MOST_CLAUSES):
            first = _WORD.match(text, at)
            if first and first[0].lower() not in self._first_words:
                break
            found = self._address.match(text, at)
            if not found and (clause := _CLAUSE.match(text, at)) and clause.end() < len(text):
                found = clause if self.is_small_talk(clause[1]) else None
            if not found or not _WORD.search(text, found.end()):
                break
            at = found.end()
        return at

    def _without_closing(self, text: str) -> str:
        if not _HAS_CLAUSES.search(text):
            return text
        for sign_off in self._sign_off.finditer(text):
            rest = text[sign_off.end() :]
            line = rest.partition("\n")[0]
            if "?" not in rest and len(line.split()) <= _LONGEST_SIGNATURE and not self._goes_on.search(line):
                text = text[: sign_off.start()]
                break
        text = self._last_mention.sub("", _NAME_LINE.sub("", text))
        for _ in range(_MOST_CLAUSES):
            clause = _LAST_CLAUSE.search(text, max(0, len(text) - 100))
            # A plea for help tells the models that something is wrong.
            if (
                not clause
                or not self.is_small_talk(clause[1])
                or clause[1].lower().rstrip(".!?").endswith(("help", "help me"))
            ):
                break
            text = text[: clause.start()] + ("?" if clause[0][0] == "," and clause[1][-1] == "?" else "")
        return text
