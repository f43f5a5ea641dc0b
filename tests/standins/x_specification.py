"""Checks requests and replies against X's own OpenAPI file, where that is present."""

import email
import json
import re
from functools import cache

from openapi_schema_validator import OAS30Validator, oas30_format_checker

from tests.support.shared import DATA

FILE = DATA / "specs/x-openapi.json"


def form_parts(request):
    head = f"Content-Type: {request.headers['Content-Type']}\r\n\r\n".encode()
    return {
        part.get_param("name", header="content-disposition"): part.get_payload(decode=True)
        for part in email.message_from_bytes(head + request.body).get_payload()
    }


def request_faults(request):
    if not _covers(request):
        return []
    operation, in_path = _operation(request)
    if operation is None:
        return ["there is no such route"]
    given, faults = request.query | in_path, []
    for parameter in map(_followed, operation.get("parameters", [])):
        name, schema = parameter["name"], _followed(parameter["schema"])
        if name in given:
            faults += _faults(_typed(given.pop(name), schema), schema)
        elif parameter.get("required"):
            faults.append(f"{name} is required")
    faults += [f"there is no parameter {name}" for name in given]
    if "requestBody" in operation:
        kind = request.headers.get_content_type()
        if kind not in operation["requestBody"]["content"]:
            return [*faults, f"the body cannot be {kind}"]
        body = request.json() if kind == "application/json" else _as_text(form_parts(request))
        faults += _faults(body, operation["requestBody"]["content"][kind]["schema"])
    return faults


def reply_faults(request, reply):
    if not _covers(request) or (operation := _operation(request)[0]) is None:
        return []
    responses = operation["responses"]
    response = responses.get(str(reply.status), responses["default"])
    return _faults(reply.body, response["content"]["application/json"]["schema"])


def _covers(request):
    return "/oauth2/" not in request.path and FILE.exists()


@cache
def _validator():
    return OAS30Validator(json.loads(FILE.read_bytes()), format_checker=oas30_format_checker)


@cache
def _routes():
    """A fixed path, such as /2/users/me, goes before a template that also fits it."""
    paths = sorted(_validator().schema["paths"].items(), key=lambda path: path[0].count("{"))
    return [(re.compile(re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", path)), each) for path, each in paths]


def _operation(request):
    for pattern, methods in _routes():
        if request.method.lower() in methods and (found := pattern.fullmatch(request.path)):
            return methods[request.method.lower()], found.groupdict()
    return None, {}


def _followed(node):
    if "$ref" not in node:
        return node
    _, _, section, name = node["$ref"].split("/")
    return _validator().schema["components"][section][name]


def _typed(text, schema):
    if schema.get("type") == "array":
        return text.split(",")
    return int(text) if schema.get("type") == "integer" and text.isdecimal() else text


def _as_text(parts):
    """A file stays bytes."""
    return {name: part.decode() if part.isascii() else part for name, part in parts.items()}


def _faults(value, schema):
    errors = _validator().evolve(schema=schema).iter_errors(value)
    return [f"{error.json_path}: {error.message[:200]}" for error in errors]
