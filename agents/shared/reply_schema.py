"""A reply model as the plain JSON Schema that Claude, Ollama and llama.cpp all accept."""

from functools import cache
from typing import Any

from pydantic import BaseModel

# Claude answers 400 to bounds on lengths, numbers and lists. Pydantic still enforces them.
_KEPT = ("type", "description", "enum", "const")


@cache
def reply_schema(reply: type[BaseModel]) -> dict[str, Any]:
    schema = reply.model_json_schema()
    return _plain(schema, schema.get("$defs", {}))


def respell_choices(data: Any, schema: dict[str, Any]) -> Any:
    """Claude keeps to an enum's words but not always to their letter case."""
    for choice in schema.get("anyOf", []):
        data = respell_choices(data, choice)
    if isinstance(data, str):
        return {str(word).lower(): word for word in schema.get("enum", [])}.get(data.lower(), data)
    if isinstance(data, list):
        return [respell_choices(item, schema.get("items", {})) for item in data]
    if isinstance(data, dict):
        fields = schema.get("properties", {})
        return {name: respell_choices(value, fields.get(name, {})) for name, value in data.items()}
    return data


def _plain(node: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    if "$ref" in node:
        node = definitions[node["$ref"].rpartition("/")[2]] | node
    plain = {key: node[key] for key in _KEPT if key in node}
    if "anyOf" in node:
        plain["anyOf"] = [_plain(choice, definitions) for choice in node["anyOf"]]
    if "items" in node:
        plain["items"] = _plain(node["items"], definitions)
    if "properties" in node:
        fields = {name: _plain(field, definitions) for name, field in node["properties"].items()}
        plain |= {"properties": fields, "required": list(fields), "additionalProperties": False}
    return plain
