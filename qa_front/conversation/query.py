"""A keyword query that also leans, lightly, on the turns before."""

import re
from collections import Counter

from qa_front.conversation.vocabulary import Vocabulary

_WORD = re.compile(r"\w+(?:\.\w+|(?<=\d),\d+)*")
# How many times more the question's own words weigh than an earlier turn's. It was chosen by nDCG@10 on conversations,
# and on questions that were given someone else's history, as a change of topic is.
_OWN_WEIGHT = 9
_MOST_EARLIER_WORDS = 60  # of each turn
_LONGEST = 500  # words; Lucene refuses a query of 1,024


def with_context(query: str, earlier: tuple[str, ...], vocabulary: Vocabulary) -> str:
    """`query` already weighs its words by repeating them."""
    own = query.split()
    context = [word for text in earlier for word in _search_words(text, vocabulary)]
    if not context:
        return query
    repeats = max(1, round(_OWN_WEIGHT / max(Counter(own).values(), default=1)))
    words = own * repeats + context
    return " ".join(words) if len(words) <= _LONGEST else query  # so long a message says enough itself


def _search_words(text: str, vocabulary: Vocabulary) -> list[str]:
    """Without numbers, which say how much and not of what."""
    words = dict.fromkeys(word for word in _WORD.findall(text.lower()) if any(map(str.isalpha, word)))
    return [word for word in words if len(word) > 1 and word not in vocabulary.function_words][:_MOST_EARLIER_WORDS]
