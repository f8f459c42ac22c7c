"""Number ranges: amounts, with the words that bound them."""

from fractions import Fraction

from qa_front.ranges import years
from qa_front.ranges.amounts import Amount, amount, with_unit
from qa_front.ranges.span import Span
from qa_front.ranges.tokens import Tokens, Unclear
from qa_front.ranges.units import Units

BELOW, AT_MOST, ABOVE, AT_LEAST = "number_below", "number_at_most", "number_above", "number_at_least"
RELATIONS = (BELOW, AT_MOST, ABOVE, AT_LEAST, "range_faster", "range_slower")
_CLOSINGS = {"range_or_more": AT_LEAST, "range_or_less": AT_MOST, "range_min_after": AT_LEAST, "range_max_after": AT_MOST}
_OLDEST_YOUTH_TEAM = 23
_NEAR = 3  # tokens


class NumberReader:
    def __init__(self, tokens: Tokens, units: Units) -> None:
        self._tokens = tokens
        self._units = units

    def read(self, at: int) -> Span[Fraction] | None:
        tokens = self._tokens
        relation, start = tokens.which(at, *RELATIONS)
        if relation:
            return self._bounded(at, relation, start)
        opening, start = tokens.which(at, "range_between", "range_from")
        if not (first := self._amount(start)):
            return None
        if span := self._from_to(at, opening, start, first) or self._closed(at, first):
            return span
        raise Unclear(start + 1 if first.is_counted else first.end)  # an amount is not a range

    def _bounded(self, at: int, relation: str, start: int) -> Span[Fraction] | None:
        """ "Under $50", "a maximum price of $50"."""
        tokens = self._tokens
        if tokens.match(start, "range_or_equal"):
            relation, start = {BELOW: AT_MOST, ABOVE: AT_LEAST}.get(relation, relation), tokens.match(start, "range_or_equal")
        is_extreme = tokens.match(start - 1, "range_max_after", "range_min_after")
        measured = tokens.match(tokens.skip(start, "the", "a", "."), "range_amount_nouns") if is_extreme else 0
        start = measured or tokens.match(start, "range_age_of") or start
        start = tokens.skip(start, ":", "of", "is", ".") if is_extreme else tokens.skip(start, "-") if tokens[start].glued and tokens.words[at].isalpha() else start
        if not (found := self._amount(start)):
            return None
        if self._is_no_bound(at, start, found) or (measured and tokens.words[at - 1] == "the" and not found.unit):
            raise Unclear(found.end)
        if relation in ("range_faster", "range_slower"):
            if not found.unit:
                raise Unclear(found.end)
            is_time = self._units.convert(found.value, found.unit, "s") is not None
            relation = BELOW if is_time == (relation == "range_faster") else ABOVE
        return _one_ended(relation, found, at)

    def _is_no_bound(self, at: int, start: int, found: Amount) -> bool:
        tokens = self._tokens
        if tokens.match(at, "range_over") and tokens.holds(start, found.end, "range_days", "range_months"):
            return tokens.holds(at - _NEAR, at, "range_spreading")  # "spread over 3 years"
        if found.unit and not found.is_counted:
            return False
        is_team = found.value <= _OLDEST_YOUTH_TEAM and tokens.holds(start + 1, start + 1 + _NEAR, "range_teams")
        is_title = tokens.is_capitalised(at) and tokens.is_capitalised(start + 1) and not found.is_counted
        is_doubted = not found.unit and found.end == start + 1 and tokens.match(at, "date_until", "range_period_cues")
        return bool(
            (is_team and tokens.words[at] == "under")
            or is_title
            or tokens.words[at - 1] == tokens.words[start]  # "30 under 30"
            or tokens.follows(at, "range_year_names")
            or (tokens.words[start] == "one" and tokens.words[found.end] in ("of", "another"))
            or (is_doubted and years.may_be_years(tokens, at, [start]))
        )

    def _from_to(self, at: int, opening: str | None, start: int, low: Amount) -> Span[Fraction] | None:
        tokens = self._tokens
        joined = tokens.match(low.end, "range_to", *["range_and"] * (opening == "range_between"))
        if not (high := self._amount(joined) if joined else None):
            return None
        if tokens.words[joined] in ("a", "an") and not opening:
            return None
        value: Fraction | None = low.value
        if low.scale == 1 and low.value * high.scale < high.value:  # "between 2 and 3 million"
            value = low.value * high.scale
        elif low.unit and high.unit:
            value = self._units.convert(low.value, low.unit, high.unit)
        unit = low.unit if low.unit and (not high.unit or high.is_counted) else high.unit
        if low.unit and not low.is_counted and high.is_counted:  # "$40-90 shoes"
            value = low.value if value is None else value
        is_measured = tokens.holds(at - _NEAR, at, "range_amount_nouns", "range_amount_verbs")
        is_change = opening != "range_between" and tokens.words[low.end].isalpha() and tokens.holds(0, at, "range_changes")
        if (
            value is None
            or value >= high.value
            or is_change
            or not (unit or is_measured or high.scale > 1 or opening == "range_between" or "," in tokens.words[joined])
            or (not unit and high.end == joined + 1 and years.may_be_years(tokens, at, [start, joined]))
            or (high.is_counted and high.end > joined + 2 and years.may_be_years(tokens, at, [start, joined]))
            or (tokens.words[start].startswith("0") and tokens.words[start][1:2].isdigit())
        ):
            raise Unclear(high.end)
        return Span(value, high.value, at, high.end, unit=unit)

    def _closed(self, at: int, found: Amount) -> Span[Fraction] | None:
        """ "18+", "4 or more children", "$50 max"."""
        tokens = self._tokens
        name, end = tokens.which(found.end, *_CLOSINGS)
        if not name:
            return None
        # In "2 beds and under $900", the second amount has the bound.
        bounds_another = tokens.match(end - 1, *RELATIONS) or tokens.words[end] in ("than", "to")
        if bounds_another and (tokens.words[end] == "than" or amount(tokens, tokens.skip(end, "to", "of", ":"))):
            return None
        if name.endswith("_after") and (not (found.unit or found.scale > 1) or tokens.match(end, "range_amount_nouns") and tokens.is_numeral(end + 1)):
            return None
        if tokens.words[found.end] == "+" and (not tokens[found.end].glued or tokens.is_numeral(end) and tokens[end].glued):
            return None
        found = found._replace(end=end) if found.unit or name.endswith("_after") else with_unit(tokens, found, end)
        return _one_ended(_CLOSINGS[name], found, at)

    def _amount(self, at: int) -> Amount | None:
        """With its smaller part, as in "1 hour 30 minutes"."""
        tokens = self._tokens
        if not (found := amount(tokens, at)):
            return None
        if found.unit and not found.is_counted and tokens.is_numeral(found.end):
            rest = amount(tokens, found.end)
            extra = self._units.convert(rest.value, rest.unit, found.unit) if rest and rest.unit else None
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
