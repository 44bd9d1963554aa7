import gzip
import json
import re

import pytest
import requests
from playwright.sync_api import expect

from easefit.home import HOME
from easefit.service.advice import tokens
from easefit.storage.stores import get_store
from tests.service.feedback_shop import event, send
from tests.test_manual import examples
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

MARKUP = "<img src=x onerror=alert(1)>"
HOSTILE_CSS = """
html { font-size: 3px }
* { color: #ff0 !important; letter-spacing: 9px !important; text-transform: uppercase !important }
button, input, dialog { display: none !important }
"""
LOOK = """(element) => {
  const { color, fontSize, letterSpacing, textTransform } = getComputedStyle(element);
  return [color, fontSize, letterSpacing, textTransform, element.offsetWidth];
}"""


def test_a_shopify_pages_scripts_are_under_25_kb_together(page, stack):
    sizes = []
    for script in ("easefit.js", "shopify/theme.js"):
        response = page.goto(f"{stack.url}/web/{script}")
        assert response.body() == (HOME / "web/public" / script).read_bytes()
        sizes.append(int(response.headers["content-length"]))
    assert sum(sizes) <= 25_000


def test_the_widget_is_small_and_cached(stack):
    response = requests.get(f"{stack.url}/web/easefit.js", timeout=10)
    assert len(gzip.compress(response.content)) <= 25_000 and response.headers["content-encoding"] == "gzip"
    assert "max-age" in response.headers["cache-control"]
    assert (
        requests.get(
            response.url, headers={"if-none-match": response.headers["etag"]}, timeout=10
        ).status_code
        == 304
    )
    assert requests.get(f"{stack.url}/web/%2e%2e/template.yaml", timeout=10).status_code == 404


@pytest.mark.parametrize(
    ("lang", "answer"), [("de-AT", "Ihre Größe: M"), ("fr", "Votre taille : M"), ("es", "Tu talla: M")]
)
def test_it_speaks_the_pages_language(page, storefront, accessible, lang, answer):
    storefront(lang=lang)
    page.get_by_role("button").click()
    page.locator("[name=height]").fill("1,69")
    page.locator("[name=weight]").fill("58,0")
    page.keyboard.press("Enter")
    expect(title(page)).to_have_text(answer)
    accessible()


def test_a_remembered_shopper_is_advised_on_the_next_product_until_forgotten(page, storefront, shop):
    storefront()
    quiz(page)
    press(page, "Remember me for other products")
    expect(page.get_by_role("status")).to_contain_text("You are remembered")
    storefront(product="jacket-b")
    page.get_by_role("button", name=re.compile("Your size")).click()
    assert len(kept(shop)) == 1
    press(page, "Forget me")
    expect(dialog(page)).to_contain_text("Your answers have been erased.")
    assert (kept(shop), page.evaluate("localStorage.length")) == ([], 0)


def test_a_shopper_in_the_holdout_sees_the_chart(page, storefront, shop, forget_caches, accessible):
    shop.settle(holdout=0.5)
    forget_caches()
    storefront(shopper=next(str(n) for n in range(99) if tokens.arm(get_store(shop.name), str(n))[1]))
    quiz(page)
    expect(page.get_by_role("row")).to_have_count(20)  # the bodies, then the garment
    accessible()


def test_the_pages_css_does_not_reach_it(page, storefront):
    looks = []
    for css in ("", HOSTILE_CSS):
        storefront(css=css)
        press(page, "Find my size")
        looks.append(title(page).evaluate(LOOK))
    assert looks[0] == looks[1]


def test_the_storefront_guides_example_works(page, storefront, shop):
    lines, script = (examples("docs/storefront.md", language)[0] for language in ("html", "js"))
    form = "<input name=token><input name=size>"
    storefront(lines.replace("API_URL", shop.url).replace("PUBLISHABLE_KEY", shop.shopper.key) + form)
    page.evaluate(f"() => {{ {script} }}")
    quiz(page)
    press(page, "Choose M")
    assert page.input_value("[name=size]") == "M"
    assert tokens.verify(get_store(shop.name), page.input_value("[name=token]")).garment == "jacket-a"


