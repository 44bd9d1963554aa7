"""A merchant at the console, and an API that is slow or failing when a test says so."""

import csv
import re
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

JARGON = re.compile(r"Bearer|garment|pinned|recalibrat|\w\[\d+\]|`|--[a-z]{3}|undefined|NaN", re.IGNORECASE)
TROUBLE = {"status": 500, "json": {"code": "internal", "status": 500, "detail": "Something failed."}}


class Merchant:
    """She uses the keyboard for every button and link."""

    def __init__(self, page, url):
        self.page, self.address = page, f"{url}/web/console/index.html"
        self.notice = page.locator("#notice")
        page.set_viewport_size({"width": 768, "height": 1024})  # a tablet's

    def sign_in(self, key, path=""):
        self.page.route("**/demo-keys.json", lambda route: route.fulfill(status=404, json={}))
        self.page.goto(f"{self.address}#{path}")
        self.enter("Secret key", key)

    def field(self, label):
        """In the open dialog, if there is one."""
        is_open = self.page.locator("dialog[open]").count()
        return self.page.locator("dialog[open]" if is_open else "body").get_by_label(label, exact=True)

    def enter(self, label, text):
        self.field(label).fill(text)
        self.page.keyboard.press("Enter")

    def press(self, name, role="button"):
        control = self.page.get_by_role(role, name=name, exact=True).last
        expect(control).to_be_enabled()
        control.press("Space" if role == "checkbox" else "Enter")

    def follow(self, *names):
        for name in names:
            self.page.get_by_role("link", name=re.compile(f"^{re.escape(name)}( ?Unsaved)?$")).first.press(
                "Enter"
            )

    def tab_to(self, name):
        """With nothing but Tab, from wherever the focus is."""
        control = self.page.get_by_role("button", name=name, exact=True)
        control.wait_for()
        for _ in range(60):
            if control.evaluate("element => element === document.activeElement"):
                return self.page.keyboard.press("Enter")
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab does not reach {name}")

    def choose_file(self, name, content):
        data = content if isinstance(content, bytes) else content.encode()
        self.page.locator("[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": data})

    def table(self, name):
        return self.page.get_by_role("group", name=name, exact=True)

    def sees(self, *texts, within=None):
        """And nothing on the page is in the API's words."""
        for text in texts:
            expect(within or self.page.locator("body")).to_contain_text(text)
        jargon = list(filter(JARGON.search, self.page.locator("body").inner_text().splitlines()))
        assert not jargon, jargon

    def is_told(self, *texts):
        self.sees(*texts, within=self.notice)

    def download(self, name):
        with self.page.expect_download() as download:
            self.press(f"Download CSV of {name}")
        return Path(download.value.path()).read_bytes()

    @contextmanager
    def slow(self, path):
        """No request for the path is answered until the block ends, and then the latest is answered first."""
        held, is_slow = [], True
        self.page.route(f"**{path}", lambda route: held.append(route) if is_slow else route.fallback())
        yield held
        is_slow = False
        for route in reversed(held):
            route.fallback()

    @contextmanager
    def failing(self, path, when=lambda request: True):
        is_failing = True

        def answer(route):
            route.fulfill(**TROUBLE) if is_failing and when(route.request) else route.fallback()

        self.page.route(f"**{path}", answer)
        yield
        is_failing = False


def rows_of(data):
    assert data.startswith(b"\xef\xbb\xbf"), "Excel needs the byte order mark"
    return list(csv.reader(data.decode("utf-8-sig").splitlines()))
