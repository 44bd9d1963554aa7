"""A shop's products: a plain list that names their charts, or an export of Shopify, WooCommerce or Google."""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import BinaryIO

from easefit.files.errors import FileError
from easefit.records.feeds import feed_records, is_feed
from easefit.records.listings import Listing, words_of
from easefit.records.reader import Layout, Record, Records, optional_id, read_records

OPTIONS = ("kind", "unit", "category", "sex", "cut", "stretch", "tags")
_CHART = ("chart", "garment", "size chart", "Size chart (product.metafields.easefit.chart)")
_RUNS = ("runs", "Runs (product.metafields.easefit.runs)")
_COLUMNS: dict[str, tuple[str, ...]] = {
    "product": ("product id", "id"),
    "chart": _CHART,
    "title": ("name", "product name"),
    "url": ("link",),
    "runs": _RUNS,
    "easefit status": (),  # of a list that the console gave, in which some products have no chart
} | dict.fromkeys(OPTIONS, ())

_SHOPIFY_OPTIONS, _WOO_OPTIONS = range(1, 4), range(1, 21)
_SHOPIFY = Layout(
    "shopify",
    {
        "handle": ("Handle", "URL handle"),
        "product": _COLUMNS["product"] + ("product",),
        "chart": _CHART,
        "runs": _RUNS,
        "title": ("Title", "name", "product name"),
        "description": ("Body (HTML)", "Description", "Body HTML"),
        "vendor": ("Vendor",),
        "category": ("Product Category", "Standardized Product Type", "Category"),
        "google_category": ("Google Shopping / Google Product Category",),
        "type": ("Type", "Custom Product Type", "Product type"),
        "tags": ("Tags",),
        "sku": ("Variant SKU", "SKU"),
        "gift_card": ("Gift Card",),
    }
    | {f"{part}{n}": (f"Option{n} {part}",) for n in _SHOPIFY_OPTIONS for part in ("name", "value")},
    lambda found: "handle" in found and not ("product" in found and "chart" in found),
)
_WOOCOMMERCE = Layout(
    "woocommerce",
    {
        "id": ("ID",),
        "kind": ("Type",),
        "sku": ("SKU",),
        "title": ("Name",),
        "chart": (*_CHART, "Meta: easefit_chart"),
        "description": ("Description",),
        "summary": ("Short description",),
        "categories": ("Categories",),
        "tags": ("Tags",),
        "vendor": ("Brands",),
        "parent": ("Parent",),
        "published": ("Published",),
    }
    | {f"name{n}": (f"Attribute {n} name",) for n in _WOO_OPTIONS}
    | {f"value{n}": (f"Attribute {n} value(s)",) for n in _WOO_OPTIONS},
    lambda found: "kind" in found and "title" in found and ("parent" in found or "published" in found),
)
_FEED_FIELDS = (
    "id", "item_group_id", "title", "description", "link", "product_type", "google_product_category", "brand",
    "gender", "age_group", "size", "color", "image_link", "availability",
)  # fmt: skip
_FEED = Layout(
    "feed",
    {name: (name, f"g:{name}") for name in _FEED_FIELDS} | {"chart": _CHART},
    lambda found: (
        "id" in found
        and "chart" not in found
        and any(name in found for name in ("item_group_id", "image_link", "availability"))
    ),
)

_GUARD = re.compile(r"^'(?=\d)|(?:^|(?<=;))'(?=\s*[=+\-@])")  # what keeps a cell from being a formula
_LEAST_FIGURES = 4  # of a description that may hold a chart


@dataclass(slots=True)
class Listed:
    row: int
    product: str
    listing: Listing
    chart: str = ""  # a file's path or a garment's id, where the row names one
    url: str = ""
    description: str = ""  # only if it may hold a chart
    options: dict[str, str] = field(default_factory=dict)
    runs: str = ""
    keeps_chart: bool = False  # the row says too little of the product for a rule to go by


