"""The `picker` attribute, on pages that are not Shopify's."""

import pytest
from playwright.sync_api import expect

from easefit.service.advice import tokens
from easefit.storage.stores import get_store
from tests.web.shopping import button, dialog, fill, press, quiz, set_attribute, title

LIST = """<select id=size name=size aria-label=Size><option value="">Pick one<option value=11>Small
<option value=12>Medium - Sold out<option value=13>Large</select>"""
RADIOS = """<div id=size><label><input type=radio name=size value=11>Small</label>
<label><input type=radio name=size value=12 disabled>Medium</label>
<label><input type=radio name=size value=13>Large</label></div>"""
BUTTONS = """<div id=size><button type=button value=11>Small</button>
<button type=button value=12 class=sold-out>Medium</button><button type=button value=13>Large</button></div>
<input type=hidden name=size>"""
SCRIPT = """() => {
  const form = document.forms[0];
  for (const one of form.querySelectorAll("button"))
    one.onclick = () => (form.elements.size.value = one.value);
}"""
RESTOCK = """(medium) => {
  medium.disabled = medium.className = "";
  if (medium.text) medium.text = "Medium";
}"""


@pytest.mark.parametrize("picker", [LIST, RADIOS, BUTTONS], ids=["list", "radios", "buttons"])
def test_pointing_at_the_picker_reads_stock_selects_the_size_and_carries_the_token(
    page, storefront, shop, picker
):
    storefront(form=f"<form>{picker}</form>", picker="#size")
    page.evaluate(SCRIPT)
    quiz(page)
    expect(dialog(page)).to_contain_text("Medium would fit best, but is out of stock.")
    expect(button(page)).to_contain_text("Next best size: ")
    page.locator("[value='12']").evaluate(RESTOCK)
    press(page, "Choose Medium")
    line = page.evaluate("Object.fromEntries(new FormData(document.forms[0]))")
    assert line["size"] == "12" and tokens.verify(get_store(shop.name), line["easefit_token"]).advised == 2


def test_a_size_has_the_name_that_the_page_gives_it(page, storefront, shop):
    aliases = {"36": ["UK 8"], "38": ["UK 10"], "40": ["UK 12"]}
    ranges = {"waist": [[62, 68], [68, 74], [74, 80]]}
    shop.put("skirt", {"sizes": list(aliases), "aliases": aliases, "body": ranges, "sex": "female"})
    storefront(product="skirt", stock="UK 10,UK 12")
    press(page, "Find my size")
    fill(page, {"Usual size": "UK 10"})
    expect(button(page)).to_have_text("Your size: UK 10")
    expect(page.get_by_role("group", name="Compare sizes")).to_contain_text("UK 8 Sold out")


def test_a_picker_that_is_not_understood_sells_nothing_out_and_she_is_asked_to_select(page, storefront):
    storefront(form="<select id=size><option>Tiny<option>Huge</select>", picker="#size")
    quiz(page)
    expect(title(page)).to_have_text("Your size: M")
    press(page, "Choose M")
    expect(dialog(page)).to_contain_text("Please select this size on the page yourself: M")
    page.get_by_label("Looser").check()
    expect(dialog(page)).not_to_contain_text("Please select")


def test_the_pages_own_token_field_stays_and_no_field_keeps_an_old_token(page, storefront):
    own = "<input type=hidden name=mine>"
    storefront(form=f"<form>{RADIOS}{own}</form>", picker="#size", **{"token-field": "mine"})
    quiz(page)
    expect(page.locator("[name=mine]")).not_to_have_value("")
    set_attribute(page, "token-field", "another")
    expect(page.locator("[name=another]")).not_to_have_value("")
    expect(page.locator("[name=mine]")).to_have_value("")
    page.locator("easefit-size").evaluate("widget => widget.remove()")
    expect(page.locator("[name=another]")).to_have_count(0)


@pytest.mark.parametrize("is_selected", [False, True])
def test_a_disabled_waist_is_never_taken_for_chosen(page, storefront, shop, is_selected):
    grid = [(waist, length) for waist in (30, 32) for length in (32, 34)]
    body = {"waist": [[2.5 * w, 2.5 * w + 5] for w, _ in grid], "inseam": [2.54 * n for _, n in grid]}
    shop.put("jeans", {"sizes": [f"{w}/{n}" for w, n in grid], "sex": "male", "body": body})
    waists = "<select name=waist><option value=''><option disabled>30<option>32</select>"
    lengths = f"<select name=length><option value=''><option {'selected' * is_selected}>32<option>34</select>"
    storefront(product="jeans", form=waists + lengths, picker="select")
    press(page, "Find my size")
    fill(page, {"Usual size": "30x34"})
    if is_selected:  # the mark may then hold for that length alone
        press(page, "Choose 30 / 34")
    expect(dialog(page)).to_contain_text("Please select" if is_selected else "out of stock")
    expect(page.locator("[name=waist]")).to_have_value("")
