// A chart's cells as the reader saw them, to be corrected in place.

import { h } from "./dom.js";
import { soft } from "./parts.js";

// An edited chart goes back as HTML, the one format that holds several tables and the words between them.
export function asHtml(tables) {
  const prose = (lines) => lines.map((line) => h("p", {}, line));
  const row = (cells) =>
    h(
      "tr",
      {},
      cells.map((cell) => h("td", {}, cell)),
    );
  return h(
    "div",
    {},
    tables.map(({ above, rows, below }) => [prose(above), h("table", {}, rows.map(row)), prose(below)]),
  ).outerHTML;
}

export function cellGrids(tables, fault, changed) {
  const atFault = tables.findLast(({ place }) => fault?.message.startsWith(place));
  return tables.map((table) => {
    const cell = (row, r) => (value, c) => {
      const wrong = table === atFault && fault.row === r + 1 && (fault.column ?? c + 1) === c + 1;
      const onchange = ({ target }) => {
        row[c] = target.value;
        changed();
      };
      return h(
        "td",
        {},
        h("input", { value, onchange, "aria-label": `Row ${r + 1}, column ${c + 1}`, "aria-invalid": wrong && "true" }),
      );
    };
    const rows = table.rows.map((row, r) => h("tr", {}, h("th", { scope: "row" }, r + 1), row.map(cell(row, r))));
    return [
      table.above.length > 0 && soft(table.above.join(" · ")),
      h("div", { class: "scroll" }, h("table", { class: "cells" }, rows)),
    ];
  });
}