def test_a_pages_widgets_share_one_shopper(page, storefront, shop):
    element = f'<easefit-size key="{shop.shopper.key}" product="jacket-a"></easefit-size>'
    storefront(f'<script src="{shop.url}/web/easefit.js"></script>{element}{element}')
    page.get_by_role("button", name="Find my size").first.click()
    fill(page, {"Height cm": "169", "Weight kg": "58"})
    page.keyboard.press("Enter")
    expect(page.locator("button.open", has_text="Your size")).to_have_count(2)


def test_a_chart_with_the_upper_arm_shows_it_and_takes_its_tape(page, storefront, shop):
    ranges = {"bust": [[80, 88], [88, 96]], "upper_arm": [[24, 28], [28, 32]]}
    shop.put("tee", {"sizes": ["S", "M"], "sex": "female", "body": ranges})
    storefront(product="tee")
    quiz(page)
    expect(page.get_by_role("listitem").filter(has_text="Upper arm")).to_be_visible()
    press(page, "I have a tape measure")
    page.get_by_label("Bust cm").fill("87")
    page.get_by_label("Upper arm cm").fill("31")
    press(page, "Update")
    expect(title(page)).to_have_text("Your size: M")


def test_a_stale_signature_leaves_the_quiz_working(page, storefront):
    storefront(customer="her@shop.example", signature="0" * 64)
    quiz(page)
    expect(title(page)).to_have_text("Your size: M")


def test_a_usual_size_is_enough_and_a_product_that_runs_small_says_so(page, storefront, shop, accessible):
    shop.merchant("PUT", "/v1/products/jacket-a", {"garment": "jacket-a", "runs": "small"})
    storefront()
    press(page, "Find my size")
    accessible()
    page.get_by_label("Usual size").fill("ample")
    press(page, "Show my size")
    expect(page.get_by_role("alert")).to_contain_text("We can’t go by that usual size here.")
    page.get_by_label("Usual size").fill("m")
    press(page, "Show my size")
    expect(title(page)).to_have_text("Your size: L")
    expect(page.get_by_role("dialog")).to_contain_text("This runs small, so we suggest a size up.")
    press(page, "Remember me for other products")
    expect(page.get_by_role("button", name="Forget me")).to_be_visible()
    storefront(product="jacket-b")
    expect(page.get_by_role("button", name="Your size: M")).to_be_visible()


def test_the_quiz_works_by_keyboard_and_stores_nothing(page, storefront, shop, accessible):
    storefront()
    page.evaluate(LISTEN)
    page.get_by_role("button", name="Find my size").focus()
    page.keyboard.press("Enter")
    expect(title(page)).to_be_focused()
    accessible()
    for step in ("Tab", "Tab", *"169", "Tab", *"58", "Enter"):
        page.keyboard.press(step)
    expect(title(page)).to_have_text("Your size: M")
    expect(title(page)).to_be_focused()
    accessible()
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_role("list", name="Size S")).to_contain_text(re.compile("tight", re.I))
    for step in ("Tab", "Enter"):
        page.keyboard.press(step)
    expect(page.get_by_role("button", name="Your size: M")).to_be_focused()
    advice, chosen = page.evaluate("heard")
    assert (advice["size"], chosen["size"]) == ("M", "S")
    assert tokens.verify(get_store(shop.name), chosen["token"]).advised == 2
    assert page.evaluate("localStorage.length + sessionStorage.length + document.cookie.length") == 0
    assert kept(shop) == []


def test_the_next_question_may_be_a_tapes_figure_and_a_bad_one_can_be_put_right(page, storefront, accessible):
    storefront()
    quiz(page)
    box = page.locator("form.ask input").first
    while (field := box.get_attribute("name")) != "bust":
        press(page, "Skip")
        expect(page.locator(f"form.ask [name={field}]")).to_have_count(0)
    box.fill("34")
    press(page, "Update")
    expect(page.get_by_role("alert")).to_have_text("Please check this answer and its unit: Bust")
    expect(title(page)).to_have_text("Your size: M")
    accessible()
    box.fill('33½"')
    press(page, "Update")
    expect(based_on(page)).to_contain_text("Bust 85.1 cm")
    press(page, "Change my answers")
    press(page, "Remove: Bust 85.1 cm")
    expect(based_on(page)).to_have_text("Height 169 cmWeight 58 kg")


