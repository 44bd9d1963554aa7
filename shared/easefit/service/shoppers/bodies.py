"""Saving, refining and showing a shopper's body."""

import secrets
from typing import Annotated, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import asdict, replace

from easefit.body.answers import has_evidence, is_child, is_minor, require_adult
from easefit.body.report import BodyReport, describe
from easefit.fit.questions import Ask
from easefit.service.shoppers.answers import as_body, with_owned
from easefit.storage import bodies
from easefit.storage.bodies import SavedBody, ShopperAnswers, StoredBody, reference
from easefit.storage.quotas import use_quota
from easefit.storage.stores import Store

BLANK = SavedBody(answers=ShopperAnswers())


class NewBody(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    body: ShopperAnswers
    save: Annotated[bool, Meta(description="False gives the estimate and keeps nothing.")] = True


class BodyChange(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Answers to add or replace, and answers to take back."""

    body: ShopperAnswers = ShopperAnswers()
    forget: Annotated[list[Literal[Ask, "sex", "waist_navel", "owns", "photos"]], Meta(max_length=20)] = []  # type: ignore[valid-type]


class BodyRecord(BodyReport, frozen=True, kw_only=True):
    """Whoever has `id` can read, change and erase the body. `expires` is in Unix seconds."""

    id: str | None
    revision: int
    expires: int | None
    answers: ShopperAnswers
    from_photos: bool


def create(store: Store, request: NewBody) -> BodyRecord:
    saved = refined(store, BLANK, BodyChange(body=request.body))
    body = as_body(saved)
    report = _report(saved) if body.usual_size or has_evidence(body) or is_minor(body) else describe(body)
    if not request.save:
        return BodyRecord(
            **asdict(report), id=None, revision=0, expires=None, answers=saved.answers, from_photos=False
        )
    use_quota(store.id, "bodies", store.settings.bodies_per_day)
    body_id = f"body_{secrets.token_hex(20)}"
    return record(body_id, bodies.add_body(store, reference(body_id), saved))


def refine(store: Store, body_id: str, change: BodyChange) -> BodyRecord:
    def apply(saved: SavedBody) -> SavedBody:
        changed = refined(store, saved, change)
        if changed != saved:
            use_quota(store.id, "bodies", store.settings.bodies_per_day)
        return changed

    bodies.get_body(store, reference(body_id))  # a change must not revive a body that is past `body_days`
    bodies.change_body(store.id, reference(body_id), apply, store.settings.body_days)
    return record(body_id, bodies.get_body(store, reference(body_id)))


def record(body_id: str, stored: StoredBody) -> BodyRecord:
    saved = stored.saved
    return BodyRecord(
        **asdict(_report(saved)),
        id=body_id,
        revision=stored.revision,
        expires=stored.expires,
        answers=saved.answers,
        from_photos=saved.photo is not None,
    )


def refined(store: Store, saved: SavedBody, change: BodyChange) -> SavedBody:
    new = with_owned(store.id, change.body)
    as_body(new)  # so that an error names the field that was sent, "chest" included
    given = {name: value for name, value in asdict(new.answers).items() if value is not None}
    if "chest" in given:
        given["bust"] = given.pop("chest")
    forgotten = {name: None for name in change.forget if name != "photos"}
    changed = replace(
        saved,
        answers=replace(saved.answers, **(forgotten | given)),
        worn=new.worn if "owns" in given or "owns" in forgotten else saved.worn,
        photo=None if "photos" in change.forget else saved.photo,
    )
    _report(changed)  # raises if the answers are implausible
    return changed


def _report(saved: SavedBody) -> BodyReport:
    """A body that waits for its photos may have nothing to estimate from, and a child's has no report."""
    body = as_body(saved)
    if body.photo:
        require_adult(body)
    if is_child(body) or not (body.photo or has_evidence(body)) or body.told.keys() == {"foot"}:
        return BodyReport(measurements={}, shape=None, notices=[], photos=None)
    return describe(body)
