"""Which names the conversation shows to be people's, so that "it" cannot stand for them."""

from collections.abc import Sequence

from qa_front.conversation.mentions import Mention
from qa_front.conversation.vocabulary import Vocabulary, sort_of
from qa_front.parse import Sentence
from qa_front.parse.phrases import BE

_NO_PEOPLE = ("organization", "group", "location")


def asks_who(sentences: Sequence[Sentence], vocabulary: Vocabulary) -> bool:
    """Not "Did the man who called leave?"."""
    for words, tags, *_ in (sentence.parse for sentence in sentences):
        first = next((at for at, word in enumerate(words) if word in vocabulary.wh_words or word == "whom"), None)
        if first is not None and words[first] in ("who", "whom") and not (first and tags[first - 1].startswith("NN")):
            return True
    return False


def asked_about(sentence: Sentence, vocabulary: Vocabulary) -> frozenset[str]:
    """The terms of the name in "Who was Ada Lovelace?"."""
    words, tags, _, _, entities = sentence.parse
    is_named = len(words) > 2 and all(tag == "NNP" for tag in tags[2:]) and entities[-1][2:] != "ORG"
    return vocabulary.terms(words[2:]) if is_named and words[0] == "who" and words[1] in BE else frozenset()


def answering_who(mentions: Sequence[Mention], asked: frozenset[str], vocabulary: Vocabulary) -> frozenset[str]:
    """The terms of the people in an answer to "who". `asked` are the question's terms."""
    new = [one for one in mentions if one.shape in ("phrase", "name") and one.terms.isdisjoint(asked)]
    names = [one for one in new if one.is_name and not one.determiner]
    people = [one for one in names if one is names[0] or (one.sort == "PERSON" and len(one.terms) > 1)]
    people += [one for one in new if sort_of(one.head) == "person"]  # "an Irish author"
    return frozenset().union(*(one.terms for one in people if not _is_institution(one, vocabulary)))


def is_bare_answer(sentence: Sentence) -> bool:
    """ "Bram Stoker." answers "who", even in a history of strings, where each turn is taken for the user's."""
    _, tags, _, _, entities = sentence.parse
    is_name = tags[0] == "NNP" and all(tag in ("NNP", "NNPS", "CC", ",") for tag in tags)
    return is_name and not sentence.text.endswith("?") and (sentence.text.endswith(".") or "B-PERSON" in entities)


def _is_institution(mention: Mention, vocabulary: Vocabulary) -> bool:
    last = mention.text.lower().rstrip(".").rpartition(" ")[2]
    is_group = mention.sort != "PERSON" and sort_of(mention.head) in _NO_PEOPLE
    return is_group or last in vocabulary.firm_endings
