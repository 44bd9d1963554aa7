"""easefit store: what the operator of a stack does."""

import argparse
import sys
from itertools import batched
from pathlib import Path
from urllib.parse import quote, urlencode

import msgspec

from easefit.cli.client import Client, add_url_argument
from easefit.cli.output import print_json, print_text
from easefit.errors import InputError, NotFound

_RESTORE_BYTES, _RESTORE_ITEMS = 1_000_000, 500


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    made = {}
    for action in (create, rotate, export, restore, delete):
        made[action] = actions.add_parser(action.__name__, help=action.__doc__, description=action.__doc__)
        made[action].add_argument(
            "store", metavar="STORE", help="its id: lower-case letters, digits and hyphens"
        )
        made[action].set_defaults(action=action)
        add_url_argument(made[action])
    made[create].add_argument(
        "--origin", action="append", default=[], help="a page origin, as https://shop.example"
    )
    made[rotate].add_argument("--only", choices=["publishable", "secret"], help="default: both")
    made[rotate].add_argument(
        "--grace", type=int, default=0, metavar="MINUTES", help="how long old keys last"
    )
    for action in (export, restore):
        made[action].add_argument("file", type=Path, metavar="FILE.jsonl")
    made[delete].add_argument("--yes", action="store_true", help="do not ask first")


def run(arguments: argparse.Namespace) -> None:
    arguments.action(Client(arguments.url), f"/v1/stores/{quote(arguments.store, safe='')}", arguments)


def create(client: Client, _path: str, arguments: argparse.Namespace) -> None:
    """Create a store, and print its keys."""
    print_json(client.send("POST", "/v1/stores", {"id": arguments.store, "origins": arguments.origin}))


def rotate(client: Client, path: str, arguments: argparse.Namespace) -> None:
    """Replace its keys, and print the new ones."""
    kinds = [arguments.only] if arguments.only else ["publishable", "secret"]
    print_json(client.send("POST", f"{path}/keys", {"kinds": kinds, "grace_minutes": arguments.grace}))


def export(client: Client, path: str, arguments: argparse.Namespace) -> None:
    """Write all of its data to a file. The file holds shoppers' measurements."""
    if arguments.file.is_dir():
        raise InputError("invalid_field", f"{arguments.file} is a folder. Name a file, such as shop.jsonl.")
    partial, after, count = arguments.file.with_name(f"{arguments.file.name}.part"), "", 0
    partial.touch(0o600)
    try:
        with partial.open("wb") as file:
            while after is not None:
                page = client.send("GET", f"{path}/export?{urlencode({'after': after})}")
                file.write(msgspec.json.Encoder().encode_lines(page["items"]))
                after, count = page["next"], count + len(page["items"])
        partial.replace(arguments.file)
    finally:
        partial.unlink(missing_ok=True)
    print_text(f"{count} items are in {arguments.file}.")


def restore(client: Client, path: str, arguments: argparse.Namespace) -> None:
    """Put an export's items back. What the stack holds stays as it is, and who was erased stays erased."""
    written = kept = erased = 0
    with arguments.file.open("rb") as file:
        while lines := file.readlines(_RESTORE_BYTES):
            try:
                items = msgspec.json.Decoder().decode_lines(b"".join(lines))
            except msgspec.DecodeError as error:
                raise InputError("invalid_json", f"{arguments.file} is not an export: {error}.") from None
            for batch in batched(items, _RESTORE_ITEMS, strict=False):
                counts = client.send("POST", f"{path}/restore", {"items": batch})
                written, kept = written + counts["written"], kept + counts["kept"]
                erased += counts["erased"]
    if not written + kept + erased:
        raise InputError("invalid_json", f"{arguments.file} is not an export: it is empty.")
    print_text(f"{written} items were restored; {kept} were there already or have expired.")
    if erased:
        print_text(f"{erased} items were left out, because their shoppers have been erased since the export.")


def delete(client: Client, path: str, arguments: argparse.Namespace) -> None:
    """Delete it for good, with its catalogue, shoppers and orders."""
    question = f"This cannot be undone. Type {arguments.store} to delete it: "
    if not arguments.yes and not (sys.stdin.isatty() and input(question).strip() == arguments.store):
        raise InputError("usage", "Nothing was deleted. To delete the store and all its data, add --yes.")
    if not (count := delete_all(client, path)):
        raise NotFound("store", arguments.store)
    print_text(f"Store {arguments.store} is deleted, with {count} items.")


def delete_all(client: Client, path: str) -> int:
    after, count = "", 0
    while after is not None:
        page = client.send("DELETE", f"{path}?{urlencode({'after': after})}")
        after, count = page["next"], count + page["items"]
    return count
