"""Decides the label, the form and the need: a deciding rule, or else the model and the votes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from qa_front.analysis import FORMS, NEEDS, NO_LABEL, Form, Need
from qa_front.classification.extension import ExampleVotes, Extension
from qa_front.classification.linear import Floats
from qa_front.classification.meaning import meanings
from qa_front.classification.model import Model
from qa_front.classification.rule_effects import AppliedRules, RuleEffects, agreeing_form
from qa_front.classification.shipped_model import ASKS, Opinion, shipped_model
from qa_front.classification.trained_model import TrainedModel
from qa_front.reading import Reader, Reading
from qa_front.rules.layers import Rules

_ALTERNATIVES = 3
_PRECISION = 10**4  # of the probabilities that are given out
_NO_RULES = AppliedRules()
# A user's model has learnt labels alone.
_FORM_PRIOR = np.array([0.5 * (form in ("single", "other")) for form in FORMS], np.float32)
_NEED_PRIOR = np.array([need == "none" for need in NEEDS], np.float32)
_ASKS_PRIOR = np.array([asks == "one" for asks in ASKS], np.float32)
# The least probability at which a message is taken apart. It is low, as a lost question costs more than a needless
# part: on the calibration texts it finds nearly all second questions, and splits under 1% of the other messages.
_SEVERAL = 0.03


class Decision(NamedTuple):
    labels: list[str]  # the winner, then the alternatives
    probabilities: list[float]
    form: Form
    need: Need  # which matters only for the form `other`
    asks_several: bool
    decided_by: str
    applied_rules: AppliedRules


class Classifier:
    def __init__(self, model: Model | None, rules: Rules, reader: Reader, *, encoder: bool) -> None:
        """`model` is the user's own, or their extension of the shipped one."""
        self.trained = model if isinstance(model, TrainedModel) else None
        self._encoder = encoder
        own = model.card.labels if model else ()
        learnt = list(dict.fromkeys(own if self.trained else shipped_model().card.labels + own))
        self.labels = list(dict.fromkeys([*learnt, NO_LABEL, *rules.labels]))
        self.rule_effects = RuleEffects(rules, reader, None if self.trained else shipped_model(), learnt, self.labels)
        self.example_votes = None
        if isinstance(model, Extension):
            questions, labels = zip(*model.card.examples, strict=True)
            readings = reader.read_all(questions)
            self.example_votes = self.votes_of(readings, self.opinion(readings).labels, labels)

    def votes_of(self, examples: Sequence[Reading], probabilities: Floats, labels: Sequence[str]) -> ExampleVotes:
        new = range(len(shipped_model().card.labels), len(self.labels))
        return ExampleVotes(examples, probabilities, list(map(self.labels.index, labels)), new)

    def opinion(self, readings: Sequence[Reading]) -> Opinion:
        """With a column for each of `self.labels`."""
        if self.trained:
            shares = self.trained.probabilities(readings)
            forms, needs, asks = (p[None].repeat(len(readings), 0) for p in (_FORM_PRIOR, _NEED_PRIOR, _ASKS_PRIOR))
            opinion = Opinion(shares, forms, needs, asks, [self.trained.card.classifier] * len(readings))
        else:
            opinion = shipped_model().opinion(readings, encoder=self._encoder)
        if opinion.labels.shape[1] == len(self.labels):
            return opinion
        labels = np.zeros((len(readings), len(self.labels)), np.float32)
        labels[:, : opinion.labels.shape[1]] = opinion.labels
        return opinion._replace(labels=labels)

    def decide(self, readings: Sequence[Reading]) -> list[Decision]:
        if not readings:
            return []
        labels, forms, needs, asks, sources = self.opinion(readings)
        if self.example_votes:
            unaided = labels.argmax(axis=1)
            labels = np.array(list(map(self.example_votes.added_to, labels, meanings(readings))))
            sources = np.where(labels.argmax(axis=1) == unaided, sources, "encoder").tolist()
        applied = [_NO_RULES] * len(readings)
        for row, reading in enumerate(readings):
            if self.rule_effects.has_work(reading):
                applied[row] = self.rule_effects.apply(reading, labels[row], forms[row], needs[row])
        best = (-labels).argsort(kind="stable")[:, : _ALTERNATIVES + 1]
        if self.trained:  # a rule that gave the label knows what the examples do not
            by_model = [rules.settled_by is None for rules in applied]
            labels *= np.where(by_model, self.trained.in_scope(readings), 1)[:, None]
        columns = best.tolist(), forms.tolist(), needs.argmax(axis=1).tolist(), asks[:, 1].tolist()
        decisions = []
        for row, (ranked, form_shares, need, several) in enumerate(zip(*columns, strict=True)):
            names, rules = [self.labels[column] for column in ranked], applied[row]
            shares = [round(labels.item(row, column) * _PRECISION) / _PRECISION for column in ranked]
            form = agreeing_form(names[0], form_shares)
            decided_by = f"rule:{rules.settled_by}" if rules.settled_by else sources[row]
            decisions.append(Decision(names, shares, form, NEEDS[need], several >= _SEVERAL, decided_by, rules))
        return decisions
