"""Where a question may leave something to the conversation, and which phrases could stand there."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from qa_front.conversation.choices import Kind
from qa_front.conversation.completeness import Room, is_owner
from qa_front.conversation.discourse import Referent
from qa_front.conversation.mentions import Mention
from qa_front.conversation.spans import DETERMINERS, Span, noun_phrases
from qa_front.conversation.vocabulary import Vocabulary, clusters, rarity, singular, sort_of
from qa_front.lexicon import wordnet
from qa_front.parse import Parse, Sentence

_GROUPS = ("ORG", "NORP", "organization", "group")
_PEOPLE = ("PERSON", "person", "animal", "unknown")
_QUOTES = ('"', "'")
_LONGEST_DESCRIPTION = 3  # words; a longer one says what it means


class Gap(NamedTuple):
    kind: Kind
    span: Span  # the words to replace; its `shape` is a pronoun's class, a description's determiner or a `Room`
    key: tuple[str, ...]  # features that bear on which phrase fits
    features: tuple[str, ...]  # and on whether any is wanted
    terms: frozenset[str] = frozenset()  # of a description


class GapFinder:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary

    def pronouns(self, sentence: Sentence, nouns_before: Sequence[str]) -> Iterator[Gap]:
        """`nouns_before` are the tags of the nouns in the message's earlier sentences."""
        words, tags, heads, deps, _ = sentence.parse
        for at, word in enumerate(words):
            kind = self._vocabulary.pronouns.get(word)
            if not kind or not _may_refer(sentence, at, kind) or self._vocabulary.is_impersonal(words, at):
                continue
            has_plural_subject = any(tags[i] == "NNS" and deps[i] in ("nsubj", "compound") for i in range(at))
            if (
                kind == "plural"
                and word in self._vocabulary.possessives
                and has_plural_subject
                and "IN" not in tags[:at]
            ):
                continue  # "Why do cats lick their paws?"
            verb = heads[at]
            earlier = [*nouns_before, *(tag for tag in tags[:at] if tag.startswith("NN"))]
            agreeing = sum(tag.endswith("S") == (kind == "plural") for tag in earlier)
            clauses = {deps[i] for i in range(at + 1, len(words)) if heads[i] == verb} & {"xcomp", "ccomp", "advcl"}
            after, next_after, *_ = *words[at + 1 : at + 3], "$", "$"
            key = (kind, f"word={word}", f"pronoun dep={deps[at]}", f"governor={clusters(words[verb])[0]}")
            features = (
                f"{word}/{tags[at]}",
                f"{words[at - 1] if at else '^'} {word}",
                f"{word} {after}",
                f"{kind} _ {next_after if next_after in self._vocabulary.function_words else ''}",
                f"{kind} of {words[verb]}",
                f"{kind} with {sorted(clauses)}",
                f"{kind} before to={'to' in words[at + 1 : at + 5]}",
                f"nouns before={min(len(earlier), 3)}",
                f"agreeing before={min(agreeing, 2)}",
                f"names before={'NNP' in earlier}",
                f"sentence before={bool(nouns_before)}",
                f"clause before={agreeing > 0 and not {'cc', 'mark', 'punct'}.isdisjoint(deps[1:at])}",
            )
            yield Gap("pronoun", Span(at, at + 1, at, kind), key, features)

    def descriptions(self, sentence: Sentence) -> Iterator[Gap]:
        """Phrases such as "the league", "this condition" and "Zappa", which may be short for one that came before."""
        words, tags, _, deps, _ = sentence.parse
        for start, end, head, _ in noun_phrases(sentence.parse):
            if "POS" in tags[start + 1 : end]:
                end = tags.index("POS", start + 1)
                head = end - 1
            determiner = _determiner(sentence.parse, start)
            if determiner in self._vocabulary.possessives or end - start > _LONGEST_DESCRIPTION:
                continue
            noun, after = words[head], words[end] if end < len(words) and tags[end] in ("IN", "POS") else ""
            key = ("description", f"{determiner} {tags[head]}", f"size={end - start - (determiner != 'bare')}")
            features = (f"noun={noun}", f"noun rarity={rarity(noun)}", f"then {after}", f"as {deps[head]}")
            terms = self._vocabulary.terms(words[start:end])
            yield Gap("description", Span(start, end, head, determiner), key, features, terms)

    def omission(self, sentence: Sentence, room: Room) -> Gap:
        """The topic that a question may have left out. A phrase is open if no preposition follows it."""
        words, tags, heads, deps, _ = sentence.parse
        phrases = noun_phrases(sentence.parse)
        features = [f"ends with {words[-1]}", f"ends with {tags[-2:]}", f"phrases={min(len(phrases), 4)}"]
        features.append(f"room={room}")
        for start, end, head, _ in phrases[:4]:
            determiner, noun = _determiner(sentence.parse, start), singular(words[head])
            is_open = end == len(words) or tags[end] != "IN"
            features += [f"{determiner} {tags[head]} open={is_open}", f"{determiner} open={is_open} {sort_of(noun)}"]
            features += [f"{determiner} aspect open={is_open}"] * (noun in self._vocabulary.aspect_nouns)
            features += [f"open {noun}", f"open like {clusters(words[head])[1]}"] * is_open
        root = deps.index("ROOT") if "ROOT" in deps else 0
        complements = {dep for dep, head in zip(deps, heads, strict=True) if head == root} & {"dobj", "prep"}
        features.append(f"root has {sorted(complements)}")
        features += [f"like {clusters(word)[0]}" for word in words if word not in self._vocabulary.function_words][:6]
        return Gap("omission", Span(0, 0, root, room), ("omission", f"opening={words[0]}"), tuple(features))

    def fit(self, gap: Gap, sentence: Sentence, referent: Referent) -> tuple[str, ...]:
        """The features of a phrase in a gap. There are none where it cannot stand there."""
        mention = referent.mention
        if mention.shape == "both" and not self._takes_two(gap, sentence.parse):
            return ()
        if gap.kind == "omission":
            if referent.is_person and any(self._vocabulary.pronouns.get(w) == "singular" for w in sentence.parse.words):
                return ()
            kind, fit = "omission", mention.shape if gap.span.shape != "owner" or is_owner(mention) else ""
        elif mention.shape == "action":
            return ()
        elif gap.kind == "pronoun":
            kind, fit = gap.span.shape, _agreement(gap.span.shape, referent)
        else:
            kind, fit = "description", self._likeness(gap, sentence.parse, mention)
        if not fit:
            return ()
        return (
            f"{kind} fit={fit}",
            f"{kind} fit={fit} at {referent.how}",
            f"{kind} for {mention.sort}",
            f"{kind} for name={mention.is_name}",
            f"{kind} for the answer to {referent.answers}",
            f"{kind} for one called {referent.pronoun}",
        )

    def _takes_two(self, gap: Gap, parse: Parse) -> bool:
        if gap.kind != "omission":
            return gap.span.shape == "plural" or (gap.kind == "description" and parse.tags[gap.span.head] == "NNS")
        compares = "JJR" in parse.tags or not self._vocabulary.comparisons.isdisjoint(parse.words)
        return compares or parse.words[0] == "which"

    def _likeness(self, description: Gap, parse: Parse, mention: Mention) -> str:
        """How a phrase relates to a description, if it may be what that means."""
        *_, head, determiner = description.span
        own, noun = description.terms, singular(parse.words[head])
        if own and own < mention.terms and mention.shape not in ("pair", "extended"):
            if noun == mention.head:
                return f"same head, number {parse.tags[head].endswith('S') == (mention.number == 'many')}"
            return "" if mention.shape == "of" else "part"
        is_definite = determiner == "the" or determiner in self._vocabulary.demonstratives
        if len(own) != 1 or own <= mention.terms or not is_definite:
            return ""
        nouns = wordnet.english()
        if not nouns.kinds(mention.head).isdisjoint(nouns.senses(noun)[:2]):
            return "kind"
        return "" if determiner == "the" else "unrelated"


