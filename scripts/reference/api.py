"""The API and its webhooks, from the OpenAPI document."""

from collections.abc import Iterator

from floorman.web.api import PREFIX
from floorman.web.api.openapi import ERRORS, document
from scripts.reference.markdown import table
from scripts.reference.shapes import Schema, fields_table, name_in, promises_of, type_in_words


def _operations() -> Iterator[tuple[str, Schema]]:
    for path, methods in document()["paths"].items():
        for method, operation in methods.items():
            yield f"{method.upper()} {PREFIX}{path}", operation


def _body(part: Schema) -> Schema:
    return dict(part["content"]["application/json"]["schema"])


def _answer(operation: Schema) -> tuple[str, Schema]:
    status = min(operation["responses"])
    return status, _body(operation["responses"][status])


def _scope(operation: Schema) -> str:
    return str(operation["security"][0]["token"][0])


def reference() -> Iterator[str]:
    yield "## Operations"
    for name, operation in _operations():
        yield from (f"### `{name}`", operation["description"])
        status, answer = _answer(operation)
        facts = [f"Scope `{_scope(operation)}`."]
        if "requestBody" in operation:
            facts.append(f"Takes {type_in_words(_body(operation['requestBody']))}.")
        facts.append(f"Answers {status} with {type_in_words(answer)}.")
        if conflict := operation["responses"].get("409"):
            facts.append(f"409: {conflict['description']}")
        yield " ".join(facts)
        yield table(
            ["Parameter", "Type", "Meaning"],
            (
                [f"`{each['name']}`", type_in_words(each["schema"]), each["description"]]
                for each in operation["parameters"]
                if each["in"] == "query"
            ),
        )
    yield from ("## Errors", "Each has the shape [Error](#error).")
    yield table(["Status", "Code"], ERRORS.items())
    yield "## Webhooks"
    yield table(
        ["`type`", "When", "Body"],
        (
            [
                f"`{topic}`",
                hook["post"]["summary"],
                type_in_words(_body(hook["post"]["requestBody"])),
            ]
            for topic, hook in document()["webhooks"].items()
        ),
    )
    yield "## Shapes"
    for name, shape in sorted(document()["components"]["schemas"].items()):
        yield from (f"### {name}", shape.get("description", ""), fields_table(shape))


def promises() -> Iterator[str]:
    named = document()["components"]["schemas"]
    given = set()
    for name, operation in _operations():
        status, answer = _answer(operation)
        given.add(name_in(answer))
        yield name
        yield f"{name} is called {operation['operationId']}"
        yield f"{name} answers {status} with {name_in(answer)}"
        yield f"{name} needs scope {_scope(operation)}"
        for each in operation["parameters"]:
            yield from promises_of(f"{name} {each['name']}", each["schema"], named, taken=True)
            yield from [f"{name} needs {each['name']}"] if each.get("required") else []
        if "requestBody" in operation:
            body = _body(operation["requestBody"])
            yield from promises_of(f"{name} body", body, named, taken=True)
    for topic, hook in document()["webhooks"].items():
        shape = name_in(_body(hook["post"]["requestBody"]))
        given.add(shape)
        yield f"webhook {topic} sends {shape}"
    for shape in given | {"Error"}:
        yield from promises_of(f"api {shape}", named[shape], named, taken=False)
