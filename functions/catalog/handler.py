"""Garments, products and imports."""

import re
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from easefit.api.paging import Page, PageQuery, page
from easefit.api.routes import LARGE_BODY, Api, Call
from easefit.errors import InputError, NotFound
from easefit.fit.garment import Garment
from easefit.service.catalogue import bulk, garments, imports, previews, products, remapping, rules, search
from easefit.service.catalogue.bulk import BulkChange, BulkResult
from easefit.service.catalogue.imports import ImportRequest, ImportResult
from easefit.service.catalogue.previews import Preview, PreviewRequest
from easefit.service.catalogue.remapping import Remapped, Remapping
from easefit.service.catalogue.search import CataloguePage, CatalogueQuery
from easefit.service.ids import IdQuery
from easefit.storage import catalog, listings, uploads
from easefit.storage.catalog import GarmentId, GarmentVersion, NamedProduct, Product, ProductId
from easefit.storage.listings import Rules
from easefit.storage.uploads import UploadReceipt

handler = Api()
Version = Annotated[int, Meta(ge=1, le=99_999_999)]


class VersionQuery(PageQuery, frozen=True, kw_only=True):
    after: Version = 99_999_999  # type: ignore[assignment]


class PutQuery(msgspec.Struct, frozen=True):
    forget: Annotated[Literal["learned"], Meta(description="Drop its correction and evidence.")] | None = None


