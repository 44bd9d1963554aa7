"""Each limit, at its edge and past it, under a memory cap: python -m benchmarks.production.limits

The whole local stack has the memory that one function has on AWS.
"""

import base64
import io
import json
import resource
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PIL import Image

from benchmarks.production.process import megabytes
from easefit.api.routes import LARGE_BODY, SMALL_BODY
from easefit.charts import limits as charts
from easefit.fit.garment import MAX_SIZES
from easefit.service.catalogue.imports import MAX_CHARTS, MAX_PRODUCTS
from easefit.service.catalogue.product_files import AT_ONCE
from easefit.service.feedback.events import MAX_EVENTS
from easefit.service.feedback.imports import MAX_ROWS
from easefit.vision.refusals import MAX_BYTES
from tests.production.journey import CHART, chart, encoded
from tests.production.serving import served
from tests.scanning import picture, scan_request, upload
from tests.service.feedback_shop import event
from tests.shop import PARTICIPANT, Shop

CAP = 1024 * 2**20
ALLOWANCE = 100
ASKING = {"product": "jacket-a", "body": PARTICIPANT}
type Trial = tuple[str, int, Callable[[int], str]]


def post(shop: Shop, path: str, body: object, method: str = "POST") -> str:
    reply = shop.merchant.send(method, path, data=body if isinstance(body, bytes) else json.dumps(body))
    assert reply.status_code < 500, reply.text
    return "ok" if reply.ok else reply.json().get("code", str(reply.status_code))


def requests(shop: Shop) -> Iterator[Trial]:
    def imported(**request: object) -> str:
        return post(shop, "/v1/imports", request | {"dry_run": True})

    def listed(count: int) -> str:
        rows = "".join(f"{n},jacket-a\n" for n in range(count))
        return imported(product_file={"data": encoded(f"product,chart\n{rows}")})

    def orders(count: int) -> str:
        rows = "".join(f"{n},jacket-a,M\n" for n in range(count))
        return post(shop, "/v1/feedback/imports", {"data": encoded(f"order,product,size\n{rows}")})

    def ranked(count: int) -> str:
        products = [str(n) for n in range(count - 1)] + ["jacket-a"]
        return post(shop, "/v1/rankings", {"body": PARTICIPANT, "products": products, "skip_unknown": True})

    def restored(count: int) -> str:
        item = {"table": "catalog", "format": 1, "pk": f"{shop.name}#spare", "version": 1, "data": "x" * 5000}
        items = [item | {"sk": str(n)} for n in range(count)]
        return post(shop, f"/v1/stores/{shop.name}/restore", {"items": items})

    def in_a_day(what: str, request: Callable[[], object], count: int) -> str:
        own = Shop(shop.url, f"{what}-{count}")
        own.settle(**{f"{what}_per_day": ALLOWANCE})
        # A new key makes the function read the new setting at once.
        keys = own.operator("POST", f"/v1/stores/{own.name}/keys", {"kinds": ["secret"]})
        own.merchant.key = keys["secret_key"]
        return [post(own, f"/v1/{what}", request()) for _ in range(count)][-1]

    asking = json.dumps(ASKING).encode()
    yield "bodies a day", ALLOWANCE, partial(in_a_day, "bodies", lambda: {"body": PARTICIPANT})
    yield "scans a day", ALLOWANCE, partial(in_a_day, "scans", scan_request)
    yield "items to restore", 500, restored
    yield "bytes of a request", SMALL_BODY, lambda n: post(shop, "/v1/recommendations", asking.ljust(n))
    yield "bytes of a batch", LARGE_BODY, lambda n: post(shop, "/v1/imports", b"{}".ljust(n))
    yield "products to rank", 100, ranked
    yield (
        "charts of an import",
        MAX_CHARTS,
        lambda n: imported(charts=[{"id": f"c{at}", "text": chart(at)} for at in range(n)]),
    )
    yield (
        "products of an import",
        MAX_PRODUCTS,
        lambda n: imported(
            products=[{"id": str(at), "garment": "jacket-a", "url": "/" * 1000} for at in range(n)]
        ),
    )
    yield "rows of a product file", AT_ONCE[0], listed
    yield (
        "events",
        MAX_EVENTS,
        lambda n: post(
            shop, "/v1/feedback", {"events": [event(order=str(at), body=PARTICIPANT) for at in range(n)]}
        ),
    )
    yield "rows of a feedback file", MAX_ROWS, orders
    yield (
        "origins",
        50,
        lambda n: post(
            shop, "/v1/store/settings", {"origins": [f"https://{at}.example" for at in range(n)]}, "PATCH"
        ),
    )
    yield (
        "owned garments",
        5,
        lambda n: post(shop, "/v1/bodies", {"body": {"owns": [{"product": "jacket-a", "size": "M"}] * n}}),
    )
    yield (
        "sizes",
        MAX_SIZES,
        lambda n: imported(
            charts=[
                {"id": "c", "text": CHART + "".join(f"{at},{70 + at / 4},{55 + at / 4}\n" for at in range(n))}
            ]
        ),
    )
    yield (
        "bytes of a chart",
        charts.MAX_BYTES,
        lambda n: imported(charts=[{"id": "c", "data": encoded(chart(0).ljust(n))}]),
    )
    yield "bytes of a photo", MAX_BYTES, lambda n: scanned(shop, picture("front.jpg").ljust(n, b"\0"))