def test_a_tape_and_a_preference_refine_the_answer_and_her_shape_waits_to_be_asked(page, storefront, shop):
    storefront()
    quiz(page)
    press(page, "I have a tape measure")
    fill(page, {"Bust cm": "86", "Waist cm": "73", "Shoulders cm": "40"})
    expect(title(page)).to_have_text("Your size: M")
    page.get_by_label("Looser").check()
    expect(title(page)).to_have_text("Your size: L")
    expect(dialog(page)).not_to_contain_text(re.compile("Rectangle|Hourglass"))
    press(page, "Show my shape")
    expect(dialog(page)).to_contain_text(re.compile("Rectangle|Hourglass"))
    assert kept(shop) == []


def test_her_shape_comes_with_the_products_whose_cut_suits_it(page, storefront, shop, accessible):
    chart = {"sizes": ["M", "L"], "sex": "female", "body": {"waist": [[70, 78], [78, 86]]}}
    others = {"skirt": {"tags": ["a_line"]}, "peplum": {"tags": ["peplum"]}, "gone": {"tags": ["a_line"]}}
    others["kilt"] = {"tags": ["a_line"], "sex": "male"}
    for name, own in others.items():
        shop.put(name, chart | own)
    offered = [{"id": name, "url": f"/{name}", "stock": [] if name == "gone" else ["M"]} for name in others]
    pear = {"sex": "female", "height": 169, "bust": 84, "waist": 76, "hip": 97}
    remembered(page, storefront, shop, pear, alternatives=json.dumps(offered))
    press(page, "Show my shape")
    expect(title(page)).to_have_text("Your shape: Pear")
    expect(dialog(page).get_by_role("link")).to_have_text(["skirt M"])
    expect(dialog(page)).to_contain_text("Its A-line cut leaves room below the waist.")
    accessible()


def test_being_remembered_does_not_change_her_shape(page, storefront, shop):
    shop.put("skirt", {"sizes": ["M"], "sex": "female", "body": {"waist": [[60, 78]]}})
    remembered(page, storefront, shop, {"height": 172, "weight": 58}, product="skirt")
    press(page, "Show my shape")
    expect(title(page)).to_have_text("Between two shapes: Hourglass and Rectangle")


def test_a_page_counts_once_in_the_results_however_much_she_does_on_it(page, storefront, shop):
    storefront()
    quiz(page)
    page.get_by_label("Looser").check()
    dialog(page).get_by_role("button", name=re.compile("^Choose")).click()
    button(page).click()
    page.get_by_label("Snug").check()
    expect(title(page)).to_contain_text("Your size")
    totals = shop.merchant("GET", "/v1/results")["totals"]
    assert [totals[name] for name in ("views", "opens", "answers", "chosen")] == [1, 1, 1, 1]


def test_numbers_are_taken_as_people_type_them_and_shown_as_they_were_understood(page, storefront):
    storefront(units="imperial")
    press(page, "Find my size")
    for feet, inches, weight, understood in [
        ("5.10", "", "140", "Height 5 ft 10 inWeight 140 lb"),
        ("5'6", "", "9st 4", "Height 5 ft 6 inWeight 130 lb"),
        ("5’ 7½”", "", "60 kg", "Height 5 ft 7.5 inWeight 132.3 lb"),
        ("５", "6,5", "121 lbs", "Height 5 ft 6.5 inWeight 121 lb"),
        ("66", "", "125", "Height 5 ft 6 inWeight 125 lb"),
        ("5'6", "7", "125lb 8oz", "Height 5 ft 6 inWeight 125.5 lb"),
        ("5.75", "", "125", "Height 5 ft 9 inWeight 125 lb"),
        ("5", "2.5", "125", "Height 5 ft 2.5 inWeight 125 lb"),
        ("1,70", "", "125", "Height 5 ft 6.9 inWeight 125 lb"),
        ("1m68", "", "126", "Height 5 ft 6.1 inWeight 126 lb"),
    ]:
        fill(page, {"Height ft": feet, "Height in": inches, "Weight lb": weight})
        expect(based_on(page)).to_have_text(understood)
        press(page, "Change my answers")
    page.get_by_label("Weight lb").fill("121")
    page.get_by_label("cm, kg").check()
    expect(page.get_by_label("Weight kg")).to_have_value("54.9")
    fill(page, {"Height cm": "tall"})
    expect(page.get_by_role("alert")).to_have_text("Please check this answer and its unit: Height")
    fill(page, {"Height cm": "1,68"})
    expect(based_on(page)).to_have_text("Height 168 cmWeight 54.9 kg")


