// What the widget needs of a page's picker, and how the chart's sizes are found in it.

import type { Schema } from "../../base/api.ts";

export interface Picker {
  options: Schema["PageOption"][];
  /** `values` are those of the options at `places`. The other options stay as the shopper has them. */
  isInStock(places: number[], values: string[]): boolean;
  /** False if the page has no such control. */
  select(places: number[], values: string[]): boolean;
}

/** What a shop platform's own script adds, for widgets that carry the product's variants. */
export interface Platform {
  pickerOf(widget: HTMLElement): Picker;
  /** That of another product, by its page's address. */
  pickerAt(url: string): Promise<Picker>;
}

declare global {
  interface Window {
    easefitPlatform?: Platform;
  }
}

type Guide = Schema["SizeGuide"];

/** What the API accepts. No option with more values than a chart has sizes is a size. */
export const optionsToMatch = (picker?: Picker): Schema["PageOption"][] =>
  (picker?.options ?? []).slice(0, 4).map(({ name, values }) => ({
    name: name?.slice(0, 255),
    values: values.length > 200 ? [] : values.filter((value) => value.length <= 255),
  }));

/** The picker's values for a size. Of several, as with UK 12 and UK 14 for M, one in stock comes first. */
export function valuesFor(size: string, { picker: match }: Guide, picker?: Picker) {
  const choices = match?.sizes[size];
  return choices?.find((values) => match && picker?.isInStock(match.options, values)) ?? choices?.[0];
}

/** Undefined where the stock is not known. A size that the picker may have under another name is not sold out. */
export function stockOf(guide: Guide, picker?: Picker) {
  const match = guide.picker;
  if (!match || !picker) return undefined;
  return guide.sizes.filter(
    (size) => match.sizes[size]?.some((values) => picker.isInStock(match.options, values)) ?? !match.complete,
  );
}
