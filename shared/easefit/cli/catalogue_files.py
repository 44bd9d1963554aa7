"""PRODUCTS, the rules and the charts that they name, as `import` and `backtest` take them."""

import argparse
from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from easefit.charts.options import ChartOptions
from easefit.cli.chart_options import add_chart_options, chart_bytes, chart_options
from easefit.cli.output import warn
from easefit.decoding import convert
from easefit.errors import InputError
from easefit.fit.examples import EXAMPLES, example_file
from easefit.fit.garment import Garment
from easefit.fit.pattern import make_pattern
from easefit.records.listings import Listing, name_key
from easefit.records.products import OPTIONS, read_products, slug
from easefit.records.reader import ignored_note, read_records
from easefit.service.catalogue.chart_files import ChartFile, DescribedCharts, charts_of_page, has_a_size_of
from easefit.service.catalogue.imports import read_file
from easefit.service.catalogue.product_lists import ChartSources, ListedProduct, by_name, resolve
from easefit.service.catalogue.rules import CONDITIONS, Chooser
from easefit.storage.catalog import NamedProduct, Unmapped
from easefit.storage.listings import Rules

_MOST_GROUPS, _MOST_NOTES = 15, 5
_NO_RULES = Rules()
_RULE_OPTIONS = tuple(option for option in OPTIONS if option not in ("category", "tags"))
_RULE_COLUMNS: dict[str, tuple[str, ...]] = {
    "type": ("product type",),
    "category": ("product category",),
    "vendor": ("brand",),
    "tag": (),
    "title": ("title contains", "word"),
    "chart": ("garment", "size chart"),
} | dict.fromkeys(_RULE_OPTIONS, ())


class Catalogue(NamedTuple):
    listed: list[ListedProduct]  # every product in the file
    rules: Rules
    files: list[ChartFile]
    garments: dict[str, Garment]
    notes: list[str]  # the chart reader's

    @property
    def products(self) -> list[NamedProduct]:
        """Those that have a chart."""
        return [product for product in self.listed if product.garment]

    @property
    def listings(self) -> dict[str, Listing]:
        return {one.id: one.listing for one in self.listed if one.garment and one.listing}


def add_catalogue_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "products", type=Path, metavar="PRODUCTS",
        help="Shopify's or WooCommerce's export, a Google feed, or product and chart columns",
    )  # fmt: skip
    parser.add_argument(
        "--charts", type=Path, metavar="PATH",
        help="the charts' folder (default: beside the file), or a page whose charts are all taken",
    )  # fmt: skip
    parser.add_argument(
        "--rules", type=Path, metavar="FILE", help="charts by type, category, vendor, tag or title"
    )
    parser.add_argument("--default-chart", metavar="CHART", help="for every other product but a gift card")
    add_chart_options(parser)


def load_catalogue(
    arguments: argparse.Namespace, refusal: str, stored: Collection[str] = (), rules: Rules = _NO_RULES
) -> Catalogue:
    """`refusal` heads any list of faults. A `stored` garment needs no file. The options replace `rules`."""
    name, options = str(arguments.products), chart_options(arguments)
    charts = _Charts(arguments.charts or arguments.products.parent, options, stored, arguments.products)
    if arguments.rules:
        rules = _read_rules(arguments.rules, charts, rules.default)
    if arguments.default_chart:
        rules = replace(rules, default=charts.required(arguments.default_chart, "--default-chart"))
    described = DescribedCharts(options)
    sources = ChartSources(
        lambda chart, row: charts.named(chart, row.options, row.row), described, Chooser(rules, charts.like)
    )
    with arguments.products.open("rb") as file:
        rows, ignored = read_products(file, name)
        listed, faults = resolve(rows, name, sources)
    warn(*ignored_note(name, ignored), *charts.notes)
    if problems := charts.problems + [fault.message for fault in faults]:
        raise InputError("invalid_batch", "\n".join([refusal, *problems]))
    if described.unread:
        warn(
            f"Charts in descriptions that were not used: {len(described.unread)}",
            *described.unread[:_MOST_NOTES],
        )
    _warn_of_sizes(listed, charts.garments)
    files = [*charts.files.values(), *(file for id, file in described.files.items() if id not in stored)]
    return Catalogue(listed, rules, files, charts.garments | described.garments, charts.notes)


def unmapped_lines(groups: list[Unmapped]) -> list[str]:
    if not groups:
        return []
    lines = [f"Products that have no chart, and were left out: {sum(group.count for group in groups)}"]
    lines += [
        f"  {group.count} {group.group} ({', '.join(group.examples)}). {group.next_step}"
        for group in groups[:_MOST_GROUPS]
    ]
    if rest := groups[_MOST_GROUPS:]:
        lines.append(f"  {sum(group.count for group in rest)} in {len(rest)} smaller groups.")
    return [*lines, "Give rules with --rules FILE, and a default with --default-chart CHART."]


def _warn_of_sizes(products: list[ListedProduct], garments: dict[str, Garment]) -> None:
    patterns = {name: make_pattern(garment) for name, garment in garments.items()}
    others = [
        f"{one.id} ({one.garment})"
        for one in products
        if one.listing and one.garment in patterns and not has_a_size_of(patterns[one.garment], one.listing)
    ]
    sizeless = [
        one.id for one in products if one.source == "default" and one.listing and not one.listing.has_sizes
    ]
    for which, names in (
        ("whose chart has none of their sizes", others),
        ("that took the default chart and show no sizes", sizeless),
    ):
        if names:
            warn(f"Products {which}: {len(names)}, such as {', '.join(names[:_MOST_NOTES])}.")


