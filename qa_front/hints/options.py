"""The options of a choice ("Peru or Chile") or of a comparison ("Postgres vs MySQL")."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from qa_front.hints.framing import Phrases
from qa_front.hints.function_words import FunctionWords, word_set
from qa_front.hints.statement import join_words
from qa_front.reading import Reading

_MODIFIERS = frozenset({"compound", "amod", "det", "nummod", "nmod", "poss", "case", "quantmod"})
_LEADING_MARKS = frozenset("\"'-")
_LIST_OPENERS = (":", "-", "–", "—")


class OptionFinder:
    def __init__(self, word_lists: Mapping[str, Sequence[str]]) -> None:
        def phrases(*names: str) -> Phrases:
            return Phrases(phrase.split() for phrase in word_set(word_lists, *names))

        self._conjunctions = word_set(word_lists, "option_conjunctions")
        self._separators = word_set(word_lists, "option_separators") | self._conjunctions
        self._leading = word_set(word_lists, "option_lead_ins") | _LEADING_MARKS
        self._requests = word_set(word_lists, "requests")
        self._versus = word_set(word_lists, "versus_words")
        self._joiners = word_set(word_lists, "comparison_joiners") | self._versus
        self._openers, self._links = phrases("comparison_openers"), phrases("comparison_links", "versus_words")
        self._cues = self._openers.first_words | self._links.first_words
        self._lookalikes = phrases("not_comparisons")
        self._aspects = word_set(word_lists, "comparison_aspects")
        self._inside = word_set(word_lists, "inside_an_option")
        self._articles = word_set(word_lists, "option_articles")
        self._unfinished = word_set(word_lists, "unfinished_option_endings") | self._articles
        self._clause_words = word_set(word_lists, "option_clause_words")
        self._function_words = FunctionWords(word_lists)

    def of_choice(self, reading: Reading) -> tuple[str, ...]:
        words, lower = reading.question.words, reading.question.lower
        ors = [i for i in range(1, len(lower) - 1) if lower[i] in self._conjunctions]
        if not ors:
            options = self._listed_after(reading)
        else:
            options = self._split(words[self._start(reading, ors[0]) : self._end(reading, ors[-1])], self._separators)
        return options if self._are_whole(options) else ()

    def _are_whole(self, options: Sequence[str]) -> bool:
        """One option may not break off, or run on into a clause, unless all do: "a or an", "he is or he was"."""
        split = [option.split() for option in options]  # as typed, since "The Who" and "vitamin A" are whole
        breaks_off = {words[-1] in self._unfinished for words in split}
        runs_on = {not self._clause_words.isdisjoint(words) for words in split}
        cuts_a_quotation = any('"' in words for words in split)
        return len(options) > 1 and len(breaks_off) == len(runs_on) == 1 and not cuts_a_quotation

    def of_comparison(self, reading: Reading, *, asks_for_fact: bool) -> tuple[str, ...]:
        if self._cues.isdisjoint(reading.question.lower):
            return ()
        words, lower = reading.question.words, reading.question.sentences[reading.question.asking].lower
        for i in range(len(lower)):
            if (after := self._links.skip(lower, i)) > i and self._lookalikes.skip(lower, i) == i:
                if asks_for_fact:
                    return ()
                last = i - 1 - (i > 0 and lower[i - 1] in _LEADING_MARKS)
                start, end = self._extent(reading, lower, last, -1) + 1, self._last_option(reading, lower, after)
                if start <= last and after < end:
                    return self._split([*words[start:i], ",", *words[after:end]], self._versus | {","})
            # "How do I compare strings with equals" asks for no comparison.
            if (after := self._openers.skip(lower, i)) > i and (reading.wh is None or lower[i] not in self._requests):
                joiners = [j for j in range(after + 1, len(lower)) if lower[j] in self._joiners]
                if joiners and (end := self._last_option(reading, lower, joiners[0] + 1)) > joiners[0] + 1:
                    return self._split(words[after:end], self._joiners | {","})
        return ()

    def _last_option(self, reading: Reading, lower: list[str], start: int) -> int:
        """Where the options from `start` on end; `start` itself if there is none."""
        if start == len(lower) - 1 and reading.parse.tags[start] not in ("PRP", "DT"):  # "between == and is"
            return len(lower)
        end = start
        while start < len(lower):
            first = next((i for i in range(start, len(lower)) if lower[i] not in self._leading), len(lower))
            if (reached := self._extent(reading, lower, first, 1)) == first:
                break
            end, start = reached, reached + 1
            if self._versus.isdisjoint(lower[end:start]):
                break
        return end

    def _extent(self, reading: Reading, lower: list[str], first: int, step: int) -> int:
        """The first position, in that direction, that is no part of the option at `first`."""
        sentence, tags = reading.question.sentences[reading.question.asking], reading.parse.tags
        function_words = self._function_words
        at = first
        while 0 <= at < len(lower) and lower[at] not in self._versus:
            word, previous = lower[at], lower[at - 1] if at else ""
            if word in function_words.all and not function_words.is_term(sentence, lower, at):
                is_name = (
                    1 < at < len(lower) - 1 and sentence.words[at - 1].istitle() and sentence.words[at + 1].istitle()
                )
                if word not in self._inside or not (is_name or tags[at] == "POS"):
                    break
            elif at != first and (word in self._aspects or self._openers.skip(lower, at) > at):
                break
            elif (
                at != first
                and step < 0
                and tags[at] in ("VB", "VBP", "IN")
                and (previous in function_words.all or tags[at] == "IN")
            ):
                break  # "should I USE tabs vs spaces"
            at += step
        return at

    def _listed_after(self, reading: Reading) -> tuple[str, ...]:
        """Options in a sentence of their own: "Which is longer? The Nile or the Amazon?"."""
        question = reading.question
        for sentence in question.sentences[question.asking + 1 :]:
            if not self._conjunctions.isdisjoint(sentence.parse.words[1:-1]):
                return self._split(sentence.words, self._separators)
        return ()

    def _start(self, reading: Reading, first_or: int) -> int:
        words, tags, heads, deps, _ = reading.parse
        if reading.wh is not None and reading.wh < first_or:
            # "Which is longer, the Nile or the Amazon": the options follow the first break after the verb.
            verb = next((i for i in range(reading.wh, first_or) if tags[i].startswith(("VB", "MD"))), first_or)
            breaks = [i for i in range(verb, first_or - 1) if words[i] in _LIST_OPENERS]
            if breaks := breaks or [i for i in range(verb, first_or - 1) if words[i] == ","]:
                return breaks[0] + 1
        start = first_or - 1
        while True:
            start -= start > 0 and words[start] in self._separators
            while (
                start > 1 and deps[start - 1] in _MODIFIERS and (start <= heads[start - 1] or tags[start - 1] == "POS")
            ):
                if words[start] in self._articles and not reading.question.words[start - 1].istitle():
                    break  # an article opens its phrase, outside a name
                start -= 1
            if start < 3 or words[start - 1] not in self._separators or deps[heads[start]] != "conj" != deps[start]:
                return start
            start -= 1

    def _end(self, reading: Reading, last_or: int) -> int:
        words, _, heads, deps, _ = reading.parse
        if reading.wh is not None and reading.wh < last_or:
            return next((i for i in range(last_or + 2, len(words)) if words[i] == ","), len(words))
        end = last_or + 1
        while end < len(words) - 1 and (words[end] in self._leading or (heads[end] > end and deps[end] in _MODIFIERS)):
            end += 1
        typed = reading.question.words
        while end < len(words) - 1 and typed[end].istitle():
            following = end + 1 + (words[end + 1] in self._inside and end + 2 < len(words))  # "Bank of America"
            if not typed[following].istitle():
                break
            end = following
        return end + 1

    def _split(self, words: list[str], separators: frozenset[str]) -> tuple[str, ...]:
        found = []
        for is_separator, group in groupby(words, lambda word: word.lower() in separators):
            option = list(group)
            while len(option) > 1 and option[0].lower() in self._leading:
                option.pop(0)
            if not is_separator:
                found.append(join_words(option).strip("\"' "))
        return tuple(filter(None, found))
