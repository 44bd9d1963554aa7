"""A Google Merchant feed in RSS or Atom, with each item as a record."""

import re
from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import ParseError, iterparse

from easefit.files.errors import FileError
from easefit.records.reader import Record

_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:\?xml|rss|feed)\b")


def is_feed(head: bytes) -> bool:
    return bool(_START.match(head))


def feed_records(source: IO[bytes], name: str) -> Iterator[Record]:
    """An item's number stands for its row. Where it repeats a field, the first counts."""
    number = 0
    try:
        for _, element in iterparse(source):
            if _local(element.tag) in ("item", "entry"):
                texts = ((_local(part.tag), part.text or part.get("href", "")) for part in reversed(element))
                number += 1
                yield Record(number, {tag: text.strip() for tag, text in texts if text.strip()})
                element.clear()
    except (ParseError, LookupError, ValueError) as error:  # the last two come of an unknown encoding
        raise FileError("unreadable", f"{name} is not well-formed XML: {error}.", file=name) from None


def _local(tag: str) -> str:
    return tag.rpartition("}")[2]
