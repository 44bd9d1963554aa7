"""What the console asks for, on simulated stores of two sizes: python -m benchmarks.production.console"""

import base64
import gzip
import random
import statistics
import tempfile
import time
from collections import Counter
from pathlib import Path

from easefit.local.stack import LocalStack
from easefit.storage import DAY, catalog, counts
from easefit.storage.catalog import StoredProduct
from tests.shop import Shop

STORES = ((3000, 3000), (50_000, 30_000))  # products, and page views a day
WORDS = ("Linen", "Silk", "Wrap", "Midi", "Cord", "Denim", "Merino", "Écru", "Navy", "Olive")
SIZES = ("XS", "S", "M", "L", "XL")


def fill(store: str, products: int, views: int) -> None:
    draw = random.Random(0)
    names = [f"product-{number}" for number in range(products)]
    catalog.put_products(
        store,
        (StoredProduct(id=name, garment="jacket-a", title=" ".join(draw.sample(WORDS, 3))) for name in names),
    )
    popularity = [1 / (at + 10) for at in range(products)]
    for ago in range(365, 0, -1):
        seen = Counter(draw.choices(names, popularity, k=views))
        rows = {
            name: {"views": n} | ({"opens": 1, "answers": 1} if n > 5 else {}) for name, n in seen.items()
        }
        counts.put_days(store, "widget", [(counts.day_of(time.time() - ago * DAY), rows)])


def timed(shop: Shop, path: str) -> None:
    took = []
    for _ in range(3):
        began = time.monotonic()
        status = shop.merchant.send("GET", path).status_code
        took.append(time.monotonic() - began)
    print(f"  {path}: {statistics.median(took) * 1000:.0f} ms ({status})", flush=True)


def upload(shop: Shop, products: int) -> None:
    """Shopify's export with 25 variants of each product, in parts."""
    rows = ["Handle,Title,Type,Option1 Name,Option1 Value,Option2 Name,Option2 Value,Variant SKU"]
    for number in range(products):
        rows += (
            f"top-{number},Top {number},Jacket A,Colour,{c},Size,{s},T{number}{c}{s}"
            for c in WORDS[:5]
            for s in SIZES
        )
    data = base64.b64encode(gzip.compress("\n".join(rows).encode())).decode()
    start, took = 0, []
    while start is not None:
        began = time.monotonic()
        start = shop.merchant("POST", "/v1/imports", {"product_file": {"data": data, "start": start}})["next"]
        took.append(time.monotonic() - began)
    print(f"{products} products imported: {sum(took):.0f} s in {len(took)} parts, at most {max(took):.1f} s")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, LocalStack(Path(folder)) as stack:
        for products, views in STORES:
            shop = Shop(stack.url, f"store-{products}")
            shop.stock_jackets()
            fill(shop.name, products, views)
            print(f"{products} products and {views} views a day")
            year = f"start={counts.day_of(time.time() - 364 * DAY)}"
            for path in (
                "catalogue",
                "catalogue?q=ecru+silk",
                "results",
                f"results?{year}",
                "results/products",
            ):
                timed(shop, f"/v1/{path}")
            timed(shop, f"/v1/results/products?{year}")
        shop = Shop(stack.url, "importing")
        shop.stock_jackets()
        upload(shop, 3000)


if __name__ == "__main__":
    main()
