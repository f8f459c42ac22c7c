import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from qa_front.cli import options
from qa_front.cli.terminal import SOME_BAD, aligned, complain, finish, write, write_lines, writing
from qa_front.errors import InputError
from qa_front.files.output import shortened

if TYPE_CHECKING:
    from qa_front.evaluation.rule_diff import Diff

app = typer.Typer(help="Start, check and try out rule files.", no_args_is_help=True)
_SCHEMA_FILE = "qa-front-rules.schema.json"
_LONGEST_SHOWN = 200  # characters of a question


@app.command()
def init(path: Annotated[Path, typer.Argument(help="The file to write.")] = Path("my_rules.yaml")) -> None:
    """Write a commented starter file, and beside it the schema that gives editors completion."""
    from qa_front.rules.schema import json_schema

    path = path / "my_rules.yaml" if path.is_dir() else path
    if path.exists():
        raise InputError(f"{path} already exists; name another file")
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes((Path(__file__).parents[1] / "rules" / "starter.yaml").read_bytes())
        path.with_name(_SCHEMA_FILE).write_text(json_schema(), encoding="utf-8")
    complain(f"wrote {path} and {_SCHEMA_FILE}; edit the first, then run: qa-front rules check {path}")


@app.command()
def schema() -> None:
    """Print the JSON Schema of rule files."""
    from qa_front.rules.schema import json_schema

    write(json_schema())


@app.command()
def check(
    paths: Annotated[
        list[Path] | None, typer.Argument(help="Rule files or folders; without any, the built-in rules.")
    ] = None,
    rules: options.Rules = None,
    model: options.Model = None,
) -> None:
    """Report every problem in the rules, and run their examples."""
    from qa_front.evaluation.rule_check import check_rules

    problems, summary = check_rules([*(rules or ()), *(paths or ())], model)
    write_lines([*problems, summary])
    if problems:
        raise typer.Exit(SOME_BAD)


@app.command()
def diff(
    path: Annotated[Path, typer.Argument(help="The rule file or folder to try.")],
    data: Annotated[Path, typer.Option(help="Questions, with or without labels.")],
    style: Annotated[Literal["table", "json"], typer.Option("--format")] = "table",
    rules: Annotated[
        list[Path] | None, typer.Option("--rules", help="Other rules, in force both before and after.")
    ] = None,
    model: options.Model = None,
    encoder: options.Encoder = True,
    fail_on_broken: Annotated[
        bool, typer.Option("--fail-on-broken", help="Exit with status 1 if a label that was right is now wrong.")
    ] = False,
    column: options.Column = None,
    label_column: options.LabelColumn = None,
    encoding: options.Encoding = None,
) -> None:
    """Show the questions whose label a rule file changes, and what it fixes and breaks."""
    from qa_front.evaluation.rule_diff import diff_rules
    from qa_front.files.labelled import examples_of, open_table

    table = open_table(data, "train", column, encoding, labelled=fail_on_broken or label_column is not None)
    examples = examples_of([table], need_labels=fail_on_broken, label_column=label_column)
    result = diff_rules(path, examples, rules=rules or (), model=model, encoder=encoder)
    if result.unknown_labels:
        complain(f"warning: {data} has labels that nothing declares: {', '.join(result.unknown_labels)}")
    if style == "json":
        write(json.dumps(result.to_dict(), ensure_ascii=False) + "\n")
    else:
        write_lines(_diff_lines(result))
    finish(examples.problems)
    if fail_on_broken and result.broken:
        complain(f"the rules break {result.broken} of the labels that were right")
        raise typer.Exit(SOME_BAD)


def _diff_lines(result: "Diff") -> list[str]:
    lines = []
    if result.changes:
        changes = [
            (c.outcome, c.before, c.after, c.expected or "", c.decided_by, shortened(c.question, _LONGEST_SHOWN))
            for c in result.changes
        ]
        lines += [
            *aligned([("", "before", "after", "expected" * result.labelled, "decided by", "question"), *changes]),
            "",
        ]
    if result.rules:
        counts = [
            (
                r.id,
                r.matches,
                f"{r.coverage:.1%}",
                "-" if r.precision is None else f"{r.precision:.0%}",
                r.changed,
                r.fixed,
                r.broken,
            )
            for r in result.rules
        ]
        heads = "rule", "matches", "coverage", "precision", "changed", "fixed", "broken"
        shown = range(7) if result.labelled else (0, 1, 2, 4)
        lines += [*aligned([[row[i] for i in shown] for row in (heads, *counts)]), ""]
    summary = f"{len(result.changes)} of {result.questions} labels changed"
    if result.labelled:
        summary += f": {result.fixed} fixed, {result.broken} broken."
        summary += f" Accuracy {result.accuracy_before:.1%} -> {result.accuracy_after:.1%}"
    return [*lines, summary]
