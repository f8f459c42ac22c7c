"""The head word of a question: Collins's head table, with the exceptions that questions need."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from qa_front.phrases import BE, Phrase, from_tree
from qa_front.rules.schema import HeadSearch

if TYPE_CHECKING:
    from nltk import Tree

# How the head word stands to the answer: it names its kind ("which RIVER"), is counted ("how many RIVERS"), is
# equated with it ("what is the longest RIVER"), is a mere argument of the verb ("who mapped the RIVER"), or is the
# topic of a query without a wh-word ("longest RIVER").
Role = Literal["kind", "counted", "equated", "argument", "topic"]
_ROLE_AFTER: dict[str, Role] = {"how": "counted", "whose": "argument", "when": "argument", "where": "argument"}


class Head(NamedTuple):
    word: int
    role: Role
    path: list[Phrase]  # from the root down to the word


class HeadFinder:
    def __init__(self, table: Mapping[str, Sequence[HeadSearch]], word_lists: Mapping[str, Collection[str]]) -> None:
        self._table = table
        self._transparent = frozenset(word_lists["transparent_nouns"])
        self._attributes = frozenset(word_lists["attribute_nouns"])
        self._name_kinds = frozenset(word_lists["name_kinds"])
        self._preferred = lru_cache(maxsize=10_000)(self._preference)

    def in_tree(self, tree: Tree) -> str | None:
        """The head word of a Penn Treebank tree."""
        head = self.find(from_tree(tree), [word.lower() for word in tree.leaves()])
        return tree.leaves()[head.word] if head else None

    def find(self, root: Phrase, words: Sequence[str]) -> Head | None:
        above = []
        while root.label in ("ROOT", "TOP", "") and len(root.children) == 1:
            above.append(root)
            root = root.children[0]
        wh_phrase = next((child for child in root.children if child.label.startswith("WH")), None)
        role: Role
        if wh_phrase is None:
            role, path = "topic", self._descend(root, words)
        elif wh_phrase.label in ("WHADVP", "WHADJP"):
            return None
        elif path := self._descend(wh_phrase, words, possessor_wins=True):
            opening = words[next(wh_phrase.children[wh_phrase.label == "WHPP"].leaves()).word]
            role, path = _ROLE_AFTER.get(opening, "kind"), [root, *path]
        else:
            path = self._descend(root, words)
            role = "equated" if len(path) > 2 and self._equates(wh_phrase, path, words) else "argument"
        return Head(path[-1].word, role, above + path) if path else None

    def _equates(self, wh_phrase: Phrase, path: list[Phrase], words: Sequence[str]) -> bool:
        """Whether the clause is "be" and a noun phrase, with no other verb and no preposition left hanging."""
        if wh_phrase.label == "WHPP" or any(leaf.label == "WRB" for leaf in wh_phrase.children):
            return False
        clause = path[2] if path[2].label == "VP" else path[1]
        has_be = any(child.word >= 0 and words[child.word] in BE for child in clause.children)
        return has_be and not any(child.label in ("VP", "IN", "ADJP", "JJR") for child in clause.children)

    def _descend(self, phrase: Phrase, words: Sequence[str], possessor_wins: bool = False) -> list[Phrase]:
        """The path to the phrase's head noun, or nothing. A child without a noun yields to the next best."""
        if phrase.word >= 0:
            return [phrase] if phrase.label.startswith("NN") else []
        children = phrase.children
        if possessor_wins and _is_possessor(children[0]):
            if path := self._descend(children[0], words, True):
                return [phrase, *path]
        if possessor_wins and len(children) > 2 and children[1].word >= 0 and words[children[1].word] in self._attributes:
            return [phrase, children[1]]
        for position in self._preferred(phrase.label, tuple([child.label for child in children])):
            path = self._descend(children[position], words, possessor_wins and phrase.label != "PP")
            if path and words[path[-1].word] in self._transparent:
                path = self._governed(children, position, path[-1].word, words) or path
            if path:
                return [phrase, *path]
        return []

    def _governed(self, siblings: list[Phrase], position: int, noun: int, words: Sequence[str]) -> list[Phrase]:
        """What a transparent noun passes the head to: "name of the DOG", "the DOG's name", "BLOOD type"."""
        if words[noun].startswith("name") and noun and words[noun - 1] in self._name_kinds:
            return []
        for sibling in siblings[position + 1 :]:
            if sibling.label in ("PP", "WHPP") and words[next(sibling.leaves()).word] == "of":
                return self._descend(sibling, words)
        if siblings[position].word >= 0:
            for sibling in reversed(siblings[:position]):
                if path := self._descend(sibling, words):
                    return path
        return []

    def _preference(self, parent: str, children: tuple[str, ...]) -> list[int]:
        """The positions of the children that may hold the head, best first."""
        positions = []
        for row in self._table.get(parent) or self._table["*"]:
            order = range(len(children)) if row.search == "left" else range(len(children))[::-1]
            for categories in row.priority:
                positions += [i for i in order if any(fnmatchcase(children[i], c) for c in categories.split("|"))]
        return list(dict.fromkeys(positions))


def _is_possessor(phrase: Phrase) -> bool:
    return phrase.word < 0 and phrase.children[-1].label == "POS"
