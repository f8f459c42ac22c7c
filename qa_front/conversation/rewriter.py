"""Makes one message standalone, given what the conversation has talked about."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from qa_front.analysis import Borrowed
from qa_front.conversation.choices import Choice, Chooser, Option
from qa_front.conversation.completeness import room_in
from qa_front.conversation.completions import Completion, completion, completions
from qa_front.conversation.dependence import DependenceDetector
from qa_front.conversation.discourse import Asked, Discourse, Referent
from qa_front.conversation.edits import Edit, edited_message
from qa_front.conversation.fragments import Fragment, as_fragment, is_pronoun
from qa_front.conversation.gaps import Gap, GapFinder
from qa_front.conversation.history import Said
from qa_front.conversation.mentions import mentions_in
from qa_front.conversation.people import answering_who, asked_about, asks_who, is_bare_answer
from qa_front.conversation.salience import novelty, prominence
from qa_front.conversation.swaps import Swaps
from qa_front.conversation.vocabulary import Vocabulary
from qa_front.conversation.wording import Wording
from qa_front.parse import Sentence
from qa_front.parse.asking import Question

_MOST_SENTENCES = 4  # that are looked at, around the one that asks
_MOST_GAPS = 6
# Below these log odds of needing a conversation, no pronoun or omission is filled. It is the highest round figure that
# kept F1 on cast2019_dev.
_LEAST_ODDS = -1.0
# The same for a topic that nothing in the question plainly lacks. It was chosen on written changes of topic.
_LEAST_ODDS_IN_DOUBT = 1.0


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
        if edit.overlaps(self.edits.get(number, ())):
            return
        sentence = self.sentences[number]
        self.edits.setdefault(number, []).append(edit)
        self.terms |= referent.mention.terms
        self.borrowed.append(Borrowed(referent.mention.text, referent.turn, sentence.text[edit.start : edit.end]))
        pronoun = gap.span.shape if gap.kind == "pronoun" else referent.pronoun
        role = "added" if gap.kind == "omission" else sentence.parse.deps[gap.span.head]
        self.used.append(referent._replace(how=gap.kind, pronoun=pronoun, role=role))


class Rewriter:
    def __init__(
        self, vocabulary: Vocabulary, detector: DependenceDetector, parse: Callable[[str], Question], swaps: Swaps
    ) -> None:
        self._vocabulary = vocabulary
        self._detector = detector
        self._parse = parse
        self._swaps = swaps
        self._gaps = GapFinder(vocabulary)
        self._wording = Wording(vocabulary)

    def follow(self, said: Said, turn: int, discourse: Discourse, choose: Chooser) -> Rewrite:
        """Takes in an earlier turn."""
        question = self._parse(said.to_parse)
        if not said.by_user:
            return Rewrite(said.text, (), self._after_answer(question.sentences, turn, discourse))
        text, borrowed, after = self.rewrite(said.text, question, turn, discourse, choose)
        return Rewrite(text, borrowed, after._replace(parts=after.parts | {turn}) if said.is_part else after)

    def _after_answer(self, sentences: Sequence[Sentence], turn: int, discourse: Discourse) -> Discourse:
        mentions, last = mentions_in(sentences, self._vocabulary), discourse.last
        if last and last.asks_who and not last.person:
            return discourse.after_answer(mentions, turn, answering_who(mentions, last.terms, self._vocabulary))
        return discourse.after_answer(mentions, turn, frozenset())

    def rewrite(self, raw: str, question: Question, turn: int, discourse: Discourse, choose: Chooser) -> Rewrite:
        first = max(0, question.asking - _MOST_SENTENCES // 2)
        near = enumerate(question.sentences[first : first + _MOST_SENTENCES], first)
        sentences = {number: one for number, one in near if not self._vocabulary.is_acknowledgement(one.parse.words)}
        if not sentences:
            return Rewrite(raw, (), discourse)
        said = list(sentences.values())
        if discourse.last and discourse.last.asks_who and len(said) == 1 and is_bare_answer(said[0]):
            return Rewrite(raw, (), self._after_answer(said, turn, discourse))
        terms = self._vocabulary.terms(word for sentence in said for word in sentence.parse.words)
        odds = self._detector.log_odds(question)
        features = ["leave", *novelty(terms - self._vocabulary.generic, discourse)]
        features += [f"dependence over {bound}" for bound in range(-4, 4) if odds > bound]
        draft = _Draft(question, sentences, discourse, choose, terms, odds, features)
        fragment = as_fragment(said[0], self._vocabulary) if len(said) == 1 else None
        if fragment and discourse.parts and fragment.form == "phrase" and not fragment.opening:
            fragment = None  # "Where is the shop? Opening hours?" is a list
        if fragment and is_pronoun(fragment, self._vocabulary):
            return Rewrite(raw, (), discourse)
        change = self._complete(draft, fragment) if fragment else ""
        if not change and fragment and self._names_nothing(fragment, discourse):
            return Rewrite(raw, (), discourse)
        if not change and discourse.referents:
            self._fill_gaps(draft)
        text = edited_message(raw, question.sentences, draft.edits) if draft.edits else raw
        if change:
            said = list(self._parse(text).sentences)
            draft.terms = self._vocabulary.terms(word for sentence in said for word in sentence.parse.words)
        compares = any(not self._vocabulary.comparisons.isdisjoint(sentence.parse.words) for sentence in said)
        who, person = asks_who(said, self._vocabulary), asked_about(said[-1], self._vocabulary)
        mentions = mentions_in(said, self._vocabulary)
        asked = Asked(text, turn, draft.terms, mentions, draft.used, change, compares, who, person)
        return Rewrite(text, tuple(draft.borrowed), discourse.after_question(asked))

    def _names_nothing(self, fragment: Fragment, discourse: Discourse) -> bool:
        """Unless they are completed, "why?" and "and uninstall?" are no questions to go on from."""
        last = discourse.last
        return fragment.form == "wh" or bool(last and self._swaps.is_other_task(fragment, self._frame(last)))

    def _frame(self, asked: Asked) -> Sentence:
        question = self._parse(asked.text)
        return question.sentences[question.asking]

    def _complete(self, draft: _Draft, fragment: Fragment) -> str:
        """What the fragment changed in the last question, if it is taken to ask that again."""
        if not (last := draft.discourse.last):
            return ""
        draft.features += fragment.features
        if not (chosen := self._completion(draft, fragment, self._frame(last), last.change)):
            return ""
        [number] = draft.sentences
        draft.edits[number] = [Edit(0, len(fragment.sentence.text), chosen.option.text)]
        for at, words in enumerate(chosen.kept):
            draft.borrowed.append(Borrowed(words, last.turn, "" if at else fragment.opening))
        return fragment.text

    def _completion(self, draft: _Draft, fragment: Fragment, frame: Sentence, last_change: str) -> Completion | None:
        if edit := self._swaps.edit(fragment, frame):
            return completion(frame, [edit], [])
        if self._swaps.is_other_task(fragment, frame):
            return None
        if not (found := completions(fragment, frame, last_change, self._vocabulary)):
            return None
        if fragment.form == "wh":  # a bare "when?" can only be asking again
            return found[0]
        features = [*draft.features, f"last opening={frame.parse.words[:2]}", f"last length={min(len(frame.words), 6)}"]
        chosen = draft.choose(Choice("fragment", [one.option for one in found], features))
        return None if chosen is None else found[chosen]

    def _fill_gaps(self, draft: _Draft) -> None:
        for number, gap in self._gaps_of(draft):
            if gap.kind != "description" and draft.odds < _LEAST_ODDS:
                continue
            # "How did it get its name?" is clear once the first is replaced.
            if gap.kind == "pronoun" and any(r.how == "pronoun" and r.pronoun == gap.span.shape for r in draft.used):
                continue
            sentence = draft.sentences[number]
            if not (referent := self._referent(draft, gap, sentence)):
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
            room = room_in(asking.parse, self._vocabulary)
            if room != "none" and (room != "doubtful" or draft.odds >= _LEAST_ODDS_IN_DOUBT):
                yield draft.question.asking, self._gaps.omission(asking, room)

    def _referent(self, draft: _Draft, gap: Gap, sentence: Sentence) -> Referent | None:
        referents, options = [], []
        for referent in draft.discourse.referents.values():
            mention = referent.mention
            # Questions that are sent together are often on different things, and their "this" is the whole matter.
            if (gap.kind != "pronoun" or gap.span.shape == "demonstrative") and referent.turn in draft.discourse.parts:
                continue
            if (added := mention.terms - draft.terms) and (fit := self._gaps.fit(gap, sentence, referent)):
                present = f"{gap.kind} already has {min(len(mention.terms) - len(added), 2)}"
                standing = prominence(referent, draft.discourse)
                referents.append(referent)
                options.append(Option(mention.text, [*gap.key, *mention.features, *standing, *fit, present], added))
        if not options:
            return None
        if gap.kind == "pronoun" and (topic := self._new_topic(draft.discourse, gap, referents)):
            options, referents = [options[referents.index(topic)]], [topic]
        features = [*gap.key, *gap.features, *draft.features, f"{gap.kind} after {[r.how for r in draft.used][-2:]}"]
        if gap.kind == "omission":
            features += [f"cue {cue}" for cue in self._detector.cues(draft.question)]
        chosen = draft.choose(Choice(gap.kind, options, features, sentence.parse.words[gap.span.head]))
        return None if chosen is None else referents[chosen]

    def _new_topic(self, discourse: Discourse, gap: Gap, referents: list[Referent]) -> Referent | None:
        """Straight after "What is rickets?", which names nothing else, "it" means no earlier topic."""
        last = discourse.last
        if not last or discourse.topic != discourse.questions or not self._vocabulary.generic.isdisjoint(last.terms):
            return None
        number = {"singular": "one", "plural": "many"}.get(gap.span.shape)
        return next((r for r in referents if r.mention.terms == last.terms and r.mention.number == number), None)
