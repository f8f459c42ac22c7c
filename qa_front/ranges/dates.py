"""Date ranges: periods, with the words that open, join and close them."""

from collections.abc import Sequence
from datetime import date
from itertools import takewhile

from qa_front.ranges import years
from qa_front.ranges.amounts import closing
from qa_front.ranges.periods import DAY, Period, PeriodReader, Stated, Term, completed, is_bare_year
from qa_front.ranges.periods import OPENINGS as PERIOD_OPENINGS
from qa_front.ranges.span import MOST_RANGES, Span
from qa_front.ranges.tokens import Tokens, Unclear

BEFORE, UNTIL, AFTER, SINCE, WITHIN = "date_before", "date_until", "date_after", "date_since", "date_within"
RELATIONS = (BEFORE, UNTIL, AFTER, SINCE, WITHIN, "range_period_cues", "range_between")
_AT_AN_EDGE = {
    ("range_start_of", BEFORE): BEFORE,
    ("range_start_of", SINCE): SINCE,
    ("range_start_of", AFTER): SINCE,
    ("range_end_of", BEFORE): UNTIL,
    ("range_end_of", UNTIL): UNTIL,
    ("range_end_of", AFTER): AFTER,
}
_CLOSINGS = {"range_or_later": SINCE, "range_or_earlier": UNTIL}
OPENINGS = PERIOD_OPENINGS | {*RELATIONS, "range_start_of", "range_end_of"}
_OPEN = (BEFORE, UNTIL, AFTER, SINCE)
_NEAR = 4  # tokens


