"""What a conversation has talked about so far, and how prominently."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from types import MappingProxyType
from typing import NamedTuple

from qa_front.conversation.mentions import Mention

_MOST_REFERENTS = 32
_RECENT = 2  # questions; what is older stays only if it was borrowed, repeated or part of a topic
_MOST_PAIRED = 3  # in a question with more phrases, no two stand out


class Referent(NamedTuple):
    """Something that was talked about. Its times are the numbers of questions, from 1."""

    mention: Mention
    turn: int  # whose words it has, among the turns that are read
    first: int
    last: int
    how: str  # it last came up: "asked", "answered", "repeated", or the kind of gap that it filled
    role: str  # in the sentence where it last came up
    times: int = 1
    pronoun: str = ""  # the class of the one that last stood for it
    beside: str = ""  # how the question that last named it leant on the conversation, if it did
    topic: int = 0  # the last question that named it and opened a topic
    answers: str = ""  # the first word of the question that it was given in answer to
    is_person: bool = False  # as the conversation shows; the parser takes "Dracula" for one too


class Asked(NamedTuple):
    """One of the user's turns, as it would stand alone."""

    text: str
    turn: int
    terms: frozenset[str]
    mentions: Sequence[Mention]
    borrowed: Sequence[Referent]  # each says which kind of gap it filled
    change: str  # what it put into the question before it, if it was a fragment
    compares: bool
    asks_who: bool
    person: frozenset[str]  # the terms of the name in "Who was Ada Lovelace?"


class Discourse(NamedTuple):
    referents: Mapping[frozenset[str], Referent] = MappingProxyType({})  # by their terms
    counts: Mapping[str, int] = MappingProxyType({})  # of the questions that had each term
    questions: int = 0
    topic: int = 0  # the last question that leant on nothing and repeated nothing
    last: Asked | None = None
    parts: frozenset[int] = frozenset()  # the turns that are earlier parts of the latest message

    def after_answer(self, mentions: Iterable[Mention], turn: int, people: frozenset[str]) -> "Discourse":
        """`people` are the terms of those whom it names."""
        now = self.questions
        new = {m.terms: Referent(m, turn, now, now, "answered", m.role, is_person=m.head in people) for m in mentions}
        earlier = {terms: r for terms, r in self.referents.items() if r.how != "answered" or r.answers}
        new = {terms: r for terms, r in new.items() if terms not in earlier}
        if self.last and (name := next((r for r in new.values() if r.mention.is_name), None)):
            new[name.mention.terms] = name._replace(answers=self.last.text.split()[0].lower())
        return self._replace(referents=earlier | new)

    def after_question(self, asked: Asked) -> "Discourse":
        now, leaning = self.questions + 1, self._leaning(asked)
        topic = self.topic if leaning else now
        current = {r.mention.terms: r._replace(last=now, times=r.times + 1, beside="") for r in asked.borrowed}
        for mention in asked.mentions:
            current.setdefault(mention.terms, self._named(mention, asked, leaning))
        whole = [r for r in current.values() if r.mention.shape == "phrase" or r.how != "asked"]
        pairs = list(_pairs(whole, "compared" if asked.compares else "together"))
        earlier = [r for r in self.referents.values() if r.topic == self.topic and r.mention.shape == "phrase"]
        if not leaning and len(earlier) == len(whole) == 1:  # "What is Python?" "What is Julia?" "Are they alike?"
            pairs += _pairs(earlier + whole, "apart")
        for pair in pairs:
            current.setdefault(pair.mention.terms, pair)
        older = [
            r._replace(last=now, times=r.times + 1, how="repeated") if terms <= asked.terms else r
            for terms, r in self.referents.items()
            if terms not in current and _stays(r, now)
        ]
        older.sort(key=lambda r: (r.first > 1, -r.last))
        kept = {r.mention.terms: r for r in [*current.values(), *older][:_MOST_REFERENTS]}
        counts = {**self.counts} | {term: self.counts.get(term, 0) + 1 for term in asked.terms}
        return Discourse(kept, counts, now, topic, asked, self.parts)

    def _leaning(self, asked: Asked) -> str:
        if asked.borrowed or asked.change:
            return asked.borrowed[0].how if asked.borrowed else "fragment"
        current = (r for r in self.referents.values() if r.last == self.questions and (r.topic or r.times > 1))
        return "repetition" if any(r.mention.terms <= asked.terms for r in current) else ""

    def _named(self, mention: Mention, asked: Asked, leaning: str) -> Referent:
        now = self.questions + 1
        new = Referent(mention, asked.turn, now, now, "asked", mention.role, 1, "", leaning, 0 if leaning else now)
        new = new._replace(is_person=mention.head in asked.person)
        if asked.change and mention.bare in asked.change:
            new = new._replace(beside="change", topic=self.topic)
        if old := self.referents.get(mention.terms):
            topic = new.topic or old.topic
            new = new._replace(is_person=new.is_person or old.is_person)
            return new._replace(first=old.first, times=old.times + 1, pronoun=old.pronoun, beside="itself", topic=topic)
        return new


def _stays(referent: Referent, now: int) -> bool:
    if (referent.how == "answered" and not referent.answers) or referent.mention.shape == "both":
        return False
    return now - referent.last < _RECENT or referent.times > 1 or referent.topic > 0


def _pairs(referents: Sequence[Referent], relation: str) -> Iterator[Referent]:
    """After "How do ravens differ from crows?", "they" may be both."""
    for first, second in combinations(referents, 2) if len(referents) <= _MOST_PAIRED else ():
        one, other = first.mention, second.mention
        is_nested = one.terms <= other.terms or other.terms <= one.terms
        is_alike = one.sort == other.sort or one.head == other.head or (one.is_name and other.is_name)
        if (
            is_nested
            or {one.shape, other.shape} & {"action", "both", "pair"}
            or (relation == "together" and not is_alike)
        ):
            continue
        features = (
            "shape=both",
            f"both {relation}",
            f"both of a sort={one.sort == other.sort}",
            f"both of a head={one.head == other.head}",
            f"both names={one.is_name + other.is_name}",
            f"both of a number={one.number == other.number}",
            f"both of {len(referents)}",
            *(f"both {feature}" for feature in other.features if feature.startswith(("role=", "after="))),
        )
        text = f"{one.text} and {other.text}"
        both = other._replace(text=text, terms=one.terms | other.terms, shape="both", number="many", features=features)
        yield second._replace(mention=both, first=second.last, times=1, pronoun="", how="asked")
