"""A batch of size charts and products. It is checked whole before any of it is written."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import takewhile
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta
from msgspec.structs import asdict, replace

from easefit.charts.options import ChartOptions
from easefit.charts.reader import read_chart
from easefit.errors import Fault, Faults, InputError, NotFound, fault_of
from easefit.fit.garment import Garment
from easefit.service.catalogue import edits, garments
from easefit.service.catalogue.chart_files import ChartFile, DescribedCharts, charts_of_page
from easefit.service.catalogue.product_files import FilePart, ProductFile, read_part
from easefit.service.catalogue.product_imports import Change, Options, change_of, import_products
from easefit.service.catalogue.product_lists import (
    ChartSources,
    ListedProduct,
    ProductList,
    by_name,
    unmapped_groups,
)
from easefit.service.catalogue.rules import Chooser
from easefit.service.ids import require_reachable
from easefit.storage import catalog, listings, uploads
from easefit.storage.catalog import GarmentId, GarmentVersion, NamedProduct, Unmapped
from easefit.storage.uploads import PiecesLeft, UploadId, UploadReceipt

MAX_CHARTS, MAX_PRODUCTS = 25, 1000
_MOST_NAMED = 20
_OVERWRITE = "To take the file as it is, import it with `overwrite`."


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
    upload: UploadId | None = None
    pieces_left: PiecesLeft = 0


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
    removed: Annotated[int, Meta(description="Products that the merchant has removed, and that stay so.")]
    total: Annotated[int, Meta(description="The products in the whole of `product_file`.")]
    next: Annotated[int | None, Meta(description="The `start` of the file's next part.")]


class Reading(NamedTuple):
    garment: Garment  # the file's, with what was set by hand
    notes: list[str]
    file: Garment


def run_import(store: str, request: ImportRequest, updated: int = 0) -> ImportResult:
    """`updated` is when the platform changed the listed products, where a webhook says so."""
    if request.page:
        request = replace(request, charts=request.charts + charts_of_page(request.page))
    file, notes = FilePart(ProductList([], []), 0, None), []
    if request.product_file:
        sources = stored_sources(store, {chart.id for chart in request.charts}, ChartOptions())
        file = read_part(request.product_file, sources, request.dry_run)
        request = replace(request, charts=request.charts + new_charts(store, sources.described))
        notes = list(dict.fromkeys(sources.described.unread))[:_MOST_NAMED]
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
    if faults := faults + file.listed.faults:
        raise Faults(faults)

    charts = [
        ImportedChart(
            name, change_of(stored[name].garment if name in stored else None, garment), garment, notes
        )
        for name, (garment, notes, _) in readings.items()
    ]
    if not request.dry_run:
        for chart, outcome in zip(request.charts, charts, strict=True):
            if outcome.change != "unchanged":
                catalog.change_garment(store, chart.id, partial(write, chart))
        catalog.put_imported(store, {n: r.file for n, r in readings.items() if r.file != imported.get(n)})
    listed = [*file.listed.products, *request.listed]
    named = [ListedProduct(**asdict(product)) for product in request.products]
    options = Options(request.dry_run, request.overwrite, request.by_hand, updated)
    counts, kept, unmapped, removed = import_products(store, listed, named, options)
    result = ImportResult(
        request.dry_run,
        charts,
        counts,
        len(unmapped),
        len(kept),
        kept[:_MOST_NAMED],
        unmapped_groups(unmapped),
        notes,
        removed,
        file.total,
        file.next,
    )
    if request.upload and request.product_file and not request.dry_run:
        receipt = _receipt(request.upload, request.product_file, result)
        uploads.add_part(store, request.pieces_left, request.product_file.start or 0, receipt)
    return result


def _receipt(upload: str, file: ProductFile, result: ImportResult) -> UploadReceipt:
    counts = {str(change): count for change, count in result.products.items()}
    counts |= {"unmapped": result.unmapped, "kept": result.kept, "removed": result.removed}
    return UploadReceipt(
        id=upload,
        kind="products",
        file=file.file,
        complete=result.next is None,
        counts=counts,
        notes=result.notes,
    )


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


def _repeats(part: str, names: list[str]) -> list[Fault]:
    return [
        Fault(code="duplicate", message=f'{part}: "{name}" is given {times} times.', field=part)
        for name, times in Counter(names).items()
        if times > 1
    ]
