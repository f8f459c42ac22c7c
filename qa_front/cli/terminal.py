"""Standard output, standard error and exit statuses."""

import errno
import logging
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import typer

from qa_front.errors import InputError
from qa_front.files.escaping import printable

SOME_BAD = 1
CANNOT_RUN = 2
OUTPUT_CLOSED = 141
ON_WINDOWS = sys.platform == "win32"
_PAGE_START = b"<!doctype html"


def write(text: str) -> None:
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python would try again as it exits
        if isinstance(error, BrokenPipeError) or (ON_WINDOWS and error.errno == errno.EINVAL):
            raise typer.Exit(OUTPUT_CLOSED) from None
        raise InputError(f"cannot write the output: {error.strerror}") from error


def write_lines(lines: Iterable[object]) -> None:
    write("".join(f"{printable(line)}\n" for line in lines))


def aligned(rows: Sequence[Sequence[object]], indent: str = "") -> list[str]:
    cells = [list(map(printable, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return [(indent + "  ".join(map(str.ljust, row, widths))).rstrip() for row in cells]


def complain(message: object) -> None:
    print(f"qa-front: {printable(message)}", file=sys.stderr)


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        complain(record.getMessage())


NOTICES = _Notices()  # shows the package's warnings, such as what was left out of a file


def finish(problems: Sequence[object]) -> None:
    """Names the rows that were left out, and fails if there are any."""
    for problem in problems:
        complain(f"left out {problem}")
    if problems:
        raise typer.Exit(SOME_BAD)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


@contextmanager
def progress(what: str, total: int | None = None, *, wanted: bool = True) -> Iterator[Callable[..., None]]:
    """Gives a function to call as work gets done. The bar is for people, so it appears on a terminal only."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda done=1: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = what, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(what, total=total)
        yield lambda done=1: bar.advance(task, done)


def refuse_overwriting(report: Path | None, inputs: Iterable[Path]) -> None:
    """A report replaces only another page, so that a mistyped option loses nobody's work."""
    if report and report.resolve() in {path.resolve() for path in inputs}:
        raise InputError(f"{report} is an input; write to another file")
    if report and report.is_file():
        with writing(report), report.open("rb") as old:
            if not _PAGE_START.startswith(old.read(len(_PAGE_START)).lower()):
                raise InputError(f"{report} already exists, and is not an HTML page; write to another file")
