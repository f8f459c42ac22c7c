"""Decides the label and the form: a deciding rule, or else the SVM, the encoder on close calls, and the votes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from qa_front.analysis import FORMS, NO_LABEL, Form
from qa_front.classification.encoder import shipped_encoder
from qa_front.classification.extension import Extension
from qa_front.classification.model import Floats, Model, shipped_model, softmax
from qa_front.classification.rule_effects import AppliedRules, RuleEffects, agreeing_form
from qa_front.reading import Reader, Reading
from qa_front.rules.layers import Rules

_ALTERNATIVES = 3
_NO_RULES = AppliedRules()
_FORM_PRIOR = np.array([form in ("single", "other") for form in FORMS], np.float32) / 2  # where no form was learnt


class Decision(NamedTuple):
    labels: list[str]  # the winner, then the alternatives
    probabilities: list[float]
    form: Form
    decided_by: str
    applied_rules: AppliedRules


class Classifier:
    def __init__(self, model: Model, rules: Rules, reader: Reader, *, encoder: bool) -> None:
        self.model = shipped_model() if model.card.examples else model
        self._fusion = self.model.card.fusion if encoder else None
        self._encoder = shipped_encoder() if self._fusion or model.card.examples else None
        learnt = list(dict.fromkeys(self.model.card.labels + model.card.labels))
        self.labels = list(dict.fromkeys([*learnt, NO_LABEL, *rules.labels]))
        self.rule_effects = RuleEffects(rules, self.model, learnt, self.labels)
        self.extension = None
        if model.card.examples:
            readings = reader.read_all([question for question, _ in model.card.examples])
            right = [self.labels.index(label) for _, label in model.card.examples]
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
                fused[self.labels.index(NO_LABEL)] += self._fusion.no_label
                labels[row, :count], forms[row] = softmax(fused[:count]), softmax(fused[count:])
                sources[row] = "encoder"
        return labels, forms.astype(np.float32), sources

    def decide(self, readings: Sequence[Reading]) -> list[Decision]:
        if not readings:
            return []
        labels, forms, sources = self.probabilities(readings)
        if self.extension:
            unaided = labels.argmax(axis=1)
            labels = np.array(list(map(self.extension.correct, self.meanings(readings), labels)))
            sources = np.where(labels.argmax(axis=1) == unaided, sources, "encoder").tolist()
        applied = [_NO_RULES] * len(readings)
        for row, reading in enumerate(readings):
            if self.rule_effects.has_work(reading):
                applied[row] = self.rule_effects.apply(reading, labels[row], forms[row])
        best = np.argsort(-labels, axis=1, kind="stable")[:, : _ALTERNATIVES + 1]
        shares = labels[np.arange(len(best))[:, None], best].astype(float).round(4).tolist()
        decisions = []
        for row, (columns, form_shares) in enumerate(zip(best.tolist(), forms.tolist(), strict=True)):
            names, applied_rules = [self.labels[column] for column in columns], applied[row]
            decided_by = f"rule:{applied_rules.settled_by}" if applied_rules.settled_by else sources[row]
            decisions.append(
                Decision(names, shares[row], agreeing_form(names[0], form_shares), decided_by, applied_rules)
            )
        return decisions
