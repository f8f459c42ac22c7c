"""Makes conversations harder. In written ones, a follow-up nearly always means the last thing that was named; people
hold on to a topic through questions that name other things. So such questions are put in, from other conversations."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tools.conversations import Conversation, Turn

DIGRESSION_SHARE = 0.6  # of the follow-ups that keep to their topic
SPELT_OUT_SHARE = 0.3  # of those put in: these name the topic themselves
MISSED_SHARE = 0.3  # of the omissions put in: these stay unresolved, as they often will in use
_CLASSES = {"it": "it", "its": "it", "they": "they", "them": "they", "their": "they", "he": "he", "him": "he",
            "his": "he", "she": "she", "her": "she", "": ""}  # fmt: skip
_AROUND_TOPIC = re.compile(r"^(?:of|in|for|with|on|to|at|from|by|about|during) |'s$|'$")
_TOKEN = re.compile(r"[\w'-]+")


class FollowUp(NamedTuple):
    turn: Turn
    topic: str
    pronoun: str  # its class; empty for an omission


def follow_up(turn: Turn) -> FollowUp | None:
    """Where the rewrite only puts one phrase in place of a pronoun, or adds one."""
    old, new = _TOKEN.findall(turn.text), _TOKEN.findall(turn.rewrite or turn.text)
    for end in (0, -1):
        while old and new and old[end] == new[end]:
            del old[end], new[end]
    topic, pronoun = _AROUND_TOPIC.sub("", " ".join(new)), _CLASSES.get(" ".join(old).lower())
    return FollowUp(turn, topic, pronoun) if topic and pronoun is not None and topic in turn.rewrite else None


def with_digressions(conversations: list[Conversation], has_noun, draw: random.Random) -> Iterator[Conversation]:
    stock = defaultdict(list)
    for found in filter(None, (follow_up(turn) for conversation in conversations for turn in conversation.turns)):
        if has_noun(found.turn.text):
            stock[found.pronoun].append(found)
    for conversation in conversations:
        turns: list[Turn] = []
        for turn in conversation.turns:
            found, last = follow_up(turn), turns[-1] if turns else Turn("", "")
            keeps_topic = found and found.topic.lower().removeprefix("the ") in (last.rewrite or "").lower()
            while keeps_topic and draw.random() < DIGRESSION_SHARE:
                pronoun = found.pronoun or ("they" if found.topic.endswith("s") else "it")
                other = draw.choice(stock[pronoun] + stock[""])
                rewrite = other.turn.rewrite.replace(other.topic, found.topic)
                if draw.random() < SPELT_OUT_SHARE:
                    turns.append(Turn("user", rewrite))
                elif not other.pronoun and draw.random() < MISSED_SHARE:
                    turns.append(Turn("user", other.turn.text))
                else:
                    turns.append(Turn("user", other.turn.text, rewrite))
                keeps_topic = draw.random() < 0.5
            turns.append(turn)
        if len(turns) > len(conversation.turns):
            yield Conversation("digressing", turns)
