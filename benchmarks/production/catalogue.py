"""50,000 products through `easefit import`: python -m benchmarks.production.catalogue"""

import csv
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

from benchmarks.production.process import easefit
from benchmarks.production.shops import write_catalogue
from tests.production.serving import served
from tests.shop import Shop

PRODUCTS, CHARTS = 50_000, 500


def timed(label: str, *words: object) -> str:
    began = time.monotonic()
    cost = easefit(*words)
    took = f"{time.monotonic() - began:.0f} s, {cost.seconds:.1f} s its own, {cost.megabytes:.0f} MB"
    print(f"{label}: {took}.", *cost.out.splitlines(), flush=True)
    return cost.out


def write_export(file: Path) -> Path:
    """Shopify's columns, with ten variants of each product and one type for each chart."""
    with file.open("w", newline="") as out:
        rows = csv.writer(out)
        options = ("Option1 Name", "Option1 Value", "Option2 Name", "Option2 Value")
        rows.writerow(("Handle", "Title", "Body (HTML)", "Type", *options, "Variant SKU"))
        for number in range(PRODUCTS):
            text = f"<p>Style {number}. 95% cotton, 5% elastane. Wash at 30. The model's waist is 66 cm.</p>"
            first = (f"Top {number}", text, f"Chart {number % CHARTS}")
            for at, (colour, size) in enumerate(product(("Red", "Blue"), ("XS", "S", "M", "L", "XL"))):
                cells = ("Colour", colour, "Size", size, f"T{number}-{at}")
                rows.writerow((f"top-{number}", *(("", "", "") if at else first), *cells))
    return file


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, served(Path(folder, "stack")) as (_, url):
        shop, file = Shop(url, "large"), write_catalogue(Path(folder, "catalogue"), PRODUCTS, CHARTS)
        words = ("import", str(file), "--url", url, "--key", shop.merchant.key)
        assert f"{PRODUCTS} created" in timed("Dry run", *words, "--dry-run")
        assert shop.merchant("GET", "/v1/garments")["items"] == []
        with subprocess.Popen([sys.executable, "-m", "easefit", *words]) as process:
            while not shop.merchant.send("GET", f"/v1/products/product-{PRODUCTS // 5}").ok:
                assert process.poll() is None
                time.sleep(0.2)
            process.kill()
        timed("After a kill", *words)
        again = timed("Again", *words)
        assert f"0 updated, {CHARTS} unchanged" in again and f"0 updated, {PRODUCTS} unchanged" in again
        assert {one["version"] for one in shop.merchant("GET", "/v1/garments?limit=1000")["items"]} == {1}
        export = ("import", str(write_export(file.with_name("export.csv"))), *words[2:])
        assert f"{PRODUCTS} created" in timed("Shopify's export", *export)


if __name__ == "__main__":
    main()
