"""How well a candidate answer fits a question's hints."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from regex import Pattern

from qa_front.analysis import Hints
from qa_front.lexicon import wordnet
from qa_front.parse import Parse
from qa_front.parse.pipeline import passage_parser
from qa_front.rules.matching import TIME_LIMIT, out_of_time
from qa_front.text.normalization import normalize

_YEAR = re.compile(r"\b(?:1\d|20)\d\d\b")
_LONGEST_TEXT = 10_000  # characters; the rest of a longer text is not looked at


class ExpectedAnswer(NamedTuple):
    """What `Hints.matches` holds a candidate answer against."""

    confidence: float = 0.0
    regex: Pattern[str] | None = None
    synsets: tuple[str, ...] = ()

    def __call__(self, hints: Hints, text: str) -> float:
        return match_score(hints, text)


def expected_answer(hints: Hints) -> ExpectedAnswer:
    return hints.answer_match if isinstance(hints.answer_match, ExpectedAnswer) else ExpectedAnswer()


def looks_right(hints: Hints, text: str) -> bool:
    """Whether the text holds the number, date or code that the label's `answer_regex` describes."""
    try:
        return bool((regex := expected_answer(hints).regex) and regex.search(text, timeout=TIME_LIMIT))
    except TimeoutError:
        raise out_of_time("answer_regex") from None


def is_right_kind(hints: Hints, lower: Sequence[str], noun: int) -> bool:
    """Whether WordNet lists the noun below the focus, or below one of the label's synsets."""
    nouns = wordnet.english()
    lemma = nouns.compound(lower, noun) if expected_answer(hints).synsets else None
    kinds = nouns.kinds(lemma).intersection(expected_answer(hints).synsets) if lemma else None
    return bool(lemma and kinds and kinds.difference(nouns.senses(lemma)))


def match_score(hints: Hints, text: str) -> float:
    expected = expected_answer(hints)
    if not (hints.options or hints.entity_types or expected.regex or expected.synsets):
        return 0.5
    text = normalize(text[:_LONGEST_TEXT])
    if any(re.search(rf"(?<!\w){re.escape(option)}(?!\w)", text, re.IGNORECASE) for option in hints.options):
        fit = 1.0
    elif looks_right(hints, text):
        fit = _fit_of_number(hints, text)
    else:
        [sentences] = passage_parser().parse([text])
        fit = max((_fit_of_words(hints, sentence.parse) for sentence in sentences), default=0.1)
    return round(0.5 + expected.confidence * (fit - 0.5), 4)


def _fit_of_number(hints: Hints, text: str) -> float:
    if hints.unit and hints.unit.lower().removesuffix("s") not in text.lower():
        return 0.85
    years = _YEAR.findall(text) if hints.strategy == "date" else []
    for limit in hints.constraints if years else ():
        if limit.kind == "date" and not any(
            str(limit.low or 0)[:4] <= year <= str(limit.high or 9999)[:4] for year in years
        ):
            return 0.6
    return 1.0


def _fit_of_words(hints: Hints, parse: Parse) -> float:
    asked = {keyword.lower() for keyword in hints.keywords}
    lower = [word.lower() for word in parse.words]
    fit = 0.1  # never 0: our tags and types can be wrong
    for i, (word, tag, entity) in enumerate(zip(lower, parse.tags, parse.entities, strict=True)):
        if word in asked:  # an answer says something new
            continue
        if entity[2:] in hints.entity_types:
            fit = max(fit, 0.7 if expected_answer(hints).regex else 0.9)
        if (tag.startswith(("NN", "JJ")) or len(lower) == 1) and is_right_kind(hints, lower, i):
            return 1.0
        if tag.startswith("NN") and hints.strategy == "entity":
            fit = max(fit, 0.3 if tag.startswith("NNP") == bool(hints.entity_types) else 0.2)
    return fit
