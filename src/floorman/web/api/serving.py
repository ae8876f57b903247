"""Answering the API: the token, its scope and its rate, and for a write its key."""

import asyncio
import hashlib
import math
from functools import partial
from typing import Any

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from floorman.office import sessions
from floorman.office.api import tokens
from floorman.office.api.tokens import Token
from floorman.office.api.writes import Answered, KeyReused, Write
from floorman.office.members import Member
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.web.api import PREFIX, requests
from floorman.web.api.calls import Call, Operation, WritingCall
from floorman.web.api.openapi import Error, document
from floorman.web.api.operations import api
from floorman.web.site import Site, site_of
from floorman.web.visit import as_json

_USE_NOTED_EVERY_MS = 60_000


def api_routes() -> list[Route]:
    """Outside the pages' routers, so that no cookie is read and no CSRF token is asked for."""
    paths: dict[str, dict[str, Operation]] = {}
    for operation in api:
        paths.setdefault(operation.path, {})[operation.method] = operation
    return [
        Route(f"{PREFIX}/openapi.json", _openapi),
        *(Route(PREFIX + path, partial(_serve, on), methods=[*on]) for path, on in paths.items()),
    ]


async def _openapi(_request: Request) -> Response:
    return as_json(document())


async def _serve(by_method: dict[str, Operation], request: Request) -> Response:
    operation, site = by_method[request.method.replace("HEAD", "GET")], site_of(request)
    token = _token_of(request, site)
    owner = site.office.directory.get(token.made_by) if token else None
    if token is None or owner is None or not owner.may("own"):
        reason = "Send a token that stands, as “Authorization: Bearer …”."
        return _refused(401, "unauthorized", reason, {"WWW-Authenticate": "Bearer"})
    try:
        site.api_traffic.spend(token)
    except Refusal as refusal:
        wait = {"Retry-After": str(math.ceil(60 / token.per_minute))}
        return _refused(429, refusal.code, refusal.reason, wait)
    if now_ms() - (token.used_at or 0) > _USE_NOTED_EVERY_MS:
        await site.office.write(tokens.note_use, token.id, now_ms())
    if operation.scope not in token.scopes:
        raise Refusal("forbidden", f"This token lacks the scope {operation.scope}.")
    arguments = await requests.arguments(request, operation)
    call = Call(site, site.public_url or str(request.base_url).rstrip("/"))
    if operation.method == "GET":
        return as_json(await operation.handler(call, **arguments))
    try:
        write = _write(request, operation, arguments, token, owner)
        return await _once(call, operation, arguments, write)
    except KeyReused:
        return _refused(422, "key_reused", "That Idempotency-Key was for a different request.", {})


def _token_of(request: Request, site: Site) -> Token | None:
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    with site.office.database.read() as connection:
        return tokens.find(connection, secret.strip()) if scheme.lower() == "bearer" else None


def _write(
    request: Request, operation: Operation, arguments: dict[str, Any], token: Token, owner: Member
) -> Write:
    """The request is compared as it was read, so spacing and the order of fields do not count.

    Fields at their defaults are left out, so that adding one later changes no stored hash.
    """
    path, body = PREFIX + operation.path.format(**arguments), arguments["body"]
    given = {
        field.name: value
        for field in msgspec.structs.fields(body)
        if (value := getattr(body, field.name)) != field.default
    }
    return Write(
        token=token.id,
        owner=owner,
        key_hash=sessions.hash_token(requests.idempotency_key(request)),
        request_hash=hashlib.sha256(msgspec.json.encode([path, given], order="sorted")).digest(),
        action=operation.name.replace("_", " "),
        path=path,
        seal=site_of(request).office.seal.derived("API answers"),
    )


async def _once(
    call: Call, operation: Operation, arguments: dict[str, Any], write: Write
) -> Response:
    site = call.site
    turn = site.api_traffic.turns.setdefault((write.token, write.key_hash), asyncio.Lock())
    async with turn:
        try:
            await site.office.read(write.unanswered)
            writing = WritingCall(site, call.address, write)
            answer, headers = await operation.handler(writing, **arguments), {}
        except Answered as earlier:
            answer, headers = earlier.answer, {"Idempotent-Replayed": "true"}
    return Response(answer, 201, headers, "application/json")


def _refused(status: int, code: str, reason: str, headers: dict[str, str]) -> Response:
    response = as_json(Error(code, reason), status)
    response.headers.update(headers)
    return response
