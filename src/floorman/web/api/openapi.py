"""The OpenAPI document, made from the operations and the webhooks' shapes."""

import inspect
import re
from functools import cache
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from floorman.office.webhooks.messages import TOPICS
from floorman.web.api import PREFIX
from floorman.web.api.calls import Operation
from floorman.web.api.operations import api
from floorman.web.api.requests import KEY_PATTERN

Json = dict[str, Any]

_ABOUT = """\
The owner makes a token in the office, under API. Send it as `Authorization: Bearer TOKEN`. \
Each operation names the scope that it needs. Home games are not shown.

Money is a decimal string in the major unit, such as `"12.50"`. Chips are integers. \
Times are in UTC.

A list comes in pages. Send a page's `next_cursor` back as `cursor`, until it is null.

Every write needs an `Idempotency-Key` of your choosing. The same token, key and request give the \
first answer again, and change nothing. A refused request does not use its key up. After a \
time-out or a 5xx, send the same request with the same key.

This version only grows. Expect new operations, new fields in answers, and new values where a \
field lists only examples."""

ERRORS = {
    "400": "`malformed`: a parameter, a header or the body is at fault, and the reason names it.",
    "401": "`unauthorized`: the token is missing or revoked, or its maker is no longer an owner.",
    "403": "`forbidden`: the token lacks the scope, or the room's rules bar the member.",
    "404": "`not_found`: there is no such thing.",
    "409": "`illegal`, `stale`, `funds` or `repeated`: it cannot be done as things stand.",
    "413": "`too_large`: the body is over 32 KB.",
    "422": "`key_reused`: the key has been used for a different request.",
    "429": "`too_fast`: over the token's rate, or the member's. Wait for `Retry-After`, if given.",
    "500": "`unavailable`: a fault in the room, which is in its log.",
    "503": "`unavailable`: the room cannot save just now.",
}
_OF_ANY_CALL = ("400", "401", "403", "429", "500", "503")
_HEADERS = {
    "201": ("Idempotent-Replayed", "`true` if this is the stored answer to an earlier request."),
    "401": ("WWW-Authenticate", "`Bearer`."),
    "429": ("Retry-After", "In seconds."),
}
_SIGNED_BY = {
    "webhook-id": "The same for every try of one delivery.",
    "webhook-timestamp": "Of this try, in seconds since 1970.",
    "webhook-signature": "`v1,` and the base64 HMAC-SHA256 of `id.timestamp.body`.",
}


class Error(Struct):
    """Every refusal and fault has this shape."""

    code: Annotated[str, Meta(description="For programs, such as `funds`.")]
    reason: Annotated[str, Meta(description="For people. Its wording may change.")]


class _Schemas:
    def __init__(self) -> None:
        self.components: Json = {}

    def of(self, kind: Any) -> Json:
        [schema], components = msgspec.json.schema_components(
            [kind], ref_template="#/components/schemas/{name}"
        )
        self.components |= components
        return schema

    def content(self, kind: Any) -> Json:
        return {"content": {"application/json": {"schema": self.of(kind)}}}


@cache
def document() -> Json:
    schemas, paths = _Schemas(), dict[str, Json]()
    for operation in api:
        paths.setdefault(operation.path, {})[operation.method.lower()] = _entry(operation, schemas)
    hooks = {topic: {"post": _webhook(*about, schemas)} for topic, about in TOPICS.items()}
    errors = {
        f"Error{status}": _response(status, meaning, schemas.content(Error))
        for status, meaning in ERRORS.items()
    }
    whole = {
        "openapi": "3.1.0",
        "info": {"title": "Floorman API", "version": "1", "description": _ABOUT},
        "servers": [{"url": PREFIX}],
        "paths": paths,
        "webhooks": hooks,
        "components": {
            "schemas": schemas.components,
            "responses": errors,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }
    # msgspec calls a page of members "Page_Member_" and "Page[Member]".
    text = re.sub(
        r"\b(Page|Event)[_\[]([A-Za-z]+)[_\]]", r"\2\1", msgspec.json.encode(whole).decode()
    )
    return msgspec.json.decode(text, type=Json)


def _entry(operation: Operation, schemas: _Schemas) -> Json:
    takes, writes = operation.takes, operation.method == "POST"
    parameters = [
        {"name": name, "in": "path", "required": True, "schema": schemas.of(takes[name])}
        for name in operation.path_names
    ]
    for field in msgspec.structs.fields(takes["query"]) if "query" in takes else ():
        schema = schemas.of(field.type) | ({"default": field.default} if field.default else {})
        meaning = schema.pop("description")
        parameters.append(
            {"name": field.name, "in": "query", "description": meaning, "schema": schema}
        )
    status, refusals = "200", [*_OF_ANY_CALL, *["404"] * bool(operation.path_names)]
    entry: Json = {
        "operationId": operation.name,
        "summary": operation.name.replace("_", " ").capitalize(),
        "description": inspect.getdoc(operation.handler) or "",
        "tags": [operation.scope.partition(":")[0].capitalize()],
        "security": [{"token": [operation.scope]}],
        "parameters": parameters,
    }
    if writes:
        status, refusals = "201", [*refusals, "413", "422"]
        meaning = "Yours to choose, and new for each write that you mean."
        parameters.append(_header("Idempotency-Key", meaning, pattern=KEY_PATTERN))
        entry["requestBody"] = {"required": True} | schemas.content(takes["body"])
    responses = {status: _response(status, "Done.", schemas.content(operation.gives))}
    responses |= {each: {"$ref": f"#/components/responses/Error{each}"} for each in refusals}
    if operation.conflicts:
        responses["409"] = _response("409", operation.conflicts, schemas.content(Error))
    return entry | {"responses": dict(sorted(responses.items()))}


def _webhook(meaning: str, shape: type, schemas: _Schemas) -> Json:
    return {
        "summary": meaning,
        "parameters": [_header(name, about) for name, about in _SIGNED_BY.items()],
        "requestBody": {"required": True} | schemas.content(shape),
        "responses": {
            "2XX": {"description": "Taken."},
            "410": {"description": "Pauses the webhook."},
            "default": {"description": "It is tried again, for about a day."},
        },
    }


def _header(name: str, meaning: str, **bounds: str) -> Json:
    schema = {"type": "string"} | bounds
    return {
        "name": name,
        "in": "header",
        "required": True,
        "description": meaning,
        "schema": schema,
    }


def _response(status: str, meaning: str, content: Json) -> Json:
    response = {"description": meaning} | content
    if status in _HEADERS:
        name, about = _HEADERS[status]
        response["headers"] = {name: {"description": about, "schema": {"type": "string"}}}
    return response
