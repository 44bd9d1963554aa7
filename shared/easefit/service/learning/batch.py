"""The state machine's first and last steps: list the work into S3, and close each store's run."""

import time
from contextlib import suppress
from datetime import datetime
from functools import partial

import msgspec
from msgspec.structs import replace

from easefit.errors import NotFound
from easefit.service.learning.news import news_of
from easefit.service.learning.recalibration import Job, failure
from easefit.service.learning.runs import results_of, run_id
from easefit.service.results import usage
from easefit.service.telemetry import logger
from easefit.storage import runs
from easefit.storage.erasure import pending_sweeps
from easefit.storage.machine import read_jobs, write_jobs
from easefit.storage.runs import Run, Status
from easefit.storage.stores import all_stores, get_store

_TOLERATED = 0.2  # the share of garments that may fail without raising the alarm


class Batch(msgspec.Struct, frozen=True):
    """An execution's input. The schedule names neither, and so takes up every store."""

    store: str = ""
    run: str = ""

    def named(self, started: str) -> Batch:
        return replace(self, run=self.run or run_id(datetime.fromisoformat(started)))


def list_jobs(batch: Batch) -> tuple[str, int]:
    """Returns the list's key in S3 and its length. A scheduled run skips the stores that have no news."""
    jobs: list[Job] = []
    for store in [batch.store] if batch.store else [store.id for store in all_stores()]:
        if batch.store:  # first, so that a request after this moment gets a run that will see its feedback
            runs.change_run(store, batch.run, _begun)
        sweeps = pending_sweeps(store)
        own, due = [Job(store, batch.run, sweep=sweep) for sweep in sweeps], 0
        if "redaction" not in sweeps and (news := news_of(store, bool(batch.store))).any:
            own.append(Job(store, batch.run, requested=bool(batch.store)))
            due = len(news.due)
        if own and not batch.store:
            runs.add_run(
                store, Run(id=batch.run, status="running", trigger="schedule", started=int(time.time()))
            )
        if own:
            runs.change_run(store, batch.run, partial(replace, garments=due))
        jobs += own
        if not batch.store and usage.has_days_to_add_up(store):
            jobs.append(Job(store, batch.run, usage=True))
    return write_jobs(batch.store, batch.run, msgspec.json.encode(jobs)), len(jobs)


def close(batch: Batch, broken: bool) -> tuple[int, bool]:
    """How many garments failed, and whether that is too many. One that left no result has failed."""
    jobs = msgspec.json.decode(read_jobs(batch.store, batch.run), type=list[Job])
    failed = garments = 0
    for store in {batch.store} if batch.store else {job.store for job in jobs}:
        if not get_store(store):  # it was deleted during the run
            continue
        done = {result.garment for result in runs.list_results(store, batch.run)}
        with suppress(NotFound):  # an execution that the operator started for one store has no record
            if len(done) < runs.get_run(store, batch.run).garments:
                for garment in news_of(store, bool(batch.store)).due - done:
                    runs.add_result(store, failure(store, batch.run, garment))
        results = results_of(store, batch.run)
        runs.change_run(store, batch.run, partial(_ended, results=results, broken=broken))
        failed += results.get("failed", 0) + results.get("publishing", 0)
        garments += sum(results.values())
    unswept = [job for job in jobs if job.sweep and job.sweep in pending_sweeps(job.store)]
    for job in unswept:
        logger.error("Not swept", extra={"store": job.store, "run": batch.run, "sweep": job.sweep})
    return failed, broken or bool(unswept) or failed > _TOLERATED * garments


def _begun(run: Run) -> Run:
    return replace(run, status="running") if run.status == "queued" else run


def _ended(run: Run, results: dict[Status, int], broken: bool) -> Run:
    garments = max(run.garments, sum(results.values()))
    return replace(
        run,
        status="failed" if broken else "finished",
        finished=int(time.time()),
        garments=garments,
        results=results,
    )
