from datetime import date
from fractions import Fraction

import pint
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import qa_front
from qa_front.errors import RuleError
from qa_front.ranges.screen import Screen
from qa_front.ranges.units import Units
from qa_front.rules.source import built_in_word_lists
from tools.measuring.ranges import SETS, read_rows, verdict

TODAY = date(2026, 3, 18)  # a Wednesday


def ranges(question, analyzer=qa_front, today=TODAY):
    """Such as "2020-01-01..2020-12-31", or "(5.. kg" for an end that does not belong to the range."""

    def end(value):
        return "" if value is None else value if isinstance(value, str) else f"{value:.10g}"

    return "; ".join(
        f"{'' if c.inclusive else '('}{end(c.low)}..{end(c.high)} {c.unit or ''}".strip()
        for c in analyzer.analyze(question, today=today).hints.constraints
    )


def table(text):
    return [tuple(cell.strip() for cell in line.split("|")) for line in text.strip().splitlines()]


@pytest.mark.parametrize(
    ("question", "expected"),
    table("""
    Which flights are no longer than 3 hours? | ..3 hours
    Which bags do not weigh over 7 kg? | ..7 kg
    Which fees are no higher than 3%? | ..3 %
    Which scores are no lower than 50? | 50..
    Which plans aren't over $30? | ..30 $
    Which podcasts weren't released after 2021? | ..2021-12-31
    Which films were not made in 2020? |
    temperatures in the nineties |
    highs in the 90s |
    temperatures in the 1990s | 1990-01-01..1999-12-31
    Which bands formed in the nineties? | 1990-01-01..1999-12-31
    what does year to date mean |
    What does YTD stand for in accounting? |
    define year to date |
    YTD meaning |
    what does the data from last year mean | 2025-01-01..2025-12-31
    what does last month's report say | 2026-02-01..2026-02-28
    last year mean temperature | 2025-01-01..2025-12-31
    why does if (b < 3) { go() } fail |
    laptops (price < 900) | (..900
    tents, not costing over $300 | ..300 $
    no, the ones from 2025 | 2025-01-01..2025-12-31
    orders over $100 but not the ones placed yesterday | (100.. $
    laptops, not tablets, under $900 | (..900 $
    Which tents under $300 are too heavy? | (..300 $
    shoes under $100 with free shipping over $35 | (..100 $
    Which cars were built in 2015 or later? | 2015-01-01..
    Which laws apply from 2018 onwards? | 2018-01-01..
    Which laws were passed from 2018 to the present? | 2018-01-01..
    What prices apply starting on 5 June 2022? | 2022-06-05..
    Which orders shipped before the end of 2021? | ..2021-12-31
    Which orders shipped since the start of 2021? | 2021-01-01..
    Which orders shipped after March of 2021? | 2021-04-01..
    Which laptops cost between 1200 and 1800? | 1200..1800
    Which halls seat up to 1500 people? | ..1500 people
    Which books have 1000 to 1500 pages? | 1000..1500 pages
    What is the square root of 1764? |
    What is 4096 divided by 1024? |
    Who is the author of 1984? |
    Which firms earn over £3m? | (3000000.. £
    Which firms earn over $3B? | (3000000000.. $
    Which startups raised between $500k and $2M? | 500000..2000000 $
    Which towns have more than two hundred and fifty residents? | (250.. residents
    Which towns have more than three thousand five hundred residents? | (3500.. residents
    Which screws are under 1 1/2 inches? | (..1.5 inches
    Which films last between 90 minutes and 2 hours? | 1.5..2 hours
    Which parcels weigh between 500 g and 2 kg? | 0.5..2 kg
    Which trails are between 800 m and 3 km? | 0.8..3 km
    Which toys suit between 18 months and 3 years? | 1.5..3 years
    How many orders came from February to August 2021? | 2021-02-01..2021-08-31
    How many orders came from May to July in 2021? | 2021-05-01..2021-07-31
    How many orders came from June 3 to June 9, 2023? | 2023-06-03..2023-06-09
    How many orders came on June 3-9, 2023? | 2023-06-03..2023-06-09
    How many orders came in 2019 and 2020? | 2019-01-01..2020-12-31
    What was the profit in Q3 2022? | 2022-07-01..2022-09-30
    What was the profit in the third quarter of 2022? | 2022-07-01..2022-09-30
    What was the profit for 2022-Q3? | 2022-07-01..2022-09-30
    What was the profit in H2 2022? | 2022-07-01..2022-12-31
    What was the profit in the first three months of 2022? | 2022-01-01..2022-03-31
    Which villages have 300 residents or more? | 300.. residents
    Which hotels are rated 4 or above? | 4..
    Which lifts carry loads exceeding 900 kg? | (900.. kg
    Which items weigh less than or equal to 5 kg? | ..5 kg
    Which flats cost a maximum of 900 euros? | ..900 euros
    Which boots cost $40-$90? | 40..90 $
    Which trails are 5-10 km long? | 5..10 km
    """),
)
def test_faults_of_the_first_release(question, expected):
    assert ranges(question) == expected


