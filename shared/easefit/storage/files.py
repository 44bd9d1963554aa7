"""An S3 bucket."""

import os
from typing import TYPE_CHECKING

import msgspec

from easefit.storage.clients import ClientError, client, code_of

if TYPE_CHECKING:
    from mypy_boto3_s3 import S3Client


class Upload(msgspec.Struct, frozen=True):
    """Send `fields` and then the file, named `file`, to `url` as a multipart form."""

    url: str
    fields: dict[str, str]
    max_bytes: int
    expires_in: int


class Bucket:
    def __init__(self, variable: str) -> None:
        self._variable = variable

    @property
    def name(self) -> str:
        return os.environ[self._variable]

    @property
    def _client(self) -> S3Client:
        s3: S3Client = client("s3")
        return s3

    def read(self, key: str) -> bytes | None:
        """S3 tells a missing key from a forbidden one only to a role that may list the bucket."""
        try:
            return self._client.get_object(Bucket=self.name, Key=key)["Body"].read()
        except ClientError as error:
            if code_of(error) == "NoSuchKey":
                return None
            raise

    def write(self, key: str, data: bytes) -> None:
        self._client.put_object(Bucket=self.name, Key=key, Body=data)

    def delete(self, key: str) -> None:
        self._client.delete_object(Bucket=self.name, Key=key)

    def delete_all(self, prefix: str) -> None:
        for key in self.keys(prefix):
            self.delete(key)

    def keys(self, prefix: str) -> list[str]:
        pages = self._client.get_paginator("list_objects_v2").paginate(Bucket=self.name, Prefix=prefix)
        return [entry["Key"] for page in pages for entry in page.get("Contents", [])]

    def upload(self, key: str, max_bytes: int, seconds: int) -> Upload:
        sizes = [["content-length-range", 1, max_bytes]]
        post = self._client.generate_presigned_post(self.name, key, Conditions=sizes, ExpiresIn=seconds)
        return Upload(post["url"], post["fields"], max_bytes, seconds)


PHOTOS = Bucket("PHOTO_BUCKET")
BATCHES = Bucket("BATCH_BUCKET")
