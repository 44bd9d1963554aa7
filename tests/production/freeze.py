"""Keeps today's stored formats as a fixture: python -m tests.production.freeze NAME

Run it when a release stores something new. Never change or remove an earlier fixture.
"""

import json
import re
import sys
import tempfile
import time
from itertools import count
from pathlib import Path
from unittest.mock import patch

from easefit.storage.erasure import request_sweep
from tests.emulator import EmulatedStack
from tests.production.journey import SHOPPER, exported, travel, uploaded
from tests.scanning import scan_request
from tests.service.feedback_shop import event, recalibrate, send

FORMATS = Path(__file__).with_name("formats")


def kind_of(item):
    """An item's table, and the fixed words of its keys."""
    word = re.match(r"body$|erased$|alias$|\w+#", item["sk"])
    return item["table"], *item["pk"].split("#")[1:2], word and word[0]


def _learn_every_layer(shop):
    """A slim clientele on one chart, and a product of it that runs small. The change waits for approval."""
    kept = {"size": "XS", "body": {"height": 165, "weight": 60}}
    send(shop, *(event("keep", f"slim-{n}", product="tee/0", **kept) for n in range(25)))
    send(
        shop,
        *(
            event("keep", f"small-{n}", product="tee/2", vote="runs_small", **kept | {"size": "M"})
            for n in range(12)
        ),
    )
    recalibrate(shop)


def freeze(stack, name):
    numbers = count(1)
    with patch("secrets.token_hex", lambda size: f"{next(numbers):0{2 * size}}"):  # plainly dummy keys
        shop, held = travel(stack, name)
    refused = shop.shopper("POST", "/v1/scans", scan_request())
    stack.functions.invoke("PhotoFunction", uploaded(refused, "front", "person.json"))
    send(shop, event("try_on", "fitting", satisfaction=5, body=SHOPPER))
    send(shop, event("exchange", "swapped", new_size="L", point="bust", reason="too_small"))
    send(
        shop,
        event("keep", "reviewed", product="tee/1", vote="runs_small", body={"height": 165, "weight": 60}),
    )
    _learn_every_layer(shop)
    shop.settle(holdout=0.01)
    request_sweep(name, "redaction")
    keys = {"publishable_key": shop.shopper.key, "secret_key": shop.merchant.key}
    facts = held | keys | {"refused_scan": refused["id"], "made": int(time.time())}
    FORMATS.mkdir(exist_ok=True)
    with (FORMATS / f"{name}.jsonl").open("x") as file:
        file.writelines(f"{json.dumps(item)}\n" for item in exported(shop))
    (FORMATS / f"{name}.json").write_text(json.dumps(facts, indent=1) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, EmulatedStack(Path(folder)) as running:
        freeze(running, sys.argv[1])
