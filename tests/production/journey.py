"""One store's life, through every route and event. `scale` multiplies what it sends."""

import base64
import hmac
import json
from itertools import groupby, islice
from unittest.mock import patch

from easefit.fit.examples import example
from easefit.service.learning import batch
from easefit.storage.files import PHOTOS
from easefit.storage.stores import all_stores
from easefit.storage.table import FEEDBACK
from tests import caches
from tests.aws import intercepting
from tests.scanning import picture, s3_event, scan_request
from tests.service.feedback_shop import advised, ago, event, finished, history, items_of, recalibrate, send
from tests.shop import Shop, as_json

SHOPIFY_SECRET = "a-secret-for-these-tests"
SHOPIFY_DOMAIN = "ours.myshopify.com"
# Figures that no log holds by chance.
SHOPPER = {"bust": 84.4173, "waist": 73.5291, "shoulder": 39.3817, "height": 169.2639}
CHART = "Women's tops: body measurements (cm)\nSize,Bust,Waist\n"


def chart(number):
    """Each number gives other figures."""
    lows = [(size, 80 + 6 * at + number / 100) for at, size in enumerate(("XS", "S", "M", "L", "XL"))]
    return CHART + "".join(f"{s},{n:.2f}-{n + 6:.2f},{n - 16:.2f}-{n - 10:.2f}\n" for s, n in lows)


def encoded(text):
    return base64.b64encode(text.encode()).decode()


def webhook(shop, topic, payload):
    signature = hmac.digest(SHOPIFY_SECRET.encode(), json.dumps(payload).encode(), "sha256")
    headers = {"x-shopify-topic": topic, "x-shopify-hmac-sha256": base64.b64encode(signature)}
    return shop.operator("POST", f"/v1/webhooks/shopify?store={shop.name}", payload, headers=headers)


def uploaded(scan, view, name):
    """The picture is in the bucket, and its event has not been delivered."""
    PHOTOS.write(scan["uploads"][view]["fields"]["key"], picture(name))
    return s3_event(scan["uploads"][view])


def failure_of(upload):
    return {"Records": [{"body": json.dumps({"requestPayload": upload})}]}


def exported(shop):
    items, after = [], ""
    while after is not None:
        page = shop.operator("GET", f"/v1/stores/{shop.name}/export", params={"after": after})
        items, after = items + page["items"], page["next"]
    return items


def unindex_customers(shop):
    """As format 1 left its lines."""
    FEEDBACK.put_many(item._replace(customer=None) for item in items_of(shop, FEEDBACK))


def travel(stack, name, scale=1):
    """The store, and the ids of what it still holds at the end."""
    _leave(stack, f"{name}-leaving")
    shop = Shop(stack.url, name)
    _open(shop)
    _stock(shop, scale)
    held = _shop(stack, shop, scale) | _learn(stack, shop, scale)
    _erase(stack, shop)
    tables = groupby(exported(shop), lambda item: item["table"])
    some = [item for _, items in tables for item in islice(items, 5 * scale)]
    some += [item for item in exported(shop) if item["sk"].startswith("line#")][:scale]
    shop.operator("POST", f"/v1/stores/{name}/restore", {"items": some})
    return shop, held


def close_down(shop):
    shop.merchant("PUT", "/v1/store/shopify", {"secret": SHOPIFY_SECRET, "domain": SHOPIFY_DOMAIN})
    webhook(shop, "shop/redact", {"shop_id": 1, "shop_domain": SHOPIFY_DOMAIN})
    finished(shop, shop.merchant("GET", "/v1/recalibrations")["items"][0]["id"])


def _leave(stack, name):
    """A second store keeps its bodies for less long, is redacted and is deleted, with pictures in flight."""
    shop = Shop(stack.url, name)
    shop.stock_jackets()
    for ending in (close_down, lambda shop: shop.operator("DELETE", f"/v1/stores/{name}")):
        shop.settle(body_days=180)
        send(shop, event(token=advised(shop)[1]))
        shop.settle(body_days=7)
        send(shop, event(order="old", customer="someone@shop.example"))
        unindex_customers(shop)
        recalibrate(shop)
        uploaded(shop.shopper("POST", "/v1/scans", scan_request()), "front", "front-mask.png")
        ending(shop)


