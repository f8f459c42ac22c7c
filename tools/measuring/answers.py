"""Answer F1 and top-sentence accuracy, with hints, without them, and for plain BM25."""

import argparse

import numpy as np
from scipy import stats

from qa_front import Analyzer, BM25Retriever, Hit
from qa_front.retrieval.documents import sentences_of
from qa_front.retrieval.terms import terms_of
from tools import answers, corpus


def gain(ours: np.ndarray, theirs: np.ndarray) -> str:
    """The paired difference, with its 95% bootstrap interval."""
    if np.array_equal(ours, theirs):
        return "+0.0"
    low, high = stats.bootstrap(
        [ours - theirs], np.mean, n_resamples=2000, method="percentile", rng=corpus.SEED
    ).confidence_interval
    return f"{100 * np.mean(ours - theirs):+.1f} ({100 * low:+.1f} to {100 * high:+.1f})"


def measure(name: str) -> None:
    passages, questions = answers.load(name)
    analyses = list(Analyzer().analyze_many(row["question"] for row in questions))
    f1, right = {}, {}
    for hints in (True, False):
        retriever = BM25Retriever(passages, hints=hints)
        hits = [(retriever.retrieve(analysis, k=1) or [Hit("", "", "", 0)])[0] for analysis in analyses]
        pairs = list(zip(hits, questions, strict=True))
        f1[hints] = np.array([answers.f1(hit.answer, row["answers"]) for hit, row in pairs])
        right[hints] = np.array([answers.holds_answer(hit.sentence, hit.passage_id, row) for hit, row in pairs], float)
    sentences = [(sentence, passage_id) for passage_id, text in passages for sentence in sentences_of(text)]
    plain = np.array(
        [
            answers.holds_answer(*sentences[retriever.bm25(terms_of(row["question"])).argmax()], row)
            for row in questions
        ],
        float,
    )
    coarse = np.array([analysis.coarse or "none" for analysis in analyses])
    for group in ("all", *sorted(set(coarse))):
        rows = np.flatnonzero((coarse == group) | (group == "all"))
        means = [
            f"{100 * values[rows].mean():.1f}" for values in (f1[True], f1[False], right[True], right[False], plain)
        ]
        cells = (
            name,
            group,
            len(rows),
            *means[:2],
            gain(f1[True][rows], f1[False][rows]),
            *means[2:],
            gain(right[True][rows], plain[rows]),
        )
        print(f"| {' | '.join(map(str, cells))} |", flush=True)


def measure_other_topics() -> None:
    """How often nothing is found, where the passages are of half the articles and the questions of the other half."""
    rows = corpus.read_jsonl(corpus.data_path("qa/squad_tune_passages.jsonl"))
    titles = sorted({row["title"] for row in rows})[::2]
    others = {row["id"] for row in rows if row["title"] not in titles}
    questions = [row["question"] for row in answers.load("squad_tune")[1] if row["passage_id"] in others]
    analyses = list(Analyzer().analyze_many(questions[::5]))
    for step in (1, 4, 20):
        passages = [(row["id"], row["text"]) for row in rows if row["title"] in titles][::step]
        retriever = BM25Retriever(passages)
        refused = np.mean([not retriever.retrieve(analysis, k=1) for analysis in analyses])
        print(f"{len(passages)} passages: nothing found for {refused:.1%} of {len(analyses)} questions on other topics")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=["xquad_en", "qed"])
    print("| Set | Class | Questions | F1 | F1, no hints | Gain | Sentence | Sentence, no hints | BM25 | Gain |")
    for name in parser.parse_args().sets:
        measure(name)
    measure_other_topics()


if __name__ == "__main__":
    main()
