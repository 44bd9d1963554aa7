"""A merchant's journeys through the console, on a tablet and by keyboard."""

import base64
import random
import re

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from easefit.service.advice.customers import email_id
from easefit.service.results.usage import USAGE
from easefit.storage import stores
from tests.fit.garments import SAMPLES
from tests.service.feedback_shop import ago, event, history, recalibrate, send
from tests.shop import ORIGIN, PARTICIPANT, Caller
from tests.web.merchant import Merchant, rows_of
from tests.web.shopify.store import Store
from tests.web.test_widget import MARKUP

GUIDE = """<h1>Size guide</h1>
<h2>Women's Tops</h2><p>Body measurements in cm</p>
<table><tr><th>Size<th>Bust<th>Waist<tr><td>S<td>82-90<td>66-74<tr><td>M<td>90-98<td>74-82</table>
<h2>Skirts</h2><p>Body measurements in cm</p>
<table><tr><th>Size<th>Waist<th>Hip<tr><td>S<td>66-74<td>90-98<tr><td>M<td>7A-82<td>98-106</table>"""


def noise(size):
    return base64.b64encode(random.randbytes(size)).decode()


def export(types, each, padding=0):
    """As Shopify writes it."""
    rows = (
        f"{kind[:4].lower()}-{at},{kind} {at},{kind},Size,S,{kind[:4].upper()}{at}S,{noise(padding)}\n"
        for kind in types
        for at in range(each)
    )
    return "Handle,Title,Type,Option1 Name,Option1 Value,Variant SKU,SEO Description\n" + "".join(rows)


@pytest.fixture
def she(page, stack):
    return Merchant(page, stack.url)


@pytest.fixture
def accessible(page, accessible):
    """Once nothing is dimmed for being out of date."""

    def check():
        expect(page.locator("[aria-busy=true], .skeleton")).to_have_count(0)
        accessible()

    return check


def test_a_first_run_goes_from_an_export_and_a_size_guide_to_an_advised_shopper(she, page, stack, accessible):
    asked = set()
    page.on("request", lambda request: asked.add(request.url.partition("/web/")[2]))
    page.clock.install()
    page.goto(she.address)
    she.sees("demo", "Getting started")
    # Each file is a request to Lambda, and a new account may run few at once.
    assert asked - {"", "console/icon.svg"} == {
        f"console/{f}" for f in ("index.html", "console.css", "main.js")
    }
    she.press("Start an empty store")
    she.enter("Store name", "Demo")
    she.sees("There is already a store called demo.")
    she.enter("Store name", "Fern & Co")
    she.sees("it is shown only once")
    merchant = Caller(stack.url, she.field("Your secret key").input_value())
    she.tab_to("Open my store")
    she.sees("fern-co", "0 of 7 done")
    expect(page.get_by_text("simulated")).to_be_hidden()
    accessible()

    she.follow("Add a chart")
    she.choose_file("guide.html", GUIDE)
    she.sees("2 charts found", "Needs a look")
    she.press("Review Skirts")
    page.locator("[aria-invalid]").fill("74-82")
    she.tab_to("Publish")
    she.is_told("Published Skirts.")
    she.field("Name of chart 1").fill("skirts!")
    she.field("Name of chart 2").fill("Dresses")
    she.sees("Another chart has this name")
    she.field("Name of chart 2").fill("Skirts")
    she.field("Name of chart 1").fill("Tops")
    she.press("Publish 1 chart")
    she.sees("Skirts", "Tops", within=she.table("Charts"))
    assert merchant("GET", "/v1/garments/skirts")["garment"]["body"]["waist"] == [[66, 74], [74, 82]]

    she.follow("Home", "Import products")
    # It is too large for one request, even when compressed, and a variant is far from its product.
    large = export(["Skirts", "Tops", "Blouses"], 2, padding=400_000) + "skir-0,,,,M,SKIR0M,\n"
    she.choose_file("export.csv", large)
    with she.failing("/v1/imports", lambda request: not request.post_data_json["pieces_left"]):
        she.press("Import")
        she.is_told("export.csv was not imported in full.", "easefit is having trouble")
    she.tab_to("Try again")
    she.is_told("New: 4", "No chart yet: 2 of type Blouses.")
    she.sees("export.csv", "Done4002", within=she.table("Files sent"))
    assert merchant("GET", "/v1/catalogue?q=SKIR0M")["matched"] == 1
    she.follow("Home")
    she.sees("4 products have a chart, and 2 have none.")
    she.follow("Choose their charts")
    she.press("Add a rule for products of type Blouses")
    she.field("Chart").select_option("tops")
    she.tab_to("Save the rule")
    she.is_told("The rule is saved. 2 products got a new chart.")

    she.follow("Home", "Enter the address")
    she.field("Shop addresses").fill("shop.example/products/skir-0")
    she.tab_to("Save")
    she.is_told("Saved.")
    store = merchant("GET", "/v1/store")
    assert store["settings"]["origins"] == [ORIGIN]
    she.follow("Home")
    she.sees("4 of 7 done")
    shopper = Caller(stack.url, store["publishable_key"])
    shopper("POST", "/v1/guides/blou-0", {"view": True})
    shopper("POST", "/v1/recommendations", {"product": "blou-0", "body": PARTICIPANT})
    USAGE.flush()
    page.clock.fast_forward(11_000)
    she.sees("Your first shopper was advised on", "6 of 7 done")

    other_tab = page.context.new_page()
    other_tab.goto(she.address)
    expect(other_tab.get_by_role("banner")).to_contain_text("fern-co")


