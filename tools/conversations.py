"""Conversations with a standalone rewrite of each of the user's turns."""

import zlib
from collections.abc import Iterator
from typing import NamedTuple

import bm25s
import Stemmer

from tools import corpus

_STEMMER = Stemmer.Stemmer("english")
_STOP_WORDS = frozenset(bm25s.stopwords.STOPWORDS_EN_PLUS)


class Turn(NamedTuple):
    role: str
    text: str
    rewrite: str | None = None  # None for an answer, and where it is not known


class Conversation(NamedTuple):
    source: str
    turns: list[Turn]

    def fold(self, folds: int) -> int:
        return zlib.crc32(self.turns[0].text.encode()) % folds

    def rows(self) -> Iterator[dict]:
        """In the form of the files in follow_ups/."""
        for at, turn in enumerate(self.turns):
            if turn.rewrite is not None:
                history = [{"role": role, "content": text} for role, text, _ in self.turns[:at]]
                yield {"question": turn.text, "history": history, "rewrite": turn.rewrite}


def stems(text: str) -> frozenset[str]:
    """Of the words that a search engine would look for."""
    words = "".join(character if character.isalnum() or character == "_" else " " for character in text.lower()).split()
    return frozenset(_STEMMER.stemWords([word for word in words if len(word) > 1 and word not in _STOP_WORDS]))


def written() -> list[Conversation]:
    """Lines are `U: turn`, `U: turn => rewrite` and `A: answer`, with a blank one between conversations."""
    conversations = []
    for block in (corpus.OWN_DATA / "written_conversations.txt").read_text(encoding="utf-8").strip().split("\n\n"):
        turns = []
        for line in block.strip().splitlines():
            text, _, rewrite = line[3:].partition(" => ")
            turns.append(Turn("user", text, rewrite or text) if line[0] == "U" else Turn("assistant", text))
        conversations.append(Conversation("written", turns))
    return conversations


def public(name: str) -> list[Conversation]:
    """The rows of a file, chained into conversations again."""
    rows = corpus.read_jsonl(corpus.data_path(f"follow_ups/{name}.jsonl"))
    rewrites = {
        (*((turn["role"], turn["content"]) for turn in row["history"]), ("user", row["question"])): row["rewrite"]
        for row in rows
    }
    openings = {turns[:length] for turns in rewrites for length in range(len(turns))}
    return [
        Conversation(name, [Turn(*turn, rewrites.get(turns[: at + 1])) for at, turn in enumerate(turns)])
        for turns in rewrites
        if turns not in openings
    ]


def added_words(rows: list[dict], rewrites: list[str]) -> dict[str, float]:
    """How well the rewrites add the words that the reference adds from the conversation."""
    right = given = wanted = 0
    left_alone = []
    for row, rewrite in zip(rows, rewrites, strict=True):
        asked, said = stems(row["question"]), stems(" ".join(turn["content"] for turn in row["history"]))
        gold, found = (stems(row["rewrite"]) - asked) & said, stems(rewrite) - asked
        right, given, wanted = right + len(gold & found), given + len(found), wanted + len(gold)
        if row["history"] and row["rewrite"].split() == row["question"].split():
            left_alone.append(not found)
    shares = {
        "precision": right / max(given, 1),
        "recall": right / wanted,
        "F1": 2 * right / (given + wanted),
        "left alone": sum(left_alone) / len(left_alone),
    }
    return {name: round(100 * share, 1) for name, share in shares.items()}
