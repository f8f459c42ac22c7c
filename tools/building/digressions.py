"""Makes written conversations harder.

In those, a follow-up nearly always means the last thing that was named. People hold on to a topic through questions
that name other things, so such questions are put in, from other conversations.
Each also changes its topic, late or early.
"""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tools.conversations import Conversation, Turn

# Round figures. Each kind was kept because it raised F1 on cast2019_dev and cost the written conversations little.
DIGRESSION_SHARE = 0.6  # of the follow-ups that keep to their topic: these get other follow-ups before them
SPELT_OUT_SHARE = 0.3  # of those put in: these name the topic themselves
MISSED_SHARE = 0.3  # of the omissions put in: these stay unresolved, as they often will in use
SIDE_TRIP_SHARE = 0.3  # of the later follow-ups on the opening topic: these come after a question on something else

_CLASSES = {"its": "it", "them": "they", "their": "they", "him": "he", "his": "he", "her": "she"}
_CLASSES |= {word: word for word in ("it", "they", "he", "she", "")}
_AROUND_TOPIC = re.compile(r"^(?:of|in|for|with|on|to|at|from|by|about|during) |'s$|'$")
_TOKEN = re.compile(r"[\w'-]+")


class FollowUp(NamedTuple):
    turn: Turn
    topic: str
    pronoun: str  # its class; empty for an omission

    def is_about(self, text: str | None) -> bool:
        return self.topic.lower().removeprefix("the ") in (text or "").lower()


def follow_up(turn: Turn) -> FollowUp | None:
    """Where the rewrite only puts one phrase in place of a pronoun, or adds one."""
    old, new = _TOKEN.findall(turn.text), _TOKEN.findall(turn.rewrite or turn.text)
    for end in (0, -1):
        while old and new and old[end] == new[end]:
            del old[end], new[end]
    topic, pronoun = _AROUND_TOPIC.sub("", " ".join(new)), _CLASSES.get(" ".join(old).lower())
    return FollowUp(turn, topic, pronoun) if topic and pronoun is not None and topic in turn.rewrite else None


def with_digressions(
    conversations: list[Conversation], complete: list[str], has_noun: Callable[[str], bool], draw: random.Random
) -> Iterator[Conversation]:
    """`complete` are messages that need no conversation."""
    stock = defaultdict(list)
    for found in filter(None, (follow_up(turn) for conversation in conversations for turn in conversation.turns)):
        if has_noun(found.turn.text):
            stock[found.pronoun].append(found)
    for conversation in conversations:
        turns = conversation.turns[:1]
        for turn in conversation.turns[1:]:
            if (found := follow_up(turn)) and found.is_about(turns[-1].rewrite):
                if found.is_about(turns[0].text) and len(turns) > 2 and draw.random() < SIDE_TRIP_SHARE:
                    turns.append(_whole(draw.choice(stock[""]).turn.rewrite))
                turns += _digression(found, stock, draw)
            turns.append(turn)
        yield Conversation("digressing", [*turns, _whole(draw.choice(complete))])
        yield Conversation("digressing", [*turns[: draw.randint(1, 2)], _whole(draw.choice(complete))])


def _digression(found: FollowUp, stock: dict[str, list[FollowUp]], draw: random.Random) -> Iterator[Turn]:
    others = stock[found.pronoun or ("they" if found.topic.endswith("s") else "it")] + stock[""]
    share = DIGRESSION_SHARE
    while draw.random() < share:
        other, share = draw.choice(others), share / 2
        rewrite = other.turn.rewrite.replace(other.topic, found.topic)
        if draw.random() < SPELT_OUT_SHARE:
            yield _whole(rewrite)
        else:
            is_missed = not other.pronoun and draw.random() < MISSED_SHARE
            yield Turn("user", other.turn.text, None if is_missed else rewrite, is_made_up=True)


def _whole(text: str) -> Turn:
    return Turn("user", text, text)