class Restore(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    version: Version
    pinned: Annotated[bool, Meta(description="Or the next recalibration may undo it.")] = True


class Pin(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pinned: bool


@handler.route("GET /v1/garments", "secret")
def list_garments(call: Call, query: PageQuery) -> Page[GarmentVersion]:
    """The store's garments, by id."""
    return page(
        catalog.list_garments(call.store.id, query.after, query.limit + 1), query.limit, lambda g: g.id
    )


@handler.route("GET /v1/garments/{garment}", "secret")
def get_garment(call: Call, garment: GarmentId) -> GarmentVersion:
    """A garment's live version."""
    return _tagged(call, catalog.get_garment(call.store.id, garment))


@handler.route("PUT /v1/garments/{garment}", "secret", 200, 201)
def put_garment(call: Call, garment: GarmentId, request: Garment, query: PutQuery) -> GarmentVersion:
    """Create a garment or make a new version. `If-Match: "3"` and `If-None-Match: *` make it conditional."""
    garments.check(request)
    live, changed = garments.put(call.store.id, garment, request, _expected(call), query.forget is not None)
    call.status = 201 if changed and live.version == 1 else 200
    return _tagged(call, live)


@handler.route("DELETE /v1/garments/{garment}", "secret", 204)
def delete_garment(call: Call, garment: GarmentId) -> None:
    """Delete a garment that no product uses. Its versions stay."""
    garments.delete(call.store.id, garment, _expected(call))


@handler.route("GET /v1/garments/{garment}/versions", "secret")
def list_versions(call: Call, garment: GarmentId, query: VersionQuery) -> Page[GarmentVersion]:
    """A garment's versions, newest first."""
    versions = catalog.list_versions(call.store.id, garment, query.after, query.limit + 1)
    return page(versions, query.limit, lambda version: str(version.version))


@handler.route("GET /v1/garments/{garment}/versions/{version}", "secret")
def get_version(call: Call, garment: GarmentId, version: Version) -> GarmentVersion:
    """One version of a garment."""
    return catalog.get_garment(call.store.id, garment, version)


@handler.route("POST /v1/garments/{garment}/restore", "secret")
def restore_garment(call: Call, garment: GarmentId, request: Restore) -> GarmentVersion:
    """Make a copy of an earlier version the live one."""
    return _tagged(
        call, garments.restore(call.store.id, garment, request.version, request.pinned, _expected(call))
    )


@handler.route("PUT /v1/garments/{garment}/pin", "secret")
def pin_garment(call: Call, garment: GarmentId, request: Pin) -> GarmentVersion:
    """Keep recalibration from changing a garment, or let it again."""
    return _tagged(call, garments.pin(call.store.id, garment, request.pinned))


@handler.route("GET /v1/products", "secret")
def list_products(call: Call, query: PageQuery) -> Page[NamedProduct]:
    """The store's products, by id."""
    return page(
        catalog.list_products(call.store.id, query.after, query.limit + 1), query.limit, lambda p: p.id
    )


@handler.route("GET /v1/products/{product+}", "secret")
def get_product(call: Call, product: ProductId, query: IdQuery) -> NamedProduct:
    """A product and its garment."""
    for found in catalog.get_products(call.store.id, [query.id or product]).values():
        return found.named()
    raise NotFound("product", query.id or product)


@handler.route("PUT /v1/products/{product+}", "secret")
def put_product(call: Call, product: ProductId, request: Product, query: IdQuery) -> NamedProduct:
    """Map a product to a garment. A field that is left out stays, and no import undoes the change."""
    named = NamedProduct(id=query.id or product, **msgspec.structs.asdict(request))
    return products.put(call.store.id, named, sent=msgspec.json.decode(call.data))


@handler.route("DELETE /v1/products/{product+}", "secret", 204)
def delete_product(call: Call, product: ProductId, query: IdQuery) -> None:
    """Forget a product."""
    catalog.delete_product(call.store.id, query.id or product)
    listings.delete_listing(call.store.id, query.id or product)


@handler.route("GET /v1/catalogue", "secret")
def search_catalogue(call: Call, query: CatalogueQuery) -> CataloguePage:
    """Search and count the store's products, with those that have no garment, in the order of title."""
    return search.search(call.store.id, query)


@handler.route("POST /v1/catalogue/changes", "secret", limit=LARGE_BODY)
def change_products(call: Call, request: BulkChange) -> BulkResult:
    """Change, remove or restore up to 500 products. It creates none."""
    return bulk.apply(call.store.id, request, sent=msgspec.json.decode(call.data))


@handler.route("GET /v1/rules", "secret")
def get_rules(call: Call) -> Rules:
    """The rules that give imported products their garments."""
    return listings.get_rules(call.store.id)


@handler.route("PUT /v1/rules", "secret")
def put_rules(call: Call, request: Rules) -> Rules:
    """Replace the rules. They apply from now on, to imports and to Shopify's product webhooks."""
    return rules.put(call.store.id, request)


@handler.route("POST /v1/rules/apply", "secret")
def apply_rules(call: Call, request: Remapping) -> Remapped:
    """Apply the rules to the products that the store holds, 1,000 a request."""
    return remapping.apply_rules(call.store.id, request)


@handler.route("GET /v1/uploads", "secret")
def list_uploads(call: Call) -> list[UploadReceipt]:
    """The receipts of the latest 100 files of products or orders that were sent with an `upload` id."""
    return uploads.list_uploads(call.store.id)


@handler.route("POST /v1/imports", "secret", limit=LARGE_BODY)
def run_import(call: Call, request: ImportRequest) -> ImportResult:
    """Read size charts into garments and map products to them, or only say what that would do."""
    return imports.run_import(call.store.id, request)


@handler.route("POST /v1/previews", "secret", limit=LARGE_BODY)
def preview(call: Call, request: PreviewRequest) -> Preview:
    """Try an unpublished chart on a body, and on the surveys' adults."""
    return previews.preview(call.store, request)


def _expected(call: Call) -> int | None:
    if (tag := call.header("if-match")) is None:
        return 0 if call.header("if-none-match") == "*" else None
    if match := re.fullmatch(r'(?:W/)?"?([1-9][0-9]{0,7})"?', tag.strip()):
        return int(match[1])
    raise InputError("invalid_field", 'If-Match: give the version that you read, as "3".', "If-Match")


def _tagged(call: Call, version: GarmentVersion) -> GarmentVersion:
    call.reply_headers["etag"] = f'"{version.version}"'
    return version
