import os
import subprocess
import sys
import textwrap
from pathlib import Path
from types import SimpleNamespace

import pytest

import qa_front
from qa_front.cli import main

os.environ["HAYSTACK_TELEMETRY_ENABLED"] = "False"
os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
os.environ["PYSPARK_PYTHON"] = sys.executable
os.environ.pop("QA_FRONT_RULES", None)

OWN_DATA = Path(__file__).parent.parent / "tools" / "data"
COMMAND = [sys.executable, "-m", "qa_front"]


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def analyzer():
    return qa_front.Analyzer()


@pytest.fixture(scope="session")
def workplace():
    """Model-written (label, form, question) rows."""
    lines = (OWN_DATA / "written_workplace.tsv").read_text("utf-8").splitlines()[1:3000]
    return [(label, form, question) for label, form, _, _, question in (line.split("\t") for line in lines)]


@pytest.fixture(scope="session")
def questions(workplace):
    return [question for *_, question in workplace[::5]]


@pytest.fixture(scope="session")
def data():
    if not os.environ.get("QA_FRONT_DATA"):
        pytest.skip("QA_FRONT_DATA does not name the data folder")
    return Path(os.environ["QA_FRONT_DATA"])


@pytest.fixture
def cli(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["qa-front", *map(str, arguments)])
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(status=stop.value.code or 0, out=out, err=err)

    return run


@pytest.fixture
def start():
    """Starts the command as a process of its own, with pipes."""
    processes = []

    def run(*arguments):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        processes.append(subprocess.Popen([*COMMAND, *map(str, arguments)], **pipes))
        return processes[-1]

    yield run
    for process in processes:
        process.kill()
        process.wait()


@pytest.fixture
def write():
    def run(name, content):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).encode())
        return path

    return run


@pytest.fixture
def with_rules(write):
    return lambda text, **options: qa_front.Analyzer(rules=[write("mine.yaml", text)], **options)
