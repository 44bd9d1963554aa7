"""Recalibration's runs, what each did to each garment, and the evidence that it left for reports."""

import time
from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from easefit.errors import NotFound
from easefit.fit.garment import Category, Learned
from easefit.learning.impact import Impact
from easefit.learning.ratings import Reweighing
from easefit.learning.study import Evidence, Shift
from easefit.learning.tally import Counts
from easefit.storage import DAY
from easefit.storage.feedback import LIFE
from easefit.storage.table import CATALOG, Item, as_json

RunId = Annotated[str, Meta(pattern=r"^\d{8}T\d{9}Z$(?!\n)", description="When it started, in UTC.")]
Status = Literal[
    "published", "publishing", "waiting", "rejected", "undone", "superseded", "pinned", "unchanged", "failed"
]
_KEPT = 400 * DAY  # a little over a year


class Run(msgspec.Struct, frozen=True, kw_only=True):
    """Times are Unix seconds. `garments` is how many it took up, and `results` what became of them."""

    id: str
    status: Literal["queued", "running", "finished", "failed"]
    trigger: Literal["request", "schedule"]
    started: int
    finished: int | None = None
    garments: int = 0
    results: dict[Status, int] = {}


class Result(msgspec.Struct, frozen=True, kw_only=True):
    """What one run did to one garment. `after` is what passed the gate, and null if nothing did.

    It was fitted against `version`, and went live as `new_version`.
    """

    run: str
    garment: str
    status: Status
    summary: str
    version: int = 0
    new_version: int | None = None
    before: Learned | None = None
    after: Learned | None = None
    shifts: list[Shift] = []
    weights: Reweighing | None = None
    changes_size: Impact | None = None
    counts: Counts = Counts()


class Studied(msgspec.Struct, frozen=True, kw_only=True):
    garment: str
    chart: str
    category: Category
    version: int  # the garment's live version at the time
    at: int  # when the run began to read its feedback
    evidence: Evidence


def add_run(store: str, run: Run) -> None:
    """A run that is there already stays as it is."""
    CATALOG.add(Item(f"{store}#runs", run.id, as_json(run), expires=_expiry()))


def get_run(store: str, run: str) -> Run:
    if item := CATALOG.get(f"{store}#runs", run):
        return item.read(Run)
    raise NotFound("run", run)


def change_run(store: str, run: str, change: Callable[[Run], Run]) -> None:
    CATALOG.change((f"{store}#runs", run), Run, change)


def list_runs(store: str, after: str = "", page: int = 0) -> Iterator[Run]:
    """Newest first."""
    return (i.read(Run) for i in CATALOG.query(f"{store}#runs", after=after, page=page, newest_first=True))


def add_result(store: str, result: Result) -> bool:
    return CATALOG.add(Item(f"{store}#run#{result.run}", result.garment, as_json(result), expires=_expiry()))


def get_result(store: str, run: str, garment: str) -> Result:
    if item := CATALOG.get(f"{store}#run#{run}", garment):
        return item.read(Result)
    raise NotFound("result", f"{run}/{garment}", "garment")


def change_result(store: str, run: str, garment: str, change: Callable[[Result], Result]) -> Result:
    if changed := CATALOG.change((f"{store}#run#{run}", garment), Result, change):
        return changed
    raise NotFound("result", f"{run}/{garment}", "garment")


def list_results(store: str, run: str, after: str = "", page: int = 0) -> Iterator[Result]:
    return (item.read(Result) for item in CATALOG.query(f"{store}#run#{run}", after=after, page=page))


def note_proposals(store: str, results: Iterable[Result]) -> None:
    """Each garment's latest change that asked for approval."""
    for result in results:
        CATALOG.put(Item(f"{store}#proposals", result.garment, as_json(result.run), expires=_expiry()))


def proposal_runs(store: str) -> dict[str, str]:
    return {item.sk: item.read(str) for item in CATALOG.query(f"{store}#proposals")}


def proposals(store: str) -> list[Result]:
    keys = [(f"{store}#run#{run}", garment) for garment, run in proposal_runs(store).items()]
    return [item.read(Result) for item in CATALOG.get_many(keys).values()]


def put_studied(store: str, studied: Studied) -> None:
    key = f"{studied.garment}#{studied.chart}"
    CATALOG.put(Item(f"{store}#evidence", key, as_json(studied), expires=studied.at + LIFE))


def list_studied(store: str) -> Iterator[Studied]:
    return (item.read(Studied) for item in CATALOG.query(f"{store}#evidence"))


def _expiry() -> int:
    return int(time.time()) + _KEPT
