"""Makes one message standalone, given what the conversation has talked about."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from qa_front.analysis import Borrowed
from qa_front.conversation.choices import Choice, Chooser, Option
from qa_front.conversation.completions import completions
from qa_front.conversation.dependence import DependenceDetector
from qa_front.conversation.discourse import Asked, Discourse, Referent
from qa_front.conversation.edits import Edit, edited_message
from qa_front.conversation.fragments import Fragment, as_fragment
from qa_front.conversation.gaps import Gap, GapFinder
from qa_front.conversation.history import Said
from qa_front.conversation.mentions import mentions_in
from qa_front.conversation.relatedness import relatedness
from qa_front.conversation.salience import novelty, prominence
from qa_front.conversation.vocabulary import Vocabulary
from qa_front.conversation.wording import Wording
from qa_front.parse import Sentence
from qa_front.parse.asking import Question

_MOST_SENTENCES = 4  # that are looked at, around the one that asks
_MOST_GAPS = 6
# Below these log odds of needing a conversation, no pronoun or omission is filled. It is the highest round figure that
# kept F1 on cast2019_dev, and it nearly halves the damage to changes of topic.
_LEAST_ODDS = -0.5
_ANSWER_PARSED = 200  # characters; an answer names its subject at the start


class Rewrite(NamedTuple):
    text: str
    borrowed: tuple[Borrowed, ...]  # their turns count only those that are read
    discourse: Discourse  # after this message


@dataclass
class _Draft:
    """A message while it is being rewritten."""

    question: Question
    sentences: dict[int, Sentence]  # those that say something, by their number
    discourse: Discourse
    choose: Chooser
    terms: frozenset[str]  # with those that it has borrowed
    odds: float  # the log odds that it needs a conversation, going by its own words
    features: list[str]  # of leaving it as it is
    edits: dict[int, list[Edit]] = field(default_factory=dict)
    borrowed: list[Borrowed] = field(default_factory=list)
    used: list[Referent] = field(default_factory=list)

    def take(self, number: int, gap: Gap, referent: Referent, edit: Edit) -> None:
        if any(edit.start < other.end and other.start < edit.end for other in self.edits.get(number, ())):
            return
        sentence = self.sentences[number]
        self.edits.setdefault(number, []).append(edit)
        self.terms |= referent.mention.terms
        self.borrowed.append(Borrowed(referent.mention.text, referent.turn, sentence.text[edit.start : edit.end]))
        pronoun = gap.span.shape if gap.kind == "pronoun" else referent.pronoun
        role = "added" if gap.kind == "omission" else sentence.parse.deps[gap.span.head]
        self.used.append(referent._replace(how=gap.kind, pronoun=pronoun, role=role))


class Rewriter:
    def __init__(self, vocabulary: Vocabulary, detector: DependenceDetector, parse: Callable[[str], Question]) -> None:
        self._vocabulary = vocabulary
        self._detector = detector
        self._parse = parse
        self._gaps = GapFinder(vocabulary)
        self._wording = Wording(vocabulary)

    def follow(self, said: Said, turn: int, discourse: Discourse, choose: Chooser) -> Rewrite:
        """Takes in an earlier turn."""
        if said.by_user:
            return self.rewrite(said.text, self._parse(said.text), turn, discourse, choose)
        mentions = mentions_in(self._parse(said.cut(_ANSWER_PARSED).text).sentences, self._vocabulary)
        return Rewrite(said.text, (), discourse.after_answer(mentions, turn))

    def rewrite(self, raw: str, question: Question, turn: int, discourse: Discourse, choose: Chooser) -> Rewrite:
        first = max(0, question.asking - _MOST_SENTENCES // 2)
        near = enumerate(question.sentences[first : first + _MOST_SENTENCES], first)
        sentences = {number: one for number, one in near if not self._vocabulary.is_acknowledgement(one.parse.words)}
        if not sentences:
            return Rewrite(raw, (), discourse)
        said = list(sentences.values())
        terms = self._vocabulary.terms(word for sentence in said for word in sentence.parse.words)
        odds = self._detector.log_odds(question)
        features = ["leave", *novelty(terms - self._vocabulary.generic, discourse)]
        features += [f"dependence over {bound}" for bound in range(-4, 4) if odds > bound]
        draft = _Draft(question, sentences, discourse, choose, terms, odds, features)
        fragment = as_fragment(said[0], self._vocabulary) if len(said) == 1 else None
        change = self._complete(draft, fragment) if fragment else ""
        if not change and fragment and fragment.form == "wh":  # "why?" names nothing, and is no question to go on from
            return Rewrite(raw, (), discourse)
        if not change and discourse.referents:
            self._fill_gaps(draft)
        text = edited_message(raw, question.sentences, draft.edits) if draft.edits else raw
        if change:
            said = list(self._parse(text).sentences)
            draft.terms = self._vocabulary.terms(word for sentence in said for word in sentence.parse.words)
        compares = any(not self._vocabulary.comparisons.isdisjoint(sentence.parse.words) for sentence in said)
        asked = Asked(text, turn, draft.terms, mentions_in(said, self._vocabulary), draft.used, change, compares)
        return Rewrite(text, tuple(draft.borrowed), discourse.after_question(asked))

    def _complete(self, draft: _Draft, fragment: Fragment) -> str:
        """What the fragment changed in the last question, if it is taken to ask that again."""
        if not (last := draft.discourse.last):
            return ""
        draft.features += fragment.features
        earlier = self._parse(last.text)
        frame = earlier.sentences[earlier.asking]
        found = completions(fragment, frame, last.change, self._vocabulary)
        features = [*draft.features, f"last opening={frame.parse.words[:2]}", f"last length={min(len(frame.words), 6)}"]
        options = [completion.option for completion in found]
        if not options:
            return ""
        # A bare "when?" can only be asking again.
        chosen = 0 if fragment.form == "wh" else draft.choose(Choice("fragment", options, features))
        if chosen is None:
            return ""
        [number] = draft.sentences
        draft.edits[number] = [Edit(0, len(fragment.sentence.text), options[chosen].text)]
        for at, words in enumerate(found[chosen].kept):
            draft.borrowed.append(Borrowed(words, last.turn, "" if at else fragment.opening))
        return fragment.text

    def _fill_gaps(self, draft: _Draft) -> None:
        own = draft.terms - self._vocabulary.generic
        candidates = [
            (one, (*prominence(one, draft.discourse), *relatedness(own, terms - own)))
            for terms, one in draft.discourse.referents.items()
        ]
        for number, gap in self._gaps_of(draft):
            if gap.kind != "description" and draft.odds < _LEAST_ODDS:
                continue
            # "How did it get its name?" is clear once the first is replaced.
            if gap.kind == "pronoun" and any(r.how == "pronoun" and r.pronoun == gap.span.shape for r in draft.used):
                continue
            sentence = draft.sentences[number]
            if not (referent := self._referent(draft, gap, sentence, candidates)):
                continue
            if gap.kind == "omission":
                edits, options = zip(*self._wording.placements(sentence, referent.mention), strict=True)
                edit = edits[draft.choose(Choice("placement", options, [])) or 0]
            else:
                edit = self._wording.replacement(gap, sentence, referent.mention)
            draft.take(number, gap, referent, edit)

    def _gaps_of(self, draft: _Draft) -> Iterator[tuple[int, Gap]]:
        """The plainest first, as what they borrow need not be borrowed again."""
        gaps: list[tuple[int, Gap]] = []
        nouns: list[str] = []
        for number, sentence in draft.sentences.items():
            gaps += [(number, gap) for gap in islice(self._gaps.pronouns(sentence, nouns), _MOST_GAPS)]
            nouns += [tag for tag in sentence.parse.tags if tag.startswith("NN")]
        for number, sentence in draft.sentences.items():
            gaps += [(number, gap) for gap in islice(self._gaps.descriptions(sentence), _MOST_GAPS)]
        yield from gaps[:_MOST_GAPS]
        if asking := draft.sentences.get(draft.question.asking):
            yield draft.question.asking, self._gaps.omission(asking)

    def _referent(
        self, draft: _Draft, gap: Gap, sentence: Sentence, candidates: list[tuple[Referent, tuple[str, ...]]]
    ) -> Referent | None:
        referents, options = [], []
        for referent, standing in candidates:
            mention = referent.mention
            if (added := mention.terms - draft.terms) and (fit := self._gaps.fit(gap, sentence, referent)):
                present = f"{gap.kind} already has {min(len(mention.terms) - len(added), 2)}"
                referents.append(referent)
                options.append(Option(mention.text, [*gap.key, *mention.features, *standing, *fit, present], added))
        if not options:
            return None
        features = [*gap.key, *gap.features, *draft.features, f"{gap.kind} after {[r.how for r in draft.used][-2:]}"]
        if gap.kind == "omission":
            features += [f"cue {cue}" for cue in self._detector.cues(draft.question)]
        chosen = draft.choose(Choice(gap.kind, options, features, sentence.parse.words[gap.span.head]))
        return None if chosen is None else referents[chosen]
