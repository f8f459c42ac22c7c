"""What the words around a range do to it: negate it, make it part of a name, or show that it is only background."""

from collections.abc import Iterator

from qa_front.ranges import dates, numbers
from qa_front.ranges.span import AnySpan
from qa_front.ranges.tokens import Tokens

_OPENING_MARKS = frozenset("(\"'[,;*")
_CLOSING_MARKS = frozenset(")\"'],;:.?!*")
_NEAR = 3  # tokens

_NEGATIONS = ("range_negations", "range_exclusions")
_SEE_THROUGH = ("range_see_through", "range_amount_verbs", "range_one_time_verbs")
_FINITE = ("VBD", "VBZ", "VBP", "MD")


def is_whole(tokens: Tokens, start: int, end: int) -> bool:
    """Not a piece of a code, a name or a quotation: "INV-2023-0457", "USA Today", "Air Max 90"."""
    words = tokens.words
    is_set_off = words[start - 1] in _OPENING_MARKS or (words[start - 1] == ":" and not tokens[start - 2].kind)
    if tokens[start].glued and not (
        is_set_off or (tokens.match(start, *numbers.RELATIONS) and not words[start].isalpha())
    ):
        return False
    if tokens[end].glued and words[end] != "'s":
        is_rate = words[end] == "/" and words[end + 1].isalpha()
        is_mark = words[end] in _CLOSING_MARKS and not (tokens[end + 1].glued and tokens[end + 1].kind)
        if not (is_rate or is_mark or (words[end] == "-" and tokens.match(end + 1, "range_compound_endings"))):
            return False
    if words[:start].count('"') % 2 and '"' in words[end:] and not tokens[words.index('"') - 1].kind:
        return False
    near = range(max(0, start - _NEAR), end)
    if tokens.mentions("range_false_cues") and any(tokens.match(at, "range_false_cues") > start for at in near):
        return False
    if words[start][0] in "<>" and tokens.mentions("range_signs_of_code"):
        return False
    return not (_is_in_a_name(tokens, start, end) or _is_labelled(tokens, start) or _is_a_term(tokens, start, end))


def _is_a_term(tokens: Tokens, start: int, end: int) -> bool:
    """The words themselves are asked about: "what does year to date mean", "YTD meaning"."""
    after = tokens.match(end, "range_after_a_term")
    is_last = not tokens.words[after or end][:1].isalnum() and tokens.words[end] != "'s"
    if tokens.follows(start, "range_before_a_term"):
        return bool(after) or is_last
    return start == 0 and bool(after) and is_last


def _is_in_a_name(tokens: Tokens, start: int, end: int) -> bool:
    """A word of the grammar has a capital that the sentence does not explain: "The Day After Tomorrow"."""
    cues = (*dates.RELATIONS, *numbers.RELATIONS, "range_named_days", "range_steps", "range_century")
    capitals = [at for at in range(max(1, start), end) if tokens.is_capitalised(at) and tokens.match(at, *cues)]
    capitals = [at for at in capitals if tokens.words[at - 1].isalnum()]
    if capitals and tokens.match(capitals[0], "range_century"):
        return tokens.is_capitalised(end)
    if not capitals:
        return False
    in_title_case = all(word[0].isupper() for word in tokens.sentence.words if word.isalpha() and len(word) > _NEAR)
    is_plain = any(tokens[at].kind for at in range(start, end)) or tokens.holds(
        start, end, "range_days", "range_months"
    )
    return not (in_title_case and is_plain and not tokens.holds(start, end, "range_named_days"))


def _is_labelled(tokens: Tokens, start: int) -> bool:
    """The number says which one, not how much: "version 3 or higher", "pages 10-20", "ports between 80 and 90"."""
    if tokens[start].kind == "number":
        return tokens.follows(start, "range_labels") and not tokens.match(start + 1, "months")
    return bool(tokens.match(start, "range_between", "range_from")) and tokens.follows(start, "range_no_spans")


def is_left_hanging(tokens: Tokens, start: int, end: int, is_date: bool) -> bool:
    """Next to words that change its meaning, and that the grammar did not read: "2 years before 2020"."""
    if tokens.match(end, "range_hedges_after", "range_ago") or _runs_on(tokens, start, end, is_date):
        return True
    if tokens.match(start, *dates.RELATIONS, *numbers.RELATIONS):
        return is_date and _has_an_offset(tokens, start)
    if is_date and tokens.is_numeral(start) and tokens.words[start - 1] == "or" and tokens.is_numeral(start - 2):
        return True  # "one or two weeks ago"
    if tokens.follows(start, "range_and") and tokens.holds(start - 2 * _NEAR, start, "range_between"):
        return True
    joined = tokens.back(start, "range_to")
    if joined < start and (tokens.words[joined] != "-" or tokens[joined - 1].kind):
        return (is_date or bool(tokens[joined - 1].kind)) and not tokens.follows(start, "range_list_joiners")
    return tokens.follows(start, "range_hedges", *numbers.RELATIONS, dates.BEFORE, dates.AFTER, dates.SINCE)