def test_a_chart_is_published_exactly_as_it_is_on_screen_however_the_api_behaves(she, page, shop, accessible):
    def live(name="tops"):
        return shop.merchant("GET", f"/v1/garments/{name}")

    uncharted = base64.b64encode(export(["Tops"], 1).encode()).decode()
    shop.merchant("POST", "/v1/imports", {"product_file": {"data": uncharted}})
    she.sign_in(shop.merchant.key, "chart")
    dropped = page.evaluate_handle(
        "(b) => { const t = new DataTransfer(); t.items.add(new File([new Uint8Array(b)], 'a')); return t }",
        list((SAMPLES / "tech-pack.xlsx").read_bytes()),
    )
    page.locator(".drop").dispatch_event("drop", {"dataTransfer": dropped})
    page.locator(".cells").get_by_role("textbox").first.wait_for()
    cells = page.locator(".cells input")
    cells.nth(cells.evaluate_all("all => all.findIndex((one) => one.value === '38.8')")).fill("38.7")
    expect(she.table("Figures")).to_contain_text("38.7")
    she.press("Start again")

    chart = (
        f"Body measurements\n\nSize\tBust (cm)\tB (cm)\nS\t82-90\t24-28\nM\t9O-98\t2\n{MARKUP}\t98-106\t32-36"
    )
    page.get_by_label("Or paste it").fill(chart)
    she.tab_to("Read it")
    expect(page.locator("[aria-invalid]")).to_have_attribute("aria-label", "Row 5, column 2")
    with she.slow("/v1/previews"):
        page.locator("[aria-invalid]").fill("")
        with page.expect_request("**/v1/previews"):
            page.keyboard.type("90-98")
        page.keyboard.press("Tab")
        page.keyboard.type("28-32\n")
    expect(she.field("Row 5, column 3")).to_have_value("28-32")
    expect(she.field("Row 6, column 3")).to_be_focused()
    she.sees("S has a second body bust")
    page.locator("summary", has_text="Rows and columns").press("Enter")
    she.field("Column 3 is").select_option("upper_arm")
    she.sees(MARKUP, "Upper arm", within=she.table("Figures"))
    she.field("Bust").fill("37in")
    she.field("Upper arm").fill("30")
    she.sees("M fits at the bust and upper arm", "can wear one of its sizes")
    accessible()

    she.field("Name").fill(MARKUP)
    she.field("Id").fill("jacket-a")
    she.field("Cut for").select_option("female")
    she.field("Stretch, %").fill("5")
    she.follow("Products", "Charts", "Carry on")
    she.press("Publish")
    she.sees("There is already a chart with the id jacket-a.")
    she.field("Id").fill("tops")
    with she.failing("/v1/previews"):
        she.field("Row 4, column 2").fill("81-90")
        page.get_by_role("button", name="Try again").first.wait_for()
    she.field("Row 4, column 2").fill("80-90")
    she.press("Publish")  # before that cell has been previewed
    she.is_told("Published", "1 product got a new chart.")
    shop.merchant("DELETE", "/v1/products/tops-0")
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    assert page.locator("img").count() == 0
    first = live()["garment"]
    assert first["body"]["bust"] == [[80, 90], [90, 98], [98, 106]] and first["stretch"] == 5

    she.field("Bust (body, cm) for M").fill("lots")
    she.press("Publish")
    she.sees("Bust (body, cm) for M needs a figure")
    she.field("Bust (body, cm) for M").fill("35.5 - 38 in")
    she.field("Other names for M").fill("UK 12; 8-10")
    she.field("Stretch, %").fill("")
    she.field("Cut for").select_option("")
    she.press("Add a size before S")
    she.field("Name for row 1").fill("XS")
    she.field("Bust (body, cm) for XS").fill("72-80")
    she.field("Upper arm (body, cm) for XS").fill("20-24")
    shop.merchant("PUT", "/v1/garments/tops", first | {"name": "A colleague's"})
    she.press("Publish")
    she.sees("This chart has changed since you began, and is now at version 2.")
    assert live()["garment"]["name"] == "A colleague's"
    she.press("Publish mine anyway")
    she.is_told("Published")
    third = live()["garment"]
    assert third["body"]["bust"][::2] == [[72, 80], [90.17, 96.52]] and third["aliases"] == {
        "M": ["UK 12", "8-10"]
    }
    assert (
        not third.keys() & {"stretch", "sex"} and third["body"]["upper_arm"][1:] == first["body"]["upper_arm"]
    )

    she.press("View version 1")
    she.sees("Bust (body, cm) for M90.17–96.5290–98", within=she.table("What restoring it would change"))
    assert live()["version"] == 3
    she.tab_to("Restore this version")
    she.is_told("Version 1 is live again, and automatic corrections are paused.")
    assert live()["garment"] == first
    she.press("Delete")
    she.tab_to("Delete chart")
    she.is_told("Deleted")
    assert shop.merchant.send("GET", "/v1/garments/tops").status_code == 404
    she.tab_to("Undo")
    she.is_told("is back")
    assert live()["garment"] == first

    by_hand = {"runs": {"bust": -2}, "aliases": {"M": ["UK 10"]}, "tags": ["wrap"]}
    shop.put("tee", {"sizes": ["S", "M"], "body": {"bust": [86, 94]}} | by_hand)
    page.goto(f"{she.address}#chart/tee")
    she.press("Replace from a file")
    page.get_by_label("Or paste it").fill("Body measurements, cm\nSize\tBust\nS\t86\nM\t94\nL\t102")
    she.tab_to("Read it")
    she.press("Publish")
    she.is_told("Published")
    assert live("tee")["garment"].items() >= (by_hand | {"sizes": ["S", "M", "L"]}).items()
    she.press("Delete")
    she.sees("1 product uses it.")


