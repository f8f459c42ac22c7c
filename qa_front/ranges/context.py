"""What the words around a range do to it: negate it, make it part of a name, or show that it is only background."""

from collections.abc import Iterator

from qa_front.ranges import dates, numbers
from qa_front.ranges.span import AnySpan
from qa_front.ranges.tokens import Tokens

_OPENING_MARKS = frozenset('("\'[,;*')
_CLOSING_MARKS = frozenset(')"\'],;:.?!*')
_NEAR = 3  # tokens
_ASKING = ("wh_words", "requests", "range_wishes")
_FINITE = ("VBD", "VBZ", "VBP", "MD")


def is_whole(tokens: Tokens, start: int, end: int) -> bool:
    """Not a piece of a code, a name or a quotation: "INV-2023-0457", "USA Today", "Air Max 90"."""
    words = tokens.words
    if tokens[start].glued and words[start - 1] not in _OPENING_MARKS and words[start][0] not in "<>≤≥":
        if words[start - 1] != ":" or tokens[start - 2].kind:
            return False
    if tokens[end].glued and words[end] != "'s":
        is_rate = words[end] == "/" and (words[end + 1].isalpha() or words[end + 1] in ("5", "10", "100"))
        is_mark = words[end] in _CLOSING_MARKS and not (tokens[end + 1].glued and tokens[end + 1].kind)
        if not (is_rate or is_mark or (words[end] == "-" and tokens.match(end + 1, "range_compound_endings"))):
            return False
    if words[:start].count('"') % 2 and '"' in words[end:] and not tokens[words.index('"') - 1].kind:
        return False
    if any(tokens.match(at, "range_false_cues") > start for at in range(max(0, start - _NEAR), end)):
        return False
    return not (_is_in_a_name(tokens, start, end) or _is_labelled(tokens, start))


def _is_in_a_name(tokens: Tokens, start: int, end: int) -> bool:
    """A word of the grammar has a capital that the sentence does not explain: "The Day After Tomorrow"."""
    cues = (*dates.RELATIONS, *numbers.RELATIONS, "range_named_days", "range_steps", "range_century")
    capitals = [at for at in range(max(1, start), end) if tokens.is_capitalised(at) and tokens.match(at, *cues)]
    capitals = [at for at in capitals if tokens.words[at - 1].isalnum()]
    if capitals and tokens.match(capitals[0], "range_century"):
        return tokens.is_capitalised(end)
    in_title_case = all(word[0].isupper() for word in tokens.sentence.words if word.isalpha() and len(word) > _NEAR)
    return bool(capitals) and not (in_title_case and tokens.holds(start, end, "range_currency_signs", "units"))


def _is_labelled(tokens: Tokens, start: int) -> bool:
    """The number says which one, not how much: "version 3 or higher", "pages 10-20", "ports between 80 and 90"."""
    if tokens[start].kind == "number":
        return tokens.follows(start, "range_labels") and not tokens.match(start + 1, "months")
    return bool(tokens.match(start, "range_between", "range_from")) and tokens.follows(start, "range_no_spans")


def is_left_hanging(tokens: Tokens, start: int, end: int, is_date: bool) -> bool:
    """Next to words that change its meaning, and that the grammar did not read: "2 years before 2020"."""
    if tokens.match(end, "range_hedges_after") or tokens.match(end, "range_ago"):
        return True
    if joined := tokens.match(end, "range_to"):
        if _is_part_of_a_range(tokens, tokens.skip(joined, "the"), is_date) and (tokens.words[end] != "-" or tokens[end].glued or is_date and tokens.match(start, "range_from")):
            return True
    if tokens.match(start, *dates.RELATIONS, *numbers.RELATIONS):
        unit = min(tokens.back(start, "range_days"), tokens.back(start, "range_months"))
        is_counted = tokens.is_numeral(unit - 1) or tokens.words[unit - 1] in ("a", "the", "few")
        is_offset = unit < start and is_counted and tokens.match(start, "range_offset_cues")
        return is_date and bool(is_offset) and not tokens.follows(unit - 1, "range_steps", "range_rolling_back")
    if tokens.follows(start, "range_and") and tokens.holds(start - 2 * _NEAR, start, "range_between"):
        return not tokens.follows(start - 1, "range_and")
    joined = tokens.back(start, "range_to")
    if joined < start and (tokens.words[joined] != "-" or tokens[joined - 1].kind):
        return (is_date or bool(tokens[joined - 1].kind)) and not tokens.follows(start, "range_list_joiners")
    return tokens.follows(start, "range_hedges", *numbers.RELATIONS, dates.BEFORE, dates.AFTER, dates.SINCE)


