"""A shop's own ids of products and orders, which must be able to stand in a URL's path."""

import re
from typing import Annotated

import msgspec
from msgspec import Meta

from easefit.errors import invalid_field

# Gateways drop a leading slash and stop at a line break, and clients resolve "." and ".." away.
_UNREACHABLE = re.compile(r"^/|[\x00-\x1f\x7f]|(^|/)\.\.?(/|$)")


class IdQuery(msgspec.Struct, frozen=True):
    id: Annotated[str, Meta(max_length=200, description="Replaces the id in the path, where given.")] = ""


def is_reachable(name: str) -> bool:
    return not _UNREACHABLE.search(name)


def require_reachable(name: str, field: str) -> None:
    if not is_reachable(name):
        problem = 'an id may not start with "/", or hold a line break, a tab, or "." or ".." between slashes'
        raise invalid_field(field, f"{problem}, as it must fit in a URL.")
