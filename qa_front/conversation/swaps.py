"""Fragments whose place in the last question is not in doubt: a range, a platform, a verb and a name."""

import re

from qa_front.analysis import Constraint
from qa_front.conversation.edits import Edit, characters, insertion
from qa_front.conversation.fragments import Fragment
from qa_front.conversation.likeness import TIMES, profile
from qa_front.conversation.spans import action, entities, noun_phrases
from qa_front.conversation.vocabulary import Vocabulary, rarity
from qa_front.lexicon import wordnet
from qa_front.parse import Sentence
from qa_front.ranges.finder import ConstraintFinder
from qa_front.ranges.tables import WordLists
from qa_front.reading import Reader

_AMOUNT = re.compile(r"[$€£¥]?\d+(?:[.,]\d+)*")
_NAME_RARITY = 5  # past the 25,000 commonest words, which hold everyday nouns such as "humidity"


class Swaps:
    def __init__(self, word_lists: WordLists, vocabulary: Vocabulary, reader: Reader) -> None:
        self._finder = ConstraintFinder(word_lists)
        self._vocabulary = vocabulary
        self._reader = reader

    def edit(self, fragment: Fragment, last: Sentence) -> Edit | None:
        """Of the last question."""
        if fragment.form in ("wh", "condition") or not last.words:
            return None
        swaps = (self._range, self._platform, self._verb, self._name)
        return next(filter(None, (swap(fragment, last) for swap in swaps)), None)

    def is_other_task(self, fragment: Fragment, last: Sentence) -> bool:
        """Whether a fragment is a verb after a task. If `edit` has no place for it, it has none."""
        words, tags, at = fragment.sentence.parse.words, fragment.sentence.parse.tags, fragment.start
        if fragment.form != "phrase" or not (task := next(action(last.parse), None)):
            return False
        if fragment.end - at > 1:  # "update statements" is a thing
            return bool(self._vocabulary.task_verb(words[at])) and not wordnet.english().lemma(words[at])
        is_like_object = words[at].endswith("ing") and any(w.endswith("ing") for w in last.parse.words[task.start :])
        is_verb = tags[at] in ("VB", "VBG") and fragment.text.islower() and not is_like_object
        return is_verb or bool(self._vocabulary.task_verb(words[at]))

    def _verb(self, fragment: Fragment, last: Sentence) -> Edit | None:
        """One verb of a task replaces another, if it can keep the object."""
        words, _, heads, deps, _ = last.parse
        new, task = self._vocabulary.task_verb(fragment.text.lower()), next(action(last.parse), None)
        if not (new and task and words[task.head] in self._vocabulary.task_verbs):
            return None
        roles = {dep for dep, head in zip(deps, heads, strict=True) if head == task.head}
        if "dobj" not in roles or "conj" in roles or not self._vocabulary.directions.isdisjoint(words[task.head :]):
            return None
        return Edit(*characters(last, task.head, task.head + 1), new)

    def _name(self, fragment: Fragment, last: Sentence) -> Edit | None:
        """A name replaces the whole of the question's only name, where the model would miss it or take a part."""
        typed, new = fragment.sentence.words[fragment.start : fragment.end], fragment.profile
        names = [span for span in entities(last) if last.parse.tags[span.head].startswith("NNP")]
        if len(names) != 1 or not (fragment.start and all(map(str.istitle, typed))):
            return None
        name, old = names[0], profile(last, names[0])
        # The parser takes "Acme" for a common noun. So are "Profit" and "Treasurer", which ask about the same name.
        is_missed = not new.entity and new.tag in ("NN", "NNS") and new.category != "person"
        is_missed = is_missed and any(rarity(word.lower()) >= _NAME_RARITY for word in typed)
        is_alike = new.entity == old.entity and name.end - name.start > 1  # "Turkey" for "the United States"
        if old.category in TIMES or not (is_missed or is_alike):
            return None
        return Edit(*characters(last, name.start, name.end), fragment.text)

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
