"""Reading a request into its operation's arguments. What is not understood is refused."""

import re
from collections.abc import Iterable
from typing import Any

import msgspec
from starlette.requests import Request

from floorman.refusal import Refusal
from floorman.web.api.calls import Operation
from floorman.web.json_body import decoded_json

KEY_PATTERN = "^[!-~]{1,200}$"

_WHOLE = re.compile(r"[0-9]{1,18}")


async def arguments(request: Request, operation: Operation) -> dict[str, Any]:
    takes, read = operation.takes, {}
    for name, text in request.path_params.items():
        read[name] = _value(name, text, takes[name])
    sent = request.query_params.multi_items()
    if "query" in takes:
        fields = {field.name: field.type for field in msgspec.structs.fields(takes["query"])}
        read["query"] = takes["query"](**_parameters(sent, fields))
    else:
        _parameters(sent, {})
    if "body" in takes:
        read["body"] = decoded_json(await request.body(), msgspec.json.Decoder(takes["body"]))
    return read


def idempotency_key(request: Request) -> str:
    key = request.headers.get("idempotency-key", "")
    if not re.fullmatch(KEY_PATTERN, key):
        raise Refusal(
            "malformed", "Idempotency-Key: A write needs one, of 1 to 200 visible ASCII characters."
        )
    return key


def _parameters(sent: Iterable[tuple[str, str]], fields: dict[str, Any]) -> dict[str, object]:
    """A misspelt filter must not quietly match everything."""
    read: dict[str, object] = {}
    for name, text in sent:
        if name not in fields or name in read:
            raise Refusal("malformed", f"{name[:40]}: It is not known here, or is given twice.")
        read[name] = _value(name, text, fields[name])
    return read


def _value(name: str, text: str, kind: Any) -> object:
    info = msgspec.inspect.type_info(kind)
    info = info.type if isinstance(info, msgspec.inspect.Metadata) else info
    is_whole = isinstance(info, msgspec.inspect.IntType) and _WHOLE.fullmatch(text)
    # Python's `$` lets a final line feed by, where the published pattern's does not.
    if getattr(info, "pattern", None) and text.endswith("\n"):
        raise Refusal("malformed", f"{name}: It cannot end with a line feed.")
    try:
        return msgspec.convert(int(text) if is_whole else text, kind)
    except msgspec.ValidationError as error:
        raise Refusal("malformed", f"{name}: {str(error)[:200]}.") from None
