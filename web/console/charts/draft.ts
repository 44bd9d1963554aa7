// A chart that is being written. What is previewed and what is published both come from `chartOf`.

import type { Schema } from "../../base/api.ts";
import { type Chart, call } from "../api.ts";
import { type Grid, withGrid } from "./grid.ts";

export type Line = Schema["easefit.charts.options.Line"];
export type Preview = Schema["Preview"];

/** What she pasted or dropped, and what she has said about it since. */
export interface Source extends Pick<Schema["ChartFile"], "file" | "text" | "data" | "kind" | "unit" | "pick"> {
  lines: Line[];
  /** What she has called its charts, by their numbers. */
  names?: Record<number, string>;
  /** Its cells, once she has edited one. */
  tables?: Schema["Table"][];
}

export interface Draft {
  pasted?: string;
  /** The figures come from a source that is still to be read, or else from a chart and any edits to its grid. */
  source?: Source;
  base?: Chart;
  grid?: Grid;
  details?: Partial<Pick<Chart, "name" | "category" | "sex" | "cut" | "tags">> & { stretch?: string };
  id?: string;
  /** The live version that she began from. */
  version?: number;
}

/** Edited cells go back as HTML, the one format that holds several tables and the words between them. */
function asHtml(tables: Schema["Table"][]) {
  const element = (tag: string, children: (Node | string)[]) => {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  };
  const parts = tables.flatMap(({ above = [], below = [], outline = [], rows }) => {
    const prose = (line: string) =>
      element(outline.includes(line) ? `h${Math.min(6, outline.indexOf(line) + 1)}` : "p", [line]);
    const cells = rows.map((row) =>
      element(
        "tr",
        row.map((cell) => element("td", [cell])),
      ),
    );
    return [...above.map(prose), element("table", cells), ...below.map(prose)];
  });
  return element("div", parts).outerHTML;
}

export function readingRequest({ source, details }: Draft, replaces?: string): Schema["PreviewRequest"] | null {
  if (!source) return null;
  const { tables, names: _, text, data, file = "Your chart", ...said } = source;
  const content = tables ? { text: asHtml(tables) } : { text, data };
  // These two change how the figures are read. The other details are only laid over the result.
  return {
    chart: { id: "chart", file, ...content, ...said, category: details?.category, sex: details?.sex },
    replaces,
  };
}

export const preview = (body: Schema["PreviewRequest"]) => call("post", "/v1/previews", { body });

export function withDetails(chart: Chart, { stretch, ...details }: Draft["details"] = {}): Chart {
  return { ...chart, ...details, ...(stretch !== undefined && { stretch: Number(stretch) || undefined }) };
}

/** `read` is the chart that the draft's source gave. It throws if a cell of the grid is not a figure. */
export function chartOf(draft: Draft, read?: Chart | null) {
  const figures = draft.source ? read : draft.base && draft.grid ? withGrid(draft.base, draft.grid) : draft.base;
  return figures ? withDetails(figures, draft.details) : undefined;
}

export const replaced = <Item>(items: Item[], at: number, item: Item) =>
  items.map((one, index) => (index === at ? item : one));
