"""A table of JSON documents. Every read is consistent, and an expired item is gone at once."""

import time
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import msgspec

from easefit.errors import Conflict, InputError
from easefit.storage.backend import Backend, Record, key_of
from easefit.storage.backend import Key as Key
from easefit.storage.dynamodb import DynamoTable
from easefit.storage.formats import FORMAT, upgraded
from easefit.storage.retry import until_written

_INDEXED = ("group", "customer")
_MOST_BYTES = 400_000  # of a document; a DynamoDB item may have 400 KiB, with its keys


class Item(NamedTuple):
    pk: str
    sk: str
    data: str
    version: int = 1
    expires: int | None = None
    group: str | None = None  # this and `customer` are the keys of the feedback table's indexes
    customer: str | None = None

    @property
    def key(self) -> Key:
        return self.pk, self.sk

    def read[T](self, model: type[T]) -> T:
        return msgspec.json.decode(self.data, type=model)


def as_json(document: object) -> str:
    return msgspec.json.encode(document).decode()


class Table:
    def __init__(self, variable: str) -> None:
        self.variable = variable  # of the environment, which holds the table's name
        self.backend: Backend = DynamoTable(variable)

    def get(self, pk: str, sk: str) -> Item | None:
        record = self.backend.get((pk, sk))
        return next(_items([record] if record else []), None)

    def get_many(self, keys: Iterable[Key]) -> dict[Key, Item]:
        return {item.key: item for item in _items(self.backend.get_many(list(dict.fromkeys(keys))))}

    def query(
        self,
        pk: str,
        prefix: str = "",
        *,
        after: str = "",
        page: int = 0,
        newest_first: bool = False,
        expired: bool = False,
    ) -> Iterator[Item]:
        """`page` is how many items to ask for at a time; `expired` includes those that await deletion."""
        return _items(self.backend.query(pk, prefix, after and prefix + after, page, newest_first), expired)

    def in_group(self, group: str) -> Iterator[Item]:
        """In the order of `pk`. DynamoDB's index may lag a write by a moment."""
        return _items(self.backend.in_group(group))

    def of_customer(self, customer: str, page: int) -> Iterator[Item]:
        """The last to expire come first, `page` at a time. This index may lag too."""
        return _items(self.backend.of_customer(customer, page))

    def scan_page(
        self, prefix: str, after: Key | None, *, expired: bool = False
    ) -> tuple[list[Item], Key | None]:
        """Some of the items whose `pk` starts with `prefix`, and the key to go on from. It may give none."""
        records, last = self.backend.scan_page(prefix, after)
        return list(_items(records, expired)), last

    def put(self, item: Item) -> None:
        self.backend.put(to_record(item))

    def add(self, item: Item) -> bool:
        """Write the item unless its key is taken."""
        return self.backend.put_if_free(to_record(item), int(time.time()))

    def advance(self, item: Item) -> None:
        """Write the item over the version before it, or raise Conflict. Version 1 goes over nothing."""
        before = item.version - 1
        if not (self.backend.put_if_version(to_record(item), before) if before else self.add(item)):
            raise Conflict

    def change[T](self, key: Key, model: type[T], change: Callable[[T], T]) -> T | None:
        """Changes a document, if there is one. It starts again when someone else has written first."""

        def attempt() -> T | None:
            if not (item := self.get(*key)):
                return None
            changed = change(item.read(model))
            if (data := as_json(changed)) != item.data:
                self.advance(item._replace(data=data, version=item.version + 1))
            return changed

        return until_written(attempt)

    def rewrite(self, item: Item) -> None:
        """Write the item over the same version of itself. If that has changed or gone, do nothing."""
        self.backend.put_if_version(to_record(item), item.version)

    def put_many(self, items: Iterable[Item]) -> None:
        self.backend.put_many(list({item.key: to_record(item) for item in items}.values()))

    def delete(self, pk: str, sk: str) -> None:
        self.backend.delete((pk, sk))

    def delete_many(self, keys: Iterable[Key]) -> None:
        self.backend.delete_many(list(dict.fromkeys(keys)))

    def count(self, pk: str, sk: str, limit: int, expires: int) -> bool:
        """Add one to a counter, unless it has reached the limit. Its count is its version."""
        return self.backend.increment(to_record(Item(pk, sk, "{}", expires=expires)), limit)


STORES = Table("STORES_TABLE")
CATALOG = Table("CATALOG_TABLE")
SHOPPERS = Table("SHOPPERS_TABLE")
FEEDBACK = Table("FEEDBACK_TABLE")
TABLES = (STORES, CATALOG, SHOPPERS, FEEDBACK)


def to_record(item: Item) -> Record:
    if len(item.data.encode()) > _MOST_BYTES:
        raise InputError("too_large", f"It would take over the {_MOST_BYTES:,} bytes that one item may hold.")
    record = {"pk": {"S": item.pk}, "sk": {"S": item.sk}, "data": {"S": item.data}}
    record |= {"version": {"N": str(item.version)}, "format": {"N": str(FORMAT)}}
    if item.expires:
        record["expires"] = {"N": str(item.expires)}
    return record | {name: {"S": key} for name in _INDEXED if (key := getattr(item, name))}


def _items(records: Iterable[Record], expired: bool = False) -> Iterator[Item]:
    """Expired records are skipped here, because DynamoDB may take days to delete them."""
    now = time.time()
    for record in records:
        expires = int(record["expires"]["N"]) if "expires" in record else None
        if expired or expires is None or expires > now:
            data = upgraded(record["pk"]["S"], record["data"]["S"], int(record["format"]["N"]))
            group, customer = (record[name]["S"] if name in record else None for name in _INDEXED)
            yield Item(*key_of(record), data, int(record["version"]["N"]), expires, group, customer)
