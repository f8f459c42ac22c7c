"""What a fragment has in common with a stretch of the last question, which it may then replace."""

from typing import NamedTuple

from qa_front.conversation.spans import PREPOSITIONS, Span
from qa_front.conversation.vocabulary import clusters, singular, sort_of
from qa_front.lexicon import wordnet
from qa_front.parse import Sentence

TIMES = ("year", "calendar_month", "calendar_day", "time_period")  # categories


class Profile(NamedTuple):
    head: str
    tag: str
    category: str
    entity: str
    preposition: str
    is_capitalised: bool
    has_digit: bool
    is_identifier: bool
    words: frozenset[str]


def profile(sentence: Sentence, span: Span) -> Profile:
    words, tags, _, _, entities = sentence.parse
    head, inside = words[span.head], words[span.start : span.end]
    above = wordnet.english().hypernyms(singular(head))
    if head[:4].isdigit() and len(head.rstrip("s")) == 4 and head[0] in "12":
        category = "year"
    elif tags[span.head] == "CD":
        category = "number"
    else:
        periods = [name for name in ("calendar_month", "calendar_day") if f"{name}.n.01" in above]
        category = periods[0] if periods else sort_of(head)
    return Profile(
        singular(head),
        tags[span.head],
        category,
        entities[span.head][2:],
        inside[0] if tags[span.start] in PREPOSITIONS else "",
        span.head > 0 and not sentence.words[span.head].islower() and head[0].isalpha(),
        any(character.isdigit() for word in inside for character in word),
        "_" in head,
        frozenset(word for word, tag in zip(inside, tags[span.start :], strict=False) if tag not in ("DT", "IN", "TO")),
    )


def likeness(new: Profile, old: Profile) -> list[str]:
    nouns = wordnet.english()
    (new_broad, new_narrow), (old_broad, old_narrow) = clusters(new.head), clusters(old.head)
    shared = len(set(nouns.hypernyms(new.head)) & set(nouns.hypernyms(old.head)))
    tests = {
        "head": new.head == old.head,
        "word": bool(new.words & old.words),
        "tag": new.tag == old.tag,
        "part of speech": new.tag[:2] == old.tag[:2],
        "category": new.category == old.category,
        "year": new.category == old.category == "year",
        "time": new.category in TIMES and old.category in TIMES,
        "timelessness": (new.category in TIMES) == (old.category in TIMES),
        "entity": new.entity == old.entity != "",
        "preposition": new.preposition == old.preposition != "",
        "capital": new.is_capitalised and old.is_capitalised,
        "case": new.is_capitalised == old.is_capitalised,
        "digits": new.has_digit and old.has_digit,
        "identifier": new.is_identifier and old.is_identifier,
        "broad cluster": new_broad == old_broad != "",
        "narrow cluster": new_narrow == old_narrow != "",
        "4 hypernyms": shared >= 4,
        "6 hypernyms": shared >= 6,
    }
    return [f"same {name}" for name, holds in tests.items() if holds]
