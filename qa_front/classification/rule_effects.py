"""Applies the rules that the model has not learnt to its probabilities."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from qa_front.analysis import FORMS, NEEDS, NO_LABEL, UNTYPED_FORMS, Form, coarse_of
from qa_front.classification.features import vote_term
from qa_front.classification.like import LikeCondition
from qa_front.classification.linear import Floats
from qa_front.classification.shipped_model import ShippedModel
from qa_front.reading import Reader, Reading
from qa_front.rules import schema
from qa_front.rules.layers import Rules
from qa_front.rules.matching import CompiledPattern

_TYPED = [i for i, form in enumerate(FORMS) if form not in UNTYPED_FORMS]
_UNTYPED = [i for i, form in enumerate(FORMS) if form in UNTYPED_FORMS]
_LEAN_TO_SINGLE = 0.5  # by judgement: only a form that the model really sees beats it
_DECISIVE = 1000  # more than probabilities and votes add up to, so that a deciding rule's form wins
_JUST_BELOW = 0.99


class AppliedRules(NamedTuple):
    settled_by: str | None = None  # the id of the rule that gave the label
    applied: Sequence[schema.Pattern] = ()
    barred: Sequence[schema.Pattern] = ()  # they matched, but their like, if_label or if_form did not hold


def label_of(rule: schema.Pattern) -> str | None:
    return NO_LABEL if rule.form in UNTYPED_FORMS else rule.label


def agreeing_form(label: str, shares: Sequence[float]) -> Form:
    return FORMS[max(_UNTYPED if label == NO_LABEL else _TYPED, key=shares.__getitem__)]


class RuleEffects:
    def __init__(
        self, rules: Rules, reader: Reader, shipped: ShippedModel | None, learnt_labels: list[str], labels: list[str]
    ) -> None:
        """`labels` names the columns of the probabilities, and starts with `learnt_labels`.

        `shipped` is None under a model that the user trained.
        """
        self._is_shipped = shipped is not None
        self._learnt_labels = learnt_labels
        self._labels = labels
        self._columns = {label: column for column, label in enumerate(labels)}
        self._learnt = {p for p in rules.patterns if shipped and p.built_in and vote_term(p) in shipped.svm.rows}
        self.like = {p.rule.id: LikeCondition(p.rule, reader) for p in rules.patterns if p.rule.like}

    def heeds(self, pattern: CompiledPattern) -> bool:
        """A model that a user trained takes only form votes from the built-in rules, and never one of their labels."""
        is_form_vote = pattern.rule.label is None and pattern.rule.effect == "vote"
        return self._is_shipped or not pattern.built_in or is_form_vote

    def has_work(self, reading: Reading) -> bool:
        entry = reading.focus_label
        return not self._learnt.issuperset(reading.fired) or (entry is not None and not entry.built_in)

    def apply(self, reading: Reading, labels: Floats, forms: Floats, needs: Floats) -> AppliedRules:
        """Changes the probabilities in place."""
        unaided = self._labels[labels.argmax()]
        form = agreeing_form(unaided, forms.tolist())
        matched = [pattern.rule for pattern in reading.fired if pattern not in self._learnt and self.heeds(pattern)]
        allowed = [
            r for r in matched if not (_excludes(r.if_label, unaided, coarse_of(unaided)) or _excludes(r.if_form, form))
        ]
        rules = self._alike(allowed, reading)
        in_force = {rule.id for rule in rules}
        barred = [rule for rule in matched if rule.id not in in_force]
        if (entry := reading.focus_label) and not entry.built_in and reading.names_kind:
            rules.append(schema.Pattern.model_construct(id=f"focus:{entry.key}", label=entry.label))

        votes = [rule for rule in rules if rule.effect == "vote"]
        for rule in votes:
            self._vote(rule, labels, forms)
        labels /= labels.sum()
        voted = self._labels[labels.argmax()]
        winner = self._decide([rule for rule in rules if rule.effect == "decide"], labels, forms)
        winner = winner or next((rule for rule in votes if label_of(rule) == voted != unaided), None)
        if winner and unaided == NO_LABEL:  # the model's nearest form to yes/no would be `choice`
            forms[FORMS.index("single")] += _LEAN_TO_SINGLE
        _apply_needs(rules, needs)
        return AppliedRules(winner.id if winner else None, rules, barred)

    def _alike(self, rules: Sequence[schema.Pattern], reading: Reading) -> list[schema.Pattern]:
        """Without those whose `like` does not hold. The others with a `like` trade places: the nearest leads."""
        matches = {rule.id: self.like[rule.id].judge(reading) for rule in rules if rule.like}
        kept = [rule for rule in rules if not rule.like or matches[rule.id].matched]
        nearest_first = iter(sorted((r for r in kept if r.like), key=lambda rule: -matches[rule.id].similarity))
        return [next(nearest_first) if rule.like else rule for rule in kept]

    def _vote(self, rule: schema.Pattern, labels: Floats, forms: Floats) -> None:
        if rule.form:
            forms[FORMS.index(rule.form)] += rule.weight
        label = label_of(rule)
        if label is None or (label == NO_LABEL and not self._is_shipped):
            return
        column = self._columns[label]
        if label not in self._learnt_labels:  # the model cannot name a new label, so its coarse class speaks for it
            kin = [i for i, name in enumerate(self._learnt_labels) if coarse_of(name) == coarse_of(label)]
            labels[column] += labels[kin].sum()
            labels[kin] = 0
        labels[column] += rule.weight

    def _decide(self, rules: Sequence[schema.Pattern], labels: Floats, forms: Floats) -> schema.Pattern | None:
        for strength, rule in enumerate(reversed(rules), start=1):
            if rule.form:
                forms[FORMS.index(rule.form)] = _DECISIVE * strength
        if winner := next(filter(label_of, rules), None):
            column = self._columns[label_of(winner) or NO_LABEL]
            labels[column] = 0
            # However modest the rule's confidence, no alternative may overtake it.
            labels *= min(1 - winner.confidence, _JUST_BELOW * winner.confidence) / (labels.sum() or 1)
            labels[column] = winner.confidence
        elif rules and self._labels[labels.argmax()] == NO_LABEL:  # a form such as `list` needs a label
            winner = rules[0]
            labels[labels.argmax()] = 0
            labels /= labels.sum() or 1
        return winner


def _apply_needs(strongest_first: Sequence[schema.Pattern], needs: Floats) -> None:
    for rule in strongest_first:
        if rule.need and rule.effect == "decide":
            needs[NEEDS.index(rule.need)] = np.inf
            return
        if rule.need:
            needs[NEEDS.index(rule.need)] += rule.weight


def _excludes(allowed: Collection[str], *names: str) -> bool:
    return bool(allowed) and not any(name in allowed for name in names)
