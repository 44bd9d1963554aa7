"""easefit serve"""

import argparse
import signal
import threading
from pathlib import Path

from easefit.local.demo import demo_keys
from easefit.local.stack import LocalStack

_REQUEST = '{"product": "jacket-a", "body": {"bust": 84.4, "waist": 73.5, "shoulder": 39.3, "height": 169}}'


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8000, help="0 takes any free one (default: %(default)s)")
    parser.add_argument(
        "--data", type=Path, default=Path(".easefit"), metavar="DIR", help="default: %(default)s"
    )
    parser.add_argument(
        "--no-demo-history", action="store_true", help="give a new folder's demo store no simulated trade"
    )


def run(arguments: argparse.Namespace) -> None:
    stopped = threading.Event()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: stopped.set())
    with LocalStack(arguments.data, arguments.port, not arguments.no_demo_history) as stack:
        lines = [
            f"easefit is running at {stack.url}, with its data in {arguments.data}.\n",
            f"  Console    {stack.url}/web/console/index.html (sign in with a store's secret key)",
        ]
        keys = demo_keys(arguments.data)
        if publishable := keys["publishable_key"]:
            lines += [
                f"  Demo shop  {stack.url}/\n",
                f"export EASEFIT_URL={stack.url}",
                f"export PUBLISHABLE_KEY={publishable}",
                f"export EASEFIT_KEY={keys['secret_key'] or 'not-known-since-it-was-rotated-or-restored'}\n",
                f"curl -s {stack.url}/v1/recommendations -H 'Authorization: Bearer {publishable}'"
                f" -d '{_REQUEST}'",
            ]
        print(*lines, "", sep="\n", flush=True)
        stopped.wait()
