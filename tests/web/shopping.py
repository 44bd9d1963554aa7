"""What a shopper does with the widget, and a way to keep its requests waiting."""

import json

from playwright.sync_api import expect

from easefit.storage.table import SHOPPERS
from tests.service.feedback_shop import items_of

LISTEN = """
window.heard = [];
for (const type of ["advice", "select"]) addEventListener(`easefit:${type}`, (e) => heard.push(e.detail));
"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def fill(page, answers):
    for label, text in answers.items():
        dialog(page).get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Enter")


def quiz(page, height="169", weight="58"):
    press(page, "Find my size")
    fill(page, {"Height cm": height, "Weight kg": weight})


def consent(page):
    press(page, "Use photos")
    press(page, "Continue")
    expect(title(page)).to_have_text("Use photos")
    for box in page.get_by_role("checkbox").all():
        box.check()
    press(page, "Continue")


def dialog(page):
    return page.locator("easefit-size dialog[open]")


def title(page):
    return dialog(page).get_by_role("heading", level=2)


def button(page):
    return page.locator("easefit-size .open")


def based_on(page):
    return page.get_by_role("list", name="Based on")


def set_attribute(page, name, value):
    page.locator("easefit-size").evaluate("(widget, pair) => widget.setAttribute(...pair)", [name, value])


def kept(shop):
    return [item for item in items_of(shop, SHOPPERS) if item.pk.startswith(f"{shop.name}#body")]


def remembered(page, storefront, shop, answers, **attributes):
    """Opens the dialog for a shopper who was remembered earlier, and gives her body's id."""
    body = shop.shopper("POST", "/v1/bodies", {"body": answers})["id"]
    storefront(**attributes)
    page.evaluate(
        "(pair) => localStorage.setItem(...pair)",
        [f"easefit:{shop.name}", json.dumps({"bodyId": body, "id": "0" * 32})],
    )
    page.reload()
    page.get_by_role("button", name="Your size").click()
    expect(based_on(page)).to_be_visible()
    return body


class Gate:
    """Holds each matching request until the test lets it go on or makes it fail, in any order."""

    def __init__(self, page, pattern, method=None):
        self.page, self.pattern, self.held = page, pattern, []
        page.route(
            pattern,
            lambda route: (
                self.held.append(route) if method in (None, route.request.method) else route.fallback()
            ),
        )

    def next(self):
        for _ in range(1000):
            if self.held:
                return self.held.pop(0)
            self.page.wait_for_timeout(20)
        raise AssertionError(f"Nothing asked for {self.pattern}.")

    def deliver(self, route):
        """Returns once the page has had time to act on the reply."""
        route.continue_()
        route.request.response().finished()
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done, 50)))")

    def open(self):
        while self.held:
            self.held.pop().continue_()
        self.page.unroute(self.pattern)