def test_the_chart_is_the_shops_own_in_her_units_before_any_answer(page, storefront, shop, accessible):
    chart = {"body": {"bust": [[None, 88.9], [88.9, 96.52]]}, "garment": {"length": [60.96, 63.5]}}
    shop.put("tee", {"sizes": ["S", "M"], "aliases": {"M": ["UK 12"]}, **chart})
    storefront(product="tee")
    press(page, "Find my size")
    press(page, "Size chart")
    page.get_by_label("ft, in, lb").check()
    expect(page.get_by_role("row")).to_have_text(
        ["SizeBust in", "S ≤ 35", "M UK 1235–38", "SizeLength in", "S 24", "M UK 1225"]
    )
    accessible()


def test_only_products_of_the_same_sort_that_fit_and_are_in_stock_are_offered(
    page, storefront, shop, accessible
):
    roomy = {"sizes": ["L", MARKUP], "body": {"bust": [[75, 100], [100, 170]]}, "category": "jacket"}
    for name, changes in {
        "coat": {},
        "gone": {},
        "dress": {"category": "dress"},
        "his": {"sex": "male"},
    }.items():
        shop.put(name, roomy | changes)
    offers = [{"id": name, "title": name} for name in ("dress", "his", "mug", "jacket-a")]
    offers += [{"id": "gone", "stock": []}, {"id": "coat", "title": MARKUP, "url": "javascript:alert(1)"}]
    storefront(stock="S,L", alternatives=json.dumps(offers))
    quiz(page)
    expect(dialog(page)).to_contain_text("M would fit best, but is out of stock.")
    page.route("**/v1/rankings", lambda route: route.abort(), times=1)
    set_attribute(page, "stock", "[]")
    expect(title(page)).to_have_text("M is out of stock")
    expect(dialog(page)).to_contain_text("We couldn’t look for similar items.")
    press(page, "Try again")
    expect(page.locator(".others")).to_have_text(f"{MARKUP} L")
    press(page, "Change my answers")
    fill(page, {"Weight kg": "150"})
    expect(title(page)).to_have_text("This isn’t made in a size that fits")
    expect(page.locator(".others")).to_have_text(f"{MARKUP} {MARKUP}")
    assert page.locator("img, a[href^=javascript]").count() == 0
    accessible()


def test_a_known_customer_sees_her_size_and_can_shop_for_someone_else(page, storefront, shop, accessible):
    send(shop, *(event(order=str(n), size="L", customer="her") for n in range(3)))
    storefront(customer="her", signature=shop.signed("her")["signature"])
    press(page, "Your size: L")
    expect(dialog(page)).to_contain_text("You kept L in 3 similar items.")
    expect(based_on(page)).to_have_text("Your orders")
    expect(page.get_by_role("list", name="Size L")).to_have_count(0)
    accessible()
    press(page, "Shop for someone else")
    with page.expect_request("**/v1/recommendations") as asked:
        fill(page, {"Usual size": "S"})
    assert "customer" not in asked.value.post_data_json
    expect(title(page)).to_have_text("Their size: S")
    expect(page.get_by_role("button", name="Remember me")).to_have_count(0)
    press(page, "Back to my own answers")
    expect(title(page)).to_have_text("Your size: L")


def test_a_second_person_neither_inherits_nor_overwrites_the_first_ones_answers(page, storefront, shop):
    hers = {"height": 169, "weight": 58, "bra": "34B"}
    body = remembered(page, storefront, shop, hers)
    press(page, "Change my answers")
    fill(page, {"Height cm": "180", "Weight kg": "72"})
    press(page, "No, it is someone else")
    expect(title(page)).to_contain_text("Their size")
    expect(based_on(page)).to_have_text("Height 180 cmWeight 72 kg")
    assert shop.shopper("GET", f"/v1/bodies/{body}")["answers"] == hers


