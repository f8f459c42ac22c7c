"""Penn-style phrases, projected from a dependency parse or read from a tree."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import TYPE_CHECKING

from qa_front.parse import Parse

if TYPE_CHECKING:
    from nltk import Tree

BE = frozenset({"is", "are", "was", "were", "'s", "'re", "be", "been", "am"})
_PHRASE_OF_TAG = {"NN": "NP", "CD": "NP", "DT": "NP", "FW": "NP", "IN": "PP", "TO": "PP", "JJ": "ADJP", "RB": "ADVP"}
_NOMINAL = frozenset({"nsubj", "nsubjpass", "attr", "dobj", "pobj", "poss"})
_INSIDE_PHRASE = frozenset({"det", "amod", "compound", "nummod", "nmod", "predet", "quantmod"})
_BEFORE_VERB_PHRASE = frozenset({"nsubj", "nsubjpass", "csubj", "expl", "aux", "auxpass"})
_SUBORDINATE = frozenset({"relcl", "advcl", "acl"})


class Phrase:
    """A phrase, or a single word (then `label` is its tag, and `word` its position)."""

    __slots__ = ("_children", "label", "word")

    def __init__(self, label: str, children: Sequence[Phrase] | Callable[[], Sequence[Phrase]], word: int = -1) -> None:
        self.label = label
        self.word = word
        self._children = children

    @property
    def children(self) -> Sequence[Phrase]:
        # Built on demand: the search for the head visits only a few phrases of a long question.
        if callable(self._children):
            self._children = self._children()
        return self._children

    def positions(self) -> list[int]:
        """Of its words."""
        return [self.word] if self.word >= 0 else [word for child in self.children for word in child.positions()]


def from_tree(tree: Tree) -> Phrase:
    positions = iter(range(len(tree.leaves())))

    def convert(node: Tree) -> Phrase:
        if node and isinstance(node[0], str):
            return Phrase(node.label(), (), next(positions))
        return Phrase(node.label().split("-")[0], [convert(child) for child in node])

    return convert(tree)


def asking_word(parse: Parse, wh_words: Collection[str], lead_ins: Collection[str]) -> int | None:
    """The position of the wh-word that asks, as against one that opens a relative or "when" clause."""
    words, tags, heads, deps, _ = parse
    candidates = [i for i, word in enumerate(words) if word in wh_words]
    if not candidates or (candidates[0] == 0 and (len(candidates) == 1 or words[0] != "when")):
        return 0 if candidates else None

    def doubt(word: int) -> int:
        if (deps[word] == "det" and words[word] != "whose") or "of" in words[word + 1 : word + 2]:
            return 0
        if word and words[word - 1] in lead_ins:  # "tell ME when"
            return 1
        clause = heads[word]
        while heads[clause] != clause and not tags[clause].startswith("VB"):
            clause = heads[clause]
        stranded = word == len(words) - 1 or words[word] == "what"
        return 1 if deps[clause] not in _SUBORDINATE else 2 if stranded or word == 0 else 3

    least, word = min((doubt(word), word) for word in candidates)
    return word if least < 3 else None


class Projection:
    """The phrases of one parse. A wh-phrase moves to the front, wherever the question has it."""

    def __init__(self, parse: Parse, wh: int | None) -> None:
        self._words, self._tags, self._heads, self._deps, _ = parse
        self._wh = wh
        self._dependents: list[list[int]] = [[] for _ in self._words]
        for word, head in enumerate(self._heads):
            if head != word:
                self._dependents[head].append(word)

    def root(self) -> Phrase:
        words, tags, heads, deps = self._words, self._tags, self._heads, self._deps
        if self._wh is None:
            return Phrase("ROOT", [self._phrase(word) for word, head in enumerate(heads) if head == word])
        top = self._wh
        wh_path = [top]
        # "how" → "many" → "people"; "what" → "country" → "'s capital"
        while heads[top] > top and (deps[top] in _INSIDE_PHRASE or deps[top] == "poss" or self._is_degree(top)):
            top = heads[top]
            wh_path.append(top)
        label = "WHADVP" if tags[self._wh] == "WRB" and top == self._wh else "WHNP"
        moved = self._phrase(top)
        if tags[self._wh] == "WRB" and not tags[top].startswith("NN") and words[top] not in ("many", "much"):
            label = "WHADVP"
        wh_phrase = Phrase(label, [moved] if moved.word >= 0 else moved.children)
        if deps[top] == "pobj" and heads[top] < top:
            self._dependents[heads[top]].remove(top)
            top = heads[top]
            wh_phrase = Phrase("WHPP", [self._leaf(top), wh_phrase])
        if heads[top] == top:
            return Phrase("SBARQ", [wh_phrase])
        self._dependents[heads[top]].remove(top)
        verb = heads[top]
        while heads[verb] != verb and not tags[verb].startswith("VB"):
            verb = heads[verb]
        return Phrase("SBARQ", [wh_phrase, Phrase("SQ", partial(self._clause, verb))])

    def _is_degree(self, word: int) -> bool:
        return self._deps[word] == "advmod" and not self._tags[self._heads[word]].startswith("VB")

    def _leaf(self, word: int) -> Phrase:
        return Phrase(self._tags[word], (), word)

    def _phrase(self, word: int) -> Phrase:
        tag, dep = self._tags[word], self._deps[word]
        if not self._dependents[word] and (dep in _INSIDE_PHRASE or not tag.startswith(("NN", "VB"))):
            return self._leaf(word)
        if tag.startswith("VB"):
            return Phrase("S" if dep in ("ROOT", "conj") else "SBAR", partial(self._clause, word))
        label = _PHRASE_OF_TAG.get(tag[:2], "NP")
        if label == "NP" or (dep in _NOMINAL and label != "PP"):
            return Phrase("NP", partial(self._noun_phrase, word))
        return Phrase(label, partial(self._around, word, self._dependents[word]))

    def _around(self, word: int, dependents: Sequence[int]) -> list[Phrase]:
        return [self._leaf(i) if i == word else self._phrase(i) for i in sorted([word, *dependents])]

    def _noun_phrase(self, word: int) -> list[Phrase]:
        dependents = self._dependents[word]
        base = self._around(word, [i for i in dependents if i < word or self._tags[i] == "POS"])
        after = [self._phrase(i) for i in dependents if i > word and self._tags[i] != "POS"]
        return [Phrase("NP", base), *after] if after else base

    def _clause(self, verb: int) -> list[Phrase]:
        dependents = self._dependents[verb]
        if self._wh is not None and self._words[verb] in BE:
            return self._around(verb, dependents)
        outside = [i for i in dependents if i < verb or self._deps[i] in _BEFORE_VERB_PHRASE]
        inside = [i for i in dependents if i not in outside]
        return [*map(self._phrase, outside), Phrase("VP", partial(self._around, verb, inside))]
