"""A scan's state and each view's outcome. It is stored in its body's partition, and expires after a day."""

import re
import time
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from easefit.errors import InputError
from easefit.storage import DAY
from easefit.storage.bodies import history, partition
from easefit.storage.files import PHOTOS, Upload
from easefit.storage.table import SHOPPERS, Item, Key, as_json
from easefit.vision.outline import Outline, View

Status = Literal["pending", "needs_retake", "done", "failed"]

UPLOAD_SECONDS = 600
# After a URL lapses, its event may still wait in Lambda's queue (MaximumEventAgeInSeconds) and then run.
SCAN_TIMEOUT = UPLOAD_SECONDS + 300 + 60
SIDE_TIMEOUT = 180  # once the front is measured


class ScanKey(NamedTuple):
    store: str
    body: str
    scan: str

    @property
    def in_table(self) -> Key:
        return partition(self.store, self.body), f"scan#{self.scan}"


class Slot(msgspec.Struct, frozen=True, omit_defaults=True):
    """One view. It waits while it has neither an outline nor a refusal."""

    attempt: int = 1
    outline: Outline | None = None
    refusal: str | None = None
    tilt: float | None = None  # of the camera, for the picture that is awaited

    @property
    def waiting(self) -> bool:
        return self.outline is None and self.refusal is None


class Scan(msgspec.Struct, frozen=True, kw_only=True):
    consent_version: str
    consented: float
    silhouettes: bool
    views: dict[View, Slot]
    deadline: float
    step: int = 0  # rises whenever the outlines change
    measured: int | None = None  # the step that the body's reading was made at
    crashed: bool = False

    def status(self, now: float) -> Status:
        """The status follows from the deadline, so a scan times out without a timer."""
        has_result = self.measured == self.step and self.views["front"].outline is not None
        if has_result and all(slot.outline for slot in self.views.values()):
            return "done"
        if self.crashed or now > self.deadline:
            return "done" if has_result and not self.crashed else "failed"
        return "needs_retake" if any(slot.refusal for slot in self.views.values()) else "pending"


class Picture(NamedTuple):
    """An upload's place in its scan."""

    scan: ScanKey
    view: View
    attempt: int

    def upload_form(self, max_bytes: int) -> Upload:
        store, body, scan = self.scan
        key = f"{uploads_of(store, body)}{scan}/{self.view}/{self.attempt}"
        return PHOTOS.upload(key, max_bytes, UPLOAD_SECONDS)

    def awaited_by(self, scan: Scan) -> bool:
        slot = scan.views.get(self.view)
        is_open = scan.status(time.time()) in ("pending", "needs_retake")
        return bool(is_open and slot and slot.waiting and slot.attempt == self.attempt)


def picture_at(key: str) -> Picture | None:
    if not (match := re.fullmatch(r"uploads/([^/]+)/([^/]+)/([^/]+)/(front|side)/(\d{1,9})", key)):
        return None
    return Picture(ScanKey(*match.group(1, 2, 3)), "front" if match[4] == "front" else "side", int(match[5]))


def uploads_of(store: str, body: str = "") -> str:
    return f"uploads/{store}/{body}/" if body else f"uploads/{store}/"


def get_scan(key: ScanKey) -> Scan:
    item = SHOPPERS.get(*key.in_table)
    return _found(item.read(Scan) if item else None)


def add_scan(key: ScanKey, scan: Scan) -> None:
    item = Item(*key.in_table, as_json(scan), expires=int(scan.consented) + DAY)
    if SHOPPERS.add(item) and history(key.store, key.body).live() is None:  # erased meanwhile
        SHOPPERS.delete(item.pk, item.sk)


def change_scan(key: ScanKey, change: Callable[[Scan], Scan]) -> Scan:
    return _found(SHOPPERS.change(key.in_table, Scan, change))


def shorten_scans(keys: Iterable[Key], seconds: int) -> None:
    """The scans among these keys time out within so many seconds."""
    deadline = time.time() + seconds
    for item in SHOPPERS.get_many(key for key in keys if key[1].startswith("scan#")).values():
        if (scan := item.read(Scan)).deadline > deadline:
            SHOPPERS.rewrite(item._replace(data=as_json(replace(scan, deadline=deadline))))


def _found(scan: Scan | None) -> Scan:
    if scan:
        return scan
    message = "scan: there is no such scan. It may have expired or been erased."
    raise InputError("unknown_scan", message, "scan")
