"""The usual way to write the score function: FastAPI, Mangum, a boto3 resource and a plain-Python scorer.

It reads the same tables and caches them for as long. It skips the product's check for contradictory answers.
"""

import base64
import hashlib
import hmac
import json
import os
import time
from bisect import bisect_right
from typing import Annotated, Any, Literal

import boto3
from fastapi import FastAPI, HTTPException, Request
from mangum import Mangum
from pydantic import BaseModel, ConfigDict, Field

from benchmarks.service import plain_scorer as plain

app = FastAPI()
handler = Mangum(app, lifespan="off")
_dynamodb = boto3.resource("dynamodb")
_cache: dict[tuple[str, str], tuple[float, Any]] = {}


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)
    height: Annotated[float, Field(ge=100, le=250)]
    bust: Annotated[float, Field(ge=60, le=250)]
    waist: Annotated[float, Field(ge=45, le=250)]
    shoulder: Annotated[float, Field(ge=25, le=70)]


class Asking(BaseModel):
    model_config = ConfigDict(extra="forbid")
    body: Body
    fit: Literal["regular"] = "regular"


class RecommendationRequest(Asking):
    product: Annotated[str, Field(min_length=1, max_length=200)]


class RankingRequest(Asking):
    products: Annotated[
        list[Annotated[str, Field(min_length=1, max_length=200)]], Field(min_length=1, max_length=100)
    ]


def _cached(table: str, pk: str, names: list[str]) -> dict[str, Any]:
    now = time.monotonic()
    missing = [name for name in dict.fromkeys(names) if _cache.get((pk, name), (0.0, None))[0] < now]
    if missing:
        keys = {"Keys": [{"pk": pk, "sk": name} for name in missing], "ConsistentRead": True}
        for item in _dynamodb.batch_get_item(RequestItems={os.environ[table]: keys})["Responses"][
            os.environ[table]
        ]:
            document = json.loads(item["data"])
            if pk.endswith("#garments") and "profile" in document["garment"]:
                document["sizes"] = plain.prepare(document["garment"])
            _cache[pk, item["sk"]] = (now + 30, document)
    try:
        return {name: _cache[pk, name][1] for name in names}
    except KeyError as error:
        raise HTTPException(404, f"There is no {error.args[0][1]}.") from None


def store_of(request: Request) -> dict[str, Any]:
    key = request.headers.get("authorization", "").removeprefix("Bearer ")
    name = key.split("_")[1] if key.count("_") == 2 else "?"
    store: dict[str, Any] = _cached("STORES_TABLE", "stores", [name])[name]
    digest = hashlib.sha256(key.encode()).hexdigest()
    if not any(hmac.compare_digest(held["digest"], digest) for held in store["keys"]):
        raise HTTPException(401)
    if request.headers.get("origin") not in (None, *store["settings"]["origins"]):
        raise HTTPException(403)
    return store


def garments_of(store: str, products: list[str]) -> dict[str, Any]:
    found = _cached("CATALOG_TABLE", f"{store}#products", products)
    garments = _cached(
        "CATALOG_TABLE", f"{store}#garments", [product["garment"] for product in found.values()]
    )
    return {name: garments[product["garment"]] for name, product in found.items()}


# With a return type, FastAPI has pydantic write the JSON, which is its fast path.
@app.post("/v1/recommendations")
async def recommend(asked: RecommendationRequest, request: Request) -> dict[str, Any]:
    store, body = store_of(request), asked.body.model_dump()
    live = garments_of(store["id"], [asked.product])[asked.product]
    scored, can_wear = plain.wearable_first(live["sizes"], body)
    chances = plain.probabilities(scored, can_wear, live["garment"]["temperature"])
    sizes, labels = [], []
    for (strain, ofs, place), chance, wearable in zip(scored, chances, can_wear, strict=True):
        name, cells = live["sizes"][-place]
        slack = plain.slacks(cells, body)
        labels.append(plain.labels(slack))
        points = {}
        for (point, _, ideal, boundaries, weights, _), cm, label in zip(
            cells, slack, labels[-1], strict=True
        ):
            ease, error = cm + ideal, abs(cm)
            segment = bisect_right(boundaries, ease)
            # To three places: round(x, 3) is several times slower.
            points[point] = {
                "ease": round(ease * 1000) / 1000, "ideal_ease": ideal,
                "fit_error": round(error * 1000) / 1000, "segment": segment,
                "score": round(error * weights[segment] * 1000) / 1000, "label": plain.LABELS[label],
            }  # fmt: skip
        sizes.append({
            "size": name, "ofs": round(ofs, 4), "probability": round(chance, 4), "closes": not strain,
            "wearable": wearable, "in_stock": True, "position": -place, "points": points,
        })  # fmt: skip
    outcome = plain.outcome([size["wearable"] for size in sizes[:2]], chances)
    size = None if outcome == "nothing_fits" else sizes[0]["size"]
    near = (
        [] if size is None else [at for at in (-scored[0][2] - 1, -scored[0][2] + 1) if 0 <= at < len(sizes)]
    )
    pair = sorted(sizes[:2], key=lambda one: one["position"])
    second = plain.fault(labels[1], "would be") or "would fit too"
    claim = json.dumps([live["id"], live["version"], size]).encode()
    signature = hmac.digest(store["signing_secret"].encode(), claim, "sha256")
    return {
        "outcome": outcome, "size": size, "sizes": sizes, "garment": live["id"], "version": live["version"],
        "summary": f"{plain.fits(sizes[0]['size'], labels[0])}; {sizes[1]['size']} {second}.",
        "best_size": size, "between": [one["size"] for one in pair] if outcome == "between_sizes" else None,
        "parts": [], "neighbours": [live["sizes"][at][0] for at in near],
        "estimated": [], "assumed": [], "notices": [], "next_question": None, "stocked_as": {}, "reasons": [],
        "token": base64.urlsafe_b64encode(claim + signature).decode(),
    }  # fmt: skip


@app.post("/v1/rankings")
async def rank(asked: RankingRequest, request: Request) -> dict[str, Any]:
    store, body = store_of(request), asked.body.model_dump()
    garments = garments_of(store["id"], asked.products)
    judged = {live["id"]: live for live in garments.values()}
    judged = {name: _judge(live, body) for name, live in judged.items()}
    products = [{"product": name} | judged[live["id"]] for name, live in garments.items()]
    products.sort(key=lambda product: (product["size"] is None, product["misfit"]))
    return {"products": products, "notices": [], "unknown": [], "holdout": False}


def _judge(live: dict[str, Any], body: dict[str, float]) -> dict[str, Any]:
    scored, can_wear = plain.wearable_first(live["sizes"], body)
    chances = plain.probabilities(scored, can_wear, live["garment"]["temperature"])
    name, cells = live["sizes"][-scored[0][2]]
    slack, outcome = plain.slacks(cells, body), plain.outcome(can_wear, chances)
    misfit = round(
        sum(abs(cm) / rule[0] for cm, rule in zip(slack, plain.RULES.values(), strict=True)) / 4, 3
    )
    if outcome == "nothing_fits":
        return {
            "outcome": outcome,
            "size": None,
            "probability": 0.0,
            "misfit": misfit,
            "reason": "No size fits.",
            "suits": None,
        }
    reason = plain.fits(name, plain.labels(slack)) + "."
    return {
        "outcome": outcome,
        "size": name,
        "probability": round(chances[0], 4),
        "misfit": misfit,
        "reason": reason,
        "suits": None,
    }
