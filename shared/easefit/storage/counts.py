"""Counts of what shoppers did, by day and product. They name nobody. Days are ISO dates in UTC.

A function writes what it has counted as a batch. Once a day is over, its batches are added up into the day.
"""

import hashlib
import secrets
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, date, datetime
from itertools import takewhile
from typing import Literal

import msgspec

from easefit.storage import DAY
from easefit.storage.feedback import LIFE
from easefit.storage.table import CATALOG, Item, as_json

Source = Literal["widget", "orders"]
type Rows = Mapping[str, Mapping[str, int]]  # by product, and then by what was counted. "" is no product.
_ROWS = msgspec.json.Decoder(dict[str, dict[str, int]])
_BATCH_LIFE = 14 * DAY  # the daily run may fail for this long before counts are lost
_PART_BYTES = 300_000
_LAST = "~"  # sorts after any key that starts with the same day


class DayTotals(msgspec.Struct, frozen=True):
    counts: dict[str, int]
    products: int
    parts: int  # how many items its rows take
    digest: str


def day_of(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).date().isoformat()


def added(many: Iterable[Rows]) -> dict[str, Counter[str]]:
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for rows in many:
        for product, counts in rows.items():
            total = totals[product]
            for name, count in counts.items():
                total[name] += count
    return totals


def total_of(rows: Rows) -> Counter[str]:
    return added({"": counts} for counts in rows.values())[""]


def add_batch(store: str, rows: Rows) -> None:
    """Each has a key of its own, so writers never meet, and a write that the SDK repeats counts once."""
    now = int(time.time())
    for part in _parts(rows):
        key = f"{day_of(now)}#{secrets.token_urlsafe(9)}"
        CATALOG.put(Item(f"{store}#batches", key, part, expires=now + _BATCH_LIFE))


def loose_batches(store: str, page: int = 0) -> Iterator[tuple[str, Rows]]:
    """Those that no day holds yet, oldest first. Expired ones count, as `serve` may have been stopped."""
    last = next(CATALOG.query(_totals(store, "widget"), page=1, newest_first=True), None)
    items = CATALOG.query(f"{store}#batches", after=last.sk + _LAST if last else "", page=page, expired=True)
    return map(_read, items)


def day_totals(
    store: str, source: Source, start: str = "", end: str = _LAST, page: int = 0
) -> Iterator[tuple[str, DayTotals]]:
    return ((item.sk, item.read(DayTotals)) for item in _between(_totals(store, source), start, end, page))


def day_rows(store: str, source: Source, start: str, end: str) -> Iterator[tuple[str, Rows]]:
    """A day may come in several parts."""
    return map(_read, _between(_rows(store, source), start, end))


def put_days(
    store: str, source: Source, days: Iterable[tuple[str, Rows]], held: Mapping[str, DayTotals] = {}
) -> None:
    """Writes the days that differ from those `held`. Totals go last, so a stopped write is made again."""
    pk, written, stale, totals = _rows(store, source), [], [], []
    for day, rows in days:
        parts, before = list(_parts(rows)), held.get(day, DayTotals({}, 0, 0, ""))
        digest = hashlib.sha256("".join(parts).encode()).hexdigest()[:16]
        if digest != before.digest:
            expires = int(datetime.fromisoformat(day).replace(tzinfo=UTC).timestamp()) + DAY + LIFE
            written += [Item(pk, f"{day}#{at}", part, expires=expires) for at, part in enumerate(parts)]
            stale += [(pk, f"{day}#{at}") for at in range(len(parts), before.parts)]
            total = DayTotals(total_of(rows), len(rows), len(parts), digest)
            totals.append(Item(_totals(store, source), day, as_json(total), expires=expires))
    CATALOG.put_many(written)
    CATALOG.delete_many(stale)
    CATALOG.put_many(totals)


def note_orders_counted(store: str, moment: int) -> None:
    CATALOG.put(Item(f"{store}#totals", "orders", as_json(moment)))


def orders_counted(store: str) -> int | None:
    item = CATALOG.get(f"{store}#totals", "orders")
    return item.read(int) if item else None


def is_of_the_widget(store: str, pk: str) -> bool:
    return pk in (f"{store}#batches", _totals(store, "widget"), _rows(store, "widget"))


def _between(pk: str, start: str, end: str, page: int = 0) -> Iterator[Item]:
    after = start and date.fromordinal(date.fromisoformat(start).toordinal() - 1).isoformat() + _LAST
    return takewhile(lambda item: item.sk < end + _LAST, CATALOG.query(pk, after=after, page=page))


def _read(item: Item) -> tuple[str, Rows]:
    return item.sk.partition("#")[0], _ROWS.decode(item.data)


def _parts(rows: Rows) -> Iterator[str]:
    """The rows as JSON, halved until each part fits an item."""
    data = msgspec.json.encode({product: dict(counts) for product, counts in rows.items()}, order="sorted")
    if len(data) > _PART_BYTES and len(rows) > 1:
        names = sorted(rows)
        for half in (names[: len(names) // 2], names[len(names) // 2 :]):
            yield from _parts({name: rows[name] for name in half})
    elif rows:
        yield data.decode()


def _totals(store: str, source: Source) -> str:
    return f"{store}#totals#{source}"


def _rows(store: str, source: Source) -> str:
    return f"{store}#counts#{source}"
