"""Brings the template up on this machine."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from http import HTTPStatus
from pathlib import Path
from threading import Event, Thread
from typing import Self

from werkzeug import Request, Response

from easefit.errors import invalid_field
from easefit.local import demo
from easefit.local.buckets import UPLOADS, Buckets, receive_upload
from easefit.local.functions import Functions
from easefit.local.gateway import Gateway
from easefit.local.machine import Machine
from easefit.local.serving import Server
from easefit.local.template import Template
from easefit.service.results.usage import USAGE, add_up_days
from easefit.service.telemetry import log_failure
from easefit.storage import DAY
from easefit.storage.clients import STAND_INS
from easefit.storage.machine import start_machine
from easefit.storage.runs import list_runs
from easefit.storage.scans import shorten_scans
from easefit.storage.sqlite import Database
from easefit.storage.stores import all_stores

_SCAN_GRACE = 60  # seconds after a start, in which a phone can send a photo that the stop interrupted


class LocalStack(ExitStack):
    """It takes the place of AWS for the whole process, so a process runs only one."""

    def __init__(self, data: Path, port: int = 0, demo_history: bool = False) -> None:
        super().__init__()
        self._data, self._port, self._demo_history = data, port, demo_history
        self.template = Template()
        self.functions = Functions(self.template)
        self._gateway = Gateway(self.template, self.functions)

    def __enter__(self) -> Self:
        try:
            self._start_services()
            self.callback(self.functions.close)
            demo.seed(self._data, self._demo_history)
            server = Server(self._port, self._answer)
            self.url = os.environ["UPLOAD_ORIGIN"] = server.url
            self.enter_context(server)
        except BaseException:
            self.close()
            raise
        return self

    def _start_services(self) -> None:
        database = self.enter_context(closing(self._open_database()))
        database.back_tables()
        self.callback(_logging_failure, database.compact)
        machine = self.enter_context(closing(Machine(self._data, self.functions)))
        STAND_INS.update(s3=Buckets(), stepfunctions=machine)
        # Take up what the last stop interrupted. A scan's item lives for a day.
        _logging_failure(lambda: shorten_scans(database.keys_expiring(DAY), _SCAN_GRACE))
        for store in all_stores():
            _logging_failure(partial(add_up_days, store.id))
            for run in list_runs(store.id):
                if run.finished is None:
                    start_machine(store.id, run.id)
        self.callback(USAGE.flush)
        self._every(2, USAGE.flush)
        self._every(60, database.delete_expired)
        self._every(3600, database.compact)
        self._every(DAY, lambda: machine.start_execution(input="{}"))

    def _open_database(self) -> Database:
        self._data.mkdir(parents=True, exist_ok=True, mode=0o700)
        try:
            # The system releases this lock when the process ends, however it ends.
            lock = self.enter_context(closing(sqlite3.connect(self._data / "serve.lock", timeout=1)))
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            return Database(self._data)
        except sqlite3.DatabaseError as error:
            hint = " Another `easefit serve` is using it." if error.sqlite_errorname == "SQLITE_BUSY" else ""
            raise invalid_field("--data", f"{self._data} cannot be opened ({error}).{hint}") from None

    def _answer(self, request: Request) -> Response:
        if request.path == UPLOADS:
            return receive_upload(request, self.functions)
        if request.path in demo.PAGES:
            return demo.PAGES[request.path](request, self._data)
        response = self._gateway(request)
        is_refused_restore = request.path == demo.RESTORE and response.status_code == HTTPStatus.CONFLICT
        if is_refused_restore and demo.remove_if_untouched(self._data):
            return self._gateway(request)
        return response

    def _every(self, seconds: float, job: Callable[[], object]) -> None:
        stopped = Event()

        def repeat() -> None:
            while not stopped.wait(seconds):
                _logging_failure(job)

        Thread(target=repeat, daemon=True).start()
        self.callback(stopped.set)


def _logging_failure(job: Callable[[], object]) -> None:
    """Housekeeping can fail on a full disk, and the stack still answers reads."""
    try:
        job()
    except sqlite3.OperationalError as error:
        log_failure(error)
