"""Adds typos and wrappers to training texts. The models must learn to ignore what the rules fail to take off."""

import random
import re
from string import ascii_lowercase

from nltk.corpus import names

from tools import corpus

_TEAMS = ("Finance", "Sales", "Operations", "IT", "Marketing", "accounts", "the Leeds office", "Research", "Legal")


class Noise:
    def __init__(self) -> None:
        self._rng = random.Random(corpus.SEED)
        self._names = sorted(names.words())
        wrappers = corpus.wrappers("training_wrappers.tsv")
        self._openings = [wrapper.removesuffix("{}") for wrapper in wrappers if wrapper.endswith("{}")]
        self._closings = [wrapper.removeprefix("{}") for wrapper in wrappers if wrapper.startswith("{}")]

    def add(self, row: corpus.Row) -> corpus.Row:
        text, chance = row.question, self._rng.random()
        if chance < 0.4 or len(text.split()) < 3 or row.need == "foreign":
            text = self._mistyped(text)
        else:
            opening = self._filled(self._openings) if chance < 0.8 else ""
            text = opening + text + (self._filled(self._closings) if chance > 0.65 else "")
        return row._replace(question=text)

    def _filled(self, templates: list[str]) -> str:
        name, surname = self._rng.sample(self._names, 2)
        nick = self._mistyped(surname.lower()) + self._rng.choice(["", "", "_", "42", "7"])
        return self._rng.choice(templates).format(name=name, surname=surname, nick=nick, team=self._rng.choice(_TEAMS))

    def _mistyped(self, text: str) -> str:
        places = [match.start() for match in re.finditer("[A-Za-z](?=[a-z])", text)]
        if not places:
            return text
        at, letter = self._rng.choice(places), self._rng.choice(ascii_lowercase)
        first, second = text[at : at + 2]
        slips = (second + first, second + first, first, first + second * 2, first + letter, first + letter + second)
        return text[:at] + self._rng.choice(slips) + text[at + 2 :]
