"""Logs and metrics. They carry codes and counts: never a key, an answer, a photo or a body's id."""

import traceback
from collections.abc import Callable
from functools import wraps
from typing import Any

from aws_lambda_powertools import Logger, single_metric
from aws_lambda_powertools.metrics import MetricUnit

from easefit.storage.clients import is_transient

type Handler[T] = Callable[[dict[str, Any], object], T]
NAMESPACE = "easefit"

logger = Logger(service=NAMESPACE)


class Failed(Exception):
    """Replaces an exception whose message must not reach a log."""


class Busy(Failed):
    """A transient failure. The state machine retries it by this name."""


def count(name: str, value: int = 1, **dimensions: str) -> None:
    with single_metric(name, MetricUnit.Count, value, namespace=NAMESPACE, default_dimensions=dimensions):
        pass


def log_failure(error: Exception, **context: object) -> None:
    """Logs an exception's type and place, but not its message, which may quote a measurement or a key."""
    where = [f"{frame.filename}:{frame.lineno}" for frame in traceback.extract_tb(error.__traceback__)]
    logger.error("Failed", extra={"error": type(error).__name__, "where": where, **context})


def redact_errors[T](handler: Handler[T]) -> Handler[T]:
    """Replaces an exception with its type alone, because Lambda logs the message of whatever is raised."""

    @wraps(handler)
    def guarded(event: dict[str, Any], context: object) -> T:
        try:
            return handler(event, context)
        except Exception as error:
            log_failure(error)
            raise (Busy if is_transient(error) else Failed)(type(error).__name__) from None

    return guarded
