"""Changes to the sentences of a message."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from qa_front.parse import Sentence

_LAST_WORD = re.compile(r"\w*\W?$")
_LONGEST_WORD = 40  # characters


class Edit(NamedTuple):
    start: int  # characters of the sentence's text
    end: int
    text: str

    def overlaps(self, others: Iterable["Edit"]) -> bool:
        return any(self.start < other.end and other.start < self.end for other in others)


def edited(text: str, edits: Iterable[Edit]) -> str:
    for start, end, new in sorted(edits, reverse=True):
        text = text[:start] + new + text[end:]
    return text


def edited_message(raw: str, sentences: Sequence[Sentence], edits: Mapping[int, Sequence[Edit]]) -> str:
    """The message as it was typed, but for the edits of each sentence.

    The sentences have been respelled and have lost their greeting. Where that leaves the place of an edit in doubt,
    they stand in for the message.
    """
    read, moved = "", []
    for number, sentence in enumerate(sentences):
        moved += [Edit(len(read) + start, len(read) + end, new) for start, end, new in edits.get(number, ())]
        read += sentence.text + (" " if sentence.text.endswith((".", "?", "!")) else "\n")
    found = list(filter(None, (_in_raw(edit, read, raw) for edit in moved)))
    return edited(raw, found) if len(found) == len(moved) else edited(read, moved).rstrip()


def _in_raw(edit: Edit, read: str, raw: str) -> Edit | None:
    """An edit is known by the words that it replaces or follows, if both texts have those equally often."""
    start, end, new = edit
    anchor = read[start:end] or _LAST_WORD.findall(read, max(0, end - _LONGEST_WORD), end)[0]
    ours, theirs = _ends(anchor, read), _ends(anchor, raw)
    if len(ours) != len(theirs) or end not in ours:
        return None
    shift = theirs[ours.index(end)] - end
    return Edit(start + shift, end + shift, new)


def _ends(words: str, text: str) -> list[int]:
    """Of each occurrence that is not inside a longer word."""
    ends, end = [], 0
    while words and (start := text.find(words, end)) >= 0:
        end = start + len(words)
        if not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()):
            ends.append(end)
    return ends


def characters(sentence: Sentence, start: int, end: int) -> tuple[int, int]:
    """Where the words from `start` up to `end` lie in the sentence's text."""
    return sentence.offsets[start], sentence.offsets[end - 1] + len(sentence.words[end - 1])


def text_of(sentence: Sentence, start: int, end: int) -> str:
    return sentence.text[slice(*characters(sentence, start, end))]


def insertion(sentence: Sentence, after: int, text: str) -> Edit:
    """After so many words."""
    at = characters(sentence, after - 1, after)[1]
    return Edit(at, at, text)
