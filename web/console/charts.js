// The list of charts.

import { h } from "./dom.js";
import { card, day, everything, soft, table, title } from "./parts.js";

export const chartLink = (id, text = id) => h("a", { href: `#chart/${id}` }, text);

export async function chartsPage() {
  const rows = (await everything("garments")).map(({ id, garment, version, created, author, pinned }) => [
    chartLink(id, garment.name || id),
    id,
    `${garment.sizes[0]} to ${garment.sizes.at(-1)}`,
    `${version}${pinned ? ", pinned" : ""}`,
    `${day(created)}, by ${author}`,
  ]);
  return [
    h("div", { class: "row" }, title("Size charts"), h("a", { class: "button main", href: "#chart" }, "Add a chart")),
    card(
      "Published",
      rows.length
        ? table("Charts", ["Name", "Id", "Sizes", "Version", "Changed"], rows)
        : soft("None yet. Add the chart that you already have."),
    ),
  ];
}
