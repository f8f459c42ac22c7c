"""What speaks for a span being the answer: its place among the query's words, and how it matches the hints."""

from collections.abc import Mapping
from typing import NamedTuple

from qa_front.analysis import Analysis
from qa_front.hints.answer_match import ExpectedAnswer
from qa_front.parse import Parse
from qa_front.parse.pipeline import passage_parser
from qa_front.retrieval.spans import Span

Evidence = dict[str, float]
SCALE = 3  # of the evidence that is a share, beside that which is 0 or 1; the shipped weights were trained with it

_HALF_AS_NEAR = 6  # words from the span, at which a keyword counts half
_FARTHEST = 6  # words; all distances from here on are alike
_CUES = frozenset({"is", "are", "was", "were", "called", "named", "known", "means"})


class ParsedSentence(NamedTuple):
    text: str
    parse: Parse
    lower: list[str]
    stems: list[str]
    offsets: list[tuple[int, int]]
    spans: list[Span]

    def text_of(self, span: Span) -> str:
        return self.text[self.offsets[span.start][0] : self.offsets[span.end - 1][1]]


def _context(sentence: ParsedSentence, position: int, step: int) -> str:
    while 0 <= position < len(sentence.lower) and sentence.parse.tags[position] in ("DT", "``", "''"):
        position += step
    if not 0 <= position < len(sentence.lower):
        return "edge"
    word, tag = sentence.lower[position], sentence.parse.tags[position]
    return word if word in _CUES or tag in ("IN", "TO") else tag


def of_place(sentence: ParsedSentence, span: Span, query: Mapping[str, float]) -> Evidence:
    """`query` gives each stem's share of the query's weight."""
    start, end, kind, head = span
    _, tags, heads, deps, _ = sentence.parse
    matched = [(i, query[stem]) for i, stem in enumerate(sentence.stems) if stem in query]
    inside = sum(start <= i < end for i, _ in matched)
    governor = heads[heads[head]] if deps[head] == "pobj" else heads[head]
    left = min([start - i for i, _ in matched if i < start], default=_FARTHEST)
    right = min([i - end + 1 for i, _ in matched if i >= end], default=_FARTHEST)
    nearness: dict[str, float] = {}
    for i, weight in matched:
        if not start <= i < end:
            stem, distance = sentence.stems[i], max(start - i, i - end + 1)
            nearness[stem] = max(nearness.get(stem, 0), weight / (1 + distance / _HALF_AS_NEAR))
    names = (
        f"kind={kind}",
        f"length={min(end - start, 8)}",
        f"role={deps[head]}",
        f"before={_context(sentence, start - 1, -1)}",
        f"after={_context(sentence, end, 1)}",
        f"asked={min(inside, 2)},{inside == end - start},{sentence.stems[head] in query}",
        f"left={min(left, _FARTHEST)}",
        f"right={min(right, _FARTHEST)}",
        f"governed={deps[head]},{sentence.stems[governor] in query},{tags[governor][:2]}",
    )
    return dict.fromkeys(names, 1.0) | {"near": SCALE * sum(nearness.values()), "repeats": inside / (end - start)}


class HintEvidence:
    def __init__(self, analysis: Analysis, focus_stem: str | None) -> None:
        self._analysis = analysis
        self._expected = ExpectedAnswer.of(analysis.hints)
        self._focus = focus_stem
        self._rewrites = [
            words for rewrite in analysis.hints.rewrites if (words := passage_parser().words(rewrite.lower()))
        ]
        self._options = [option.lower() for option in analysis.hints.options]

    def of(self, sentence: ParsedSentence, span: Span) -> Evidence:
        analysis, hints = self._analysis, self._analysis.hints
        start, end, kind, head = span
        label, group = analysis.label, f"{analysis.coarse} {hints.strategy}"
        text, lower, stems = sentence.text_of(span), sentence.lower, sentence.stems
        deps, entity = sentence.parse.deps, sentence.parse.entities[head][2:]
        before = _context(sentence, start - 1, -1)
        names = [
            f"{label}: kind={kind}",
            f"{group}: kind={kind}",
            f"{group}: length={min(end - start, 6)}",
            f"{group}: before={before}",
            f"{group}: role={deps[head]}",
            f"{group}: capital={text[0].isupper()}",
            f"{analysis.form == 'list'}: list={'CC' in sentence.parse.tags[start:end]}",
        ]
        if hints.entity_types:
            names.append(f"entity fits={kind in hints.entity_types},{entity in hints.entity_types}")
        if self._expected.regex:
            names.append(f"{hints.strategy}: pattern fits={self._expected.looks_right(text)}")
        if self._expected.is_right_kind(lower, head):
            names.append(f"{analysis.coarse}: right kind")
        if self._options:
            names.append(f"option={any(text.lower() in option or option in text.lower() for option in self._options)}")
        if self._focus in stems[max(0, start - 3) : end + 2]:
            place = (
                "inside"
                if self._focus in stems[start:end]
                else "after"
                if self._focus in stems[end : end + 2]
                else "before"
            )
            names.append(f"{group}: focus {place},{end - start == 1}")
        if hints.unit and hints.unit.lower().split()[-1] in lower[end : end + 3]:
            names.append("unit follows")
        if self._focus == "year":
            names.append(f"year={text.isdigit()}")
        # The words of a rewrite run up to the answer ("X was founded in"), or on from it ("wrote Hamlet").
        lead = start - (lower[start - 1] in ("a", "an", "the"))
        leads = max(
            (n for words in self._rewrites for n in (1, 2, 3) if lower[max(0, lead - n) : lead] == words[-n:]),
            default=0,
        )
        follows = max((n for words in self._rewrites for n in (1, 2) if lower[end : end + n] == words[:n]), default=0)
        names += f"rewrite leads={leads}", f"rewrite follows={follows}"
        # Soft: the less sure the label, the less any of this counts.
        return dict.fromkeys(names, 0.5 + analysis.confidence / 2)
