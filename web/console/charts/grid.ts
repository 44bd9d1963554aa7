// A chart's figures as text that she can edit, and back again.

import type { Chart } from "../api.ts";
import { Mistake } from "../errors.ts";
import { rounded, sentenceCase } from "../words.ts";

export type Side = "body" | "garment";
type Span = [number | null, number | null];
export interface GridColumn {
  side: Side;
  point: string;
}
export interface Grid {
  columns: GridColumn[];
  rows: { size: string; aliases: string; cells: string[] }[];
}

export const ITEM_ONLY = ["length", "rise", "outseam", "leg_opening"];
export const BODY_ONLY = ["height", "weight", "age"];

const unitOf = (point: string) => ({ weight: "kg", age: "years" })[point] ?? "cm";
export const columnTitle = ({ side, point }: GridColumn) =>
  `${sentenceCase(point)} (${side === "body" ? "body" : "item"}, ${unitOf(point)})`;

function written(figure: number | Span | undefined, digits: number) {
  const [low, high] = (Array.isArray(figure) ? figure : [figure, figure]).map((end) =>
    end == null ? null : rounded(end, digits),
  );
  return low === high ? `${low ?? ""}` : low === null ? `up to ${high}` : high === null ? `${low}+` : `${low}–${high}`;
}

/** With the default `digits`, a cell that she leaves alone reads back as the same figure. */
export function gridOf(chart: Chart, digits = 10): Grid {
  const columns = (["body", "garment"] as const).flatMap((side) =>
    Object.keys(chart[side] ?? {}).map((point) => ({ side, point })),
  );
  const rows = chart.sizes.map((size, at) => ({
    size,
    aliases: chart.aliases?.[size]?.join("; ") ?? "",
    cells: columns.map(({ side, point }) => written(chart[side]?.[point]?.[at] as number | Span, digits)),
  }));
  return { columns, rows };
}

const NUMBER = String.raw`(\d+(?:\.\d+)?)`;
const FIGURE = new RegExp(`^(upto|<)?${NUMBER}(?:(?:-|–|to)${NUMBER}|(\\+))?(cm|kg|in|")?$`);

/** Null if it is not a figure, such as `86`, `82-90`, `up to 94`, `110+` or `34-36 in`. */
export function spanOf(text: string): Span | null {
  const [, upTo, first, second, orMore, unit] =
    text
      .toLowerCase()
      .replace(/\s+(?!\d)|(?<!\d)\s+/g, "")
      .replaceAll(",", ".")
      .match(FIGURE) ?? [];
  if (!first || (upTo && (second || orMore))) return null;
  const cm = (figure: string) => (unit === "in" || unit === '"' ? rounded(Number(figure) * 2.54, 2) : Number(figure));
  return [upTo ? null : cm(first), orMore ? null : cm(second ?? first)];
}

export function withGrid(chart: Chart, { columns, rows }: Grid): Chart {
  const figures = { body: {} as Record<string, Span[]>, garment: {} as Record<string, Span[]> };
  const sizes = rows.map(({ size }) => size.trim());
  if (sizes.includes("")) throw new Mistake(`Row ${sizes.indexOf("") + 1} needs the name of its size.`);
  columns.forEach((column, at) => {
    figures[column.side][column.point] = rows.map(({ size, cells }) => {
      const span = spanOf(cells[at] ?? "");
      if (!span)
        throw new Mistake(`${columnTitle(column)} for ${size} needs a figure, such as 86, 82-90, up to 94 or 110+.`);
      return span;
    });
  });
  const aliases = rows
    .map(
      ({ size, aliases }) =>
        [
          size.trim(),
          aliases
            .split(";")
            .map((name) => name.trim())
            .filter(Boolean),
        ] as const,
    )
    .filter(([, names]) => names.length);
  return { ...chart, ...figures, sizes, aliases: Object.fromEntries(aliases) };
}