def test_products_are_found_changed_in_bulk_removed_restored_and_downloaded(she, page, shop, accessible):
    def found(**query):
        return {one["id"]: one for one in shop.merchant("GET", "/v1/catalogue", params=query)["items"]}

    data = base64.b64encode(export(["Blazers", "Bags"], 14).encode()).decode()
    shop.merchant("POST", "/v1/imports", {"product_file": {"data": data}})
    she.sign_in(shop.merchant.key, "products")
    she.press("Next page of Products")
    she.sees("26–30 of 30")
    she.press("Previous page of Products")
    she.press("Select this page", "checkbox")
    accessible()
    she.press("Select all 30")
    she.sees("30 selected")
    with she.slow("/v1/catalogue?*") as held:
        with page.expect_request("**/v1/catalogue?q=bags*"):
            she.field("Search products").fill("bags")
        with page.expect_request("**/v1/catalogue?q=blazers*"):
            she.field("Search products").fill("blazers")
        expect(page.locator("[aria-busy=true]")).to_be_visible()
    assert len(held) == 2
    she.sees("14 products found")
    expect(she.table("Products")).not_to_contain_text("Bags")
    she.press("Select this page", "checkbox")
    she.sees("14 selected")
    she.press("Choose a chart")
    she.field("Chart").select_option("jacket-b")
    she.tab_to("Save")
    she.is_told("is now the chart of 14 products.")

    she.press("Select Blazers 0", "checkbox")
    with she.slow("/v1/catalogue/changes") as held:
        page.get_by_role("button", name="Remove", exact=True).dblclick(delay=100)
    she.is_told("Removed 1 product.")
    assert list(found(status="removed")) == ["blaz-0"]
    she.tab_to("Undo")
    she.is_told("Restored 1 product.")
    she.press("Blazers 0")
    she.field("It runs").select_option("small")
    with she.failing("/v1/catalogue/changes"):
        she.enter("Its stretch, %", "0")
        she.sees("easefit is having trouble", within=page.get_by_role("dialog"))
    she.press("Save")
    she.sees("Runs small, 0% stretch", within=she.table("Products"))

    she.press("Add by id")
    ids = ["=1+1", "0042", MARKUP, "é/a;=1"]
    she.field("Product ids").fill("\n".join(["bags-1", *ids]))
    she.field("Chart").select_option("jacket-a")
    she.press("Save")
    she.sees("Your store has no product with these ids.")
    assert set(found(garment="jacket-a")) == {"jacket-a", "bags-1"}
    she.press("Add 4 new products")
    she.is_told("is now the chart of 5 products.")
    she.field("Search products").fill("")
    she.sees("34 products found")
    listed = she.download("Products")
    assert {"'=1+1", "'0042", MARKUP, "é/a;'=1"} < {row[0] for row in rows_of(listed)}
    she.follow("Import")
    she.choose_file("products.csv", listed)
    she.press("Import")
    she.is_told("New: 0 · Changed: 0 · Unchanged: 21 · No chart: 13", "13 of type Bags")

    she.follow("Rules")
    for number, chart in enumerate(["jacket-a", "jacket-b"], 1):
        she.press("Add a rule")
        she.field(f"Rule {number}: Chart").select_option(chart)
    she.field("Rule 1: Type").fill("bags")
    she.press("Save and apply")
    she.sees("Rule 2: Give the rule one of type")
    she.field("Rule 2: Title has").fill("7")
    she.press("Move rule 2 up")
    she.press("Save and apply")
    she.is_told("The rules are saved. 13 products got a new chart.")
    assert [found()[name]["garment"] for name in ("bags-7", "bags-8")] == ["jacket-b", "jacket-a"]
    she.press("Delete rule 2")
    she.press("Save and apply")
    she.is_told("12 products have no chart now")