@pytest.mark.parametrize(
    ("question", "expected"),
    table("""
    papers set in 2018 and 2019 | 2018-01-01..2018-12-31; 2019-01-01..2019-12-31
    sales from November to February 2025 | 2024-11-01..2025-02-28
    sales in 2010-15 | 2010-01-01..2015-12-31
    sales in 2020-03 | 2020-03-01..2020-03-31
    sales in Q3 last year | 2025-07-01..2025-09-30
    sales from 2019 to last year | 2019-01-01..2025-12-31
    gigs this week or next | 2026-03-16..2026-03-22; 2026-03-23..2026-03-29
    notes from last Wednesday | 2026-03-11..2026-03-11
    errors in the last 24 hours | 2026-03-17..2026-03-18
    hires in the last year | 2025-03-18..2026-03-18
    songs of the 50's and 60's | 1950-01-01..1959-12-31; 1960-01-01..1969-12-31
    wars in the 16th to 18th centuries | 1501-01-01..1800-12-31
    courses starting next year | 2027-01-01..2027-12-31
    orders from 2020 and under $50 | 2020-01-01..2020-12-31; (..50 $
    emissions targets by 2050 | ..2050-12-31
    revenue by quarter last year | 2025-01-01..2025-12-31
    Who is on call today? | 2026-03-18..2026-03-18
    Who took part in 2020? | 2020-01-01..2020-12-31
    trails between 1 km and 5 miles | 0.6213711922..5 miles
    films longer than 1 hour 30 minutes | (1.5.. hour
    apps with over one and a half million users | (1500000.. users
    bikes between two hundred and three hundred dollars | 200..300 dollars
    channels with over 5m subscribers | (5000000.. subscribers
    cables over 5m | (5.. m
    rooms for $50/night or less | ..50 $
    hotels rated 8 out of 10 or higher | 8..
    pages slower than 2 seconds | (2.. seconds
    cars slower than 90 mph | (..90 mph
    flights with no stops under $300 | (..300 $
    don't show me anything over $50 | ..50 $
    I need a laptop. My budget is under $500. Any ideas? | (..500 $
    I need a courier. It can't cost more than 12 euros. | ..12 euros
    I bought it in 2019. Which updates came out after 2021? | 2022-01-01..
    """),
)
def test_ranges(question, expected):
    assert ranges(question) == expected


@pytest.mark.parametrize(
    "question",
    table("""
    sales on 31 February 2020
    sales since 01/02/2024
    sales between early 2019 and March 2020
    sales from March 2020 until the war
    sales 2 years after 2010
    sales within 30 days of the 3rd
    sales in fiscal Q3 2023
    sales in the 2019-20 season
    sales over 2 weeks ago
    sales one or two weeks ago
    sales in the last week of term
    sales for every month but last month
    tents, but not the ones released last year
    tents but not the ones priced over $300
    any tent, just not the ones that were made before 2020
    all orders except, of course, those from 2025
    show tents, except if they cost over $300
    show me laptops but not if they weigh more than 2 kg
    Which tents do you have? Over $300 is too expensive for me
    anything from 2020 is too old, show newer
    hotels over $200 a night are out of my budget
    Do you have free delivery on orders over £50?
    papers not from 2019 or in 2020
    customers who haven't logged in since 2020
    customers with no orders in 2023
    can't upload files over 2GB
    men taller than 6 ft 2
    trips under 2 or 3 hours
    shops under one roof
    logs after 2024-05-01 10:00
    revenue for the year ending March 2024
    Who follows Islam today?
    flats under €1.500
    bags under 1,5 kg
    parcels between $5 and 10 kg
    meetings between 9am and 5pm
    revenue higher than 2019
    wars between 1600 and 1700
    a loan spread over 3 years
    the 700-billion-dollar bailout
    How do I join more than two tables?
    Will upgrading Office from 2003 to 2007 break it?
    What kind of government does Chile have today?
    Who directed The Day After Tomorrow?
    Who wrote "Summer in 1969"?
    I bought it in 2019. How do I reset it?
    My phone was taken yesterday, is there anything I can do?
    """),
)
def test_what_is_partly_understood_or_no_filter_gives_none(question):
    assert ranges(*question) == ""


