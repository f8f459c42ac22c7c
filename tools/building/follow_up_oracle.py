"""Turns a reference rewrite into the right answer to each choice that the rules propose."""

import re
from typing import NamedTuple

from qa_front.conversation.choices import Choice
from tools.conversations import stems

LEAST_OVERLAP = {"pronoun": 0.5, "description": 0.5, "omission": 0.5, "fragment": 0.8, "placement": 1}


class Example(NamedTuple):
    options: list[list[str]]  # the features of each; the last is to leave the question as it is
    good: list[bool]
    weight: float


class Oracle:
    """Chooses what the reference does, and keeps each choice as an example."""

    def __init__(self, question: str, rewrite: str, said: frozenset[str], weight: float, examples: list[Example]):
        self._question, self._rewrite, self._weight, self._examples = plain(question), plain(rewrite), weight, examples
        self._present, self._all = stems(question), stems(rewrite)
        self._wanted = (self._all - self._present) & said

    def __call__(self, choice: Choice) -> int | None:
        gains = [self._gain(choice, option.text) for option in choice.options]
        best = max(gains)
        is_met = best >= LEAST_OVERLAP[choice.kind]
        # Where no option comes near enough, a placement teaches nothing, and nor does an omission that wants words.
        if is_met or not (choice.kind == "placement" or (choice.kind == "omission" and best > 0)):
            options = [*(option.features for option in choice.options), choice.features]
            self._examples.append(Example(options, [*(is_met and g == best for g in gains), not is_met], self._weight))
        if not is_met:
            return None
        chosen = gains.index(best)
        self._present |= stems(choice.options[chosen].text)
        self._wanted -= self._present
        return chosen

    def _gain(self, choice: Choice, text: str) -> float:
        words, added = plain(text), stems(text) - self._present
        if choice.kind == "placement":
            return words == self._rewrite
        if choice.kind == "fragment":
            return dice(stems(text), self._all) + 0.01 * (words == self._rewrite) if self._wanted else 0
        if choice.kind == "omission":
            return dice(added, self._wanted)
        is_gone = self._rewrite.count(choice.word) < self._question.count(choice.word)
        if choice.kind == "pronoun" and not is_gone:
            return 0
        is_spelt_out = " ".join(words) in " ".join(self._rewrite) and (is_gone or stems(choice.word) <= stems(text))
        if choice.kind == "description" and not is_spelt_out:
            return 0
        # Another gap may want the other words.
        return max(dice(added, self._wanted), 0.5 + 0.01 * len(added) if added and added <= self._wanted else 0)


def plain(text: str) -> list[str]:
    return [word for word in re.findall(r"\w+", text.lower()) if word not in ("a", "an", "the")]


def dice(one: frozenset[str], other: frozenset[str]) -> float:
    return 2 * len(one & other) / max(len(one) + len(other), 1)
