"""The signed token that travels on an order line and joins the advice to what became of it."""

import base64
import hashlib
import hmac

import msgspec

from easefit.errors import InputError
from easefit.fit.garment import AxisName, Preference
from easefit.storage.stores import Store

_SIGNATURE_BYTES = 12


class Token(msgspec.Struct, frozen=True, array_like=True, omit_defaults=True):
    """It holds no measurement, and nothing that opens a body."""

    garment: str
    version: int
    advised: int | None  # the size's place in the chart; in the holdout, the size that was withheld
    fit: Preference
    holdout: bool | None  # None where no holdout was running, or the shopper could not be told from others
    shopper: bytes | None
    body: bytes | None  # a saved body's reference
    revision: int
    reliance: float = 1  # this and `moved` are as in `learning.placing.Advised`
    moved: dict[AxisName, float] = {}
    remembered: bool = False  # she came to the page with a saved body, and so did not have to ask


def sign(store: Store, token: Token) -> str:
    payload = msgspec.msgpack.encode(token)
    return base64.urlsafe_b64encode(payload + _signature(store, payload)).rstrip(b"=").decode()


def verify(store: Store, text: str, field: str = "token") -> Token:
    try:
        signed = base64.urlsafe_b64decode(text.strip() + "==")
    except ValueError:
        signed = b""
    payload, signature = signed[:-_SIGNATURE_BYTES], signed[-_SIGNATURE_BYTES:]
    if not hmac.compare_digest(signature, _signature(store, payload)):
        raise InputError("invalid_field", f"{field}: it was not made by this store, or was cut short.", field)
    return msgspec.msgpack.decode(payload, type=Token)


def derive(store: Store, purpose: bytes, text: str, size: int) -> bytes:
    """Bytes that only this store can work out from the text."""
    return hashlib.blake2b(
        text.encode(), key=store.signing_secret.encode(), person=purpose, digest_size=size
    ).digest()


def arm(store: Store, shopper: str | None) -> tuple[bytes | None, bool | None]:
    """The shopper's pseudonym, and whether it falls in the holdout."""
    if shopper is None:
        return None, None
    pseudonym = derive(store, b"shopper", shopper, 8)
    share = store.settings.holdout
    return pseudonym, int.from_bytes(pseudonym) / 2**64 < share if share else None


def _signature(store: Store, payload: bytes) -> bytes:
    return hashlib.blake2b(payload, key=store.signing_secret.encode(), digest_size=_SIGNATURE_BYTES).digest()