def test_relative_dates_need_a_day_and_the_cache_keeps_days_apart():
    days = [None, TODAY, date(2024, 3, 1), None]
    expected = ["", "2026-02-01..2026-02-28", "2024-02-01..2024-02-29", ""]
    assert [ranges("sales last month", today=day) for day in days] == expected
    assert ranges("sales from 2019 to last year", today=None) == ranges("sales in 2019 or last year", today=None) == ""


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("papers published in 2019 or 2021", ["published", "published"]),
        ("Which laptops don't cost more than $500?", ["cost"]),
        ("cities with a population of over 2 million", ["population"]),
        ("laptops with at least 16 GB of RAM", ["RAM"]),
        ("Which trails are 5-10 km long?", ["long"]),
        ("Who founded a bank in 1990?", ["founded"]),
        ("tents for 2 to 4 people under $200", ["people", "tents"]),
    ],
)
def test_about(question, words):
    assert [constraint.about for constraint in qa_front.analyze(question).hints.constraints] == words


@pytest.mark.parametrize("path", SETS, ids=lambda path: path.stem)
def test_labelled_sets_reach_the_bar(analyzer, path):
    verdicts = [
        verdict(row, analyzer.analyze(row["question"], today=row["today"]).hints.constraints) for row in read_rows(path)
    ]
    assert verdicts.count("right") >= 0.95 * len(verdicts)
    assert verdicts.count("wrong") <= 0.01 * len(verdicts)


PIECES = """under over between and to from in since before not or later more last next past this the a of half 0 1 3 31
    12.5 1999 2020 9999 99999999999999999999 - / , . + $ % ' " ( s k m kg hours days week year years ago March Q3
    first century two hundred million trillion today
    Friday 2020-02-30 1/2 ½ I don't cost max AD top ² ٣""".split()  # noqa: SIM905


@settings(deadline=None, max_examples=300)
@given(
    st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from([" ", " ", ""])), min_size=1, max_size=9),
    st.sampled_from([TODAY, None, date.min, date.max]),
)
def test_any_text_gives_sound_ranges(pieces, today):
    for constraint in qa_front.analyze("".join(map("".join, pieces)), today=today).hints.constraints:
        low, high = constraint.low, constraint.high
        assert (low, high) != (None, None)
        assert low is None or high is None or low <= high


@pytest.mark.parametrize("piece", ["and ", "under 5 ", "2019, ", "one ", "million ", "9", "not ", "early "])
def test_a_range_is_found_after_a_long_run_of_one_word(piece):
    assert ranges(f"{piece * (9000 // len(piece))}? Which are over 7 kg?").endswith("(7.. kg")


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("bikes under twelve hundred dollars", "(..1200 dollars"),
        ("bikes under a hundred and twenty-five dollars", "(..125 dollars"),
        ("homes under two million three hundred thousand dollars", "(..2300000 dollars"),
        ("bikes between two hundred and three hundred dollars", "200..300 dollars"),
        ("bikes between ten and hundred dollars", "10..100 dollars"),
        ("bikes under nineteen eighty dollars", ""),
        ("wars in the twenty-first century", "2001-01-01..2100-12-31"),
        ("sales on the thirty-first of March 2020", "2020-03-31..2020-03-31"),
    ],
)
def test_number_words(question, expected):
    assert ranges(question) == expected


@pytest.mark.parametrize(
    ("question", "is_read"),
    [
        ("what is IPv6", False),
        ("symptoms of COVID-19", False),
        ("who was the 16th president", False),
        ("bikes under USD500", True),
        ("sub-500 bikes", True),
        ("wars in the 19th century", True),
        ("more than five mp3 players", True),
        ("in what year did it end", False),
        ("sales for the year to date", True),
        ("which 1996 film won", False),
        ("how many kg are in 7 tonnes", False),
        ("which film won in 1996", True),
        ("films released 1996", True),
        ("1996 or later", True),
        ("who ruled in 79 AD", True),
    ],
)
def test_a_name_or_a_lone_number_or_unit_is_spared_the_grammar(analyzer, question, is_read):
    [reading] = analyzer.reader.read_all([question])
    assert Screen(analyzer.rules.word_lists).may_have_a_range(reading.question.sentences[0]) == is_read