def read_products(source: BinaryIO, name: str) -> tuple[Iterator[Listed | FileError], list[str]]:
    """Each product, or what is wrong with its row; and the headings that were ignored."""
    buffered = io.BufferedReader(source)  # type: ignore[type-var]
    if is_feed(buffered.peek()):
        return _exported(feed_records(buffered, name), "feed", name), []
    records = read_records(buffered, name, _COLUMNS, (_SHOPIFY, _WOOCOMMERCE, _FEED))
    if records.layout:
        return _exported(records, records.layout, name), []
    for needed in ("product", "chart"):
        if needed not in records.columns:
            exports = "or must be a Shopify or WooCommerce export with English headings, or a Google feed"
            raise FileError(
                "no_header", f'{name} needs a column headed "{needed}", {exports}.', needed, file=name
            )
    return _plain(records, name), records.ignored


def slug(text: str) -> str:
    """The garment id that a file's stem stands for."""
    return re.sub(r"[^a-z0-9_.]+", "-", text.lower()).strip("-_.")[:64]


def title_slug(title: str) -> str:
    return slug("-".join(words_of(title)))


def if_it_may_hold_a_chart(description: str) -> str:
    """Other descriptions are dropped as they are read, since they are most of an export."""
    figures = re.findall(r"\d+", re.sub(r"<[^<>]*>|&#?\w+;", " ", description))
    return description if len(figures) >= _LEAST_FIGURES else ""


def split_list(text: str) -> list[str]:
    r"""WooCommerce writes a comma within an entry as "\,"."""
    return [entry for part in re.split(r"(?<!\\),", text) if (entry := part.replace("\\,", ",").strip())]


def _plain(records: Records, name: str) -> Iterator[Listed | FileError]:
    for record in records:
        cells = {column: _GUARD.sub("", text) for column, text in record.cells.items()}
        if record.problem:
            yield FileError("invalid_row", record.problem, file=name, row=record.row)
        elif cells.keys() >= {"product", "easefit status"} and "chart" not in cells:
            listing, url = Listing(title=cells.get("title", "")), cells.get("url", "")
            yield Listed(record.row, cells["product"], listing, url=url, keeps_chart=True)
        elif empty := next((column for column in ("product", "chart") if column not in cells), None):
            message = f'{name}, row {record.row}, "{empty}": it is empty.'
            column = records.positions[empty]
            yield FileError("invalid_row", message, empty, file=name, row=record.row, column=column)
        else:
            yield Listed(
                record.row,
                cells["product"],
                Listing(title=cells.get("title", "")),
                cells["chart"],
                cells.get("url", ""),
                options={option: cells[option] for option in OPTIONS if option in record.filled},
                runs=cells["runs"] if "runs" in record.filled else "",
            )


def _exported(records: Iterable[Record], layout: str, name: str) -> Iterator[Listed | FileError]:
    """A product's rows need not be together, so none is complete before the file ends."""
    faults: list[FileError] = []
    untitled: dict[str, int] = {}  # the first row of each handle

    def sound() -> Iterator[Record]:
        for record in records:
            if record.problem:
                faults.append(FileError("invalid_row", record.problem, file=name, row=record.row))
            else:
                untitled.setdefault(record.cells.get("handle", ""), record.row)
                yield record

    products = {"shopify": _shopify, "woocommerce": _woocommerce, "feed": _feed}[layout](sound())
    for found in ("", *(one.product for one in products)):
        untitled.pop(found, None)
    for handle, row in untitled.items():
        message = f'{name}, row {row}, "Title": no row of "{handle}" has one.'
        faults.append(FileError("invalid_row", message, "title", file=name, row=row))
    yield from faults
    yield from products


