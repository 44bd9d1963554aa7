"""What a store's feedback has shown, as of each garment's last recalibration."""

from itertools import accumulate
from typing import Literal

import msgspec
import numpy as np
from msgspec.structs import asdict

from easefit.calibration.intervals import Interval, interval
from easefit.fit.axes import Axis, axes_of
from easefit.fit.garment import AxisName, Category, Point
from easefit.fit.pattern import make_pattern
from easefit.fit.tuning import learned_run
from easefit.learning import holdout
from easefit.learning.gate import LEAST_SHIFT
from easefit.learning.holdout import HoldoutResult, holdout_result
from easefit.learning.products import OddProduct
from easefit.learning.tally import Counts
from easefit.storage import catalog, runs
from easefit.storage.catalog import GarmentVersion
from easefit.storage.runs import Result, Studied

Verdict = Literal["small", "large", "short", "long", "true_to_chart", "unsure"]
_WAYS: dict[AxisName, tuple[Verdict, Verdict]] = {
    "width": ("small", "large"),
    "length": ("short", "long"),
    "cup": ("small", "large"),
}
_TRUE_WITHIN = 0.5  # in sizes
# These keep the answer inside Lambda's 6 MB, after escaping. One change may list thousands of products.
_MOST_LISTED, _MOST_WAITING_BYTES = 1000, 1_000_000


class Running(msgspec.Struct, frozen=True, kw_only=True):
    """How much larger than its chart a garment runs, in sizes and in cm at `point`.

    `corrected` is how many sizes of that the live version allows for.
    """

    axis: AxisName
    verdict: Verdict
    sizes: Interval
    point: Point
    cm: Interval
    corrected: float


class GarmentReport(msgspec.Struct, frozen=True, kw_only=True):
    """`runs` is empty until there are ten returns, votes or freely chosen sizes to go on.

    `complaints` counts the returns that named each point, and `as_of` is in Unix seconds.
    """

    garment: str
    name: str
    category: Category
    version: int
    pinned: bool
    as_of: int
    counts: Counts
    runs: list[Running]
    complaints: dict[Point, int]


class ReportedProduct(OddProduct, frozen=True, kw_only=True):
    title: str


class Report(msgspec.Struct, frozen=True, kw_only=True):
    """Garments that run furthest from their charts come first. `waiting` holds the changes to approve."""

    garments: list[GarmentReport]
    products: list[ReportedProduct]
    holdout: HoldoutResult | None
    waiting: list[Result]


def report(store: str) -> Report:
    studied, proposals = list(runs.list_studied(store)), runs.proposals(store)
    live = catalog.live_versions(store, [one.garment for one in studied] + [one.garment for one in proposals])
    current = [one for one in studied if one.garment in live and live[one.garment].chart == one.chart]
    current = [one for one in current if one.evidence.counts != Counts()]
    garments = sorted((_garment(one, live[one.garment]) for one in current), key=_urgency)
    # The holdout is of the store, so it goes on through a change of chart.
    arms = np.array([one.evidence.arms for one in studied if one.evidence.arms], float)
    waiting = [
        result
        for result in proposals
        if result.status in ("waiting", "publishing")
        and result.garment in live
        and result.version == live[result.garment].version
    ]
    waiting = sorted(waiting, key=lambda result: result.garment)[:_MOST_LISTED]
    totals = accumulate(len(msgspec.json.encode(result)) for result in waiting)
    products = [product for one in current for product in one.evidence.products]
    products = sorted(products, key=lambda product: -product.orders)[:_MOST_LISTED]
    titles = {
        name: one.title for name, one in catalog.get_products(store, (p.product for p in products)).items()
    }
    return Report(
        garments=garments[:_MOST_LISTED],
        products=[ReportedProduct(**asdict(one), title=titles.get(one.product, "")) for one in products],
        holdout=holdout_result(arms.sum(axis=0).reshape(holdout.SHAPE)) if arms.size else None,
        waiting=[
            result for result, total in zip(waiting, totals, strict=True) if total <= _MOST_WAITING_BYTES
        ],
    )


def _garment(studied: Studied, live: GarmentVersion) -> GarmentReport:
    assert live.garment, "a deleted garment has no chart to match"
    found = [
        _running(axis, studied.evidence.runs[name], learned_run(live.garment, live.learned, axis) / axis.step)
        for name, axis in (axes_of(make_pattern(live.garment)) if studied.evidence.runs else {}).items()
        if name in studied.evidence.runs
    ]
    return GarmentReport(
        garment=studied.garment,
        name=live.garment.name,
        category=studied.category,
        version=live.version,
        pinned=live.pinned,
        as_of=studied.at,
        counts=studied.evidence.counts,
        runs=found,
        complaints=studied.evidence.complaints,
    )


def _running(axis: Axis, sizes: Interval, corrected: float) -> Running:
    mean, low, high, step = sizes.estimate, sizes.low, sizes.high, axis.step
    verdict: Verdict = "true_to_chart" if max(-low, high) < _TRUE_WITHIN else "unsure"
    if low * high > 0 and abs(mean) >= LEAST_SHIFT:
        verdict = _WAYS[axis.name][mean > 0]
    return Running(
        axis=axis.name,
        verdict=verdict,
        sizes=sizes,
        point=axis.point,
        cm=interval(mean * step, low * step, high * step, 1),
        corrected=round(corrected, 2),
    )


def _urgency(garment: GarmentReport) -> tuple[float, int]:
    off = [abs(one.sizes.estimate) for one in garment.runs if one.verdict in _WAYS[one.axis]]
    return -max(off, default=0), -garment.counts.orders
