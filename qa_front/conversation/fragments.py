"""Fragments that ask the last question again with one thing changed: "and in 2019?", "what about Quito?", "why?"."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from qa_front.conversation.edits import Edit, Option, characters, edited, text_of
from qa_front.conversation.mentions import MentionFinder, Span, noun_phrases
from qa_front.conversation.vocabulary import Vocabulary, clusters, singular, sort_of
from qa_front.lexicon import wordnet
from qa_front.lexicon import words as lexicon
from qa_front.parse import Sentence

_LONGEST = 10  # words of a fragment
_LONGEST_QUESTION = 40  # words of a question that can be asked again
_FINITE = ("VBZ", "VBP", "VBD", "MD")
_PREPOSITIONS = ("IN", "TO")
_SINGLE_WORDS = ("JJ", "RB", "CD", "VB", "NN")  # tags of the words that a fragment of one word may replace


class Fragment(NamedTuple):
    sentence: Sentence
    start: int
    end: int
    form: str  # "wh", "condition", "preposition", "time" or "phrase"

    @property
    def text(self) -> str:
        """In small letters, if only the start of the sentence gave it a capital."""
        text, first = text_of(self.sentence, self.start, self.end), self.sentence.parse.words[self.start]
        is_plain = self.start == 0 and text[1:2].islower() and lexicon.english().usual_case(first).islower()
        is_name = self.sentence.parse.tags[self.start].startswith("NNP")
        return first[0] + text[1:] if is_plain and not is_name else text

    @property
    def opening(self) -> str:
        return " ".join(self.sentence.parse.words[: self.start])


class Completion(NamedTuple):
    option: Option
    removed: str  # of the last question


class FragmentCompleter:
    def __init__(self, vocabulary: Vocabulary, mentions: MentionFinder) -> None:
        self._vocabulary = vocabulary
        self._mentions = mentions

    def fragment(self, sentence: Sentence) -> Fragment | None:
        vocabulary, (words, tags, *_) = self._vocabulary, sentence.parse
        start = _skip(words, vocabulary.openings)
        end = len(words) - _skip(words[start:][::-1], [phrase[::-1] for phrase in vocabulary.closings])
        start += words[start : start + 1] == ["what"] and not vocabulary.conditions.isdisjoint(
            words[start + 1 : start + 2]
        )
        if not 0 < end - start <= _LONGEST:
            return None
        inner, first = words[start:end], words[start]
        if first in vocabulary.conditions or (first == "when" and "about" in words[:start]):
            is_question = "," in inner or not vocabulary.wh_words.isdisjoint(inner[1:])
            return None if is_question else Fragment(sentence, start, end, "condition")
        has_verb = any(tag in _FINITE for tag in tags[start:end]) and len(inner) > 1 and "about" not in words[:start]
        is_request = first in vocabulary.requests and len(inner) > 1 and not start
        if has_verb or is_request or first in vocabulary.auxiliaries - {"may"} or ("," in inner and len(inner) > 5):
            return None
        if not vocabulary.wh_words.isdisjoint(inner):
            is_bare = len(inner) <= 3 and not any(tag.startswith(("NN", "VB")) for tag in tags[start + 1 : end])
            return Fragment(sentence, start, end, "wh") if is_bare else None
        if any(vocabulary.pronouns.get(word) in ("singular", "plural", "masculine", "feminine") for word in inner):
            return None
        form = "time" if first in vocabulary.bare_times else "preposition" if tags[start] in _PREPOSITIONS else "phrase"
        return Fragment(sentence, start, end, form)

    def features(self, fragment: Fragment) -> list[str]:
        words, tags = fragment.sentence.parse.words, fragment.sentence.parse.tags
        return [
            "fragment",
            f"fragment opening={fragment.opening}",
            f"fragment form={fragment.form}, opened={fragment.start > 0}",
            f"fragment length={min(fragment.end - fragment.start, 5)}",
            f"fragment first={tags[fragment.start]}",
            f"fragment closing={' '.join(words[fragment.end :])}",
        ]

    def completions(self, fragment: Fragment, last: Sentence, changed: str) -> list[Completion]:
        """`changed` is what the fragment before this one put into the last question."""
        if len(last.words) > _LONGEST_QUESTION:
            return []
        own = self.features(fragment)
        proposals = self._wh(fragment, last) if fragment.form == "wh" else self._changes(fragment, last, changed)
        found: dict[str, Completion] = {}
        for edits, features in proposals:
            text = edited(last.text, edits)
            removed = " ".join(last.text[edit.start : edit.end] for edit in edits)
            found.setdefault(text, Completion(Option(text, frozenset(), [*own, *features]), removed))
        return list(found.values())

    def _wh(self, fragment: Fragment, last: Sentence) -> Iterator[tuple[list[Edit], list[str]]]:
        """The new question word takes the place of the old one."""
        words, tags, heads, deps, _ = last.parse
        asks = text_of(fragment.sentence, fragment.start, fragment.end)
        asks = asks[0].upper() + asks[1:] if fragment.sentence.text[0].isupper() else asks
        cues = [f"wh {asks.lower()}", f"wh {asks.lower()} after {words[0]}"]
        verb = next(
            (i for i, word in enumerate(words[:5]) if word in self._vocabulary.auxiliaries or word == "'s"), None
        )
        subject = next((i for i, dep in enumerate(deps) if dep.startswith("nsubj")), None)
        if (
            verb is not None
            and subject is not None
            and subject > verb
            and (verb == 0 or words[0] in self._vocabulary.wh_words)
        ):
            if verb and words[0] not in ("when", "where", "why", "how"):  # its object would be lost
                return
            edits = [
                Edit(
                    0,
                    characters(last, verb, verb + 1)[1],
                    f"{asks.removesuffix(' not')} {words[verb].replace(chr(39), 'i')}",
                )
            ]
            if asks.endswith(" not") and {"not", "n't"}.isdisjoint(words):
                end = next((phrase.end for phrase in noun_phrases(last.parse) if phrase.head == subject), subject + 1)
                at = characters(last, end - 1, end)[1]
                edits.append(Edit(at, at, " not"))
            yield edits, [*cues, "wh inverted"]
        elif words[0] == "who" and tags[1:2] == ["VBD"] and verb is None:
            objects = [p for p in noun_phrases(last.parse) if p.start == 2 and heads[p.head] == 1]
            if objects:
                is_plural = tags[objects[0].head] == "NNS"
                participle = self._vocabulary.participles.get(words[1], words[1])
                at = characters(last, 0, len(words))[1]
                opening = Edit(0, last.offsets[2], f"{asks} {'were' if is_plural else 'was'} ")
                yield [opening, Edit(at, at, f" {participle}")], [*cues, "wh inverted"]

    def _changes(self, fragment: Fragment, last: Sentence, changed: str) -> Iterator[tuple[list[Edit], list[str]]]:
        fragment, also = _split(fragment, last)
        text, form = fragment.text, fragment.form
        new = _profile(fragment.sentence, _whole(fragment))
        slots = [] if form == "condition" else list(self._slots(fragment, last))
        likenesses = [_likeness(new, _profile(last, slot)) for slot in slots]
        for slot, likeness in zip(slots, likenesses, strict=True):
            edit = self._replacement(fragment, last, slot)
            if also and edit.start < also[0].end and also[0].start < edit.end:
                continue
            words, tags, heads, deps, _ = last.parse
            features = [
                *likeness,
                f"likenesses={len(likeness)}",
                f"most alike={len(likeness) == max(map(len, likenesses))}",
                f"{form} for {slot.shape}",
                f"{new.tag} for {tags[slot.head]}",
                f"{new.category} for {_profile(last, slot).category}",
                f"slot {deps[slot.head]} {words[heads[slot.head]] if deps[slot.head] == 'pobj' else ''}",
                f"slot before {'$' if slot.end == len(words) else 'of' if words[slot.end] == 'of' else tags[slot.end]}",
                f"slot after {tags[slot.start - 1] if slot.start else '^'}",
                f"slot asked for={slot.start > 0 and (words[slot.start - 1] in ('many', 'much', 'what', 'which'))}",
                f"slot changed before={bool(changed) and last.text[edit.start : edit.end].endswith(changed)}",
                f"slot longer by {max(-2, min(3, slot.end - slot.start - fragment.end + fragment.start))}",
            ]
            yield [edit, *also], features
        at = characters(last, 0, len(last.words))[1]
        best = max(map(len, likenesses), default=0)
        for link in ("for", "in", "on", "with") if form == "phrase" else ("",):
            features = [f"add {form}", f"add {link} {new.category}", f"add {link} {new.tag}", f"add, likenesses={best}"]
            features.append(f"add {new.preposition}, same preposition={new.preposition in last.parse.words}")
            yield [Edit(at, at, f" {link} {text}" if link else f" {text}"), *also], features

    def _slots(self, fragment: Fragment, last: Sentence) -> Iterator[Span]:
        """The stretches of the last question that the fragment may replace."""
        words, tags, *_ = last.parse
        phrases = noun_phrases(last.parse)
        spans = [
            *_entities(last),
            *(s for s in self._mentions.spans(last, phrases) if s.shape not in ("rest", "action")),
        ]
        if fragment.end - fragment.start <= 2:
            content = [i for i, word in enumerate(words) if i and word not in self._vocabulary.function_words]
            spans += [Span(i, i + 1, i, "word") for i in content if tags[i].startswith(_SINGLE_WORDS)]
        for span in spans:
            is_object = span.start > 0 and tags[span.start - 1] in _PREPOSITIONS and span.shape != "modifier"
            if is_object and fragment.form in ("preposition", "time"):
                yield Span(span.start - 1, span.end, span.head, f"preposition {span.shape}")
            if fragment.form != "preposition" or words[span.start] in self._vocabulary.bare_times:
                yield span

    def _replacement(self, fragment: Fragment, last: Sentence, slot: Span) -> Edit:
        """ "Profit" for "our revenue" keeps "our", and "2019" for "last year" gains "in"."""
        words, tags, *_ = last.parse
        start, text = slot.start, fragment.text
        new = _profile(fragment.sentence, _whole(fragment))
        has_determiner = fragment.sentence.parse.tags[fragment.start] in ("DT", "PRP$")
        if fragment.form == "phrase":
            if words[start] in self._vocabulary.bare_times and tags[start - 1] not in (*_PREPOSITIONS, "DT"):
                text = f"in {text}" if new.category in ("year", "calendar_month") else text
            elif words[start] in ("the", "my", "our", "your") and not has_determiner and new.tag in ("NN", "JJ", "JJS"):
                start += start + 1 < slot.end
            elif has_determiner and start and tags[start - 1] in ("DT", "PRP$"):
                start -= 1
        low, high = characters(last, start, slot.end)
        if text.endswith("'s") and words[slot.end : slot.end + 1] in (["'s"], ["'"]):
            high = characters(last, start, slot.end + 1)[1]
        return Edit(low, high, text)


class _Profile(NamedTuple):
    """What two phrases may have in common."""

    head: str
    tag: str
    category: str
    entity: str
    preposition: str
    is_capitalised: bool
    has_digit: bool
    words: frozenset[str]


def _whole(fragment: Fragment) -> Span:
    tags = fragment.sentence.parse.tags
    inside = [p for p in noun_phrases(fragment.sentence.parse) if fragment.start <= p.head < fragment.end]
    head = inside[0].head if inside and tags[fragment.start] != "CD" else fragment.end - 1
    return Span(fragment.start, fragment.end, head, "")


def _profile(sentence: Sentence, span: Span) -> _Profile:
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
    return _Profile(
        singular(head),
        tags[span.head],
        category,
        entities[span.head][2:],
        inside[0] if tags[span.start] in _PREPOSITIONS else "",
        span.head > 0 and not sentence.words[span.head].islower() and head[0].isalpha(),
        any(character.isdigit() for word in inside for character in word),
        frozenset(word for word, tag in zip(inside, tags[span.start :], strict=False) if tag not in ("DT", "IN", "TO")),
    )


def _likeness(new: _Profile, old: _Profile) -> list[str]:
    nouns = wordnet.english()
    (new_broad, new_narrow), (old_broad, old_narrow) = clusters(new.head), clusters(old.head)
    shared = len(set(nouns.hypernyms(new.head)) & set(nouns.hypernyms(old.head)))
    times = ("year", "calendar_month", "calendar_day", "time_period")
    tests = {
        "head": new.head == old.head,
        "word": bool(new.words & old.words),
        "tag": new.tag == old.tag,
        "part of speech": new.tag[:2] == old.tag[:2],
        "category": new.category == old.category,
        "year": new.category == old.category == "year",
        "time": new.category in times and old.category in times,
        "timelessness": (new.category in times) == (old.category in times),
        "entity": new.entity == old.entity != "",
        "preposition": new.preposition == old.preposition != "",
        "capital": new.is_capitalised and old.is_capitalised,
        "case": new.is_capitalised == old.is_capitalised,
        "digits": new.has_digit and old.has_digit,
        "broad cluster": new_broad == old_broad != "",
        "narrow cluster": new_narrow == old_narrow != "",
        "4 hypernyms": shared >= 4,
        "6 hypernyms": shared >= 6,
    }
    return [f"same {name}" for name, holds in tests.items() if holds]


def _entities(sentence: Sentence) -> Iterator[Span]:
    entities = sentence.parse.entities
    for start, entity in enumerate(entities):
        if entity[0] == "B":
            end = next((i for i in range(start + 1, len(entities)) if entities[i][0] != "I"), len(entities))
            yield Span(start - (start > 0 and sentence.words[start - 1] in "$£€"), end, end - 1, "entity")


def _split(fragment: Fragment, last: Sentence) -> tuple[Fragment, list[Edit]]:
    """ "Quito in 2019" changes two things. The second is known by its preposition and by what follows that."""
    sentence, start, end, form = fragment
    for at in range(start + 1, end - 1) if form != "condition" else ():
        if sentence.parse.tags[at] in _PREPOSITIONS:
            new = _profile(sentence, Span(at, end, end - 1, ""))
            for span in (*_entities(last), *noun_phrases(last.parse)):
                old = _profile(last, span._replace(start=max(span.start - 1, 0)))
                if old.preposition == new.preposition != "of" and old.category == new.category:
                    edit = Edit(*characters(last, span.start, span.end), text_of(sentence, at + 1, end))
                    return fragment._replace(end=at), [edit]
    return fragment, []


def _skip(words: Sequence[str], phrases: Sequence[list[str]]) -> int:
    """How many words at the start are made of these phrases."""
    at = 0
    while phrase := next((phrase for phrase in phrases if words[at : at + len(phrase)] == phrase), None):
        at += len(phrase)
    return at
