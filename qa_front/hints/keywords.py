"""The words and phrases to search for."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from qa_front.parse.pipeline import passage_parser
from qa_front.reading import Reading

_QUOTED = re.compile(r'"([^"\n]{2,80})"|(?<!\w)\'(\w[^\n]{1,78}?)\'(?!\w)')
_SIGN_OFFS = ("please", "thanks", ",")  # other polite words need a comma: "how do you say thank you"
_SYMBOLS = frozenset("!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~£€¥–—¿¡") | {"...", "--"}


class KeywordFinder:
    def __init__(self, word_lists: Mapping[str, Sequence[str]]) -> None:
        def lower(*names: str) -> list[str]:
            return [word.lower() for name in names for word in word_lists.get(name, ())]

        tokenize = passage_parser().words
        polite = lower("politeness")
        self._openings = _by_first_word(map(tokenize, [*lower("preambles"), *polite, ",", "!", ":", "-", "."]))
        self._closings = _by_first_word(tokenize(phrase)[::-1] for phrase in [*(f", {p}" for p in polite), *_SIGN_OFFS])
        self._requests = frozenset(lower("requests"))
        self._transparent = frozenset(lower("transparent_nouns"))
        self._framing = self._requests | self._transparent | {"many", "much"}
        self._scaffolding = _SYMBOLS.union(lower("stop_words", "wh_words", "auxiliaries"), ["please", "kindly"])

    def core(self, lower: list[str]) -> tuple[int, int]:
        """Where the question starts and ends, without "hi, could you tell me" and "thanks"."""
        if not lower:
            return 0, 0
        start = _skip(lower, self._openings) if lower[0] in self._openings else 0
        if start == 1 and self._scaffolding.isdisjoint(lower[1:2]) and self._requests.isdisjoint(lower[1:2]):
            start = 0  # "hello kitty price"
        end = len(lower) - (_skip(lower[::-1], self._closings) if lower[-1] in self._closings else 0)
        return (start, end) if start < end else (0, len(lower))

    def find(self, reading: Reading) -> tuple[str, ...]:
        question = reading.question
        start, end = self.core(question.lower)
        words, lower = question.words, question.lower
        _, _, heads, deps, _ = reading.parse
        shouted = question.text.isupper()
        keywords, phrases = [], []
        phrase_start = None
        for i in range(start, end):
            word = lower[i]
            if word in self._scaffolding:
                # "US", "WHO" and "in May" are not the little words that they resemble.
                if words[i] == word or shouted or not _is_name(words[i], i):
                    phrase_start = None
                    continue
            elif word in self._framing and self._frames_question(reading, i, start):
                continue
            keywords.append("not" if word == "n't" else words[i])
            if deps[i] == "compound" and heads[i] > i:
                phrase_start = i if phrase_start is None else phrase_start
            elif phrase_start is not None:
                phrases.append(" ".join(words[phrase_start : i + 1]))
                phrase_start = None
        for position, sentence in enumerate(question.sentences):
            if position != question.asking:
                keywords += self._of_context(sentence.words)
        if '"' in question.sentence or " '" in question.sentence:
            phrases += [double or single for double, single in _QUOTED.findall(question.sentence)]
        return tuple(dict.fromkeys(keywords + phrases)) or tuple(words[start:end])

    def _of_context(self, words: list[str]) -> list[str]:
        """The keywords of the sentences around the one that asks."""
        lower = [word.lower() for word in words]
        if _skip(lower, self._openings) == len(lower):  # nothing but politeness
            return []
        kept = [i for i in range(*self.core(lower)) if lower[i] not in self._scaffolding]
        return ["not" if lower[i] == "n't" else words[i] for i in kept]

    def _frames_question(self, reading: Reading, i: int, start: int) -> bool:
        """Whether a word belongs to the asking, as in "NAME a metal", "what KIND of" and "how MANY"."""
        lower = reading.question.lower
        word = lower[i]
        if i == start and word in self._requests:
            return reading.parse.tags[i] == "VB"
        if word in self._transparent:
            return lower[i + 1 : i + 2] == ["of"]
        return word in ("many", "much") and lower[i - 1] == "how"


def _is_name(word: str, position: int) -> bool:
    return len(word) > 1 and (word.isupper() or (position > 0 and word in ("May", "Will", "Who")))


def _by_first_word(phrases: Iterable[list[str]]) -> dict[str, list[list[str]]]:
    index = defaultdict(list)
    for phrase in sorted(phrases, key=len, reverse=True):
        index[phrase[0]].append(phrase)
    return dict(index)


def _skip(words: list[str], phrases: Mapping[str, list[list[str]]]) -> int:
    """How many words at the start are made of these phrases."""
    at = 0
    while at < len(words):
        length = next((len(p) for p in phrases.get(words[at], ()) if words[at : at + len(p)] == p), 0)
        if not length:
            break
        at += length
    return at
