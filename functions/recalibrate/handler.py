"""The steps of the recalibration state machine."""

from collections import Counter
from typing import Any

import msgspec

from easefit.service.learning import batch
from easefit.service.learning.batch import Batch
from easefit.service.learning.recalibration import Job, recalibrate
from easefit.service.results.usage import add_up_days
from easefit.service.telemetry import count, redact_errors
from easefit.storage.erasure import run_sweep


@redact_errors
def handler(event: dict[str, Any], _context: object) -> dict[str, Any]:
    if event["step"] == "fit":
        job = msgspec.convert(event["job"], Job)
        if job.sweep:
            run_sweep(job.store, job.sweep)
        elif job.usage:
            add_up_days(job.store)
        else:
            for status, garments in Counter(recalibrate(job)).items():
                count("Recalibrations", garments, Outcome=status)
        return {}
    own = msgspec.convert(event["input"], Batch).named(event["started"])
    if event["step"] == "list":
        key, jobs = batch.list_jobs(own)
        return {"key": key, "jobs": jobs}
    failed, alarming = batch.close(own, broken=event["broken"])
    if failed:
        count("Recalibrations", failed, Outcome="failed")
    return {"failed": failed, "alarming": alarming}
