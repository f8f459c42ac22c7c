"""pyproject.toml names what the package needs. Whether its lower bounds hold is for .ci/lowest to show."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
EXTRAS = PROJECT["optional-dependencies"]
SOURCES = [path.read_text("utf-8") for path in (ROOT / "qa_front").rglob("*.py")]


def requirements(extras):
    lines = PROJECT["dependencies"] + [line for extra in extras for line in EXTRAS[extra]]
    return [requirement for requirement in map(Requirement, lines) if requirement.name != PROJECT["name"]]


def imports(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module


def test_every_imported_library_is_declared():
    for_users = EXTRAS.keys() - {"test", "lint", "rebuild"}
    declared = {canonicalize_name(requirement.name) for requirement in requirements(for_users)}
    provided = {
        module for module, owners in packages_distributions().items() if declared & set(map(canonicalize_name, owners))
    }
    imported = {name.partition(".")[0] for source in SOURCES for name in imports(source)}
    assert imported - sys.stdlib_module_names - provided == {"qa_front"}


def test_every_extra_that_an_error_names_exists():
    named = {extra for source in SOURCES for extra in re.findall(r'needs_extra\("(\w+)"\)', source)}
    assert named
    assert named <= EXTRAS.keys()


def test_every_dependency_has_a_lower_bound():
    assert [requirement.name for requirement in requirements(EXTRAS) if ">=" not in str(requirement.specifier)] == []
