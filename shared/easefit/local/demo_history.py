"""Four months of simulated trade for the demo store, so that each page of the console has something to show.

It has charts and products of its own, so the demo shop's products start with nothing learned.
The effects that it shows are those of the constants below, and say nothing of a real shop.
"""

import csv
import io
import random
import time
from collections import Counter, defaultdict
from datetime import UTC, datetime
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from easefit.decoding import convert
from easefit.fit.garment import Garment
from easefit.fit.pattern import make_pattern
from easefit.learning.holdout import group_of
from easefit.learning.lines import Line, LineOutcome, Sale
from easefit.learning.placing import Advised, with_standing
from easefit.records.products import title_slug
from easefit.service.catalogue import garments, rules
from easefit.service.catalogue.imports import ImportRequest, run_import
from easefit.service.catalogue.product_files import ProductFile
from easefit.service.learning.recalibration import Job, recalibrate
from easefit.service.learning.runs import results_of, run_id
from easefit.service.results.figures import SOLD_OUT, in_arm
from easefit.storage import DAY, catalog, counts, feedback, runs, stores, uploads
from easefit.storage.feedback import LineId
from easefit.storage.listings import Rule, Rules
from easefit.storage.runs import Run
from easefit.storage.uploads import UploadReceipt

VENDOR = "Simulated"
_DAYS, _VIEWS_A_DAY, _HOLDOUT = 120, 900, 0.3
_OPENS, _ANSWERS = 0.2, 0.8  # of views, and of openings
_BUYS = {"advised": 0.3, "held_out": 0.27, "unasked": 0.01}
_ERROR = {"advised": 0.3, "held_out": 1.25, "unasked": 1.25}  # of the size that she takes, in sizes
_RETURNED_BEYOND = 1.0  # sizes from the one that she needs
_SIZES = ["XS", "S", "M", "L", "XL", "2XL"]
_COLOURS = ("Black", "Navy", "Ecru", "Olive", "Rust", "Sky", "Plum", "Sand")


class Range(NamedTuple):
    """One type of product. It has no chart where `chart` is None."""

    styles: tuple[str, ...]
    chart: tuple[str, str, dict[str, int]] | None = None  # category, sex, and where each point's sizes start
    runs: float = 0  # sizes larger than its chart


_WOMEN, _MEN = {"bust": 78, "waist": 60}, {"bust": 82, "waist": 68}
_RANGES = {
    "Blouses": Range(
        ("Linen blouse", "Silk shirt", "Tie-neck blouse", "Smock top"), ("top", "female", _WOMEN)
    ),
    "Dresses": Range(
        ("Midi dress", "Shirt dress", "Slip dress"), ("dress", "female", _WOMEN | {"hip": 85}), -1.0
    ),
    "Trousers": Range(("Wide trousers", "Cord trousers"), ("trousers", "female", {"waist": 60, "hip": 85})),
    "Men's knitwear": Range(("Merino crew", "Cable cardigan", "Zip jumper"), ("top", "male", _MEN), 1.0),
    "Men's overshirts": Range(("Twill overshirt", "Flannel overshirt"), ("jacket", "male", _MEN)),
    "Swimwear": Range(("Ribbed swimsuit", "Swim shorts")),
    "Nightwear": Range(("Pyjama set",)),
}
_ODD_PRODUCTS = {"linen-blouse-black": -1.2, "wide-trousers-navy": 1.2}
_AWAITS_APPROVAL = "mens-knitwear"


class Item(NamedTuple):
    product: str
    garment: str
    runs: float


