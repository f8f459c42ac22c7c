"""Adds typos and wrappers to training texts. The wrappers are odd ones, as the rules take the usual ones off."""

import random
import re
from string import ascii_lowercase

from nltk.corpus import names

from tools import corpus

_OPENINGS = (
    "{nick}: ", "{nick}, ", "{name}, ", "{name} - ", "{name}:\n", "{name} here. ", "This is {name} from {team}. ",
    "I'm {name}. ", "Hi, I'm {name} from {team}. ", "Hi {nick} ", "hey {name} ", "Morning {team} team\n",
    "Salutations {name}! ", "Sup fam, ", "Heyyy ", "Hola! ", "Namaste sir ", "Respected sir ", "Happy holidays! ",
    "Hope the week is treating you kindly. ", "Apologies for the cross-post. ", "Long time lurker, first post. ",
    "First time using this. ", "Love the product! ", "Thanks for the earlier reply. ", "Me again. ",
    "Not sure who to send this to. ", "Forgive me if this was covered already, but ", "Before I forget, ",
    "One for the experts: ", "Honest question: ", "Subject: question\n", "Re: your message\n", "ELI5: ", "Q: ",
    "[Help] ", "PSA aside, ", "A colleague pointed me here. ", "Got a weird one for you. ", "Bear with me. ",
    "Right then, ", "Listen, ", "Pop quiz: ", "yes hello ", "ok thanks and ", "um so like ", "For my homework: ",
    "Settle an argument: ", "It has been a while. ", "Trust the family is well.\n",
)  # fmt: skip
_CLOSINGS = (
    " {name}", " - {nick}", "\n{name} {surname}", "\n{name} {surname}\n{team}",
    "\n{name} {surname}, {team}\nTel 555 0134", " thanks {name}", " thanks", " thx", " pls", " please", " tia",
    " lol", " :)", " :(", " xx", " sir", " mate", " guys", " ty in advance", " Much love, {name}",
    " You are a star.", " No rush.", " No hurry on this.", " It's a bit urgent.", " Asking for a friend.",
    " Google was no use.", " Stay safe!", " Have a lovely evening.", " Awaiting your kind reply.",
    "\nPeace,\n{name}", "\nOnward,\n{name} {surname}", "\nWith gratitude\n{name}", " Pardon my English.",
    " Sorry for the long post.", " I owe you a coffee.", " cc {name}",
    "\n{name}\nHead of {team} at {surname} Ltd\nwww.example.com", " Keep up the good work!",
    " Any input is welcome.",
)  # fmt: skip
_TEAMS = ("Finance", "Sales", "Operations", "IT", "Marketing", "accounts", "the Leeds office", "Research", "Legal")


class Noise:
    def __init__(self) -> None:
        self._rng = random.Random(corpus.SEED)
        self._names = sorted(names.words())

    def add(self, row: corpus.Row) -> corpus.Row:
        text, chance = row.question, self._rng.random()
        if chance < 0.5 or len(text.split()) < 3 or row.need == "foreign":
            text = self._mistyped(text)
        else:
            opening = self._filled(_OPENINGS) if chance < 0.85 else ""
            text = opening + text + (self._filled(_CLOSINGS) if chance > 0.7 else "")
        return row._replace(question=text)

    def _filled(self, templates: tuple[str, ...]) -> str:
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
