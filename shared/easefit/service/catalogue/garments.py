"""A merchant's changes to garments."""

import msgspec
from msgspec.structs import replace

from easefit.errors import InputError, NotFound
from easefit.fit.checks import check_grading
from easefit.fit.garment import Garment
from easefit.fit.pattern import make_pattern
from easefit.service.catalogue.edits import edited
from easefit.service.catalogue.rules import garments_of
from easefit.storage import catalog, listings
from easefit.storage.catalog import GarmentVersion, require_version

MAX_BYTES = 100_000  # a quarter of what DynamoDB allows one item


def check(garment: Garment) -> None:
    if len(msgspec.json.encode(garment)) > MAX_BYTES:
        raise InputError("too_large", f"The garment is over {MAX_BYTES:,} bytes as JSON.")
    check_grading(garment)
    make_pattern(garment)


def put(
    store: str, name: str, garment: Garment, expected: int | None = None, forget: bool = False
) -> tuple[GarmentVersion, bool]:
    """`forget` drops the correction and starts the evidence afresh."""

    def change(live: GarmentVersion) -> GarmentVersion:
        require_version(live, expected)
        if forget:
            return replace(live, garment=garment, learned=None, chart_id=f"version-{live.version + 1}")
        return edited(live, garment)

    return catalog.change_garment(store, name, change)


def delete(store: str, name: str, expected: int | None) -> None:
    """Its versions stay, so that it can be restored."""

    def change(live: GarmentVersion) -> GarmentVersion:
        require_version(live, expected)
        users = [product.id for product in catalog.list_products(store) if product.garment == name]
        if live.garment and users:
            count = "1 product uses" if len(users) == 1 else f"{len(users):,} products use"
            advice = "Give them another garment, or delete them, first."
            raise InputError("in_use", f'garment: {count} it, such as "{users[0]}". {advice}', "garment")
        if live.garment and name in garments_of(listings.get_rules(store)):
            raise InputError(
                "in_use", "garment: a rule gives it to products. Change the rules first.", "garment"
            )
        return replace(live, garment=None, learned=None, pinned=False, chart_id=None)

    catalog.change_garment(store, name, change)


def restore(store: str, name: str, version: int, pinned: bool, expected: int | None) -> GarmentVersion:
    old = catalog.get_garment(store, name, version)
    if old.garment is None:
        raise InputError("invalid_field", f"version: {version} is the garment's deletion.", "version")

    def change(live: GarmentVersion) -> GarmentVersion:
        require_version(live, expected)
        return replace(live, garment=old.garment, learned=old.learned, chart_id=old.chart_id, pinned=pinned)

    return catalog.change_garment(store, name, change, "restore")[0]


def pin(store: str, name: str, pinned: bool) -> GarmentVersion:
    def change(live: GarmentVersion) -> GarmentVersion:
        if live.garment is None:
            raise NotFound("garment", name)
        return replace(live, pinned=pinned)

    return catalog.change_garment(store, name, change)[0]
