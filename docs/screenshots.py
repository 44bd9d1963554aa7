"""Takes the merchant's manual's pictures from a fresh demo store: `uv run python docs/screenshots.py`."""

import io
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, expect, sync_playwright

FOLDER = Path(__file__).with_name("console")
CHART = (
    "Skirts: body measurements (cm)\nSize\tWaist\tHip\nS\t66-74\t90-98\nM\t7A-82\t98-106\nL\t82-90\t106-114"
)


@contextmanager
def served() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "easefit", "serve", "--port", "0", "--data", data]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                yield next(
                    word for line in server.stdout or () for word in line.split() if "/console/" in word
                )
            finally:
                server.terminate()


def take(page: Page, name: str, height: int) -> None:
    page.set_viewport_size({"width": 1180, "height": height})
    page.wait_for_timeout(500)  # for the page to ask for what it shows
    expect(page.locator(".skeleton, [aria-busy=true]")).to_have_count(0)
    page.mouse.move(0, 0)
    picture = Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")
    # Flat colours need no more than a palette, which makes the file a third of the size.
    picture.quantize(256, kmeans=1, dither=Image.Dither.NONE).save(FOLDER / f"{name}.png", optimize=True)


def tour(page: Page, console: str) -> None:
    def press(name: str) -> None:
        page.get_by_role("button", name=name, exact=True).click()

    for name, path, height in (
        ("results", "results", 1180),
        ("fit", "fit", 1230),
        ("products", "products?status=unmapped", 800),
        ("chart", "chart/blouses", 760),
    ):
        page.goto(f"{console}#{path}")
        take(page, name, height)
    press("Start an empty store")
    page.get_by_label("Store name").fill("My shop")
    press("Create store")
    press("Open my store")
    take(page, "first-run", 640)
    page.get_by_role("link", name="Add a chart").click()
    page.get_by_label("Or paste it").fill(CHART)
    press("Read it")
    page.get_by_text("Rows and columns").click()
    take(page, "new-chart", 760)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with served() as address, sync_playwright() as playwright:
        chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-lcd-text"])
        tour(browser.new_page(locale="en-GB"), address)
