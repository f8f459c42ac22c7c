"""The terms that describe a message as a whole: its other sentences, its clauses, its parts and its closing mark."""

import re
from collections.abc import Sequence
from itertools import pairwise

from qa_front.parse.asking import inner_mark
from qa_front.reading import Reading

MARK_TERM = "mark="  # opens each term that only the form and the need may weigh
_CONTEXT_SENTENCES = 3  # on each side
_PLAIN_WORD = re.compile(r"\w+")


def context(reading: Reading, tokens: Sequence[str]) -> list[str]:
    """The sentences around the one that asks."""
    sentences, asking = reading.question.sentences, reading.question.asking
    if len(sentences) == 1:
        return []
    place = "last" if asking + 1 == len(sentences) else inner_mark(sentences[asking])
    opening = " ".join(tokens[:1])
    terms = [f"sentence={min(asking, 2)}|{place}", f"sentence={opening}|{place}"]
    for position in range(max(0, asking - _CONTEXT_SENTENCES), min(len(sentences), asking + _CONTEXT_SENTENCES + 1)):
        if position != asking:
            words, side = sentences[position].parse.words, "before" if position < asking else "after"
            terms += [f"context={term}" for term in (*words, *map(" ".join, pairwise(words)))]
            terms += f"{side}={words[0]}", f"{side}={' '.join(words[:2])}|2"
            if position + 1 < len(sentences):
                terms.append(f"{side} ends={inner_mark(sentences[position])}")
    return terms


def clauses(reading: Reading, tokens: Sequence[str]) -> list[str]:
    """Of anything but a plain wh-question: its words, who does what, and where a question opens inside it."""
    sentences = reading.question.sentences
    if reading.is_plain:
        return []
    terms = []
    for words, tags, heads, deps, _ in (sentence.parse for sentence in sentences[: 2 * _CONTEXT_SENTENCES]):
        terms += [f"says={word[:6]}" for word in words]
        for i, (word, tag, dep) in enumerate(zip(words, tags, deps, strict=True)):
            if tag[0] == "W":
                terms += f"asks={' '.join(words[max(0, i - 1) : i + 2])}", f"asks={' '.join(words[i : i + 3])}|3"
                terms.append(f"asks={word} {''.join(tags[i + 1 : i + 2])}")
            elif dep.startswith(("nsubj", "expl")):
                subject = word if tag in ("PRP", "EX") else "noun"
                terms += f"subject={subject}…{words[heads[i]]}", f"subject={subject}…{tags[heads[i]]}|{deps[heads[i]]}"
                if i and (tags[i - 1] == "MD" or deps[i - 1].startswith("aux") or heads[i] == i - 1):
                    terms += (
                        f"inverted={' '.join(words[i - 1 : i + 2])}",
                        f"inverted={words[i - 1]} {subject}|{reading.wh is None}",
                    )
            elif dep == "neg":
                terms += f"negated={words[heads[i]]}", f"negated={tags[heads[i]]}|{deps[heads[i]]}"
            elif dep == "ROOT":
                terms += f"root={word}|{min(i, 2)}", f"root tag={tag}|{min(i, 2)}"
    return terms


def parts(reading: Reading, tokens: Sequence[str]) -> list[str]:
    """What tells a second question from one that only repeats or narrows the first."""
    if not reading.question.parts:
        return []
    first, second, *others = (_PLAIN_WORD.findall(part.lower()) or [""] for part in reading.question.parts)
    return [
        f"parts={len(others) + 2}|{min(len(reading.question.sentences), 3)}",
        f"parts={first[0]}…{second[0]}",
        f"second part={' '.join(second[:2])}|2",
        f"second part={' '.join(second[:3])}|3",
        f"second part length={min(len(second), 10) // 2}",
        *(f"second part={word}" for word in second),
    ]


def mark(reading: Reading, tokens: Sequence[str]) -> list[str]:
    """The closing mark, which tells "It opens at nine." from "It opens at nine?"."""
    question = reading.question
    last, closing = question.sentences[-1].parse, MARK_TERM + question.mark
    return [
        closing,
        f"{closing}|{''.join(last.words[:1])}",
        f"{closing}|{' '.join(last.tags[:2])}|2",
        f"{closing}|last={''.join(last.words[-1:])}",
        f"{closing}|length={min(len(last.words), 6)}|{min(len(question.sentences), 2)}",
    ]
