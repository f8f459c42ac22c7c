from typing import Annotated

import typer

from qa_front.cli import options
from qa_front.errors import needs_extra


def serve(
    host: Annotated[
        str, typer.Option(help="There is no authentication, so think before you change this.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    rules: options.Rules = None,
    model: options.Model = None,
    encoder: options.Encoder = True,
) -> None:
    """Serve an HTTP API, and a page that explains questions as you edit rules."""
    with needs_extra("serve"):
        from qa_front.server.app import run

    run(host, port, rules=rules or (), model=model, encoder=encoder)
