"""One store's part of a run: fit its charts together, and publish or ask about each change."""

import time
from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from easefit.errors import InputError, NotFound
from easefit.fit.pattern import make_pattern
from easefit.fit.usual_ease import category_of
from easefit.learning.gate import is_same_change
from easefit.learning.lines import Line
from easefit.learning.study import Study, Subject, study
from easefit.learning.summary import summary
from easefit.learning.tally import tally
from easefit.service.learning import publishing
from easefit.service.learning.news import News, news_of
from easefit.service.results.orders import OrderCounter
from easefit.service.telemetry import logger
from easefit.storage import DAY, catalog, feedback, runs
from easefit.storage.catalog import GarmentVersion
from easefit.storage.erasure import Sweep
from easefit.storage.runs import Result, Status, Studied
from easefit.storage.stores import Settings, get_store

_UNREADABLE = (InputError, NotFound, msgspec.MsgspecError)


class Job(msgspec.Struct, frozen=True, omit_defaults=True):
    """One item of the Distributed Map. It names no shopper."""

    store: str
    run: str
    requested: bool = False
    sweep: Sweep | None = None  # in place of fitting
    usage: bool = False  # in place of fitting, add up what the widget did on the days that are over


def recalibrate(job: Job) -> list[Status]:
    """A second try keeps the first one's results, and only finishes what those left undone."""
    if not (store := get_store(job.store)):
        return []
    now, news = int(time.time()), news_of(job.store, job.requested)
    counter = OrderCounter(now - store.settings.return_days * DAY)
    subjects, unread = _live_subjects(job.store, news, counter)
    studies = study(subjects, store.settings.usual_labels)
    retired = _retired(job.store, news, counter, now)
    if not get_store(job.store):  # it was deleted during the fit
        return []

    done = {result.garment for result in runs.list_results(job.store, job.run)}
    asked = {one.garment: one for one in runs.proposals(job.store)} if store.settings.approve_changes else {}
    for name in unread:
        runs.add_result(job.store, failure(job.store, job.run, name))
    # Those that are due come first, so that a run which is cut short has fewer results than it expected.
    for found in sorted(studies, key=lambda found: found.subject.name not in news.due):
        version = news.live[found.subject.name]
        if (found.learned or version.id in news.due) and version.id not in done:
            runs.add_result(
                job.store, _result(job.run, store.settings, version, found, asked.get(version.id))
            )
        if found.learned or version.id in news.with_feedback or version.id in news.unseen:
            # A change is not known to be done with until a later run finds nothing more.
            seen = 0 if found.learned and not version.pinned else version.version
            runs.put_studied(job.store, _studied(found, version.chart, seen, now))
    for studied in retired:
        runs.put_studied(job.store, studied)
    counter.save(job.store, now)
    return _finish(job)


def failure(store: str, run: str, garment: str) -> Result:
    logger.error("Not recalibrated", extra={"store": store, "run": run, "garment": garment})
    told = "Its feedback could not be read or fitted. The next run will try again."
    return Result(run=run, garment=garment, status="failed", summary=told)


def _live_subjects(store: str, news: News, counter: OrderCounter) -> tuple[list[Subject], list[str]]:
    """Those that could be read, and the names of the rest. One garment's damaged lines spare the others."""
    fits = {product.id: fit for product in catalog.list_products(store) if (fit := product.fit)}
    subjects, unread = [], []
    for name, version in news.live.items():
        if version.garment:
            orders = feedback.orders_of(store, name, version.chart) if name in news.with_feedback else ()
            try:
                subjects.append(_subject(version, orders, counter)._replace(products=fits))
            except _UNREADABLE:
                unread.append(name)
    return subjects, unread


def _retired(store: str, news: News, counter: OrderCounter, now: int) -> list[Studied]:
    """A chart that is no longer live is only counted, for the holdout and the results."""
    counted = []
    for chart, has_news in news.retired.items():
        orders = feedback.orders_of(store, chart.garment, chart.chart)
        try:
            subject = _subject(catalog.get_garment(store, chart.garment, chart.version), orders, counter)
        except _UNREADABLE:
            logger.error(
                "Not counted", extra={"store": store, "garment": chart.garment, "chart": chart.chart}
            )
            continue
        if has_news:
            counted.append(_studied(Study(subject), chart.chart, news.live[chart.garment].version, now))
    return counted


def _subject(
    version: GarmentVersion, orders: Iterable[tuple[str, list[Line]]], counter: OrderCounter
) -> Subject:
    assert version.garment, "feedback is taken only on a garment"
    pattern = make_pattern(version.garment)
    return Subject(
        version.id, pattern, version.learned, tally(orders, pattern, counter.closed_before, counter.add)
    )


def _studied(found: Study, chart: str, version: int, at: int) -> Studied:
    name, category = found.subject.name, category_of(found.subject.pattern.garment)
    return Studied(
        garment=name, chart=chart, category=category, version=version, at=at, evidence=found.evidence
    )


def _result(
    run: str, settings: Settings, version: GarmentVersion, found: Study, earlier: Result | None
) -> Result:
    """`earlier` is the garment's last change that asked for approval."""
    result = Result(
        run=run,
        garment=version.id,
        status="unchanged",
        summary=summary(found),
        version=version.version,
        before=version.learned,
        after=found.learned,
        shifts=found.shifts,
        weights=found.weights,
        changes_size=found.impact,
        counts=found.subject.tally.counts,
    )
    if found.learned is None:
        return result
    if version.pinned:
        return replace(result, status="pinned")
    if not settings.approve_changes:
        return replace(result, status="publishing")
    # The merchant is not asked the same thing twice.
    if (
        earlier
        and earlier.after
        and earlier.status in ("waiting", "rejected")
        and earlier.version == version.version
        and is_same_change(found.subject.pattern, earlier.after, found.learned)
    ):
        fate = "still waits for approval" if earlier.status == "waiting" else "was rejected"
        return replace(result, summary=f"{result.summary} The same change from run {earlier.run} {fate}.")
    return replace(result, status="waiting")


def _finish(job: Job) -> list[Status]:
    results = [
        publishing.publish(job.store, result) if result.status == "publishing" else result
        for result in list(runs.list_results(job.store, job.run))
    ]
    publishing.ask(job.store, [result for result in results if result.status == "waiting"])
    return [result.status for result in results if result.status != "failed"]
