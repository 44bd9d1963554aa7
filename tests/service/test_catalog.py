import base64
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest

from easefit.fit.examples import example
from easefit.storage.catalog import NamedProduct, put_products
from tests.shop import as_json

JACKET = as_json(example("jacket-a"))
PATH = "/v1/garments/jacket-a"


def test_putting_the_same_garment_again_makes_no_new_version(shop):
    assert shop.merchant("PUT", PATH, JACKET)["version"] == 1
    assert shop.merchant("PUT", PATH, shop.merchant("GET", PATH)["garment"])["version"] == 1


def test_a_change_makes_a_new_version_and_keeps_the_old_one(shop):
    response = shop.merchant.send("PUT", PATH, JACKET | {"stretch": 5})
    assert (response.status_code, response.headers["etag"]) == (200, '"2"')
    assert shop.merchant("GET", f"{PATH}/versions/1")["garment"] == JACKET
    assert shop.merchant("GET", f"{PATH}/versions/2")["garment"]["stretch"] == 5
    assert shop.merchant.send("GET", f"{PATH}/versions/3").status_code == 404


def test_versions_are_listed_newest_first_across_pages(shop):
    for stretch in range(1, 5):
        shop.merchant("PUT", PATH, JACKET | {"stretch": stretch})
    seen, query = [], {"limit": 2}
    while query.get("after", "") is not None:
        page = shop.merchant("GET", f"{PATH}/versions", params=query)
        seen += [version["version"] for version in page["items"]]
        query["after"] = page["next"]
    assert seen == [5, 4, 3, 2, 1]


@pytest.mark.parametrize("condition", [{"if-match": '"7"'}, {"if-none-match": "*"}])
def test_a_write_whose_condition_fails_changes_nothing(shop, condition):
    assert shop.merchant.send("PUT", PATH, JACKET | {"stretch": 5}, condition).status_code == 412
    assert shop.merchant("GET", PATH)["version"] == 1


def test_one_of_many_writers_of_the_same_version_wins(shop):
    def write(stretch):
        return shop.merchant.send("PUT", PATH, JACKET | {"stretch": stretch}, {"if-match": '"1"'}).status_code

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(write, range(1, 9))) == [200] + [412] * 7


def test_unconditional_writers_each_get_a_version(shop):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda stretch: shop.merchant("PUT", PATH, JACKET | {"stretch": stretch}), range(1, 7)))
    versions = shop.merchant("GET", f"{PATH}/versions")["items"]
    assert sorted(version["garment"].get("stretch", 0) for version in versions) == list(range(7))


def test_a_garment_that_products_use_is_not_deleted(shop):
    products = [{"id": str(number), "garment": "jacket-a"} for number in range(104)]
    shop.merchant("POST", "/v1/imports", {"products": products})
    problem = shop.merchant.send("DELETE", PATH).json()
    assert (problem["status"], problem["code"]) == (409, "in_use") and "105 products" in problem["detail"]
    assert shop.recommend()["size"] == "M"


def test_a_deleted_garment_can_be_restored(shop):
    shop.merchant("DELETE", "/v1/products/jacket-a")
    shop.merchant("DELETE", PATH)
    assert shop.merchant.send("GET", PATH).status_code == 404
    assert [garment["id"] for garment in shop.merchant("GET", "/v1/garments")["items"]] == ["jacket-b"]
    restored = shop.merchant("POST", f"{PATH}/restore", {"version": 1})
    assert (restored["version"], restored["author"], restored["garment"]) == (3, "restore", JACKET)


def test_jacket_b_as_misprinted_is_refused(shop):
    garment = as_json(example("jacket-b"))
    garment["body"]["bust"][2] = 85.5
    problem = shop.merchant.send("PUT", "/v1/garments/b", garment).json()
    assert (problem["status"], problem["field"]) == (422, "body.bust")
    assert "85.5" in problem["detail"]


@pytest.mark.parametrize("product", ["gid://shopify/Product/1", "Größe 38 & more", "a#b", "50% off"])
def test_a_product_may_have_any_id(shop, product):
    shop.merchant("PUT", f"/v1/products/{quote(product)}", {"garment": "jacket-a"})
    assert shop.recommend(product)["size"] == "M"
    assert shop.shopper("GET", f"/v1/guides/{quote(product)}")["sizes"] == JACKET["sizes"]


@pytest.mark.parametrize("product", ["/products/linen-top", "linen\ntop", "../top"])
def test_a_product_id_that_no_url_could_reach_is_refused(shop, product):
    rows = base64.b64encode(f'product,chart\n"{product}",jacket-a\n'.encode()).decode()
    for request in ({"products": [{"id": product, "garment": "jacket-a"}]}, {"product_file": {"data": rows}}):
        reply = shop.merchant.send("POST", "/v1/imports", request)
        assert reply.status_code == 422 or "\n" in product  # in a file's cell, a line break is a space
    assert all(
        shop.merchant.send("GET", f"/v1/products/{quote(one['id'])}").ok
        for one in shop.merchant("GET", "/v1/products")["items"]
    )


