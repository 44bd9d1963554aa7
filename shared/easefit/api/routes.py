"""From an HTTP API event (payload format 2.0) to a typed function and back.

API Gateway has matched the route already, so its key finds the function. The function's annotations say what
it takes: `request` is the JSON body, `query` the query string, and any other name a path parameter.
"""

import base64
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import msgspec

from easefit.api.access import Access, authorize
from easefit.api.problems import problem_of
from easefit.body.answers import Answers
from easefit.decoding import convert, decode_json
from easefit.errors import InputError, LimitReached
from easefit.service.telemetry import count, log_failure
from easefit.storage.clients import is_transient
from easefit.storage.stores import Store

type Event = dict[str, Any]

LAMBDA_PAYLOAD = 6 * 2**20  # of an event, and of a reply
SMALL_BODY = 128_000
LARGE_BODY = 2_900_000  # under half the payload, because the event escapes the body's quotes

_HEADERS = {
    "content-type": "application/json",
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
}


class Content(NamedTuple):
    """A reply that is not JSON."""

    data: bytes
    headers: dict[str, str]


@dataclass(slots=True)
class Call:
    """One request. A function may set the reply's status and add to its headers."""

    event: Event
    _store: Store | None
    status: int
    reply_headers: dict[str, str] = field(default_factory=dict)

    @property
    def store(self) -> Store:
        assert self._store, "only a route that takes a key has a store"
        return self._store

    def header(self, name: str) -> str | None:
        value: str | None = self.event["headers"].get(name)
        return value

    @property
    def data(self) -> bytes:
        body: str = self.event.get("body") or ""
        return base64.b64decode(body) if self.event.get("isBase64Encoded") else body.encode(errors="replace")


@dataclass
class Route:
    key: str
    access: Access
    function: Callable[..., Any]
    statuses: tuple[int, ...]  # the default status first
    limit: int

    @cached_property
    def parameters(self) -> dict[str, Any]:
        return {
            name: kind
            for name, kind in self.function.__annotations__.items()
            if name not in ("call", "return")
        }

    @cached_property
    def decoder(self) -> msgspec.json.Decoder[Any]:
        return msgspec.json.Decoder(self.parameters["request"])


class Api:
    """A Lambda handler. One that writes must not cache stores, or it could write to a deleted one."""

    def __init__(self, cache_stores: bool = False) -> None:
        self._cache_stores = cache_stores
        self.routes: dict[str, Route] = {}

    def route[Function: Callable[..., Any]](
        self, key: str, access: Access, *statuses: int, limit: int = SMALL_BODY
    ) -> Callable[[Function], Function]:
        def register(function: Function) -> Function:
            self.routes[key] = Route(key, access, function, statuses or (200,), limit)
            return function

        return register

    def __call__(self, event: Event, _context: object = None) -> dict[str, Any]:
        route = self.routes[event["routeKey"]]
        try:
            return _answer(route, event, self._cache_stores)
        except InputError as error:
            count("Refusals", Reason=error.code)
            return refusal(error)
        except Exception as error:
            request = event["requestContext"].get("requestId")
            log_failure(error, route=route.key, request=request)
            if is_transient(error):
                return refusal(InputError("unavailable", "The service is busy. Send the same request again."))
            return refusal(InputError("internal", f"Something went wrong on our side, in request {request}."))


def refusal(error: InputError) -> dict[str, Any]:
    if error.field in Answers.__struct_fields__:
        error.field = f"body.{error.field}"
    problem = problem_of(error)
    headers = _HEADERS | {"content-type": "application/problem+json"}
    if problem.status in (429, 503):
        headers["retry-after"] = str(error.retry_after if isinstance(error, LimitReached) else 1)
    if problem.status == 401:
        headers["www-authenticate"] = "Bearer"
    return {"statusCode": problem.status, "headers": headers, "body": msgspec.json.encode(problem).decode()}


def _answer(route: Route, event: Event, cache_stores: bool) -> dict[str, Any]:
    call = Call(event, authorize(route.access, event, cache_stores), route.statuses[0])
    data = call.data
    if len(data) > route.limit:
        raise InputError("too_large", f"The request body is over {route.limit:,} bytes.")
    arguments = {
        name: decode_json(data, route.decoder) if name == "request" else _parameter(event, name, kind)
        for name, kind in route.parameters.items()
    }
    result = route.function(call, **arguments)
    reply: dict[str, Any] = {"statusCode": call.status, "headers": _HEADERS | call.reply_headers}
    if isinstance(result, Content):
        reply["headers"] |= result.headers
        return reply | {"body": base64.b64encode(result.data).decode(), "isBase64Encoded": True}
    reply["body"] = "" if result is None else msgspec.json.encode(result).decode()
    if len(reply["body"]) > SMALL_BODY and len(msgspec.json.encode(reply)) > LAMBDA_PAYLOAD:
        raise InputError("too_large", "The answer is over the 6 MB that can be sent. Ask for less at once.")
    return reply


def _parameter(event: Event, name: str, kind: Any) -> Any:
    if name == "query":
        return convert(event.get("queryStringParameters") or {}, kind)
    return convert(event["pathParameters"][name], kind, name)
