"""Makes one message standalone, given what the conversation has talked about."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from qa_front.analysis import Borrowed
from qa_front.conversation.dependence import DependenceDetector
from qa_front.conversation.discourse import Discourse, Question, Referent
from qa_front.conversation.edits import Choice, Chooser, Edit, Option, edited, text_of
from qa_front.conversation.fragments import FragmentCompleter
from qa_front.conversation.gaps import Gap, GapFinder
from qa_front.conversation.mentions import Mention, MentionFinder
from qa_front.conversation.vocabulary import Vocabulary, rarity
from qa_front.parse import Sentence, asking

_MOST_SENTENCES = 4  # that are looked at, around the one that asks
_MOST_GAPS = 6


class Parsed(NamedTuple):
    raw: str
    question: asking.Question


class Rewrite(NamedTuple):
    text: str
    borrowed: tuple[Borrowed, ...]  # their turns count only those that are read
    discourse: Discourse  # after this message


class Rewriter:
    def __init__(self, vocabulary: Vocabulary, detector: DependenceDetector, parse: Callable[[str], Parsed]) -> None:
        self._vocabulary = vocabulary
        self._detector = detector
        self._parse = parse
        self.mentions = MentionFinder(vocabulary)
        self._gaps = GapFinder(vocabulary)
        self._fragments = FragmentCompleter(vocabulary, self.mentions)

    def rewrite(self, message: Parsed, turn: int, discourse: Discourse, choose: Chooser) -> Rewrite:
        question = message.question
        first = max(0, question.asking - _MOST_SENTENCES // 2)
        sentences = {
            number: sentence
            for number, sentence in enumerate(question.sentences[first : first + _MOST_SENTENCES], first)
            if sentence.words and not self._vocabulary.is_acknowledgement(sentence.parse.words)
        }
        if not sentences:
            return Rewrite(message.raw, (), discourse)
        draft = _Draft(message, sentences, discourse, self._vocabulary, self._detector.log_odds(question))
        if not self._complete_fragment(draft, choose) and discourse.referents:
            self._fill_gaps(draft, choose)
        text = draft.text()
        borrowed = [(one.words, one.turn) for one in draft.borrowed]
        said = self._parse(text).question.sentences if draft.changed else sentences.values()
        mentions = self.mentions.find(list(said))
        compares = any(not self._vocabulary.comparisons.isdisjoint(sentence.parse.words) for sentence in said)
        after = discourse.after_question(
            Question(text, turn, borrowed, draft.changed),
            draft.terms,
            mentions,
            draft.used,
            "compared" if compares else "together",
        )
        return Rewrite(text, tuple(draft.borrowed), after)

    def _complete_fragment(self, draft: "_Draft", choose: Chooser) -> bool:
        last = draft.discourse.question
        [(number, sentence), *others] = draft.sentences.items()
        if not last or others or not (fragment := self._fragments.fragment(sentence)):
            return False
        draft.features += self._fragments.features(fragment)
        earlier = self._parse(last.text).question
        frame = earlier.sentences[earlier.asking]
        completions = self._fragments.completions(fragment, frame, last.changed) if frame.words else []
        options = [completion.option for completion in completions]
        features = [*draft.features, f"last opening={frame.parse.words[:2]}", f"last length={min(len(frame.words), 6)}"]
        if not options or (chosen := choose(Choice("fragment", options, features))) is None:
            return False
        text = options[chosen].text
        draft.edits[number] = [Edit(0, len(sentence.text), text)]
        draft.changed = fragment.text
        draft.terms |= self._vocabulary.terms(word for word in frame.parse.words if word in text.lower())
        kept = frame.text.rstrip("?!. ")
        for removed in filter(None, [completions[chosen].removed.strip()]):
            kept = kept.replace(removed, "…", 1)
        draft.borrowed.append(Borrowed(kept, last.turn, text_of(sentence, 0, fragment.start) if fragment.start else ""))
        draft.borrowed += [Borrowed(words, turn, "") for words, turn in last.borrowed if words in text]
        return True

    def _fill_gaps(self, draft: "_Draft", choose: Chooser) -> None:
        gaps: list[tuple[int, Gap]] = []
        nouns: list[str] = []
        for number, sentence in draft.sentences.items():
            gaps += [(number, gap) for gap in self._gaps.pronouns(sentence, nouns)]
            nouns += [tag for tag in sentence.parse.tags if tag.startswith("NN")]
        gaps += [(number, gap) for number, s in draft.sentences.items() for gap in self._gaps.descriptions(s)]
        for number, gap in gaps[:_MOST_GAPS]:
            sentence = draft.sentences[number]
            if gap.kind == "pronoun" and any(r.how == "pronoun" and r.pronoun == gap.span.shape for r in draft.used):
                continue  # "How did it get its name?" is clear once the first is replaced
            if referent := self._referent(draft, gap, sentence, choose):
                edit = self._gaps.replacement(gap, sentence, referent.mention)
                if not any(edit.start < other.end and other.start < edit.end for other in draft.edits.get(number, ())):
                    draft.take(number, gap, referent, edit)
        number = draft.message.question.asking
        if number in draft.sentences:
            sentence = draft.sentences[number]
            gap = self._gaps.omission(sentence)
            if referent := self._referent(draft, gap, sentence, choose):
                edits, options = zip(
                    *self._gaps.placements(sentence, referent.mention, draft.edits.get(number, ())), strict=True
                )
                draft.take(number, gap, referent, edits[choose(Choice("placement", options, [])) or 0])

    def _referent(self, draft: "_Draft", gap: Gap, sentence: Sentence, choose: Chooser) -> Referent | None:
        referents, options = [], []
        for referent, prominence in draft.candidates:
            mention = referent.mention
            added = mention.terms - draft.terms
            if added and (fit := self._gaps.fit(gap, sentence, mention)):
                pair = _agreement(gap, referent, fit, len(mention.terms) - len(added))
                referents.append(referent)
                options.append(Option(mention.text, added, [*gap.key, *mention.features, *prominence, *pair]))
        if not options:
            return None
        features = [*gap.key, *gap.features, *draft.features, f"{gap.kind} after {[r.how for r in draft.used][-2:]}"]
        if gap.kind == "omission":
            features += [f"cue {cue}" for cue in self._detector.cues(draft.message.question)]
        chosen = choose(Choice(gap.kind, options, features))
        return None if chosen is None else referents[chosen]


class _Draft:
    """A message while it is being rewritten."""

    def __init__(
        self, message: Parsed, sentences: dict[int, Sentence], discourse: Discourse, vocabulary: Vocabulary, odds: float
    ) -> None:
        self.message, self.sentences, self.discourse = message, sentences, discourse
        self.terms = vocabulary.terms(word for sentence in sentences.values() for word in sentence.parse.words)
        self.edits: dict[int, list[Edit]] = {}
        self.borrowed: list[Borrowed] = []
        self.used: list[Referent] = []
        self.changed = ""
        self.candidates = [(referent, _prominence(referent, discourse)) for referent in discourse.referents.values()]
        self.features = _overlap(self.terms, discourse)
        self.features += [f"dependence over {bound}" for bound in (-4, -3, -2, -1, 0, 1, 2, 3) if odds > bound]

    def take(self, number: int, gap: Gap, referent: Referent, edit: Edit) -> None:
        sentence = self.sentences[number]
        self.edits.setdefault(number, []).append(edit)
        self.terms |= referent.mention.terms
        self.borrowed.append(Borrowed(referent.mention.text, referent.turn, sentence.text[edit.start : edit.end]))
        pronoun = gap.span.shape if gap.kind == "pronoun" else referent.pronoun
        role = "added" if gap.kind == "omission" else sentence.parse.deps[gap.span.head]
        self.used.append(referent._replace(how=gap.kind, pronoun=pronoun, role=role))

    def text(self) -> str:
        """As typed but for the edits. Where the reader respelled an edited sentence, it is the reader's sentences."""
        raw, sentences = self.message.raw, self.message.question.sentences
        edits, at = [], 0
        for number, sentence in enumerate(sentences if self.edits else ()):
            if (found := raw.find(sentence.text, at)) >= 0:
                at = found + len(sentence.text)
                edits += [Edit(found + start, found + end, new) for start, end, new in self.edits.get(number, ())]
            elif number in self.edits:
                texts = [edited(sentence.text, self.edits.get(i, ())) for i, sentence in enumerate(sentences)]
                return "".join(text + (" " if text.endswith((".", "?", "!")) else "\n") for text in texts).rstrip()
        return edited(raw, edits)


