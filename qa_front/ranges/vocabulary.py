"""The word lists of the grammar, as phrases of tokens."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from qa_front.ranges.tables import OWN_LISTS, WordLists, tables
from qa_front.ranges.units import Units

TOKEN = re.compile(
    r"""[a-z]++(?![^\W\d_]|')  # most tokens, which need not try the rest
    | (?P<date> \d{4}(?P<a>[-/.])\d\d?(?P=a)\d\d?(?!\d) | \d\d?(?P<b>[-/.])\d\d?(?P=b)\d{4}(?!\d) )
    | (?P<number>
        (?: \d{1,3}(?:,\d\d)*(?:,\d{3})+ | [1-9]\d{0,2}(?:\ \d{3})+(?![^\W_]|[-,]\d) )(?!\d)(?:\.\d+)?
        | \d+(?:\.\d+)? | (?<![\w.])\.\d+ )
    | [½¼¾] | [^\W\d_]+?(?=n't) | n't | '(?:s|m|d|ve|re|ll)\b | [^\W\d_½¼¾]+ | [<>]= | \S""",
    re.VERBOSE | re.IGNORECASE,
)
_SHARED_LISTS = ("wh_words", "auxiliaries", "requests", "stop_words", "indefinite_articles")


class Node(NamedTuple):
    lists: dict[str, int]  # that hold the phrase that ends here, each with its length
    following: dict[str, "Node"]


class Vocabulary:
    def __init__(self, word_lists: WordLists) -> None:
        lists: dict[str, Sequence[str]] = {
            name: phrases for name, phrases in word_lists.items() if name.startswith(OWN_LISTS) or name in _SHARED_LISTS
        }
        lists |= {"units": list(Units(word_lists).names), "money_units": word_lists["money_units"]}
        valued = tables(word_lists)
        lists |= {name: list(values) for name, values in valued.items()}
        self.values = {
            name: {tuple(_words(p)): value for p, value in values.items()} for name, values in valued.items()
        }
        self.phrases: dict[str, Node] = {}  # a trie, by word
        for name, phrases in lists.items():
            for words in filter(None, map(_words, phrases)):
                following = self.phrases
                for word in words:
                    node = following.setdefault(word, Node({}, {}))
                    following = node.following
                node.lists[name] = len(words)


def _words(phrase: str) -> list[str]:
    return [phrase.lower()] if phrase.isalpha() else [match[0] for match in TOKEN.finditer(phrase.lower())]
