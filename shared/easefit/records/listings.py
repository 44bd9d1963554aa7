"""What a shop's platform says of a product, and of one line of an order."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Annotated

import msgspec
from msgspec import Meta

from easefit.size_names import parse_size
from easefit.words import table

MAX_VARIANTS = 2048  # as in Shopify
MAX_TEXT = 500
Text = Annotated[str, Meta(max_length=MAX_TEXT)]

_SIZE = re.compile(rf"\b(?:{table('options')['size']})\b")
_SECOND_PART = re.compile(rf"\b(?:{table('options')['second_part']})\b")
_GIFT_CARD = re.compile(rf"\b(?:{table('options')['gift_card']})\b")


class Variant(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    values: Annotated[tuple[str, ...], Meta(description="Of its options. A length or a cup is last.")] = ()
    sku: str = ""
    id: str = ""


class Listing(msgspec.Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """What rules choose a product's chart by, and what its orders are recognised by."""

    title: str = ""
    type: str = ""
    categories: Annotated[list[str], Meta(description='Paths such as "Women > Tops".')] = []
    vendor: str = ""
    tags: list[str] = []
    platform_id: str = ""
    sku: Annotated[str, Meta(description="The whole product's.")] = ""
    options: Annotated[list[str], Meta(description="The options' names, in the shop's order.")] = []
    variants: Annotated[list[Variant], Meta(max_length=MAX_VARIANTS)] = []
    single: Annotated[bool, Meta(description="It is sold with no options to choose from.")] = False

    @property
    def has_sizes(self) -> bool:
        """True too where the export says nothing of its options."""
        values = [value for variant in self.variants for value in variant.values]
        if not (self.options or values):
            return not self.single
        return any(map(is_size_option, self.options)) or any(map(is_size, values))

    @property
    def is_gift_card(self) -> bool:
        names = (" ".join(words_of(name)) for name in (self.title, self.type, *self.categories))
        return any(map(_GIFT_CARD.search, names)) and not any(map(is_size_option, self.options))

    def ordered(self, values: Sequence[str]) -> Sequence[str]:
        """A line's values in a variant's order."""
        names = self._options_of(values)
        return _second_part_last(zip(names, values, strict=True)) if names else values

    def sizes_in(self, values: Sequence[str]) -> Sequence[str]:
        """Those of a variant's values that may be a size alone, as a length of 32 or a medium wash is not."""
        named = zip(sorted(self._options_of(values), key=is_second_part), values, strict=False)
        firsts = [(name, value) for name, value in named if not is_second_part(name)]
        sizes = [value for name, value in firsts if is_size_option(name)] or [value for _, value in firsts]
        return sizes if any(map(is_size, sizes)) else values

    def _options_of(self, values: Sequence[str]) -> list[str]:
        """Values are given for all the options, or for those of the size."""
        both = (self.options, list(filter(is_size_option, self.options)))
        return next((names for names in both if len(names) == len(values)), [])

    def add(self, options: Iterable[tuple[str, str]], sku: str = "", id: str = "") -> None:
        """Adds a variant from its options' names and values."""
        given = [(name, value) for name, value in options if value]
        if [value for _, value in given] == ["Default Title"]:
            given, self.single = [], True
        known = set(map(name_key, self.options))
        self.options += [name for name, _ in given if name and name_key(name) not in known]
        if (given or sku or id) and len(self.variants) < MAX_VARIANTS:
            self.variants.append(Variant(_second_part_last(given), sku, id))


class OrderItem(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """An order's line as the platform names it. Any one field may be enough to find its product."""

    variant_id: Text = ""
    product_id: Text = ""
    sku: Text = ""
    name: Annotated[Text, Meta(description='As in "Linen Shirt - Sand / M".')] = ""
    values: Annotated[tuple[Text, ...], Meta(max_length=10, description="Of the variant's options.")] = ()

    @property
    def label(self) -> str:
        return (self.name or self.sku or self.product_id or self.variant_id)[:200]


def _second_part_last(options: Iterable[tuple[str, str]]) -> tuple[str, ...]:
    return tuple(value for _, value in sorted(options, key=lambda option: is_second_part(option[0])))


@lru_cache(maxsize=10_000)
def words_of(text: str) -> tuple[str, ...]:
    """Without case, accents or punctuation, so that "Women's Tops" has the words of "womens-tops"."""
    bare = re.sub("[\u0300-\u036f'’`]", "", unicodedata.normalize("NFKD", text.casefold()))
    return tuple(re.findall(r"[^\W_]+", bare))


def name_key(text: str) -> str:
    return "".join(words_of(text))


def is_size(value: str) -> bool:
    name = parse_size(value)
    return name.family in ("<letters>", "<number>") or bool(name.region or name.ages or name.halves[1])


@lru_cache(maxsize=1000)
def is_size_option(name: str) -> bool:
    return bool(_SIZE.search(" ".join(words_of(name)))) or is_second_part(name)


@lru_cache(maxsize=1000)
def is_second_part(name: str) -> bool:
    return bool(_SECOND_PART.search(" ".join(words_of(name))))