def abuses(shop: Shop) -> Iterator[tuple[str, str]]:
    """Far past each limit of nesting and of unpacked size."""

    def read(data: bytes) -> str:
        return post(shop, "/v1/imports", {"charts": [{"id": "c", "data": base64.b64encode(data).decode()}]})

    yield "JSON 60,000 deep", post(shop, "/v1/recommendations", b'{"body":' + b"[" * 60_000)
    yield "a JSON chart 500,000 deep", read(b'{"sizes":' + b"[" * 500_000)
    yield "HTML 100,000 deep", read(b"<table>" + b"<div>" * 100_000)
    yield "Markdown 90,000 deep", read(b">" * 90_000 + b"\n| a | b |\n| - | - |\n")
    yield "a million cells", read((b"1," * 499 + b"1\n") * 1990)
    yield "a million columns", read(b"1," * 990_000)
    yield "a span of a billion cells", read(b'<table><tr><td colspan="40000" rowspan="40000">1</table>')
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/workbook.xml", b" " * 2**30)
    yield "a workbook that unzips to 1 GB", read(packed.getvalue())
    for side in (7000, 30_000):
        blank = io.BytesIO()
        Image.new("1", (side, side)).save(blank, "PNG")
        yield f"a PNG {side:,} pixels square", scanned(shop, blank.getvalue())


def scanned(shop: Shop, data: bytes) -> str:
    scan = shop.shopper("POST", "/v1/scans", scan_request(side=False))
    if not upload(scan["uploads"]["front"], data).ok:
        return "refused by the bucket"
    while (scan := shop.shopper("GET", f"/v1/scans/{scan['id']}"))["status"] == "pending":
        time.sleep(0.1)
    assert scan["status"] != "failed"
    return scan["refusals"][0]["code"] if scan["refusals"] else "ok"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, served(Path(folder)) as (process, url):
        resource.prlimit(process.pid, resource.RLIMIT_DATA, (CAP, CAP))
        shop = Shop(url, "capped")
        shop.stock_jackets()
        for name, most, attempt in requests(shop):
            began, at_the_limit = time.monotonic(), attempt(most)
            seconds, past = time.monotonic() - began, attempt(most + 1)
            print(f"{most:,} {name}: {at_the_limit} in {seconds:.1f} s; one more: {past}", flush=True)
            assert at_the_limit == "ok" != past
        for name, outcome in abuses(shop):
            print(f"{name}: {outcome}", flush=True)
            assert outcome != "ok"
        assert shop.recommend()["size"] == "M"
        print(f"Peak: {megabytes(Path(f'/proc/{process.pid}/status').read_text()):.0f} MB")


if __name__ == "__main__":
    main()
