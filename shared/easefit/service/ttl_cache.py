"""A cache whose entries expire, for what a warm function reads on every request."""

import time
from collections.abc import Callable, Collection, Iterator

# A changed garment, product or key takes effect within this many seconds.
SECONDS = 30.0


class TtlCache[T]:
    """Values by store and name. Misses are not cached, so something new works at once."""

    def __init__(self, load: Callable[[str, list[str]], dict[str, T]], capacity: int) -> None:
        self._load, self._capacity = load, capacity
        self._entries: dict[str, dict[str, tuple[float, T]]] = {}

    def get(self, store: str, names: Collection[str]) -> dict[str, T]:
        now, entries = time.monotonic(), self._entries.get(store, {})
        found = {name: entry[1] for name in names if (entry := entries.get(name)) and entry[0] > now}
        if len(found) < len(names) and (missing := [name for name in names if name not in found]):
            found |= self._reload(store, missing)
        return found

    def versions(self, store: str, name: str) -> Iterator[T]:
        """The cached value and then the stored one, for a caller that may hold a key newer than the cache.

        The cached value stays meanwhile, so a flood of wrong keys costs other callers no read.
        """
        entry = self._entries.get(store, {}).get(name)
        if entry and entry[0] > time.monotonic():
            yield entry[1]
        yield from self._reload(store, [name]).values()

    def _reload(self, store: str, names: list[str]) -> dict[str, T]:
        until, loaded = time.monotonic() + SECONDS, self._load(store, names)
        if sum(map(len, list(self._entries.values()))) > self._capacity:
            self._entries.clear()
        if loaded:
            self._entries.setdefault(store, {}).update({name: (until, one) for name, one in loaded.items()})
        return loaded
