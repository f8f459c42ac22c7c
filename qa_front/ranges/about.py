"""The word that a range limits: "PUBLISHED in 2020", "at least 16 GB of RAM"."""

from qa_front.ranges.amounts import MEASURES
from qa_front.ranges.context import ancestors
from qa_front.ranges.tokens import Tokens

_FILLERS = ("stop_words", "auxiliaries", "range_negations", "range_fillers")


def about(tokens: Tokens, start: int, end: int, *, is_date: bool, taken: range) -> str | None:
    """`taken` is the tokens of the range before: in "tents for 2 to 4 people under $200", the people cost nothing."""
    before = start - 1
    while before >= 0 and (tokens.match(before, *_FILLERS) or not tokens.words[before].isalnum()):
        before -= 1
    named = ("range_dated_verbs", "range_one_time_verbs") if is_date else MEASURES
    inside = [at for at in range(start, end) if tokens.match(at, *named) and not tokens.match(at, "units")]
    if inside or (before >= 0 and tokens.match(before, *named)):
        return tokens[inside[0] if inside else before].typed
    if not is_date and (measured := _measured(tokens, end)) is not None:
        return tokens[measured].typed
    sentence = tokens.sentence
    own = range(tokens[start].word, tokens[end - 1].word + 1)
    first_tokens = {tokens[at].word: at for at in reversed(range(tokens.length))}
    for word in ancestors(tokens, own[-1]):
        is_content = word not in own and sentence.parse.tags[word].startswith(("NN", "VB", "JJ"))
        at = first_tokens.get(word, -1)
        if is_content and at not in taken and not tokens.match(at, *_FILLERS, "requests"):
            return sentence.words[word] if sentence.words[word].isalpha() else None
    return None


def _measured(tokens: Tokens, end: int) -> int | None:
    """The noun that is counted, or the word after the unit: "16 GB of RAM", "5 km long"."""
    last = end - 1
    if (
        tokens.tag(last).startswith("NN")
        and tokens.words[last].isalpha()
        and not tokens.follows(end, "units", "range_scales", "range_and_a_half", "range_max_after", "range_min_after")
    ):
        return last
    at = tokens.skip(end, "of")
    is_noun = tokens.tag(at).startswith("NN") and not tokens.match(at, *_FILLERS, "range_named_days")
    return at if tokens.words[at].isalpha() and (is_noun or tokens.match(at, "range_dimensions")) else None
