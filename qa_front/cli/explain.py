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
    rules: options.Rules = None,
    model: options.Model = None,
    encoder: options.Encoder = True,
) -> None:
    """Show why a question got its label."""
    explanation = options.analyzer(rules, model, encoder).explain(question)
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
        *(
            [("Regexes see", explanation.matched_text.replace("\n", " ⏎ "))]
            * (explanation.matched_text != analysis.question)
        ),
        ("Label", f"{analysis.label or 'none'}{name}, confidence {analysis.confidence:.3f}"),
        ("Decided by", analysis.decided_by),
        ("Alternatives", others or "-"),
        ("Form", analysis.form),
        ("Focus", analysis.focus or "-"),
    ]
    yield from aligned(summary)
    if explanation.tree:
        yield from ("", f"Tree (* is the path to the head word: {explanation.head_word or 'there is none'})")
        for depth, category, words, on_path in explanation.tree:
            yield f"  {'*' if on_path else ' '} {'  ' * depth}{category} {words}".rstrip()
    yield from ("", "Rules that fired", *(aligned(explanation.rules, "  ") or ["  none"]))
    if explanation.near_misses:
        yield from ("", "Your rules that nearly fired", *aligned(list(explanation.near_misses.items()), "  "))
    yield from ("", "Hypernyms of the head word", f"  {' > '.join(explanation.hypernyms) or 'none'}")
    for label, probability, features in explanation.weighed:
        yield from (
            "",
            f"Strongest features for {label or 'no label'} (the linear model alone gives it {probability:.3f})",
        )
        yield from aligned([(f"{weight:+.2f}", feature) for feature, weight in features], "  ")
    hints = [(name, json.dumps(value, ensure_ascii=False)) for name, value in analysis.hints.to_dict().items() if value]
    yield from ("", "Hints", *aligned(hints, "  "))
