"""Reads one rule file, remembering the line of everything in it."""

import difflib
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from qa_front import shipped
from qa_front.errors import InputError, RuleError
from qa_front.files.decoding import read_text
from qa_front.rules import schema, yaml_errors

StrPath = str | os.PathLike[str]
Place = tuple[str | int, ...]  # the keys and positions that lead to a value
BROKEN_RULE = {"id": "_broken", "enabled": False}  # holds the position of a rule that cannot be read

_FREE_TEXT_KEYS = frozenset({"regex", "unless", "answer_regex", "like", "examples", "counter_examples"})
_MAX_VALUES = 300_000  # aliases can multiply a small file without end
_ENTRY_MODELS: dict[str | int, type[schema.Strict]] = {
    "patterns": schema.Pattern,
    "rewrites": schema.Rewrite,
    "labels": schema.Label,
    "head_table": schema.HeadSearch,
}


class Source(NamedTuple):
    name: str
    text: str
    built_in: bool = False


class Problem(NamedTuple):
    file: str
    line: int
    rule: str | None
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {f'{self.rule}: ' if self.rule else ''}{self.message}"


def did_you_mean(wrong: str, choices: Iterable[str], least: float = 0.6) -> str:
    by_lower = {choice.lower(): choice for choice in choices}
    close = [choice for lower, choice in by_lower.items() if lower.endswith(f":{wrong.lower()}")]
    close = close or [by_lower[lower] for lower in difflib.get_close_matches(wrong.lower(), by_lower, 1, least)]
    return f"; did you mean {' or '.join(close)}?" if close else ""


def rule_files(named: StrPath) -> list[Path]:
    path = Path(named).expanduser()
    if not path.is_dir():
        return [path]
    files = [file for file in path.iterdir() if file.suffix.lower() in (".yaml", ".yml") and file.name[0] != "."]
    if not files:
        raise RuleError(f"{path} holds no .yaml or .yml file")
    return sorted(files)


def user_rule_files(paths: StrPath | Iterable[StrPath]) -> list[Path]:
    """The files named in QA_FRONT_RULES, then those in `paths`. A file named twice counts where it comes last."""
    given = [paths] if isinstance(paths, str | os.PathLike) else paths
    named = [*filter(None, os.environ.get("QA_FRONT_RULES", "").split(os.pathsep)), *given]
    files = [file for path in named for file in rule_files(path)]
    return list({file.resolve(): file for file in reversed(files)}.values())[::-1]


def user_sources(paths: StrPath | Iterable[StrPath]) -> list[Source]:
    return sources_of(user_rule_files(paths))


def sources_of(files: Iterable[Path]) -> list[Source]:
    try:
        return [Source(str(file), read_text(file)) for file in files]
    except InputError as error:
        raise RuleError(str(error)) from error


def built_in_sources() -> list[Source]:
    return [Source(str(file), file.read_text(encoding="utf-8-sig"), True) for file in rule_files(shipped.RULES)]


@cache
def built_in_word_lists(name: str) -> dict[str, list[str]]:
    """Those of one built-in file, for a stage that runs without the user's rules."""
    [source] = [source for source in built_in_sources() if Path(source.name).stem == name]
    return Layer.read(source).content.word_lists


