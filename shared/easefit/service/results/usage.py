"""Counts views and answers inside the requests that a page makes anyway, and writes them in batches.

Lambda gives no notice before it discards a function's memory. So a function that is seldom called writes
each count at once, and a busy one writes once in `_SECONDS`, which is the most that it can lose.
"""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import groupby
from threading import Lock

from easefit.service.telemetry import log_failure
from easefit.storage import counts
from easefit.storage.stores import get_store

_SECONDS = 30
_BURST = 20  # writes that a function may make in a row after a quiet spell
_GRACE = 3600  # seconds after midnight, by which the day's last batch has been written


class Buffer:
    def __init__(self) -> None:
        self._lock = Lock()  # `easefit serve` answers in threads
        self._pending: dict[str, dict[str, Counter[str]]] = {}
        self._writes, self._at = float(_BURST), time.monotonic()  # a token bucket

    def count(self, store: str, product: str, names: Iterable[str], of_store: Iterable[str] = ()) -> None:
        """`of_store` are counted for the store, and not for the product."""
        with self._lock:
            rows = self._pending.setdefault(store, defaultdict(Counter))
            for row, counted in ((product, names), ("", of_store)):
                for name in counted:
                    rows[row][name] += 1
            now = time.monotonic()
            self._writes, self._at = min(_BURST, self._writes + max(0, now - self._at) / _SECONDS), now
            is_due = self._writes >= 1
            self._writes -= is_due
        if is_due:
            self.flush(store)

    def flush(self, open_store: str = "") -> None:
        """A failure costs the shopper no answer. Other stores than `open_store` may have been deleted."""
        with self._lock:
            pending, self._pending = self._pending, {}
        for store, rows in pending.items():
            try:
                if store == open_store or get_store(store):
                    counts.add_batch(store, rows)
            except Exception as error:
                log_failure(error, store=store)
                with self._lock:
                    self._pending[store] = counts.added([rows, self._pending.get(store, {})])
                    self._writes = 0


USAGE = Buffer()


def has_days_to_add_up(store: str) -> bool:
    first = next(counts.loose_batches(store, page=1), None)
    return first is not None and _is_over(first[0])


def add_up_days(store: str) -> None:
    """One at a time, because the last day that is stored says which batches are still loose."""
    for day, batches in groupby(counts.loose_batches(store), lambda batch: batch[0]):
        if not _is_over(day):
            return
        counts.put_days(store, "widget", [(day, counts.added(rows for _, rows in batches))])


def _is_over(day: str) -> bool:
    return day < counts.day_of(time.time() - _GRACE)