def test_such_a_product_from_an_earlier_release_is_reached_through_the_query(shop):
    put_products(shop.name, [NamedProduct(id="/products/top", garment="jacket-a")])
    query = {"id": "/products/top"}
    shop.merchant("PUT", "/v1/products/-", {"garment": "jacket-b"}, params=query)
    assert shop.merchant("GET", "/v1/products/-", params=query)["garment"] == "jacket-b"
    shop.merchant("DELETE", "/v1/products/-", params=query)
    assert len(shop.merchant("GET", "/v1/products")["items"]) == 2


def test_mapping_a_product_again_keeps_the_title_and_url_that_are_not_sent(shop):
    path, sent = "/v1/products/tee", {"garment": "jacket-a", "title": "Tee", "url": "/tee"}
    shop.merchant("PUT", path, sent)
    assert shop.merchant("PUT", path, {"garment": "jacket-b"}) == sent | {"id": "tee", "garment": "jacket-b"}
    assert "title" not in shop.merchant("PUT", path, {"garment": "jacket-b", "title": ""})


def test_a_product_needs_a_garment_that_exists(shop):
    problem = shop.merchant.send("PUT", "/v1/products/x", {"garment": "nope"}).json()
    assert (problem["status"], problem["field"]) == (404, "garment")


def test_products_are_listed_across_pages_and_can_be_deleted(shop):
    first = shop.merchant("GET", "/v1/products?limit=1")
    second = shop.merchant("GET", f"/v1/products?limit=1&after={first['next']}")
    assert [page["items"][0]["id"] for page in (first, second)] == ["jacket-a", "jacket-b"]
    assert second["next"] is None
    shop.merchant("DELETE", "/v1/products/jacket-a")
    assert shop.merchant("GET", "/v1/products/jacket-b")["garment"] == "jacket-b"
    assert shop.merchant.send("GET", "/v1/products/jacket-a").status_code == 404


def test_a_preview_says_whom_a_chart_leaves_out(shop):
    narrow = {"sizes": ["S", "M"], "sex": "female", "body": {"bust": [[82, 88], [88, 94]]}}
    wide = {"sizes": ["S", "M", "L"], "sex": "female", "body": {"bust": [[76, 94], [94, 120], [120, 150]]}}
    previews = [
        shop.merchant("POST", "/v1/previews", {"garment": g, "body": {"bust": 90}}) for g in (narrow, wide)
    ]
    assert previews[0]["coverage"]["served"] < 0.7 < 0.95 < previews[1]["coverage"]["served"]
    assert (
        previews[0]["coverage"]["gaps"][0].items()
        >= {"size": "M", "point": "bust", "problem": "tight"}.items()
    )
    assert [preview["advice"]["size"] for preview in previews] == ["M", "S"]


def test_a_fault_in_the_path_is_told_as_plainly_as_one_in_the_body(shop):
    problem = shop.merchant.send("GET", f"/v1/products/{'x' * 900}").json()
    assert problem["detail"].startswith(f"{problem['field']}: it may have at most ")


def test_a_products_own_fit_is_kept_changed_and_taken_back(shop, forget_caches):
    path = "/v1/products/jacket-a"
    shop.merchant("PUT", path, {"garment": "jacket-a", "runs": "small", "stretch": 0})
    assert shop.merchant("PUT", path, {"garment": "jacket-a", "title": "A"})["runs"] == "small"
    shop.merchant(
        "POST",
        "/v1/imports",
        {"products": [{"id": "jacket-a", "garment": "jacket-a", "runs": 1, "stretch": 5}]},
    )
    assert shop.merchant("GET", path).items() >= {"runs": "small", "stretch": 0}.items()
    assert (shop.recommend()["size"], shop.recommend()["reasons"][0]["code"]) == ("L", "runs_small")
    shop.merchant("PUT", path, {"garment": "jacket-a", "runs": None})
    forget_caches()
    assert (shop.recommend()["size"], shop.recommend()["reasons"]) == ("M", [])
    assert shop.merchant.send("PUT", path, {"garment": "jacket-a", "runs": 9}).json()["field"] == "runs"


def test_a_products_own_cut_changes_the_ease_that_a_garments_figures_are_read_with(shop):
    shop.put("tee", {"sizes": ["S", "M", "L"], "category": "top", "garment": {"bust": [94, 102, 110]}})
    shop.merchant("PUT", "/v1/products/baggy", {"garment": "tee", "cut": "relaxed"})
    assert [shop.recommend(name, body={"bust": 94})["size"] for name in ("tee", "baggy")] == ["M", "L"]


def test_a_preview_lists_a_pages_charts_and_takes_a_pick_and_lines(shop):
    chart = {"id": "guide", "text": "Tops\nSize,Body bust\nS,84\nM,88\n\nSkirts\nSize,Waist (cm)\nS,66\nM,70"}
    listed = shop.merchant("POST", "/v1/previews", {"chart": chart})
    assert listed["fault"]["code"] == "several_charts"
    assert [each["title"] for each in listed["charts"]] == ["Tops", "Skirts"]
    skirts = listed["charts"][1]
    assert skirts["fault"]["code"] == "kind_needed"
    chart |= {"pick": "2", "lines": [skirts["lines"][1] | {"kind": "body"}]}
    assert shop.merchant("POST", "/v1/previews", {"chart": chart})["garment"]["body"]["waist"][0] == [66, 66]
    imported = shop.merchant("POST", "/v1/imports", {"charts": [chart]})["charts"][0]
    assert imported["garment"]["category"] == "skirt"
