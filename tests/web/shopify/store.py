"""A stand-in for a Shopify storefront: its Liquid objects, its product pages and its cart."""

import hmac
import json
from itertools import product as combinations
from pathlib import Path

from liquid import Environment
from liquid.filters import JSON
from werkzeug import Response

from easefit.home import HOME

HERE = Path(__file__).parent
LISTED = 250  # Liquid gives no more of a product's variants


def _hmac_sha256(_context, text, key):
    return hmac.digest(key.encode(), text.encode(), "sha256").hex()


LIQUID = Environment()
LIQUID.filters |= {"json": JSON(), "hmac_sha256": _hmac_sha256}


class Theme:
    def __init__(self, name):
        self.name = name

    def page(self, **objects):
        return LIQUID.render((HERE / "theme.liquid").read_text(), objects | {"theme": self.name})

    def asset(self, name):
        return (HERE / name).read_text()


class Store:
    def __init__(self, theme, shop):
        self.theme, self.products, self.cart = theme, {}, []
        self.customer, self.has_lists, self.has_footer_block = None, False, False
        self.is_translated = False
        secret = shop.merchant("GET", "/v1/store")["customer_secret"]
        self.snippet = (HOME / "web/public/shopify/easefit.liquid").read_text("utf-8")
        for blank, value in {
            "API_URL": shop.url,
            "PUBLISHABLE_KEY": shop.shopper.key,
            "CUSTOMER_SECRET": secret,
        }.items():
            self.snippet = self.snippet.replace(blank, value)

    def add(self, handle, options, sold_out=()):
        number = len(self.products) + 1
        variants = [
            {"id": 1000 * number + at, "options": list(values), "available": values not in sold_out}
            for at, values in enumerate(combinations(*options.values()))
        ]
        self.products[handle] = {
            "id": number,
            "handle": handle,
            "title": handle,
            "url": f"/products/{handle}",
        }
        self.products[handle] |= {"values": options, "variants": variants}

    def bought(self):
        """Each line of the cart as its variant's values and its properties."""
        variants = {str(one["id"]): one for product in self.products.values() for one in product["variants"]}
        return [(variants[str(line["id"])]["options"], line.get("properties", {})) for line in self.cart]

    def __call__(self, request):
        folder, _, name = request.path.strip("/").partition("/")
        if folder == "assets":
            return Response(self.theme.asset(name), mimetype="text/javascript")
        if folder.startswith("cart"):
            if request.method == "POST":
                self.cart += request.json["items"] if request.is_json else [_line(request.form)]
            return _json({"items": [], "sections": {}})
        if folder == "products" and name.endswith(".js"):
            product = self.products[name.removesuffix(".js")]
            options = [{"name": option, "values": values} for option, values in product["values"].items()]
            return _json({"options": options, "variants": product["variants"]})
        product = (
            self._in_liquid(self.products[name], request.args.get("option_values"))
            if folder == "products"
            else None
        )
        objects = {"customer": self.customer, "shop": {"address": {"country_code": "GB"}}}
        objects["request"] = {"locale": {"primary": not self.is_translated}}
        snippet = LIQUID.parse(self.snippet)
        page = self.theme.page(
            product=product,
            other=list(self.products.values())[-1],
            lists=self.has_lists,
            custom_liquid=snippet.render(objects | {"product": product}),
            footer_liquid=snippet.render(objects) if self.has_footer_block else "",
        )
        return Response(page, mimetype="text/html")

    def _in_liquid(self, product, chosen):
        """A value is available if some variant has it, together with the values selected before it."""
        variants = product["variants"]
        selected = variants[0]["options"]
        if chosen:
            places = [int(id) % 100 for id in chosen.split(",")]
            selected = [values[at] for values, at in zip(product["values"].values(), places, strict=True)]
        options = []
        for place, (name, values) in enumerate(product["values"].items()):
            before = [
                one for one in variants if one["available"] and one["options"][:place] == selected[:place]
            ]
            described = [
                {"id": 100 * (place + 1) + at, "name": value, "selected": value == selected[place]}
                | {"available": any(one["options"][place] == value for one in before)}
                for at, value in enumerate(values)
            ]
            options.append({"name": name, "position": place + 1, "values": described})
        return product | {
            "options": list(product["values"]),
            "options_with_values": options,
            "variants": variants[:LISTED],
            "selected_or_first_available_variant": next(
                one for one in variants if one["options"] == selected
            ),
            "collections": [{"products": list(self.products.values())}],
        }


def _line(form):
    properties = {name[11:-1]: value for name, value in form.items() if name.startswith("properties[")}
    return {"id": form["id"], "properties": properties}


def _json(value):
    return Response(json.dumps(value), mimetype="application/json")