def _runs_on(tokens: Tokens, start: int, end: int, is_date: bool) -> bool:
    """To an end that was not understood: "from 2019 to early 2021", "from March 2020 until the war"."""
    if not (joined := tokens.match(end, "range_to")):
        return False
    has_from = is_date and bool(tokens.match(start, "range_from"))
    if has_from and (tokens.match(end, dates.UNTIL) or tokens.words[joined] == "the"):
        return True
    if tokens.words[end] == "-" and not (tokens[end].glued or has_from):
        return False
    if not is_date and tokens.match(end, *numbers.RELATIONS):
        return False
    ends = ("months", "weekdays", "range_vague_times", "range_steps") if is_date else ("range_currency_signs",)
    return tokens.is_numeral(joined) or bool(tokens.match(joined, *ends))


def _has_an_offset(tokens: Tokens, start: int) -> bool:
    unit = tokens.back(start, "range_days", "range_months")
    is_counted = tokens.is_numeral(unit - 1) or tokens.follows(unit, "range_offset_counts")
    return unit < start and is_counted and bool(tokens.match(start, "range_offset_cues"))


def with_negation(tokens: Tokens, span: AnySpan, since: int) -> AnySpan | None:
    """Reversed by "doesn't cost", and dropped after any other negation. An earlier range ends at the token `since`."""
    if not since and tokens.words[span.start - 1] == "but" and span.is_date and span.low and span.high:
        return None  # "every report but last month's"
    if not tokens.mentions(*_NEGATIONS):
        return span
    at = span.start
    while at > since and not tokens.follows(at, *_NEGATIONS) and tokens.follows(at, *_SEE_THROUGH):
        at = tokens.back(at, *_SEE_THROUGH)
    negation = tokens.back(at, *_NEGATIONS)
    if since <= negation < at:
        is_doubled = tokens.holds(max(since, negation - _NEAR), negation, *_NEGATIONS)
        if not span.is_reversible or is_doubled or tokens.holds(0, negation, "range_how_to"):
            return None
        return span.reversed(negation - (tokens.words[negation] == "n't"))
    first = _clause_start(tokens, span.start, since)
    if tokens.match(first, "range_pro_forms") and tokens.holds(since, first, "range_exclusions"):
        return None
    if tokens.words[first - 1] == "if" and tokens.follows(first - 1, *_NEGATIONS):  # "except if it is over $300"
        first = tokens.back(first - 1, *_NEGATIONS)
    clause = range(first, span.start)
    return None if any(_negates(tokens, at, span) for at in clause if tokens.match(at, *_NEGATIONS)) else span


def _negates(tokens: Tokens, at: int, span: AnySpan) -> bool:
    if any(tokens.match(i, "range_harmless_negations") > at for i in range(max(0, at - _NEAR), at + 1)):
        return False
    if tokens.match(at, "range_exclusions"):
        return True
    if tokens.words[at] == "not" and (at == 0 or _opens_clause(tokens, at - (tokens.words[at - 1] == "just"))):
        return True  # with no verb of its own, it excludes: "tents, but not the ones released last year"
    if tokens.match(at, "range_noun_negations"):  # "flights with no stops under $300", but "with no orders in 2023"
        is_a_feature = tokens.words[at] == "without" or tokens.words[at - 1] in ("with", "and")
        return span.is_date or not is_a_feature
    negated = tokens.sentence.parse.heads[tokens[at].word]
    return span.start - at <= _NEAR or negated in ancestors(tokens, tokens[span.start].word)


def is_rejected(tokens: Tokens, start: int, end: int) -> bool:
    """ "Anything from 2020 is too old", but not "which tents under $300 are too heavy?"."""
    if not tokens.mentions("range_rejections"):
        return False
    last = min(_clause_end(tokens, end - 1), end + _NEAR + 1)
    return tokens.holds(end, last, "range_rejections") and not _asks(tokens, _clause_start(tokens, start), start)


def _clause_end(tokens: Tokens, at: int) -> int:
    return next((i for i in range(at + 1, tokens.length) if _opens_clause(tokens, i + 1)), tokens.length)