def test_orders_are_sent_with_no_names_and_a_correction_is_rejected_approved_and_undone(
    she, page, shop, accessible, forget_caches
):
    shop.settle(approve_changes=True)
    forget_caches()
    send(shop, *history())
    she.sign_in(shop.merchant.key, "fit")
    she.sees("Nothing has been learned yet")
    she.follow("Send orders")
    orders = (
        "Report for Zoë Example\n\norder;product;size;date;email;Shipping Name;Street\n"
        f"1;jacket-a;M;{ago(3)}; Zoe@Example.com;Zoë Example;1 High St\n"
        "2;söcks;M;;c-17;Zoë Example;1 High St\n3;jacket-a;M;2020-01-31;;;\n"
    )
    she.choose_file("orders.zip", b"PK\x03\x04" + orders.encode())
    she.press("Send")
    she.is_told("orders.zip was not sent.", "choose the file inside")
    expect(she.notice).not_to_contain_text("Try again")
    she.choose_file("orders.csv", orders.replace("2;söcks", "2;Zoë;söcks").encode("cp1252"))
    she.press("Send")
    she.is_told("orders.csv, row 5: its cells do not line up")
    she.choose_file("orders.csv", orders.encode("cp1252"))
    with page.expect_request("**/v1/feedback/imports") as request:
        she.press("Send")
    sent = base64.b64decode(request.value.post_data_json["data"]).decode()
    customer = email_id(shop.merchant("GET", "/v1/store")["email_key"], "zoe@example.com")
    assert sent.splitlines()[3].endswith(customer) and "c-17" in sent
    assert not re.search("Zo[eë]|High St|@", sent)
    she.is_told("Recorded: 1 · Known already: 0 · Skipped: 2")
    page.reload()
    she.sees("orders.csv", "rows were skipped: söcks", "over two years old", within=she.table("Files sent"))

    she.follow("Findings")
    with she.slow("/v1/recalibrations/*Z"):
        she.press("Learn from orders now")
        she.follow("Charts", "Add a chart")
        page.get_by_label("Or paste it").fill("Half a chart")
    expect(page.get_by_label("Or paste it")).to_have_value("Half a chart")
    she.follow("Fit")
    she.is_told("Waiting for you: 1")
    she.sees("Runs small", "24 too small", within=she.table("Findings by chart"))
    accessible()
    name = shop.merchant("GET", "/v1/garments/jacket-a")["garment"]["name"]
    she.press(f"Reject: {name}")
    she.is_told("Rejected.")
    she.tab_to("Undo")
    she.is_told("is waiting for you again")
    with she.failing("/decision"):
        she.press(f"Approve: {name}")
        she.sees("easefit is having trouble")
    she.press(f"Approve: {name}")
    she.is_told("Approved.")
    forget_caches()
    corrected = shop.recommend()
    she.follow(name)
    for label in ("Bust", "Waist", "Shoulder", "Height"):
        she.field(label).fill(str(PARTICIPANT[label.lower()]))
    she.sees(corrected["summary"], "Now allowing for: Bust −")
    assert corrected["size"] == "L"

    she.follow("Fit", "Corrections")
    she.press(f"Undo: {name}")
    she.is_told("Undid the correction", "paused")
    she.sees("Undone", within=she.table("Corrections"))
    assert shop.merchant("GET", "/v1/garments/jacket-a")["learned"] is None
    she.press(f"Resume corrections: {name}")
    she.is_told("are on again")
    assert not shop.merchant("GET", "/v1/garments/jacket-a")["pinned"]
    she.follow("Charts", "Carry on")
    expect(page.get_by_label("Or paste it")).to_have_value("Half a chart")