@dataclass
class Layer:
    """A rule file's valid entries, and what is wrong with the rest."""

    source: Source
    content: schema.RuleFile = field(default_factory=schema.RuleFile)
    problems: list[Problem] = field(default_factory=list)
    _lines: dict[Place, int] = field(default_factory=dict)
    _data: Any = None

    @classmethod
    def read(cls, source: Source) -> "Layer":
        layer = cls(source)
        try:
            # The base loader builds no objects, and leaves "no" and "on" as the words that they are.
            node = yaml.compose(source.text, yaml.CBaseLoader)
            layer._data = layer._plain(node, ()) if node else None
        except (yaml.YAMLError, RecursionError) as error:
            line, cause = yaml_errors.line_and_cause(source.text, error)
            layer.problems.append(Problem(source.name, line, None, f"bad YAML: {cause}"))
        else:
            layer._validate()
        return layer

    def line(self, place: Place) -> int:
        while place and place not in self._lines:
            place = place[:-1]
        return self._lines.get(place, 1)

    def problem(self, place: Place, message: str) -> Problem:
        rule = None
        if len(place) > 1 and isinstance(place[1], int) and isinstance(entry := self._data[place[0]][place[1]], dict):
            rule = entry.get("id")
        return Problem(self.source.name, self.line(place), rule if isinstance(rule, str) else None, message)

    def report(self, place: Place, message: str) -> None:
        self.problems.append(self.problem(place, message))

    def _plain(self, node: yaml.Node, place: Place) -> Any:
        line = node.start_mark.line + 1
        self._lines.setdefault(place, line)
        if len(self._lines) > _MAX_VALUES:
            raise yaml.MarkedYAMLError(problem=f"the file holds more than {_MAX_VALUES:,} values")
        if node.tag.removeprefix("tag:yaml.org,2002:") not in ("str", "seq", "map"):
            raise yaml.MarkedYAMLError(problem="tags are not allowed; quote the value", problem_mark=node.start_mark)
        if isinstance(node, yaml.SequenceNode):
            return [self._plain(item, (*place, position)) for position, item in enumerate(node.value)]
        if isinstance(node, yaml.ScalarNode):
            is_free_text = not _FREE_TEXT_KEYS.isdisjoint(place)
            if is_free_text and not node.style and re.match(r" +#[^\s#]", self._rest_of_line(node)):
                raise yaml.MarkedYAMLError(problem='" #" starts a comment; quote the value', problem_mark=node.end_mark)
            return node.value
        mapping = {}
        for key_node, value in node.value:
            key, line = str(key_node.value), key_node.start_mark.line + 1
            if key in mapping:
                message = f"the key {key!r} is already on line {self._lines[*place, key]}"
                self.problems.append(Problem(self.source.name, line, None, message))
                continue
            self._lines[*place, key] = line
            if not _is_left_out(value, place):
                mapping[key] = self._plain(value, (*place, key))
        merged = mapping.pop("<<", [])  # YAML's merge key
        for defaults in merged if isinstance(merged, list) else [merged]:
            if not isinstance(defaults, dict):
                raise yaml.MarkedYAMLError(
                    problem="<< takes an alias of 'key: value' pairs", problem_mark=node.start_mark
                )
            mapping = defaults | mapping
        return mapping

    @cached_property
    def _text_lines(self) -> list[str]:
        return self.source.text.splitlines()

    def _rest_of_line(self, node: yaml.Node) -> str:
        return "".join(self._text_lines[node.end_mark.line : node.end_mark.line + 1])[node.end_mark.column :]

    def _validate(self) -> None:
        if self._data in (None, ""):
            return
        if not isinstance(self._data, dict):
            self.report((), "a rule file is made of sections, such as 'patterns:'")
            return
        try:
            self.content = schema.RuleFile.model_validate(self._data)
        except ValidationError as error:
            for details in error.errors():
                self.report(details["loc"], _describe(details))
            valid = _without(self._data, [details["loc"][:2] for details in error.errors()])
            self.content = schema.RuleFile.model_validate(valid)


def _is_left_out(value: yaml.Node, place: Place) -> bool:
    """A section may be empty, and a section or the key of an entry may be null. Anywhere else, null is a word."""
    is_null = isinstance(value, yaml.ScalarNode) and not value.style and value.value in ("null", "Null", "NULL", "~")
    return (is_null or value.value == "") if not place else is_null and len(place) == 2 and place[0] in _ENTRY_MODELS


def _without(data: dict[str, Any], broken: Sequence[Place]) -> dict[str, Any]:
    """The rest of a file, so that its problems can be reported too. Rules keep their positions."""
    valid = {section: value for section, value in data.items() if (section,) not in broken}
    for section, value in valid.items():
        if isinstance(value, list):
            valid[section] = [BROKEN_RULE if (section, i) in broken else entry for i, entry in enumerate(value)]
        elif isinstance(value, dict):
            valid[section] = {key: entry for key, entry in value.items() if (section, key) not in broken}
    return valid


def _describe(error: ErrorDetails) -> str:
    place = error["loc"]
    key = next((part for part in reversed(place) if isinstance(part, str) and part != "[key]"), "")
    if error["type"] == "extra_forbidden":
        known = (schema.RuleFile if len(place) == 1 else _ENTRY_MODELS[place[0]]).model_fields
        return f"unknown key {key!r}{did_you_mean(key, known) or '; the keys are ' + ', '.join(known)}"
    if error["type"] == "missing":
        return f"the key {key!r} is missing"
    if place == ("version",) and error["type"] == "less_than_equal":
        return f"format version {error['input']} is newer than this release reads; upgrade qa-front"
    if error["type"] == "string_type":
        return f"{key}: expected one piece of text; quote it if it holds ': ' or starts with [ or {{"
    if error["type"] == "string_pattern_mismatch":
        return f"{error['input']!r} is not a valid name: use letters, digits, '-', '_' and '.'"
    if error["type"] in ("model_type", "dict_type"):
        return f"{key}: expected 'key: value' pairs{', as in [{LOWER: who}]' * (key == 'tokens')}"
    if error["type"] == "list_type":
        return f"{key}: expected a list, with '- ' before each item"
    return f"{key}: {error['msg'][0].lower()}{error['msg'][1:]}"
