"""Who may call a route."""

from typing import Any, Literal

from easefit.errors import InputError
from easefit.service.stores.keys import open_store
from easefit.storage.stores import Store

# "operator" is whoever IAM lets invoke the route; a "signature" route checks the request itself.
# A "beacon" has the publishable key in its URL, which spares the browser a preflight request.
Access = Literal["publishable", "beacon", "secret", "operator", "signature", "public"]


def authorize(access: Access, event: dict[str, Any], cached: bool) -> Store | None:
    if access in ("public", "signature"):
        return None
    if access == "operator":
        if "iam" not in (event["requestContext"].get("authorizer") or {}):
            raise InputError("forbidden", "This route needs a request signed with AWS credentials.")
        return None
    headers = event["headers"]
    scheme, _, key = headers.get("authorization", "").partition(" ")
    if access == "beacon":
        scheme, key = "bearer", (event.get("queryStringParameters") or {}).get("key", "")
    found = open_store(key.strip(), cached) if scheme.lower() == "bearer" else None
    if access == "beacon" and (found is None or found[1] != "publishable"):
        raise InputError("unauthorized", "key: send a live publishable key.", "key")
    if found is None:
        raise InputError("unauthorized", "Authorization: send a live key, as `Bearer KEY`.", "Authorization")
    store, kind = found
    if access == "secret" and kind != "secret":
        raise InputError("forbidden", "Authorization: this route needs the secret key.", "Authorization")
    # Native apps and servers send no origin. The console, which this API serves, uses the secret key.
    origin = headers.get("origin")
    if origin is not None and origin not in store.settings.origins and not _is_own_origin(origin, event):
        raise InputError("forbidden", f"Origin: add {origin[:200]} to the store's origins.", "Origin")
    return store


def _is_own_origin(origin: str, event: dict[str, Any]) -> bool:
    return bool(origin.partition("://")[2] == event["requestContext"]["domainName"])
