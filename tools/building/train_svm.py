"""Trains the shipped SVM on labelled and teacher-labelled questions, and calibrates it together with the encoder."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from qa_front.analysis import FORMS
from qa_front.classification.encoder import shipped_encoder
from qa_front.classification.model import Card, Fusion, Model, numbered, softmax
from qa_front.reading import Reader, make_reader
from qa_front.rules.layers import layered
from qa_front.training.learners import linear_weights
from qa_front.training.matrix import TermSpace
from qa_front.training.recipe import Recipe
from qa_front.training.train import calibrate, digests
from tools import corpus

RECIPE = Recipe(cost=0.07)
SECOND_OPINION_BELOW = 0.7
NO_LABEL_BONUS = 1.5
WEAKEST_TERM = 0.06
SMALLEST_WEIGHT = 0.012  # the rest changes no decision, and is most of the file


def teacher_labelled() -> list[corpus.Row]:
    """The unlabelled questions, with the teacher's label and form."""
    scores = np.load(corpus.BUILD / "teacher_scores.npy")
    labels = corpus.labels()
    return [
        row._replace(label=labels[score[: len(labels)].argmax()], form=FORMS[score[len(labels) :].argmax()])
        for row, score in zip(corpus.for_distilling(), scores, strict=True)
        if not row.label
    ]


def fit(reader: Reader, rows: Sequence[corpus.Row]) -> Model:
    readings = reader.read_all([row.question for row in rows])
    labels = [row.label for row in rows]
    space = TermSpace(RECIPE, readings, labels, min_count=2)
    with_form = [i for i, row in enumerate(rows) if row.form]
    label_weights, label_bias = linear_weights(RECIPE, space.matrix, labels)
    form_weights, form_bias = linear_weights(
        RECIPE, space.matrix[with_form], [FORMS.index(rows[i].form) for i in with_form]
    )
    weights = np.hstack([label_weights, form_weights])
    weights = np.where(abs(weights) < SMALLEST_WEIGHT, 0, np.round(weights * 256) / 256)
    # A built-in vote keeps its row however little it weighs: the row is how the classifier knows that it was learnt.
    strongest = abs(weights).max(axis=1)
    kept = [i for i, term in enumerate(space.terms) if strongest[i] > WEAKEST_TERM or term.startswith("pattern=")]
    counts = space.matrix.getnnz(axis=0)
    kept.sort(key=lambda i: -counts[i])  # the commonest terms together, where the processor's cache can hold them
    card = Card(features=RECIPE.groups, labels=tuple(sorted(set(labels))), forms=FORMS)
    terms, bias = [space.terms[i] for i in kept], np.hstack([label_bias, form_bias])
    return Model(card, numbered(terms), weights[kept], bias, space.term_weights, np.unique(digests(readings)))


def calibrated(model: Model, reader: Reader, rows: Sequence[corpus.Row]) -> Card:
    readings = reader.read_all([row.question for row in rows])
    count = len(model.card.labels)
    right = np.array([model.card.labels.index(row.label) for row in rows])
    scores = model.scores_of(readings)[:, :count]
    [sharpness] = calibrate([scores], right)
    close = np.flatnonzero(softmax(sharpness * scores).max(axis=1) < SECOND_OPINION_BELOW)
    second = np.array([shipped_encoder().encode(readings[i].question.with_context).logits[:count] for i in close])
    svm, encoder = calibrate([scores[close], second], right[close])
    fusion = Fusion(below=SECOND_OPINION_BELOW, svm=svm, encoder=encoder, no_label=NO_LABEL_BONUS)
    return model.card.model_copy(update={"sharpness": sharpness, "fusion": fusion})


def main() -> None:
    rules = layered([]).checked()
    reader = make_reader(rules)
    training, calibration = corpus.training_and_calibration()
    model = fit(reader, training + corpus.extra() + teacher_labelled())
    card = calibrated(model, reader, calibration).model_copy(update={"built_in_rules": rules.built_in_digest})
    replace(model, card=card).save(corpus.SHIPPED / "svm")
    print(f"{len(model.rows):,} terms, sharpness {card.sharpness}, {card.fusion}")


if __name__ == "__main__":
    main()
