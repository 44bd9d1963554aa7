"""The snippet in a Custom Liquid block, on stand-ins for Dawn and Horizon."""

import pytest
from playwright.sync_api import expect

from easefit.local.serving import Server
from easefit.records.listings import Listing, Variant
from easefit.service.advice import tokens
from easefit.service.catalogue.matching import index_of
from easefit.storage import listings
from easefit.storage.stores import get_store
from tests.service.feedback_shop import event, send
from tests.web.shopify.store import HERE, Store, Theme
from tests.web.shopping import Gate, button, dialog, fill, press, quiz, title

JACKET = {"Kleur": ["Red", "Blue"], "Maat": ["Small", "Medium", "Large"], "Length": ["Midi", "Maxi"]}
BOTH = pytest.mark.parametrize("theme", ["dawn", "horizon"], indirect=True)


@pytest.fixture
def theme(request):
    return Theme(getattr(request, "param", "dawn"))


@pytest.fixture
def store(theme, shop, page, forget_caches):
    made = Store(theme, shop)
    with Server(0, made) as server:
        shop.settle(origins=[server.url])
        forget_caches()
        page.set_viewport_size({"width": 1000, "height": 800})
        made.visit = lambda path: page.goto(server.url + path)
        yield made


def pick(page, value):
    """Not `check`, which looks at the input again, when the theme may have replaced it."""
    page.locator(f"input[value='{value}']:visible").first.click()


def add_to_cart(page, store, variant=None, scope=None):
    """A shopper cannot press Add in Dawn until the theme has fetched the variant."""
    scope = scope or page.locator("main")
    if variant:
        ids = [
            one["id"]
            for product in store.products.values()
            for one in product["variants"]
            if one["options"] == variant
        ]
        expect(scope.locator(", ".join(f"[name=id][value='{id}']" for id in ids)).first).to_be_attached()
    with page.expect_response("**/cart/add*"):
        scope.get_by_role("button", name="Add to cart").first.click()
    return store.bought()[-1]


def garment_of(shop, properties):
    return tokens.verify(get_store(shop.name), properties["_easefit"]).garment


@BOTH
def test_stock_follows_the_colour_at_once_and_the_chosen_variant_carries_the_token(page, store, shop):
    store.add("jacket-a", JACKET, sold_out=[("Red", "Medium", "Midi")])
    store.visit("/products/jacket-a")
    quiz(page)
    expect(dialog(page)).to_contain_text("Medium would fit best, but is out of stock.")
    press(page, "Close")
    gate = Gate(page, "**/products/*option_values*")
    pick(page, "Blue")
    expect(button(page)).to_have_text("Your size: Medium")
    gate.open()
    button(page).click()
    press(page, "Choose Medium")
    values, properties = add_to_cart(page, store, ["Blue", "Medium", "Midi"])
    assert values == ["Blue", "Medium", "Midi"]
    assert properties["_easefit_product"] == garment_of(shop, properties) == "jacket-a"


@BOTH
@pytest.mark.parametrize("has_lists", [False, True], ids=["buttons", "lists"])
def test_a_length_before_a_waist_with_the_same_values_is_not_mixed_up(page, store, shop, has_lists):
    grid = [(waist, length) for waist in (30, 32, 34) for length in (30, 32, 34)]
    body = {
        "waist": [[2.5 * w, 2.5 * w + 5] for w, _ in grid],
        "inseam": [2.54 * length for _, length in grid],
    }
    shop.put("jeans", {"sizes": [f"{w}/{length}" for w, length in grid], "sex": "male", "body": body})
    store.add("jeans", {"Length": ["32", "30", "34"], "Waist": ["32", "30", "34"]})
    store.has_lists = has_lists
    store.visit("/products/jeans")
    press(page, "Find my size")
    fill(page, {"Usual size": "30x34"})
    press(page, "Choose 30 / 34")
    assert add_to_cart(page, store, ["34", "30"])[0] == ["34", "30"]


def test_bare_numbers_are_matched_to_the_aliases_of_the_shops_country(page, store, shop):
    aliases = {
        "34": ["UK 6", "US 2"],
        "36": ["UK 8", "US 4"],
        "38": ["UK 10", "US 6"],
        "40": ["UK 12", "US 8"],
    }
    waists = [[62 + 5 * at, 67 + 5 * at] for at in range(4)]
    shop.put(
        "skirt", {"sizes": list(aliases), "aliases": aliases, "sex": "female", "body": {"waist": waists}}
    )
    store.add("skirt", {"Grösse": ["6", "8"]})
    store.visit("/products/skirt")
    press(page, "Find my size")
    fill(page, {"Usual size": "UK 8"})
    press(page, "Choose 8")
    assert add_to_cart(page, store, ["8"])[0] == ["8"]


