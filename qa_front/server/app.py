"""The HTTP API."""

import ipaddress
import json
import socket
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

import uvicorn
from anyio import CapacityLimiter, to_thread
from fastapi import FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, Response
from starlette.middleware.trustedhost import TrustedHostMiddleware

from qa_front.errors import InputError, QAFrontError, QuestionError
from qa_front.rules.source import StrPath
from qa_front.server import bodies, drawing
from qa_front.server.limits import BodyLimit
from qa_front.server.live import LiveAnalyzer

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
_PAGE = Path(__file__).with_name("page")
_COLOURS = Path(__file__).parents[1] / "evaluation" / "pages" / "colours.css"  # the reports' too
# By name: Windows's registry may say that .js is plain text, and a browser then refuses it.
_PAGE_TYPES = {".css": "text/css", ".js": "text/javascript"}
_PAGE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self' 'unsafe-inline'; script-src 'self'; connect-src 'self'; img-src data:"
    )
}


def create_app(
    *, rules: Sequence[StrPath] = (), model: StrPath | None = None, encoder: bool = True, hosts: Sequence[str] = ("*",)
) -> FastAPI:
    """`hosts` are the names that a request's Host header may have."""
    live = LiveAnalyzer(rules, model, encoder)
    # No /docs: that page loads its scripts from the internet.
    app = FastAPI(title="qa-front", version=version("qa-front"), docs_url=None, redoc_url=None)
    app.add_middleware(BodyLimit)
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=hosts)
    page = (_PAGE / "index.html").read_text(encoding="utf-8")
    page_files = {path.name: path for path in (*_PAGE.iterdir(), _COLOURS) if path.suffix in _PAGE_TYPES}
    errors: dict[int | str, Any] = {413: {"model": bodies.Failure}, 422: {"model": bodies.Failure}}
    # Batches take turns: side by side they finish no sooner, and use up the threads that /health needs.
    one_batch = CapacityLimiter(1)

    @app.exception_handler(QAFrontError)
    async def our_error(request: Request, error: QAFrontError) -> Response:
        return _json({"detail": str(error)}, 422 if isinstance(error, QuestionError | InputError) else 500)

    @app.exception_handler(RequestValidationError)
    async def bad_body(request: Request, error: RequestValidationError) -> Response:
        fault = max(error.errors(), key=lambda fault: len(fault["loc"]))  # of a union's, the one that got furthest
        return _json({"detail": f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}"}, 422)

    @app.get("/", include_in_schema=False)
    async def home() -> HTMLResponse:
        return HTMLResponse(page, headers=_PAGE_HEADERS)

    @app.get("/page/{name}", include_in_schema=False)
    async def page_file(name: str) -> Response:
        if name not in page_files:
            raise HTTPException(404)
        return Response(page_files[name].read_bytes(), media_type=_PAGE_TYPES[page_files[name].suffix])

    @app.get("/health", response_model=bodies.Health)
    def health() -> Response:
        """`rules_error` describes a broken edit; the last good rules are still in force."""
        return _json({"status": "ok", "fingerprint": live.current(fresh=True).fingerprint, "rules_error": live.error})

    @app.post("/analyze", response_model=bodies.Analysis, responses=errors)
    async def analyze(body: bodies.Question) -> Response:
        def answer() -> Response:
            return _json(live.current().analyze(body.question, history=body.history or (), today=body.today).to_dict())

        # Handing one question to a thread takes as long as analysing it. A conversation can take far longer.
        return await to_thread.run_sync(answer) if body.history else answer()

    @app.post("/analyze/batch", response_model=bodies.Results, responses=errors)
    async def analyze_batch(body: bodies.Questions) -> Response:
        """A bad question gets an error in its place."""
        return await to_thread.run_sync(
            lambda: _json({"results": live.current().to_dicts(body.messages(), today=body.today)}), limiter=one_batch
        )

    @app.post("/explain", response_model=dict[str, Any], responses=errors)
    def explain(body: bodies.ToExplain) -> Response:
        """The analysis, with the tree, rules, hypernyms and features behind it."""
        analyzer = live.current(fresh=True)
        explanation = analyzer.explain(body.question, history=body.history or (), today=body.today)
        result = explanation.to_dict() | {"rules_error": live.error}
        if body.draw:
            [reading] = analyzer.reader.read_all([explanation.analysis.standalone])
            result |= {"parse_svg": drawing.parse_svg(reading), "marked_text": drawing.marked_text(explanation)}
        return _json(result)

    return app


def _json(data: object, status: int = 200) -> Response:
    return Response(json.dumps(data), status, media_type="application/json")


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise InputError(f"cannot listen on {host}:{port}: {error.strerror}") from error
    # Connections inherit this. Without it, a response's body waits for the client to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(host: str, port: int, *, rules: Sequence[StrPath], model: StrPath | None, encoder: bool) -> None:
    listener = listen(host, port)
    address, port = listener.getsockname()[:2]
    name = f"[{host}]" if ":" in host else host
    # On loopback, another site's page must not reach us by pointing its own name at 127.0.0.1.
    hosts = (*_LOOPBACK_NAMES, name) if ipaddress.ip_address(address).is_loopback else ("*",)
    app = create_app(rules=rules, model=model, encoder=encoder, hosts=hosts)
    print(f"qa-front: serving on http://{name}:{port}", file=sys.stderr, flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
