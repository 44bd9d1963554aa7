import csv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from easefit.storage.catalog import NamedProduct, put_products
from tests.fit.garments import SAMPLES
from tests.service.feedback_shop import history, send
from tests.service.test_imports import SHOPIFY
from tests.web.shopify.store import Store
from tests.web.test_widget import MARKUP, press


@pytest.fixture
def console(page, shop):
    """Signs in as a merchant would, and goes to a page."""
    page.route("**/demo-keys.json", lambda route: route.fulfill(status=404, json={}))
    page.goto(f"{shop.url}/web/console/index.html")
    page.get_by_label("Secret key").fill(shop.merchant.key)
    press(page, "Sign in")
    expect(page.get_by_role("heading", name="Size charts")).to_be_visible()
    return lambda name: page.get_by_role("link", name=name, exact=True).first.click()


def message(page):
    return page.locator("#message")


def test_the_console_opens_with_too_few_requests_to_exhaust_a_new_accounts_concurrency(page, shop):
    asked = set()
    page.on("request", lambda request: asked.add(request.url.partition("/web/")[2]))
    page.goto(f"{shop.url}/web/console/index.html")
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    assert asked - {"", "console/icon.svg"} == {
        "console/index.html",
        "console/console.css",
        "console/main.js",
    }


def test_a_pasted_chart_is_corrected_in_place_tried_and_published(page, console, shop, accessible):
    accessible()
    console("Add a chart")
    page.get_by_label("Paste it").fill(
        f"Size\tBust (cm)\tWaist (cm)\nS\t82-90\t66-74\nM\t9O-98\t74-82\n{MARKUP}\t98-106\t82-90"
    )
    press(page, "Read it")
    expect(page.locator("[aria-invalid]")).to_have_attribute("aria-label", "Row 3, column 2")
    accessible()
    page.locator("[aria-invalid]").fill("90-98")
    page.keyboard.press("Tab")
    expect(page.get_by_role("group", name="Figures")).to_contain_text(MARKUP)
    expect(page.get_by_text("of adults can wear a size")).to_be_visible()
    for name, text in (("Bust", "37in"), ("Waist", "78")):
        page.get_by_label(name, exact=True).fill(text)
    press(page, "Try it")
    expect(page.get_by_text("M fits at the bust and waist")).to_be_visible()
    accessible()
    page.get_by_label("Id, which").fill("jacket-a")
    press(page, "Publish")
    expect(message(page)).to_contain_text("already a chart")
    page.get_by_label("Id, which").fill("tops")
    page.get_by_label("Name", exact=True).fill(MARKUP)
    press(page, "Publish")
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    assert shop.merchant("GET", "/v1/garments/tops")["garment"]["body"]["bust"][1] == [90, 98]
    assert page.locator("img").count() == 0


def test_a_dropped_workbook_is_read_and_its_cells_can_be_edited(page, console):
    console("Add a chart")
    dropped = page.evaluate_handle(
        "(b) => { const t = new DataTransfer(); t.items.add(new File([new Uint8Array(b)], 'a')); return t }",
        list((SAMPLES / "tech-pack.xlsx").read_bytes()),
    )
    page.get_by_label("Paste it").dispatch_event("drop", {"dataTransfer": dropped})
    expect(page.get_by_role("group", name="Figures")).to_contain_text("38.8")
    page.locator(".cells input[value='38.8']").fill("38.7")
    page.keyboard.press("Tab")
    expect(page.get_by_role("group", name="Figures")).to_contain_text("38.7")


def test_products_are_mapped_imported_and_exported_as_text(page, console, shop, accessible):
    console("Products")
    page.get_by_label("Product ids").fill(f"=1+1\n{MARKUP}\n")
    page.get_by_role("combobox", name="Chart").select_option("jacket-b")
    press(page, "Map")
    expect(page.get_by_role("group", name="Products")).to_contain_text(MARKUP)
    file = {"name": "export.csv", "mimeType": "text/csv", "buffer": SHOPIFY.encode()}
    page.get_by_label("Shopify’s product export").set_input_files(file)
    press(page, "Import")
    expect(message(page)).to_have_text("1 new, 0 changed, 0 as they were; 2 have no chart.")
    expect(page.get_by_role("group", name="Products")).to_contain_text("Blazer")
    page.get_by_label("Its id").fill("=1+1")
    page.get_by_label("It runs").select_option("small")
    page.get_by_label("Its stretch").fill("0")
    press(page, "Set its fit")
    expect(page.get_by_role("group", name="Products")).to_contain_text("runs small, 0% stretch")
    accessible()
    with page.expect_download() as download:
        press(page, "Download CSV")
    exported = Path(download.value.path())
    assert ["'=1+1", "jacket-b", "", "", "small"] in csv.reader(exported.read_text("utf-8-sig").splitlines())
    page.get_by_label("Shopify’s product export").set_input_files(exported)
    press(page, "Import")
    expect(message(page)).to_have_text("0 new, 0 changed, 5 as they were.")


