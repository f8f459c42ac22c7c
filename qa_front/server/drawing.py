"""What the page draws: the parse, and the message with its ranges and borrowed words marked."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from spacy.displacy.render import DependencyRenderer

from qa_front.explanation import Explanation
from qa_front.reading import Reading
from qa_front.text.normalization import normalize

_MOST_WORDS = 80  # a wider drawing cannot be followed
_LONGEST_WORD = 18  # every word gets as much room as the longest
_PIXELS_A_LETTER = 8
_LEAST_DISTANCE = 108  # pixels between words; arcs are a sixth of it apart, and a label must fit between them


def parse_svg(reading: Reading) -> str | None:
    """The dependencies of the asking sentence, by displaCy, which escapes the words."""
    parse = reading.parse
    if reading.tree is None or not 0 < len(parse.words) <= _MOST_WORDS:
        return None
    texts = [word if len(word) <= _LONGEST_WORD else f"{word[: _LONGEST_WORD - 1]}…" for word in reading.question.words]
    words = [{"text": text, "tag": tag} for text, tag in zip(texts, parse.tags, strict=True)]
    arcs = [
        {"start": min(word, head), "end": max(word, head), "label": label, "dir": "left" if word < head else "right"}
        for word, (head, label) in enumerate(zip(parse.heads, parse.deps, strict=True))
        if word != head
    ]
    distance = max(_LEAST_DISTANCE, _PIXELS_A_LETTER * max(map(len, texts)))
    look = {"color": "inherit", "bg": "none", "font": "inherit", "arrow_stroke": 1, "word_spacing": 22}
    # `displacy.render` would give the same drawing new ids each time.
    return DependencyRenderer({"compact": True, "distance": distance, **look}).render_svg("parse", words, arcs)


def marked_text(explanation: Explanation) -> list[dict[str, Any]]:
    """The standalone message in pieces, each of which says whether it is in a range, and whether it was borrowed."""
    text = normalize(explanation.analysis.standalone)
    in_range = _positions(text, (constraint.text for constraint in explanation.analysis.hints.constraints))
    runs = (run for entry in explanation.borrowed for run in entry.words.split("…"))  # it stands for the new words
    borrowed = _positions(text, filter(None, map(normalize, runs)))
    pieces = groupby(enumerate(text), key=lambda letter: (letter[0] in in_range, letter[0] in borrowed))
    return [
        {"text": "".join(letter for _, letter in letters), "range": is_range, "borrowed": is_borrowed}
        for (is_range, is_borrowed), letters in pieces
    ]


def _positions(text: str, phrases: Iterable[str]) -> set[int]:
    """The letters of each phrase, where it first stands as whole words that no earlier phrase has taken."""
    taken: set[int] = set()
    for phrase in phrases:
        whole = re.compile(rf"(?:(?<!\w)|(?=\W)){re.escape(phrase)}(?:(?!\w)|(?<=\W))", re.IGNORECASE)
        spans = (range(*match.span()) for match in whole.finditer(text))
        taken.update(next((span for span in spans if taken.isdisjoint(span)), ()))
    return taken
