"""Fits the reference retriever's weights on the SQuAD tuning set: with hints and without, by the same method."""

import json
from collections.abc import Iterator

import numpy as np
from scipy import optimize
from sklearn.feature_extraction import DictVectorizer

from qa_front import Analysis, Analyzer, BM25Retriever
from qa_front.retrieval.bm25 import SENTENCES_READ
from qa_front.retrieval.evidence import Evidence
from tools import answers, corpus

PENALTY = 1.5
WEIGHTS = corpus.SHIPPED / "answer_weights.json"


def fit(retriever: BM25Retriever, analyses: list[Analysis], questions: list[dict]) -> dict[str, float]:
    """Maximises the probability of the good answers among each question's candidates."""
    gains: list[np.ndarray] = []

    def candidates() -> Iterator[Evidence]:
        for analysis, question in zip(analyses, questions, strict=True):
            options = [
                (retriever.sentence(number).text_of(span), evidence)
                for number, spans in retriever.evidence(analysis, SENTENCES_READ)
                for span, evidence in spans.items()
            ]
            gain = np.array([answers.f1(text, question["answers"]) for text, _ in options])
            if gain.max(initial=0) >= 0.5:
                gains.append(gain**3)
                yield from (evidence for _, evidence in options)

    vectorizer = DictVectorizer(dtype=np.float32)
    matrix = vectorizer.fit_transform(candidates())
    gain, sizes = np.concatenate(gains), [len(part) for part in gains]
    starts = np.cumsum([0, *sizes[:-1]])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = (matrix @ weights.astype(np.float32)).astype(float)
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
        total, good = np.add.reduceat(odds, starts), np.add.reduceat(odds * gain, starts)
        slope = odds / np.repeat(total, sizes) - odds * gain / np.repeat(good, sizes)
        penalty = PENALTY * weights @ weights
        return np.log(total / good).sum() + penalty, matrix.T @ slope.astype(np.float32) + 2 * PENALTY * weights

    best = optimize.minimize(loss, np.zeros(matrix.shape[1]), jac=True, method="L-BFGS-B", options={"maxiter": 120})
    return {
        name: round(w, 3) for name, w in zip(vectorizer.feature_names_, best.x.tolist(), strict=True) if abs(w) > 0.01
    }


def main() -> None:
    passages, questions = answers.load("squad_tune")
    analyses = list(Analyzer().analyze_many(row["question"] for row in questions))
    weights = {
        name: fit(BM25Retriever(passages, hints=name == "hints"), analyses, questions) for name in ("hints", "plain")
    }
    WEIGHTS.write_text(json.dumps(weights, indent=0) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
