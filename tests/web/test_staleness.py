"""Whatever is slow, fails or comes out of order, no earlier answer is shown as the current one."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.shopping import (
    LISTEN,
    Gate,
    based_on,
    button,
    dialog,
    fill,
    kept,
    press,
    quiz,
    remembered,
    set_attribute,
    title,
)

ADVICE, BODY = "**/v1/recommendations", "**/v1/bodies/*"
HERS = {"height": 169, "weight": 58}
FAILED = "That didn’t work. Please try again."


def names_no_size(page):
    expect(button(page)).to_have_text("Find my size")
    expect(page.get_by_role("button", name=re.compile("^Choose"))).to_have_count(0)
    expect(title(page)).not_to_contain_text("Your size")


def second_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    tab.get_by_role("button", name="Your size").click()
    return tab


def test_it_hides_with_no_chart_and_while_the_api_is_slow_or_down(page, storefront):
    with page.expect_response("**/v1/guides/mug"):
        storefront(product="mug")
    expect(page.locator("easefit-size")).to_be_hidden()
    gate = Gate(page, "**/v1/guides/*")
    set_attribute(page, "product", "jacket-a")
    guide = gate.next()
    expect(page.locator("easefit-size")).to_be_hidden()
    guide.abort()
    expect(page.locator("easefit-size")).to_be_hidden()


def test_a_late_guide_of_the_last_product_is_ignored_and_its_token_is_withdrawn(page, storefront):
    storefront()
    page.evaluate(LISTEN)
    quiz(page)
    expect(button(page)).to_have_text("Your size: M")
    gate = Gate(page, "**/v1/guides/jacket-b")
    set_attribute(page, "product", "jacket-b")
    late = gate.next()
    set_attribute(page, "product", "mug")
    gate.deliver(late)
    expect(page.locator("easefit-size")).to_be_hidden()
    assert [bool(detail["token"]) for detail in page.evaluate("heard")] == [True, False]


def test_a_form_shows_that_it_is_working_and_keeps_her_typing_when_it_fails(page, storefront):
    storefront()
    gate = Gate(page, ADVICE)
    quiz(page)
    expect(page.get_by_role("button", name="Show my size")).to_have_attribute("aria-busy", "true")
    gate.next().abort()
    expect(page.get_by_role("alert")).to_have_text(FAILED)
    press(page, "Show my size")
    gate.next().continue_()
    expect(title(page)).to_have_text("Your size: M")


@pytest.mark.parametrize("change", ["fit", "weight", "stock"])
def test_after_a_change_whose_advice_fails_no_size_is_shown(page, storefront, shop, change):
    remembered(page, storefront, shop, HERS)
    page.evaluate(LISTEN)
    # A changed answer is tried before it is saved, and that request is let through.
    page.route(
        ADVICE, lambda route: route.abort() if "body_id" in route.request.post_data else route.continue_()
    )
    if change == "fit":
        page.get_by_label("Snug").check()
    elif change == "weight":
        press(page, "Change my answers")
        fill(page, {"Weight kg": "70"})
    else:
        set_attribute(page, "stock", "S,L")
    for _ in range(2):
        expect(page.get_by_role("alert")).to_have_text(FAILED)
        names_no_size(page)
        press(page, "Close")
        button(page).click()
    expect(page.get_by_role("alert")).to_have_text(FAILED)
    assert [detail["token"] for detail in page.evaluate("heard")] == [None]
    page.unroute(ADVICE)
    press(page, "Try again")
    expect(title(page)).to_contain_text("Next best size" if change == "stock" else "Your size")


def test_the_last_of_several_changes_in_flight_is_the_one_that_is_answered(page, storefront):
    storefront()
    quiz(page)
    expect(title(page)).to_have_text("Your size: M")
    page.evaluate(LISTEN)
    gate = Gate(page, ADVICE)
    page.get_by_label("Looser").check()
    looser = gate.next()
    page.get_by_label("Snug").check()
    snug = gate.next()
    set_attribute(page, "stock", "L")
    last = gate.next()
    assert (last.request.post_data_json["fit"], last.request.post_data_json["in_stock"]) == ("snug", ["L"])
    gate.deliver(snug)
    names_no_size(page)
    expect(page.get_by_label("Snug")).to_be_focused()
    gate.deliver(last)
    shown = title(page).inner_text()
    gate.deliver(looser)
    expect(title(page)).to_have_text(shown)
    assert [detail["size"] for detail in page.evaluate("heard")] in (["L"], [None])


def test_no_size_is_shown_while_an_answer_is_saved_nor_a_lost_one_taken_for_saved(page, storefront, shop):
    remembered(page, storefront, shop, HERS)
    gate = Gate(page, BODY, "PATCH")
    press(page, "Change my answers")
    fill(page, {"Weight kg": "70"})
    saving = gate.next()
    names_no_size(page)
    saving.abort()
    expect(page.get_by_role("alert")).to_have_text(FAILED)
    press(page, "Back")
    expect(based_on(page)).to_contain_text("58 kg")
    press(page, "Change my answers")
    fill(page, {"Weight kg": "70"})
    saving = gate.next()
    saving.fetch()  # it is saved, but the reply is lost
    saving.abort()
    press(page, "Back")
    expect(based_on(page)).to_contain_text("70 kg")


def test_she_does_not_look_new_while_her_saved_answers_are_slow_or_fail(page, storefront, shop):
    remembered(page, storefront, shop, HERS)
    gate = Gate(page, BODY)
    page.reload()
    button(page).click()
    expect(title(page)).to_have_text("Checking the size…")
    gate.next().abort()
    expect(page.get_by_role("alert")).to_have_text(FAILED)
    expect(page.get_by_role("textbox")).to_have_count(0)
    gate.open()
    press(page, "Try again")
    expect(based_on(page)).to_have_text("Height 169 cmWeight 58 kg")


def test_remembering_and_forgetting_say_when_they_fail(page, storefront, shop):
    storefront()
    quiz(page)
    for name, pattern, bodies in (
        ("Remember me for other products", "**/v1/bodies", 1),
        ("Forget me", BODY, 0),
    ):
        page.route(pattern, lambda route: route.abort(), times=1)
        press(page, name)
        expect(page.get_by_role("alert")).to_have_text(FAILED)
        expect(button(page)).to_have_text("Your size: M")
        press(page, name)
        expect(page.get_by_role("button", name=name)).to_have_count(0)
        expect(page.get_by_role("alert")).to_have_count(0)
        assert len(kept(shop)) == bodies


def test_a_reply_that_comes_after_she_is_forgotten_brings_nothing_back(page, storefront, shop):
    remembered(page, storefront, shop, HERS)
    gate = Gate(page, BODY, "GET")
    page.reload()
    reading = gate.next()
    reply = reading.fetch()
    button(page).click()
    press(page, "Forget me")
    expect(dialog(page)).to_contain_text("Your answers have been erased.")
    with page.expect_response(BODY):
        reading.fulfill(response=reply)
    press(page, "Size chart")
    press(page, "Back")
    expect(page.get_by_label("Weight kg")).to_have_value("")
    assert page.evaluate("localStorage.length") == 0


def test_a_body_that_has_expired_leaves_her_at_the_first_questions(page, storefront, shop):
    shop.shopper("DELETE", f"/v1/bodies/{remembered(page, storefront, shop, HERS)}")
    page.get_by_label("Snug").check()
    expect(page.get_by_label("Weight kg")).to_have_value("")
    assert page.evaluate("localStorage.length") == 0


def test_two_tabs_share_her_changes_and_neither_writes_an_old_answer_back(page, storefront, shop):
    body = remembered(page, storefront, shop, HERS)
    tab = second_tab(page)
    press(tab, "Change my answers")
    tab.get_by_label("Height cm").fill("170")
    press(page, "Change my answers")
    fill(page, {"Weight kg": "70"})
    expect(tab.get_by_label("Weight kg")).to_have_value("70")
    press(tab, "Show my size")
    for each in (page, tab):
        expect(based_on(each)).to_have_text("Height 170 cmWeight 70 kg")
    assert shop.shopper("GET", f"/v1/bodies/{body}")["answers"] == {"height": 170, "weight": 70}


def test_another_tab_learns_that_she_is_remembered_and_that_she_is_forgotten(page, storefront, shop):
    storefront()
    tab = page.context.new_page()
    tab.goto(page.url)
    tab.evaluate(LISTEN)
    quiz(page)
    press(page, "Remember me for other products")
    press(tab, "Your size: M")
    press(tab, "Change my answers")
    press(page, "Forget me")
    expect(tab.get_by_label("Weight kg")).to_have_value("")
    expect(button(tab)).to_have_text("Find my size")
    assert tab.evaluate("heard.at(-1).token") is None and kept(shop) == []


def test_alternatives_that_come_late_are_not_offered_for_other_answers(page, storefront, shop):
    for name, bust in (("slim", [75, 100]), ("roomy", [110, 170])):
        shop.put(name, {"sizes": ["One"], "body": {"bust": [bust]}, "category": "jacket"})
    storefront(stock="[]", alternatives='[{"id": "slim"}, {"id": "roomy"}]')
    gate = Gate(page, "**/v1/rankings")
    quiz(page)
    late = gate.next()
    expect(dialog(page)).to_contain_text("Looking for similar items")
    press(page, "Change my answers")
    fill(page, {"Weight kg": "130"})
    gate.deliver(gate.next())
    gate.deliver(late)
    expect(page.locator(".others")).to_have_text("roomy One")
