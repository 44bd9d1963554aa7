// Numbers, dates and the trade's terms, as a merchant reads them.

import type { Schema } from "../base/api.ts";

export const count = (number = 0) => number.toLocaleString("en");
export const counted = (number: number, one: string, many = `${one}s`) =>
  `${count(number)} ${number === 1 ? one : many}`;
export const share = (part: number, digits = 0) => `${(part * 100).toFixed(digits)}%`;
export const rate = (part = 0, whole = 0, digits = 0) => (whole ? share(part / whole, digits) : "–");
export const rounded = (number: number, digits = 1) => Number(number.toFixed(digits));

export function signed(number: number, digits = 1) {
  const shown = rounded(number, digits);
  return `${shown < 0 ? "−" : shown > 0 ? "+" : ""}${Math.abs(shown).toFixed(digits)}`;
}

export const spoken = (name: string) => name.replaceAll("_", " ");
export const sentenceCase = (name: string) => spoken(name).replace(/^./, (first) => first.toUpperCase());
export const choicesOf = <Name extends string>(names: readonly Name[]) =>
  names.map((name) => [name, sentenceCase(name)] as const);

export const moment = (seconds: number) =>
  new Date(seconds * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
export const isoMoment = (seconds: number) => new Date(seconds * 1000).toISOString().slice(0, 16).replace("T", " ");
export const isoDay = (date: Date) => date.toISOString().slice(0, 10);
export const day = (iso: string, year: "numeric" | null = "numeric") =>
  new Date(iso).toLocaleDateString(undefined, {
    day: "numeric",
    month: "short",
    year: year ?? undefined,
    timeZone: "UTC",
  });

export const CUTS = choicesOf(["fitted", "regular", "relaxed", "oversized"]);
export const SEXES = [
  ["female", "Women"],
  ["male", "Men"],
] as const;
export const CATEGORIES = choicesOf([
  "top",
  "shirt",
  "jacket",
  "coat",
  "dress",
  "skirt",
  "trousers",
  "bra",
  "shoes",
  "tights",
]);
export const MEASUREMENTS = choicesOf([
  "bust",
  "underbust",
  "waist",
  "hip",
  "shoulder",
  "neck",
  "thigh",
  "upper_arm",
  "inseam",
  "sleeve",
  "foot",
  "height",
  "weight",
  "age",
  "length",
  "rise",
  "outseam",
  "leg_opening",
]);
export const SIDES = [
  ["body", "The body"],
  ["garment", "The item"],
] as const;

/** A product's own fit, such as "Runs small, 5% stretch". */
export function ownFit({ runs, cut, stretch }: Schema["ProductFit"]) {
  const by = (sizes: number) => `${counted(Math.abs(sizes), "size")} ${sizes < 0 ? "small" : "large"}`;
  const running =
    runs != null && (typeof runs === "string" ? `runs ${runs}` : runs ? `runs ${by(runs)}` : "true to size");
  return sentenceCase([running, cut, stretch != null && `${stretch}% stretch`].filter(Boolean).join(", "));
}

/** What easefit allows for on top of a chart's own figures. */
export function correction(learned?: Schema["Learned"] | null) {
  const runs = Object.entries(learned?.runs ?? {})
    .filter(([, cm]) => cm)
    .map(([point, cm]) => `${spoken(point)} ${signed(cm)} ${point === "weight" ? "kg" : "cm"}`);
  const products = new Set(Object.values(learned?.products ?? {}).flatMap(Object.keys)).size;
  const others = [
    learned?.clientele && "the sizes your shoppers keep",
    products && `the fit of ${counted(products, "product")}`,
    learned?.profile && "try-on ratings",
  ];
  return sentenceCase([...runs, ...others].filter(Boolean).join(", ")) || "None";
}
