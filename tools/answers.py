"""Question-answering sets, and SQuAD's measure of an answer."""

import re
import string
from collections import Counter
from collections.abc import Sequence
from typing import Any

from tools import corpus


def load(name: str) -> tuple[list[tuple[Any, str]], list[dict[str, Any]]]:
    """Passages, and questions with `answers` and `passage_id`."""
    if name == "qed":
        rows = corpus.read_jsonl(corpus.data_path("qa/nq_qed_dev.jsonl"))
        ids = {passage: i for i, passage in enumerate(dict.fromkeys(row["passage"] for row in rows))}
        return [(i, passage) for passage, i in ids.items()], [row | {"passage_id": ids[row["passage"]]} for row in rows]
    passages, questions = (
        corpus.read_jsonl(corpus.data_path(f"qa/{name}_{part}.jsonl")) for part in ("passages", "questions")
    )
    return [(row["id"], row["text"]) for row in passages], questions


def words(text: str) -> list[str]:
    return re.sub(r"\b(a|an|the)\b", " ", text.lower().translate(str.maketrans("", "", string.punctuation))).split()


def f1(answer: str, accepted: Sequence[str]) -> float:
    given = Counter(words(answer))
    pairs = (((given & gold).total(), gold.total()) for gold in (Counter(words(text)) for text in accepted))
    return max((2 * common / (given.total() + size) for common, size in pairs if common), default=0.0)


def holds_answer(sentence: str, passage_id: object, question: dict[str, Any]) -> bool:
    return passage_id == question["passage_id"] and any(answer in sentence for answer in question["answers"])