def _clause_start(tokens: Tokens, at: int, earliest: int = 0) -> int:
    return next((i for i in range(at, earliest, -1) if _opens_clause(tokens, i)), earliest)


def _opens_clause(tokens: Tokens, at: int) -> bool:
    has_subject = tokens.match(at, "range_tellers", "range_own_possessives")
    return tokens.follows(at, "range_clause_breaks", *["range_subordinators"] * bool(has_subject))


def ancestors(tokens: Tokens, word: int) -> Iterator[int]:
    heads = tokens.sentence.parse.heads
    for _ in heads:
        if heads[word] == word:
            return
        word = heads[word]
        yield word


def is_background(tokens: Tokens, start: int, end: int, is_aside: bool) -> bool:
    """In a clause that tells rather than asks: "I bought it in 2019". An aside is a sentence beside the question."""
    if _is_in_the_subject_of_a_statement(tokens, start, end):
        return True
    if not (is_aside or tokens.mentions("range_tellers", "range_own_possessives")):
        return False
    first, last = _clause_start(tokens, start), _clause_end(tokens, end)
    subject = tokens.skip(end, ",") if start == 0 else first  # "Last week I bought it"
    while True:
        verb = next((i for i in range(subject + 1, last) if tokens.tag(i) in _FINITE), None)
        # "I have $500 to spend" is a wish, and "I made a transfer yesterday that I need to undo" is none.
        is_past = verb is not None and tokens.tag(verb) == "VBD"
        if is_aside and tokens.words[first - 1] == "," and _opens_relative_clause(tokens, first):
            subject = first = _clause_start(tokens, first - 1)  # "I have a sister, who died last year"
            continue
        if _asks(tokens, first, start) or (not is_past and tokens.holds(end, last, "range_wishes")):
            return False
        if tokens.match(subject, "range_tellers"):
            return not (tokens.words[first - 1] == "and" and _asks(tokens, 0, first))
        if verb is not None and not tokens.holds(subject, verb, "range_relatives"):
            break
        if first == 0 or tokens.words[first - 1] == ",":
            return False
        subject = first = _clause_start(tokens, first - 1)  # "I bought it and paid last week"
    is_followed_by_question = tokens.holds(last, last + _NEAR, "wh_words", "auxiliaries")
    is_statement = tokens.match(verb, "auxiliaries") or tokens.tag(verb) == "VBZ" or is_followed_by_question
    return is_aside or bool(tokens.match(subject, "range_own_possessives") and is_statement)


def _asks(tokens: Tokens, first: int, start: int) -> bool:
    is_request = tokens.match(tokens.skip(first, "please"), "requests", "auxiliaries")
    if is_request or tokens.holds(first, start, "range_wishes"):
        return True
    return any(tokens.match(at, "wh_words") and not _opens_relative_clause(tokens, at) for at in range(first, start))


def _opens_relative_clause(tokens: Tokens, at: int) -> bool:
    """The "who" of "I have a sister who died" asks nothing."""
    noun = at - 1 - (tokens.words[at - 1] == ",")
    if not (tokens.match(at, "range_relatives") and tokens.match(at, "wh_words") and tokens.tag(noun).startswith("NN")):
        return False
    return any(tokens.sentence.parse.deps[word] == "relcl" for word in ancestors(tokens, tokens[at].word))


def _is_in_the_subject_of_a_statement(tokens: Tokens, start: int, end: int) -> bool:
    """ "Chinos bought last month ripped." Only its full stop tells it from a terse "orders from 2020 sent to Peru"."""
    if not tokens.sentence.text.endswith((".", "!")):
        return False
    parse = tokens.sentence.parse
    *_, root = tokens[start].word, *ancestors(tokens, tokens[start].word)
    verb = next((i for i in range(root) if parse.heads[i] == root and parse.deps[i] in ("aux", "auxpass")), root)
    is_told = start > 0 and verb > tokens[end - 1].word and parse.tags[verb] in _FINITE
    return is_told and not (_asks(tokens, 0, start) or tokens.holds(end, tokens.length, "range_wishes"))


def is_part_of_a_task(tokens: Tokens, span: AnySpan) -> bool:
    """ "How do I join more than two tables?" asks for no number of tables."""
    if not tokens.mentions("range_how_to"):
        return False
    is_counted = span.unit is None or not tokens.holds(span.start, span.end, "units")
    is_search = tokens.holds(0, span.start, "range_searching") or tokens.words[span.start - 1] == "with"
    return is_counted and not is_search and tokens.holds(0, span.start, "range_how_to")
