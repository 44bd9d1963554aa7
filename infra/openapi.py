"""Writes openapi.json from the template's routes and their handlers' annotations: python -m infra.openapi"""

import json
import re
from http import HTTPStatus
from pathlib import Path
from typing import Any

import msgspec

from easefit.api.problems import Problem
from easefit.api.routes import Content, Route
from easefit.local.functions import Functions
from easefit.local.template import Template

FILE = Path(__file__).with_name("openapi.json")

_SECURITY: dict[str, list[dict[str, list[str]]]] = {
    "publishable": [{"publishableKey": []}, {"secretKey": []}],
    "beacon": [{"keyInUrl": []}],
    "secret": [{"secretKey": []}],
    "operator": [{"awsSignature": []}],
}
_SCHEMES = {
    "publishableKey": {"type": "http", "scheme": "bearer", "description": "pk_…, safe in a page or an app."},
    "keyInUrl": {"type": "apiKey", "in": "query", "name": "key", "description": "The publishable key."},
    "secretKey": {
        "type": "http",
        "scheme": "bearer",
        "description": "sk_…, for the shop's own staff and servers.",
    },
    "awsSignature": {"type": "apiKey", "in": "header", "name": "Authorization", "description": "AWS SigV4."},
}
_PROBLEM = {
    "description": "RFC 9457 problem details. API Gateway's own refusals are plain JSON with a message.",
    "content": {
        "application/problem+json": {"schema": {"$ref": "#/components/schemas/Problem"}},
        "application/json": {"schema": {"type": "object", "required": ["message"]}},
    },
}


def routes() -> list[Route]:
    template = Template()
    functions = Functions(template)
    return [
        functions.handler(name).routes[f"{e['Method']} {e['Path']}"] for name, e in template.events("HttpApi")
    ]


def document() -> str:
    served = routes()
    kinds = [kind for route in served for kind in (*route.parameters.values(), _result(route)) if kind]
    schemas, components = msgspec.json.schema_components(
        [*kinds, Problem], ref_template="#/components/schemas/{name}"
    )
    schema_of = dict(zip(kinds, schemas, strict=False))
    paths: dict[str, dict[str, Any]] = {}
    for route in served:
        method, path = route.key.split()
        paths.setdefault(path.replace("+}", "}"), {})[method.lower()] = _operation(
            route, schema_of, components
        )
    described = {
        "openapi": "3.1.0",
        "info": {"title": "easefit", "version": "1", "description": "Which size to buy, and why."},
        "paths": paths,
        "components": {
            "schemas": components,
            "responses": {"Problem": _PROBLEM},
            "securitySchemes": _SCHEMES,
        },
    }
    # Python's $ also matches before a last newline, and the look-ahead is only there to stop that.
    return json.dumps(described, indent=1, ensure_ascii=False).replace(r"$(?!\\n)", "$") + "\n"


def _result(route: Route) -> Any:
    result = route.function.__annotations__["return"]
    return None if result is Content else result


def _operation(route: Route, schema_of: dict[Any, Any], components: dict[str, Any]) -> dict[str, Any]:
    content = (
        {"content": {"application/json": {"schema": schema_of[_result(route)]}}} if _result(route) else {}
    )
    responses = {
        str(status): {"description": HTTPStatus(status).phrase} | content for status in route.statuses
    }
    operation: dict[str, Any] = {
        "operationId": route.function.__name__,
        "description": re.sub(r"\s+", " ", route.function.__doc__ or "").strip(),
        "security": _SECURITY.get(route.access, []),
        "parameters": [],
        "responses": responses | {key: {"$ref": "#/components/responses/Problem"} for key in ("4XX", "5XX")},
    }
    for name, kind in route.parameters.items():
        if name == "request":
            operation["requestBody"] = {
                "required": True,
                "content": {"application/json": {"schema": schema_of[kind]}},
            }
        elif name == "query":
            model = components[schema_of[kind]["$ref"].rpartition("/")[2]]
            operation["parameters"] += [
                {"name": field, "in": "query", "required": field in model["required"], "schema": schema}
                for field, schema in model["properties"].items()
            ]
        else:
            operation["parameters"].append(
                {"name": name, "in": "path", "required": True, "schema": schema_of[kind]}
            )
    return operation


if __name__ == "__main__":
    FILE.write_text(document(), "utf-8")
