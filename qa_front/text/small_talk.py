"""Tells pleasantries from content. Its words are in rules/messages.yaml."""

import re
from collections.abc import Iterable, Mapping, Sequence

WORD = re.compile(r"[^\W_]+(?:['-][^\W_]+)*")


def any_phrase(phrases: Iterable[str]) -> str:
    return "(?:" + "|".join(map(re.escape, sorted(phrases, key=len, reverse=True))) + r")(?![\w-])"


class SmallTalk:
    def __init__(self, word_lists: Mapping[str, Sequence[str]]) -> None:
        """`word_lists` are in lower case. Other languages than English have none of them."""
        cues, fillers, others, addressees = (
            word_lists.get(name, ()) for name in ("small_talk_cues", "filler_words", "small_talk_words", "addressees")
        )
        self._cue = re.compile(rf"(?<![\w'-]){any_phrase(cues)}")
        self._fillers = frozenset(fillers)
        self._beside_a_cue = self._fillers.union(others, addressees)
        self.words = self._beside_a_cue.union(WORD.findall(" ".join(cues)))

    def is_all_of(self, clause: str) -> bool:
        lower = clause.lower()
        words = WORD.findall(lower)
        if not (words and self.words.issuperset(words)):
            return False
        rest, cues = self._cue.subn("", lower)
        return self._beside_a_cue.issuperset(WORD.findall(rest)) if cues else self._fillers.issuperset(words)
