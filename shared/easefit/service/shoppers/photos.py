"""From an uploaded picture to a measured body.

S3's events can be duplicated, late or concurrent, so each step is idempotent: save the outline, measure the
outlines that are there, and only then delete the picture.
"""

import time

from msgspec.structs import replace

from easefit.body.answers import is_adult, understand
from easefit.service.shoppers.uploads import unless_erased
from easefit.service.telemetry import count
from easefit.storage.bodies import PhotoSource, SavedBody, change_body, scanned_body
from easefit.storage.files import PHOTOS
from easefit.storage.scans import (
    SIDE_TIMEOUT,
    Picture,
    Scan,
    ScanKey,
    Slot,
    change_scan,
    get_scan,
    picture_at,
)
from easefit.vision.measure import measure
from easefit.vision.refusals import PhotoRefused
from easefit.vision.views import read_view


def process(key: str) -> None:
    if picture := picture_at(key):
        with unless_erased():
            scan = get_scan(picture.scan)
            if picture.awaited_by(scan) and (data := PHOTOS.read(key)) is not None:
                _keep_outline(picture, data, scan)
            change_scan(picture.scan, lambda scan: _measured(picture.scan, scan))
    PHOTOS.delete(key)


def _keep_outline(picture: Picture, data: bytes, scan: Scan) -> None:
    tilt = scan.views[picture.view].tilt
    try:
        slot = Slot(picture.attempt, read_view(data, picture.view, silhouette=scan.silhouettes, tilt=tilt))
    except PhotoRefused as refusal:
        slot = Slot(picture.attempt, refusal=refusal.code)
    count("Pictures", Outcome=slot.refusal or "accepted")

    def keep(scan: Scan) -> Scan:
        if not picture.awaited_by(scan):
            return scan
        return replace(
            scan, views=scan.views | {picture.view: slot}, step=scan.step + (slot.outline is not None)
        )

    change_scan(picture.scan, keep)


def _measured(key: ScanKey, scan: Scan) -> Scan:
    """Writes the body before the scan says that it is done."""
    front, side = scan.views["front"].outline, scan.views.get("side", Slot()).outline
    if front is None or scan.measured == scan.step or scan.crashed:
        return scan
    body = understand(scanned_body(key.store, key.body).answers)
    try:
        reading = measure(front, side, sex=body.sex, height=body.tape.get("height"), weight=body.weight)
    except PhotoRefused as refusal:
        view = refusal.view if side else "front"
        refused = Slot(scan.views[view].attempt, refusal=refusal.code)
        scan = replace(scan, views=scan.views | {view: refused}, step=scan.step + 1)
        count("Pictures", Outcome=refusal.code)
        if view == "side":
            return _measured(key, scan)
        reading = None  # this also removes any reading that the scan made from the front alone
    source = PhotoSource(scan.consented, key.scan, scan.step, scan.consent_version)

    def apply(saved: SavedBody) -> SavedBody:
        before = saved.photo_source
        if (before and before >= source) or (reading is None and not (before and before.scan == key.scan)):
            return saved
        if not is_adult(understand(saved.answers)):  # the age was changed after the scan began
            return saved
        return replace(saved, photo=reading, photo_source=source)

    change_body(key.store, key.body, apply)
    first_wait = reading is not None and scan.measured is None and _awaits_first_side(scan)
    deadline = time.time() + SIDE_TIMEOUT if first_wait else scan.deadline
    return replace(scan, measured=scan.step, deadline=deadline)


def _awaits_first_side(scan: Scan) -> bool:
    side = scan.views.get("side")
    return side is not None and side.waiting and side.attempt == 1
