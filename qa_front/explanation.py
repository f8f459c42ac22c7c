"""Why a question got its label."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from qa_front.analysis import NO_LABEL, Analysis, Borrowed
from qa_front.classification.classifier import Classifier
from qa_front.classification.like import LikeMatch
from qa_front.classification.meaning import meanings
from qa_front.classification.shipped_model import shipped_model
from qa_front.parse.phrases import Phrase
from qa_front.reading import Reading
from qa_front.rules import matching
from qa_front.rules.layers import Rules
from qa_front.rules.schema import Label

_FEATURES_SHOWN = 6
_LIKENESSES_SHOWN = 5
_NEARLY_ALIKE = 0.15  # below a rule's min_similarity
_WEAKEST_VOTE = 0.01  # of an extension's examples, that is worth showing
_MEANING, _EXAMPLE = "the meaning of the message", "your example: "  # stand among the features
_ARTICLES = {"other": "some", "money": "a sum of"}
_WITHOUT_LABEL = {
    "verify": "Asks for a yes or a no, so there is no kind of answer to look for",
    "troubleshoot": "Reports a problem, and asks for no particular kind of answer",
    "action": "Asks for something to be done, not for an answer",
    "foreign": "Is not in English",
    "none": "Asks nothing that could be looked up",
}


class TreeLine(NamedTuple):
    depth: int
    label: str
    words: str  # empty where the phrase's children have lines of their own
    on_head_path: bool


class FiredRule(NamedTuple):
    id: str
    effect: str
    outcome: str  # the label or form that it stands for
    where: str


class LabelEvidence(NamedTuple):
    """What the linear or trained model alone made of a label."""

    label: str | None
    probability: float
    features: list[tuple[str, float]]


@dataclass(frozen=True)
class Explanation:
    analysis: Analysis
    reason: str  # one sentence, in plain words
    label_name: str | None
    label_description: str | None
    matched_text: str  # what the regexes saw
    tree: list[TreeLine]
    head_word: str | None
    hypernyms: tuple[str, ...]
    rules: list[FiredRule]
    near_misses: dict[str, str]  # the user's patterns that matched in part, and what stopped each
    likeness: list[LikeMatch]  # to the rules with a `like`, nearest first
    evidence: list[LabelEvidence]  # the winner and the runner-up
    borrowed: list[Borrowed] = field(default_factory=list)  # from the conversation, for the standalone question

    def to_dict(self) -> dict[str, Any]:
        return self.analysis.to_dict() | {
            "reason": self.reason,
            "label_name": self.label_name,
            "label_description": self.label_description,
            "matched_text": self.matched_text,
            "tree": [line._asdict() for line in self.tree],
            "head_word": self.head_word,
            "hypernyms": list(self.hypernyms),
            "rules": [rule._asdict() for rule in self.rules],
            "near_misses": self.near_misses,
            "likeness": [match._asdict() for match in self.likeness],
            "evidence": [
                entry._asdict() | {"features": [{"name": name, "weight": weight} for name, weight in entry.features]}
                for entry in self.evidence
            ],
            "borrowed": [entry._asdict() for entry in self.borrowed],
        }


def explain(
    analysis: Analysis,
    reading: Reading,
    rules: Rules,
    classifier: Classifier,
    hypernyms: tuple[str, ...],
) -> Explanation:
    words, head = reading.question.words, reading.head
    barred = classifier.decide([reading])[0].applied_rules.barred
    heeded = [p.rule for p in reading.fired if classifier.rule_effects.heeds(p) and p.rule not in barred]
    fired = [FiredRule(r.id, r.effect, r.label or r.need or r.form or "", rules.entries[r.id].where) for r in heeded]
    likeness = sorted(
        (like.judge(reading) for like in classifier.rule_effects.like.values()), key=lambda match: -match.similarity
    )
    far = {match.rule for match in likeness if match.similarity < match.min_similarity - _NEARLY_ALIKE}
    near_misses = {}
    for pattern in (pattern for pattern in rules.patterns if not pattern.built_in):
        held = conditions(pattern, reading, classifier)
        is_near = any(holds for key, holds in held.items() if key != "unless") or (
            "like" in held and pattern.rule.id not in far
        )
        if not all(held.values()) and is_near:
            near_misses[pattern.rule.id] = why_not(held)
        elif all(held.values()) and pattern.rule in barred:
            near_misses[pattern.rule.id] = "the model's label or form is not among its if_label and if_form"
    for match in likeness:
        if match.counter_example and match.rule in near_misses:
            near_misses[match.rule] += f", as the counter-example “{match.counter_example}” is nearer"
    entry = reading.focus_label
    if (
        entry
        and reading.names_kind
        and (not entry.built_in or not classifier.trained or entry.label in classifier.trained.card.labels)
    ):
        fired.append(FiredRule(f"focus:{entry.key}", "vote" if entry.built_in else "decide", entry.label, entry.where))
    contenders = [analysis.label, *(alternative.label for alternative in analysis.alternatives)]
    label = rules.label(analysis.label or NO_LABEL)
    evidence = _evidence(reading, contenders, classifier)
    return Explanation(
        analysis=analysis,
        reason=f"{_outcome(analysis, label)}{_cause(analysis, label, reading, hypernyms, likeness, evidence)}.",
        label_name=label.name,
        label_description=label.description,
        matched_text=reading.match_input.text,
        tree=list(_lines(reading.tree, words, head.path if head else [], 0)) if reading.tree and words else [],
        head_word=words[head.word] if head else None,
        hypernyms=hypernyms,
        rules=fired,
        near_misses=near_misses,
        likeness=likeness[:_LIKENESSES_SHOWN],
        evidence=evidence,
    )


def _outcome(analysis: Analysis, label: Label) -> str:
    if analysis.label is None:
        return _WITHOUT_LABEL[analysis.hints.strategy]
    if label.name is None:
        return f"Gets the label {analysis.label}"
    article = _ARTICLES.get(label.name.split()[0], "an" if label.name[0] in "aeiou" else "a")
    return f"Asks for {article} {label.name}"


def _cause(
    analysis: Analysis,
    label: Label,
    reading: Reading,
    hypernyms: Sequence[str],
    likeness: Sequence[LikeMatch],
    evidence: Sequence[LabelEvidence],
) -> str:
    """The plainest of the things that spoke for the label."""
    if analysis.decided_by.startswith("rule:focus:"):
        return f", because your focus_labels say so of “{reading.question.words[reading.focus or 0]}”"
    if analysis.decided_by.startswith("rule:"):
        rule = analysis.decided_by.removeprefix("rule:")
        example = "".join(f": it is like “{match.example}”" for match in likeness if match.rule == rule)
        return f", because the rule {rule} matched{example}"
    if analysis.label is None:
        return ""
    features = [feature for entry in evidence if entry.label == analysis.label for feature in entry.features]
    strongest = features[0][0] if features else ""
    if strongest == _MEANING:
        return ", as the nearest of your examples in meaning do"
    if strongest.startswith(_EXAMPLE) and analysis.decided_by == "encoder":
        return f", because it is like your example “{strongest.removeprefix(_EXAMPLE)}”"
    if analysis.focus and reading.names_kind:
        entry = reading.focus_label
        pointing = [*(label.synsets or ()), *([entry.key] if entry and entry.label == analysis.label else ())]
        kinds = [synset for synset in hypernyms if synset in pointing]
        if kinds and kinds[0] != hypernyms[0]:
            singular = (reading.lemma or analysis.focus).replace("_", " ")
            return f", because “{singular}” is a kind of {kinds[0].partition('.')[0].replace('_', ' ')}"
        if kinds or (entry and entry.label == analysis.label):
            return f", because of the word “{analysis.focus}”"
    text = f" {' '.join(reading.question.lower)} "
    values = (name.rpartition("=")[2].partition("|")[0] for name, weight in features if weight > 0)
    words = next((value for value in values if f" {value} " in text), None)
    if analysis.decided_by == "encoder" or not words:
        return ", going by the message as a whole"
    return f", chiefly because of “{words}”"


def conditions(pattern: matching.CompiledPattern, reading: Reading, classifier: Classifier) -> dict[str, bool]:
    """Whether each condition on the message holds, under its key in the rule file."""
    like = classifier.rule_effects.like.get(pattern.rule.id)
    return matching.conditions(pattern, reading.match_input) | ({"like": like.judge(reading).matched} if like else {})


def why_not(held: Mapping[str, bool]) -> str:
    failed = [key for key, holds in held.items() if not holds]
    return " and ".join("its `unless` matched" if key == "unless" else f"its `{key}` did not match" for key in failed)


def _lines(phrase: Phrase, words: Sequence[str], path: Sequence[Phrase], depth: int) -> Iterator[TreeLine]:
    on_path = phrase in path
    if phrase.word >= 0 or (depth and not on_path):
        yield TreeLine(depth, phrase.label, " ".join(words[i] for i in sorted(phrase.positions())), on_path)
        return
    yield TreeLine(depth, phrase.label, "", on_path)
    for child in phrase.children:
        yield from _lines(child, words, path, depth + 1)


def _evidence(reading: Reading, labels: Sequence[str | None], classifier: Classifier) -> list[LabelEvidence]:
    trained, votes = classifier.trained, classifier.example_votes
    linear = trained.linear if trained else shipped_model().svm
    if trained:
        names, shares = trained.card.labels, trained.probabilities([reading])
    else:
        reading = reading.without_asides()
        names, shares = shipped_model().card.labels, shipped_model().opinion([reading], encoder=False).labels
    probabilities = dict(zip(names, shares[0].tolist(), strict=True))
    evidence = []
    for label in labels:
        name = label or NO_LABEL
        weights = linear.contributions(reading, names.index(name)) if name in probabilities else {}
        if trained and trained.kernel and name in probabilities:
            weights[_MEANING] = float(trained.kernel.scores(meanings([reading]))[0, names.index(name)])
        top = _strongest(weights)
        if votes and (column := classifier.labels.index(name)) in votes.groups:
            likeness = votes.groups[column].likeness(meanings([reading])[0])
            vote = votes.vote(column, likeness, classifier.opinion([reading]).labels[0])
            top[:0] = [(_EXAMPLE + likeness.nearest, round(vote, 3))] * (vote >= _WEAKEST_VOTE)
        if top:
            evidence.append(LabelEvidence(label, round(probabilities.get(name, 0), 4), top))
    return evidence[:2]


def _strongest(weights: Mapping[str, float]) -> list[tuple[str, float]]:
    ranked = sorted(weights.items(), key=lambda item: -item[1])
    return [(name, round(weight, 3)) for name, weight in ranked[:_FEATURES_SHOWN]]
