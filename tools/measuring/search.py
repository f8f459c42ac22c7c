"""nDCG@10 of BM25 over passages, for each way of making a query from a question without its history."""

import math
import sys
from collections.abc import Sequence
from statistics import fmean
from typing import Any

import bm25s
import numpy as np
import Stemmer

from qa_front import Analyzer
from tools import answers, corpus

DEPTH = 10


def stems(texts: Sequence[str]) -> list[list[str]]:
    return bm25s.tokenize(
        texts, stopwords="en", stemmer=Stemmer.Stemmer("english"), return_ids=False, show_progress=False
    )


def ndcg(index: bm25s.BM25, ids: Sequence[Any], words: list[str], relevant: Sequence[Any]) -> float:
    scores = index.get_scores(words) if words else np.zeros(len(ids))
    best = [ids[i] for i in np.argsort(-scores, kind="stable")[:DEPTH] if scores[i] > 0]
    gains = [1 / math.log2(rank + 2) for rank in range(DEPTH)]
    return sum(gain for gain, found in zip(gains, best, strict=False) if found in relevant) / sum(
        gains[: len(relevant)]
    )


def measure(name: str, passages: list[tuple[Any, str]], rows: list[dict[str, Any]]) -> None:
    ids, texts = zip(*passages, strict=True)
    index = bm25s.BM25()
    index.index(stems(texts), show_progress=False)
    analyses = list(Analyzer().analyze_many(row["question"] for row in rows))
    relevant = [row.get("relevant") or [row["passage_id"]] for row in rows]
    cells = []
    for queries in zip(*((a.question, " ".join(a.hints.keywords), a.hints.query) for a in analyses), strict=True):
        gains = (ndcg(index, ids, words, wanted) for words, wanted in zip(stems(queries), relevant, strict=True))
        cells.append(f"{100 * fmean(gains):.1f}")
    print(f"| {name} | {len(rows)} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    print("| Set | Questions | As typed | Keywords | Query |")
    passages, turns = (
        corpus.read_jsonl(corpus.data_path(f"follow_ups/search_{part}.jsonl")) for part in ("passages", "dev")
    )
    measure("conversations", [(row["id"], row["text"]) for row in passages], turns)
    for name in sys.argv[1:] or ["squad_tune"]:
        measure(name, *answers.load(name))


if __name__ == "__main__":
    main()
