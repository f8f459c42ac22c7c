"""Which topics a question can have left out. Most questions have room for none, or only for a place or a firm."""

from typing import Literal

from qa_front.conversation.mentions import Mention
from qa_front.conversation.spans import Span, action, noun_phrases
from qa_front.conversation.vocabulary import Vocabulary, singular, sort_of
from qa_front.lexicon import wordnet
from qa_front.parse import Parse

# "plain" is for "What are the symptoms?", "doubtful" for "Where are the log files?", "owner" for "Who is the CEO?"
Room = Literal["plain", "doubtful", "owner", "none"]
_PREMISES = frozenset({"building.n.01", "establishment.n.04", "facility.n.01", "room.n.01", "workplace.n.01"})
_MODIFYING = ("compound", "nmod", "nummod", "amod")
_OWNERS = ("ORG", "GPE", "LOC", "FAC", "EVENT")
_OWNER_SORTS = ("organization", "location", "structure")


def room_in(parse: Parse, vocabulary: Vocabulary) -> Room:
    phrases = noun_phrases(parse)
    if any(_is_of_the_setting(parse, phrase, vocabulary) for phrase in phrases):
        return "owner"
    if not phrases:
        has_topic = any(tag == "PRP" and word in vocabulary.pronouns for word, tag in zip(*parse[:2], strict=True))
        return "none" if has_topic else "plain"  # "When was it published?" wants only its pronoun replaced
    if any(_is_open_aspect(parse, phrase, vocabulary) for phrase in phrases):
        return "plain"
    if any(parse.words[task.start - 1] != "to" and task.start < phrases[-1].start for task in action(parse)):
        return "none"  # "How do I create an index?"
    compares = not {"JJR", "JJS", "RBR", "RBS"}.isdisjoint(parse.tags)
    return "plain" if compares or not vocabulary.comparisons.isdisjoint(parse.words) else "doubtful"


def is_owner(mention: Mention) -> bool:
    """A place or an organisation. The parser takes many products for firms, so a noun that WordNet has outranks it."""
    if not mention.is_name or mention.role in _MODIFYING:  # "the Trail 40 backpack"
        return False
    sort = sort_of(mention.head)
    return sort in _OWNER_SORTS or mention.sort == "GPE" or (mention.sort in _OWNERS and sort == "unknown")


def _is_open_aspect(parse: Parse, phrase: Span, vocabulary: Vocabulary) -> bool:
    is_closed = parse.words[phrase.end : phrase.end + 1] == ["of"] or parse.tags[phrase.start] == "PRP$"
    return singular(parse.words[phrase.head]) in vocabulary.aspect_nouns and not is_closed


def _is_of_the_setting(parse: Parse, phrase: Span, vocabulary: Vocabulary) -> bool:
    """ "The company" and "the warehouse" are those of whoever is being asked, whatever came before."""
    words = [singular(word) for word in parse.words[phrase.start : phrase.end]]
    noun = singular(parse.words[phrase.head])
    if parse.deps[phrase.head] == "pobj" or parse.tags[phrase.start - 1 : phrase.start] in (["WDT"], ["WP"]):
        return False
    if noun in vocabulary.setting_nouns or " ".join(words[-2:]) in vocabulary.setting_nouns:
        return True
    above = wordnet.english().hypernyms(noun)
    is_institution = "organization.n.01" in above or not _PREMISES.isdisjoint(above)
    return is_institution and words[0] == "the" and noun not in vocabulary.aspect_nouns
