"""Takes rows from the input to the output, in order, as soon as they come, in one process or several."""

from __future__ import annotations

import gc
import multiprocessing
import os
import queue
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import typer

from qa_front.analysis import Analysis, Message, error_row
from qa_front.analyzer import Analyzer
from qa_front.batching import BATCH_SIZE
from qa_front.cli import terminal
from qa_front.errors import InputError, QAFrontError, QuestionError
from qa_front.files.output import Layout
from qa_front.files.questions import SUFFIXES, read_questions
from qa_front.files.tables import Row, Table
from qa_front.text.question import checked

if TYPE_CHECKING:
    from qa_front.retrieval import Retriever

T = TypeVar("T")
_COLLECT_EVERY = 50_000  # new objects


class Printed(NamedTuple):
    text: str
    rows: int
    errors: list[tuple[int, str]]


@dataclass(frozen=True)
class Job:
    analyzer: Analyzer
    layout: Layout
    retriever: Retriever | None = None

    def __call__(self, rows: list[Row]) -> Printed:
        lines, errors = [], []
        messages = [Message(row.question, row.history, row.today) for row in rows]
        for row, result in zip(rows, self.analyzer.analyze_batch(messages), strict=True):
            error = row.error or (None if isinstance(result, Analysis) else str(result))
            if unplaced := self.layout.unplaced(row.others):
                error = f"the first line has no key {unplaced[0]!r}, so there is no column for it; use --format jsonl"
            if error is None and isinstance(result, Analysis):
                lines.append(self.layout.line(row.others, result.to_dict() | self._answer(result)))
            else:
                lines.append(self.layout.line(row.others, error_row(row.question, error)))
                errors.append((row.line, str(error)))
        return Printed("".join(lines), len(rows), errors)

    def _answer(self, analysis: Analysis) -> dict[str, Any]:
        if self.retriever is None:
            return {}
        hits = self.retriever.retrieve(analysis, k=1)
        return {
            name: getattr(hits[0], name) if hits else None for name in ("answer", "sentence", "passage_id", "score")
        }


def open_input(questions: list[str] | None, file: Path | None, column: str | None, encoding: str | None) -> Table:
    if questions and file:
        raise InputError("give questions or -i, not both")
    if not questions:
        if file is None and sys.stdin.isatty():
            end = "Ctrl-Z and Enter" if terminal.ON_WINDOWS else "Ctrl-D"
            terminal.complain(f"reading questions from the keyboard, one a line; end with {end}")
        return read_questions(file, column=column, encoding=encoding)
    if len(questions) == 1 and isinstance(error := checked(questions[0]), QuestionError):
        raise error
    if Path(questions[0]).suffix.lower() in SUFFIXES and os.path.isfile(questions[0]):  # noqa: PTH113
        raise InputError(f"{questions[0]} is a file; to read questions from it, write -i before it")
    return Table("argument", [], (Row(number, question, {}) for number, question in enumerate(questions, start=1)))


def run(job: Job, table: Table, jobs: int = 1) -> None:
    batches = (
        _as_available(table.rows, BATCH_SIZE)
        if table.streaming
        else iter(lambda: list(islice(table.rows, BATCH_SIZE)), [])
    )
    # The models stay for good and analyses make no cycles, so the garbage collector has little to find.
    gc.freeze()
    gc.set_threshold(_COLLECT_EVERY)
    failed = False
    terminal.write(job.layout.header())
    with terminal.progress("questions", wanted=not sys.stdout.isatty() and table.name != "argument") as advance:
        for printed in map(job, batches) if jobs == 1 else _in_parallel(job, batches, jobs):
            terminal.write(printed.text)
            advance(printed.rows)
            for line, error in printed.errors:
                terminal.complain(f"{table.name}:{line}: {error}")
                failed = True
    if failed:
        raise typer.Exit(terminal.SOME_BAD)


def _as_available(items: Iterable[T], most: int) -> Iterator[list[T]]:
    """Batches of whatever has arrived. A thread waits for the items, and stays at most one batch ahead."""
    arrived: queue.Queue[tuple[T] | BaseException | None] = queue.Queue(most)

    def fetch() -> None:
        try:
            for item in items:
                arrived.put((item,))
            arrived.put(None)
        except BaseException as error:
            arrived.put(error)

    threading.Thread(target=fetch, daemon=True).start()
    while True:
        entries = [arrived.get()]
        entries += [arrived.get() for _ in range(min(arrived.qsize(), most - 1))]
        if batch := [entry[0] for entry in entries if isinstance(entry, tuple)]:
            yield batch
        if isinstance(entries[-1], BaseException):
            raise entries[-1]
        if entries[-1] is None:
            return


_worker_job: list[Callable[[list[Row]], Printed]] = []


def _start_worker(job: Job) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the main process, which ends the workers
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _worker_job.append(job)


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(terminal.CANNOT_RUN)


def _work(rows: list[Row]) -> Printed:
    return _worker_job[0](rows)


def _in_parallel(job: Job, batches: Iterable[list[Row]], jobs: int) -> Iterator[Printed]:
    # A forked worker starts at once, and shares the models' memory. Only Linux forks safely.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    try:
        with ProcessPoolExecutor(jobs, context, _start_worker, (job,)) as pool:
            pool.submit(int).result()  # forks before any thread of ours exists
            for futures in _as_available((pool.submit(_work, batch) for batch in batches), 2 * jobs):
                for future in futures:
                    yield future.result()
    except BrokenExecutor as error:
        raise QAFrontError(
            "a worker process was killed, so the output is incomplete; if memory ran out, use fewer --jobs"
        ) from error
