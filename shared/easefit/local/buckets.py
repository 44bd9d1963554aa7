"""Stands in for the S3 client, as `storage/files.py` calls it. Objects are kept in memory only."""

import io
import os
import time
from typing import Any, Self
from urllib.parse import quote_plus

from werkzeug import Request, Response

from easefit.local.functions import Functions
from easefit.storage.clients import ClientError
from easefit.storage.files import PHOTOS
from easefit.vision.refusals import MAX_BYTES

UPLOADS = "/uploads"


class Buckets:
    def __init__(self) -> None:
        self._objects: dict[tuple[str, str], bytes] = {}

    def put_object(self, Bucket: str, Key: str, Body: bytes) -> None:
        self._objects[Bucket, Key] = Body

    def get_object(self, Bucket: str, Key: str) -> dict[str, Any]:
        if (data := self._objects.get((Bucket, Key))) is None:
            raise ClientError({"Error": {"Code": "NoSuchKey"}}, "GetObject")
        return {"Body": io.BytesIO(data)}

    def delete_object(self, Bucket: str, Key: str) -> None:
        self._objects.pop((Bucket, Key), None)

    def get_paginator(self, _operation: str) -> Self:
        return self

    def paginate(self, Bucket: str, Prefix: str) -> list[dict[str, Any]]:
        keys = [key for bucket, key in list(self._objects) if bucket == Bucket and key.startswith(Prefix)]
        return [{"Contents": [{"Key": key} for key in keys]}]

    def generate_presigned_post(self, _bucket: str, key: str, ExpiresIn: int, **_: object) -> dict[str, Any]:
        """It needs no signature, because a key cannot be guessed and one that no scan awaits is dropped."""
        fields = {"key": key, "policy": f"{int(time.time()) + ExpiresIn}:{key}"}
        return {"url": os.environ["UPLOAD_ORIGIN"] + UPLOADS, "fields": fields}


class InMemoryRequest(Request):
    """werkzeug would spool a photo to disk."""

    max_content_length = 100 * 2**20

    def _get_file_stream(self, *_args: object, **_options: object) -> io.BytesIO:
        return io.BytesIO()


def receive_upload(request: Request, functions: Functions) -> Response:
    """Answers only once the photo has been processed, so that a restart loses none that was accepted."""
    if request.method == "OPTIONS":
        return s3_reply(204)
    form = InMemoryRequest(request.environ)
    try:
        expires, key = form.form["policy"].split(":", 1)
        is_allowed = form.form["key"] == key and time.time() < int(expires)
        data = form.files["file"].read()
    except KeyError, ValueError:
        return s3_reply(400, "InvalidArgument")
    if not is_allowed:
        return s3_reply(403, "AccessDenied")
    if not 1 <= len(data) <= MAX_BYTES:
        return s3_reply(400, "EntityTooLarge" if data else "EntityTooSmall")
    PHOTOS.write(key, data)
    event = {"Records": [{"s3": {"object": {"key": quote_plus(key, "/")}}}]}
    is_recorded = functions.invoke_later("PhotoFunction", event).result()
    PHOTOS.delete(key)  # in place of the bucket's lifecycle rule, for when every function has failed
    return s3_reply(204) if is_recorded else s3_reply(500, "InternalError")


def s3_reply(status: int, error: str = "") -> Response:
    body = error and f"<Error><Code>{error}</Code></Error>"
    return Response(body, status, {"access-control-allow-origin": "*"}, "application/xml")
