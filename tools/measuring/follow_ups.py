"""Scores standalone questions, `needs_context` and the query with a history, and times a turn."""

import math
import random
import time
from statistics import fmean, median

import bm25s
import Stemmer

from qa_front import Analyzer, Message
from tools import conversations, corpus

TURNS_BEFORE = 5


def rows_of(name: str) -> list[dict]:
    return corpus.read_jsonl(corpus.data_path(f"follow_ups/{name}.jsonl"))


def messages(rows: list[dict]) -> list[Message]:
    return [Message(row["question"], row["history"]) for row in rows]


def ndcg(rows: list[dict], queries: list[str]) -> float:
    def stems(texts: list[str]) -> list[list[str]]:
        return bm25s.tokenize(texts, stemmer=Stemmer.Stemmer("english"), return_ids=False, show_progress=False)

    passages, index, gains = rows_of("search_passages"), bm25s.BM25(), []
    index.index(stems([passage["text"] for passage in passages]), show_progress=False)
    discounts = [1 / math.log2(rank + 2) for rank in range(10)]
    for row, words in zip(rows, stems(queries), strict=True):
        scores = index.get_scores(words or [""])
        hits = [scores[i] > 0 and passages[i]["id"] in row["relevant"] for i in (-scores).argsort(kind="stable")[:10]]
        gains.append(
            sum(d for d, hit in zip(discounts, hits, strict=True) if hit) / sum(discounts[: len(row["relevant"])])
        )
    return round(100 * fmean(gains), 1)


def changes_of_topic(analyzer: Analyzer, rows: list[dict]) -> float:
    """The share of questions that are left alone after someone else's conversation. SQuAD's lean on their passage."""
    draw = random.Random(corpus.SEED)
    histories = [row["history"] for row in rows if row["history"]]
    labelled = corpus.read_tsv(corpus.data_path("labelled/dev.tsv"))
    asked = [Message(row["question"], draw.choice(histories)) for row in labelled if row["source"] != "squad"]
    return round(100 * fmean(one.standalone == one.question for one in analyzer.analyze_many(asked)), 1)


def milliseconds(analyzer: Analyzer, message: Message) -> float:
    start = time.process_time()
    analyzer.analyze(message.text, history=message.history)
    return 1000 * (time.process_time() - start)


def times(rows: list[dict]) -> dict[str, float]:
    """Medians. Each kind has a new analyzer, which remembers nothing of the others."""
    analyzers = {kind: Analyzer() for kind in ("no history", "turn by turn", "history not seen before")}
    found: dict[str, list[float]] = {kind: [] for kind in analyzers}
    for message in messages(rows):
        turn_by_turn = milliseconds(analyzers["turn by turn"], message)
        if len(message.history) == TURNS_BEFORE:
            found["turn by turn"].append(turn_by_turn)
            found["no history"].append(milliseconds(analyzers["no history"], Message(message.text)))
            found["history not seen before"].append(milliseconds(analyzers["history not seen before"], message))
    return {kind: round(median(values), 2) for kind, values in found.items()}


def main() -> None:
    analyzer, rows, searches = Analyzer(), rows_of("cast2019_dev"), rows_of("search_dev")
    found = list(analyzer.analyze_many(messages(rows)))
    alone = list(analyzer.analyze_many(row["question"] for row in rows))
    print("standalone:", conversations.added_words(rows, [one.standalone for one in found]))
    print("needs_context, with the history:", conversations.flagged(rows, [one.needs_context for one in found]))
    print("needs_context, without:", conversations.flagged(rows, [one.needs_context for one in alone]))
    print("changes of topic left alone:", changes_of_topic(analyzer, rows))
    print("nDCG@10:", ndcg(searches, [one.hints.query for one in analyzer.analyze_many(messages(searches))]))
    print("milliseconds:", times(rows))


if __name__ == "__main__":
    main()
