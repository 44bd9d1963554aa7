"""A batch of size charts and products. It is checked whole before any of it is written."""

import io
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice, takewhile
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta
from msgspec.structs import asdict, replace

from easefit.charts.options import ChartOptions
from easefit.charts.reader import read_chart
from easefit.errors import Fault, Faults, InputError, NotFound, fault_of
from easefit.fit.garment import Garment
from easefit.records.listings import Listing
from easefit.records.products import read_products
from easefit.service.catalogue import edits, garments, products
from easefit.service.catalogue.chart_files import ChartFile, DescribedCharts, charts_of_page
from easefit.service.catalogue.matching import index_of
from easefit.service.catalogue.product_lists import (
    ChartSources,
    ListedProduct,
    ProductList,
    Unmapped,
    by_name,
    resolve,
    unmapped_groups,
)
from easefit.service.catalogue.rules import Chooser
from easefit.service.ids import require_reachable
from easefit.storage import catalog, listings
from easefit.storage.catalog import GarmentId, GarmentVersion, NamedProduct
from easefit.storage.listings import StoredListing

MAX_CHARTS, MAX_PRODUCTS, MAX_LISTED = 25, 1000, 5000
_MOST_NAMED = 20
_MOST_UNZIPPED = 10_000_000
_GZIP = b"\x1f\x8b"
_LISTINGS_AT_ONCE = 100
_OVERWRITE = "To take the file as it is, import it with `overwrite`."
Change = Literal["created", "updated", "unchanged"]


class ProductFile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A list of products and their garments, or a platform's export, in base64. It may be gzipped."""

    data: bytes
    file: Annotated[str, Meta(max_length=300)] = "products"


