"""The features that say how a message, and each thing that it might mean, stand to the conversation."""

from qa_front.conversation.discourse import Discourse, Referent
from qa_front.conversation.vocabulary import rarity


def prominence(referent: Referent, discourse: Discourse) -> tuple[str, ...]:
    age = min(discourse.questions - referent.last, 4)
    counts = [discourse.counts.get(term, 0) for term in referent.mention.terms]
    topic = "none" if not referent.topic else "current" if referent.topic == discourse.topic else "earlier"
    opened = referent.first <= 1
    return (
        f"age={age}",
        f"{referent.how} at age {min(age, 2)}",
        f"last role={referent.role} at age {min(age, 1)}",
        f"times={min(referent.times, 4)}",
        f"beside={referent.beside}, age={min(age, 1)}",
        f"least count={min(*counts, 4)}",
        f"most count={min(max(counts), 4)}",
        f"share of questions={round(3 * min(counts) / max(discourse.questions, 1))}",
        f"opened={opened}",
        f"topic={topic}",
        f"topic={topic}, opened={opened}, age={min(age, 2)}",
        f"last stood alone={discourse.topic == discourse.questions}, age={min(age, 1)}",
    )


def novelty(terms: frozenset[str], discourse: Discourse) -> list[str]:
    """How much of a message is new, and how much it repeats."""
    named = [referent for referent in discourse.referents.values() if referent.mention.terms <= terms]
    new = terms.difference(*discourse.referents)
    return [
        f"own terms={min(len(terms), 6)}",
        f"shared terms={min(len(terms & discourse.last.terms), 2) if discourse.last else 0}",
        f"rarest new={max(map(rarity, new), default=-1)}",
        f"names the opening={any(referent.first <= 1 for referent in named)}",
        f"names the topic={any(referent.topic == discourse.topic for referent in named)}",
        f"names a regular={any(referent.times > 1 for referent in named)}",
        f"rarest named={max((rarity(term) for referent in named for term in referent.mention.terms), default=-1)}",
    ]
