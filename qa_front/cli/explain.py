import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from qa_front.cli import options
from qa_front.cli.terminal import aligned, write, write_lines

if TYPE_CHECKING:
    from qa_front.explanation import Explanation


def explain(
    question: str,
    style: Annotated[Literal["text", "json"], typer.Option("--format")] = "text",
    history: Annotated[
        list[str] | None,
        typer.Option(metavar="TEXT", help="An earlier turn of the user's; repeat for more, oldest first."),
    ] = None,
    today: options.Today = None,
    rules: options.Rules = None,
    model: options.Model = None,
    encoder: options.Encoder = True,
) -> None:
    """Show why a question got its label."""
    explanation = options.analyzer(rules, model, encoder).explain(question, history=history or (), today=today)
    if style == "json":
        write(json.dumps(explanation.to_dict(), ensure_ascii=False) + "\n")
    else:
        write_lines(_lines(explanation))


def _lines(explanation: "Explanation") -> Iterator[str]:
    analysis = explanation.analysis
    name = f" ({explanation.label_name})" if explanation.label_name else ""
    others = ", ".join(f"{label or 'no label'} {probability:.3f}" for label, probability in analysis.alternatives)
    summary = [
        ("Question", analysis.question),
        *[("Standalone", analysis.standalone)] * (analysis.standalone != analysis.question),
        *(
            [("Regexes see", explanation.matched_text.replace("\n", " ⏎ "))]
            * (explanation.matched_text != analysis.question)
        ),
        ("Label", f"{analysis.label or 'none'}{name}, confidence {analysis.confidence:.3f}"),
        ("Reason", explanation.reason),
        ("Decided by", analysis.decided_by),
        ("Alternatives", others or "-"),
        ("Form", analysis.form),
        *[("Need", analysis.hints.strategy)] * (analysis.form == "other"),
        ("Focus", analysis.focus or "-"),
    ]
    yield from aligned(summary)
    if explanation.borrowed:
        borrowed = [
            (words, f"from turn {turn + 1}", replaces and f"in place of “{replaces}”")
            for words, turn, replaces in explanation.borrowed
        ]
        yield from ("", "Borrowed from the conversation", *aligned(borrowed, "  "))
    if analysis.parts:
        yield from ("", "Parts", *aligned([(part.label or part.form, part.question) for part in analysis.parts], "  "))
    if explanation.tree:
        yield from ("", f"Tree (* is the path to the head word: {explanation.head_word or 'there is none'})")
        for depth, category, words, on_path in explanation.tree:
            yield f"  {'*' if on_path else ' '} {'  ' * depth}{category} {words}".rstrip()
    yield from ("", "Rules that fired", *(aligned(explanation.rules, "  ") or ["  none"]))
    if explanation.likeness:
        rows = [(m.rule, f"{m.similarity:.2f} (needs {m.min_similarity:.2f})", m.example) for m in explanation.likeness]
        yield from ("", "Similarity to `like`, and the nearest example", *aligned(rows, "  "))
    if explanation.near_misses:
        yield from ("", "Your rules that nearly fired", *aligned(list(explanation.near_misses.items()), "  "))
    yield from ("", "Hypernyms of the head word", f"  {' > '.join(explanation.hypernyms) or 'none'}")
    model = "the linear model" if analysis.decided_by != "kernel-ridge" else "the model"
    for label, probability, features in explanation.evidence:
        yield from (
            "",
            f"Strongest features for {label or 'no label'} ({model} alone gives it {probability:.3f})",
        )
        yield from aligned([(f"{weight:+.2f}", feature) for feature, weight in features], "  ")
    hints = [(name, json.dumps(value, ensure_ascii=False)) for name, value in analysis.hints.to_dict().items() if value]
    yield from ("", "Hints", *aligned(hints, "  "))
