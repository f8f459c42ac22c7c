"""An evaluation as one self-contained page."""

from collections import Counter
from collections.abc import Sequence

import jinja2

from qa_front.analyzer import Analyzer
from qa_front.classification.features import Featurizer
from qa_front.classification.model import Card
from qa_front.classification.shipped_model import shipped_model
from qa_front.evaluation.metrics import Answer, Evaluation


def render(title: str, analyzer: Analyzer, answers: Sequence[Answer], evaluation: Evaluation) -> str:
    errors = sorted((answer for answer in answers if not answer.is_right), key=lambda answer: -answer.confidence)
    trained = analyzer.classifier.trained
    model = trained or shipped_model().svm
    card = trained.card if trained else Card(features=("unigrams",), labels=())
    words = Featurizer(["unigrams"], card.tokens, card.subword_tokenizer)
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
        knows_words="unigrams" in card.features,
    )
