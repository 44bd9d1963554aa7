import re

import pytest
import requests
from playwright.sync_api import expect

from tests.web.shopping import based_on, button, dialog, fill, press, quiz, title


def test_the_demo_sends_its_orders_and_the_advice_learns_from_a_return(page, stack, accessible):
    asked = []
    page.on("request", lambda request: asked.append(request))
    page.goto(stack.url)
    quiz(page, "165", "62")
    page.get_by_role("button", name=re.compile("^Choose")).click()
    size = button(page).inner_text().removeprefix("Your size: ")
    press(page, "Add to bag")
    accessible()
    page.get_by_role("link", name="Place order").click()
    with page.expect_response("**/demo-orders*") as ordered:
        press(page, "Place order")
    assert ordered.value.json()["recorded"] == 1 and ordered.value.request.post_data_json["token"]
    press(page, "Too small")
    expect(page.get_by_role("button", name="Too small")).to_have_count(0)
    accessible()
    page.get_by_role("link", name="Wrap dress").click()
    page.get_by_role("button", name="Your size").click()
    expect(dialog(page)).to_contain_text(f"You returned {size} as too small.")
    assert not [
        one.url for one in asked if "demo-keys" in one.url or "sk_" in one.headers.get("authorization", "")
    ]


def test_the_demo_works_in_german_with_the_api_down(page, stack, accessible):
    page.route("**/v1/**", lambda route: route.abort())
    page.goto(stack.url)
    page.get_by_label("Language").select_option("de")
    page.get_by_role("link", name="Herren").click()
    expect(page.get_by_role("heading", name="Herren")).to_be_visible()
    accessible()
    page.get_by_role("link", name="Heavy cotton T-shirt").click()
    page.get_by_label("M", exact=True).check()
    press(page, "In den Warenkorb")
    expect(page.get_by_role("link", name="Warenkorb (1)")).to_be_visible()


def test_the_demos_server_takes_only_sound_orders_as_json(stack):
    url, order = f"{stack.url}/demo-orders", {"kind": "order", "order": "1", "product": "t-shirt"}
    assert requests.post(url, data=order, timeout=10).status_code == 400
    assert requests.post(url, json=order, timeout=10).json()["message"].startswith("size")


def ask(page, stack, product, answers):
    page.goto(f"{stack.url}/web/demo/index.html?product={product}")
    press(page, "Find my size")
    fill(page, answers)


@pytest.mark.parametrize(
    ("product", "answers", "size", "shown"),
    [
        ("jeans", {"Usual size": "34x30"}, "34/30", ["Waist 34", "Length 30"]),
        ("dress-shirt", {"Usual size": "16/34"}, "16/34", ["Collar 16", "Sleeve 34"]),
        ("suit-jacket", {"Usual size": "42L"}, "42L", ["Chest 42", "Length L"]),
        ("bra", {"Bra size": "UK 34C"}, "75C", ["Band 75", "Cup C"]),
        ("bra", {"Underbust cm": "80", "Bust cm": "95"}, "80B", ["From the measurement."]),
        ("child-t-shirt", {"Height cm": "122"}, "7-8Y", ["Their size"]),
        ("baby-bodysuit", {"Age months": "4"}, "3-6M", ["Age 4 months"]),
        ("trainers", {"Foot length cm": "24,6"}, "EU 39", ["Foot length 24.6 cm"]),
        ("trainers", {"Usual size": "EU 40"}, "EU 40", ["Usual size EU 40"]),
        ("tights", {"Height cm": "170", "Weight kg": "76"}, "L", ["Weight 76 kg"]),
    ],
)
def test_each_kind_of_product_has_its_own_questions(page, stack, product, answers, size, shown):
    ask(page, stack, product, answers)
    for text in shown:
        expect(dialog(page)).to_contain_text(text)
    press(page, f"Choose {size}")
    assert page.evaluate("new FormData(document.forms[0]).get('size')") == size


def test_a_height_alone_names_no_size_and_asks_for_more(page, stack, accessible):
    ask(page, stack, "wrap-dress", {"Height cm": "168"})
    expect(title(page)).to_have_text("We need a little more")
    expect(button(page)).to_have_text("Find my size")
    accessible()
    page.locator("form.ask input").fill("62")
    press(page, "Update")
    expect(title(page)).to_contain_text("Your size")


def test_sizes_are_compared_one_step_along_one_part(page, stack, accessible):
    ask(page, stack, "jeans", {"Usual size": "34x34"})
    expect(title(page)).to_have_text("Your size: 34/34")
    compared = {one.get_attribute("value") for one in dialog(page).locator("[name=size]").all()}
    assert {"34/34"} < compared <= {"34/34", "32/34", "36/34", "34/32"}
    accessible()


def test_her_clothes_her_shoes_and_a_childs_answers_are_kept_apart(page, stack):
    ask(page, stack, "wrap-dress", {"Usual size": "M"})
    press(page, "Remember me for other products")
    expect(dialog(page)).to_contain_text("You are remembered")
    ask(page, stack, "trainers", {"Usual size": "EU 40"})
    press(page, "Remember me for other products")
    expect(dialog(page)).to_contain_text("You are remembered")
    ask(page, stack, "child-t-shirt", {"Age years": "5"})
    expect(based_on(page)).to_have_text("Age 5 years")
    page.goto(stack.url)
    press(page, "Your size: M")
    press(page, "Forget me")
    expect(dialog(page)).to_contain_text("Your answers have been erased.")
    assert page.evaluate("localStorage.getItem('easefit:demo')") is None


def test_a_babys_age_is_in_months_and_says_nothing_of_how_each_point_fits(page, stack):
    ask(page, stack, "baby-bodysuit", {"Age months": "0"})
    expect(based_on(page)).to_have_text("Age 0 months")
    expect(dialog(page)).not_to_contain_text("Just right")
    press(page, "Change my answers")
    expect(page.get_by_label("Age years")).to_have_count(0)
