// Joins the widget to a Shopify theme: it gives the widget the product's picker, and puts the token on the order line.

import { setHiddenField, watchPage } from "../base/forms.ts";
import { fetchedPicker, shopifyPicker } from "./picker.ts";
import { cartForms, SNIPPET, variantsOf } from "./product.ts";

type Widget = HTMLElement & { token?: string | null; connectedCallback?(): void };
interface Line {
  id?: number | string;
  properties?: object;
}

const widgets = () => [...document.querySelectorAll<Widget>(SNIPPET)];
// Shopify hides a property from the shopper when its name starts with an underscore.
const propertiesOf = (widget: Widget) => ({
  _easefit: widget.token ?? null,
  _easefit_product: widget.getAttribute("product"),
});

function fillForms() {
  for (const widget of widgets())
    for (const form of cartForms(widget))
      for (const [name, value] of Object.entries(propertiesOf(widget)))
        setHiddenField(form, `properties[${name}]`, value);
}

function withProperties(line: Line): Line {
  const advised = widgets().filter(({ token }) => token);
  const widget = advised.find((one) => variantsOf(one).some(({ id }) => String(id) === String(line.id)));
  return widget ? { ...line, properties: { ...propertiesOf(widget), ...line.properties } } : line;
}

// Horizon leaves its form out when Add is pressed while it fetches a variant, and posts the line as JSON.
function fillJsonRequests() {
  const original = window.fetch;
  const filled = (json: string) => {
    try {
      const body = JSON.parse(json);
      return JSON.stringify(body.items ? { ...body, items: body.items.map(withProperties) } : withProperties(body));
    } catch {
      return json; // it is not JSON, and goes as it is
    }
  };
  window.fetch = (url, options) =>
    typeof options?.body === "string" && /\/cart\/add(\.js)?($|\?)/.test(String(url))
      ? original(url, { ...options, body: filled(options.body) })
      : original(url, options);
}

// Dawn's quick add runs this script again for each product that it shows.
if (!window.easefitPlatform) {
  window.easefitPlatform = { pickerOf: shopifyPicker, pickerAt: fetchedPicker };
  for (const widget of widgets()) widget.connectedCallback?.();
  addEventListener("easefit:advice", fillForms, true);
  watchPage(fillForms);
  fillForms();
  fillJsonRequests();
}
