// What the page says to the widget, through its attributes and its picker.

import type { Schema } from "../base/api.ts";
import type { Picker, Platform } from "./pickers/picker.ts";
import { pointedPicker } from "./pickers/pointed.ts";
import type { Units } from "./quantities.ts";

export interface Alternative {
  id: string;
  title?: string;
  url?: string;
  stock?: string[];
}

export interface Page {
  api: string;
  key: string;
  product: string;
  item?: Schema["OrderItem"];
  language: string;
  units?: Units;
  region?: string;
  shopper?: string;
  customer?: Schema["Customer"];
  stock?: string[];
  alternatives: Alternative[];
  platform?: Platform;
  picker?: Picker;
}

// biome-ignore format: a plain list
export const ATTRIBUTES = [
  "api", "key", "product", "stock", "alternatives", "customer", "signature", "lang", "units", "region", "shopper",
  "picker", "token-field", "data-variants",
];
const SERVED_FROM = (document.currentScript as HTMLScriptElement | null)?.src.replace(/\/web\/easefit\.js.*/, "");

/** An attribute may hold a JSON array, or a list with commas. */
function listIn(text?: string): unknown[] | undefined {
  try {
    if (text?.trim().startsWith("[")) return JSON.parse(text);
  } catch {
    return undefined;
  }
  return text?.split(",").flatMap((item) => item.trim() || []);
}

/** There is none until the platform's script has run, as advice that ignored the stock would be wrong. */
export function readPage(widget: HTMLElement): Page | undefined {
  const given = (name: string) => widget.getAttribute(name) ?? undefined;
  const [id, signature, units] = ["customer", "signature", "units"].map(given);
  const platform = given("data-variants") ? window.easefitPlatform : undefined;
  if (given("data-variants") && !platform) return undefined;
  const alternatives = (listIn(given("alternatives")) ?? []) as Alternative[];
  return {
    api: given("api") ?? SERVED_FROM ?? "",
    key: given("key") ?? "",
    product: given("product") ?? "",
    item: platform && JSON.parse(given("data-item") ?? "null"),
    language: (widget.closest("[lang]")?.getAttribute("lang") || navigator.language).toLowerCase().replace("_", "-"),
    units: units === "metric" || units === "imperial" ? units : undefined,
    region: given("region")?.slice(0, 8),
    shopper: given("shopper") || undefined,
    customer: id && signature ? { id, signature } : undefined,
    stock: listIn(given("stock"))?.map(String),
    alternatives: alternatives.filter((one) => one?.id).map((one) => ({ ...one, id: String(one.id) })),
    platform,
    picker: pointedPicker(widget) ?? platform?.pickerOf(widget),
  };
}
