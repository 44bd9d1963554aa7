"""Stands in for Step Functions: takes the steps of `infra/recalibration.asl.json`, one run at a time.

`tests/production/test_machine.py` runs both, and fails if their steps differ.
The jobs run in a worker process, because fitting would otherwise hold the interpreter lock against requests.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from threading import Event, Thread

from easefit.local.buckets import Buckets
from easefit.local.functions import Functions
from easefit.local.template import Template
from easefit.service.telemetry import Failed
from easefit.storage.clients import STAND_INS
from easefit.storage.files import BATCHES
from easefit.storage.sqlite import Database

_FUNCTION = "RecalibrateFunction"
_WORKER_TRIES = 3  # as often as the definition tries a job whose process dies


class Machine:
    def __init__(self, data: Path, functions: Functions) -> None:
        self._data, self._functions = data, functions
        self._queue, self._closed = ThreadPoolExecutor(1, "machine"), Event()
        self._latest: dict[str, Future[None]] = {}  # by input

    def start_execution(self, input: str, **_: object) -> None:
        if input not in self._latest or self._latest[input].done():
            self._latest[input] = self._queue.submit(self._execute, input)

    def close(self) -> None:
        """A run that is cut short stays unfinished, and the next start takes it up again."""
        self._closed.set()
        self._queue.shutdown(cancel_futures=True)

    def _execute(self, input: str) -> None:
        event = {"input": json.loads(input), "started": datetime.now(UTC).isoformat()}
        broken = False
        try:
            listed = self._functions.invoke(_FUNCTION, event | {"step": "list"})
            jobs = BATCHES.read(listed["key"]) or b"[]"
            for _ in range(_WORKER_TRIES):
                if not listed["jobs"] or self._closed.is_set() or self._run_worker(jobs):
                    break
        except Failed, OSError:
            broken = True
        if not self._closed.is_set():
            self._functions.succeeds(_FUNCTION, event | {"step": "report", "broken": broken})

    def _run_worker(self, jobs: bytes) -> bool:
        """Whether the worker reached the end of its jobs. A job can safely be repeated."""
        command = [sys.executable, "-P", "-m", __name__, str(self._data)]
        worker = subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True)
        with suppress(BrokenPipeError), worker:  # the pipe is broken if the worker has died already
            assert worker.stdin
            worker.stdin.write(jobs + b"\n")
            worker.stdin.flush()
            while worker.poll() is None and not self._closed.wait(0.05):
                pass
        return worker.returncode == 0


class _WorkerDatabase(Database):
    def write(self, statement: str, *rows: Sequence[object]) -> bool:
        """It pauses after each write, or a sweep's many commits would keep requests from the file's lock."""
        began = time.monotonic()
        changed = super().write(statement, *rows)
        time.sleep(time.monotonic() - began)
        return changed


def fit_each(functions: Functions, jobs: bytes) -> None:
    """A job that fails leaves no result, and the report marks it as failed."""
    for job in json.loads(jobs):
        functions.succeeds(_FUNCTION, {"step": "fit", "job": job})


def _work(data: Path) -> None:
    def exit_with_parent() -> None:
        os.read(sys.stdin.fileno(), 1)  # it returns when the pipe closes, even if the parent is killed
        os._exit(1)

    jobs, functions = sys.stdin.buffer.readline(), Functions(Template())
    Thread(target=exit_with_parent, daemon=True).start()
    _WorkerDatabase(data).back_tables()
    STAND_INS["s3"] = Buckets()  # it is empty, as a photo lasts only as long as its upload's request
    fit_each(functions, jobs)


if __name__ == "__main__":
    _work(Path(sys.argv[1]))
