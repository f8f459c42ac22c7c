"""Whether four digits are a year, an amount or a name: "in 2008", "up to 2000 people", "Peugeot 2008"."""

from collections.abc import Sequence

from qa_front.ranges.amounts import counted_noun
from qa_front.ranges.periods import Stated, Term
from qa_front.ranges.tokens import Tokens

_ROUND = 50  # people's limits are multiples of this; few years are
_MODERN = 1900
_NEAR = 4  # tokens


def are_years(
    tokens: Tokens, at: int, start: int, terms: Sequence[Term], *, is_span: bool = False, is_closed: bool = False
) -> bool:
    """The phrase starts at the token `at`, and its first number at `start`."""
    values = [term.year for term in terms if isinstance(term, Stated) and term.year]
    end, has_cue = terms[-1].end, start > at
    is_round = all(value % _ROUND == 0 for value in values)
    is_weak = is_span or not has_cue or tokens.match(at, "range_weak_year_cues") == start
    if _has_unit(tokens, end) or tokens.match(end, "range_or_more", "range_or_less") > tokens.match(end, "range_or_later", "range_or_earlier"):
        return False
    may_count = is_round or min(values) < _MODERN or (not is_span and tokens.match(at, "range_cues_of_counts"))
    if may_count and counts_something(tokens, end):
        return False
    if not is_weak:
        return not _is_title(tokens, at, end)
    if tokens.follows(at, "range_dated_verbs"):
        return True
    if tokens.follows(at, "range_amount_verbs") or tokens.holds(0, tokens.count, "range_arithmetic"):
        return False
    if not (is_span or is_closed or _is_introduced(tokens, at, start, terms)):
        return False
    if is_closed and tokens.match(end, "range_or_more", "range_or_less"):  # "2018+", "2018 and up"
        is_weak_closing = is_round or min(values) < _MODERN or tokens.holds(at - _NEAR, at, "range_amount_nouns")
        return not (is_weak_closing or counts_something(tokens, tokens.match(end, "range_or_more", "range_or_less")))
    if is_closed or not is_round or (is_span and min(values) >= _MODERN):
        return True
    if tokens.holds(at - _NEAR, at, "range_amount_nouns"):
        return False
    return tokens.holds(0, at, "range_dated_verbs") or "VBD" in tokens.sentence.parse.tags or (
        min(values) >= _MODERN and not tokens.match(at, "number_at_most", "range_cues_of_amounts")
    )


def may_be_years(tokens: Tokens, at: int, numerals: Sequence[int]) -> bool:
    """For numbers with no unit that the dates did not take: whether it would be a guess to call them amounts."""
    values = [tokens.integer(numeral) or 0 for numeral in numerals]
    if not all(1300 <= value <= 2100 for value in values) or tokens.follows(at, "range_amount_verbs"):
        return False
    is_round = all(value % _ROUND == 0 for value in values)
    return not (is_round and (len(values) == 1 or tokens.holds(at - _NEAR, at, "range_amount_nouns")))


def counts_something(tokens: Tokens, at: int) -> bool:
    return _has_unit(tokens, at) or counted_noun(tokens, at) == at


def _has_unit(tokens: Tokens, at: int) -> bool:
    if sign := tokens.match(at, "range_currency_signs"):
        return not tokens.is_numeral(sign)
    return bool(tokens.match(at, "units", "range_scales")) and not tokens.match(at, "range_year_names")


def _is_introduced(tokens: Tokens, at: int, start: int, terms: Sequence[Term]) -> bool:
    if start == at:  # "revenue 2023 vs 2024"
        is_named = at > 1 and tokens.is_capitalised(at - 1)
        return len(terms) > 1 and not is_named and tokens.holds(0, tokens.count, "range_comparing")
    if tokens.words[at] == "of":  # "the best films of 1999", but not "the author of 1984"
        return tokens.tag(at - 1) == "NNS" and not tokens.follows(at, "range_amount_nouns")
    return not tokens.match(at, "range_period_cues")


def _is_title(tokens: Tokens, at: int, end: int) -> bool:
    """As in "themes in 1984 by George Orwell"."""
    has_author = tokens.words[end] == "by" and tokens.tag(end + 1) == "NNP"
    return has_author and tokens.words[at] == "in" and not any(tag[0] == "V" for tag in map(tokens.tag, range(at)) if tag)
