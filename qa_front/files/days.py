"""The day on which a question was asked, as logs write it."""

import re
from datetime import UTC, date, datetime
from functools import lru_cache

from dateutil import parser

from qa_front.errors import InputError

# In seconds, or their thousandths and finer, since 2001; but not a date and an hour, such as 2024031409.
_UNIX_TIME = re.compile(r"(?!20[0-3]\d[01]\d[0-3]\d)(\d{10})(?:\d{3}){0,3}(?:\.\d+)?")
_WEEK = re.compile(r"\d{4}-?W\d\d")  # which Python reads as its Monday
_WHOLE_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")
_LONGEST = 80  # twice "Wednesday, 30 September 2026 11:59:59 PM"
# dateutil fills in what a text leaves out from a default, so two defaults agree only on a text that leaves nothing out.
_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 3))


def given_day(value: date | str | None) -> date | None:
    """The day that a caller gives. "now" is this machine's, at the time of the call."""
    return date.today() if isinstance(value, str) and value.strip().lower() == "now" else day_of(value)


def day_of(value: object) -> date | None:
    """The day of a date, a timestamp or their text, in its own time zone; Unix time is in UTC. None for a blank."""
    if value is None or (isinstance(value, date | float) and value != value):  # pandas's blanks: NaT and NaN
        return None
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    text = str(value).strip()
    if not text:
        return None
    days = _readings(text) if len(text) <= _LONGEST and not _WEEK.fullmatch(text) else ()
    if not days:
        raise InputError(f"{text[:_LONGEST]!r} is not a whole date; write it as YYYY-MM-DD")
    if len(days) > 1:
        raise InputError(f"the date {text!r} could be {days[0]} or {days[1]}; write it as YYYY-MM-DD")
    return days[0]


@lru_cache(maxsize=1024)  # dateutil is slow, and a log repeats its days
def _readings(text: str) -> tuple[date, ...]:
    if unix := _UNIX_TIME.fullmatch(text):
        return (datetime.fromtimestamp(int(unix[1]), UTC).date(),)
    try:
        return (datetime.fromisoformat(text).date(),)
    except ValueError:
        year = _WHOLE_YEAR.search(text)
    if year is None:
        return ()
    orders = (False, True) if year.start() else (False,)  # nobody writes year, day, month
    try:
        first, second = (
            {parser.parse(text, default=default, dayfirst=order, ignoretz=True).date() for order in orders}
            for default in _DEFAULTS
        )
    except (ValueError, ArithmeticError):
        return ()
    return tuple(sorted(day for day in first if str(day.year) in text)) if first == second else ()
