"""Whether four digits are a year, an amount or a name: "in 2008", "up to 2000 people", "Peugeot 2008"."""

from collections.abc import Sequence

from qa_front.ranges.amounts import closing, counted_noun
from qa_front.ranges.periods import Stated, Term
from qa_front.ranges.tokens import Tokens

_ROUND = 50  # people's limits are multiples of this; few years are
_MODERN = 1900
_LIKELY_YEARS = range(1300, 2101)  # "between 1000 and 1500" is far more often a price
_RECENT_YEARS = range(2001, 2041)
_NEAR = 4  # tokens


def are_years(
    tokens: Tokens, at: int, start: int, terms: Sequence[Term], *, is_span: bool = False, is_closed: bool = False
) -> bool:
    """The phrase starts at the token `at`, and its first number at `start`. "Or later" closes a phrase."""
    values = [term.year for term in terms if isinstance(term, Stated) and term.year]
    end = terms[-1].end
    is_round, is_modern = _are_round(values), min(values) >= _MODERN
    or_more, after = closing(tokens, end)
    may_count = is_round or not is_modern or (not is_span and tokens.match(at, "range_cues_of_counts"))
    if _has_unit(tokens, end) or (may_count and counts_something(tokens, end)) or (or_more and not is_closed):
        return False
    if start > at and not is_span and tokens.match(at, "range_weak_year_cues") != start:
        return not _is_title(tokens, at, end)
    if tokens.follows(at, "range_dated_verbs"):
        return True
    if tokens.follows(at, "range_amount_verbs") or tokens.mentions("range_arithmetic"):
        return False
    is_measured = tokens.holds(at - _NEAR, at, "range_amount_nouns")
    if or_more:  # "2018+" and "2018 and up" may close either
        return is_modern and not (is_round or is_measured or counts_something(tokens, after))
    if is_closed:
        return True
    if tokens.holds(at - _NEAR, at, "range_upgrading") if is_span else not _is_introduced(tokens, at, start, terms):
        return False
    if not is_round or (is_span and is_modern):
        return True
    if is_measured or tokens.holds(0, at, "range_changes"):
        return False
    is_past = tokens.holds(0, at, "range_dated_verbs") or "VBD" in tokens.sentence.parse.tags
    return is_past or (is_modern and not tokens.match(at, "range_cues_of_amounts"))


def may_be_years(tokens: Tokens, at: int, numerals: Sequence[int]) -> bool:
    """For numbers with no unit that were not taken for years: whether it would be a guess to call them amounts."""
    values = [tokens.integer(numeral) for numeral in numerals]
    if not all(value in _LIKELY_YEARS for value in values) or tokens.follows(at, "range_amount_verbs"):
        return False
    if len(values) == 1:  # "higher than 2019"
        return values[0] in _RECENT_YEARS and not _are_round(values)
    return not (_are_round(values) and tokens.holds(at - _NEAR, at, "range_amount_nouns"))


def _are_round(values: Sequence[int]) -> bool:
    return all(value % _ROUND == 0 for value in values)


def counts_something(tokens: Tokens, at: int) -> bool:
    return _has_unit(tokens, at) or counted_noun(tokens, at) == at


def _has_unit(tokens: Tokens, at: int) -> bool:
    if sign := tokens.match(at, "range_currency_signs"):
        return not tokens.is_numeral(sign)
    return bool(tokens.match(at, "units", "range_scales")) and not tokens.match(at, "range_year_names")


def _is_introduced(tokens: Tokens, at: int, start: int, terms: Sequence[Term]) -> bool:
    if start == at:  # "revenue 2023 vs 2024"
        is_named = at > 1 and tokens.is_capitalised(at - 1)
        return len(terms) > 1 and not is_named and tokens.mentions("range_comparing")
    if tokens.words[at] == "of":  # "the best films of 1999", but not "the author of 1984"
        return tokens.tag(at - 1) == "NNS" and not tokens.follows(at, "range_amount_nouns")
    # As in "hit by 1924 hurricane".
    is_modifier = tokens.match(at, "date_until") and tokens.tag(terms[-1].end) in ("NN", "NNP")
    return not (is_modifier or tokens.match(at, "range_period_cues"))


def _is_title(tokens: Tokens, at: int, end: int) -> bool:
    """As in "themes in 1984 by George Orwell"."""
    has_author = tokens.words[end] == "by" and tokens.tag(end + 1) == "NNP"
    return has_author and tokens.words[at] == "in" and not any(tokens.tag(i).startswith("V") for i in range(at))