@BOTH
def test_quick_add_and_the_main_product_leave_each_other_alone(page, store, shop):
    store.add("jacket-a", {"Size": ["S", "M", "L"]})
    store.add("jacket-b", {"Size": ["S", "M", "L"]})
    store.visit("/products/jacket-a")
    quiz(page)
    expect(title(page)).to_have_text("Your size: M")
    press(page, "Close")
    press(page, "Quick add")
    quick = page.get_by_role("dialog").first
    button(quick).click()
    dialog(page).get_by_role("radio", name="L ").first.check()
    press(page, "Choose L")
    values, properties = add_to_cart(page, store, ["L"], quick)
    assert (values, garment_of(shop, properties)) == (["L"], "jacket-b")
    page.keyboard.press("Escape")
    values, properties = add_to_cart(page, store)
    assert (values, garment_of(shop, properties), properties["_easefit_product"]) == (
        ["S"],
        *["jacket-a"] * 2,
    )


@BOTH
def test_quick_add_works_on_a_collection_page(page, store, shop, theme):
    store.add("jacket-a", {"Size": ["S", "M", "L"]})
    store.has_footer_block = theme.name == "horizon"
    store.visit("/collections/all")
    press(page, "Quick add")
    quiz(page)
    press(page, "Choose M")
    values, properties = add_to_cart(page, store, ["M"], page.get_by_role("dialog").first)
    assert (values, garment_of(shop, properties)) == (["M"], "jacket-a")


@pytest.mark.parametrize("theme", ["horizon"], indirect=True)
def test_a_line_that_is_added_while_the_variant_is_fetched_carries_the_token(page, store, shop):
    store.add("jacket-a", {"Size": ["S", "M", "L"]})
    store.visit("/products/jacket-a")
    quiz(page)
    gate = Gate(page, "**/products/*option_values*")
    press(page, "Choose M")
    with page.expect_response("**/cart/add*") as added:
        press(page, "Add to cart")
        gate.open()
    [(values, properties)] = store.bought()
    assert "items" in added.value.request.post_data_json
    assert (values, garment_of(shop, properties)) == (["M"], "jacket-a")


@BOTH
def test_variants_past_liquids_250_go_by_the_themes_own_marks(page, store):
    colours = [f"Colour {number}" for number in range(90)]
    store.add("jacket-a", {"Colour": colours, "Size": ["S", "M", "L"]}, sold_out=[("Colour 89", "M")])
    store.visit("/products/jacket-a")
    pick(page, "Colour 89")
    quiz(page)
    expect(dialog(page)).to_contain_text("M would fit best, but is out of stock.")
    press(page, "Close")
    pick(page, "Colour 88")
    press(page, "Your size: M")
    press(page, "Choose M")
    assert add_to_cart(page, store, ["Colour 88", "M"])[0] == ["Colour 88", "M"]


def test_a_product_that_is_sold_out_in_her_size_is_not_offered_instead(page, store, shop):
    shop.merchant("PUT", "/v1/products/gone", {"garment": "jacket-a"})
    shop.merchant("PUT", "/v1/products/there", {"garment": "jacket-a"})
    for handle in ("jacket-a", "gone", "there"):
        store.add(handle, {"Size": ["Medium", "3XL"]}, sold_out=[] if handle == "there" else [("Medium",)])
    store.visit("/products/jacket-a")
    quiz(page)
    expect(page.locator(".others")).to_have_text("there Medium")


@pytest.mark.parametrize(("email", "known_as"), [("Her@Shop.example", "her@shop.example"), (None, "1")])
def test_a_customer_is_signed_in_liquid_and_gets_her_size_with_no_typing(page, store, shop, email, known_as):
    send(shop, *(event(order=str(n), size="L", customer=known_as) for n in range(3)))
    store.add("jacket-a", {"Size": ["S", "M", "L"]})
    store.customer = {"id": 1, "email": email}
    source = store.visit("/products/jacket-a").text()
    expect(button(page)).to_have_text("Your size: L")
    assert shop.merchant("GET", "/v1/store")["customer_secret"] not in source


def test_the_snippet_of_the_first_release_still_works(page, store, shop):
    given = f"{{% assign url = '{shop.url}' %}}{{% assign key = '{shop.shopper.key}' %}}"
    store.snippet = given + (HERE / "first-release.liquid").read_text("utf-8")
    store.add("jacket-a", JACKET)
    store.visit("/products/jacket-a")
    quiz(page)
    press(page, "Choose Medium")
    values, properties = add_to_cart(page, store, ["Red", "Medium", "Midi"])
    assert (values[1], garment_of(shop, properties)) == ("Medium", "jacket-a")


@pytest.mark.parametrize("listing", [Listing(platform_id="1"), Listing(variants=[Variant(sku="J-S")])])
def test_a_product_with_a_translated_handle_is_found_by_its_id_or_sku(page, store, shop, listing):
    listings.put_listings(shop.name, {"jacket-a": listings.StoredListing(listing)})
    listings.add_keys(shop.name, index_of({"jacket-a": listing}))
    store.add("jacke", {"Größe": ["S", "M", "L"]})
    store.products["jacke"]["variants"][0]["sku"] = "J-S"
    store.is_translated = True
    store.visit("/products/jacke")
    quiz(page)
    press(page, "Choose M")
    assert garment_of(shop, add_to_cart(page, store, ["M"])[1]) == "jacket-a"
