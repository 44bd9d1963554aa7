// Figures as people type them, and as they are shown again.

import { decimal } from "../base/format.ts";

export type Units = "metric" | "imperial";

// What each unit is worth in cm, kg or years.
export const WORTH = {
  cm: 1,
  mm: 0.1,
  m: 100,
  in: 2.54,
  ft: 30.48,
  kg: 1,
  lb: 0.45359237,
  oz: 0.02834952,
  st: 6.35029318,
  y: 1,
  mo: 1 / 12,
};
export type Unit = keyof typeof WORTH;

const SPELLINGS: Record<"length" | "weight" | "age", Partial<Record<Unit, RegExp>>> = {
  length: { cm: /^cms?$/, mm: /^mm$/, m: /^m$/, in: /^(in|ins|inch|inches|"|'')$/, ft: /^(ft|feet|foot|')$/ },
  weight: { kg: /^(kgs?|kilos?)$/, lb: /^(lbs?|pounds?)$/, oz: /^(oz|ounces?)$/, st: /^(st|stones?)$/ },
  age: { y: /^[yja]/, mo: /^m/ },
};
// The unit of the second number in 5'6, 1m68 or 9st 4.
const NEXT: Partial<Record<Unit, Unit>> = { ft: "in", m: "cm", st: "lb", y: "mo" };
const TERM = /\s*(\d+(?:\.\d*)?|\.\d+)(?:[ -]+(\d)\/([1-9]\d?))?\s*([\p{L}'"]*)\.?/guy;

export function unitOf(field: string, units: Units): Unit {
  if (field === "age") return "y";
  if (field === "weight") return units === "metric" ? "kg" : "lb";
  return units === "metric" ? "cm" : "in";
}

const plain = (text: string) =>
  text
    .replace(/[½¼¾]/, " $&")
    .replace(/[’′´‘`]/g, "'")
    .replace(/[”″“]/g, '"')
    .normalize("NFKC")
    .replace("⁄", "/")
    .replaceAll(",", ".")
    .toLowerCase()
    .trim();

/** In cm, kg or years, and NaN if it cannot be read. A bare number is in `unit`. */
export function read(field: string, typed: string | number, unit = unitOf(field, "metric")): number {
  let text = plain(String(typed));
  // Nobody means tenths of a foot by 5.10, or is 1.68 cm, 1.68 feet or 66 feet tall.
  if (unit === "ft") text = text.replace(/^(\d)[. -]+((?:0?\d|1[01])(?:\.\d+)?)(?: ?ft)?$/, "$1'$2");
  let bare: Unit | undefined = unit;
  if (field === "height" && Number(text) < 3 && (unit === "cm" || (unit === "ft" && text.includes(".")))) bare = "m";
  if (unit === "ft" && Number(text) > 8) bare = Number(text) > 96 ? "cm" : "in";
  const spellings = Object.entries(SPELLINGS[field === "weight" || field === "age" ? field : "length"]);
  let total = text && !text.replace(TERM, "") ? 0 : Number.NaN;
  for (const [, whole, above = 0, below = 1, word] of text.matchAll(TERM)) {
    const named = (word ? spellings.find(([, spelling]) => spelling.test(word))?.[0] : bare) as Unit | undefined;
    if (!named) return Number.NaN;
    total += (Number(whole) + Number(above) / Number(below)) * WORTH[named];
    bare = NEXT[named];
  }
  return total;
}

/** What to put in each of a field's boxes: one, or feet and inches, or years and months. */
export function inBoxes(figure: number, [unit, rest]: [Unit, Unit?], language: string): string[] {
  if (!rest) return [decimal(figure / WORTH[unit], language)];
  const small = Math.round((figure / WORTH[rest]) * 10) / 10;
  return [String(Math.floor(small / 12)), decimal(small % 12, language)];
}
