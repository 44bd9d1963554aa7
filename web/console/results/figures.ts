// The figures of Results: their names, and adding days up into weeks.

import type { Schema } from "../../base/api.ts";
import { isoDay } from "../words.ts";

export type Figures = Schema["Figures"];
export type Count = Exclude<keyof Figures, "sold_out">;
export type Period = { start: string; end: string };

const DAY = 86_400_000; // ms

export const lastDays = (days: number): Period => ({
  start: isoDay(new Date(Date.now() - (days - 1) * DAY)),
  end: isoDay(new Date()),
});

export const soldOut = ({ sold_out }: Figures) => Object.values(sold_out).reduce((sum, one) => sum + one, 0);

const NAMES: Record<Count, string> = {
  views: "Views",
  opens: "Opens",
  answers: "Answers",
  chosen: "Sizes chosen",
  no_size: "No size fits",
  need_smaller: "Need a smaller size",
  need_larger: "Need a larger size",
  no_stock: "Nothing that fits in stock",
  orders: "Orders",
  advised_orders: "Orders after advice",
  followed: "Orders in the advised size",
  size_returns: "Size returns so far",
  settled: "Orders past the return window",
  settled_size_returns: "Of those, returned for size",
  followed_settled: "Advised size, past the return window",
  followed_kept: "Advised size, kept",
  followed_size_returns: "Advised size, returned for size",
};
const COUNTS = Object.keys(NAMES) as Count[];

export const FIGURES = [
  ...COUNTS.map((name) => ({ title: NAMES[name], isNumber: true, value: (row: Figures) => row[name] })),
  { title: "Best size sold out", isNumber: true, value: soldOut },
];

export type Stretch = Record<Count, number> & { day: string };

/** Weeks are counted back from the last day, and a part week at the start is left out, as it would look like a dip. */
export function byWeek(days: Schema["DayFigures"][]): Stretch[] {
  return Array.from({ length: Math.floor(days.length / 7) }, (_, week) => {
    const own = days.slice((days.length % 7) + week * 7).slice(0, 7);
    const sums = COUNTS.map((name) => [name, own.reduce((sum, one) => sum + one[name], 0)]);
    return { ...Object.fromEntries(sums), day: own[0]?.day };
  });
}