def test_a_recalibration_is_approved_and_then_undone(page, console, shop, accessible, forget_caches):
    console("Set-up")
    page.get_by_label("Ask me before").check()
    press(page, "Save")
    expect(message(page)).to_contain_text("Saved")
    accessible()
    forget_caches()
    send(shop, *history())
    console("Returns")
    press(page, "Recalibrate now")
    expect(page.get_by_role("group", name="Garments")).to_contain_text("small")
    accessible()
    page.get_by_role("group", name="Waiting").get_by_role("button", name="Approve").click()
    expect(page.get_by_role("group", name="Results")).to_contain_text("published")
    expect(page.get_by_role("group", name="Results")).to_contain_text("bust −")
    console("jacket-a")
    press(page, "Restore 1")
    expect(page.get_by_role("button", name="Unpin")).to_be_visible()
    live = shop.merchant("GET", "/v1/garments/jacket-a")
    assert (live["version"], live["author"], live["learned"]) == (3, "restore", None)


def test_a_feedback_file_is_sent_and_what_was_skipped_is_explained(page, console, tmp_path):
    rows = "1,jacket-a,M,\n2,socks,M,\n3,jacket-a,M,2020-01-31"
    (file := tmp_path / "orders.csv").write_text(f"order,product,size,date\n{rows}")
    console("Returns")
    page.get_by_label("Orders, returns and try-ons").set_input_files(file)
    press(page, "Send")
    for said in ("1 recorded, 0 repeated, 2 skipped of 3", "socks has no chart", "over two years old"):
        expect(message(page)).to_contain_text(said)


def test_it_opens_on_the_demo_store_and_can_sign_out(page, stack):
    page.goto(f"{stack.url}/web/console/index.html#setup")
    expect(page.locator("pre").first).to_contain_text('<easefit-size key="pk_demo_')
    press(page, "Sign out")
    page.reload()
    expect(page.get_by_label("Secret key")).to_be_visible()


def test_set_up_saves_only_what_was_changed_on_it(page, console, shop):
    shop.settle(holdout=0.123456)  # finer than the form shows
    console("Set-up")
    page.get_by_label("Return window").fill("45")
    shop.settle(origins=["https://shop.example"], photos=False)
    before = shop.merchant("GET", "/v1/store")["settings"]
    press(page, "Save")
    expect(page.get_by_label("Shop addresses")).to_have_value("https://shop.example")
    expect(message(page)).to_contain_text("Saved")
    assert shop.merchant("GET", "/v1/store")["settings"] == before | {"return_days": 45}
    shop.settle(return_days=60)
    page.get_by_label("Shop addresses").fill("")
    page.get_by_label("Offer shoppers photos").check()
    press(page, "Save")
    expect(page.get_by_label("Return window")).to_have_value("60")
    expected = before | {"return_days": 60, "origins": [], "photos": True}
    assert shop.merchant("GET", "/v1/store")["settings"] == expected


@pytest.mark.parametrize("action", ["Publish", "Restore 1"])
def test_a_stale_chart_page_does_not_overwrite_a_later_version(page, console, shop, action):
    garment = shop.merchant("GET", "/v1/garments/jacket-a")["garment"]
    shop.merchant("PUT", "/v1/garments/jacket-a", garment | {"name": "Second"})
    page.goto(f"{shop.url}/web/console/index.html#chart/jacket-a")
    page.get_by_role("button", name=action).wait_for()
    shop.merchant("PUT", "/v1/garments/jacket-a", garment | {"name": "Third"})
    press(page, action)
    expect(message(page)).to_have_class("failed")
    assert shop.merchant("GET", "/v1/garments/jacket-a")["garment"]["name"] == "Third"


