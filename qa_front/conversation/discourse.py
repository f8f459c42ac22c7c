"""What a conversation has talked about so far, and how prominently."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from qa_front.conversation.mentions import Mention

_MOST_REFERENTS = 32
_RECENT = 2  # questions; what is older stays only if it was borrowed, repeated or the subject of a whole question


class Referent(NamedTuple):
    mention: Mention
    turn: int  # whose words it has, among the turns that are read
    first: int  # the number of questions that had been asked when it first came up
    last: int  # and when it last did
    how: str  # it last came up: "asked", "answered", "repeated", or by the kind of gap that it filled
    role: str  # in the sentence where it last came up
    times: int = 1
    pronoun: str = ""  # the class of the one that last stood for it
    beside: str = ""  # the kind of gap in the question that last named it
    topic: int = 0  # the last question that stood alone and named it


class Question(NamedTuple):
    """An earlier question, as it would stand alone."""

    text: str
    turn: int
    borrowed: Sequence[tuple[str, int]]  # words, and their turns
    changed: str  # what a fragment put in, if it was one


class Discourse(NamedTuple):
    referents: Mapping[frozenset[str], Referent] = {}
    asked: int = 0  # questions so far
    topic: int = 0  # the last of them that stood alone
    terms: frozenset[str] = frozenset()  # of the last question
    question: Question | None = None
    counts: Mapping[str, int] = {}  # of the questions that had each term

    def after_answer(self, mentions: Iterable[Mention], turn: int) -> "Discourse":
        new = {m.terms: Referent(m, turn, self.asked, self.asked, "answered", m.role) for m in mentions}
        return self._replace(referents={**self.referents} | {t: r for t, r in new.items() if t not in self.referents})

    def after_question(
        self,
        question: Question,
        terms: frozenset[str],
        mentions: Sequence[Mention],
        borrowed: Sequence[Referent],
        compares: str,
    ) -> "Discourse":
        """`borrowed` already says how each was used."""
        now = self.asked + 1
        goes_on = any(
            r.mention.terms <= terms and r.last == self.asked and (r.topic or r.times > 1)
            for r in self.referents.values()
        )
        topic = self.topic if question.borrowed or goes_on else now
        beside = borrowed[0].how if borrowed else "fragment" if question.changed else "repetition" if goes_on else ""
        current = {r.mention.terms: r._replace(last=now, times=r.times + 1, beside="") for r in borrowed}
        for mention in mentions:
            new = Referent(mention, question.turn, now, now, "asked", mention.role, 1, "", beside, now * (topic == now))
            if question.changed and mention.bare in question.changed:
                new = new._replace(beside="change", topic=topic)
            if old := self.referents.get(mention.terms):
                new = new._replace(
                    beside="itself",
                    first=old.first,
                    times=old.times + 1,
                    pronoun=old.pronoun,
                    topic=new.topic or old.topic,
                )
            current.setdefault(mention.terms, new)
        pairs = list(_pairs([r for r in current.values() if r.mention.shape == "phrase" or r.how != "asked"], compares))
        earlier = [r for r in self.referents.values() if r.topic == self.topic and r.mention.shape == "phrase"]
        if (
            topic == now
            and len(earlier) == 1
            and len(later := [r for r in current.values() if r.mention.shape == "phrase"]) == 1
        ):
            pairs += _pairs([*earlier, *later], "apart")
        current |= {pair.mention.terms: pair for pair in pairs if pair.mention.terms not in current}
        older = [
            r._replace(last=now, times=r.times + 1, how="repeated") if r.mention.terms <= terms else r
            for r in self.referents.values()
            if r.mention.terms not in current and _stays(r, now)
        ]
        older.sort(key=lambda r: (r.first > 1, -r.last))
        counts = {**self.counts} | {term: self.counts.get(term, 0) + 1 for term in terms}
        kept = [*current.values(), *older][:_MOST_REFERENTS]
        return Discourse({r.mention.terms: r for r in kept}, now, topic, terms, question, counts)


def _stays(referent: Referent, now: int) -> bool:
    if referent.how == "answered" or referent.mention.shape == "both":
        return False
    return now - referent.last < _RECENT or referent.times > 1 or referent.topic > 0


def _pairs(whole: Sequence[Referent], relation: str) -> Iterable[Referent]:
    """After "How do ravens differ from crows?", "they" may be both."""
    for first, second in combinations(whole, 2) if len(whole) <= 3 else ():
        one, other = first.mention, second.mention
        if (
            one.terms <= other.terms
            or other.terms <= one.terms
            or {one.shape, other.shape} & {"action", "both", "pair"}
        ):
            continue
        if relation != "compared" and (
            one.sort != other.sort and one.head != other.head and not (one.is_name and other.is_name)
        ):
            continue
        features = (
            "shape=both",
            f"both {relation}",
            f"both of a sort={one.sort == other.sort}",
            f"both of a head={one.head == other.head}",
            f"both names={one.is_name + other.is_name}",
            f"both of a number={one.number == other.number}",
            f"both of {len(whole)}",
            *(f"both {feature}" for feature in other.features if feature.startswith(("role=", "after="))),
        )
        text = f"{one.text} and {other.text}"
        both = other._replace(text=text, terms=one.terms | other.terms, shape="both", number="many", features=features)
        yield second._replace(mention=both, first=second.last, times=1, pronoun="", how="asked")
