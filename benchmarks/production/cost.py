"""What AWS would charge, from measured time, memory and calls: python -m benchmarks.production.cost"""

import json
import math
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from unittest.mock import patch

from benchmarks.service.bodies import paper_bodies, rows
from easefit.service.results import usage
from tests import caches
from tests.emulator import EmulatedStack
from tests.production.journey import uploaded
from tests.production.recording import Invocation, invocations, logs
from tests.scanning import scan_request
from tests.shop import Shop

# List prices in US dollars for us-east-1, with no free tier, as third parties quote them.
PRICES = {
    "HTTP API requests": 1.00e-6,
    "Lambda requests": 0.20e-6,
    "Lambda GB-seconds": 0.0000166667,
    "DynamoDB reads": 0.125e-6,
    "DynamoDB writes": 0.625e-6,
    "S3 PUTs": 0.005e-3,
    "S3 GETs": 0.0004e-3,
    "GB sent": 0.09,
    "GB logged": 0.50,
}
WHOLE_PROCESSOR = 1769  # MB; Lambda's share of one is in proportion below that
# Not measurable here, so assumed: a function's wait for each call, and what AWS logs of each request.
WAITS = {"dynamodb": 0.005, "s3": 0.030}
LOGGED_BYTES = 500
POLLS = 3
OPENS_ONE_IN, CHOOSES_ONE_IN = 10, 25  # of page views


def used(stack: EmulatedStack, made: Sequence[Invocation]) -> Counter[str]:
    specs, usual = (
        dict(stack.template.resources("AWS::Serverless::Function")),
        stack.template.source["Globals"],
    )
    use: Counter[str] = Counter()
    for one in made:
        memory = specs[one.function].get("MemorySize", usual["Function"]["MemorySize"])
        seconds = one.seconds * max(1, WHOLE_PROCESSOR / memory) + sum(WAITS[c.service] for c in one.calls)
        use["Lambda requests"] += 1
        use["Lambda GB-seconds"] += math.ceil(seconds * 1000) / 1000 * memory / 1024
        use["GB logged"] += LOGGED_BYTES / 2**30
        use["HTTP API requests"] += "routeKey" in one.event
        use["GB sent"] += len(json.dumps(one.reply)) / 2**30 if one.reply else 0
        for call in one.calls:
            if call.operation == "GetObject":
                use.update(["S3 GETs", "S3 PUTs"])  # each picture that is read was uploaded
            elif call.operation in ("PutItem", "UpdateItem"):
                use["DynamoDB writes"] += math.ceil(len(json.dumps(call.parameters.get("Item"))) / 1024)
            elif call.service == "dynamodb":
                use["DynamoDB reads"] += 1  # each item is under 4 KB
    return use


def bill(stack: EmulatedStack, label: str, made: Sequence[Invocation], count: int, per: int) -> None:
    use, ms = used(stack, made), sum(one.seconds for one in made) / count * 1000
    costs = {name: use[name] / count * per * price for name, price in PRICES.items()}
    print(f"{label}: ${sum(costs.values()):.2f}; each {ms:.1f} ms of processor")
    for name, cost in costs.items():
        print(f"  {name}: {use[name] / count:.3g} each, ${cost:.3f}")


def scan(stack: EmulatedStack, shop: Shop) -> None:
    started = shop.shopper("POST", "/v1/scans", scan_request())
    for _ in range(POLLS - 1):
        shop.shopper("GET", f"/v1/scans/{started['id']}")
    for view in ("front", "side"):
        stack.functions.invoke("PhotoFunction", uploaded(started, view, f"{view}.jpg"))
    assert shop.shopper("GET", f"/v1/scans/{started['id']}")["status"] == "done"


def counting(stack: EmulatedStack, shop: Shop, views_a_month: int, pages: int = 1000) -> None:
    """Only what counting adds: the visits' requests, and each write with its wait."""
    caches.start_counting()
    clock, visit = [time.monotonic()], f"/v1/visits?key={shop.shopper.key}"
    with patch.object(usage.time, "monotonic", lambda: clock[0]), logs(), invocations(stack) as made:
        for page in range(pages):
            clock[0] += 30 * 86_400 / views_a_month
            shop.shopper("POST", "/v1/guides/jacket-a", {"view": True})
            if page % OPENS_ONE_IN == 0:
                shop.operator("POST", visit, {"product": "jacket-a", "opened": True})
                shop.recommend()
            if page % CHOOSES_ONE_IN == 0:
                shop.operator("POST", visit, {"product": "jacket-a", "chosen": True})
    visits = [one for one in made if one.name == "POST /v1/visits"]
    use = used(stack, visits)
    writes = [call for one in made if one not in visits for call in one.calls if call.operation == "PutItem"]
    use["DynamoDB writes"] += len(writes)
    use["Lambda GB-seconds"] += len(writes) * WAITS["dynamodb"]
    cost = sum(use[name] / pages * 10**6 * price for name, price in PRICES.items())
    print(f"Counting a million views, at {views_a_month:,} a month: ${cost:.2f}")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, EmulatedStack(Path(folder)) as stack:
        shop, bodies = Shop(stack.url, "priced"), rows(paper_bodies(300, seed=7))
        shop.stock_jackets()
        with logs():
            scan(stack, shop)
            saved = [shop.shopper("POST", "/v1/bodies", {"body": body})["id"] for body in bodies]
            with invocations(stack) as sent:
                for body in bodies:
                    shop.recommend(body=body)
            with invocations(stack) as cold:
                for body_id in saved:
                    caches.forget()
                    shop.recommend(body_id=body_id)
            with invocations(stack) as scans:
                for _ in range(20):
                    scan(stack, shop)
        bill(stack, "A million recommendations, body sent, all remembered", sent, len(sent), 10**6)
        bill(stack, "A million recommendations, body saved, nothing remembered", cold, len(cold), 10**6)
        bill(stack, "A thousand scans of two photos", scans, 20, 1000)
        for views in (1_000_000, 100_000, 10_000):
            counting(stack, shop, views)


if __name__ == "__main__":
    main()
