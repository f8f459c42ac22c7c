"""Conversations with a standalone rewrite of each of the user's turns."""

import re
import zlib
from collections.abc import Iterator, Sequence
from functools import cache
from statistics import fmean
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
    is_made_up: bool = False  # its words have nothing to do with its topic, so it is only there to come before others


class Conversation(NamedTuple):
    source: str
    turns: list[Turn]

    def fold(self, folds: int) -> int:
        return zlib.crc32(self.turns[0].text.encode()) % folds

    def rows(self) -> Iterator[dict]:
        """In the form of the files in follow_ups/."""
        for at, turn in enumerate(self.turns):
            if turn.rewrite is not None:
                history = [{"role": role, "content": text} for role, text, *_ in self.turns[:at]]
                yield {"question": turn.text, "history": history, "rewrite": turn.rewrite}


@cache
def stems(text: str) -> frozenset[str]:
    """Of the words that a search engine would look for."""
    words = re.findall(r"\w\w+", text.lower())
    return frozenset(_STEMMER.stemWords([word for word in words if word not in _STOP_WORDS]))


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


def wanted(row: dict) -> frozenset[str]:
    """What the reference rewrite adds from the conversation."""
    return (stems(row["rewrite"]) - stems(row["question"])) & stems(" ".join(t["content"] for t in row["history"]))


def added_words(rows: Sequence[dict], rewrites: Sequence[str]) -> dict[str, float]:
    """How well the rewrites add those words, and how many complete follow-ups they leave alone."""
    pairs = [(wanted(row), stems(text) - stems(row["question"])) for row, text in zip(rows, rewrites, strict=True)]
    right, given, asked = (sum(map(len, sets)) for sets in zip(*((w & g, g, w) for w, g in pairs), strict=True))
    left_alone = [
        not found
        for row, (_, found) in zip(rows, pairs, strict=True)
        if row["history"] and row["rewrite"].split() == row["question"].split()
    ]
    scores = {"precision": right / given, "recall": right / asked, "F1": 2 * right / (given + asked)}
    return _percent(scores | {"left alone": fmean(left_alone)})


def flagged(rows: Sequence[dict], flags: Sequence[bool]) -> dict[str, float]:
    """A turn needs its conversation if the reference takes words from it."""
    truths = [bool(wanted(row)) for row in rows]
    right = sum(flag and truth for flag, truth in zip(flags, truths, strict=True))
    return _percent({"precision": right / sum(flags), "recall": right / sum(truths)})


def _percent(shares: dict[str, float]) -> dict[str, float]:
    return {name: round(100 * share, 1) for name, share in shares.items()}