def add_history(store: str) -> None:
    items, now = _stock(store), int(time.time())
    shop = _Shop(store, items)
    days = [shop.trade((now // DAY - ago) * DAY, now, 1 - 0.35 * ago / _DAYS) for ago in range(_DAYS, 0, -1)]
    counts.put_days(store, "widget", days)
    for asks_first in (False, True):
        lines = {n: line for n, line in shop.lines.items() if _awaits_approval(line) == asks_first}
        feedback.put_lines(store, lines)
        _learn(store, asks_first)
    file, recorded = "simulated_orders.csv", {"recorded": len(shop.lines)}
    receipt = UploadReceipt(id="orders", kind="orders", file=file, complete=True, counts=recorded, notes=[])
    uploads.add_part(store, 0, 0, receipt)


def _awaits_approval(line: Line) -> bool:
    return line.sale is not None and line.sale.garment == _AWAITS_APPROVAL


def _stock(store: str) -> list[Item]:
    """Through an import, as a merchant's products would come. The best sellers are first."""
    text, items = io.StringIO(), []
    export = csv.writer(text)
    export.writerow(["Handle", "Title", "Vendor", "Type", "Option1 Name", "Option1 Value", "Variant SKU"])
    charts = {type: title_slug(type) for type, one in _RANGES.items() if one.chart}
    for colour in _COLOURS:
        for type, one in _RANGES.items():
            for title in (f"{style}, {colour}" for style in one.styles):
                handle = title_slug(title)
                export.writerows([handle, title, VENDOR, type, "Size", s, f"{handle}-{s}"] for s in _SIZES)
                if type in charts:
                    items.append(Item(handle, charts[type], one.runs + _ODD_PRODUCTS.get(handle, 0)))
    for type, name in charts.items():
        garments.put(store, name, _chart(type))
    rules.put(store, Rules(rules=[Rule(type=type, garment=name) for type, name in charts.items()]))
    file = ProductFile(text.getvalue().encode(), "simulated_products.csv")
    run_import(store, ImportRequest(product_file=file, upload="simulated"))
    return sorted(items, key=lambda item: item.product not in _ODD_PRODUCTS)


def _chart(type: str) -> Garment:
    category, sex, starts = _RANGES[type].chart or ("", "", {})
    body = {p: [(low + 7 * at, low + 7 * at + 7) for at in range(len(_SIZES))] for p, low in starts.items()}
    return convert({"name": type, "category": category, "sex": sex, "sizes": _SIZES, "body": body}, Garment)


def _learn(store: str, asks_first: bool) -> None:
    def approve_changes(is_on: bool) -> None:
        stores.change_store(store, lambda s: replace(s, settings=replace(s.settings, approve_changes=is_on)))

    approve_changes(asks_first)
    started = datetime.now(UTC)
    recalibrate(Job(store, run := run_id(started), requested=True))
    results, at = results_of(store, run), int(started.timestamp())
    done = Run(id=run, status="finished", trigger="request", started=at, finished=at, results=results)
    runs.add_run(store, replace(done, garments=sum(results.values())))
    approve_changes(False)


class _Shop:
    def __init__(self, store: str, items: list[Item]) -> None:
        self._items, self._random = items, random.Random(0)
        self._popularity = [1 / (at + 6) for at in range(len(items))]
        self._versions = catalog.live_versions(store, {item.garment for item in items})
        self._patterns = {
            name: make_pattern(one.garment) for name, one in self._versions.items() if one.garment
        }
        self._sale = cache(self._plain_sale)
        self.lines: dict[LineId, Line] = {}

    def trade(self, midnight: int, now: int, growth: float) -> tuple[str, counts.Rows]:
        chance = self._random.random
        is_weekend = datetime.fromtimestamp(midnight, UTC).weekday() >= 5
        views = int(_VIEWS_A_DAY * growth * (1.25 if is_weekend else 1) * self._random.gauss(1, 0.07))
        rows: dict[str, Counter[str]] = defaultdict(Counter)
        for item in self._random.choices(self._items, self._popularity, k=views):
            counted, opens = rows[item.product], chance() < _OPENS
            counted["views"] += 1
            if opens:
                counted["opens"] += 1
            asks = opens and chance() < _ANSWERS
            if asks or chance() < _BUYS["unasked"]:
                self._visit(item, asks, rows, midnight + int(chance() * DAY), now)
        return counts.day_of(midnight), rows

    def _visit(self, item: Item, asks: bool, rows: dict[str, Counter[str]], at: int, now: int) -> None:
        draw, shopper = self._random, self._random.randbytes(8).hex()
        held_out = draw.random() < _HOLDOUT
        arm = "unasked" if not asks else "held_out" if held_out else "advised"
        need, advised = draw.gauss(2.5, 1.4), None
        size = round(need + draw.gauss(0, _ERROR[arm]))
        if asks:
            rows[""][in_arm("asked", held_out, group_of(shopper))] += 1
            advised = round(need + draw.gauss(0, _ERROR["advised"])) if held_out else size
        if arm == "advised":
            missed = self._missed(item, size, at)
            buys = not missed and draw.random() < _BUYS[arm]
            rows[item.product].update(
                ["answers", *missed, *["chosen"] * (not missed and draw.random() < 0.45)]
            )
            size += draw.choice((-1, 1)) * (draw.random() < 0.14)
        else:
            buys = not asks or draw.random() < _BUYS[arm]
        if buys and 0 <= size < len(_SIZES):
            advised = advised if advised in range(len(_SIZES)) else None
            sale = replace(self._sale(item.garment, size, advised, held_out), product=item.product)
            sale = replace(sale, shopper=shopper, holdout=held_out) if asks else sale
            fate = self._fate(size + item.runs - need, at + draw.randrange(4, 20) * DAY, now)
            self.lines[LineId(shopper, "1")] = Line(at=at, sale=sale, fate=fate)

    def _missed(self, item: Item, size: int, at: int) -> list[str]:
        if not 0 <= size < len(_SIZES):
            return ["no_size", "need_smaller" if size < 0 else "need_larger"]
        is_sold_out = (len(item.product) + size + at // (14 * DAY)) % 11 == 0 and size >= 2
        has_no_other = at % 3 > 0
        return [SOLD_OUT + _SIZES[size], *["no_stock"] * has_no_other] if is_sold_out else []

    def _fate(self, room: float, at: int, now: int) -> LineOutcome | None:
        """None is a line that she has kept, or has not sent back yet."""
        if at < now and abs(room) > _RETURNED_BEYOND and self._random.random() < 0.6:
            return LineOutcome(kind="returned", at=at, reason="too_large" if room > 0 else "too_small")
        if at < now and self._random.random() < 0.06:
            return LineOutcome(kind="returned", at=at, reason="other")
        return None

    def _plain_sale(self, garment: str, size: int, advised: int | None, held_out: bool) -> Sale:
        live = self._versions[garment]
        sale = Sale(garment=garment, chart=live.chart, version=live.version, size=_SIZES[size])
        # Advice that relied on estimates would teach the store a clientele, which all its charts would take.
        advice = None if advised is None else Advised(advised, held_out, reliance=0)
        return with_standing(sale, self._patterns[garment], size, None, advice)
