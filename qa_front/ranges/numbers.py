"""Number ranges: amounts, with the words that bound them."""

from fractions import Fraction

from qa_front.ranges import amounts, years
from qa_front.ranges.amounts import MEASURES, Amount, amount, closing, with_unit
from qa_front.ranges.span import Span
from qa_front.ranges.tokens import Tokens, Unclear
from qa_front.ranges.units import Units

BELOW, AT_MOST, ABOVE, AT_LEAST = "number_below", "number_at_most", "number_above", "number_at_least"
_SPEEDS = ("range_faster", "range_slower")
RELATIONS = (BELOW, AT_MOST, ABOVE, AT_LEAST, *_SPEEDS)
OPENINGS = amounts.OPENINGS | {*RELATIONS, "range_between", "range_from"}
_OR_EQUAL = {BELOW: AT_MOST, ABOVE: AT_LEAST}
_EXTREMES = ("range_min_after", "range_max_after")
_CLOSINGS = {
    "range_or_more": AT_LEAST,
    "range_or_less": AT_MOST,
    "range_min_after": AT_LEAST,
    "range_max_after": AT_MOST,
}
_OLDEST_YOUTH_TEAM = 23
_HOURS = 24
_NEAR = 3  # tokens


class NumberReader:
    def __init__(self, tokens: Tokens, units: Units) -> None:
        self._tokens = tokens
        self._units = units

    def read(self, at: int) -> Span[Fraction] | None:
        tokens = self._tokens
        if not tokens.opens(at, OPENINGS):
            return None
        relation, start = tokens.which(at, *RELATIONS)
        if relation:
            return self._bounded(at, relation, start)
        opening, start = tokens.which(at, "range_between", "range_from")
        is_rate = tokens.is_article(at) and (tokens.follows(at, "units") or tokens.tag(at - 1) in ("NNS", "CD"))
        if is_rate or not (first := self._amount(start)):  # "3 times a year at most"
            return None
        if span := self._from_to(at, opening, start, first) or self._closed(at, first):
            return span
        raise Unclear(start + 1 if first.is_counted else first.end)  # an amount is not a range

    def _bounded(self, at: int, relation: str, start: int) -> Span[Fraction] | None:
        """ "Under $50", "sub-$50", "a maximum price of $50"."""
        tokens = self._tokens
        if or_equal := tokens.match(start, "range_or_equal"):
            relation, start = _OR_EQUAL.get(relation, relation), or_equal
        if tokens.follows(start, *_EXTREMES):
            if tokens.words[at - 1] == "the":  # "the maximum depth of 2,210 m" is a fact
                return None
            start = tokens.skip(tokens.match(start, "range_amount_nouns") or start, ":", "of", "is", ".")
        elif tokens.words[at].isalpha() and tokens[start].glued:
            start = tokens.skip(start, "-")
        start = tokens.match(start, "range_age_of") or start
        if not (found := self._amount(start)):
            return None
        if self._is_no_bound(at, start, found):
            raise Unclear(found.end)
        if relation in _SPEEDS:
            if not found.unit:
                raise Unclear(found.end)
            is_time = self._units.convert(found.value, found.unit, "s") is not None
            relation = BELOW if is_time == (relation == "range_faster") else ABOVE
        return _one_ended(relation, found, at)

    def _is_no_bound(self, at: int, start: int, found: Amount) -> bool:
        tokens = self._tokens
        if tokens.holds(start, found.end, "range_days", "range_months"):
            is_spread = tokens.match(at, "range_over") and tokens.holds(at - _NEAR, at, "range_spreading")
            is_offset = tokens.words[found.end] == "of" and tokens.is_numeral(tokens.skip(found.end + 1, "the"))
            return bool(is_spread) or is_offset  # "spread over 3 years", "within 30 days of 3 March"
        if found.unit == "s":  # "the over 50s"
            return not tokens.mentions("range_amount_nouns", "range_faster", "range_slower")
        if found.unit and not found.is_counted:
            return False
        is_under = tokens.words[at] == "under"
        is_youth = is_under and found.value <= _OLDEST_YOUTH_TEAM
        return (
            (is_youth and tokens.holds(start + 1, start + 1 + _NEAR, "range_teams"))
            or (tokens.is_capitalised(at) and tokens.is_capitalised(start + 1) and not found.is_counted)
            or tokens.words[at - 1] == tokens.words[start]  # "30 under 30"
            or tokens.follows(at, "range_year_names")
            or (tokens.words[start] == "one" and is_under and found.is_counted)  # "under one roof"
            or tokens.words[start : start + 2] == ["one", "of"]
            or (
                not found.unit
                and tokens.words[found.end] == "or"
                and tokens.is_numeral(found.end + 1)
                and not closing(tokens, found.end + 2)[0]
            )
            or (found.end == start + 1 and years.may_be_years(tokens, at, [start]))
        )

    def _from_to(self, at: int, opening: str | None, start: int, low: Amount) -> Span[Fraction] | None:
        tokens = self._tokens
        joined = tokens.match(low.end, "range_to", *["range_and"] * (opening == "range_between"))
        if not joined or (tokens.is_article(joined) and not (opening or low.unit)):
            return None
        if not (high := self._amount(joined)):
            return None
        if low.unit and not low.is_counted and high.is_counted:  # "$40-90 shoes"
            high = high._replace(unit=None, is_counted=False)
        value: Fraction | None = low.value
        if low.scale == 1 and low.value * high.scale < high.value:  # "between 2 and 3 million"
            value = low.value * high.scale
        if low.unit and high.unit and value is not None:
            value = self._units.convert(value, low.unit, high.unit)
        is_bare = not low.unit and (high.end == joined + 1 or (high.is_counted and high.end > joined + 2))
        if value is None or value >= high.value or (is_bare and years.may_be_years(tokens, at, [start, joined])):
            raise Unclear(high.end)
        if not self._is_a_stretch(at, opening, start, low, high):
            raise Unclear(high.end)
        return Span(value, high.value, at, high.end, unit=high.unit or low.unit)

    def _is_a_stretch(self, at: int, opening: str | None, start: int, low: Amount, high: Amount) -> bool:
        """Not a change, a score, a code or the hours of the clock."""
        tokens = self._tokens
        has_unit = bool(low.unit or high.unit)
        if tokens.words[start].startswith("0") and tokens.words[start][1:2].isdigit():
            return False
        if not has_unit and high.value <= _HOURS and tokens.holds(at - 1, high.end + 2, "range_clock"):
            return False
        if opening == "range_between":
            return True
        if tokens.words[low.end].isalpha() and tokens.holds(0, at, "range_changes"):
            return False
        if low.unit and not high.unit and tokens.is_numeral(start):  # "down 40 pounds to 207"
            return False
        is_large = high.scale > 1 or "," in tokens.words[high.end - 1]
        return has_unit or is_large or tokens.holds(at - _NEAR, at, *MEASURES)

    def _closed(self, at: int, found: Amount) -> Span[Fraction] | None:
        """ "18+", "4 or more children", "$50 a night max"."""
        tokens = self._tokens
        per = tokens.match(found.end, "range_per") if found.unit else 0
        name, end = closing(tokens, per + 1 if per else found.end)
        if not name:
            return None
        if name in _EXTREMES and not (found.unit or found.scale > 1):
            return None
        found = found._replace(end=end) if found.unit or name in _EXTREMES else with_unit(tokens, found, end)
        is_version = "." in tokens.words[at] and tokens.tag(at - 1) in ("NN", "NNP")  # "Spring 2.5+"
        if is_version and not (
            tokens.holds(at, found.end, "units", "range_counted_nouns") or tokens.mentions(*MEASURES)
        ):
            return None
        return _one_ended(_CLOSINGS[name], found, at)

    def _amount(self, at: int) -> Amount | None:
        """With its smaller part, as in "1 hour 30 minutes"."""
        tokens = self._tokens
        if not (found := amount(tokens, at)):
            return None
        if found.unit and not found.is_counted and tokens.is_numeral(found.end):
            rest = amount(tokens, found.end)
            extra = self._units.convert(rest.value, rest.unit, found.unit) if rest else None
            if rest and extra and extra < 1:
                found = found._replace(value=found.value + extra, end=rest.end)
            elif rest and not rest.unit:  # "5 foot 10"
                raise Unclear(rest.end)
        if tokens.match(found.end, "range_not_amounts") or (not found.unit and tokens.match(found.end, "months")):
            raise Unclear(found.end + 1)
        return found


def _one_ended(relation: str, found: Amount, start: int) -> Span[Fraction]:
    low, high = (None, found.value) if relation in (BELOW, AT_MOST) else (found.value, None)
    return Span(low, high, start, found.end, relation in (AT_MOST, AT_LEAST), found.unit, is_reversible=True)
