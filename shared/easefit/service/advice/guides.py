"""What a product page needs before it asks anything."""

from typing import Literal

import msgspec

from easefit.fit.garment import Category
from easefit.service.catalogue import cache
from easefit.storage.stores import Store


class SizeGuide(msgspec.Struct, frozen=True, kw_only=True):
    """What a page needs before it asks anything."""

    sizes: list[str]
    names: dict[str, list[str]]  # each size's label and aliases
    points: list[str]
    body: dict[str, list[tuple[float | None, float | None]]]  # the bodies that each size is cut for, in cm
    sex: Literal["female", "male"] | None
    category: Category | None
    photos: bool
    body_days: int


def size_guide(store: Store, product: str) -> SizeGuide:
    pattern = cache.find(store.id, product).pattern()
    garment = pattern.garment
    return SizeGuide(
        sizes=garment.sizes,
        names={size: [size, *garment.aliases.get(size, ())] for size in garment.sizes},
        points=list(pattern.points),
        # JSON has no infinity, and msgspec writes it as null.
        body={
            point: list(zip(model.low.round(1).tolist(), model.high.round(1).tolist(), strict=True))
            for point, model in pattern.models.items()
        },
        sex=garment.sex,
        category=garment.category,
        photos=store.settings.photos,
        body_days=store.settings.body_days,
    )
