"""Decides the label and the form: a deciding rule, or else the SVM, the encoder on close calls, and the votes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from qa_front.analysis import FORMS, NO_LABEL, UNTYPED_FORMS, Form, coarse_of
from qa_front.encoder import shipped_encoder
from qa_front.extension import Extension
from qa_front.features import vote_term
from qa_front.model import Floats, Model, shipped_model, softmax
from qa_front.reading import Reader, Reading
from qa_front.rules import schema
from qa_front.rules.layers import Rules
from qa_front.rules.matching import Pattern

_ALTERNATIVES = 3
_TYPED_FORMS = [i for i, form in enumerate(FORMS) if form not in UNTYPED_FORMS]
_UNTYPED_FORMS = [i for i, form in enumerate(FORMS) if form in UNTYPED_FORMS]
_FORM_PRIOR = np.array([form in ("single", "other") for form in FORMS], np.float32) / 2  # where no form was learnt


class Verdict(NamedTuple):
    labels: list[str]  # the winner, then the alternatives
    probabilities: list[float]
    form: Form
    decided_by: str


class Classifier:
    def __init__(self, model: Model, rules: Rules, reader: Reader, *, encoder: bool) -> None:
        self.model = shipped_model() if model.card.examples else model
        self._fusion = self.model.card.fusion if encoder else None
        self._encoder = shipped_encoder() if self._fusion or model.card.examples else None
        self._learnt = list(dict.fromkeys(self.model.card.labels + model.card.labels))
        self.labels = list(dict.fromkeys([*self._learnt, NO_LABEL, *rules.labels]))
        self._columns = {label: column for column, label in enumerate(self.labels)}
        self._learnt_votes = {
            p for p in rules.patterns if p.built_in and vote_term(p) in self.model.rows and self.model.card.forms
        }
        self._has_user_focus_labels = not all(entry.built_in for entry in rules.focus_labels.values())
        self.extension = None
        if model.card.examples:
            readings = reader.read_all([question for question, _ in model.card.examples])
            right = [self._columns[label] for _, label in model.card.examples]
            self.extension = Extension(self.meanings(readings), self.probabilities(readings)[0], right)

    def meanings(self, readings: Sequence[Reading]) -> Floats:
        return np.array([shipped_encoder().encode(reading.question.with_context).meaning for reading in readings])

    def probabilities(self, readings: Sequence[Reading]) -> tuple[Floats, Floats, list[str]]:
        """Of each label and each form before any rule or extension has its say, and who gave them."""
        card, count = self.model.card, len(self.model.card.labels)
        scores = self.model.scores_of(readings)
        labels = np.zeros((len(readings), len(self.labels)), np.float32)
        labels[:, :count] = softmax(self.model.label_logits(scores))
        forms = softmax(card.sharpness * scores[:, count:]) if card.forms else np.tile(_FORM_PRIOR, (len(readings), 1))
        sources = [card.classifier] * len(readings)
        if self._fusion and self._encoder:
            for row in np.flatnonzero(labels.max(axis=1) < self._fusion.below).tolist():
                second_opinion = self._encoder.encode(readings[row].question.with_context).logits
                fused = self._fusion.svm * scores[row] + self._fusion.encoder * second_opinion
                labels[row, :count], forms[row], sources[row] = (
                    softmax(fused[:count]),
                    softmax(fused[count:]),
                    "encoder",
                )
        return labels, forms.astype(np.float32), sources

    def decide(self, readings: Sequence[Reading]) -> list[Verdict]:
        if not readings:
            return []
        labels, forms, sources = self.probabilities(readings)
        if self.extension:
            unaided = labels.argmax(axis=1)
            labels = np.array(list(map(self.extension.correct, self.meanings(readings), labels)))
            sources = np.where(labels.argmax(axis=1) == unaided, sources, "encoder").tolist()
        for row, reading in enumerate(readings):
            if self._has_user_focus_labels or not self._learnt_votes.issuperset(reading.fired):
                sources[row] = self._apply_rules(reading, labels[row], forms[row]) or sources[row]
        best = np.argsort(-labels, axis=1, kind="stable")[:, : _ALTERNATIVES + 1]
        probabilities = np.take_along_axis(labels, best, axis=1).astype(float).round(4)
        verdicts = []
        for columns, shares, form_shares, source in zip(
            best.tolist(), probabilities.tolist(), forms.tolist(), sources, strict=True
        ):
            names = [self.labels[column] for column in columns]
            form = max(_UNTYPED_FORMS if names[0] == NO_LABEL else _TYPED_FORMS, key=form_shares.__getitem__)
            verdicts.append(Verdict(names, shares, FORMS[form], source))
        return verdicts

    def rules_in_play(self, reading: Reading) -> list[schema.Pattern]:
        """The matching rules whose effect the model has not learnt, strongest first."""
        rules = [pattern.rule for pattern in reading.fired if pattern not in self._learnt_votes and self.heeds(pattern)]
        entry = reading.focus_label
        if entry and not entry.built_in and reading.names_kind:
            rules.append(schema.Pattern.model_construct(id=f"focus:{entry.key}", label=entry.label))
        return rules

    def heeds(self, pattern: Pattern) -> bool:
        """A model that a user trained takes only form votes from the built-in rules, and never one of their labels."""
        is_form_vote = pattern.rule.label is None and pattern.rule.effect == "vote"
        return bool(self.model.card.forms) or not pattern.built_in or is_form_vote

    def _apply_rules(self, reading: Reading, labels: Floats, forms: Floats) -> str | None:
        """Changes the probabilities in place. Returns the rule that settled the label, if one did."""
        rules = self.rules_in_play(reading)
        unaided = labels.argmax()
        settled_by = None
        votes = [rule for rule in rules if rule.effect == "vote"]
        for rule in votes:
            self._vote(rule, labels, forms)
        labels /= labels.sum()
        if labels.argmax() != unaided:
            settled_by = next((rule for rule in votes if label_of(rule) == self.labels[labels.argmax()]), None)
        deciding = [rule for rule in rules if rule.effect == "decide"]
        if winner := next(filter(label_of, deciding), None):
            settled_by = winner
            column = self._columns[label_of(winner) or NO_LABEL]
            labels[column] = 0
            # However modest the rule's confidence, no alternative may overtake it.
            labels *= min(1 - winner.confidence, 0.99 * winner.confidence) / (labels.sum() or 1)
            labels[column] = winner.confidence
        elif deciding and self.labels[labels.argmax()] == NO_LABEL:  # a form such as `list` needs a label
            settled_by = deciding[0]
            labels[labels.argmax()] = 0
            labels /= labels.sum() or 1
        for strength, rule in enumerate(reversed(deciding), start=1):
            if rule.form:
                forms[FORMS.index(rule.form)] = 1000 * strength
        return f"rule:{settled_by.id}" if settled_by else None

    def _vote(self, rule: schema.Pattern, labels: Floats, forms: Floats) -> None:
        if rule.form:
            forms[FORMS.index(rule.form)] += rule.weight
        label = label_of(rule)
        if label is None or (label == NO_LABEL and not self.model.card.forms):
            return
        column = self._columns[label]
        if label not in self._learnt:  # the model cannot name a new label, so its whole coarse class speaks for it
            kin = [i for i, name in enumerate(self._learnt) if coarse_of(name) == coarse_of(label)]
            labels[column] += labels[kin].sum()
            labels[kin] = 0
        labels[column] += rule.weight


def label_of(rule: schema.Pattern) -> str | None:
    return NO_LABEL if rule.form in UNTYPED_FORMS else rule.label
