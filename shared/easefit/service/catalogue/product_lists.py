"""A product file's rows as products with their charts, and an error for each cell at fault."""

import re
from collections.abc import Callable, Iterable
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from easefit.decoding import convert
from easefit.errors import Fault, InputError, invalid_field
from easefit.files.errors import FileError
from easefit.records.listings import Listing, name_key
from easefit.records.products import Listed
from easefit.records.reader import read_id
from easefit.service.catalogue.chart_files import DescribedCharts
from easefit.service.catalogue.rules import Chooser
from easefit.service.ids import require_reachable
from easefit.storage.catalog import GarmentId, NamedProduct, Unmapped
from easefit.storage.listings import Source

MOST_FAULTS = 200
_MOST_EXAMPLES = 3
_CHART_TAG = re.compile(r"easefit:\s*(.+)", re.IGNORECASE)
_RUNS: dict[str, str | float] = {
    "small": "small",
    "large": "large",
    "big": "large",
    "true": 0,
    "true to size": 0,
}


class ListedProduct(NamedProduct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A product of an export. With no `garment` it is stored only if the store has given it one already."""

    garment: GarmentId | None = None  # type: ignore[assignment]
    listing: Listing | None = None
    source: Annotated[Source, Meta(description="Where its garment came from.")] = "named"


class ProductList(NamedTuple):
    products: list[ListedProduct]
    faults: list[Fault]


class ChartSources(NamedTuple):
    named: Callable[[str, Listed], str | None]  # gives None for a chart that does not exist
    described: DescribedCharts
    chooser: Chooser


def by_name(garments: Iterable[str]) -> Callable[[str], str | None]:
    """Finds a garment by its id, or else whatever the case and punctuation."""
    exact = set(garments)
    loose = {name_key(name): name for name in sorted(exact, reverse=True)}
    return lambda name: name if name in exact else loose.get(name_key(name))


def resolve(rows: Iterable[Listed | FileError], name: str, sources: ChartSources) -> ProductList:
    products: dict[str, ListedProduct] = {}
    faults = []
    for row in rows:
        if isinstance(row, FileError):
            faults.append(
                Fault(code=row.code, message=row.message, field=row.field, row=row.row, column=row.column)
            )
            continue
        try:
            product = product_of(row, sources)
            if (first := products.setdefault(product.id, product)).garment != product.garment:
                message = f'product: "{row.product}" was given the chart {first.garment} above.'
                raise InputError("duplicate", message, "product")
        except InputError as error:
            message = f"{name}, row {row.row}, {error.message}"
            faults.append(Fault(code=error.code, message=message, field=error.field, row=row.row))
    if not (products or faults):
        faults.append(Fault(code="invalid_row", message=f"{name} has headings but no products."))
    return ProductList(list(products.values()), faults[:MOST_FAULTS])


def product_of(row: Listed, sources: ChartSources) -> ListedProduct:
    fields = {"id": read_id(row.product, "product"), "title": row.listing.title[:300], "url": row.url}
    product = convert(fields | {"runs": _runs(row.runs)}, ListedProduct)
    require_reachable(product.id, "product")
    garment, source = _chart_of(row, sources) or (None, "named")
    return replace(
        product, garment=garment, source=source, listing=row.listing if row.listing != Listing() else None
    )


def _chart_of(row: Listed, sources: ChartSources) -> tuple[str, Source] | None:
    tag = next(filter(None, map(_CHART_TAG.fullmatch, row.listing.tags)), None)
    if name := row.chart or (tag and tag[1]):
        if not (garment := sources.named(name, row)):
            raise InputError("unknown_garment", f'chart: there is no chart "{name}".', "chart")
        return garment, "named" if row.chart else "tag"
    if row.description and (own := sources.described.garment_of(row.product, row.listing, row.description)):
        return own, "description"
    return None if row.keeps_chart else sources.chooser.choose(row.listing)


def unmapped_groups(products: Iterable[ListedProduct]) -> list[Unmapped]:
    return gathered(group_of(product.id, product.listing or Listing()) for product in products)


def gathered(groups: Iterable[Unmapped]) -> list[Unmapped]:
    """Adds up the groups that have one name, and puts the largest first."""
    totals: dict[str, Unmapped] = {}
    for group in groups:
        total = totals.setdefault(name_key(group.group), replace(group, count=0, examples=[]))
        total.count += group.count
        total.examples = (total.examples + group.examples)[:_MOST_EXAMPLES]
    return sorted(totals.values(), key=lambda group: -group.count)


def group_of(product: str, listing: Listing) -> Unmapped:
    if listing.is_gift_card:
        return Unmapped("of type Gift card", 1, [product], "A gift card needs no chart.")
    if not listing.has_sizes:
        return Unmapped("with no sizes", 1, [product], "If they need a chart, add a rule or a default.")
    category = next((path for path in listing.categories if path != "Uncategorized"), "")
    named: dict[Literal["type", "category", "vendor"], str] = {
        "type": listing.type,
        "category": category,
        "vendor": listing.vendor,
    }
    for field, value in named.items():
        if value:
            step = f"Add a rule for this {field}, or a default."
            return Unmapped(f"of {field} {value}", 1, [product], step, {field: value})
    return Unmapped("with no type, category or vendor", 1, [product], "Add a rule for a word in the title.")


def _runs(cell: str) -> str | float | None:
    if not (word := re.sub(r"[\s_]+", " ", cell.lower()).removeprefix("runs ").strip()):
        return None
    try:
        return _RUNS[word] if word in _RUNS else float(word.replace(",", ".").replace("−", "-"))
    except ValueError:
        raise invalid_field(
            "runs", f'"{cell}" is not small, large, true to size or a number of sizes.'
        ) from None
