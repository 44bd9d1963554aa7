"""Chart files to import, and those that a page or a product's description holds."""

import hashlib
import re
from collections import Counter
from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from easefit.charts.options import ChartOptions
from easefit.charts.reader import pick_chart, read_charts
from easefit.charts.wording.vocabulary import ANY_POINT, fold
from easefit.errors import InputError
from easefit.fit.garment import Garment
from easefit.fit.pattern import Pattern, make_pattern
from easefit.records.listings import Listing, words_of
from easefit.records.products import title_slug
from easefit.service.catalogue import garments
from easefit.service.catalogue.matching import choice_of, size_among
from easefit.storage.catalog import GarmentId

_TAG = re.compile("<[^<>]*>")


class ChartFile(ChartOptions, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A chart as pasted `text`, or a file's bytes in base64 as `data`. `id` names the garment it becomes."""

    id: GarmentId
    file: Annotated[str, Meta(max_length=300, description="The file's name, for messages.")] = ""
    text: str | None = None
    data: bytes | None = None

    @property
    def content(self) -> bytes:
        if (self.text is None) == (self.data is None):
            raise InputError("invalid_field", f"{self.id}: give the chart either as text or as data.", "text")
        return self.data or (self.text or "").encode()


def charts_of_page(page: ChartFile) -> list[ChartFile]:
    """Each is named for its title, or for the page and its number where the title is missing or shared."""
    name = page.file or page.id
    found = read_charts(page.content, name, page).charts
    if not found:
        pick_chart(found, name, page)  # which says what a chart needs
    titles = Counter(title_slug(chart.title) for chart in found)
    ids = [title_slug(chart.title) for chart in found]
    return [
        replace(
            page,
            id=id if id and titles[id] == 1 else f"{page.id[:60]}-{chart.number}",
            pick=str(chart.number),
        )
        for id, chart in zip(ids, found, strict=True)
    ]


def has_a_size_of(pattern: Pattern, listing: Listing) -> bool:
    """True too where the listing does not give its variants."""
    variants = [variant for variant in listing.variants if variant.values]
    return not variants or any(size_among(pattern, [choice_of(listing, one.values)]) for one in variants)


def _looks_like_a_chart(description: str, listing: Listing) -> bool:
    """It has a table or names two of the product's sizes, unlike a list of a boot's heel, shaft and sole."""
    said = f" {' '.join(words_of(_TAG.sub(' ', description)))} "
    sizes = {" ".join(words_of(size)) for one in listing.variants for size in listing.sizes_in(one.values)}
    return "<table" in description.lower() or sum(f" {size} " in said for size in sizes) > 1


class DescribedCharts:
    """Reads each description once. A chart is named for its figures, so that identical ones become one."""

    def __init__(self, options: ChartOptions) -> None:
        self._options = ChartOptions(kind=options.kind, unit=options.unit)
        self._read: dict[str, tuple[str, Pattern] | InputError | None] = {}
        self.files: dict[str, ChartFile] = {}
        self.garments: dict[str, Garment] = {}
        self.unread: list[str] = []  # a message for each product whose chart could not be used

    def garment_of(self, product: str, listing: Listing, description: str) -> str | None:
        if description not in self._read:
            try:
                self._read[description] = self._chart(description)
            except InputError as error:
                self._read[description] = error
        found = self._read[description]
        if isinstance(found, InputError):
            if _looks_like_a_chart(description, listing):
                self.unread.append(f"{product}: {found.message}")
        elif found and not has_a_size_of(found[1], listing):
            self.unread.append(f"{product}: the chart in its description has none of its sizes.")
        elif found:
            id, pattern = found
            if id not in self.files:
                kind, unit, name = self._options.kind, self._options.unit, listing.title[:200]
                self.files[id] = ChartFile(
                    id=id, file="description", text=description, kind=kind, unit=unit, name=name
                )
                self.garments[id] = pattern.garment
            return id
        return None

    def _chart(self, description: str) -> tuple[str, Pattern] | None:
        if "<table" not in description.lower() and not ANY_POINT.search(fold(_TAG.sub(" ", description))):
            return None
        if not (charts := read_charts(description.encode(), "description", self._options).charts):
            return None
        garment = pick_chart(charts, "description", self._options).reading().garment
        if len(garment.sizes) < 2:  # the model's measurements, or those of the size in the photograph
            return None
        garments.check(garment)
        digest = hashlib.sha256(msgspec.json.encode(replace(garment, name=""), order="sorted")).hexdigest()
        return f"described-{digest[:12]}", make_pattern(garment)
