"""What recalibration has changed or proposed, how each change stands now, and taking one back."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal

import msgspec
from msgspec.structs import replace

from easefit.errors import Conflict
from easefit.fit.garment import Learned
from easefit.service.catalogue.edits import edited
from easefit.service.learning import publishing
from easefit.storage import catalog, runs
from easefit.storage.catalog import GarmentVersion
from easefit.storage.runs import Result, Status

State = Literal["waiting", "live", "replaced", "undone", "rejected", "paused"]
_LISTED: tuple[Status, ...] = ("published", "undone", "rejected", "pinned")
_MOST_LISTED = 200


class LearnedChange(msgspec.Struct, frozen=True):
    """`name` is the garment's. The result comes without `before` and `after`, which can be large."""

    name: str
    state: State
    result: Result


def list_changes(store: str) -> list[LearnedChange]:
    """Those that wait come first, and then the latest 200 others."""
    waiting = [one for one in runs.proposals(store) if one.status in ("waiting", "publishing")]
    results = [*sorted(waiting, key=lambda one: one.garment), *islice(_decided(store), _MOST_LISTED)]
    versions = catalog.live_versions(store, {result.garment for result in results})
    changes, with_live = [], set()
    for result in results:
        live = versions.get(result.garment)
        if live and live.garment and (state := _state(store, result, live, live.id in with_live)):
            changes.append(
                LearnedChange(live.garment.name or live.id, state, replace(result, before=None, after=None))
            )
            if state == "live":
                with_live.add(live.id)
    return changes


def _decided(store: str) -> Iterator[Result]:
    """A pinned garment is offered much the same change by every run, so only its latest is given."""
    seen = set()
    for run in runs.list_runs(store):
        if run.results.keys().isdisjoint(_LISTED):
            continue
        for result in runs.list_results(store, run.id):
            if result.status in _LISTED and not (result.status == "pinned" and result.garment in seen):
                seen.add(result.garment)
                yield result


def _state(store: str, result: Result, live: GarmentVersion, is_overtaken: bool) -> State | None:
    """None is a proposal that no longer applies."""
    if result.status == "undone" or result.status == "rejected":
        return result.status
    if result.status == "pinned":
        return "paused" if live.pinned else None
    if result.status != "published":
        return "waiting" if result.version == live.version else None
    if is_overtaken:
        return "replaced"
    if _stands(store, result, live):
        return "live"
    return "undone" if live.learned in (None, result.before) else "replaced"


def undo(store: str, run: str, garment: str) -> Result:
    """A live change is taken back and its garment pinned, or the next run would make it again.

    A rejected change waits for a decision again. The same request can be repeated.
    """
    result = runs.get_result(store, run, garment)
    if result.status in ("undone", "waiting"):
        return result
    if result.status == "rejected":
        is_latest = runs.proposal_runs(store).get(garment) == run
        if not is_latest or catalog.get_garment(store, garment).version != result.version:
            raise Conflict("The garment or its feedback has changed since this run. Start another.")
        return publishing.restate(store, result, "waiting")
    if result.status != "published":
        raise Conflict(f"This change cannot be undone: it is {result.status}.")

    def change(live: GarmentVersion) -> GarmentVersion:
        earlier = _carried(store, result.version, live)
        if not live.garment or not (live.learned == earlier or _stands(store, result, live)):
            raise Conflict("The garment has another correction by now. Restore one of its versions instead.")
        return replace(live, learned=earlier, pinned=True)

    catalog.change_garment(store, garment, change, "restore")
    return publishing.restate(store, result, "undone")


def _stands(store: str, result: Result, live: GarmentVersion) -> bool:
    if live.learned == result.after:
        return True
    return live.learned is not None and live.learned == _carried(store, result.version + 1, live)


def _carried(store: str, version: int, live: GarmentVersion) -> Learned | None:
    """An earlier version's correction, as the merchant's edits since then would have left it."""
    earlier = catalog.get_garment(store, live.id, version)
    if not live.garment or earlier.garment == live.garment:
        return earlier.learned
    return edited(earlier, live.garment).learned