def test_publishing_a_new_name_keeps_all_else_that_the_merchant_set(page, console, shop):
    garment = shop.merchant("GET", "/v1/garments/jacket-a")["garment"]
    garment |= {"runs": {"bust": -2}, "aliases": {"M": ["UK 10"]}, "stretch": 2.5, "tags": ["wrap"]}
    shop.merchant("PUT", "/v1/garments/jacket-a", garment)
    page.goto(f"{shop.url}/web/console/index.html#chart/jacket-a")
    page.get_by_label("Name", exact=True).fill("Renamed")
    press(page, "Publish")
    expect(message(page)).to_contain_text("Published")
    spans = {
        part: {point: [[cm, cm] for cm in row] for point, row in garment[part].items()}
        for part in ("body", "garment")
    }
    assert shop.merchant("GET", "/v1/garments/jacket-a")["garment"] == garment | spans | {"name": "Renamed"}


def test_pasting_new_figures_keeps_what_the_merchant_set(page, console, shop):
    settings = {"runs": {"bust": -2}, "aliases": {"M": ["UK 10"]}}
    shop.put("tee", {"sizes": ["S", "M"], "body": {"bust": [86, 94]}} | settings)
    page.goto(f"{shop.url}/web/console/index.html#chart/tee")
    page.get_by_label("Paste it").fill("Body measurements, cm\nSize\tBust\nS\t86\nM\t94\nL\t102")
    press(page, "Read it")
    expect(page.get_by_role("group", name="Figures")).to_contain_text("102")
    press(page, "Publish")
    expect(message(page)).to_contain_text("Published")
    garment = shop.merchant("GET", "/v1/garments/tee")["garment"]
    assert garment.items() >= (settings | {"sizes": ["S", "M", "L"]}).items()


def test_set_up_asks_for_a_missing_shop_domain_and_keeps_the_secret(page, console, shop):
    shop.merchant("PUT", "/v1/store/shopify", {"secret": "a-secret-for-these-tests"})
    console("Set-up")
    expect(page.get_by_text("Add your shop’s domain")).to_be_visible()
    page.get_by_label("Shop domain").fill("ours.myshopify.com")
    press(page, "Connect")
    expect(page.get_by_text("Add your shop’s domain")).to_be_hidden()
    connection = shop.merchant("GET", "/v1/store")["connections"]["shopify"]
    assert connection == {"domain": "ours.myshopify.com", "secrets": ["secret"]}


def test_a_chart_with_the_upper_arm_can_be_tried(page, console):
    console("Add a chart")
    page.get_by_label("Paste it").fill(
        "Size\tBody bust (cm)\tBody bicep (cm)\nS\t80-88\t24-28\nM\t88-96\t28-32"
    )
    press(page, "Read it")
    page.get_by_label("Bust", exact=True).fill("90")
    page.get_by_label("Upper arm", exact=True).fill("30")
    press(page, "Try it")
    expect(page.get_by_text("M fits at the bust and upper arm")).to_be_visible()


def test_a_product_whose_id_fits_in_no_path_can_be_removed(page, console, shop):
    put_products(shop.name, [NamedProduct(id="/products/top", garment="jacket-a")])
    console("Products")
    press(page, "Remove /products/top")
    expect(page.get_by_role("cell", name="/products/top", exact=True)).to_be_hidden()
    assert len(shop.merchant("GET", "/v1/products")["items"]) == 2


def test_a_request_that_lambda_throttles_is_sent_again(page, console):
    throttled = {"status": 503, "json": {"message": "Service Unavailable"}}
    page.route("**/v1/store", lambda route: route.fulfill(**throttled), times=1)
    console("Set-up")
    expect(page.get_by_label("Shop domain")).to_be_visible()


def test_set_up_gives_the_shopify_snippet_ready_to_paste(page, console, shop, accessible):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    console("Set-up")
    press(page, "Copy the snippet")
    expect(message(page)).to_have_text("Copied.")
    snippet = Store(None, shop).snippet
    assert page.evaluate("navigator.clipboard.readText()") == snippet
    expect(page.get_by_label("Custom Liquid")).to_have_value(snippet)
    accessible()
