"""Numbers and amounts: "two hundred and fifty", "1 1/2 inches", "$1.5m", "300 residents"."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from qa_front.ranges.tokens import Tokens, Unclear

_LONGEST_NUMBER = 20  # words
_LONGEST_NOUN_PHRASE = 3  # words: "open support tickets"
_MOST_SCALES = 2  # "3 hundred thousand"
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2}\.\d00")  # "€1.500"
_TOP_MARKS = (5, 10, 100)  # "4 out of 5"
_DENOMINATORS = (2, 3, 4, 8, 16, 32, 64)  # not "4/5", which is a rating or a day
_PLURAL = re.compile(r"..[^aisu]s$")  # the parser often misses one in a terse query
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
MEASURES = ("range_amount_nouns", "range_amount_verbs")
CLOSINGS = ("range_or_more", "range_or_less", "range_min_after", "range_max_after")
OPENINGS = frozenset(
    {"range_cardinals", "indefinite_articles", "range_fractions", "range_minus", "range_currency_signs"}
)
_ONE = Fraction(1)
_ENDS_A_NOUN_PHRASE = ("stop_words", "range_steps", "range_named_days", "months", "range_max_after", "range_min_after")


class Number(NamedTuple):
    value: Fraction
    scale: Fraction  # the part of the value that "million" or "k" gave
    end: int


class Amount(NamedTuple):
    value: Fraction
    scale: Fraction
    unit: str | None
    is_counted: bool  # the unit is just the noun that comes next
    end: int


def amount(tokens: Tokens, at: int) -> Amount | None:
    if not tokens.opens(at, OPENINGS):
        return None
    is_negative = bool(tokens.match(at, "range_minus")) and (tokens[at + 1].glued or tokens.words[at].isalpha())
    at += is_negative
    sign = tokens.match(at, "range_currency_signs")
    found = number(tokens, sign or at, is_money=bool(sign)) or (None if sign else _one_unit(tokens, at))
    if not found:
        return None
    if sign and found.scale == 1 and _THOUSANDS_OR_DECIMALS.fullmatch(tokens.words[sign]):
        raise Unclear(found.end)
    value = -found.value if is_negative else found.value
    if sign:
        return Amount(
            value, found.scale, tokens.text(at, sign), False, tokens.match(found.end, "money_units") or found.end
        )
    return with_unit(tokens, Amount(value, found.scale, None, False, found.end), found.end)


def with_unit(tokens: Tokens, bare: Amount, at: int) -> Amount:
    """The amount with the unit or counted noun that starts at this token, if one does."""
    if (out_of := tokens.match(at, "range_out_of")) and tokens.integer(out_of) in _TOP_MARKS:
        at = out_of + 1
    start = at + (tokens.words[at] == "-" and tokens[at].glued and tokens[at + 1].glued)
    if end := tokens.match(start, "units", "range_currency_signs"):
        if not (tokens.match(start, "range_currency_signs") and tokens[end].kind and tokens[end].glued):
            half = tokens.match(end, "range_and_a_half")
            value = bare.value + _ONE / 2 if half else bare.value
            return Amount(value, bare.scale, tokens.text(start, end), False, half or end)
    elif (noun := counted_noun(tokens, at, is_one=bare.value == 1)) is not None:
        return Amount(bare.value, bare.scale, tokens[noun].typed, True, noun + 1)
    return bare._replace(end=at)


def counted_noun(tokens: Tokens, at: int, *, is_one: bool = False) -> int | None:
    for i in range(at, at + _LONGEST_NOUN_PHRASE):
        if tokens[i].glued or not tokens.words[i].isalpha() or tokens.match(i, *_ENDS_A_NOUN_PHRASE):
            return None
        tag = tokens.tag(i)
        is_plural = tag.startswith("NN") and (tag.endswith("S") or _PLURAL.search(tokens.words[i]))
        is_last_singular = tag == "NN" and tokens.tag(i + 1) != "NN"
        if tokens.match(i, "range_counted_nouns") or is_plural or (is_one and is_last_singular):
            return i
        if not tag.startswith(("NN", "JJ")):
            return None
    return None


def closing(tokens: Tokens, at: int) -> tuple[str | None, int]:
    """The list and end of an "or more" that bounds what came before it, as "and under" in "and under $900" does not."""
    name, end = tokens.which(at, *CLOSINGS)
    opens_another = tokens.match(
        end - 1 - (tokens.words[end - 2] == "at"), "number_below", "number_at_most", "number_above", "number_at_least"
    )
    following = tokens.match(end, "range_amount_nouns") or end
    if (
        not name
        or tokens.words[end] == "than"
        or (opens_another and amount(tokens, tokens.skip(following, "to", "of", ":")))
    ):
        return None, at
    if tokens.words[at] == "+" and not (tokens[at].glued and not (tokens[end].glued and tokens[end].kind)):
        return None, at  # a sum
    if tokens.words[at] == "plus" and (tokens.match(end, "range_addends") or amount(tokens, end)):
        return None, at
    return name, end


def number(tokens: Tokens, at: int, *, is_money: bool = False) -> Number | None:
    if not tokens.opens(at, OPENINGS):
        return None
    if not (found := _in_digits(tokens, at) or _in_words(tokens, at) or _part_of_one(tokens, at)):
        return None
    value, scale, end = found
    if half := tokens.match(end, "range_and_a_half"):
        value, end = value + scale / 2, half
    for _ in range(_MOST_SCALES):
        word = tokens.skip(end, "-") if tokens.match(end + 1, "number_words") else end  # "700-billion"
        if not (more := tokens.value(word, "range_scales")) or not _is_scale(tokens, word, value, is_money):
            break
        value, scale, end = value * more[0], scale * more[0], more[1]
    return Number(value, scale, end)


def ordinal(tokens: Tokens, at: int) -> tuple[int, int] | None:
    """The value and end of "21st" or "twenty-first"."""
    if value := tokens.integer(at):
        return (value, at + 2) if tokens[at + 1].glued and tokens.words[at + 1] in _ORDINAL_ENDINGS else None
    last = tokens.skip(at + 1, "-") if tokens.match(at, "range_cardinals") else at
    if not (nth := tokens.value(last, "range_ordinals")):
        return None
    spelled = _spelled([*_cardinals(tokens, at, last), nth[0]])
    return (int(spelled), nth[1]) if spelled else None


def _is_scale(tokens: Tokens, at: int, value: Fraction, is_money: bool) -> bool:
    """The "m" of "$5m", "5M" and "5m users", but not of "a cable over 5m"."""
    unit_end = tokens.match(at, "units")
    if is_money or not unit_end:
        return True
    if unit_end > at + 1 or tokens.words[at + 1] in ("2", "3"):
        return False
    if tokens.words[at] == "k":
        return value < 1000  # "3000K" is a colour of light
    if tokens.match(at + 1, "money_units", "range_currency_signs", "range_counted_nouns"):
        return True
    is_capital = tokens[at].typed == "M" and not tokens.sentence.text.isupper()
    return tokens.words[at] == "m" and (is_capital or tokens.mentions("range_large_amounts"))


def _in_digits(tokens: Tokens, at: int) -> Number | None:
    if fraction := _fraction(tokens, at):
        return fraction
    if tokens[at].kind != "number":
        return None
    digits = tokens.words[at].replace(",", "").replace(" ", "")
    value = Fraction(digits if "." in digits else int(digits))
    if fraction := _fraction(tokens, at + 1):
        return fraction._replace(value=value + fraction.value)
    return Number(value, _ONE, at + 1)


def _fraction(tokens: Tokens, at: int) -> Number | None:
    if not tokens.words[at].isalpha() and (sign := tokens.value(at, "range_fractions")):
        return Number(sign[0], _ONE, sign[1])
    above, below = tokens.integer(at), tokens.words[at + 1] == "/" and tokens.integer(at + 2)
    if above and below and above < below and below in _DENOMINATORS:
        return Number(Fraction(above, below), _ONE, at + 3)
    return None


def _in_words(tokens: Tokens, at: int) -> Number | None:
    words = tokens.words
    opens_with_article = tokens.is_article(at) and tokens.match(at + 1, "range_scales") and len(words[at + 1]) > 1
    if not (opens_with_article or tokens.match(at, "range_cardinals")):
        return None
    # Where it may end: in "between two hundred and three hundred", and in "five-ten", there are two numbers.
    ends, end = [], at + 1
    while end - at < _LONGEST_NUMBER and tokens.match(following := tokens.skip(end, "and", "-"), "range_cardinals"):
        if words[end] == "and" and tokens.match(following, "range_scales"):  # "between ten and hundred"
            break
        ends += [end] * (following > end)
        end = following + 1
    for last in (end, *reversed(ends)):
        value = _spelled([_ONE] * tokens.is_article(at) + _cardinals(tokens, at, last))
        if value is not None:
            scale = tokens.value(last - 1, "range_scales")
            return Number(value, scale[0] if scale else _ONE, last)
    return None


def _cardinals(tokens: Tokens, start: int, end: int) -> list[Fraction]:
    return [found[0] for at in range(start, end) if (found := tokens.value(at, "range_cardinals"))]


def _spelled(values: Sequence[Fraction]) -> Fraction | None:
    """The number that words of these values spell: 2, 100, 50 is 250, and 19, 80 is none."""
    if len(values) == 1:
        return values[0]
    if not all(values):  # "zero" stands alone
        return None
    if (scale := max(values)) < 100:
        tens, ones, *more = values
        return tens + ones if tens >= 20 and ones < 10 and not more else None
    at = values.index(scale)
    times, rest = _spelled(values[:at]) if at else _ONE, _spelled(values[at + 1 :]) if values[at + 1 :] else 0
    return times * scale + rest if times and rest is not None and max(times, rest) < scale else None


def _part_of_one(tokens: Tokens, at: int) -> Number | None:
    """ "Half a" million, or mile."""
    part = tokens.value(at, "range_fractions")
    return Number(part[0], _ONE, part[1]) if part else None


def _one_unit(tokens: Tokens, at: int) -> Number | None:
    """ "An" hour, but not "a second opinion" or "a C grade"."""
    if tokens.is_article(at) and tokens.match(at + 1, "range_single_units"):
        is_modifier = tokens.words[at + 1] == "second" and tokens.tag(at + 2).startswith("NN")
        return None if is_modifier else Number(_ONE, _ONE, at + 1)
    return None
