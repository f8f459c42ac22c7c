"""Where a file breaks YAML's syntax, and how to mend it."""

import re

import yaml


def line_and_cause(text: str, error: Exception) -> tuple[int, str]:
    if isinstance(error, yaml.reader.ReaderError):
        line = text.encode().count(b"\n", 0, error.position) + 1  # the C parser counts bytes
        return line, f"the control character U+{error.character:04X} is not allowed"
    if not isinstance(error, yaml.MarkedYAMLError):
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else str(error).splitlines()[0]
        return 1, cause
    line = error.problem_mark.line + 1 if error.problem_mark else 1
    if opened := _unclosed_quote(text, line):
        return opened, "the quote that opens on this line is not closed"
    message = str(error.problem)
    if error.context_mark and error.context_mark.line + 1 != line:
        message += f" ({error.context} from line {error.context_mark.line + 1})"
    written = "".join(text.split("\n")[line - 1 : line])
    if "escape" in message:
        message += "; put a regex in single quotes"
    elif "\t" in written:
        message += "; indent with spaces, not tabs"
    elif re.search(r"'.*\w'\w", written):
        message += "; inside single quotes, write an apostrophe twice"
    return line, message


def _unclosed_quote(text: str, error_line: int) -> int | None:
    """The line of a quote that ran on to the error. YAML notices only at the next quote, or at the end of the file."""
    try:
        for token in yaml.scan(text, yaml.CBaseLoader):
            if getattr(token, "style", None) in ("'", '"') and (start := token.start_mark) and (end := token.end_mark):
                first, last = start.line + 1, end.line + 1
                if first < last == error_line:
                    return int(first)
    except yaml.MarkedYAMLError as error:
        if error.context_mark and "quoted scalar" in str(error.context) and "escape" not in str(error.problem):
            return error.context_mark.line + 1
    return None
