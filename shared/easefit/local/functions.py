"""The template's functions, run in this process as Lambda would run them."""

import importlib.util
import json
import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar
from threading import Lock
from typing import Any

from easefit.home import HOME
from easefit.local.template import Template

type Event = dict[str, Any]
RUNNING: ContextVar[str | None] = ContextVar("function", default=None)


class Functions:
    def __init__(self, template: Template) -> None:
        self._template = template
        self._specs = dict(template.resources("AWS::Serverless::Function"))
        self._handlers: dict[str, Callable[[Event, object], Any]] = {}
        self._loading = Lock()
        self._events = ThreadPoolExecutor(2, "event")
        for spec in (template.resolve(template.source["Globals"]["Function"]), *self._specs.values()):
            os.environ.update(spec.get("Environment", {}).get("Variables", {}))

    def handler(self, name: str) -> Any:
        with self._loading:
            if name not in self._handlers:
                path = HOME / self._specs[name]["CodeUri"] / "handler.py"
                spec = importlib.util.spec_from_file_location(f"{path.parent.name}_handler", path)
                assert spec and spec.loader
                module = importlib.util.module_from_spec(spec)
                spec.loader.exec_module(module)
                self._handlers[name] = module.handler
            return self._handlers[name]

    def invoke(self, name: str, event: Event) -> Any:
        running = RUNNING.set(name)
        try:
            return self.handler(name)(event, None)
        finally:
            RUNNING.reset(running)

    def invoke_later(self, name: str, event: Event) -> Future[bool]:
        return self._events.submit(self._with_retries, name, event)

    def close(self) -> None:
        self._events.shutdown()

    def _with_retries(self, name: str, event: Event) -> bool:
        """Lambda's asynchronous invocation, less its waits: retries, then the failure queue's reader."""
        settings = self._specs[name]["EventInvokeConfig"]
        if self.succeeds(name, event, 1 + settings["MaximumRetryAttempts"]):
            return True
        queue = settings["DestinationConfig"]["OnFailure"]["Destination"]
        message = {"Records": [{"body": json.dumps({"requestPayload": event})}]}
        (reader,) = [reader for reader, source in self._template.events("SQS") if source["Queue"] == queue]
        return self.succeeds(reader, message, 3)

    def succeeds(self, name: str, event: Event, tries: int = 1) -> bool:
        for _ in range(tries):
            try:
                self.invoke(name, event)
            except Exception:  # the handler has logged it
                continue
            return True
        return False
