"""The commands' way to a running stack."""

import argparse
import os
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import msgspec
import urllib3

from easefit.api.problems import Problem
from easefit.errors import Faults, InputError

_LOCAL = ("127.0.0.1", "localhost")


def add_url_argument(parser: argparse.ArgumentParser) -> None:
    default = os.environ.get("EASEFIT_URL", "http://127.0.0.1:8000")
    parser.add_argument(
        "--url", default=default, help="the stack's ApiUrl (default: EASEFIT_URL, or %(default)s)"
    )


def add_key_arguments(parser: argparse.ArgumentParser) -> None:
    add_url_argument(parser)
    parser.add_argument(
        "--key", default=os.environ.get("EASEFIT_KEY"), help="the secret key (default: EASEFIT_KEY)"
    )


def store_client(arguments: argparse.Namespace) -> Client:
    if not (arguments.key and arguments.key.isascii() and arguments.key.isprintable()):
        raise InputError("usage", "--key: give the store's secret key, or set EASEFIT_KEY.")
    return Client(arguments.url, arguments.key)


class Refused(InputError):
    """The stack's own answer. `status` is 0 where there was none."""

    def __init__(self, status: int, code: str, message: str, field: str | None = None) -> None:
        super().__init__(code, message, field)
        self.status = status


class _GatewayRefusal(msgspec.Struct):
    message: str


class Client:
    """With no key, it signs its requests with the operator's AWS credentials."""

    def __init__(self, url: str, key: str | None = None, retries: int = 6) -> None:
        parts = urlsplit(url)
        self._url, self._key, self._local = url.rstrip("/"), key, parts.hostname in _LOCAL
        if parts.scheme != "https" and not (parts.scheme == "http" and self._local):
            raise InputError("usage", "--url: it must start with https://, unless it is this machine's.")
        # Every write of the API can be repeated safely.
        retry = urllib3.Retry(
            retries, connect=1, allowed_methods=None, status_forcelist=(429, 500, 502, 503, 504),
            backoff_factor=0.3, raise_on_status=False, redirect=False,
        )  # fmt: skip
        self._pool = urllib3.PoolManager(retries=retry, timeout=60)

    def send(self, method: str, path: str, body: object = None) -> Any:
        data = b"" if body is None else msgspec.json.encode(body)
        headers = {"content-type": "application/json"}
        if self._key:
            headers["authorization"] = f"Bearer {self._key}"
        elif not self._local:
            from easefit.storage.signing import signed_headers

            headers = signed_headers(method, self._url + path, data, headers)
        try:
            reply = self._pool.request(method, self._url + path, body=data, headers=headers)
        except urllib3.exceptions.HTTPError:
            raise Refused(0, "unavailable", f"{self._url} does not answer. Is the stack running?") from None
        if reply.status < 300:
            with suppress(msgspec.DecodeError):
                return msgspec.json.decode(reply.data) if reply.data else None
        raise self._refusal(reply)

    def _refusal(self, reply: urllib3.BaseHTTPResponse) -> InputError:
        """It is easefit's own, or API Gateway's, or that of some other server."""
        answered = f"{self._url} answered {reply.status}"
        with suppress(msgspec.DecodeError):
            problem = msgspec.json.decode(reply.data, type=Problem)
            if problem.errors:
                return Faults(problem.errors)
            return Refused(reply.status, problem.code, problem.detail, problem.field)
        with suppress(msgspec.DecodeError):
            message = msgspec.json.decode(reply.data, type=_GatewayRefusal).message
            return Refused(reply.status, "unavailable", f'{answered}: "{message[:300]}".')
        text = " ".join(reply.data[:100].decode(errors="replace").split())
        return Refused(reply.status, "not_easefit", f"{answered}, but not as easefit does: {text!r}.")
