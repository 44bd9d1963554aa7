"""The usual way to rank from height and weight: a regression, a sample of bodies, and numpy over all sizes.

It is the baseline's service with another route. It has no default for labels, no limits and no reasons, so it
does less than easefit, and its sizes are compared with easefit's rather than required to match.
"""

from typing import Annotated, Any, Literal

import numpy as np
from fastapi import FastAPI, Request
from mangum import Mangum
from pydantic import BaseModel, ConfigDict, Field

from benchmarks.service.baseline import garments_of, store_of
from easefit.body import surveys
from easefit.body.measurements import INDEX

POINTS = ("bust", "waist", "hip", "inseam")
DRAWS = 32  # the fewest that keep a probability's error under about 10 points
TIGHT, LOOSE, TEMPERATURE = 2.0, 1.0, 2.8

app = FastAPI()
handler = Mangum(app, lifespan="off")


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)
    sex: Literal["female", "male"]
    height: Annotated[float, Field(ge=100, le=250)]
    weight: Annotated[float, Field(ge=25, le=400)]


class RankingRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")
    body: Body
    products: Annotated[
        list[Annotated[str, Field(min_length=1, max_length=200)]], Field(min_length=1, max_length=100)
    ]


def _regression(sex: Literal["female", "male"]) -> tuple[np.ndarray, np.ndarray]:
    """Log-linear coefficients, and a fixed sample of residuals. A real service would ship these."""
    people = np.log(surveys.sample(sex, 4000))
    inputs = np.c_[np.ones(4000), people[INDEX["height"]], people[INDEX["weight"]]]
    targets = people[[INDEX[point] for point in POINTS]].T
    coefficients = np.linalg.lstsq(inputs, targets)[0]
    half = (targets - inputs @ coefficients)[: DRAWS // 2]
    return coefficients, np.vstack([half, -half])


MODELS = {sex: _regression(sex) for sex in ("female", "male")}


def _ranges(live: dict[str, Any]) -> tuple[tuple[int, ...], np.ndarray]:
    """A garment's points, and its (2, points, sizes) ranges. They stay with the cached garment."""
    if "ranges" not in live:
        body = live["garment"]["body"]
        rows = [
            [one if isinstance(one, list) else [one, one] for one in body[p]] for p in POINTS if p in body
        ]
        points = tuple(at for at, point in enumerate(POINTS) if point in body)
        live["ranges"] = points, np.array(rows, np.float32).transpose(2, 0, 1).copy()
    return live["ranges"]


@app.post("/v1/rankings")
async def rank(asked: RankingRequest, request: Request) -> dict[str, Any]:
    coefficients, residuals = MODELS[asked.body.sex]
    mean = np.array([1, np.log(asked.body.height), np.log(asked.body.weight)]) @ coefficients
    bodies = np.exp(mean + residuals).astype(np.float32)  # (draws, points)
    groups: dict[tuple[Any, ...], list[tuple[str, dict[str, Any]]]] = {}
    for name, live in garments_of(store_of(request)["id"], asked.products).items():
        points, ranges = _ranges(live)
        groups.setdefault((points, ranges.shape), []).append((name, live))
    products = []
    for (points, _), group in groups.items():
        low, high = np.stack([live["ranges"][1] for _, live in group], axis=2)  # (points, garments, sizes)
        cost = np.zeros((DRAWS, *low.shape[1:]), np.float32)
        for at, point in enumerate(points):
            body = bodies[:, point, None, None]
            cost += np.maximum(np.maximum(TIGHT * (body - high[at]), LOOSE * (low[at] - body)), 0)
        odds = np.exp(np.maximum((cost.min(axis=2, keepdims=True) - cost) / TEMPERATURE, -60))
        chances = (odds / odds.sum(axis=2, keepdims=True)).mean(axis=0)  # (garments, sizes)
        best, each = chances.argmax(axis=1), np.arange(len(group))
        columns = best.tolist(), chances[each, best].tolist(), cost[:, each, best].mean(axis=0).tolist()
        for (name, live), size, chance, misfit in zip(group, *columns, strict=True):
            label = live["garment"]["sizes"][size]
            products.append({
                "product": name, "outcome": "fits", "size": label, "probability": round(chance, 4),
                "misfit": round(misfit, 3), "reason": f"We suggest {label}.",
            })  # fmt: skip
    products.sort(key=lambda product: product["misfit"])
    return {"products": products, "notices": [], "unknown": [], "holdout": False}
