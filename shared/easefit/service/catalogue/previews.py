"""Trying a chart before it is published."""

from typing import Annotated

import msgspec
from msgspec import Meta

from easefit.body.answers import Answers, understand
from easefit.charts.options import Line
from easefit.charts.reader import FoundChart, read_charts
from easefit.charts.tables.extract import Table
from easefit.errors import Fault, InputError, NotFound, fault_of
from easefit.fit.advice import Advice, advise
from easefit.fit.coverage import Coverage, coverage
from easefit.fit.garment import Garment, Preference
from easefit.fit.tuning import StoreGarment
from easefit.service.catalogue import garments
from easefit.service.catalogue.chart_files import ChartFile
from easefit.service.catalogue.edits import edited
from easefit.service.catalogue.imports import read_file
from easefit.storage.catalog import GarmentId, ProductId, get_garment, get_products
from easefit.storage.stores import Store

_MOST_SHOWN_BYTES = 500_000


class PreviewRequest(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Give `garment` or `chart`."""

    garment: Garment | None = None
    chart: ChartFile | None = None
    body: Answers | None = None
    fit: Preference = "regular"
    replaces: Annotated[GarmentId, Meta(description="Keep what was set on and learned of it.")] | None = None
    product: Annotated[ProductId, Meta(description="Allow for this product's own fit.")] | None = None


class ListedChart(msgspec.Struct, frozen=True, kw_only=True):
    """One of a file's charts. Its `number` is a `pick`, and its `lines` may be changed and sent back."""

    number: int
    title: str
    garment: Garment | None = None
    fault: Fault | None = None
    notes: list[str] = []
    lines: list[Line] = []


class Preview(msgspec.Struct, frozen=True, kw_only=True):
    """A chart that cannot be read is no error here: it gives `fault`, and `tables` to correct it in."""

    tables: list[Table] = []
    charts: list[ListedChart] = []
    fault: Fault | None = None
    garment: Garment | None = None
    notes: list[str] = []
    coverage: Coverage | None = None
    advice: Advice | None = None


def preview(store: Store, request: PreviewRequest) -> Preview:
    tables: list[Table] = []
    charts: list[ListedChart] = []
    notes: list[str] = []
    live = get_garment(store.id, request.replaces) if request.replaces else None
    if request.chart and not request.garment:
        try:
            tables, charts = _contents(request.chart)
            garment, notes, _ = read_file(request.chart, live)
        except InputError as error:
            return Preview(tables=tables, charts=charts, fault=fault_of(error, "chart"))
    elif request.garment and not request.chart:
        garments.check(garment := request.garment)
    else:
        raise InputError("invalid_field", "garment: give either a garment or a chart.", "garment")
    name = request.product or ""
    product = get_products(store.id, [name]).get(name) if name else None
    if name and not product:
        raise NotFound("product", name, "product")
    learned = (live if live.garment == garment else edited(live, garment)).learned if live else None
    corrected = StoreGarment(garment, learned)
    pattern = corrected.pattern(request.fit, product)
    tuning = corrected.tuning(name, product, store.settings.usual_labels)
    advice = advise(pattern, understand(request.body), tuning=tuning) if request.body else None
    return Preview(
        tables=tables, charts=charts, garment=garment, notes=notes, coverage=coverage(pattern), advice=advice
    )


def _contents(file: ChartFile) -> tuple[list[Table], list[ListedChart]]:
    tables, charts = read_charts(file.content, file.file or file.id, file)
    return tables if len(msgspec.json.encode(tables)) < _MOST_SHOWN_BYTES else [], list(map(_listed, charts))


def _listed(chart: FoundChart) -> ListedChart:
    fault = fault_of(chart.fault, "chart") if chart.fault else None
    return ListedChart(
        number=chart.number,
        title=chart.title,
        garment=chart.garment,
        fault=fault,
        notes=chart.notes,
        lines=chart.lines,
    )
