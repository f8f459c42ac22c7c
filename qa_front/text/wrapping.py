"""Takes greetings, mentions, small talk, signatures and quoted replies off a message."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from qa_front.text.normalization import normalize
from qa_front.text.small_talk import WORD, SmallTalk, any_phrase

LINE_BREAK = "\n\n"  # where the pipeline ends a sentence
_WRAPPED_LINE = 55  # characters; mail programs wrap at 65 to 78
_LONGEST_SIGNATURE = 14  # words on the line of a sign-off
_LONGEST_CLAUSE = 90  # characters, of small talk
_MOST_CLAUSES = 8  # of small talk at either end

_MENTION = r"(?:<[@!#][^>\s]+>|@[\w.-]*\w)"
_SMILEY = r"(?::[a-z_+1]+:(?!\w)|[:;]-?[()DP](?!\w))"
_SPEAKER = r"\[\d\d?:\d\d[^\]\n]{0,8}\] (?:<[^>\s]+> |(?-i:[A-Z][a-z]+)(?: [\w'-]+)?: )"  # in a pasted chat
_NAME = r"(?-i:[A-Z][\w'-]*\.?|of|at|from|the)"
_PAUSE = r"(?:[,.!?:;\]]+(?:\s+|$)|\s+[-–—|]+\s+|\n+|$)"
_REPLY = r"on .{4,120} wrote:$|[-_=]{2,}$"
_HAS_CLAUSES = re.compile(r"[,.!?] |\n")
_LAST_CLAUSE = re.compile(rf"(?:(?<=[.!?])\s+|(?<=\w),\s+|\n+)([^\n,.!?]{{1,{_LONGEST_CLAUSE}}}[,.!?]*)$")
_LAST_BRACKETS = re.compile(rf"\s+\(([^()\n]{{1,{_LONGEST_CLAUSE}}})\)\.?$")
_LAST_NAME = re.compile(r"(?:(?<=\?)\n+|(?:(?<=[.!?])\s|\n)\s*[-–—~]+ ?)(?:[A-Z][a-z'-]*\.? ?){1,3}$")
_LAST_MENTIONS = re.compile(rf"(?:(?:(?<=[.!?])| /?cc:?)(?:\s+{_MENTION})+|\s*{_SMILEY})$")
_SUBJECT = re.compile(r"subject:", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^(?:\d[.)]|[-*•]) +")
_INLINE_NUMBER = re.compile(r"(?:^|(?<=\s))[1-9][.)] (?=\D)")
_POSTSCRIPT = re.compile(r"\n+p\.?s\b[.:]* *", re.IGNORECASE)
_FENCED_CODE = re.compile(r"```(?:[\w+#-]*[ \r]*\n)?(.*?)```", re.DOTALL)
_LIKE_A_SENTENCE_END = re.compile(r"(?<![?!.])[?!.]+(?=\s)")
_QUOTED_LINE = re.compile(r">|\S+ (?:said|wrote):$")


class Unwrapped(NamedTuple):
    opening: str  # what was taken off the start
    body: str


class Unwrapper:
    """Its words are in rules/messages.yaml."""

    def __init__(self, word_lists: Mapping[str, Sequence[str]]) -> None:
        def any_of(*names: str) -> str:
            return any_phrase(phrase for name in names for phrase in word_lists[name])

        def compiled(pattern: str) -> re.Pattern[str]:
            return re.compile(pattern, re.IGNORECASE)

        greeting, addressee, wh = any_of("greeting_words"), any_of("addressees", "wake_words"), any_of("wh_words")
        opens = any_of("wh_words", "auxiliaries", "requests", "clause_subjects", "filler_words", "greeting_words")
        after_no_title = "".join(rf"(?<!\b{re.escape(title)})" for title in word_lists["titles_before_a_name"])
        self._address = compiled(
            rf"{_SMILEY}\s+|{_SPEAKER}"
            rf"|\.?{_MENTION}[,:]?\s+(?!{any_of('after_code_with_at')})"  # "@sam", but not "@Override vs"
            rf"|{greeting}(?:,? (?:{addressee}|{_MENTION}|(?!{opens}){_NAME})){{0,5}}"
            rf"{after_no_title}(?:{_PAUSE}| {_SMILEY} )"  # "Dear Dr. Rao,"
            rf"|{greeting} (?!{opens})[\w.-]+(?:,\s+|[!\n]\s*| (?={wh}))"  # "hey sam what"
            rf"|{greeting}(?: {addressee}| {_MENTION})* (?={opens})"  # "hi all is it", but not "hello kitty"
            rf"|(?:{greeting}|{any_of('filler_words')}) {any_of('wake_words')},? "
            rf"|(?={greeting}|{any_of('filler_words')}){any_of('wake_words')} "  # "ok google"
            rf"|{any_of('wake_words', 'given_names')}(?:[,:!]\s+| - | (?={wh}|{any_of('filler_words')}))"
            rf"|(?:{any_of('filler_words')} )+(?={wh})"
            rf"|{any_of('self_introductions')}(?: [\w'-]+){{1,2}}?(?:{_PAUSE}| and )"
        )
        self._named = re.compile(r"(?:[A-Z][a-z]+ ?){1,2}[,-]\n+|[A-Z][a-z]+ from(?: \w+){1,3} here[.,!]\s+")
        self.small_talk = SmallTalk(word_lists)
        openings = (phrase for name in ("greeting_words", "wake_words", "given_names") for phrase in word_lists[name])
        self._first_words = self.small_talk.words.union(phrase.split()[0] for phrase in openings)
        contrast = any_of("words_after_an_apology")
        self._first_clause = re.compile(rf"([^\n]{{1,{_LONGEST_CLAUSE}}}?)(?:{_PAUSE}(?:{contrast} )?| {contrast} )")
        self._error = compiled(rf"(?-i:(?:Error|Exception)\b|ERROR|FATAL)|\b{any_of('log_levels')}:")
        self._footer = compiled(rf"{_REPLY}|[- ]*{any_of('footer_openings')}")
        self._header = compiled(rf"{any_of('mail_headers')}: (?!.*\?$)")
        self._field = compiled(rf"\s(?=(?-i:[A-Z])){any_of('form_fields')}:\s")
        self._glued_stop = compiled(rf"\.(?<=[a-z]{{2}}\.)(?={any_of('openings_after_a_glued_stop')} )")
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
        if _SUBJECT.match(message):
            message = self._field.sub("\n", message, count=1)
        lines = list(filter(None, map(normalize, _FENCED_CODE.sub(_on_one_line, message).splitlines())))
        text = self._glued_stop.sub(". ", self._own_text(lines) if len(lines) > 1 else "".join(lines))
        if "2. " in text or "2) " in text:
            text = _without_numbering(text)
        start = self._end_of_opening(text)
        letter = _POSTSCRIPT.split(text[start:], 1) if len(lines) > 1 else [text[start:]]
        body = LINE_BREAK.join(map(self._without_closing, letter))
        if start and self.small_talk.is_all_of(body):  # "Is anyone there? Thanks, Sam"
            return Unwrapped("", self._without_closing(text))
        return Unwrapped(text[:start], body)

    def _own_lines(self, lines: list[str]) -> list[str]:
        """Without a mail's headers, quoted lines and footer. A message with nothing above its quote is the quote."""
        own: list[str] = []
        has_sender = any(line[:5].lower() == "from:" for line in lines)
        for line in lines:
            is_footer = self._footer.match(line)
            if is_footer and any(map(self._says_something, own)):
                break
            is_header = has_sender and self._header.match(line)
            if not (is_footer or is_header) and (not _QUOTED_LINE.match(line) or (own and self._error.search(line))):
                own.append(_LIST_NUMBER.sub("", line.lstrip("> ")))
        return list(filter(None, own)) or lines

    def _says_something(self, line: str) -> bool:
        return not (_SUBJECT.match(line) or self._address.fullmatch(line) or self.small_talk.is_all_of(line))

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
            first = WORD.match(text, at)
            found = self._named.match(text, at)
            if not found and (not first or first[0].lower() in self._first_words):
                found = self._address.match(text, at)
                if not found and (clause := self._first_clause.match(text, at)) and clause.end() < len(text):
                    found = clause if self.small_talk.is_all_of(clause[1]) else None
            if not found or not WORD.search(text, found.end()):
                break
            at = found.end()
        return at

    def _without_closing(self, text: str) -> str:
        if ")" in text[-2:] and (aside := _LAST_BRACKETS.search(text)) and self._is_pleasantry(aside[1]):
            text = text[: aside.start()]
        has_clauses = _HAS_CLAUSES.search(text)
        if has_clauses:
            text = self._without_signature(text)
        if "@" in text or ":" in text or ";" in text:
            text = _without_match(text, _LAST_MENTIONS)
        for _ in range(_MOST_CLAUSES if has_clauses else 0):
            clause = _LAST_CLAUSE.search(text, max(0, len(text) - _LONGEST_CLAUSE))
            if not clause or not self._is_pleasantry(clause[1]):
                break
            text = text[: clause.start()] + ("?" if clause[0][0] == "," and clause[1][-1] == "?" else "")
        return self._without_run_on_thanks(text)

    def _is_pleasantry(self, clause: str) -> bool:
        """A plea for help is none: it tells the models that something is wrong."""
        return self.small_talk.is_all_of(clause) and not self._plea.search(clause)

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
            is_pleasant = not self._plea.search(rest) if is_signed else self._is_pleasantry(f"thanks {rest}")
            if ends_clause and is_pleasant:
                return before + "?" * rest.endswith("?")
        return text


def _on_one_line(fenced: re.Match[str]) -> str:
    """A block of code is one sentence, whatever marks it holds. Fences within a line only quote."""
    if "\n" not in fenced[0]:
        return f"`{fenced[1]}`"
    return f"\n{' '.join(_LIKE_A_SENTENCE_END.sub(' ', fenced[1]).split())}\n"


def _without_numbering(text: str) -> str:
    """ "1. why 2. when" as two sentences."""
    numbers = [item[0] for item in _INLINE_NUMBER.findall(text)]
    is_list = len(numbers) > 1 and numbers == list("123456789"[: len(numbers)])
    return LINE_BREAK.join(filter(None, map(str.strip, _INLINE_NUMBER.split(text)))) if is_list else text


def _without_match(text: str, ending: re.Pattern[str]) -> str:
    found = ending.search(text, max(1, len(text) - _LONGEST_CLAUSE))
    return text[: found.start()] if found else text