def _is_part_of_a_range(tokens: Tokens, at: int, is_date: bool) -> bool:
    parts = ("months", "weekdays", "range_vague_times", "range_steps") if is_date else ("range_currency_signs",)
    return tokens.is_numeral(at) or bool(tokens.match(at, *parts))


def with_negation(tokens: Tokens, span: AnySpan, since: int) -> AnySpan | None:
    """Reversed by "doesn't cost", and dropped after any other negation. An earlier range ends at the token `since`."""
    at = span.start
    while at > since and not tokens.follows(at, "range_negations", "range_exclusions"):
        if (before := min(tokens.back(at, "range_see_through"), tokens.back(at, "range_amount_verbs"), tokens.back(at, "range_one_time_verbs"))) == at:
            break
        at = before
    negation = min(tokens.back(at, "range_negations"), tokens.back(at, "range_exclusions"))
    if since <= negation < at:
        is_doubled = tokens.holds(max(since, negation - _NEAR), negation, "range_negations", "range_exclusions")
        is_complaint = tokens.words[0] == "why"
        return span.reversed()._replace(start=negation - tokens[negation].glued * (tokens.words[negation] == "n't")) if span.is_reversible and not (is_doubled or is_complaint) else None
    return None if any(_negates(tokens, i, span.start) for i in range(_clause_start(tokens, span.start, since), span.start)) else span


def _negates(tokens: Tokens, at: int, start: int) -> bool:
    if any(tokens.match(i, "range_harmless_negations") > at for i in range(max(0, at - 2), at + 1)):
        return False
    if tokens.match(at, "range_exclusions"):
        return True
    if not tokens.match(at, "range_negations"):
        return False
    if tokens.match(at, "range_noun_negations"):  # "no fees under $50" is unclear; "with no fees under $50" is not
        return tokens.words[at] != "without" and tokens.words[at - 1] not in ("with", "and") or tokens.holds(start, start + 1, *dates.RELATIONS[:5], "range_steps")
    negated = tokens.sentence.parse.heads[tokens[at].word]
    return start - at <= _NEAR or negated in ancestors(tokens, tokens[start].word)


def _clause_start(tokens: Tokens, at: int, earliest: int = 0) -> int:
    return next((i for i in range(at, earliest, -1) if tokens.follows(i, "range_clause_breaks")), earliest)


def ancestors(tokens: Tokens, word: int) -> Iterator[int]:
    heads = tokens.sentence.parse.heads
    for _ in heads:
        if heads[word] == word:
            return
        word = heads[word]
        yield word


def is_background(tokens: Tokens, start: int, end: int, is_aside: bool) -> bool:
    """In a clause that tells rather than asks: "I bought it in 2019". An aside is a sentence beside the question."""
    first = _clause_start(tokens, start)
    last = next((i for i in range(end + 1, tokens.count) if tokens.match(i, "range_clause_breaks")), tokens.count)
    if tokens.holds(first, last, "range_wishes") or tokens.holds(first, start, *_ASKING):
        return False
    subject = tokens.skip(end, ",") if start == 0 else first  # "Last week I bought it"
    if tokens.match(subject, "range_tellers"):
        return not tokens.holds(0, first, "wh_words", "requests") or tokens.words[first - 1] in (",", "if")
    verb = next((i for i in range(subject + 1, last) if tokens.tag(i) in _FINITE), None)
    if verb is None or tokens.holds(subject, verb, "range_relatives") or tokens.match(subject, "auxiliaries"):
        return first > 0 and tokens.words[first - 1] != "," and is_background(tokens, first - 1, first - 1, is_aside)
    is_followed_by_question = tokens.holds(last, last + _NEAR, "wh_words", "auxiliaries")
    is_own = tokens.match(subject, "range_own_possessives") and (tokens.match(verb, "auxiliaries") or tokens.tag(verb) == "VBZ" or is_followed_by_question)
    return is_aside or bool(is_own)