class DateReader:
    def __init__(self, tokens: Tokens, today: date | None) -> None:
        self._tokens = tokens
        self._periods = PeriodReader(tokens, today)

    def read(self, at: int) -> Sequence[Span[date]]:
        tokens = self._tokens
        if not tokens.opens(tokens.skip(at, "the"), OPENINGS):
            return ()
        relation, start = tokens.which(at, *RELATIONS)
        if tokens.match(at, "range_starting") and tokens.follows(at, "range_things_that_start"):
            relation = relation if tokens.follows(start, "range_from") else WITHIN
        edge, start = tokens.which(tokens.skip(start, ":") if relation else start, "range_start_of", "range_end_of")
        if not (first := self._periods.term(start)):
            return ()
        if tokens.follows(first.end, "range_ago") and tokens.match(at, "range_period_cues"):  # "over 2 weeks ago"
            raise Unclear(first.end)
        if edge != "range_end_of" and (both := self._from_to(at, relation, first)):
            return both
        if edge:
            relation = SINCE if tokens.match(at, "range_from") else relation
            if not (relation := _AT_AN_EDGE.get((edge, relation or ""))):
                raise Unclear(first.end)
        if relation == "range_between":
            return ()
        terms = [first] if relation in _OPEN else self._listed(first)
        periods = list(filter(None, takewhile(bool, completed(terms))))  # in "in March 2020, 5 people", the 5 is no day
        if not periods:
            return ()
        terms = terms[: len(periods)]
        or_later, end = self._closing(at, terms[-1].end)
        is_doubted = is_bare_year(first) and not edge
        if is_doubted and not years.are_years(tokens, at, start, terms, is_closed=bool(or_later)):
            return ()
        if not (or_later or relation in _OPEN):
            return self._each(at, terms, periods)
        is_modifier = tokens.words[start] == "the" and tokens.tag(end) in ("NN", "NNP")  # "before the 1990s boom"
        is_at_odds = or_later and relation in _OPEN and (relation in (AFTER, SINCE)) != (or_later == SINCE)
        hour = tokens.skip(end, "at")  # "after 3 March 10:00" starts on the 3rd
        has_time = tokens[hour].kind and (tokens.words[hour + 1] == ":" or tokens.match(hour + 1, "range_not_amounts"))
        if len(periods) > 1 or is_modifier or is_at_odds or (has_time and relation in (BEFORE, AFTER)):
            raise Unclear(end)
        return [_open(relation if relation in _OPEN else or_later, periods[0], at, end)]

    def _from_to(self, at: int, relation: str | None, first: Term) -> Sequence[Span[date]]:
        tokens = self._tokens
        joined = tokens.match(first.end, "range_to", *["range_and"] * (relation == "range_between"))
        if not joined or relation in (BEFORE, UNTIL, AFTER):
            return ()
        now = tokens.match(joined, "range_now")
        last = None if now else self._short_year(first, joined) or self._last_term(joined, first)
        if not (now or last):
            return ()
        terms = [first, last] if last else [first]
        start, stop = (periods := completed(terms, in_order=True))[0], periods[-1]
        if not (start and stop):
            return ()
        if (
            last
            and all(map(is_bare_year, terms))
            and not years.are_years(tokens, at, first.end - 1, terms, is_span=True)
        ):
            return ()
        is_moved = start.first == start.last and tokens.holds(at - _NEAR, at, "range_rescheduling")
        if start.first > stop.last or is_moved:
            raise Unclear(stop.end)
        return [Span(start.first, stop.last if last else None, at, now or stop.end)]

    def _last_term(self, at: int, first: Term) -> Term | None:
        return self._periods.term(self._tokens.match(at, "range_end_of") or at, first)

    def _short_year(self, first: Term, at: int) -> Stated | None:
        """The end of "2010-15". "2019-20" may be a season or a tax year."""
        short = self._tokens.integer(at) if len(self._tokens.words[at]) == 2 and self._tokens[at].glued else None
        if not (short and isinstance(first, Stated) and first.year and is_bare_year(first)):
            return None
        year = first.year // 100 * 100 + short
        if year <= first.year + 1:
            raise Unclear(at + 1)
        return Stated(at + 1, year)

    def _listed(self, first: Term) -> list[Term]:
        tokens, terms = self._tokens, [first]
        while joined := tokens.match(terms[-1].end, "range_list_joiners"):
            term = self._periods.term(joined, terms[-1])
            if not term or closing(tokens, term.end)[0]:
                break
            if isinstance(term, Stated) and not (term.month or term.year) and completed(terms[-1:])[0]:
                break  # "on 11 October 1968, the first"
            if is_bare_year(term) and years.counts_something(tokens, term.end):
                break
            if tokens.words[joined - 1] == "," and tokens.match(term.end, "range_to", *_CLOSINGS):
                break
            terms.append(term)
        if len(terms) > MOST_RANGES:
            raise Unclear(terms[-1].end)
        return terms

    def _closing(self, at: int, end: int) -> tuple[str | None, int]:
        """ "Or later", but not the "and before" of "in 2020 and before June"."""
        tokens = self._tokens
        name, after = tokens.which(end, *_CLOSINGS)
        if not name and tokens.match(at, "range_from") and tokens.words[end] == "on":
            name, after = "range_or_later", end + 1
        takes_object = tokens.match(after - 1, *RELATIONS) and (
            tokens.tag(after).startswith(("NN", "CD", "DT", "JJ", "PRP")) or tokens.match(after, "range_steps")
        )
        is_new_clause = tokens.match(end, "range_and") and tokens.tag(after) in ("NNP", "PRP", "VBD")
        if not name or takes_object or is_new_clause or tokens.words[after] == "than":
            return None, end
        return _CLOSINGS[name], after

    def _each(self, at: int, terms: Sequence[Term], periods: Sequence[Period]) -> list[Span[date]]:
        tokens = self._tokens
        if len(terms) == 2 and all(map(is_bare_year, terms)) and tokens.match(terms[0].end, "range_and"):
            one, other = periods
            is_total = tokens.holds(0, at, "range_totals") and not tokens.mentions("range_comparing")
            if is_total and one.last + DAY == other.first:  # "how many orders came in 2019 and 2020" asks for one sum
                return [Span(one.first, other.last, at, other.end)]
        starts = [at, *(tokens.match(period.end, "range_list_joiners") for period in periods[:-1])]
        return [
            Span(period.first, period.last, start, period.end) for start, period in zip(starts, periods, strict=True)
        ]


def _open(relation: str | None, period: Period, start: int, end: int) -> Span[date]:
    if period.first == date.min:  # "before 1 AD"
        raise Unclear(end)
    if relation in (BEFORE, UNTIL):
        high = period.first - DAY if relation == BEFORE else period.last
        return Span(None, high, start, end, is_reversible=relation == BEFORE)
    return Span(
        period.last + DAY if relation == AFTER else period.first, None, start, end, is_reversible=relation == AFTER
    )
