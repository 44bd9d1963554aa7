"""easefit check: takes a throwaway store through every part of a stack, and says where a failure lies."""

import argparse
import secrets
import time
from collections.abc import Callable
from typing import NamedTuple

from easefit.cli.client import Refused, add_url_argument
from easefit.cli.output import print_text
from easefit.cli.rehearsal import Failure, Rehearsal
from easefit.errors import InputError


class Step(NamedTuple):
    name: str
    run: Callable[[Rehearsal], str]
    needs: str  # the step that must have passed
    function: str  # the template's function that answers it


STEPS = [
    Step("store", Rehearsal.create_store, "", "StoresFunction"),
    Step("chart", Rehearsal.import_chart, "store", "CatalogFunction"),
    Step("recommendation", Rehearsal.recommend, "chart", "ScoreFunction"),
    Step("preflight", Rehearsal.preflight, "recommendation", "ScoreFunction"),
    Step("widget", Rehearsal.fetch_widget, "store", "WebFunction"),
    Step("upload", Rehearsal.upload, "store", "ShoppersFunction"),
    Step("scan", Rehearsal.await_scan, "upload", "ShoppersFunction"),
    Step("feedback", Rehearsal.send_feedback, "chart", "FeedbackFunction"),
    Step("recalibration", Rehearsal.recalibrate, "feedback", "FeedbackFunction"),
    Step("erasure", Rehearsal.erase, "feedback", "FeedbackFunction and ShoppersFunction"),
]
REMOVAL = Step("removal", Rehearsal.delete_store, "", "BackupFunction")
_WRONG_SERVER = (
    "the address is not an easefit stack of this release, or a proxy answers in its place.",
    "--url and the stack's ApiUrl output",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_url_argument(parser)
    parser.add_argument(
        "--wait", type=int, default=120, metavar="SECONDS", help="for a scan or a run (default: %(default)s)"
    )


def run(arguments: argparse.Namespace) -> int:
    rehearsal = Rehearsal(arguments.url, f"check-{secrets.token_hex(4)}", arguments.wait)
    passed = {""}
    try:
        for step in STEPS:
            if step.needs not in passed:
                _report("skipped", step, f'it needs "{step.needs}"')
            elif _attempt(step, rehearsal):
                passed.add(step.name)
    finally:  # also after Ctrl-C
        if not rehearsal.may_exist:
            _report("skipped", REMOVAL, "no store was made")
        elif _attempt(REMOVAL, rehearsal):
            passed.add(REMOVAL.name)
        else:
            print_text(
                f"To remove it later: easefit store delete {rehearsal.store} --yes --url {arguments.url}"
            )
    return int(any(step.name not in passed for step in (*STEPS, REMOVAL)))


def _attempt(step: Step, rehearsal: Rehearsal) -> bool:
    began = time.monotonic()
    try:
        seen = step.run(rehearsal)
    except Failure as failure:
        _report("FAILED", step, f"{failure.seen} Likely cause: {failure.cause} Look at {failure.where}.")
    except InputError as error:
        cause, where = _diagnosis(error, step.function)
        _report("FAILED", step, f"{error.message} Likely cause: {cause} Look at {where}.")
    except KeyError, IndexError, TypeError:
        cause, where = _WRONG_SERVER
        _report("FAILED", step, f"The answer is not as expected. Likely cause: {cause} Look at {where}.")
    else:
        _report("ok", step, f"{seen} ({time.monotonic() - began:.1f} s)")
        return True
    return False


def _diagnosis(error: InputError, function: str) -> tuple[str, str]:
    """API Gateway's own refusals have the code "unavailable", whatever their status."""
    status = error.status if isinstance(error, Refused) else None
    log = f"{function} in the FunctionLogs group"
    if error.code == "not_easefit":
        return _WRONG_SERVER
    if error.code == "unauthorized" and status is None:
        return "this machine has no AWS credentials or region.", "`aws sts get-caller-identity`"
    if error.code == "internal":
        return (
            "the function's role lacks a right, or a table or bucket is missing.",
            f'"Failed" lines of {log}',
        )
    if error.code != "unavailable":
        return "the stack runs another release than this command.", log
    if not status:
        return "the address is wrong, or the stack is not running.", "--url and the stack's ApiUrl output"
    if status in (401, 403):
        return "your AWS credentials are another account's, or lack execute-api:Invoke.", "their IAM policy"
    if status < 429:
        return "the address is not the API's, or the stack lacks this route.", "the stack's ApiUrl output"
    if status == 429:
        return "API Gateway is throttling the route.", "RouteSettings in template.yaml"
    cause = "the function cannot start or timed out, or Lambda or DynamoDB is throttling it."
    return cause, f"{log}, and the dashboard's throttles"


def _report(outcome: str, step: Step, text: str) -> None:
    print_text(f"{outcome:8}{step.name:16}{text}")
