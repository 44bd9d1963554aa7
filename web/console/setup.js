// The two lines for a product page, and the store's settings.

import { h } from "./dom.js";
import { api, button, card, field, form, redraw, signIn, soft, tell, tick, title, valuesOf } from "./parts.js";

const settingsOf = ({ origins = "", photos, approve_changes, usual_labels, holdout, ...numbers }) => ({
  ...Object.fromEntries(Object.entries(numbers).map(([name, value]) => [name, Number(value)])),
  origins: origins.split(/[\s,]+/).filter(Boolean),
  photos: Boolean(photos),
  approve_changes: Boolean(approve_changes),
  usual_labels: Boolean(usual_labels),
  holdout: holdout / 100,
});

async function shopifySnippet(values) {
  const response = await fetch("../shopify/easefit.liquid", { cache: "no-cache" });
  if (!response.ok) throw new Error("The Shopify snippet could not be loaded. Please try again.");
  return (await response.text()).replace(/API_URL|PUBLISHABLE_KEY|CUSTOMER_SECRET/g, (blank) => values[blank]);
}

export async function setupPage() {
  const { id, publishable_key: key, customer_secret: signer, connections, settings } = await api("GET", "store");
  const snippet = await shopifySnippet({ API_URL: location.origin, PUBLISHABLE_KEY: key, CUSTOMER_SECRET: signer });
  const { domain = null, secrets = [] } = connections.shopify ?? {};
  const number = (label, name, max, value = settings[name]) =>
    field(label, name, { type: "number", min: 0, max, step: "any", required: true, value });
  const settingsForm = form(
    "stack",
    (values) => save(values),
    h(
      "label",
      {},
      "Shop addresses, one a line",
      h("textarea", { name: "origins", rows: 2, placeholder: "https://shop.example" }, settings.origins.join("\n")),
    ),
    tick("Offer shoppers photos", "photos", settings.photos),
    tick("Ask me before recalibration changes a chart", "approve_changes", settings.approve_changes),
    tick("With no tape, lean to the label that people of a build wear", "usual_labels", settings.usual_labels),
    h(
      "div",
      { class: "row" },
      number("Return window, days", "return_days", 365),
      number("Holdout, %", "holdout", 50, Math.round(settings.holdout * 1e4) / 100),
      number("Keep bodies, days", "body_days", 730),
      number("Saves a day", "bodies_per_day"),
      number("Scans a day", "scans_per_day"),
    ),
    h("button", { class: "main" }, "Save"),
  );
  const shown = settingsOf(valuesOf(settingsForm));
  // Only what was changed here is sent, so that a setting changed elsewhere since the page opened stands.
  const save = async (values) => {
    const changes = Object.entries(settingsOf(values)).filter(
      ([name, value]) => JSON.stringify(value) !== JSON.stringify(shown[name]),
    );
    if (changes.length) await api("PATCH", "store/settings", Object.fromEntries(changes));
    redraw();
    tell(changes.length ? "Saved. It takes effect within a minute." : "Nothing was changed.");
  };
  const connect = async (values) => {
    const typed = Object.entries(values).map(([name, value]) => [name, value.trim()]);
    const changes = typed.filter(([name, value]) => value && (name !== "domain" || value !== domain));
    await api("PUT", "store/shopify", Object.fromEntries(changes));
    redraw();
    tell("Saved.");
  };
  const secret = (label, name) =>
    field(`${label}${secrets.includes(name) ? " (one is set)" : ""}`, name, { type: "password", autocomplete: "off" });
  const signOut = () => {
    signIn.key = "";
    sessionStorage.setItem("easefit:key", "");
    redraw();
  };
  return [
    h("div", { class: "row" }, title(`Set-up of ${id}`), button("Sign out", signOut)),
    card(
      "On your product page",
      h(
        "pre",
        {},
        `<script src="${location.origin}/web/easefit.js" async></script>\n<easefit-size key="${key}" product="PRODUCT_ID"></easefit-size>`,
      ),
      !settings.origins.length &&
        h(
          "p",
          { class: "note" },
          "The button appears only on the shop addresses listed below, and there are none yet.",
        ),
    ),
    card("Settings", settingsForm),
    card(
      "Shopify",
      h(
        "label",
        {},
        "Paste this into a Custom Liquid block on the product page, below the variant picker",
        h(
          "textarea",
          { readonly: true, rows: 8, spellcheck: "false", onfocus: ({ target }) => target.select() },
          snippet,
        ),
      ),
      h(
        "div",
        { class: "row" },
        button("Copy the snippet", () => navigator.clipboard.writeText(snippet).then(() => tell("Copied."))),
      ),
      soft(
        "The secret signs your customers’ emails, so that each gets her size from her orders. Shoppers never see it.",
      ),
      soft("Send product, order, return, refund and privacy webhooks to:"),
      h("pre", {}, `${location.origin}/v1/webhooks/shopify?store=${id}`),
      secrets.length > 0 &&
        !domain &&
        h("p", { class: "note" }, "Add your shop’s domain. Until then, its webhooks cannot be told from other shops’."),
      form(
        "row",
        connect,
        field("Shop domain", "domain", { required: true, value: domain, placeholder: "my-shop.myshopify.com" }),
        secret("Webhook signing secret", "secret"),
        secret("App’s client secret", "app_secret"),
        h("button", {}, "Connect"),
      ),
    ),
  ];
}
