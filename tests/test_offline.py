"""Every way in opens no connection, and writes nothing that was not asked for."""

import os
import subprocess
import sys

import pytest

# The hook sees Python's connections. onnxruntime's own show as the queue that it first writes under HOME.
GUARD = """
import os, sys
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo", "socket.sendto") and os._exit(9))
"""
WAYS_IN = {
    "command": "from qa_front.cli import main; sys.argv[1:] = ['classify', 'why is it', '--jobs', '2']; main()",
    "library": "import qa_front; qa_front.BM25Retriever([(1, 'It is red.')]).retrieve(qa_front.analyze('why is it'))",
    "spacy": "import spacy; nlp = spacy.blank('en'); nlp.add_pipe('qa_front'); nlp('why is it')",
    "parser": "from qa_front.parse import pipeline; pipeline.load()('why is it')",
    "server": "from qa_front.server.app import create_app; create_app()",
    "langchain": "from qa_front.integrations.langchain import QuestionAnalyzer; QuestionAnalyzer().invoke('why')",
    "haystack": "from qa_front.integrations.haystack import AnswerTypeRouter; AnswerTypeRouter().run('why')",
    "sklearn": "from qa_front.integrations.sklearn import QuestionVectorizer; QuestionVectorizer().fit(['why'])",
}


@pytest.mark.parametrize("way", WAYS_IN)
def test_nothing_is_written_or_sent(way, tmp_path):
    inherited = {name: os.environ[name] for name in ("PATH", "PYTHONPATH", "SYSTEMROOT") if name in os.environ}
    folders = dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR"), str(tmp_path))
    subprocess.run([sys.executable, "-c", GUARD + WAYS_IN[way]], env=inherited | folders, check=True)
    assert list(tmp_path.iterdir()) == []