class ImportRequest(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    charts: Annotated[list[ChartFile], Meta(max_length=MAX_CHARTS)] = []
    page: Annotated[ChartFile, Meta(description="Each of its charts is named for its title.")] | None = None
    products: Annotated[list[NamedProduct], Meta(max_length=MAX_PRODUCTS)] = []
    listed: Annotated[list[ListedProduct], Meta(max_length=MAX_PRODUCTS)] = []
    product_file: ProductFile | None = None
    dry_run: bool = False
    overwrite: Annotated[bool, Meta(description="Replace what was set by hand, too.")] = False
    by_hand: Annotated[bool, Meta(description="Later imports must leave these `products` alone.")] = False
    planned: Annotated[
        list[GarmentId], Meta(max_length=MAX_PRODUCTS, description="In a dry run, earlier batches' garments.")
    ] = []


class ImportedChart(msgspec.Struct, frozen=True):
    id: str
    change: Change
    garment: Garment
    notes: list[str]


class ImportResult(msgspec.Struct, frozen=True):
    """`kept` counts the products in which something set by hand differs from the import, and stays."""

    dry_run: bool
    charts: list[ImportedChart]
    products: dict[Change, int]
    unmapped: int  # the file's products that have no chart
    kept: int
    kept_examples: list[str]
    unmapped_groups: list[Unmapped]
    notes: Annotated[list[str], Meta(description="Of charts in descriptions that could not be used.")]


class Reading(NamedTuple):
    garment: Garment  # the file's, with what was set by hand
    notes: list[str]
    file: Garment


def run_import(store: str, request: ImportRequest, updated: int = 0) -> ImportResult:
    """`updated` is when the platform changed the listed products, where a webhook says so."""
    if request.page:
        request = replace(request, charts=request.charts + charts_of_page(request.page))
    listed, notes = ProductList(request.listed, []), []
    if request.product_file:
        sources = stored_sources(store, {chart.id for chart in request.charts}, ChartOptions())
        listed = _listed(request.product_file, sources)
        listed.products.extend(request.listed)
        request = replace(request, charts=request.charts + new_charts(store, sources.described))
        notes = sources.described.unread[:_MOST_NAMED]
    names = {chart.id for chart in request.charts}
    names |= {product.garment for product in (*request.products, *request.listed) if product.garment}
    stored = catalog.live_versions(store, names)
    imported = catalog.last_imported(store, (chart.id for chart in request.charts))
    faults = _repeats("charts", [chart.id for chart in request.charts])
    faults += _repeats("products", [product.id for product in request.products])

    def read(chart: ChartFile, live: GarmentVersion | None) -> Reading:
        earlier = _earlier_garments(store, live) if live else ()
        return read_file(chart, live, imported.get(chart.id), request.overwrite, earlier)

    def write(chart: ChartFile, live: GarmentVersion) -> GarmentVersion:
        """A garment that was edited while the batch was being checked is merged with its file again."""
        reading = (
            readings[chart.id] if live == stored.get(chart.id) or not live.garment else read(chart, live)
        )
        return edits.edited(live, reading.garment)

    readings: dict[str, Reading] = {}
    for at, chart in enumerate(request.charts):
        try:
            readings[chart.id] = read(chart, stored.get(chart.id))
        except InputError as error:
            faults.append(fault_of(error, "charts", at))
    known = {chart.id for chart in request.charts} | {name for name, live in stored.items() if live.garment}
    known |= set(request.planned if request.dry_run else ())
    for part, sent in (("products", request.products), ("listed", request.listed)):
        for at, product in enumerate(sent):
            try:
                require_reachable(product.id, "id")
                if product.garment and product.garment not in known:
                    raise NotFound("garment", product.garment)
            except InputError as error:
                faults.append(fault_of(error, part, at))
    if faults := faults + listed.faults:
        raise Faults(faults)

    charts = [
        ImportedChart(
            name, _change(stored[name].garment if name in stored else None, garment), garment, notes
        )
        for name, (garment, notes, _) in readings.items()
    ]
    if not request.dry_run:
        for chart, outcome in zip(request.charts, charts, strict=True):
            if outcome.change != "unchanged":
                catalog.change_garment(store, chart.id, partial(write, chart))
        catalog.put_imported(store, {n: r.file for n, r in readings.items() if r.file != imported.get(n)})
    counts, kept, unmapped = _import_products(store, listed.products, request, updated)
    groups = unmapped_groups(unmapped)
    return ImportResult(
        request.dry_run, charts, counts, len(unmapped), len(kept), kept[:_MOST_NAMED], groups, notes
    )


def _import_products(
    store: str, listed: list[ListedProduct], request: ImportRequest, updated: int
) -> tuple[dict[Change, int], list[str], list[ListedProduct]]:
    """The counts of changes, the products that keep something set by hand, and those with no chart."""
    given = {one.id: one for one in (*listed, *(ListedProduct(**asdict(p)) for p in request.products))}
    held, held_listings = catalog.get_products(store, given), listings.get_listings(store, given)
    counts: dict[Change, int] = {"created": 0, "updated": 0, "unchanged": 0}
    changed, kept, unmapped, new_listings = [], [], [], {}
    for name, one in given.items():
        before, old = held.get(name), held_listings.get(name, StoredListing(Listing()))
        if not (garment := one.garment or (before and before.garment)):
            unmapped.append(one)
            continue
        product = replace(one, garment=garment)
        sent, source = products.given(product), one.source if one.garment else old.source
        if request.by_hand:
            after = products.set_by_hand(before, product, sent)
        else:
            after = products.set_by_import(before, product, request.overwrite)
        # A chart that the merchant named is not taken away by a rule, which may know less.
        is_outranked = old.source == "named" and source not in ("named", "tag") and not request.overwrite
        if before and is_outranked and (updated or before.garment != garment):
            after, source = replace(after, garment=before.garment), "named"
        counts[_change(before and before.named(), after.named())] += 1
        if after != before:
            changed.append(after)
        if any(getattr(after, field) != getattr(product, field) for field in sent):
            kept.append(name)
        if (
            new := StoredListing(_joined(old.listing, one.listing), source, max(updated, old.updated))
        ) != old:
            new_listings[name] = new
    if not request.dry_run:
        _put_listings(store, new_listings)
        catalog.put_products(store, changed)
    return counts, kept, unmapped


def _joined(old: Listing, new: Listing | None) -> Listing:
    """A plain list gives only a title, and Shopify's export lacks the ids that its webhooks brought."""
    if new is None or new == Listing(title=new.title):
        return replace(old, title=new.title) if new else old
    if new.platform_id or not old.platform_id:
        return new
    ids = {variant.values: variant.id for variant in old.variants}
    variants = [replace(variant, id=ids.get(variant.values, "")) for variant in new.variants]
    return replace(new, platform_id=old.platform_id, variants=variants)


def _put_listings(store: str, new: dict[str, StoredListing]) -> None:
    """Keys go first and a few products at a time, so that a request that runs out of time can be resumed."""
    names = list(new)
    for start in range(0, len(names), _LISTINGS_AT_ONCE):
        some = {name: new[name] for name in names[start : start + _LISTINGS_AT_ONCE]}
        listings.add_keys(store, index_of({name: one.listing for name, one in some.items()}))
        listings.put_listings(store, some)


def _change(before: object, after: object) -> Change:
    return "created" if before is None else "unchanged" if before == after else "updated"


def read_file(
    chart: ChartFile,
    live: GarmentVersion | None = None,
    imported: Garment | None = None,
    overwrite: bool = False,
    earlier: Iterable[Garment] = (),
) -> Reading:
    """`live` is the version that the file will replace, and `imported` what its file said last time.

    Where no import is on record, the garment's `earlier` versions may show what the file said.
    """
    current = live.garment if live else None
    file, notes = read_chart(chart.content, chart.file or chart.id, chart, imported if current else None)
    garments.check(file)
    if not live or not current:
        return Reading(file, notes, file)
    garment = file
    if not overwrite:
        try:
            base = imported or _as_if_imported(current, earlier, file, chart)
            garment = edits.reimported(base, current, file)
            garments.check(garment)
        except InputError as error:
            message = f"{chart.id}: the file cannot be joined to what was set by hand: {error.message}"
            raise InputError("conflict", f"{message} {_OVERWRITE}", error.field) from None
    if kept := [part for part in Garment.__struct_fields__ if getattr(garment, part) != getattr(file, part)]:
        notes = [*notes, f"{chart.id}: what was set by hand stays ({', '.join(kept)}). {_OVERWRITE}"]
    if edits.edited(live, garment).chart != live.chart:
        notes = [
            *notes,
            f"{chart.id}: its sizes have moved, so orders from now on are counted by themselves.",
        ]
    return Reading(garment, notes, file)


def _earlier_garments(store: str, live: GarmentVersion) -> Iterator[Garment]:
    """Newest first, back to the garment's last deletion. Nothing is read until one is asked for."""
    versions = catalog.list_versions(store, live.id, live.version)
    yield from filter(None, takewhile(bool, (version.garment for version in versions)))


def _figures(garment: Garment) -> Garment:
    return Garment(sizes=garment.sizes, body=garment.body, garment=garment.garment)


def _as_if_imported(
    live: Garment, earlier: Iterable[Garment], file: Garment, options: ChartOptions
) -> Garment:
    """Stands in for the last import where none is on record. The options always count as changes.

    So do the file's figures and the style in its title, unless a version with the same figures shows that the
    garment came from this file.
    """
    if same := [version for version in (live, *earlier) if _figures(version) == _figures(file)]:
        category, sex = live.category and file.category, live.sex and file.sex
        base = replace(_figures(file), category=category, sex=sex, cut=file.cut, stretch=file.stretch)
    else:
        base = _figures(live)
    if any(version.aliases == file.aliases for version in same):
        base = replace(base, aliases=file.aliases)
    else:
        base = replace(base, aliases={size: live.aliases.get(size, []) for size in file.aliases})
    given = {name for name in ChartOptions.__struct_fields__ if getattr(options, name) is not None}
    return replace(base, **{name: getattr(live, name) for name in given & set(Garment.__struct_fields__)})


def stored_sources(store: str, coming: set[str], options: ChartOptions) -> ChartSources:
    find = by_name(coming | {version.id for version in catalog.list_garments(store)})
    return ChartSources(
        lambda name, _: find(name), DescribedCharts(options), Chooser(listings.get_rules(store), find)
    )


def new_charts(store: str, described: DescribedCharts) -> list[ChartFile]:
    held = catalog.live_versions(store, described.files)
    return [file for name, file in described.files.items() if name not in held or not held[name].garment]


def _listed(file: ProductFile, sources: ChartSources) -> ProductList:
    rows = list(islice(read_products(io.BytesIO(_unzipped(file.data)), file.file)[0], MAX_LISTED + 1))
    if len(rows) > MAX_LISTED:
        raise _too_large(f"{MAX_LISTED:,} products")
    return resolve(rows, file.file, sources)


def _unzipped(data: bytes) -> bytes:
    if not data.startswith(_GZIP):
        return data
    stream = zlib.decompressobj(zlib.MAX_WBITS | 16)
    with suppress(zlib.error):
        data = stream.decompress(data, _MOST_UNZIPPED + 1)
    if len(data) > _MOST_UNZIPPED:
        raise _too_large(f"{_MOST_UNZIPPED:,} bytes")
    if not stream.eof:
        raise InputError("unreadable", "product_file: its gzip data is damaged or cut short.", "product_file")
    return data


def _too_large(limit: str) -> InputError:
    message = f"product_file: it has over {limit}; send it with `easefit import`."
    return InputError("too_large", message, "product_file")


def _repeats(part: str, names: list[str]) -> list[Fault]:
    return [
        Fault(code="duplicate", message=f'{part}: "{name}" is given {times} times.', field=part)
        for name, times in Counter(names).items()
        if times > 1
    ]
