"""`rules check` on the word lists whose entries are "name = value"."""

from qa_front.evaluation.rule_check import check_rules


def test_each_bad_entry_is_reported_on_its_line_and_the_rest_is_still_checked(write):
    path = write(
        "mine.yaml",
        """\
        word_lists:
          unit_sizes:
            - furlong = 201.168 m
            - chain = long
            - chain = long
          range_scales: myriad = 1/0
          range_fractions: [a tithe]
          formulas: [speed = distance]
        patterns:
          - {id: odds, label: "NUM:other", regex: odds, examples: [who won]}
        """,
    )
    found = [(problem.line, problem.message) for problem in check_rules([path]).problems]
    size = "unit_sizes: 'chain' needs a size, as in 'furlong | furlongs = 201.168 m'"
    assert found[:4] == [
        (4, size),
        (5, size),
        (6, "range_scales: 'myriad' needs a number, as in 'myriad = 12'"),
        (7, "range_fractions: 'a tithe' needs a number, as in 'a tithe = 12'"),
    ]
    assert [(line, message.startswith("missed the example")) for line, message in found[4:]] == [(10, True)]


def test_good_entries_pass(write):
    path = write("mine.yaml", "word_lists: {unit_sizes: [chain = 20.1168 m], range_scales: [myriad = 10000]}")
    assert check_rules([path]).problems == []
