"""The client's side of a scan: starting it, polling it and retaking a view."""

import time
from typing import Annotated, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from easefit.body.answers import require_adult, understand
from easefit.errors import InputError, invalid_field
from easefit.service.advice.tokens import derive
from easefit.service.shoppers import bodies as body_service
from easefit.service.shoppers.bodies import BodyChange, BodyRecord
from easefit.storage import bodies, scans
from easefit.storage.bodies import BodyId, ShopperAnswers, reference
from easefit.storage.files import Upload
from easefit.storage.quotas import use_quota
from easefit.storage.scans import SCAN_TIMEOUT, Picture, Scan, ScanKey, Slot, Status
from easefit.storage.stores import Store
from easefit.vision.outline import View
from easefit.vision.refusals import ADVICE, MAX_BYTES

_POLL_SECONDS = 1
_FAILURES = {
    "no_upload": "No front photo came in time. Send it again.",
    "processing_failed": "The photo could not be processed, through no fault of its own. Send it again.",
}
Tilt = Annotated[
    float, Meta(ge=-60, le=60, description="Degrees that the camera points above the horizontal, if known.")
]


class Consent(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    version: Annotated[str, Meta(min_length=1, max_length=100, description="Of the wording agreed to.")]


class NewScan(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Give `body` (sex, height, weight) for a new body, or `body_id` to refine a saved one."""

    request_id: Annotated[str, Meta(min_length=22, max_length=100, description="Random, as a UUID is.")]
    consent: Consent
    adult: Annotated[bool, Meta(description="The shopper says that they are 18 or over.")]
    body: ShopperAnswers | None = None
    body_id: BodyId | None = None
    side: Annotated[bool, Meta(description="Whether a side view will come too.")] = True
    silhouettes: Annotated[bool, Meta(description="White figures on black will come, not photos.")] = False
    tilt: Tilt | None = None  # for the front view


class Renewal(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    view: View
    retake: Annotated[bool, Meta(description="Replace the view even if it was accepted.")] = False
    tilt: Tilt | None = None


class Refusal(msgspec.Struct, frozen=True):
    code: str
    view: View
    advice: str


class ScanRecord(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    body_id: str
    status: Status
    views: dict[View, Literal["waiting", "accepted", "refused"]]
    refusals: list[Refusal]
    uploads: dict[View, Upload]
    poll_after: int | None  # seconds
    result: BodyRecord | None


def create(store: Store, request: NewScan) -> ScanRecord:
    _require_photos(store)
    if not request.adult:
        raise invalid_field("adult", "only someone who is 18 or over can be scanned.")
    if request.body is not None and request.body_id is not None:
        raise invalid_field("body", "give either a body or a body_id.")
    # The ids are derived from the request, so a retry finds the same scan and body.
    seed = msgspec.json.encode(request).decode()
    body_id = request.body_id or f"body_{derive(store, b'body', seed, 20).hex()}"
    scan_id = f"{body_id}.{derive(store, b'scan', seed, 8).hex()}"
    key = _key(store, scan_id)
    if not _exists(key):
        _start(store, key, request)
    scan = scans.get_scan(key)
    return _record(store, scan_id, key, scan, list(scan.views))


def read(store: Store, scan_id: str) -> ScanRecord:
    key = _key(store, scan_id)
    return _record(store, scan_id, key, scans.get_scan(key), [])


def renew(store: Store, scan_id: str, renewal: Renewal) -> ScanRecord:
    _require_photos(store)
    key = _key(store, scan_id)
    scans.get_scan(key)
    use_quota(store.id, "scans", store.settings.scans_per_day)

    def reopen(scan: Scan) -> Scan:
        slot = scan.views.get(renewal.view, Slot())
        if slot.outline and not renewal.retake and not scan.crashed:
            return scan
        views = scan.views | {renewal.view: Slot(slot.attempt + (not slot.waiting), tilt=renewal.tilt)}
        step = scan.step + (slot.outline is not None)
        return replace(scan, views=views, step=step, crashed=False, deadline=time.time() + SCAN_TIMEOUT)

    return _record(store, scan_id, key, scans.change_scan(key, reopen), [renewal.view])


def _exists(key: ScanKey) -> bool:
    try:
        scans.get_scan(key)
    except InputError:
        return False
    return True


def _start(store: Store, key: ScanKey, request: NewScan) -> None:
    if request.body_id:
        require_adult(understand(bodies.get_body(store, key.body).saved.answers))
    elif bodies.erased_bodies(store.id, [key.body]):  # a late repeat of the request must not bring it back
        raise bodies.unknown_body()
    saved = body_service.refined(store, body_service.BLANK, BodyChange(body=request.body or ShopperAnswers()))
    require_adult(understand(saved.answers))
    use_quota(store.id, "scans", store.settings.scans_per_day)
    if not request.body_id:
        bodies.add_body(store, key.body, saved)
    now = time.time()
    front = Slot(tilt=request.tilt)
    views: dict[View, Slot] = {"front": front, "side": Slot()} if request.side else {"front": front}
    scan = Scan(
        consent_version=request.consent.version,
        consented=now,
        silhouettes=request.silhouettes,
        views=views,
        deadline=now + SCAN_TIMEOUT,
    )
    scans.add_scan(key, scan)


def _record(store: Store, scan_id: str, key: ScanKey, scan: Scan, to_upload: list[View]) -> ScanRecord:
    now, body_id = time.time(), scan_id.partition(".")[0]
    status = scan.status(now)
    refusals = [
        Refusal(slot.refusal, view, ADVICE[slot.refusal]) for view, slot in scan.views.items() if slot.refusal
    ]
    if status == "failed" and (scan.crashed or not scan.views["front"].refusal):
        code = "no_upload" if scan.views["front"].waiting and not scan.crashed else "processing_failed"
        refusals.append(
            Refusal(code, next((v for v, s in scan.views.items() if s.waiting), "front"), _FAILURES[code])
        )
    is_open = status in ("pending", "needs_retake")
    return ScanRecord(
        id=scan_id,
        body_id=body_id,
        status=status,
        views={
            v: "waiting" if s.waiting else "refused" if s.refusal else "accepted"
            for v, s in scan.views.items()
        },
        refusals=refusals,
        uploads={
            view: Picture(key, view, scan.views[view].attempt).upload_form(MAX_BYTES)
            for view in to_upload
            if is_open and scan.views[view].waiting
        },
        poll_after=_POLL_SECONDS if status == "pending" else None,
        result=body_service.record(body_id, bodies.get_body(store, key.body)) if status == "done" else None,
    )


def _key(store: Store, scan_id: str) -> ScanKey:
    body_id, _, scan = scan_id.partition(".")
    return ScanKey(store.id, reference(body_id), scan)


def _require_photos(store: Store) -> None:
    if not store.settings.photos:
        raise InputError("photos_off", "This store has turned photos off.")
