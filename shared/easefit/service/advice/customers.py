"""A shop's own customers: their signed ids, and their earlier orders as evidence of their size."""

import heapq
import hmac
import time
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Annotated

import msgspec
from msgspec import Meta

from easefit.errors import InputError
from easefit.fit.pattern import Pattern
from easefit.fit.tuning import PastOrder, Tuning
from easefit.learning.history import MOST_LINES, past_orders
from easefit.learning.lines import Line, Sale
from easefit.service.advice.tokens import derive
from easefit.service.catalogue import cache
from easefit.storage import DAY, feedback
from easefit.storage.stores import Store


class Customer(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`signature` is the HMAC-SHA256 of `id` under the store's `customer_secret`, in hexadecimal."""

    id: Annotated[str, Meta(min_length=1, max_length=200, description="As her orders give it.")]
    signature: Annotated[str, Meta(max_length=64)]


def customer_secret(store: Store) -> str:
    return derive(store, b"customer secret", str(store.customer_secrets), 24).hex()


def email_key(store: Store) -> str:
    return derive(store, b"email key", "", 24).hex()


def email_id(key: str, email: str) -> str:
    """What stands for an email address, in any letter case. A shop can work it out for itself."""
    return hmac.digest(key.encode(), email.strip().lower().encode(), "sha256").hex()


def customer_pseudonym(store: Store, customer: str) -> str:
    return _pseudonyms(store, customer)[0]


def customer_lines(store: Store, customer: str, page: int = 100) -> Iterator[tuple[str, Line]]:
    """Each line with its order, newest first."""
    each = (feedback.customer_lines(store.id, one, page) for one in _pseudonyms(store, customer))
    return heapq.merge(*each, key=lambda found: -found[1].at)


def _pseudonyms(store: Store, customer: str) -> list[str]:
    """A store from before format 3 has lines under the email itself, so it is looked up both ways."""
    ids = [customer]
    if "@" in customer:
        ids = [customer.strip().lower()] * store.format_2_emails + [email_id(email_key(store), customer)]
    return [derive(store, b"customer", id, 8).hex() for id in ids]


def history(store: Store, customer: Customer | None, asked: Iterable[cache.LiveProduct]) -> list[PastOrder]:
    """It costs one read beyond the cached garments, because each line holds its product's fit as it was.

    The products that she asks about count as they are today. Otherwise, once the merchant said that one runs
    small, she would be moved up from the size of it that she had kept.
    """
    if customer is None:
        return []
    expected = hmac.digest(customer_secret(store).encode(), customer.id.encode(), "sha256").hex()
    if not hmac.compare_digest(expected.encode(), customer.signature.lower().encode()):
        message = "customer.signature: it was not made from this id with the store's customer secret."
        raise InputError("bad_signature", message, "customer.signature")
    lines = customer_lines(store, customer.id, MOST_LINES)
    orders = list(islice(lines, MOST_LINES))
    garments = cache.ORDERED_GARMENTS.get(store.id, {line.sale.garment for _, line in orders if line.sale})
    fits = {(product.garment.id, product.name): product.fit for product in asked}

    def chart_of(sale: Sale) -> tuple[Pattern, Tuning] | None:
        if not (garment := garments[sale.garment]):
            return None
        product = cache.LiveProduct(garment, sale.product, fits.get((sale.garment, sale.product), sale.fit))
        return product.pattern(), product.tuning(store.settings.usual_labels)

    now = time.time()
    return past_orders(orders, chart_of, now, now - store.settings.return_days * DAY)
