"""The widget and the console, as static files."""

import gzip
import hashlib
import os
from functools import cache
from pathlib import Path

from easefit.api.routes import Api, Call, Content
from easefit.errors import NotFound
from easefit.home import HOME

handler = Api()

_TYPES = {
    ".js": "text/javascript",
    ".json": "application/json",
    ".css": "text/css",
    ".html": "text/html",
    ".svg": "image/svg+xml",
    ".liquid": "text/plain",
}
_PUBLIC = HOME / "web/public"
# The demo shop sends photos to 127.0.0.1, even if it was opened as localhost. On AWS no page sends any.
_POLICY = "default-src 'self'; base-uri 'none'; connect-src 'self' {uploads}; frame-ancestors 'none'"


@cache
def _names() -> set[str]:
    return {path.relative_to(_PUBLIC).as_posix() for path in _PUBLIC.rglob("*") if path.suffix in _TYPES}


def _existing(name: str) -> str:
    """The words for de-AT are in languages/de-at.json, or else de.json, or else en.json."""
    choices = [name]
    if name.startswith("languages/") and name.endswith(".json"):
        choices += [f"{name.removesuffix('.json').partition('-')[0]}.json", "languages/en.json"]
    for choice in choices:
        if choice in _names():
            return choice
    raise NotFound("file", name[:200])


@cache
def _file(name: str) -> Content:
    data = (_PUBLIC / name).read_bytes()
    headers = {
        "content-type": f"{_TYPES[Path(name).suffix]}; charset=utf-8",
        "content-language": Path(name).stem if name.startswith("languages/") else "en",
        "etag": f'W/"{hashlib.sha256(data).hexdigest()[:20]}"',
        # The console's parts must agree with each other, so a browser checks them each time.
        "cache-control": "no-cache" if name.startswith(("console/", "demo/")) else "public, max-age=3600",
        "content-security-policy": _POLICY.format(uploads=os.environ.get("UPLOAD_ORIGIN", "")),
        "vary": "accept-encoding",
    }
    return Content(data, headers)


@cache
def _encodings(name: str) -> dict[str, bytes]:
    """The smallest comes first. The scripts of a shop's page are built with a Brotli copy beside them."""
    brotli = _PUBLIC / f"{name}.br"
    return ({"br": brotli.read_bytes()} if brotli.exists() else {}) | {
        "gzip": gzip.compress(_file(name).data)
    }


@handler.route("GET /web/{file+}", "public", 200, 304)
def static_file(call: Call, file: str) -> Content:
    """A file of the widget or the console."""
    name = _existing(file)
    found = _file(name)
    if found.headers["etag"] in (call.header("if-none-match") or ""):
        call.status = 304
        return found._replace(data=b"")
    for encoding, data in _encodings(name).items():  # an HTTP API does not compress
        if encoding in (call.header("accept-encoding") or ""):
            return Content(data, found.headers | {"content-encoding": encoding})
    return found
