"""Lists, a page at a time."""

from collections.abc import Callable, Iterator
from typing import Annotated

import msgspec
from msgspec import Meta

_PAGE_BYTES = 2_000_000  # Lambda answers with at most 6 MB, after escaping


class PageQuery(msgspec.Struct, frozen=True, kw_only=True):
    after: Annotated[str, Meta(max_length=200, description="The `next` of the page before.")] = ""
    limit: Annotated[int, Meta(ge=1, le=1000)] = 100


class Page[T](msgspec.Struct, frozen=True):
    items: list[T]
    next: str | None


def page[T](rows: Iterator[T], limit: int, cursor: Callable[[T], str]) -> Page[T]:
    items: list[T] = []
    size = 0
    for row in rows:
        if len(items) == limit or size > _PAGE_BYTES:
            return Page(items, cursor(items[-1]))
        items.append(row)
        size += len(msgspec.json.encode(row))
    return Page(items, None)
