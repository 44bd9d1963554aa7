"""The body behind a request: sent with it, or saved earlier."""

import math

from msgspec.structs import replace

from easefit.body.answers import Body, understand
from easefit.errors import invalid_field
from easefit.fit.wearer import worn_ranges
from easefit.service.catalogue import cache
from easefit.storage.bodies import SavedBody, ShopperAnswers, get_body, reference
from easefit.storage.stores import Store


def with_owned(store: str, answers: ShopperAnswers) -> SavedBody:
    worn: list[dict[str, tuple[float | None, float | None]]] = []
    for at, owned in enumerate(answers.owns or ()):
        live = cache.find(store, owned.product, field=f"body.owns[{at}].product")
        ranges = worn_ranges(
            live.pattern(), owned.size, f"body.owns[{at}].size", live.tuning(defaults=False).runs
        )
        worn.append({name: (_stored(low), _stored(high)) for name, (low, high) in ranges.items()})
    return SavedBody(answers=answers, worn=worn)


def as_body(saved: SavedBody) -> Body:
    body = understand(saved.answers)
    if not saved.worn and not saved.photo:
        return body
    worn = tuple(
        {name: (low or -math.inf, high or math.inf) for name, (low, high) in one.items()}
        for one in saved.worn
    )
    return replace(body, worn=worn, photo=saved.photo)


def body_of(
    store: Store, answers: ShopperAnswers | None, body_id: str | None
) -> tuple[Body, str | None, int]:
    """The body, then its reference and revision if it is a saved one. A saved body is never cached."""
    if answers is not None and body_id is None:
        return as_body(with_owned(store.id, answers)), None, 0
    if body_id is not None and answers is None:
        saved, revision, _ = get_body(store, reference(body_id))
        return as_body(saved), reference(body_id), revision
    raise invalid_field("body", "give either a body or a body_id.")


def _stored(end: float) -> float | None:
    return None if math.isinf(end) else end