def _open(shop):
    shop.settle(approve_changes=True)
    shop.merchant("PUT", "/v1/store/shopify", {"secret": SHOPIFY_SECRET, "domain": SHOPIFY_DOMAIN})
    rotation = {"kinds": ["secret"], "grace_minutes": 5}
    shop.merchant.key = shop.operator("POST", f"/v1/stores/{shop.name}/keys", rotation)["secret_key"]
    shop.merchant("GET", "/v1/store")
    assert shop.operator.send("GET", "/web/easefit.js").ok


def _stock(shop, scale):
    shop.stock_jackets()
    charts = [{"id": f"top-{n}", "text": chart(n + 100 * scale)} for n in range(2 * scale)]
    products = [{"id": f"tee/{n}", "garment": f"top-{n % len(charts)}"} for n in range(10 * scale)]
    shop.merchant("POST", "/v1/imports", {"charts": charts, "products": products})
    shop.merchant("POST", "/v1/previews", {"chart": charts[0], "body": SHOPPER})
    shop.merchant("PUT", "/v1/products/tee/1", {"garment": "top-1", "runs": "small", "stretch": 10})
    shop.put("spare", as_json(example("jacket-b")))
    shop.merchant("PUT", "/v1/garments/spare/pin", {"pinned": True})
    shop.merchant("POST", "/v1/garments/spare/restore", {"version": 1, "pinned": False})
    for path in ("", "/spare", "/spare/versions", "/spare/versions/1"):
        shop.merchant("GET", f"/v1/garments{path}")
    for path in ("", "/tee/0"):
        shop.merchant("GET", f"/v1/products{path}")
    rules = shop.merchant("GET", "/v1/rules") | {"rules": [{"type": "Jackets", "garment": "jacket-b"}]}
    shop.merchant("PUT", "/v1/rules", rules)
    variants = [{"id": 21, "sku": "BLAZER-M", "option1": "M"}]
    blazer = {"id": 20, "title": "Blazer", "product_type": "Jackets", "variants": variants}
    for handle in ("old-blazer", "blazer"):
        webhook(shop, "products/update", blazer | {"handle": handle})
    export = encoded("Handle,Title,Type,Option1 Name,Option1 Value\ncoat,Coat,Coats,Size,M\n")
    shop.merchant("POST", "/v1/imports", {"product_file": {"data": export, "start": 0}, "upload": "first"})
    shop.merchant("POST", "/v1/rules/apply", {})
    shop.merchant("POST", "/v1/catalogue/changes", {"products": ["coat"], "action": "remove"})
    for path in ("/v1/catalogue?q=blazer-m", "/v1/uploads"):
        shop.merchant("GET", path)
    for kind in ("products", "garments"):
        shop.merchant("DELETE", f"/v1/{kind}/spare")


def _shop(stack, shop, scale):
    caches.start_counting()
    shop.shopper("GET", "/v1/guides/jacket-a")
    shop.shopper("POST", "/v1/guides/jacket-a", {"others": ["jacket-b"], "view": True})
    shop.operator("POST", f"/v1/visits?key={shop.shopper.key}", {"product": "jacket-a", "opened": True})
    shop.recommend(body=SHOPPER)
    assert not shop.shopper.send("POST", "/v1/bodies", {"body": SHOPPER | {"age": 200}}).ok
    body = shop.shopper("POST", "/v1/bodies", {"body": SHOPPER})["id"]
    owns = [{"product": "jacket-b", "size": "M"}]
    shop.shopper("PATCH", f"/v1/bodies/{body}", {"body": {"owns": owns}})
    shop.shopper("GET", f"/v1/bodies/{body}")
    products = [f"tee/{n}" for n in range(10 * scale)]
    shop.shopper("POST", "/v1/rankings", {"body_id": body, "products": products})
    token = shop.recommend(body_id=body)["token"]
    send(shop, event(order="advised", token=token, customer="someone@shop.example"))
    shop.shopper("GET", f"/v1/bodies/{body}/export")
    shop.merchant("GET", "/v1/feedback/orders/advised")
    shop.merchant("POST", "/v1/store/customer-secret")
    caches.forget()
    shop.shopper(
        "POST",
        "/v1/recommendations",
        {"product": "jacket-b", "customer": shop.signed("someone@shop.example")},
    )
    shop.merchant("POST", "/v1/customers/export", {"customer": "someone@shop.example"})

    scan = shop.shopper("POST", "/v1/scans", scan_request())
    shop.shopper("POST", f"/v1/scans/{scan['id']}/uploads", {"view": "side"})
    for view in ("front", "side"):
        stack.functions.invoke("PhotoFunction", uploaded(scan, view, f"{view}.jpg"))
    assert shop.shopper("GET", f"/v1/scans/{scan['id']}")["status"] == "done"
    lost = shop.shopper("POST", "/v1/scans", scan_request())
    stack.functions.invoke("PhotoFailureFunction", failure_of(uploaded(lost, "front", "front.jpg")))
    return {"body": body, "token": token, "scan": scan["id"]}