def test_what_the_first_release_stored_in_a_browser_still_opens(page, storefront, shop):
    body = shop.shopper("POST", "/v1/bodies", {"body": {"height": "66.5in", "bust": "33 1/2in"}})["id"]
    stored = {"bodyId": body, "fit": "snug", "id": "0" * 32, "units": "imperial"}
    page.add_init_script(f"localStorage.setItem('easefit:{shop.name}', '{json.dumps(stored)}')")
    storefront()
    page.get_by_role("button", name="Your size").click()
    expect(based_on(page)).to_have_text("Height 5 ft 6.5 inBust 33.5 in")
    expect(page.get_by_label("Snug")).to_be_checked()


def test_every_language_has_the_english_phrases_with_their_placeholders():
    files = {path.stem: json.loads(path.read_bytes()) for path in HOME.glob("web/public/languages/*.json")}
    blanks = {
        tag: {
            (part, key): sorted(re.findall(r"{\w+}", text))
            for part in file
            for key, text in file[part].items()
        }
        for tag, file in files.items()
    }
    assert len(files) >= 4 and all(found == blanks["en"] for found in blanks.values())


def test_english_stands_in_for_a_missing_phrase_file_or_language(page, storefront):
    storefront(lang="tlh")
    expect(page.locator("easefit-size [lang=en]")).to_contain_text("Find my size")
    gate = Gate(page, "**/languages/*")
    storefront(lang="nl")
    headers = {"access-control-allow-origin": "*", "content-language": "nl"}
    gate.next().fulfill(json={"widget": {"find": "Vind mijn maat"}}, headers=headers)
    press(page, "Vind mijn maat")
    expect(page.get_by_role("button", name="Show my size")).to_be_visible()
    storefront(lang="de")
    gate.next().abort()
    press(page, "Find my size")


def test_no_german_word_breaks_on_a_small_phone_and_the_close_button_stays_in_sight(page, storefront):
    storefront(lang="de")
    press(page, "Meine Größe finden")
    fill(page, {"Körpergröße cm": "169", "Gewicht kg": "58"})
    page.get_by_role("button", name="Für andere Artikel merken").scroll_into_view_if_needed()
    expect(page.get_by_role("button", name="Schließen")).to_be_in_viewport(ratio=1)
    broken = dialog(page).evaluate(r"""(dialog) => {
      const texts = document.createTreeWalker(dialog, NodeFilter.SHOW_TEXT), broken = [], range = new Range();
      while (texts.nextNode())
        for (const word of texts.currentNode.data.matchAll(/\p{L}+/gu)) {
          range.setStart(texts.currentNode, word.index);
          range.setEnd(texts.currentNode, word.index + word[0].length);
          if (range.getClientRects().length > 1) broken.push(word[0]);
        }
      return broken;
    }""")
    assert broken == []


def test_a_size_that_she_owns_is_enough_and_can_be_taken_back(page, storefront, accessible):
    storefront()
    press(page, "Find my size")
    press(page, "I already own this")
    accessible()
    press(page, "L")
    expect(title(page)).to_have_text("Your size: L")
    press(page, "Change my answers")
    press(page, "Remove: Owned in L")
    expect(button(page)).to_have_text("Find my size")


def test_an_unlikely_size_is_called_a_guess_and_no_point_is_called_just_right(page, storefront):
    def halve_the_odds(route):
        reply = route.fetch()
        advice = reply.json()
        for size in advice["sizes"]:
            size["probability"] = min(size["probability"] / 2, 0.25)
        route.fulfill(response=reply, json=advice)

    storefront()
    page.route("**/v1/recommendations", halve_the_odds)
    quiz(page)
    expect(button(page)).to_have_text("Best guess: M")
    expect(dialog(page)).to_contain_text("only a guess")
    expect(dialog(page)).not_to_contain_text("Just right")


def test_she_sees_that_she_is_remembered_and_comes_back_from_someone_else_to_her_size(page, storefront):
    storefront()
    quiz(page)
    press(page, "Remember me for other products")
    expect(page.get_by_role("status").filter(has_text="You are remembered")).to_be_in_viewport()
    press(page, "Change my answers")
    fill(page, {"Height cm": "185"})
    press(page, "No, it is someone else")
    press(page, "Back to my own answers")
    expect(title(page)).to_have_text("Your size: M")
