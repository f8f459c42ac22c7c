"""The words that only frame a question: "could you tell me", "any ideas", "thanks"."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from qa_front.parse import Sentence
from qa_front.parse.pipeline import passage_parser
from qa_front.text.small_talk import SmallTalk

PAUSES = frozenset({",", "!", ":", ";", "-", "--", "–", "—", ".", "..", "..."})


class Phrases:
    """Phrases as lists of words, to be skipped."""

    def __init__(self, phrases: Iterable[list[str]]) -> None:
        by_first_word = defaultdict(list)
        for phrase in sorted(phrases, key=len, reverse=True):
            by_first_word[phrase[0]].append(phrase)
        self._by_first_word = dict(by_first_word)
        self.first_words = frozenset(by_first_word)

    def skip(self, words: list[str], at: int = 0) -> int:
        """The position after the run of phrases that starts at `at`."""
        while at < len(words) and (phrases := self._by_first_word.get(words[at])):
            length = next((len(phrase) for phrase in phrases if words[at : at + len(phrase)] == phrase), 0)
            if not length:
                break
            at += length
        return at


class Framing:
    def __init__(self, word_lists: Mapping[str, Sequence[str]]) -> None:
        """`word_lists` are in lower case."""

        def phrases(*names: str) -> list[list[str]]:
            return [passage_parser().words(phrase) for name in names for phrase in word_lists.get(name, ())]

        pauses = [[pause] for pause in PAUSES]
        polite, preambles, pleas = phrases("politeness"), phrases("preambles"), phrases("pleas")
        replies = phrases("acknowledgement_phrases")
        long_pleas = [plea for plea in pleas if len(plea) > 1]  # "ideas" alone is as often a topic
        before_pause = [[*reply, pause] for reply in replies for pause in (",", "!", "...")]
        after_pause = [[",", *phrase] for phrase in polite + long_pleas]
        self._openings = Phrases(preambles + polite + before_pause + pauses)
        self._closings = Phrases(phrase[::-1] for phrase in [*after_pause, *phrases("closing_politeness"), [","]])
        self._asides = Phrases(
            long_pleas + [phrase for phrase in preambles if len(phrase) > 1] + phrases("closing_politeness")
        )
        self._chat = Phrases(polite + pleas + replies + pauses + phrases("greeting_words", "addressees", "sign_offs"))
        self._polite = frozenset(map(tuple, polite))
        self._openers = PAUSES.union(
            *(word_lists.get(name, ()) for name in ("stop_words", "wh_words", "auxiliaries", "requests"))
        )
        self._small_talk = SmallTalk(word_lists)

    def core(self, lower: list[str]) -> tuple[int, int]:
        """Where a sentence starts and ends, without "hi, could you tell me" and "thanks"."""
        start = self._openings.skip(lower)
        if 0 < start < len(lower) and tuple(lower[:start]) in self._polite and lower[start] not in self._openers:
            start = 0  # "hello kitty price", "thank you letter"
        end = len(lower) - self._closings.skip(lower[::-1])
        return (start, end) if start < end else (0, len(lower))

    def end_of_aside(self, lower: list[str], at: int) -> int:
        """The position after "can you tell me" or "any ideas", where a later clause opens with it."""
        return self._asides.skip(lower, at)

    def is_small_talk(self, sentence: Sentence) -> bool:
        return self._chat.skip(sentence.lower) == len(sentence.lower) or self._small_talk.is_all_of(sentence.text)