def _read_rules(path: Path, charts: _Charts, default: str | None) -> Rules:
    """A row that has only a chart is the default."""
    rules = []
    with path.open("rb") as file:
        records = read_records(file, str(path), _RULE_COLUMNS)
        if records.ignored:  # or a misspelt condition would leave a rule that takes every product
            message = f'{path}: "{records.ignored[0]}" is not one of {", ".join(_RULE_COLUMNS)}.'
            raise InputError("no_header", message)
        for row, cells, problem in records:
            if problem or "chart" not in cells:
                raise InputError("invalid_row", problem or f'{path}, row {row}, "chart": it is empty.')
            options = {option: cells[option] for option in _RULE_OPTIONS if option in cells}
            garment = charts.required(cells["chart"], f"{path}, row {row}, chart", options, row)
            if conditions := {field: cells[field] for field in CONDITIONS if name_key(cells.get(field, ""))}:
                rules.append(conditions | {"garment": garment})
            else:
                default = garment
    return convert({"rules": rules, "default": default}, Rules)


class _Charts:
    """Reads and checks each chart that the products or the rules name, once."""

    def __init__(self, place: Path, defaults: ChartOptions, stored: Collection[str], products: Path) -> None:
        self._folder, self._defaults = (
            place.parent if place.is_file() else place,
            msgspec.to_builtins(defaults),
        )
        paths = [path for path in self._folder.iterdir() if path.is_file() and not path.samefile(products)]
        self._by_stem = {name_key(path.stem): path for path in sorted(paths)}
        self._first: dict[str, tuple[Path, dict[str, str], int]] = {}
        self._like: dict[str, str | None] = {}
        self._paths: dict[str, Path | None] = {}
        self.files: dict[str, ChartFile] = {}
        self.garments: dict[str, Garment] = {}
        self.notes: list[str] = []
        self.problems: list[str] = []
        for chart in charts_of_page(self._file(slug(place.stem), place, {})) if place.is_file() else ():
            self._read(chart)
        self._of_page, self._stored = by_name(self.files), by_name(stored)

    def required(self, name: str, place: str, options: dict[str, str] | None = None, row: int = 0) -> str:
        if not (garment := self.named(name, options or {}, row)):
            raise InputError("unknown_garment", f'{place}: there is no chart "{name}".')
        return garment

    def named(self, name: str, options: dict[str, str], row: int) -> str | None:
        """A file, one chart of a file as in "guide.html#Tops", or a garment of the store."""
        if garment := self._of_page(name):
            return garment
        file, pick = (name, "") if self._path(name) or "#" not in name else name.rsplit("#", 1)
        if not (path := self._path(file)):
            if (garment := self._stored(name)) or name not in EXAMPLES:
                return garment
            path = example_file(name)
        garment = slug(f"{path.stem} {pick}")
        if garment not in self._first:
            self._first[garment] = path, options, row
            self._read(self._file(garment, path, options | ({"pick": pick} if pick else {})))
        first_path, first, first_row = self._first[garment]
        if first_path != path and not first_path.samefile(path):
            raise InputError(
                "duplicate", f'chart: {path} and {first_path} would both be "{garment}"; rename one.', "chart"
            )
        if differing := [option for option, value in options.items() if first.get(option) != value]:
            message = f"{differing[0]}: it differs from row {first_row}, the first with this chart."
            raise InputError("duplicate", message, differing[0])
        return garment

    def like(self, name: str) -> str | None:
        """A file that has a type's name need not be a chart at all."""
        if name not in self._like:
            path = self._by_stem.get(name_key(name))
            self._like[name] = self._of_page(name) or (
                self.named(path.name, {}, 0) if path and self._is_chart(path) else self._stored(name)
            )
        return self._like[name]

    def _is_chart(self, path: Path) -> bool:
        try:
            read_file(self._file("chart", path, {}))
        except InputError as error:
            return error.code not in ("no_chart", "too_large", "unreadable")
        return True

    def _path(self, name: str) -> Path | None:
        if name not in self._paths:
            named = (path for path in (self._folder / name, Path(name)) if path.suffix and path.is_file())
            self._paths[name] = next(named, self._by_stem.get(name_key(name)))
        return self._paths[name]

    def _file(self, garment: str, path: Path, given: dict[str, str]) -> ChartFile:
        options: dict[str, Any] = self._defaults | {key: text.lower() for key, text in given.items()}
        if "tags" in given:
            options["tags"] = options["tags"].replace(",", " ").split()
        if "stretch" in given:
            options["stretch"] = options["stretch"].rstrip("% ").replace(",", ".")
        return convert(options | {"id": garment, "file": path.name, "data": chart_bytes(path)}, ChartFile)

    def _read(self, file: ChartFile) -> None:
        self.files[file.id] = file
        try:
            self.garments[file.id], notes, _ = read_file(file)
            self.notes += notes
        except InputError as error:
            self.problems.append(error.message)
