"""`factscribe serve`."""

import socket
from typing import Annotated

import typer

from modeling.errors import FactscribeError
from modeling.evaluation.settings import NLI_MODEL


def serve(
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Any but loopback needs a token.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    model: Annotated[
        list[str] | None,
        typer.Option(metavar="DIR|NAME", help="Offer this too. The first becomes the default."),
    ] = None,
    token: Annotated[
        str | None, typer.Option(envvar="FACTSCRIBE_TOKEN", help="Ask for it of all but raters.")
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Answer to this host name too. It needs a token."),
    ] = None,
    address: Annotated[
        str | None,
        typer.Option(metavar="URL", help="The server, as raters reach it. It needs a token."),
    ] = None,
    nli_model: Annotated[
        str, typer.Option(metavar="NAME|DIR", help="The model that checks texts.")
    ] = NLI_MODEL,
) -> None:
    """Start the web app: the playground, checking texts, the API, review and rating studies."""
    from orchestration.web.access import Access

    access = Access(host, token, tuple(allow_host or ()), address)

    import uvicorn

    from orchestration.cli.printing import tell
    from orchestration.environment import profile_name, registry_location, versions_of
    from orchestration.web.app import create_app
    from orchestration.web.models import OfferedModels
    from orchestration.web.site import Site

    with _listen(host, port) as listener:
        models = OfferedModels(model or ())
        models.generator()  # A damaged default is reported now, and the first request is quick.
        versions = versions_of(profile_name())
        app = create_app(Site(versions, registry_location(), models, access, nli_model))
        shown = f"[{host}]" if ":" in host else host
        tell(f"Serving on http://{shown}:{listener.getsockname()[1]} with {models.names()[0]}")
        # Requests are not logged, since a rater's link is a secret.
        config = uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=10)
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise FactscribeError(f"cannot listen on {host}, port {port}: {cause}") from error
    # Connections inherit this. Without it, each answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