def _shopify(records: Iterable[Record]) -> list[Listed]:
    """A product's first row has its title and its options' names. The others are variants or images."""
    products: dict[str, Listed] = {}
    rows: dict[str, list[tuple[list[str], str]]] = {}  # of variants whose product's first row is yet to come
    names: dict[str, list[str]] = {}
    for row, cells, _ in records:
        if not (handle := cells.get("handle")):
            continue
        values = [cells.get(f"value{n}", "") for n in _SHOPIFY_OPTIONS]
        rows.setdefault(handle, []).append((values, optional_id(cells.get("sku", ""))))
        if "title" in cells and handle not in products:
            listing = Listing(
                title=cells["title"],
                type=cells.get("type", ""),
                categories=[cells[column] for column in ("category", "google_category") if column in cells],
                vendor=cells.get("vendor", ""),
                tags=split_list(cells.get("tags", "")),
            )
            if cells.get("gift_card", "").lower() == "true" and not listing.is_gift_card:
                listing.categories.append("Gift Cards")  # its category in Shopify's taxonomy
            description = if_it_may_hold_a_chart(cells.get("description", ""))
            chart, url = cells.get("chart", ""), f"/products/{handle}"
            products[handle] = Listed(
                row, handle, listing, chart, url, description, runs=cells.get("runs", "")
            )
            names[handle] = [cells.get(f"name{n}", "") for n in _SHOPIFY_OPTIONS]
        for values, sku in rows.pop(handle) if handle in products else ():
            products[handle].listing.add(zip(names[handle], values, strict=True), sku)
    return list(products.values())


def _woocommerce(records: Iterable[Record]) -> list[Listed]:
    """A variation names its parent by SKU, or as "id:11". The parent's row lists each option's values."""
    products, variations = [], []
    parents: dict[str, Listing] = {}
    for row, cells, _ in records:
        id, sku = optional_id(cells.get("id", "")), optional_id(cells.get("sku", ""))
        options = [
            (cells[f"name{n}"], cells.get(f"value{n}", "")) for n in _WOO_OPTIONS if f"name{n}" in cells
        ]
        if "variation" in cells.get("kind", "").lower():
            options = [(name, value.replace("\\,", ",")) for name, value in options]
            variations.append((optional_id(cells.get("parent", "")), options, sku, id))
        elif title := _GUARD.sub("", cells.get("title", "")):
            listing = Listing(
                title=title,
                categories=split_list(cells.get("categories", "")),
                vendor=cells.get("vendor", ""),
                tags=split_list(cells.get("tags", "")),
                platform_id=id,
                sku=sku,
                options=[name for name, _ in options],
                single="simple" in cells.get("kind", "").lower(),
            )
            texts = (cells.get(column, "").replace("\\n", "\n") for column in ("summary", "description"))
            description = if_it_may_hold_a_chart("\n".join(texts))
            product = id or sku or title_slug(title)
            products.append(Listed(row, product, listing, cells.get("chart", ""), description=description))
            parents |= {key: listing for key in (sku, id and f"id:{id}") if key}
    for parent, options, sku, id in variations:
        if parent in parents:
            parents[parent].add(options, sku, id)
    return products


def _feed(records: Iterable[Record]) -> list[Listed]:
    """Each item is a variant, and Google advises that its id be its SKU."""
    products: dict[str, Listed] = {}
    for row, cells, _ in records:
        if not (group := cells.get("item_group_id") or cells.get("id")):
            continue
        if group not in products:
            listing = Listing(
                title=cells.get("title", ""),
                type=cells.get("product_type", ""),
                categories=[cells[c] for c in ("product_type", "google_product_category") if c in cells],
                vendor=cells.get("brand", ""),
                tags=[cells[column] for column in ("gender", "age_group") if column in cells],
                platform_id=group,
            )
            link, description = cells.get("link", ""), if_it_may_hold_a_chart(cells.get("description", ""))
            url = link if link.startswith(("https://", "http://")) else ""
            products[group] = Listed(row, group, listing, url=url, description=description)
        options = [(name, cells.get(name, "")) for name in ("color", "size")]
        products[group].listing.add(options, optional_id(cells.get("id", "")))
    return list(products.values())