def _determiner(parse: Parse, start: int) -> str:
    return parse.words[start] if parse.tags[start] in DETERMINERS else "bare"


def _may_refer(sentence: Sentence, at: int, kind: str) -> bool:
    """Not in "there is", "said that", "this page", "the IT desk" or "what does 'this' mean"."""
    words, tags, heads, deps, _ = sentence.parse
    is_quoted = 0 < at < len(words) - 1 and words[at - 1] == words[at + 1] and words[at - 1] in _QUOTES
    is_acronym = sentence.words[at].isupper() and not sentence.text.isupper()
    is_determiner = kind in ("demonstrative", "substitute") and deps[at] in ("det", "nummod") and heads[at] > at
    return not (tags[at] in ("EX", "IN", "WDT") or is_quoted or is_acronym or is_determiner)


def _agreement(pronoun: str, referent: Referent) -> str:
    """How a class of pronoun agrees with a phrase, if it can."""
    mention = referent.mention
    if pronoun in ("masculine", "feminine"):
        is_person = (mention.is_name or mention.sort in _PEOPLE) and mention.shape != "pair"
        return mention.number if is_person and referent.pronoun in ("", pronoun, "demonstrative") else ""
    if pronoun == "plural" and mention.number == "one":
        if mention.sort in _GROUPS or referent.pronoun == "plural":
            return "group"
        if mention.determiner in ("a", "an") and referent.topic:  # "What is a quasar?" "Where are they?"
            return "kind"
        may_be_band = mention.is_name and referent.first <= 1 and not referent.pronoun
        return "plural form" if mention.text.endswith("s") else "name" if may_be_band else ""
    is_someone = referent.pronoun in ("masculine", "feminine") or referent.is_person
    if pronoun == "singular" and is_someone:
        return ""
    if pronoun == "singular" and mention.number == "many":  # "the Netherlands", "diabetes"
        last = mention.text.lower().rpartition(" ")[2]
        is_listed = wordnet.english().lemma(last) in (last, None)
        return "plural name" if mention.is_name else "plural form" if is_listed else "many"
    return mention.number
