// Which chart each product has.

import { chartLink } from "./charts.js";
import { h } from "./dom.js";
import {
  api,
  base64,
  button,
  card,
  choice,
  downloadCsv,
  everything,
  field,
  form,
  redraw,
  soft,
  table,
  tell,
  tick,
  title,
} from "./parts.js";

function fitText({ runs, cut, stretch }) {
  const sizes = Math.abs(runs) === 1 ? "a size" : `${Math.abs(runs)} sizes`;
  const running = typeof runs === "number" ? `${sizes} ${runs < 0 ? "small" : "large"}` : runs;
  return [runs && `runs ${running}`, cut, stretch != null && `${stretch}% stretch`].filter(Boolean).join(", ");
}

export async function productsPage(after = "") {
  const [garments, page] = await Promise.all([
    everything("garments"),
    api("GET", `products?after=${encodeURIComponent(after)}`),
  ]);
  const report = ({ products: { created, updated, unchanged }, unmapped, kept, kept_examples: named }) => {
    const parts = [
      `${created} new, ${updated} changed, ${unchanged} as they were`,
      unmapped && `${unmapped} have no chart`,
      kept && `${kept} keep what you set by hand (${named.slice(0, 5).join(", ")})`,
    ];
    tell(`${parts.filter(Boolean).join("; ")}.`);
    redraw();
  };
  const map = async ({ ids, garment }) => {
    const products = [
      ...new Set(
        ids
          .split("\n")
          .map((id) => id.trim())
          .filter(Boolean),
      ),
    ].map((id) => ({ id, garment }));
    report(await api("POST", "imports", { products, by_hand: true }));
  };
  const take = async ({ file, overwrite }) => {
    const product_file = { file: file.name, data: await base64(file) };
    report(await api("POST", "imports", { product_file, overwrite: Boolean(overwrite) }));
  };
  const download = async () => {
    const cells = ({ id, garment, title = "", url = "", runs = "" }) => [id, garment, title, url, String(runs)];
    const rows = (await everything("products")).map(cells);
    downloadCsv("products.csv", [["product", "chart", "title", "url", "runs"], ...rows]);
  };
  const setFit = async ({ id, runs = null, cut = null, stretch }) => {
    const path = `products/-?id=${encodeURIComponent(id.trim())}`;
    const { garment } = await api("GET", path);
    await api("PUT", path, { garment, runs, cut, stretch: stretch ? Number(stretch) : null });
    tell("Saved. It takes effect within a minute.");
    redraw();
  };
  const remove = (id) =>
    button("Remove", () => api("DELETE", `products/-?id=${encodeURIComponent(id)}`).then(redraw), {
      "aria-label": `Remove ${id}`,
    });
  const rows = page.items.map((one) => [one.id, one.title, chartLink(one.garment), fitText(one), remove(one.id)]);
  const ids = h("label", {}, "Product ids, one a line", h("textarea", { name: "ids", rows: 2, required: true }));
  return [
    title("Products"),
    card(
      "Map products to a chart",
      form(
        "row",
        map,
        ids,
        choice(
          "Chart",
          "garment",
          garments.map(({ id }) => id),
        ),
        h("button", { class: "main" }, "Map"),
      ),
    ),
    card(
      "Import a list",
      form(
        "row",
        take,
        field("Shopify’s product export, or a file with product and chart columns", "file", {
          type: "file",
          required: true,
        }),
        tick("Also replace what I set by hand", "overwrite", false),
        h("button", {}, "Import"),
      ),
      soft(
        "A Shopify product gets the chart whose id is its type, or the one that a tag such as easefit:womens-tops names.",
      ),
    ),
    card(
      "A product that differs from its chart",
      form(
        "row",
        setFit,
        field("Its id", "id", { required: true }),
        choice("It runs", "runs", ["small", "large"], null, "the same"),
        choice("Its cut", "cut", ["fitted", "regular", "relaxed", "oversized"], null, "the same"),
        field("Its stretch, %", "stretch", { type: "number", min: 0, max: 100, step: "any" }),
        h("button", {}, "Set its fit"),
      ),
    ),
    card(
      "Mapped",
      rows.length ? table("Products", ["Product", "Title", "Chart", "Own fit", "Action"], rows) : soft("None yet."),
      h(
        "div",
        { class: "row" },
        page.next && h("a", { class: "button", href: `#products/${encodeURIComponent(page.next)}` }, "Next page"),
        button("Download CSV", download),
      ),
    ),
  ];
}
