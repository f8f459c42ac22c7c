"""Takes greetings, mentions, small talk, signatures and quoted replies off a message."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from qa_front.text.normalization import normalize

LINE_BREAK = "\n\n"  # where the pipeline ends a sentence
_WRAPPED_LINE = 55  # characters; mail programs wrap at 65 to 78
_LONGEST_SIGNATURE = 14  # words on the line of a sign-off
_LONGEST_CLAUSE = 90  # characters, of small talk
_MOST_CLAUSES = 8  # of small talk at either end

_WORD = re.compile(r"[^\W_]+(?:['-][^\W_]+)*")
_MENTION = r"(?:<[@!#][^>\s]+>|@[\w.-]*\w)"
_SMILEY = r"(?::[a-z_+1]+:(?!\w)|[:;]-?[()DP](?!\w))"
_NAME = r"(?-i:[A-Z][\w'-]*\.?|of|at|from|the)"
_PAUSE = r"(?:[,.!?:;\]]+(?:\s+|$)|\s+[-–—|]+\s+|\n+|$)"
_REPLY = r"on .{4,120} wrote:$|[-_=]{2,}$"
_HAS_CLAUSES = re.compile(r"[,.!?] |\n")
_FIRST_CLAUSE = re.compile(rf"([^\n]{{1,{_LONGEST_CLAUSE}}}?)(?:{_PAUSE}(?:but )?| but )")
_LAST_CLAUSE = re.compile(rf"(?:(?<=[.!?])\s+|(?<=\w),\s+|\n+)([^\n,.!?]{{1,{_LONGEST_CLAUSE}}}[,.!?]*)$")
_LAST_NAME = re.compile(r"(?:(?<=\?)\n+|(?:(?<=[.!?])\s|\n)\s*[-–—~]+ ?)(?:[A-Z][a-z'-]*\.? ?){1,3}$")
_LAST_MENTIONS = re.compile(rf"(?:(?:(?<=[.!?])| /?cc:?)(?:\s+{_MENTION})+|\s*{_SMILEY})$")
_SUBJECT = re.compile(r"subject:", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^(?:\d[.)]|[-*•]) +")
_INLINE_NUMBER = re.compile(r"(?:^|(?<=\s))[1-9][.)] (?=\D)")
_ERROR = re.compile(r"Error\b|Exception\b|ERROR|FATAL|\b(?:error|fatal|warning):")  # pasted as a quote
_POSTSCRIPT = re.compile(r"\n+p\.?s\b[.:]* *", re.IGNORECASE)
_QUOTED_LINE = re.compile(r">|\S+ (?:said|wrote):$")


class Unwrapped(NamedTuple):
    opening: str  # what was taken off the start
    body: str


def any_phrase(phrases: Iterable[str]) -> str:
    return "(?:" + "|".join(map(re.escape, sorted(phrases, key=len, reverse=True))) + r")(?![\w-])"


class Unwrapper:
    """Its words are in rules/messages.yaml."""

    def __init__(self, word_lists: Mapping[str, Sequence[str]]) -> None:
        def any_of(*names: str) -> str:
            return any_phrase(phrase for name in names for phrase in word_lists[name])

        def compiled(pattern: str) -> re.Pattern[str]:
            return re.compile(pattern, re.IGNORECASE)

        greeting, addressee, wh = any_of("greeting_words"), any_of("addressees", "wake_words"), any_of("wh_words")
        opens = any_of("wh_words", "auxiliaries", "requests", "clause_subjects", "filler_words", "greeting_words")
        self._address = compiled(
            rf"\.?{_MENTION}[,:]?\s+(?!{any_of('after_code_with_at')})"  # "@sam", but not "@Override vs"
            rf"|{greeting}(?:,? (?:{addressee}|{_MENTION}|(?!{opens}){_NAME})){{0,5}}"
            rf"(?<!\b[MD]r)(?<!\bMrs)(?<!\bMs)(?<!\bProf)(?:{_PAUSE}| {_SMILEY} )"  # "Dear Dr. Rao,"
            rf"|{greeting} (?!{opens})[\w.-]+(?:,\s+|[!\n]\s*| (?={wh}))"  # "hey sam what"
            rf"|{greeting}(?: {addressee}| {_MENTION})* (?={opens})"  # "hi all is it", but not "hello kitty"
            rf"|(?:{greeting}|{any_of('filler_words')}) {any_of('wake_words')},? "
            rf"|{any_of('wake_words', 'given_names')}(?:[,:!]\s+| - | (?={wh}|{any_of('filler_words')}))"
            rf"|(?:{any_of('filler_words')} )+(?={wh})"
            rf"|{any_of('self_introductions')}(?: [\w'-]+){{1,2}}?(?:{_PAUSE}| and )"
        )
        self._named = re.compile(r"(?:[A-Z][a-z]+ ?){1,2}[,-]\n+|[A-Z][a-z]+ from(?: \w+){1,3} here[.,!]\s+")
        self._cue = compiled(rf"(?<![\w'-]){any_of('small_talk_cues')}")
        self._fillers = frozenset(word_lists["filler_words"])
        self._small_talk = self._fillers.union(word_lists["small_talk_words"], word_lists["addressees"])
        openings = ("greeting_words", "wake_words", "given_names", "small_talk_cues")
        self._first_words = self._small_talk.union(
            phrase.split()[0] for name in openings for phrase in word_lists[name]
        )
        self._footer = compiled(rf"{_REPLY}|[- ]*{any_of('footer_openings')}")
        self._header = compiled(rf"{any_of('mail_headers')}: (?!.*\?$)")
        self._sign_off = compiled(
            rf"(?:(?<=[.!?])\s+|\n+)[-–—]? ?{any_of('sign_offs')}"
            rf"(?: {any_of('small_talk_words')})*(?:[,!.]|\n|$| (?=[-–—]|(?-i:[A-Z])))"
            rf"|(?<=[.!?]) {any_of('footer_openings')}(?<!:)"
        )
        self._goes_on = compiled(rf"(?<![\w'-]){any_of('wh_words', 'auxiliaries')} |\bi\b|\bmy |n't")
        self._plea = compiled(rf"(?<!your )(?<!the )(?<!any )\b{any_of('cries_for_help')}\W*$")
        self._asks = compiled(any_of("wh_words", "auxiliaries"))
        self._unfinished = frozenset(word_lists["unfinished_after"])
        self._thanks = frozenset(phrase.split()[0] for phrase in word_lists["unpunctuated_closings"])
        self._closing = compiled(rf" {any_of('unpunctuated_closings')}")

    def unwrap(self, message: str) -> Unwrapped:
        """A message that holds nothing else keeps its last greeting or pleasantry."""
        lines = list(filter(None, map(normalize, message.splitlines())))
        text = self._own_text(lines) if len(lines) > 1 else "".join(lines)
        if "2. " in text or "2) " in text:
            text = _without_numbering(text)
        start = self._end_of_opening(text)
        letter = _POSTSCRIPT.split(text[start:], 1) if len(lines) > 1 else [text[start:]]
        body = LINE_BREAK.join(map(self._without_closing, letter))
        if start and self.is_small_talk(body):  # "Is anyone there? Thanks, Sam"
            return Unwrapped("", self._without_closing(text))
        return Unwrapped(text[:start], body)

    def is_small_talk(self, clause: str) -> bool:
        rest, cues = self._cue.subn("", clause)
        words = _WORD.findall(rest.lower())
        return self._small_talk.issuperset(words) if cues else bool(words) and self._fillers.issuperset(words)

    def _own_lines(self, lines: list[str]) -> list[str]:
        """Without a mail's headers, quoted lines and footer. A message with nothing above its quote is the quote."""
        own: list[str] = []
        has_sender = any(line[:5].lower() == "from:" for line in lines)
        for line in lines:
            is_footer = self._footer.match(line)
            if is_footer and any(map(self._says_something, own)):
                break
            is_header = has_sender and self._header.match(line)
            if not (is_footer or is_header) and (not _QUOTED_LINE.match(line) or (own and _ERROR.search(line))):
                own.append(_LIST_NUMBER.sub("", line.lstrip("> ")))
        return list(filter(None, own)) or lines

    def _says_something(self, line: str) -> bool:
        return not (_SUBJECT.match(line) or self._address.fullmatch(line) or self.is_small_talk(line))

    def _own_text(self, lines: list[str]) -> str:
        """A line break ends a sentence, unless a mail program put it there."""
        own = self._own_lines(lines)
        text = own[0]
        for before, line in pairwise(own):
            is_long = len(before) >= _WRAPPED_LINE and before[-1] not in ".?!:"
            runs_on = before.rpartition(" ")[2] in self._unfinished or (is_long and not self._asks.match(line))
            text += (" " if runs_on and line[0].islower() else LINE_BREAK) + line
        return text

    def _end_of_opening(self, text: str) -> int:
        at = 0
        for _ in range(_MOST_CLAUSES):
            first = _WORD.match(text, at)
            found = self._named.match(text, at)
            if not found and (not first or first[0].lower() in self._first_words):
                found = self._address.match(text, at)
                if not found and (clause := _FIRST_CLAUSE.match(text, at)) and clause.end() < len(text):
                    found = clause if self.is_small_talk(clause[1]) else None
            if not found or not _WORD.search(text, found.end()):
                break
            at = found.end()
        return at

    def _without_closing(self, text: str) -> str:
        has_clauses = _HAS_CLAUSES.search(text)
        if has_clauses:
            text = self._without_signature(text)
        if "@" in text or ":" in text or ";" in text:
            text = _without_match(text, _LAST_MENTIONS)
        for _ in range(_MOST_CLAUSES if has_clauses else 0):
            clause = _LAST_CLAUSE.search(text, max(0, len(text) - _LONGEST_CLAUSE))
            # A plea for help tells the models that something is wrong.
            if not clause or not self.is_small_talk(clause[1]) or self._plea.search(clause[1]):
                break
            text = text[: clause.start()] + ("?" if clause[0][0] == "," and clause[1][-1] == "?" else "")
        return self._without_run_on_thanks(text)

    def _without_signature(self, text: str) -> str:
        for sign_off in self._sign_off.finditer(text):
            rest = text[sign_off.end() :]
            line = rest.partition("\n")[0]
            if "?" not in rest and len(line.split()) <= _LONGEST_SIGNATURE and not self._goes_on.search(line):
                return text[: sign_off.start()]
        return _without_match(text, _LAST_NAME)

    def _without_run_on_thanks(self, text: str) -> str:
        """As in "who wrote it thanks", but not in "how do you say thanks"."""
        if self._thanks.isdisjoint(text[-_LONGEST_CLAUSE:].lower().rstrip(".!?").replace(",", "").split()):
            return text
        for closing in self._closing.finditer(text, max(0, len(text) - _LONGEST_CLAUSE)):
            before, rest = text[: closing.start()], text[closing.end() :]
            is_signed = rest[:1] in (",", "!") and len(rest.split()) <= 3 and rest.istitle()
            ends_clause = " " in before and before.rpartition(" ")[2].lower() not in self._unfinished
            if ends_clause and (is_signed or self.is_small_talk(f"thanks {rest}")) and not self._plea.search(rest):
                return before + "?" * rest.endswith("?")
        return text


def _without_numbering(text: str) -> str:
    """ "1. why 2. when" as two sentences."""
    numbers = [item[0] for item in _INLINE_NUMBER.findall(text)]
    is_list = len(numbers) > 1 and numbers == list("123456789"[: len(numbers)])
    return LINE_BREAK.join(filter(None, map(str.strip, _INLINE_NUMBER.split(text)))) if is_list else text


def _without_match(text: str, ending: re.Pattern[str]) -> str:
    found = ending.search(text, max(1, len(text) - _LONGEST_CLAUSE))
    return text[: found.start()] if found else text
