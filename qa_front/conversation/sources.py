"""Which turn each borrowed word was first said in. A turn may only have passed it on, as "and in 2019?" does."""

import re
from collections.abc import Iterator, Sequence

from qa_front.analysis import Borrowed
from qa_front.conversation.history import History
from qa_front.conversation.vocabulary import Vocabulary

_WORD = re.compile(r"\w+")


def traced(borrowed: Sequence[Borrowed], history: History, vocabulary: Vocabulary) -> Iterator[Borrowed]:
    """The same words, cut where their source changes, with turns that count the history as it was given."""
    said = [frozenset(_WORD.findall(turn.text.lower())) for turn in history.turns]
    for words, last, replaces in borrowed:
        runs: list[tuple[list[str], int]] = []
        waiting: list[str] = []  # function words go with the word that follows them
        for word in words.split():
            waiting.append(word)
            if terms := set(_WORD.findall(word.lower())) - vocabulary.function_words:
                turn = next((turn for turn in range(last, -1, -1) if terms <= said[turn]), last)
                if not runs or runs[-1][1] != turn:
                    runs.append(([], turn))
                runs[-1][0].extend(waiting)
                waiting = []
        runs = runs or [([], last)]
        runs[-1][0].extend(waiting)
        for at, (run, turn) in enumerate(runs):
            yield Borrowed(" ".join(run), history.places[turn], "" if at else replaces)
