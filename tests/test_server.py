import shutil
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect, sync_playwright

from qa_front import Analyzer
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
    date, van = "NUM:date", "ENTY:veh"
    assert states == [(date, False), (van, False), (van, True), (van, True), (van, False), (date, False)]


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
    monkeypatch.setattr(Analyzer, "to_dicts", lambda *_: [begun.set(), release.wait(60)])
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


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on the PATH")
def test_the_page_explains_and_follows_edits(server, write):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(str(server.base_url))
        page.get_by_label("Question").fill("Which flower is on the <i>van</i>?")
        expect(page.locator("#label")).to_have_text("ENTY:plant")
        expect(page.locator("#tree .path").last).to_have_text("NN flower")
        expect(page.locator("#hypernyms")).to_contain_text("plant.n.02")
        assert page.locator("main i").count() == 0
        write("mine.yaml", RULES)
        expect(page.locator("#label")).to_have_text("ENTY:veh")
        write("mine.yaml", "patterns: [")
        expect(page.locator("#rules-error")).to_contain_text("bad YAML")
        expect(page.locator("#label")).to_have_text("ENTY:veh")