def _learn(stack, shop, scale):
    send(shop, *history(small=24 * scale, kept=12 * scale))
    rows = "".join(f"file-{n},jacket-b,M,{ago(60)[:10]}\n" for n in range(5 * scale))
    shop.merchant("POST", "/v1/feedback/imports", {"data": encoded(f"order,product,size,date\n{rows}")})
    shop.merchant("POST", "/v1/feedback/columns", {"headings": ["order", "product", "size"]})
    line = {"variant_title": "M", "properties": [{"name": "_easefit_product", "value": "jacket-b"}]}
    webhook(
        shop,
        "orders/create",
        {"id": 7, "name": "#1007", "line_items": [line | {"id": n} for n in range(2 * scale)]},
    )
    webhook(shop, "customers/data_request", {"data_request": {"id": 1}, "orders_requested": [7]})
    shop.merchant("GET", "/v1/feedback/requests")
    returned = {"fulfillment_line_item": {"line_item": {"id": 0}}, "return_reason": "size_too_small"}
    for number in (1, 2):
        webhook(shop, "returns/request", {"id": number, "order_id": 7, "return_line_items": [returned]})
    webhook(shop, "returns/cancel", {"id": 1, "order_id": 7})

    run = finished(shop, shop.merchant("POST", "/v1/recalibrations")["id"])["id"]
    shop.merchant("GET", "/v1/recalibrations")
    shop.merchant("GET", f"/v1/recalibrations/{run}/garments")
    shop.merchant("GET", "/v1/reports")
    shop.merchant("POST", f"/v1/recalibrations/{run}/garments/jacket-a/decision", {"approve": True})
    for path in ("/v1/changes", "/v1/results", "/v1/results/products", "/v1/progress"):
        shop.merchant("GET", path)
    corrected = shop.merchant("GET", "/v1/garments/jacket-a")["version"]
    shop.merchant("POST", f"/v1/recalibrations/{run}/garments/jacket-a/undo")
    shop.merchant("POST", "/v1/garments/jacket-a/restore", {"version": corrected, "pinned": False})
    # The schedule's run, with the stack's other stores left out.
    with patch.object(batch, "all_stores", lambda: (s for s in all_stores() if s.id == shop.name)):
        scheduled = {"input": {}, "started": ago(1), "broken": False}
        for step in ("list", "report"):
            stack.functions.invoke("RecalibrateFunction", scheduled | {"step": step})
    return {"run": run}


def _erase(stack, shop):
    """A body, an order and a body that is being measured, each with a picture in flight."""
    scans = [shop.shopper("POST", "/v1/scans", scan_request(silhouettes=True)) for _ in range(3)]
    uploads = [uploaded(scan, "front", "front-mask.png") for scan in scans]
    for at, scan in enumerate(scans[:2]):
        send(shop, event(order=f"erased-{at}", token=shop.recommend(body_id=scan["body_id"])["token"]))
    shop.shopper("DELETE", f"/v1/bodies/{scans[0]['body_id']}")
    shop.merchant("DELETE", "/v1/feedback/orders/erased-1")
    send(shop, event(order="erased-2", customer="leaving@shop.example"))
    shop.merchant("POST", "/v1/customers/erase", {"customer": "leaving@shop.example"})

    def erase_before_the_body_is_copied(call, proceed):
        if call.parameters.get("Item", {}).get("sk", {}).get("S", "").startswith("version#"):
            shop.shopper("DELETE", f"/v1/bodies/{scans[2]['body_id']}")
        return proceed()

    with intercepting(erase_before_the_body_is_copied):
        stack.functions.invoke("PhotoFunction", uploads[2])