def test_results_show_use_returns_and_missed_demand_and_wait_for_a_verdict(
    she, page, shop, accessible, forget_caches
):
    shop.merchant("PUT", "/v1/products/jacket-a", {"garment": "jacket-a", "title": "=SUM(A1)"})
    she.sign_in(shop.merchant.key, "results")
    she.sees("Nothing was counted in this period")
    stores.change_store(shop.name, lambda store: replace(store, simulated=True))
    for product in ("jacket-a", "jacket-b", "jacket-b"):
        shop.shopper("POST", f"/v1/guides/{product}", {"view": True})
    (
        shop.recommend(),
        shop.recommend(in_stock=[]),
        shop.recommend(body=PARTICIPANT | {"bust": 135, "waist": 120}),
    )
    send(shop, *history(small=5, kept=15, advised="M"), event(order="recent", date=ago(1)))
    recalibrate(shop)
    USAGE.flush()
    with she.failing("/v1/results?*"):
        page.reload()
        she.sees("easefit is having trouble")
    she.press("Try again")
    she.sees(
        "Kept the advised size75%15 of 20",
        "Size-related returns25.0%",
        "Need a larger size1",
        "Set a holdout",
    )
    she.sees("Its shoppers, orders and results are simulated.")
    she.sees("=SUM(A1)", within=she.table("Results by product"))
    expect(page.get_by_role("img")).to_have_count(4)
    accessible()
    assert rows_of(she.download("Sold-out sizes"))[1:] == [["M", "1"]]
    she.press("Orders")
    expect(she.table("Results by product").locator("tbody tr").first).to_contain_text("=SUM(A1)")
    assert rows_of(she.download("Results by product"))[1][:3] == ["jacket-a", "'=SUM(A1)", "1"]
    headings, *days = rows_of(she.download("every figure by day"))
    assert len(days) == 90 and sum(int(day[headings.index("Orders")]) for day in days) == 21
    page.get_by_text("Show the figures").first.press("Enter")
    assert rows_of(she.download("Views"))[-1][1] == "3"

    she.follow("=SUM(A1)")
    she.sees("These are the results of =SUM(A1) alone.", "On 1 product view")
    with she.slow("/v1/results?*"):
        she.field("Period").select_option("7")
        expect(page.locator("[aria-busy=true]")).to_be_visible()
    she.sees("No order is past its return window")
    shop.settle(holdout=0.5)
    forget_caches()
    for number in range(6):
        shop.recommend(shopper=f"shopper-{number}")
    USAGE.flush()
    she.follow("All products")
    she.sees("ConversionToo early to say", "Size-related returnsToo early to say")


