"""Rankings from height and weight, as the widget asks for them: python -m benchmarks.service.estimated"""

import asyncio
import json
import random
from itertools import product
from typing import Any

from benchmarks.service.rig import event, race, stocked_stack
from easefit.body.units import INCH
from easefit.fit.garment import Garment
from easefit.local.demo import STORE
from easefit.service.catalogue import garments
from easefit.storage import catalog
from easefit.storage.catalog import NamedProduct


def top(cm: float) -> Garment:
    lows = [78 + cm + 7 * at for at in range(6)]
    body = {
        point: [(low + more, low + more + 7) for low in lows]
        for point, more in (("bust", 0), ("waist", -17), ("hip", 7))
    }
    return Garment(sizes=["XS", "S", "M", "L", "XL", "XXL"], body=body, sex="female")


def jeans(cm: float) -> Garment:
    sizes = list(product(range(26, 51), range(28, 40, 2)))
    body = {
        "waist": [(waist + 1) * INCH + cm for waist, _ in sizes],
        "hip": [(waist + 7) * INCH + cm for waist, _ in sizes],
        "inseam": [leg * INCH for _, leg in sizes],
    }
    return Garment(sizes=[f"{waist}x{leg}" for waist, leg in sizes], body=body, sex="male")


def sizes_of(response: Any) -> dict[str, str]:
    return {one["product"]: one["size"] for one in json.loads(response["body"])["products"]}


def main() -> None:
    with stocked_stack() as (stack, keys):
        from benchmarks.service import sampled_baseline  # it makes its client on import

        asyncio.set_event_loop(asyncio.new_event_loop())
        score, pick = stack.functions.handler("ScoreFunction"), random.Random(1)

        def theirs(one: Any) -> Any:
            return sampled_baseline.handler(one, None)

        for make, sex, height, weight in ((top, "female", 165, 64), (jeans, "male", 178, 82)):
            names = [f"{make.__name__}-{number}" for number in range(150)]
            for number, name in enumerate(names):
                garments.put(STORE, name, make(number / 40 - 2))
            catalog.put_products(STORE, [NamedProduct(id=name, garment=name) for name in names])
            for count in (10, 100):
                events = []
                for _ in range(200):
                    body = {"sex": sex, "height": pick.gauss(height, 6), "weight": pick.gauss(weight, 7)}
                    asked = {"products": pick.sample(names, count), "body": body}
                    events.append(event("/v1/rankings", keys["publishable_key"], asked))
                answers = [(sizes_of(score(one)), sizes_of(theirs(one))) for one in events]
                same = sum(ours[name] == size for ours, other in answers for name, size in other.items())
                took = race({"ours": (score, events), "baseline": (theirs, events)}, 10)
                print(
                    f"{count} charts of {len(make(0).sizes)} sizes: {took['ours'] * 1e3:.2f} ms against "
                    f"{took['baseline'] * 1e3:.2f} ms, {took['baseline'] / took['ours']:.1f}x; "
                    f"{same / count / len(events):.0%} of the sizes are the same"
                )


if __name__ == "__main__":
    main()
