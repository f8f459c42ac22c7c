"""Stretches of the calendar: "3 March 2020", "Q3 2022", "the 1990s", "last week", "the past 30 days"."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from math import ceil
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from qa_front.ranges.amounts import number, ordinal
from qa_front.ranges.tokens import Tokens, Unclear

DAY = timedelta(days=1)
_YEARS = range(1000, 2101)  # other numbers are seldom years
_SHORT_DECADES = range(30, 100, 10)  # "the 20s" may be of either century
_CENTURY_PIVOT = 50  # "March '49" is in 2049, and "March '50" in 1950
_PART_LETTERS = {"q": 3, "h": 6}  # months
_LONGEST_REACH = 365_000  # days, which keeps a period within the years that Python has
_LONGEST_MONTH = 31
_EXACT_OPENINGS = frozenset(
    {"range_cardinals", "indefinite_articles", "months", "weekdays", "range_ordinals", "range_decades", "range_final"}
    | {"range_parts_of_year", "range_year_names", "range_named_days", "range_to_date", "range_steps", "range_days"}
    | {"range_months", "range_rolling_back", "range_rolling_on"}
)
_AFTER_AN_ARTICLE = ("range_days", "range_months", "range_scales")  # "a year ago", "a hundred days ago"
OPENINGS = _EXACT_OPENINGS | {"range_vague_times"}
_MOST_QUALIFIERS = 4
_TENSES = ("VBZ", "VBP", "VBD", "VBG", "VBN", "MD")


class Length(NamedTuple):
    """Of a unit of the calendar. One of the two is 0."""

    days: float
    months: int


class Period(NamedTuple):
    first: date
    last: date
    end: int  # the token after it
    length: Length | None = None  # of "this week", for a following "or next"


class Stated(NamedTuple):
    """A date whose other parts a neighbour may give, as in "3 to 9 June 2023"."""

    end: int
    year: int | None = None
    month: int | None = None
    day: int | None = None
    months: int = 1  # 3 for a quarter

    def period(self) -> Period | None:
        if self.year is None or (self.day is not None and self.month is None):
            return None
        try:
            first = date(self.year, 1 if self.month is None else self.month, 1 if self.day is None else self.day)
        except ValueError:  # 31 February
            raise Unclear(self.end) from None
        if self.day:
            return Period(first, first, self.end)
        return _months_from(first, self.months if self.month else 12, self.end)


Term = Period | Stated


def is_bare_year(term: Term) -> bool:
    return isinstance(term, Stated) and term.year is not None and term.month is None and term.day is None


def completed(terms: Sequence[Term], *, in_order: bool = False) -> list[Period | None]:
    """Each term, with the year and month that it leaves to its neighbours."""
    filled = list(terms)
    forwards = [(i, i - 1) for i in range(1, len(terms))]
    for to, source in [(b, a) for a, b in reversed(forwards)] + forwards:
        term, other = filled[to], filled[source]
        if isinstance(term, Stated) and isinstance(other, Stated):
            if term.day and not term.month and other.day:
                term = term._replace(month=other.month)
            if term.month and not term.year and (other.month or other.day) and other.year:
                # "November to February 2025" starts in 2024.
                wraps = in_order and (term.month - (other.month or term.month)) * (source - to) > 0
                term = term._replace(year=other.year + wraps * (to - source))
            filled[to] = term
    return [term.period() if isinstance(term, Stated) else term for term in filled]


class PeriodReader:
    def __init__(self, tokens: Tokens, today: date | None) -> None:
        self._tokens = tokens
        self._today = today

    def term(self, at: int, like: Term | None = None) -> Term | None:
        """`like` is the term before it in a list."""
        tokens, start = self._tokens, at
        if exact := self._exact(at, like):
            if tokens.match(exact.end, "range_other_calendars"):
                raise Unclear(exact.end)
            return exact
        for _ in range(_MOST_QUALIFIERS):  # "the late summer of 2020"
            if not (qualified := tokens.match(tokens.skip(start, "the"), "range_vague_times")):
                break
            start = tokens.skip(qualified, "of", "-")
            if (vague := self._exact(start, None)) and (isinstance(vague, Period) or vague.year or vague.month):
                raise Unclear(vague.end)
        return None

    def _exact(self, at: int, like: Term | None) -> Term | None:
        has_article = self._tokens.words[at] == "the"
        at += has_article
        if not self._tokens.opens(self._tokens.skip(at, "'"), _EXACT_OPENINGS):
            return None
        if (
            self._tokens.integer(at) > _LONGEST_MONTH
            and not self._tokens[at + 1].glued
            and not self._tokens.opens(at + 1, _EXACT_OPENINGS)
        ):
            return self._year(at, has_article)  # the commonest case, which the rest need not try
        if self._tokens.is_article(at) and not self._tokens.match(at + 1, *_AFTER_AN_ARTICLE):
            return None
        return (
            self._in_digits(at)
            or self._decade(at, has_article or like is not None)
            or self._century(at)
            or self._part_of_year(at)
            or self._lone_relative(at, has_article, like)
            or self._day_or_month(at)
            or self._year(at, has_article)
        )

    def _in_digits(self, at: int) -> Stated | None:
        tokens = self._tokens
        if tokens[at].kind == "date":
            a, b, c = map(int, re.split(r"\D", tokens.words[at]))
            if a in _YEARS:
                return Stated(at + 1, a, b, c)
            if c not in _YEARS or (a != b and max(a, b) <= 12):  # 01/02/2024 depends on the asker's country
                raise Unclear(at + 1)
            return Stated(at + 1, c, min(a, b), max(a, b))
        if tokens.words[at + 1] in ("-", "/") and tokens[at + 1].glued and tokens[at + 2].glued:
            a, b = tokens.integer(at), tokens.integer(at + 2)
            if a in _YEARS and len(tokens.words[at + 2]) == 2 and 0 < b <= min(12, a % 100):  # not the years 2008-12
                return Stated(at + 3, a, b)
            if b in _YEARS and 0 < a <= 12 and tokens.words[at + 1] == "/":
                return Stated(at + 3, b, a)
        return None

    def _decade(self, at: int, has_article: bool) -> Period | None:
        tokens = self._tokens
        if named := tokens.value(at, "range_decades"):
            year, end = int(named[0]), named[1]
            is_decade = has_article and not tokens.holds(0, at, "range_graded_nouns")
            return _months_from(date(year, 1, 1), 120, end) if is_decade else None
        at = tokens.skip(at, "'")
        year = tokens.integer(at)
        if not (tokens.words[at + 1] in ("s", "'s") and tokens[at + 1].glued) or year % 10:
            return None
        if (
            year in _SHORT_DECADES
            and has_article
            and not tokens.holds(0, at, "range_amount_nouns", "range_graded_nouns")
        ):
            year += 1900
        is_century = year % 100 == 0 and year < 2000  # "the 1800s"
        return _months_from(date(year, 1, 1), 1200 if is_century else 120, at + 2) if year in _YEARS else None

    def _century(self, at: int) -> Period | None:
        tokens = self._tokens
        if not (nth := ordinal(tokens, at)) or not 0 < nth[0] <= _YEARS[-1] // 100:
            return None
        end = tokens.match(tokens.skip(nth[1], "-"), "range_century")
        if not end:  # "the 18th and 19th centuries"
            joined = tokens.match(nth[1], "range_to", "range_list_joiners")
            other = joined and ordinal(tokens, tokens.skip(joined, "the"))
            if not (other and tokens.match(tokens.skip(other[1], "-"), "range_century")):
                return None
        return _months_from(date(nth[0] * 100 - 99, 1, 1), 1200, end or nth[1])

    def _part_of_year(self, at: int) -> Stated | None:
        tokens = self._tokens
        if (year := tokens.integer(at)) in _YEARS:
            part = self._lettered_part(tokens.skip(at + 1, "-", "/"))
            return part._replace(year=year) if part else None
        part = self._lettered_part(at) or self._worded_part(at)
        return self._with_year(part) if part else None

    def _lettered_part(self, at: int) -> Stated | None:
        """ "Q3", "H1" or "3Q"."""
        tokens = self._tokens
        for letter, digit in ((at, at + 1), (at + 1, at)):
            months, nth = _PART_LETTERS.get(tokens.words[letter]), tokens.integer(digit)
            if months and nth and nth * months <= 12 and tokens[at + 1].glued:
                return Stated(at + 2, month=(nth - 1) * months + 1, months=months)
        return None

    def _worded_part(self, at: int) -> Stated | None:
        """ "Third quarter", "last half" or "first three months"."""
        tokens = self._tokens
        nth, is_final = ordinal(tokens, at), tokens.match(at, "range_final")
        if not (nth or is_final):
            return None
        start = tokens.skip(nth[1] if nth else is_final, "-")
        count = number(tokens, start)
        if not (unit := tokens.value(count.end if count else start, "range_parts_of_year")):
            return None
        months = int(unit[0] * (count.value if count else 1))
        first = (nth[0] - 1) * months + 1 if nth else 13 - months
        part = Stated(unit[1], month=first, months=months)
        is_relative = not nth and (tokens.words[part.end] != "of" or not self._with_year(part).year)
        return None if is_relative or not months or not 0 < first <= 13 - months else part

    def _day_or_month(self, at: int) -> Stated | None:
        tokens = self._tokens
        if weekday := tokens.match(at, "weekdays"):
            at = tokens.skip(tokens.skip(weekday, ","), "the")
            if tokens.match(tokens.skip(at, "of"), "range_steps"):  # "Friday last week"
                raise Unclear(at + 2)
        day = self._day(at)
        start = tokens.skip(day[1], "of", "-") if day else at
        if not (month := tokens.value(start, "months")):
            return self._with_year(Stated(day[1], day=day[0]), only_after=",") if day else None
        end = month[1] + (
            tokens.words[month[1]] == "." and bool(tokens[month[1] + 1].kind or tokens.words[month[1] + 1] == "-")
        )
        if not day and (day := self._day(tokens.skip(end, "the"))):
            end = day[1]
        return self._with_year(Stated(end, month=int(month[0]), day=day[0] if day else None))

    def _day(self, at: int) -> tuple[int, int] | None:
        day = ordinal(self._tokens, at) or (self._tokens.integer(at), at + 1)
        return day if 0 < day[0] <= _LONGEST_MONTH else None

    def _with_year(self, stated: Stated, only_after: str | None = None) -> Stated:
        tokens = self._tokens
        at = tokens.skip(stated.end, *([only_after] if only_after else (",", "of", "in", "-", "/")))
        if (year := tokens.integer(at)) in _YEARS and not tokens.match(at + 1, "range_currency_signs"):
            return stated._replace(year=year, end=at + 1)
        if tokens.words[at] == "'" and len(tokens.words[at + 1]) == 2 and (short := tokens.integer(at + 1)):
            return stated._replace(year=short + (2000 if short < _CENTURY_PIVOT else 1900), end=at + 2)
        step = tokens.value(at, "range_steps")
        if stated.month and step and (length := self._length(step[1])) and length[0].months == 12:
            return stated._replace(year=self._now(length[1]).year + int(step[0]), end=length[1])
        return stated

    def _year(self, at: int, has_article: bool) -> Term | None:
        tokens = self._tokens
        named = tokens.match(at, "range_year_names")
        year, end = tokens.integer(named or at), (named or at) + 1
        era = tokens.match(end, "range_our_era")
        if (era and 0 < year <= _YEARS[-1]) or (named and year in _YEARS):
            return _months_from(date(year, 1, 1), 12, era or end)
        return Stated(end, year) if year in _YEARS and not has_article else None  # not "the 2018 World Cup"

    def _lone_relative(self, at: int, has_article: bool, like: Term | None) -> Period | None:
        """In "a year ago today" and "this week last year", neither half is the period."""
        if not (found := self._relative(at, has_article, like)):
            return None
        tokens, end = self._tokens, found.end
        if tokens.follows(end, "range_ago"):
            if narrowed := tokens.match(end, "range_named_days", "range_anniversaries", "weekdays"):
                raise Unclear(narrowed)
            if (step := tokens.match(end, "range_steps")) and tokens.match(step, "months"):
                raise Unclear(step + 1)
        if other := self._by_step(end, False, None) or self._ago(end):
            raise Unclear(other.end)
        return found

    def _relative(self, at: int, has_article: bool, like: Term | None) -> Period | None:
        tokens = self._tokens
        try:
            if named := tokens.value(at, "range_named_days"):
                if not _names_a_day(tokens, at, named[1]):
                    raise Unclear(named[1])
                return self._stepped(Length(1, 0), int(named[0]), named[1])
            if so_far := tokens.value(at, "range_to_date"):
                whole = self._stepped(Length(0, int(so_far[0])), 0, so_far[1])
                return Period(whole.first, self._now(whole.end), whole.end)
            found = self._rolling(at, has_article) or self._by_step(at, has_article, like) or self._ago(at)
        except (ValueError, OverflowError):  # "5000 years ago"
            raise Unclear(at + 2) from None
        # "The last week of the war" and "his last year" do not count from today.
        if found and (tokens.match(found.end, "range_other_anchors") or tokens.follows(at, "range_possessives")):
            raise Unclear(found.end)
        return found

    def _rolling(self, at: int, has_article: bool) -> Period | None:
        """ "The past 30 days", and "the last year", which is not "last year"."""
        tokens = self._tokens
        direction, start = tokens.which(at, "range_rolling_back", "range_rolling_on")
        if not direction:
            return None
        count = number(tokens, start)
        if not (unit := self._length(tokens.skip(count.end, "-") if count else start)):
            return None
        length, end = unit
        if not count:
            is_step = tokens.match(at, "range_steps")
            if is_step and not (has_article and tokens.match(at, "range_rolling_steps") and length.months != 3):
                return None
            if is_step and not tokens.follows(at - 1, "date_within", "range_period_cues"):
                raise Unclear(end)  # "who won the next year"
            if tokens.words[end - 1].endswith("s"):  # "the past years"
                raise Unclear(end)
        times = count.value if count else 1
        if (length.months * times) % 1 or (length.days + _LONGEST_MONTH * length.months) * times > _LONGEST_REACH:
            raise Unclear(end)
        today, reach = self._now(end), relativedelta(months=int(length.months * times), days=ceil(length.days * times))
        return (
            Period(today - reach, today, end)
            if direction == "range_rolling_back"
            else Period(today, today + reach, end)
        )

    def _by_step(self, at: int, has_article: bool, like: Term | None) -> Period | None:
        """ "Last Friday", "this quarter", "the week before last"."""
        tokens = self._tokens
        if (unit := self._length(at)) and (end := tokens.match(unit[1], "range_before_last")):
            return None if tokens.tag(end).startswith("NN") else self._stepped(unit[0], -2, end)
        step = tokens.value(at, "range_steps")
        is_back = step[0] < 0 if step else tokens.follows(at, "date_since") and not tokens[at + 1].kind
        if is_back and not has_article and (weekday := tokens.value(step[1] if step else at, "weekdays")):
            days = (self._now(weekday[1]).isoweekday() - int(weekday[0]) - 1) % 7 + 1
            return self._stepped(Length(1, 0), -days, weekday[1])
        if not step:
            return None
        if unit := self._length(step[1]):
            is_named = (unit[0].days == 7 or unit[0].months in (1, 3, 12)) and tokens.words[unit[1] - 1][-1] != "s"
            return self._stepped(unit[0], int(step[0]), unit[1]) if is_named else None
        if (
            isinstance(like, Period)
            and like.length
            and like.first < like.last
            and step[0]
            and not tokens.tag(step[1]).startswith(("NN", "CD", "JJ"))
        ):
            return self._stepped(like.length, int(step[0]), step[1])
        return None

    def _ago(self, at: int) -> Period | None:
        tokens = self._tokens
        count = number(tokens, at)
        unit = self._length(count.end if count else at + 1) if count or tokens.words[at] == "a" else None
        if not unit or not (end := tokens.match(unit[1], "range_ago")):
            return None
        times = count.value if count else 1
        if times % 1 or not (unit[0].days in (1, 7) or unit[0].months in (1, 3, 12)) or (count and count.scale > 1):
            raise Unclear(end)
        return self._stepped(unit[0], -int(times), end)

    def _length(self, at: int) -> tuple[Length, int] | None:
        if days := self._tokens.value(at, "range_days"):
            return Length(float(days[0]), 0), days[1]
        months = self._tokens.value(at, "range_months")
        return (Length(0, int(months[0])), months[1]) if months else None

    def _stepped(self, length: Length, steps: int, end: int) -> Period:
        """The calendar's day, week, month, quarter or year, so many steps from the present one."""
        today = self._now(end)
        if months := length.months:
            first = date(today.year, today.month - (today.month - 1) % months, 1) + relativedelta(months=steps * months)
            return _months_from(first, months, end)._replace(length=length)
        first = today + DAY * (steps * length.days - today.weekday() % length.days)
        return Period(first, first + DAY * (length.days - 1), end, length)

    def _now(self, end: int) -> date:
        if self._today is None or self._today.year not in _YEARS:
            raise Unclear(end)
        return self._today


def _names_a_day(tokens: Tokens, at: int, end: int) -> bool:
    """ "Today" often means "nowadays": "What kind of government does Chile have today?"."""
    if tokens.follows(at, "range_ago") or tokens.mentions("range_works"):
        return False
    if tokens.words[end] == "'s":
        return not tokens.match(end + 1, "range_nowadays")
    if tokens.words[at - 1] == "of" and tokens.tag(at - 2).startswith("NN"):  # "the leaders of tomorrow"
        return tokens.follows(at, "range_start_of", "range_end_of")
    if (
        not tokens.match(at, "range_today")
        or tokens.mentions("range_daily")
        or tokens.follows(at, "range_to", "range_duty")
    ):
        return True
    tenses = {tag for tag in tokens.sentence.parse.tags if tag in _TENSES}
    is_general = tenses and tenses <= {"VBZ", "VBP"} and tokens.mentions("wh_words", "auxiliaries")
    return not (is_general or tokens.mentions("range_nowadays"))


def _months_from(first: date, months: int, end: int) -> Period:
    years, month = divmod(first.month - 1 + months, 12)
    return Period(first, date(first.year + years, month + 1, 1) - DAY, end)
