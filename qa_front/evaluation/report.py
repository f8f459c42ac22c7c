"""An evaluation as one self-contained page."""

from collections import Counter
from collections.abc import Sequence

import jinja2

from qa_front.analyzer import Analyzer
from qa_front.classification.features import Featurizer
from qa_front.evaluation.metrics import Answer, Evaluation


def render(title: str, analyzer: Analyzer, answers: Sequence[Answer], evaluation: Evaluation) -> str:
    errors = sorted((answer for answer in answers if not answer.is_right), key=lambda answer: -answer.confidence)
    model = analyzer.classifier.model
    words = Featurizer(["unigrams"], model.card.tokens, model.card.subword_tokenizer)
    unseen = [
        [word for word in dict.fromkeys(words.terms(reading)) if word not in model.rows]
        for reading in analyzer.reader.read_all([error.question for error in errors])
    ]
    environment = jinja2.Environment(loader=jinja2.PackageLoader(__package__, "."), autoescape=True, trim_blocks=True)
    environment.filters["percent"] = "{:.1%}".format
    return environment.get_template("report.html").render(
        title=title,
        result=evaluation,
        counts=Counter((answer.expected, answer.predicted) for answer in answers),
        errors=list(zip(errors, unseen, strict=True)),
        knows_words="unigrams" in model.card.features,
    )
