"""JSON Schemas, of the API and of the socket, as tables and as promises."""

import json
from collections.abc import Iterator
from typing import Any

from scripts.reference.markdown import table
from scripts.reference.promises import bounds

Schema = dict[str, Any]

_LEAST = ("minimum", "minLength", "minItems")
_MOST = ("maximum", "maxLength", "maxItems", "maxProperties")


def name_in(reference: Schema) -> str:
    return str(reference["$ref"].rpartition("/")[2])


def type_in_words(schema: Schema) -> str:
    if "$ref" in schema:
        return f"[{name_in(schema)}](#{name_in(schema).lower()})"
    if "anyOf" in schema:
        return " or ".join(map(type_in_words, schema["anyOf"]))
    if "enum" in schema:
        return ", ".join(f"`{json.dumps(value)}`" for value in schema["enum"])
    if "prefixItems" in schema:
        return f"({', '.join(map(type_in_words, schema['prefixItems']))})"
    if schema["type"] == "array":
        return f"list of {type_in_words(schema['items'])}"
    if schema["type"] == "object":
        return f"map to {type_in_words(schema['additionalProperties'])}"
    return str(schema.get("title") or schema.get("format") or schema["type"])


def fields_table(shape: Schema) -> str:
    def row(name: str, field: Schema) -> list[str]:
        default = "" if name in shape["required"] else f"`{json.dumps(field.get('default'))}`"
        return [f"`{name}`", type_in_words(field), default, field.get("description", "")]

    rows = [row(*field) for field in shape["properties"].items()]
    return table(["Field", "Type", "If left out", "Meaning"], rows)


def promises_of(path: str, schema: Schema, named: dict[str, Schema], *, taken: bool) -> set[str]:
    """`taken` is for what the room reads. What it writes makes no demands, and keeps its types."""

    def walk(path: str, schema: Schema) -> Iterator[str]:
        forms = list(_forms(schema, named))
        kinds = {form.get("type") or "enum" for form in forms}
        for kind in kinds if taken else [" or ".join(sorted(kinds))]:
            yield f"{path} is {kind}"
        for form in forms:
            yield from (f"{path} may be {json.dumps(value)}" for value in form.get("enum", ()))
            if "default" in form:
                yield f"{path} defaults to {json.dumps(form['default'])}"
            if taken:
                least, most = (
                    next((form[key] for key in keys if key in form), None)
                    for keys in (_LEAST, _MOST)
                )
                yield from bounds(path, least, most)
                yield from [f"{path} matches {form['pattern']}"] if "pattern" in form else []
            for name in form.get("required", ()):
                yield f"{path} {'needs' if taken else 'always has'} {name}"
            inner = {f".{name}": field for name, field in form.get("properties", {}).items()}
            inner |= {f"[{at}]": item for at, item in enumerate(form.get("prefixItems", ()))}
            inner |= {"[]": form.get("items") or form.get("additionalProperties")}
            for step, part in inner.items():
                yield from walk(path + step, part) if part else ()

    return set(walk(path, schema))


def _forms(schema: Schema, named: dict[str, Schema]) -> Iterator[Schema]:
    default = {"default": schema["default"]} if schema.get("default") is not None else {}
    for form in schema.get("anyOf", [schema]):
        if "anyOf" in form:
            yield from _forms(form, named)
        else:
            yield (named[name_in(form)] if "$ref" in form else form) | default
