"""How well a candidate answer matches a question's hints."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from qa_front.analysis import Hints
from qa_front.lexicon import wordnet
from qa_front.lexicon import words as lexicon
from qa_front.parse import Parse
from qa_front.parse.phrases import BE
from qa_front.parse.pipeline import passage_parser
from qa_front.rules.matching import TIME_LIMIT, RegexSource, compiled, out_of_time
from qa_front.text.normalization import normalize

_YEAR = re.compile(r"\b(?:1\d|20)\d\d\b")
_CODE = re.compile(r"[_/\\~]|\w\.\w\w")  # is no name, whatever the tagger says
_LONGEST_TEXT = 10_000  # characters; the rest of a longer text is not looked at

# Grades of a match. They were set by judgement, and only their order carries meaning.
_RIGHT = 1.0
_RIGHT_ENTITY = 0.9  # our tagger says so
_OTHER_UNIT = 0.85
_BARE_NUMBER = 0.7  # without the look that `answer_regex` describes
_OUT_OF_RANGE = 0.6
NEUTRAL = 0.5
_OTHER_TYPE = 0.1  # never 0: our tags and labels can be wrong

# Entity types that the tagger tells apart well. It confuses the others (ORG, PRODUCT...) with any name.
_FAMILIES = {
    "PERSON": "person", "GPE": "place", "LOC": "place", "FAC": "place", "DATE": "time", "TIME": "time",
    "MONEY": "money", "PERCENT": "share", "QUANTITY": "measure", "CARDINAL": "number", "ORDINAL": "number",
}  # fmt: skip
_NAMES = frozenset({"person", "place"})
_CONTENT_TAGS = ("NN", "JJ", "CD", "FW", "ADD", "XX", "SYM")


@dataclass(frozen=True, slots=True)
class ExpectedAnswer:
    """What a candidate answer is held against, beside the public hints. `Hints.matches` calls it."""

    confidence: float = 0.0
    regex: RegexSource | None = None
    synsets: tuple[str, ...] = ()  # the label's, and the sense of the focus
    has_kind: bool = False  # whether the label has synsets of its own
    is_choice: bool = False  # one option answers a choice, but a comparison is about them all

    @classmethod
    def of(cls, hints: Hints) -> Self:
        """Hints that were made by hand expect nothing."""
        return hints.answer_match if isinstance(hints.answer_match, cls) else cls()

    def __call__(self, hints: Hints, text: str) -> float:
        return round(NEUTRAL + self.confidence * (self._grade(hints, text) - NEUTRAL), 4)

    def looks_right(self, text: str) -> bool:
        """Whether the text holds the number, date, code or path that the label's `answer_regex` describes."""
        try:
            return bool(self.regex and compiled(self.regex).search(text, timeout=TIME_LIMIT))
        except TimeoutError:
            raise out_of_time("answer_regex") from None

    def is_right_kind(self, lower: Sequence[str], noun: int) -> bool:
        """Whether WordNet lists the noun below one of the synsets."""
        nouns = wordnet.english()
        lemma = nouns.compound(lower, noun) if self.synsets else None
        kinds = nouns.kinds(lemma).intersection(self.synsets) if lemma else None
        return bool(lemma and kinds and kinds.difference(nouns.senses(lemma)))

    def _grade(self, hints: Hints, text: str) -> float:
        text = normalize(text[:_LONGEST_TEXT])
        named = [bool(re.search(rf"(?<!\w){re.escape(option)}(?!\w)", text, re.IGNORECASE)) for option in hints.options]
        if any(named) and (self.is_choice or all(named)):
            return _RIGHT
        if self.looks_right(text):
            return _grade_of_number(hints, text)
        if not (hints.entity_types or self.synsets):
            return NEUTRAL
        [sentences] = passage_parser().parse([text])
        grades = [grade for sentence in sentences for grade in self._grades_of_words(hints, sentence.parse)]
        return max(grades, default=NEUTRAL)

    def _grades_of_words(self, hints: Hints, parse: Parse) -> list[float]:
        """One for each word that could be the answer. So a text is marked down only if all of them are."""
        asked = {keyword.lower() for keyword in hints.keywords}
        lower = [word.lower() for word in parse.words]
        grades = []
        for i, (word, tag, entity) in enumerate(zip(parse.words, parse.tags, parse.entities, strict=True)):
            entity_type = "" if _CODE.search(word) and tag != "CD" else entity[2:]
            if lower[i] in asked:  # an answer says something new
                continue
            if (tag.startswith(("NN", "JJ")) or len(lower) == 1) and self.is_right_kind(lower, i):
                grades.append(_RIGHT)
            elif entity_type in hints.entity_types:
                grades.append(_RIGHT_ENTITY if _FAMILIES.get(entity_type, "person") in _NAMES else _BARE_NUMBER)
            elif tag.startswith(_CONTENT_TAGS) or (tag.startswith(("VB", "RB")) and _says_something(parse, i)):
                grades.append(_OTHER_TYPE if self._is_other_type(hints, word, entity_type) else NEUTRAL)
        return grades

    def _is_other_type(self, hints: Hints, word: str, entity_type: str) -> bool:
        found, wanted = _FAMILIES.get(entity_type), {_FAMILIES.get(name) for name in hints.entity_types}
        if found is None or found in wanted:
            return False
        if found in _NAMES:
            # The tagger takes "a smith", and any strange capitalised word, for a name; a product may bear a person's.
            is_known_name = not word.islower() and lexicon.english().usual_case(word.lower()).istitle()
            return is_known_name and bool(wanted) and None not in wanted
        if wanted - _NAMES - {None}:  # a bare number may be of anything, and a setting may have any unit
            return found != "number" and "number" not in wanted
        return self.has_kind or not wanted.isdisjoint(_NAMES)


def _says_something(parse: Parse, verb: int) -> bool:
    return not parse.deps[verb].startswith("aux") and parse.words[verb].lower() not in BE


def _grade_of_number(hints: Hints, text: str) -> float:
    if hints.unit and hints.unit.lower().removesuffix("s") not in text.lower():
        return _OTHER_UNIT
    years = _YEAR.findall(text) if hints.strategy == "date" else []
    for limit in hints.constraints if years else ():
        if limit.kind == "date" and not any(
            str(limit.low or 0)[:4] <= year <= str(limit.high or 9999)[:4] for year in years
        ):
            return _OUT_OF_RANGE
    return _RIGHT
