"""What a product page needs before it asks anything."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from easefit.fit.garment import Category, Figures, Garment, span
from easefit.fit.kinds import Kind, kind_of
from easefit.fit.usual_ease import category_of
from easefit.records.listings import OrderItem
from easefit.service.advice.pickers import PageOption, Picker, read_picker
from easefit.service.catalogue import cache
from easefit.service.catalogue.matching import Matcher
from easefit.service.results.usage import USAGE
from easefit.storage.catalog import ProductId
from easefit.storage.stores import Store

# For each point, a low and a high for each size.
type Spans = dict[str, list[tuple[float | None, float | None]]]

# Someone who wanted one of these would consider the other.
_WORN_AS: dict[Category, Category] = {"shirt": "top", "coat": "jacket"}


class ProductPage(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What a product's page has: its options, and other products that it could offer."""

    options: Annotated[list[PageOption], Meta(max_length=4)] = []
    region: Annotated[str, Meta(max_length=8, description="Whose bare numbers are, as in UK.")] | None = None
    others: Annotated[list[ProductId], Meta(max_length=100)] = []
    item: Annotated[OrderItem | None, Meta(description="The platform's ids, for a translated handle.")] = None
    view: Annotated[bool, Meta(description="Count a view of the product's page in the results.")] = False


class PlainChart(msgspec.Struct, frozen=True):
    """The figures as the shop published them, with nothing assumed or learned."""

    body: Spans
    garment: Spans


class SizeGuide(msgspec.Struct, frozen=True, kw_only=True):
    """What a page needs before it asks anything."""

    product: Annotated[str, Meta(description="Its id in the catalogue, which `item` may have led to.")]
    sizes: list[str]
    names: dict[str, list[str]]  # each size's label and aliases
    points: list[str]
    body: Spans  # the bodies that each size is cut for, in cm
    chart: PlainChart
    kind: Kind
    sex: Literal["female", "male"] | None
    category: Category | None
    photos: bool
    body_days: int
    picker: Annotated[Picker | None, Meta(description="Null if none of `options` holds sizes.")]
    alike: Annotated[list[str], Meta(description="Those of `others` that could take this one's place.")]
    same_wearer: Annotated[list[str], Meta(description="Those of `others` that are clothes for this sex.")]


def size_guide(store: Store, product: str, page: ProductPage) -> SizeGuide:
    if page.item and not cache.live_products(store.id, [product]):
        product = Matcher.of_store(store.id, [page.item], []).match(page.item).product or product
    pattern = cache.find(store.id, product).pattern()
    garment = pattern.garment
    if page.view:
        USAGE.count(store.id, product, ["views"])
    others = cache.live_products(store.id, page.others)
    garments = {name: other.pattern().garment for name, other in others.items()}
    return SizeGuide(
        product=product,
        sizes=garment.sizes,
        names={size: [size, *garment.aliases.get(size, ())] for size in garment.sizes},
        points=list(pattern.points),
        # JSON has no infinity, and msgspec writes it as null.
        body={
            point: list(zip(model.low.round(1).tolist(), model.high.round(1).tolist(), strict=True))
            for point, model in pattern.models.items()
        },
        chart=PlainChart(_spans(garment.body), _spans(garment.garment)),
        kind=kind_of(garment),
        sex=garment.sex,
        category=garment.category,
        photos=store.settings.photos,
        body_days=store.settings.body_days,
        picker=read_picker(pattern, page.options, page.region and page.region.upper()),
        alike=[name for name, other in garments.items() if name != product and _is_alike(garment, other)],
        same_wearer=[
            n for n, other in garments.items() if kind_of(other) == "clothes" and _same_sex(garment, other)
        ],
    )


def _spans(columns: dict[str, Figures]) -> Spans:
    return {point: [span(figure) for figure in figures] for point, figures in columns.items()}


def _is_alike(one: Garment, other: Garment) -> bool:
    uses = {(kind_of(each), _WORN_AS.get(category_of(each), category_of(each))) for each in (one, other)}
    return len(uses) == 1 and _same_sex(one, other)


def _same_sex(one: Garment, other: Garment) -> bool:
    return {one.sex, other.sex} != {"female", "male"}
