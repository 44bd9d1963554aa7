"""Putting a change live, at once or on the merchant's word.

The change is written down first as "publishing", so whoever tries again after a crash finishes the same one.
"""

from contextlib import suppress

from msgspec.structs import replace

from easefit.errors import Conflict, NotFound
from easefit.service.learning.runs import results_of
from easefit.storage import catalog, runs
from easefit.storage.catalog import GarmentVersion
from easefit.storage.runs import Result, Status


def publish(store: str, result: Result) -> Result:
    """Only over the version that it was fitted against: any edit since then stands."""

    def change(live: GarmentVersion) -> GarmentVersion:
        return replace(live, learned=result.after) if live.version == result.version else live

    live, _ = catalog.change_garment(store, result.garment, change, "recalibration")
    made = (
        live
        if live.version <= result.version + 1
        else catalog.get_garment(store, live.id, result.version + 1)
    )
    if made.author == "recalibration" and made.learned == result.after:
        return _move(store, result.run, result.garment, "publishing", "published", made.version)
    return _move(store, result.run, result.garment, "publishing", "superseded")


def ask(store: str, results: list[Result]) -> None:
    """Each takes the place of the change that its garment had waiting."""
    asked = runs.proposal_runs(store) if results else {}
    earlier = {
        one.garment: asked[one.garment] for one in results if asked.get(one.garment, one.run) < one.run
    }
    for garment, run in earlier.items():
        with suppress(NotFound):  # a result expires a moment before the note of it
            _move(store, run, garment, "waiting", "superseded")
    for run in set(earlier.values()):
        _recount(store, run)
    runs.note_proposals(store, [one for one in results if asked.get(one.garment, "") < one.run])


def decide(store: str, run: str, garment: str, approve: bool) -> Result:
    """The same decision can be sent again."""
    result = _move(store, run, garment, "waiting", "publishing" if approve else "rejected")
    if result.status == "publishing" and approve:
        result = publish(store, result)
    _recount(store, run)
    if result.status == "superseded":
        raise Conflict("The garment or its feedback has changed since this run. Start another.")
    if result.status != ("published" if approve else "rejected"):
        raise Conflict(f"This change does not wait for a decision: it is {result.status}.")
    return result


def restate(store: str, result: Result, status: Status) -> Result:
    moved = _move(store, result.run, result.garment, result.status, status, result.new_version)
    _recount(store, result.run)
    return moved


def _move(store: str, run: str, garment: str, old: Status, new: Status, version: int | None = None) -> Result:
    def change(result: Result) -> Result:
        return replace(result, status=new, new_version=version) if result.status == old else result

    return runs.change_result(store, run, garment, change)


def _recount(store: str, run: str) -> None:
    runs.change_run(store, run, lambda old: replace(old, results=results_of(store, run)))
