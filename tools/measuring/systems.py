"""The systems that are measured against one another. Each is a function from questions to labels."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from qa_front.onnx_session import open_session

Classify = Callable[[Sequence[str]], list]


def ours(*, encoder: bool) -> Classify:
    from qa_front import Analyzer

    analyzer = Analyzer(encoder=encoder)
    return lambda questions: [analysis.label or "-" for analysis in analyzer.analyze_many(questions)]


def peer(network: Path, tokenizer_file: Path, labels: Sequence[str], batch_size: int) -> Classify:
    """MiniLM as int8 ONNX on one thread, in batches of one length, so that none of its work goes on padding."""
    session, tokenizer = open_session(network), Tokenizer.from_file(str(tokenizer_file))
    tokenizer.no_padding()
    names, output = [entry.name for entry in session.get_inputs()], [session.get_outputs()[0].name]

    def classify(questions: Sequence[str]) -> list:
        by_length, found = defaultdict(list), [""] * len(questions)
        for row, question in enumerate(questions):
            pieces = tokenizer.encode(question.rstrip("?!. ")).ids  # as in its training
            by_length[len(pieces)].append((row, pieces))
        for group in by_length.values():
            for start in range(0, len(group), batch_size):
                rows, pieces = zip(*group[start : start + batch_size], strict=True)
                ids = np.array(pieces, np.int64)
                inputs = dict(zip(names, (ids, np.ones_like(ids), np.zeros_like(ids)), strict=False))
                scores = session.run(output, inputs)[0].reshape(len(rows), -1)[:, : len(labels)]
                for row, best in zip(rows, scores.argmax(axis=1).tolist(), strict=True):
                    found[row] = labels[best]
        return found

    return classify


def tfidf(questions: Sequence[str], labels: Sequence[str]) -> Classify:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    return make_pipeline(TfidfVectorizer(ngram_range=(1, 2)), LinearSVC(random_state=0)).fit(questions, labels).predict
