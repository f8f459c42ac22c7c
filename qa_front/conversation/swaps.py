"""Fragments whose place in the last question is not in doubt: a range of numbers, and a platform."""

import re

from qa_front.analysis import Constraint
from qa_front.conversation.edits import Edit, characters, insertion
from qa_front.conversation.fragments import Fragment
from qa_front.conversation.spans import action, noun_phrases
from qa_front.conversation.vocabulary import Vocabulary
from qa_front.parse import Sentence
from qa_front.ranges.finder import ConstraintFinder
from qa_front.ranges.tables import WordLists
from qa_front.reading import Reader

_AMOUNT = re.compile(r"[$€£¥]?\d+(?:[.,]\d+)*")


class Swaps:
    def __init__(self, word_lists: WordLists, vocabulary: Vocabulary, reader: Reader) -> None:
        self._finder = ConstraintFinder(word_lists)
        self._vocabulary = vocabulary
        self._reader = reader

    def edit(self, fragment: Fragment, last: Sentence) -> Edit | None:
        """Of the last question."""
        if fragment.form in ("wh", "condition") or not last.words:
            return None
        return self._range(fragment, last) or self._platform(fragment, last)

    def _range(self, fragment: Fragment, last: Sentence) -> Edit | None:
        """A range replaces the one in the same unit, and is added where there is none."""
        text = fragment.text
        if "CD" not in fragment.sentence.parse.tags or fragment.profile.category == "year":
            return None
        if _AMOUNT.fullmatch(text):
            return self._amount(text, last)
        new = next((found for found in self._ranges(text) if found.text == text), None)
        if not new:
            return None
        ranges = self._ranges(last.text)
        alike = [old for old in ranges if old.unit == new.unit] or [
            old for old in ranges if not (old.unit and new.unit)
        ]
        if not alike:
            return insertion(last, len(last.words), f" and {text}" if ranges else f" {text}")
        start = last.text.rindex(alike[-1].text)
        return Edit(start, start + len(alike[-1].text), text)

    def _amount(self, text: str, last: Sentence) -> Edit | None:
        """After "less than $100", "$300" keeps "less than"."""
        sign = "" if text[0].isdigit() else text[0]
        ranges = [old.text for old in self._ranges(last.text) if sign in old.text]
        if len(ranges) != 1 or len(amounts := list(_AMOUNT.finditer(ranges[0]))) != 1:
            return None
        at, (start, end) = last.text.rindex(ranges[0]), amounts[0].span()
        keeps_sign = not sign and not amounts[0][0][0].isdigit()
        return Edit(at + start + keeps_sign, at + end, text)

    def _ranges(self, text: str) -> list[Constraint]:
        found = self._finder.find(self._reader.read_all([text])[0], None)
        return [one for one in found if one.kind == "number" and one.text in text]

    def _platform(self, fragment: Fragment, last: Sentence) -> Edit | None:
        """A platform replaces another. Where there is none, a task is to be done on it."""
        words, platforms = fragment.sentence.parse.words[fragment.start : fragment.end], self._vocabulary.platforms
        has_link = words[0] == "on"
        named = [word for word in words[has_link:] if word not in ("a", "an") and not word[0].isdigit()]
        if " ".join(named) not in platforms:
            return None
        name = fragment.text.partition(" ")[2] if has_link else fragment.text
        earlier = last.parse.words
        is_practical = earlier[0] == "where" or any(action(last.parse))
        for start, end, head, _ in reversed(noun_phrases(last.parse)):
            is_platform = earlier[head] in platforms or " ".join(earlier[start:end]) in platforms
            is_after_on = earlier[start - 1 : start] == ["on"]
            if is_platform and (is_after_on or not has_link):
                return Edit(*characters(last, start, end), name)
        # The model chooses where a platform may have been missed: "on my old laptop".
        if (is_practical or has_link) and "on" not in earlier[:-1] and platforms.isdisjoint(earlier):
            return insertion(last, len(earlier), f" on {name}")
        return None
