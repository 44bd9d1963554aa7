"""The retries that the SDK does not make."""

import random
import time
from collections.abc import Callable
from itertools import batched

from easefit.errors import Conflict
from easefit.storage.clients import Unavailable

_TRIES = 12
_STALLS = 7  # their waits add up to about three seconds at most


def until_written[T](attempt: Callable[[], T]) -> T:
    """Read, change, write, and start again when someone else wrote first."""
    for tries in range(1, _TRIES):
        try:
            return attempt()
        except Conflict:
            time.sleep(random.uniform(0, 0.01 * tries))
    return attempt()


def in_batches[T](send: Callable[[list[T]], list[T]], things: list[T], size: int) -> None:
    """`send` gives back what was left unprocessed, which is sent again for as long as there is headway."""
    for batch in map(list, batched(things, size, strict=False)):
        stalls = 0
        while rest := send(batch):
            batch, stalls = rest, 0 if len(rest) < len(batch) else stalls + 1
            if stalls == _STALLS:
                raise Unavailable
            time.sleep(random.uniform(0, 0.025 * 2**stalls))
