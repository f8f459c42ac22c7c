"""The systems that are measured against one another. Each is a function from texts to routes.

A route is the label or, where there is none, "yes_no" or the need.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from onnxruntime import InferenceSession, SessionOptions
from tokenizers import Tokenizer

from qa_front.analysis import FORMS, NEEDS, NO_LABEL
from qa_front.classification.shipped_model import task_columns
from tools import corpus

Classify = Callable[[Sequence[str]], list]


def is_routed(route: str, row: corpus.Row) -> bool:
    needs = (row.need.split("|") if row.need else NEEDS) if "other" in row.form else ()
    return route in (*row.label.split("|"), *row.form.split("|"), *needs)


def trained_peer(name: str, batch_size: int) -> Classify:
    return peer(
        corpus.BUILD / name / "encoder.onnx", corpus.BUILD / name / "tokenizer.json", corpus.labels(), batch_size
    )


def ours(*, encoder: bool) -> Classify:
    from qa_front import Analyzer

    analyzer = Analyzer(encoder=encoder)
    return lambda questions: [_route(analysis.to_dict()) for analysis in analyzer.analyze_many(questions)]


def _route(row: dict) -> str:
    return row["label"] or ("yes_no" if row["form"] == "yes_no" else row["hints"]["strategy"])


def routes(logits: np.ndarray, labels: Sequence[str]) -> list[str]:
    """From a network's logits for the labels, forms and needs."""
    label, form, need, _ = (logits[:, task] for task in task_columns(labels))
    is_yes_no = form[:, FORMS.index("yes_no")] > form[:, FORMS.index("other")]
    chosen = zip(label.argmax(1).tolist(), is_yes_no.tolist(), need.argmax(1).tolist(), strict=True)
    return [labels[best] if labels[best] != NO_LABEL else "yes_no" if yes else NEEDS[n] for best, yes, n in chosen]


def peer(network: Path, tokenizer_file: Path, labels: Sequence[str], batch_size: int) -> Classify:
    """MiniLM as int8 ONNX on one thread, in batches of one length, so that none of its work goes on padding."""
    options = SessionOptions()  # not ours, which save memory
    options.intra_op_num_threads = 1
    session = InferenceSession(network, options, disabled_optimizers=["SkipLayerNormFusion"])  # faster without
    tokenizer = Tokenizer.from_file(str(tokenizer_file))
    tokenizer.no_padding()
    names, output = [entry.name for entry in session.get_inputs()], [session.get_outputs()[0].name]

    def classify(questions: Sequence[str]) -> list:
        by_length, found = defaultdict(list), [""] * len(questions)
        for row, question in enumerate(questions):
            pieces = tokenizer.encode(question).ids
            by_length[len(pieces)].append((row, pieces))
        for group in by_length.values():
            for start in range(0, len(group), batch_size):
                rows, pieces = zip(*group[start : start + batch_size], strict=True)
                ids = np.array(pieces, np.int64)
                inputs = dict(zip(names, (ids, np.ones_like(ids), np.zeros_like(ids)), strict=False))
                scores = session.run(output, inputs)[0].reshape(len(rows), -1)
                for row, route in zip(rows, routes(scores, labels), strict=True):
                    found[row] = route
        return found

    return classify


def tfidf(questions: Sequence[str], labels: Sequence[str]) -> Classify:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    return make_pipeline(TfidfVectorizer(ngram_range=(1, 2)), LinearSVC(random_state=0)).fit(questions, labels).predict
