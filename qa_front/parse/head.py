"""The head word of a question: Collins's head table, with the exceptions that questions need."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from qa_front.parse.phrases import BE, Phrase, from_tree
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
        self._times_and_places = frozenset(word_lists["time_and_place_nouns"])
        self._name_kinds = frozenset(word_lists["name_kinds"])
        self._preferred = lru_cache(maxsize=10_000)(self._preference)
        self._place = cache(self._place_in_row)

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
            if self._times_and_places.isdisjoint(words):
                return None
            role, path = "equated", self._descend(root, words)
            if len(path) < 3 or words[path[-1].word] not in self._times_and_places or not _is_copula(path, words):
                return None
        elif path := self._descend(wh_phrase, words, possessor_wins=True):
            opening = words[wh_phrase.children[wh_phrase.label == "WHPP"].positions()[0]]
            role, path = _ROLE_AFTER.get(opening, "kind"), [root, *path]
        else:
            path = self._descend(root, words)
            is_bare = wh_phrase.label == "WHNP" and wh_phrase.children[0].label != "WRB"
            role = "equated" if is_bare and len(path) > 2 and _is_copula(path, words) else "argument"
        return Head(path[-1].word, role, above + path) if path else None

    def _descend(self, phrase: Phrase, words: Sequence[str], possessor_wins: bool = False) -> list[Phrase]:
        """The path to the phrase's head noun, or nothing. A child without a noun yields to the next best."""
        if phrase.word >= 0:
            return [phrase] if phrase.label.startswith("NN") else []
        children = phrase.children
        has_possessor = possessor_wins and children and _is_possessor(children[0])
        if has_possessor and (path := self._descend(children[0], words, True)):
            return [phrase, *path]
        if (
            possessor_wins
            and len(children) > 2
            and children[1].word >= 0
            and words[children[1].word] in self._attributes
        ):
            return [phrase, children[1]]
        for position in self._preferred(phrase.label, tuple([child.label for child in children])):
            path = self._descend(children[position], words, possessor_wins and phrase.label != "PP")
            if path and words[path[-1].word] in self._transparent:
                path = self._governed(children, position, path[-1].word, words) or path
            if path:
                return [phrase, *path]
        return []

    def _governed(self, siblings: Sequence[Phrase], position: int, noun: int, words: Sequence[str]) -> list[Phrase]:
        """What a transparent noun passes the head to: "name of the DOG", "the DOG's name", "BLOOD type"."""
        if words[noun].startswith("name") and noun and words[noun - 1] in self._name_kinds:
            return []
        for sibling in siblings[position + 1 :]:
            if sibling.label in ("PP", "WHPP") and words[sibling.positions()[0]] == "of":
                return self._descend(sibling, words)
        if siblings[position].word >= 0:
            for sibling in reversed(siblings[:position]):
                if path := self._descend(sibling, words):
                    return path
        return []

    def _preference(self, parent: str, children: tuple[str, ...]) -> list[int]:
        """The positions of the children that may hold the head, best first."""
        ranked = []
        for position, child in enumerate(children):
            if place := self._place(parent, child):
                search, priority, direction = place
                ranked.append((search, priority, direction * position, position))
        return [position for *_, position in sorted(ranked)]

    def _place_in_row(self, parent: str, child: str) -> tuple[int, int, int] | None:
        """The first search that finds the category, its priority there, and that search's direction."""
        for number, row in enumerate(self._table.get(parent) or self._table["*"]):
            for priority, categories in enumerate(row.priority):
                if any(fnmatchcase(child, category) for category in categories.split("|")):
                    return number, priority, 1 if row.search == "left" else -1
        return None


def _is_possessor(phrase: Phrase) -> bool:
    return bool(phrase.children) and phrase.children[-1].label == "POS"


def _is_copula(path: Sequence[Phrase], words: Sequence[str]) -> bool:
    """Whether the clause is "be" and a noun phrase, with no other predicate and no preposition left hanging."""
    clause = path[2] if path[2].label == "VP" else path[1]
    has_be = any(child.word >= 0 and words[child.word] in BE for child in clause.children)
    return has_be and not any(child.label in ("VP", "IN", "ADJP", "JJR") for child in clause.children)