def _prominence(referent: Referent, discourse: Discourse) -> Sequence[str]:
    age = min(discourse.asked - referent.last, 4)
    counts = [discourse.counts.get(term, 0) for term in referent.mention.terms]
    topic = "none" if not referent.topic else "current" if referent.topic == discourse.topic else "earlier"
    return (
        f"age={age}",
        f"{referent.how} at age {min(age, 2)}",
        f"last role={referent.role} at age {min(age, 1)}",
        f"times={min(referent.times, 4)}",
        f"beside={referent.beside}, age={min(age, 1)}",
        f"least count={min(min(counts), 4)}",
        f"most count={min(max(counts), 4)}",
        f"share of questions={round(3 * min(counts) / max(discourse.asked, 1))}",
        f"opened={referent.first <= 1}",
        f"topic={topic}",
        f"topic={topic}, opened={referent.first <= 1}, age={min(age, 2)}",
        f"last stood alone={discourse.topic == discourse.asked}, age={min(age, 1)}",
    )


def _agreement(gap: Gap, referent: Referent, fit: str, present: int) -> Sequence[str]:
    mention: Mention = referent.mention
    kind = gap.span.shape if gap.kind == "pronoun" else gap.kind
    return (
        f"{kind} fit={fit}",
        f"{kind} for {mention.sort}",
        f"{kind} for name={mention.is_name}",
        f"{kind} for one called {referent.pronoun}",
        f"{gap.kind} already has {min(present, 2)}",
    )


def _overlap(terms: frozenset[str], discourse: Discourse) -> list[str]:
    """How much of the message is new, and how much it repeats."""
    named = [referent for referent in discourse.referents.values() if referent.mention.terms <= terms]
    new = terms.difference(*discourse.referents)
    return [
        "leave",
        f"own terms={min(len(terms), 6)}",
        f"shared terms={min(len(terms & discourse.terms), 2)}",
        f"rarest new={max(map(rarity, new), default=-1)}",
        f"names the opening={any(referent.first <= 1 for referent in named)}",
        f"names the topic={any(referent.topic == discourse.topic for referent in named)}",
        f"names a regular={any(referent.times > 1 for referent in named)}",
        f"rarest named={max((rarity(term) for referent in named for term in referent.mention.terms), default=-1)}",
    ]
