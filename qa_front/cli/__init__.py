"""The `qa-front` command. Each command imports what it needs when it runs, so that --help answers at once."""

import io
import logging
import os
import sys
from typing import Annotated

import typer

from qa_front.cli import ask, classify, compare, evaluate, explain, rules, serve, summarize, train
from qa_front.cli.terminal import CANNOT_RUN, NOTICES, complain
from qa_front.errors import QAFrontError

app = typer.Typer(add_completion=False, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)
for command in (
    classify.classify,
    explain.explain,
    ask.ask,
    summarize.summarize,
    train.train,
    evaluate.evaluate,
    compare.compare,
    serve.serve,
):
    app.command()(command)
app.add_typer(rules.app, name="rules")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"qa-front {version('qa-front')}")
        raise typer.Exit


@app.callback()
def _about(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Says what kind of answer a question wants, and gives hints for finding it.

    Exit status: 0 success; 1 some rows or rules are bad; 2 could not run; 130 interrupted; 141 output closed.
    """


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    logging.getLogger("qa_front").addHandler(NOTICES)
    try:
        app(prog_name="qa-front", windows_expand_args=False)  # a question may hold %HOME%, * or ?
    except QAFrontError as error:
        complain(error)
        sys.exit(CANNOT_RUN)
    except MemoryError:
        complain("ran out of memory; split the input, or pipe it in")
        sys.exit(CANNOT_RUN)
