"""An evaluation as one self-contained page."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from qa_front.analyzer import Analyzer
from qa_front.classification.shipped_model import shipped_model
from qa_front.evaluation.metrics import Answer, Evaluation
from qa_front.evaluation.page import render_page
from qa_front.evaluation.provenance import Provenance

_MOST_IN_MATRIX = 100  # its cells grow with the square, and a browser slows past some ten thousand


def render(
    provenance: Provenance, analyzer: Analyzer, answers: Sequence[Answer], result: Evaluation, problems: Sequence[str]
) -> str:
    counts = Counter((answer.expected, answer.predicted) for answer in answers)
    wrong = [answer for answer in answers if not answer.is_right]
    wrong.sort(key=lambda answer: (-counts[answer.expected, answer.predicted], -answer.confidence))
    errors: dict[str, dict[str, list[tuple[Answer, list[str]]]]] = defaultdict(lambda: defaultdict(list))
    for answer, unseen in zip(wrong, _unseen_words(analyzer, [answer.question for answer in wrong]), strict=True):
        errors[answer.expected][answer.predicted].append((answer, unseen))
    mistaken_for = defaultdict(list)
    for expected, predicted in dict.fromkeys((answer.expected, answer.predicted) for answer in wrong):
        mistaken_for[predicted].append(expected)
    involved = Counter(label for answer in wrong for label in (answer.expected, answer.predicted))
    in_matrix = sorted(result.per_class, key=lambda row: -involved[row["label"]])[:_MOST_IN_MATRIX]
    labels = [row["label"] for row in result.per_class]
    return render_page(
        __package__,
        "evaluation.html",
        provenance=provenance,
        result=result,
        problems=problems,
        numbers={label: number for number, label in enumerate(labels)},  # for links, as a label can be any text
        descriptions={label: analyzer.rules.label(label).description for label in labels},
        counts=counts,
        errors=errors,
        mistaken_for=mistaken_for,
        in_matrix=sorted(in_matrix, key=lambda row: row["label"]),
    )


def _unseen_words(analyzer: Analyzer, questions: list[str]) -> list[list[str]]:
    """The words of each question that the model has no weight for; none, if it does not weigh words."""
    trained = analyzer.classifier.trained
    model = trained.linear if trained else shipped_model().svm
    word_terms = map(model.featurizer.word_terms, analyzer.reader.read_lazily(questions))
    return [[word for word, term in terms.items() if term not in model.rows] for terms in word_terms]