def test_signing_in_and_setting_up_speak_plainly_and_lose_nothing(she, page, shop, accessible):
    def store():
        return shop.merchant("GET", "/v1/store")

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    shop.merchant("PUT", "/v1/store/shopify", {"secret": "a-secret-for-these-tests"})
    shop.settle(holdout=0.123456)  # finer than the form shows
    she.sign_in(shop.shopper.key, "setup")
    she.sees("That is the publishable key")
    she.enter("Secret key", "sk_wrong")
    she.sees("That key does not open a store.")
    throttled = {"status": 503, "json": {"message": "Service Unavailable"}}
    page.route("**/v1/store", lambda route: route.fulfill(**throttled), times=1)
    she.enter("Secret key", shop.merchant.key)
    she.press("Copy: The Shopify snippet")
    she.sees("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == Store(None, shop).snippet
    she.press("My shop is not on Shopify")
    expect(she.field("The two lines")).to_have_value(re.compile(f'<easefit-size key="{shop.shopper.key}"'))

    she.follow("Shopify orders")
    she.sees("Add your shop’s domain")
    she.enter("Shop domain", "ours.example")
    she.sees("Shop domain: give the one that ends in .myshopify.com.")
    she.enter("Shop domain", "ours.myshopify.com")
    she.sees("Details saved")
    assert store()["connections"]["shopify"] == {"domain": "ours.myshopify.com", "secrets": ["secret"]}

    she.follow("Settings")
    she.field("Return window, in days").fill("45")
    accessible()
    shop.settle(photos=False)
    before = store()["settings"]
    with page.expect_event("dialog") as asked:
        page.once("dialog", lambda dialog: dialog.dismiss())
        page.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    keys = shop.operator("POST", f"/v1/stores/{shop.name}/keys", {"kinds": ["secret"]})
    old, shop.merchant.key = shop.merchant.key, keys["secret_key"]
    she.press("Save")
    she.sees("Your key no longer works.")
    assert old not in page.evaluate("JSON.stringify([sessionStorage, localStorage])")
    she.enter("Secret key", shop.merchant.key)
    with she.slow("/v1/store/settings"):
        she.tab_to("Save")
        she.field("Saves a day").fill("77")
    she.is_told("Saved.")
    expect(she.field("Saves a day")).to_have_value("77")
    assert store()["settings"] == before | {"return_days": 45}
    she.press("Sign out")
    she.press("Discard and sign out")
    page.reload()
    expect(she.field("Secret key")).to_be_visible()
