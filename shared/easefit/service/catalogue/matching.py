"""Finds the product and the size of an order's line, from its ids, its SKU or its name."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from easefit.fit.pattern import Pattern
from easefit.records.listings import Listing, OrderItem, name_key
from easefit.size_names import parse_size
from easefit.storage import catalog, listings

_TITLE_END = re.compile(r" [-–—/] |, ")
_MOST_VALUES = 5


class Choice(NamedTuple):
    """The options' values that may hold a size: any two together, or one of `alone`."""

    values: Sequence[str]
    alone: Sequence[str]


class Match(NamedTuple):
    product: str | None
    choices: list[Choice]  # the likeliest first


def keys_of(listing: Listing) -> set[str]:
    ids = [listing.platform_id, *(variant.id for variant in listing.variants)]
    return _keys(ids, [listing.sku, *(variant.sku for variant in listing.variants)], [listing.title])


def keys_for(item: OrderItem) -> set[str]:
    return _keys([item.variant_id, item.product_id], [item.sku], [title for title, _ in _readings(item.name)])


def index_of(products: Mapping[str, Listing]) -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for product, listing in products.items():
        for key in keys_of(listing):
            index.setdefault(key, []).append(product)
    return index


class Matcher:
    """Holds the products that some order lines may be of. `garments` gives each one's chart."""

    def __init__(
        self, garments: Mapping[str, str], listed: Mapping[str, Listing], index: Mapping[str, list[str]]
    ) -> None:
        self._garments, self._listed, self._index = garments, listed, index

    @classmethod
    def of_store(cls, store: str, items: Collection[OrderItem], named: Iterable[str]) -> Matcher:
        index = listings.products_by_key(store, set().union(*map(keys_for, items)))
        names = {name for names in index.values() for name in names}
        names |= {name[:200] for item in items for name in (item.product_id, item.sku) if name} | set(named)
        garments = {name: product.garment for name, product in catalog.get_products(store, names).items()}
        listed = {name: stored.listing for name, stored in listings.get_listings(store, garments).items()}
        return cls(garments, listed, index)

    def match(self, item: OrderItem, named: str | None = None) -> Match:
        """`named` is the product that the line claims to be. Its own ids and SKU count for more.

        Products that fit the line equally are taken as one, provided that they share a chart.
        """
        names = {name for key in keys_for(item) for name in self._index.get(key, ())}
        names |= {item.product_id, item.sku, named or ""}
        scored = {
            name: _score(item, name, name == named, self._listed.get(name, Listing()))
            for name in sorted(names)
            if name in self._garments
        }
        best = max((score for score, _ in scored.values()), default=())
        found = [name for name, (score, _) in scored.items() if score == best]
        if not any(best[:-1]) or len({self._garments[name] for name in found}) > 1:
            return Match(None, [choice_of(Listing(), _own_values(item, ""))])
        return Match(found[0], scored[found[0]][1])


def _score(
    item: OrderItem, product: str, is_named: bool, listing: Listing
) -> tuple[tuple[int, ...], list[Choice]]:
    ids, sku = {item.variant_id, item.product_id} - {""}, _sku(item.sku)
    by_id = [variant for variant in listing.variants if variant.id in ids]
    by_sku = [variant for variant in listing.variants if sku and _sku(variant.sku) == sku]
    title = name_key(listing.title)
    is_another = bool(item.product_id and listing.platform_id and listing.platform_id not in ids)
    is_titled = not is_another and any(name_key(start) == title for start, _ in _readings(item.name))
    values = listing.ordered(_own_values(item, title))
    said = list(map(_value_key, values))
    is_offered = any(said == list(map(_value_key, variant.values)) for variant in listing.variants)
    score = (
        bool(by_id),
        listing.platform_id in ids or product in ids,
        bool(by_sku) or (bool(sku) and sku == _sku(listing.sku)),
        bool(sku) and sku == _sku(product),
        is_named,
        len(title) * is_titled,
        is_offered,
    )
    # Many shops give all of a product's sizes one SKU, and their export may list only the last in stock.
    skus = {variant.sku for variant in listing.variants}
    sku_tells = len(by_sku) == 1 and (len(skus) > 1 or not values)
    variants = by_id or (by_sku if sku_tells else [])
    return score, [choice_of(listing, some) for some in (*(v.values for v in variants[:1]), values)]


def choice_of(listing: Listing, values: Sequence[str]) -> Choice:
    return Choice(values[:_MOST_VALUES], listing.sizes_in(values)[:_MOST_VALUES])


def size_among(pattern: Pattern, choices: Iterable[Choice]) -> str | None:
    """The one size of the chart that some values name, together as in "32" and "34", or alone."""
    for values, alone in choices:
        labels = [[gap.join(pair) for pair in combinations(values, 2) for gap in "/ "], alone]
        places = next(filter(None, map(pattern.places, labels)), None) or _loosely(pattern, alone)
        if len(places) == 1:
            return pattern.garment.sizes[places.pop()]
    return None


def _loosely(pattern: Pattern, values: Sequence[str]) -> set[int]:
    """A shop's "M (UK 12)" is its chart's M, and its "10" is the chart's "UK 10"."""
    names, garment = [parse_size(value) for value in values], pattern.garment
    if places := {at for name in names for key in name.other_keys for at in pattern.named.get(key, ())}:
        return places
    bare = {name.parts for name in names if not name.region}
    return {at for at, size in enumerate(garment.sizes) if parse_size(size).parts in bare} or {
        at
        for at, size in enumerate(garment.sizes)
        if any(parse_size(alias).parts in bare for alias in garment.aliases.get(size, ()))
    }


def _readings(name: str) -> Iterator[tuple[str, str]]:
    """Each way to part a line's name into a title and a variant, longest title first."""
    yield name, ""
    for gap in reversed(list(_TITLE_END.finditer(name))[:10]):
        yield name[: gap.start()], name[gap.end() :]


def _own_values(item: OrderItem, title: str) -> Sequence[str]:
    if item.values:
        return item.values
    rests = (rest for start, rest in _readings(item.name) if title and name_key(start) == title)
    rest = next(rests, item.name.rpartition(" - ")[2] if " - " in item.name else "")
    return [value.rpartition(": ")[2] for value in re.split(r" / |, ", rest) if value]


def _keys(ids: Iterable[str], skus: Iterable[str], titles: Iterable[str]) -> set[str]:
    kinds = (("id", ids), ("sku", map(_sku, skus)), ("title", map(name_key, titles)))
    return {f"{kind}:{key}" for kind, keys in kinds for key in keys if key}


def _sku(text: str) -> str:
    return text.strip().casefold()


def _value_key(value: str) -> str:
    return parse_size(value).key
