"""Real Chromium, on a shop's own origin, against the running stack."""

import html
import os
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright
from werkzeug import Response

from easefit.local.serving import Server
from tests.scanning import STATED
from tests.web.shopping import quiz

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
TIMEOUT = int(os.environ.get("BROWSER_TIMEOUT", 20_000))  # ms
expect.set_options(timeout=TIMEOUT)


@pytest.fixture(scope="module")
def browser_arguments():
    return []


@pytest.fixture(scope="module")
def executable():
    """The headless shell has no address bar to draw, so it opens a page three times as fast."""
    return shutil.which("chromium-headless-shell") or CHROMIUM


@pytest.fixture(scope="module")
def browser(executable, browser_arguments):
    if not executable:
        pytest.skip("there is no chromium on PATH, and CHROMIUM does not name one")
    with sync_playwright() as playwright:
        arguments = ["--disable-gpu", "--disable-quic", *browser_arguments]
        yield playwright.chromium.launch(executable_path=executable, args=arguments)


@pytest.fixture
def page(browser):
    """A phone's. No script may fail, and none may break the content security policy."""
    context = browser.new_context(viewport={"width": 320, "height": 640}, locale="en-GB")
    context.set_default_timeout(TIMEOUT)
    faults = []
    context.on("weberror", lambda error: faults.append(str(error.error)))
    context.on(
        "console", lambda message: "Content Security Policy" in message.text and faults.append(message.text)
    )
    yield context.new_page()
    context.close()
    assert faults == []


@pytest.fixture
def storefront(shop, page, forget_caches):
    """Opens a product page under a strict policy, with the widget's attributes or a whole body of HTML."""
    served = {}
    policy = (
        f"default-src 'none'; script-src {shop.url}; style-src 'self'; require-trusted-types-for 'script'; "
        f"connect-src {shop.url} {os.environ['UPLOAD_ORIGIN']}"
    )

    def answer(request):
        if request.path == "/theme.css":
            return Response(served["css"], mimetype="text/css")
        return Response(served["html"], mimetype="text/html", headers={"content-security-policy": policy})

    server = Server(0, answer)
    shop.settle(origins=[server.url])
    forget_caches()

    def visit(body=None, css="", lang="en", form="", **attributes):
        given = {"key": shop.shopper.key, "product": "jacket-a"} | attributes
        element = (
            "<easefit-size "
            + " ".join(f'{k}="{html.escape(v)}"' for k, v in given.items())
            + "></easefit-size>"
        )
        body = body or f'<script src="{shop.url}/web/easefit.js" async></script>{form}{element}'
        head = '<meta name="viewport" content="width=device-width"><title>Shop</title>'
        head += '<link rel="stylesheet" href="/theme.css">'
        served.update(
            css=css, html=f'<!doctype html><html lang="{lang}">{head}<main><h1>Shop</h1>{body}</main>'
        )
        page.goto(server.url)

    with server:
        yield visit


@pytest.fixture
def accessible(page):
    """axe finds nothing, and nothing is wider than the screen."""

    def check():
        violations = Axe().run(page, options={"preload": False}).response["violations"]
        assert [(v["id"], v["nodes"][0]["html"]) for v in violations] == []
        for wide in page.locator("html, dialog[open]").all():
            assert wide.evaluate("element => element.scrollWidth - element.clientWidth") <= 0

    return check


@pytest.fixture
def asked_for_photos(page, storefront, shop):
    shop.put("tee", {"sizes": ["S", "M"], "sex": STATED["sex"], "body": {"bust": [[70, 90], [90, 120]]}})
    storefront(product="tee")
    quiz(page, str(STATED["height"]), str(STATED["weight"]))
