"""The addresses that people keep or print, and the metrics."""

import re
from collections.abc import Iterator
from functools import cache
from unittest.mock import MagicMock, patch

from fastapi.routing import iter_route_contexts
from prometheus_client import Metric

from floorman.web import metrics
from floorman.web.app import create_app
from scripts.reference.markdown import codes, table

_ADDRESSES = {
    "/": "The front page",
    "/healthz": "Whether the room is alive",
    "/readyz": "Whether it can take players",
    "/api/v1/openapi.json": "The API's OpenAPI document",
    "/api-reference": "The same, to read",
    "/ws": "The socket",
    "/join/*": "A home group's link",
    "/results/*": "An evening's results",
    "/private/*": "A private stake or tournament",
    "/table/*": "A table",
    "/tournament/*": "An online tournament",
    "/h/*": "A shared hand",
    "/e/*": "A live event's page, as on its tickets",
    "/tv": "A TV",
    "/sign-in": "Signing in, also [by a program](socket.md#signing-in)",
    "/sign-up": "Joining, also by an invitation",
    "/claim/*": "Choosing a password, as on a printed slip",
    "/rules": "The house rules in force",
    "/rules/*": "One version of them",
}


def _metrics() -> list[Metric]:
    """As a room with nothing in it would give them. No port is opened."""
    with patch.object(metrics, "start_http_server", return_value=(MagicMock(), None)) as start:
        metrics.Metrics(MagicMock(), {("/", 200): 1}, "127.0.0.1", 0)
    return [each for each in start.call_args.args[2].collect() if each.name.startswith("floorman_")]


def _name(metric: Metric) -> str:
    return metric.name + ("_total" if metric.type == "counter" else "")


def _labels(metric: Metric) -> list[str]:
    return sorted({label for sample in metric.samples for label in sample.labels} - {"le"})


@cache
def _routes() -> set[str]:
    routes = iter_route_contexts(create_app(MagicMock()).routes)
    gets = (each for each in routes if "GET" in (getattr(each, "methods", None) or ["GET"]))
    return {re.sub(r"\{.*?\}", "*", each.path or "") for each in gets}


def reference() -> Iterator[str]:
    yield "## Addresses"
    yield "Each goes on leading to the same thing. A page's look and its HTML may change."
    yield table(["Address", "Is"], ((f"`{path}`", what) for path, what in _ADDRESSES.items()))
    yield "## Metrics"
    yield table(
        ["Name", "Type", "Labels", "Meaning"],
        (
            [f"`{_name(each)}`", each.type, codes(_labels(each)), each.documentation]
            for each in sorted(_metrics(), key=_name)
        ),
    )


def promises() -> Iterator[str]:
    yield from (f"address {path}" for path in _ADDRESSES if path in _routes())
    for each in _metrics():
        yield f"metric {_name(each)} is a {each.type} by [{', '.join(_labels(each))}]"
