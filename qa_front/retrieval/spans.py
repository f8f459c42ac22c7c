"""The stretches of a sentence that could be an answer."""

from collections.abc import Iterator
from typing import NamedTuple

from qa_front.parse import Parse

_EDGE_TAGS = frozenset({",", ".", ":", "``", "''", "-LRB-", "-RRB-", "CC", "POS", "HYPH"})
_LONGEST = 18
_CLAUSES = frozenset({"advcl", "xcomp", "ccomp", "pcomp", "acl"})
_MODIFIERS = frozenset({"compound", "amod", "nmod", "nummod", "quantmod", "advmod", "poss", "case"})


class Span(NamedTuple):
    start: int
    end: int
    kind: str
    head: int


def candidates(parse: Parse) -> list[Span]:
    """Names, numbers, noun phrases and clauses. A stretch that is several of these counts as the first."""
    found: dict[tuple[int, int], Span] = {}
    for start, end, kind in (*_entities(parse), *_phrases(parse)):
        while start < end and parse.tags[start] in _EDGE_TAGS | {"DT"}:
            start += 1
        while start < end and parse.tags[end - 1] in _EDGE_TAGS:
            end -= 1
        if 0 < end - start <= _LONGEST and (start, end) not in found:
            outward = [i for i in range(start, end) if not start <= parse.heads[i] < end or parse.heads[i] == i]
            found[start, end] = Span(start, end, kind, outward[-1] if outward else end - 1)
    return list(found.values())


def _entities(parse: Parse) -> Iterator[tuple[int, int, str]]:
    marks = [*parse.entities, "O"]
    start = 0
    for i in range(1, len(marks)):
        if marks[i] != f"I-{marks[start][2:]}":
            if marks[start] != "O":
                yield start - (start > 0 and parse.tags[start - 1] == "$"), i, marks[start][2:]
            start = i


def _phrases(parse: Parse) -> Iterator[tuple[int, int, str]]:
    words, tags, heads, deps, _ = parse
    first, last = list(range(len(words))), list(range(len(words)))
    for word in range(len(words)):
        above = word
        while heads[above] != above:
            above = heads[above]
            first[above], last[above] = min(first[above], word), max(last[above], word)
    for i, tag in enumerate(tags):
        if tag == "CD":
            yield i, i + 1, "number"
        if tag.startswith(("NN", "CD", "FW")) and deps[i] != "compound":
            start = i
            while start > first[i] and deps[start - 1] in _MODIFIERS:
                start -= 1
            name = "name" if words[i][0].isupper() else "noun"
            yield start, i + 1, name
            if modifiers := [j for j in range(start, i) if heads[j] == i]:
                yield first[modifiers[-1]], modifiers[-1] + 1, "modifier"
            right = [j for j in range(i + 1, last[i] + 1) if heads[j] == i]
            if right and deps[right[0]] == "prep":
                yield start, last[right[0]] + 1, f"{name} {'of' if words[right[0]] == 'of' else 'prep'}"
            if joined := [j for j in right if deps[j] == "conj"]:
                yield start, last[joined[-1]] + 1, f"{name} list"
            if any(deps[j] in ("relcl", "acl") for j in right):
                yield start, last[i] + 1, "noun clause"
        elif tag.startswith("JJ") and deps[i] in ("acomp", "oprd", "conj"):
            yield first[i], last[i] + 1, "adjective"
        elif tag.startswith("VB") and deps[i] in _CLAUSES:
            yield first[i] + (deps[first[i]] == "mark"), last[i] + 1, "clause"
