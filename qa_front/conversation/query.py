"""A keyword query that also leans on the conversation."""

import re

from qa_front.conversation.vocabulary import Vocabulary

_WORD = re.compile(r"\w+(?:\.\w+)*")
OWN, QUESTION, ANSWER = 4, 1, 1


def with_history(query: str, last_question: str, last_answer: str, vocabulary: Vocabulary) -> str:
    def words(text: str) -> list[str]:
        found = dict.fromkeys(_WORD.findall(text.lower()))
        return [word for word in found if word not in vocabulary.function_words and len(word) > 1]

    earlier = words(last_question) * QUESTION + words(last_answer) * ANSWER
    return " ".join([query] * OWN + earlier).strip() if earlier else query
