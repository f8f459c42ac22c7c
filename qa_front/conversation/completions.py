"""The ways in which a fragment may ask the last question again, with one thing changed."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from qa_front.conversation.choices import Option
from qa_front.conversation.edits import Edit, characters, edited, insertion, text_of
from qa_front.conversation.fragments import Fragment
from qa_front.conversation.likeness import Profile, likeness, profile
from qa_front.conversation.spans import DETERMINERS, PREPOSITIONS, Span, entities, noun_phrases, proposals
from qa_front.conversation.vocabulary import Vocabulary
from qa_front.parse import Parse, Sentence

_LONGEST_QUESTION = 40  # words
_SINGLE_WORDS = ("JJ", "RB", "CD", "VB", "NN")  # tags of the words that a short fragment may replace alone
_Proposal = tuple[list[Edit], list[str]]  # and its features


class Completion(NamedTuple):
    option: Option
    kept: list[str]  # the stretches of the last question


def completions(fragment: Fragment, last: Sentence, last_change: str, vocabulary: Vocabulary) -> list[Completion]:
    """`last_change` is what the fragment before this one put into the last question."""
    if not 0 < len(last.words) <= _LONGEST_QUESTION:
        return []
    if fragment.form == "wh":
        proposed = _new_question_word(fragment, last, vocabulary)
    else:
        proposed = _changes(fragment, last, last_change, vocabulary)
    found: dict[str, Completion] = {}
    own = fragment.features
    for edits, features in proposed:
        if one := completion(last, edits, [*own, *features]):
            found.setdefault(one.option.text, one)
    return list(found.values())


def completion(last: Sentence, edits: list[Edit], features: list[str]) -> Completion | None:
    """None where the edits change nothing, or keep nothing."""
    text = edited(last.text, edits)
    cut = edited(last.text, [edit._replace(text="\n") for edit in edits])
    kept = [stretch.strip(" ?!.,") for stretch in cut.split("\n") if stretch.strip(" ?!.,")]
    return Completion(Option(text, features), kept) if kept and text != last.text else None


def _new_question_word(fragment: Fragment, last: Sentence, vocabulary: Vocabulary) -> Iterator[_Proposal]:
    words, tags, heads, deps, _ = last.parse
    asks = text_of(fragment.sentence, fragment.start, fragment.end)
    asks = asks[0].upper() + asks[1:] if fragment.sentence.text[0].isupper() else asks
    if "WRB" not in fragment.sentence.parse.tags[fragment.start : fragment.end]:  # "what?" may only be surprise
        return
    verb = next((i for i, word in enumerate(words[:5]) if word in vocabulary.auxiliaries or word == "'s"), None)
    phrases = noun_phrases(last.parse)
    if verb is None:
        # "Who wrote Dracula?" has no subject to keep, so it turns passive.
        objects = [phrase for phrase in phrases if phrase.start == 2 and heads[phrase.head] == 1]
        if words[0] == "who" and tags[1:2] == ["VBD"] and objects:
            opening = Edit(0, last.offsets[2], f"{asks} {'were' if tags[objects[0].head] == 'NNS' else 'was'} ")
            participle = vocabulary.participles.get(words[1], words[1])
            yield [opening, insertion(last, len(words), f" {participle}")], []
        return
    subject = next((i for i in range(verb + 1, len(words)) if deps[i].startswith("nsubj")), None)
    # After "what" or "how many", the question would lose its object. A second "why" would only repeat it.
    is_adverbial = tags[0] == "WRB" and vocabulary.quantifiers.isdisjoint(words[1:2]) and asks.lower() != words[0]
    if subject is None or not (verb == 0 or is_adverbial):
        return
    is_negated = asks.lower().endswith(" not")
    auxiliary = "is" if words[verb] == "'s" else words[verb]
    edits = [Edit(0, characters(last, 0, verb + 1)[1], f"{asks[:-4] if is_negated else asks} {auxiliary}")]
    if is_negated and "neg" not in deps:
        edits.append(insertion(last, next((p.end for p in phrases if p.head == subject), subject + 1), " not"))
    yield edits, []


def _changes(fragment: Fragment, last: Sentence, last_change: str, vocabulary: Vocabulary) -> Iterator[_Proposal]:
    fragment, also = _split(fragment, last)
    text, form, new = fragment.text, fragment.form, fragment.profile
    slots = {} if form == "condition" else {slot: profile(last, slot) for slot in _slots(fragment, last, vocabulary)}
    shared = {slot: likeness(new, old) for slot, old in slots.items()}
    most = max(map(len, shared.values()), default=0)
    for slot, old in slots.items():
        edit = _replacement(fragment, new, last, slot, vocabulary)
        if edit.overlaps(also):
            continue
        features = [
            *shared[slot],
            *_slot_features(last.parse, slot, vocabulary),
            f"likenesses={len(shared[slot])}",
            f"most alike={len(shared[slot]) == most}",
            f"{form} for {slot.shape}",
            f"{new.tag} for {old.tag}",
            f"{new.category} for {old.category}",
            f"slot changed before={bool(last_change) and last.text[edit.start : edit.end].endswith(last_change)}",
            f"slot longer by {max(-2, min(3, slot.end - slot.start - fragment.end + fragment.start))}",
        ]
        yield [edit, *also], features
    for link in vocabulary.fragment_links if form == "phrase" else [""]:
        features = [f"add {form}", f"add {link} {new.category}", f"add {link} {new.tag}", f"add, likenesses={most}"]
        features.append(f"add {new.preposition}, same preposition={new.preposition in last.parse.words}")
        yield [insertion(last, len(last.words), f" {link} {text}" if link else f" {text}"), *also], features


def _slots(fragment: Fragment, last: Sentence, vocabulary: Vocabulary) -> Iterator[Span]:
    """The stretches of the last question that the fragment may replace."""
    words, tags = last.parse.words, last.parse.tags
    phrases = proposals(last, noun_phrases(last.parse), vocabulary)
    spans = [*entities(last), *(span for span in phrases if span.shape not in ("rest", "action"))]
    if fragment.end - fragment.start <= 2:
        content = [i for i in range(1, len(words)) if words[i] not in vocabulary.function_words]
        spans += [Span(i, i + 1, i, "word") for i in content if tags[i].startswith(_SINGLE_WORDS)]
    for span in spans:
        is_object = span.start > 0 and tags[span.start - 1] in PREPOSITIONS and span.shape != "modifier"
        if is_object and fragment.form in ("preposition", "time"):
            yield Span(span.start - 1, span.end, span.head, f"preposition {span.shape}")
        is_adverbial = words[span.start] in vocabulary.bare_times or tags[span.start] in PREPOSITIONS
        if fragment.form != "preposition" or is_adverbial:
            yield span


def _slot_features(parse: Parse, slot: Span, vocabulary: Vocabulary) -> Sequence[str]:
    words, tags, heads, deps, _ = parse
    start, end, head, _ = slot
    return (
        f"slot {deps[head]} {words[heads[head]] if deps[head] == 'pobj' else ''}",
        f"slot before {'$' if end == len(words) else 'of' if words[end] == 'of' else tags[end]}",
        f"slot after {tags[start - 1] if start else '^'}",
        f"slot asked for={start > 0 and (words[start - 1] in vocabulary.quantifiers or tags[start - 1][0] == 'W')}",
    )


def _replacement(fragment: Fragment, new: Profile, last: Sentence, slot: Span, vocabulary: Vocabulary) -> Edit:
    """With "profit" for "our revenue", "our" stays. With "2019" for "last year", "in" is added."""
    words, tags = last.parse.words, last.parse.tags
    start, end, text = slot.start, slot.end, fragment.text
    has_determiner = fragment.sentence.parse.tags[fragment.start] in DETERMINERS
    before = tags[start - 1] if start else ""
    if fragment.form == "phrase":
        is_adverbial = words[start] in vocabulary.bare_times or tags[start] in PREPOSITIONS
        if is_adverbial and before not in (*PREPOSITIONS, "DT") and new.category in ("year", "calendar_month"):
            text = f"in {text}"
        elif has_determiner and new.has_digit and before.startswith("NN") and any(map(str.isdigit, words[start])):
            text = text.partition(" ")[2] or text  # "the 16" for "the iPhone 15"
        elif has_determiner:
            start -= before in DETERMINERS
        elif start + 1 < end and (tags[start] == "PRP$" or words[start] == "the") and new.tag in ("NN", "JJ", "JJS"):
            start += 1
    end += text.endswith("'s") and tags[end : end + 1] == ["POS"]
    return Edit(*characters(last, start, end), text)


def _split(fragment: Fragment, last: Sentence) -> tuple[Fragment, list[Edit]]:
    """With "Quito in 2019", two things change. The second is known by its preposition and its category."""
    sentence, start, end, form = fragment
    for at in range(start + 1, end - 1) if form != "condition" else ():
        if sentence.parse.tags[at] in PREPOSITIONS:
            new = profile(sentence, Span(at, end, end - 1, ""))
            for span in (*entities(last), *noun_phrases(last.parse)):
                old = profile(last, span._replace(start=max(span.start - 1, 0)))
                if old.preposition == new.preposition != "of" and old.category == new.category:
                    edit = Edit(*characters(last, span.start, span.end), text_of(sentence, at + 1, end))
                    return fragment._replace(end=at), [edit]
    return fragment, []
