import re
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path

import httpx
import pytest
from fastapi.testclient import TestClient

from qa_front import Analyzer, Message
from qa_front.server import bodies
from qa_front.server.app import create_app, listen
from qa_front.server.live import LiveAnalyzer

RULES = "patterns: [{id: van, regex: van, label: ENTY:veh}]"


@pytest.fixture
def server(start, write):
    process = start("serve", "--port", 0, "--rules", write("mine.yaml", ""))
    with httpx.Client(base_url=process.stderr.readline().split()[-1].decode(), trust_env=False, timeout=30) as client:
        yield client


def test_endpoints(server, analyzer):
    question = "Which three laptops are under $50?"
    assert server.base_url.host == "127.0.0.1"
    result = server.post("/analyze", json={"question": question}).json()
    assert result == analyzer.analyze(question).to_dict() == bodies.Analysis(**result).model_dump()
    batch = server.post("/analyze/batch", json={"questions": [question, "", None]}).json()["results"]
    assert batch == analyzer.to_dicts([question, "", None])
    assert set(server.get("/openapi.json").json()["paths"]) == {"/analyze", "/analyze/batch", "/explain", "/health"}


def test_the_page_has_every_colour_that_it_uses():
    client = TestClient(create_app())
    styles = "".join(client.get(link).text for link in re.findall(r'"stylesheet" href="(.+)"', client.get("/").text))
    assert {"--ink"} <= set(re.findall(r"var\((--\w+)", styles)) <= set(re.findall(r"(--\w+):", styles))


def test_a_conversation_and_a_day(server, analyzer):
    history = ["How many people lived in Lima in 2010?", {"role": "assistant", "content": "About nine million."}]
    body = {"question": "and last year?", "history": history, "today": "2024-03-14T23:00:00-08:00"}
    expected = analyzer.analyze("and last year?", history=history, today=date(2024, 3, 14)).to_dict()
    assert server.post("/analyze", json=body).json() == expected
    assert server.post("/explain", json=body).json().items() >= expected.items()

    batch = {"questions": [body, "sales last year", {"question": "why", "history": [7]}], "today": "2020-01-01"}
    own, shared, bad = server.post("/analyze/batch", json=batch).json()["results"]
    assert [own, shared] == [expected, *analyzer.to_dicts([Message("sales last year", (), date(2020, 1, 1))])]
    assert "Lima" in own["standalone"]
    assert [result["hints"]["constraints"][0]["low"] for result in (own, shared)] == ["2023-01-01", "2019-01-01"]
    assert "history" in bad["error"]


def test_a_bad_conversation_or_day_names_its_cause(server):
    for path, body, cause in [
        ("/analyze", {"question": "why", "today": "3/4/2024"}, "2024-03-04 or 2024-04-03"),
        ("/analyze", {"question": "why", "history": "Who won?"}, "history"),
        ("/analyze", {"question": "why", "history": [7]}, "history"),
        ("/explain", {"question": "why", "history": [{"text": "Who won?"}]}, "role"),
        ("/analyze/batch", {"questions": ["why", {"question": "why", "today": 7}]}, "questions.1.Question.today"),
    ]:
        response = server.post(path, json=body)
        assert (response.status_code, cause in response.json()["detail"]) == (422, True), response.text


def test_bad_requests(server):
    responses = [
        server.post("/analyze", json={"question": " "}),
        server.post("/analyze", json={"text": "why"}),
        server.post("/analyze", content=b"\xff{"),
        server.post("/analyze/batch", json={"questions": ["why"] * 1001}),
        server.post("/analyze", json={"question": "a" * 1_000_001}),
        server.post("/analyze", content=iter([b" " * 600_000] * 2), headers={"Content-Type": "application/json"}),
        server.get("/health", headers={"Host": "other.example"}),
    ]
    assert [response.status_code for response in responses] == [422, 422, 422, 422, 413, 413, 400]
    assert responses[0].json() == {"detail": "the question is empty"}


def test_a_broken_edit_keeps_the_last_good_rules(server, write):
    def state():
        result = server.post("/explain", json={"question": "when is the van due"}).json()
        return result["label"], bool(result["rules_error"])

    states = [state()]
    for edit in (RULES, "patterns: [", None, RULES, ""):
        write("mine.yaml", edit) if edit is not None else Path("mine.yaml").unlink()
        states.append(state())
    when, van = "NUM:date", "ENTY:veh"
    assert states == [(when, False), (van, False), (van, True), (van, True), (van, False), (when, False)]


@pytest.mark.parametrize("half_saved", ["", "patterns:\n"])
def test_a_save_in_place_never_drops_the_rules(write, monkeypatch, half_saved):
    live = LiveAnalyzer([write("mine.yaml", RULES)], None, False)
    saved_at = write("mine.yaml", half_saved).stat().st_mtime
    monkeypatch.setattr(time, "time", lambda: saved_at + 0.1)
    assert live.current(fresh=True).analyze("when is the van due").label == "ENTY:veh"
    monkeypatch.setattr(time, "time", lambda: saved_at + 5)
    assert live.current(fresh=True).analyze("when is the van due").label == "NUM:date"


def test_health_answers_while_batches_wait(monkeypatch):
    begun, release = threading.Event(), threading.Event()
    monkeypatch.setattr(Analyzer, "to_dicts", lambda *_, **__: [begun.set(), release.wait(60)])
    with TestClient(create_app(encoder=False)) as client, ThreadPoolExecutor(60) as pool:
        batches = [pool.submit(client.post, "/analyze/batch", json={"questions": ["why"]}) for _ in range(60)]
        begun.wait()
        statuses = [client.get("/health").status_code for _ in range(20)]
        assert not any(batch.done() for batch in batches)
        release.set()
    assert {*statuses, *(batch.result().status_code for batch in batches)} == {200}


def test_connections_send_without_delay():
    listener = listen("127.0.0.1", 0)
    with listener, socket.create_connection(listener.getsockname()), listener.accept()[0] as connection:
        assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
