"""easefit import: a catalogue of products and their charts, in batches that fit the API."""

import argparse
from collections.abc import Iterator
from typing import Any

import msgspec
from tqdm import tqdm

from easefit.cli.catalogue_files import Catalogue, add_catalogue_arguments, load_catalogue, unmapped_lines
from easefit.cli.client import Client, add_key_arguments, store_client
from easefit.cli.output import print_json, print_text, warn
from easefit.service.catalogue.imports import MAX_CHARTS, MAX_PRODUCTS, ImportResult
from easefit.service.catalogue.product_imports import Change
from easefit.service.catalogue.product_lists import ListedProduct, gathered, unmapped_groups
from easefit.storage.catalog import Unmapped
from easefit.storage.listings import Rules

_BATCH_BYTES = 2_800_000
_VARIANT_BYTES = 1000  # each variant costs the server a write, so it counts as this much of a batch
_CHANGES: tuple[Change, ...] = ("created", "updated", "unchanged")
_REFUSAL = "Nothing was imported."


class Summary(msgspec.Struct):
    """`products` counts those in the file, and `mapped` those of them that have a chart."""

    products: int
    mapped: int
    unmapped: list[Unmapped]
    charts: int
    changes: dict[str, dict[str, int]]
    kept: int
    kept_examples: list[str]
    removed: int
    dry_run: bool


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_catalogue_arguments(parser)
    parser.add_argument("--dry-run", action="store_true", help="say what would change, and change nothing")
    parser.add_argument("--overwrite", action="store_true", help="also replace what was set by hand")
    parser.add_argument("--json", action="store_true")
    add_key_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    if arguments.dry_run and not arguments.key:
        warn("With no key, the dry run is against an empty store.")
        summary = _alone(load_catalogue(arguments, _REFUSAL))
    else:
        client = store_client(arguments)
        rules = msgspec.convert(client.send("GET", "/v1/rules"), Rules)
        catalogue = load_catalogue(arguments, _REFUSAL, _stored_garments(client), rules)
        summary = _send(client, catalogue, {"dry_run": arguments.dry_run, "overwrite": arguments.overwrite})
        if catalogue.rules != rules and not arguments.dry_run:
            client.send("PUT", "/v1/rules", catalogue.rules)
    if arguments.json:
        print_json(summary)
    else:
        _show(summary)


def _alone(catalogue: Catalogue) -> Summary:
    mapped, charts = len(catalogue.products), len(catalogue.files)
    groups = unmapped_groups(one for one in catalogue.listed if not one.garment)
    changes = {
        part: dict.fromkeys(_CHANGES, 0) | {"created": count}
        for part, count in (("charts", charts), ("products", mapped))
    }
    return Summary(len(catalogue.listed), mapped, groups, charts, changes, 0, [], 0, dry_run=True)


def _send(client: Client, catalogue: Catalogue, options: dict[str, bool]) -> Summary:
    results: list[ImportResult] = []
    with tqdm(total=len(catalogue.files) + len(catalogue.listed), unit=" items", disable=None) as progress:
        for part, things, most in (
            ("charts", catalogue.files, MAX_CHARTS),
            ("listed", catalogue.listed, MAX_PRODUCTS),
        ):
            for batch in _batches(things, most):
                planned = sorted({one.garment for one in batch if one.garment}) if part == "listed" else []
                done = client.send("POST", "/v1/imports", {part: batch, "planned": planned} | options)
                results.append(msgspec.convert(done, ImportResult))
                progress.update(len(batch))
    charts = [chart for result in results for chart in result.charts]
    warn(*(note for chart in charts for note in chart.notes if note not in catalogue.notes))
    changes = {
        "charts": {change: sum(chart.change == change for chart in charts) for change in _CHANGES},
        "products": {change: sum(result.products[change] for result in results) for change in _CHANGES},
    }
    return Summary(
        products=len(catalogue.listed),
        mapped=sum(changes["products"].values()),
        unmapped=gathered(group for result in results for group in result.unmapped_groups),
        charts=len(charts),
        changes={part: {str(change): n for change, n in counts.items()} for part, counts in changes.items()},
        kept=sum(result.kept for result in results),
        kept_examples=[name for result in results for name in result.kept_examples][:5],
        removed=sum(result.removed for result in results),
        dry_run=options["dry_run"],
    )


def _show(summary: Summary) -> None:
    for part, counts in summary.changes.items():
        print_text(
            f"{part.capitalize()}: " + ", ".join(f"{count} {change}" for change, count in counts.items())
        )
    if summary.kept:
        print_text(
            f"Products that keep what was set by hand: {summary.kept} ({', '.join(summary.kept_examples)})."
        )
        print_text("To replace that too, add --overwrite.")
    if summary.removed:
        print_text(f"Products that were removed in the console, and stay removed: {summary.removed}.")
    for line in unmapped_lines(summary.unmapped):
        print_text(line)
    if summary.dry_run:
        print_text("This was a dry run: nothing was changed.")


def _stored_garments(client: Client) -> set[str]:
    names, after = set(), ""
    while after is not None:
        page = client.send("GET", f"/v1/garments?limit=1000&after={after}")
        names |= {garment["id"] for garment in page["items"]}
        after = page["next"]
    return names


def _batches(things: list[Any], most: int) -> Iterator[list[Any]]:
    batch: list[Any] = []
    room = _BATCH_BYTES
    for thing in things:
        size = len(msgspec.json.encode(thing)) + 70  # with its comma and its garment in `planned`
        if isinstance(thing, ListedProduct) and thing.listing:
            size += _VARIANT_BYTES * len(thing.listing.variants)
        if batch and (len(batch) == most or size > room):
            yield batch
            batch, room = [], _BATCH_BYTES
        batch.append(thing)
        room -= size
    if batch:
        yield batch