def test_pasted_data_gives_none():
    assert ranges("sales in " + ", ".join(map(str, range(1990, 2015)))) == ""


def test_users_add_cues_and_units(with_rules):
    analyzer = with_rules("""
        word_lists:
          number_below: [shy of]
          date_since: [as early as]
          cargo_units: [TEU]
          unit_sizes: [furlong | furlongs = 201.168 m]
    """)
    assert ranges("ships shy of 900 TEU built as early as 2015", analyzer) == "(..900 TEU; 2015-01-01.."
    assert ranges("races between 5 furlongs and 2 km", analyzer) == "1.00584..2 km"


@pytest.mark.parametrize(
    "entry", ["unit_sizes: [furlong = long]", "unit_sizes: [furlong = 0 m]", "range_scales: [gross]"]
)
def test_an_entry_without_its_value_is_named(with_rules, entry):
    with pytest.raises(RuleError, match=r"'(furlong|gross)' needs"):
        with_rules(f"word_lists:\n  {entry}")


def test_units_agree_with_pint():
    units, registry = Units(built_in_word_lists("units")), pint.UnitRegistry()
    pairs = """km:miles inch:cm yards:m ft:mm lb:kg oz:g tonne:mg hours:ms years:days months:weeks mph:kph knots:m/s
        ml:litre hectare:acre GB:MiB hp:kW kWh:Wh GHz:Hz °F:°C K:°F"""
    for unit, to in (pair.split(":") for pair in pairs.split()):
        expected = registry.Quantity(7, unit).to(to).magnitude
        assert float(units.convert(Fraction(7), unit, to)) == pytest.approx(expected, rel=1e-5), unit


@pytest.mark.parametrize(
    ("question", "unit", "count"),
    [
        ("How many miles is it to Rome?", "miles", None),
        ("How many square miles is Peru?", "square miles", None),
        ("What is the boiling point of water in Celsius?", "Celsius", None),
        ("How many people live in three cities?", "people", None),
        ("Name three metals", None, 3),
        ("top 5 films about dogs", None, 5),
        ("What are the two largest cities?", None, 2),
        ("What are the top twenty five films?", None, 25),
        ("List 150 baby names", None, 150),
        pytest.param("Give me 150 baby names", None, 150, marks=pytest.mark.xfail(reason="misrouted as an action")),
        ("List a dozen herbs", None, 12),
        ("List half a dozen herbs", None, 6),
        ("Name a hundred and one dogs", None, 101),
        ("Which 1987 films won awards?", None, None),
        ("Which one of the metals is heaviest?", None, None),
        ("What are the best 5 star hotels?", None, None),
        ("What are the best 27 inch monitors?", None, None),
    ],
)
def test_unit_and_count(question, unit, count):
    hints = qa_front.analyze(question).hints
    assert (hints.unit, hints.count) == (unit, count)


@pytest.mark.parametrize(
    ("question", "expected"),
    table("""
    what's thirteen plus fourteen |
    what is 5 plus 3 |
    what is 5 kg plus 300 g |
    what is $5 plus $3 |
    what is 5 plus negative 3 |
    what is 5 plus the square root of 9 |
    how much is $50 plus tax |
    firms with 100 plus employees | 100.. employees
    orders a year ago today |
    orders a week ago yesterday |
    orders a week ago Friday |
    orders two years ago this month |
    orders today a year ago |
    orders this week last year |
    orders on this day 5 years ago |
    orders a year ago | 2025-01-01..2025-12-31
    I have a sister who died of complications 2 years ago. How would it have affected her? |
    I have a sister, who died 2 years ago. How would it have affected her? |
    We have a boiler which broke last week. Who can fix it? |
    stitching on chinos bought 1 month ago in london ripped, no help from shop. Disappointing. |
    The kettle bought last week has cracked. |
    I need the customers who joined last year. | 2025-01-01..2025-12-31
    Customers who joined last year. | 2025-01-01..2025-12-31
    Show orders from last year that were returned. | 2025-01-01..2025-12-31
    orders from last year shipped to Peru | 2025-01-01..2025-12-31
    """),
)
def test_sums_anniversaries_and_stories_are_no_filters(question, expected):
    assert ranges(question) == expected
