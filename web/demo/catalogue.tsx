// The demo's products. Their sizes come from the store; their prices, colours and stock are made up here.

import type { Schema } from "../base/api.ts";

export interface Product extends Pick<Schema["SizeGuide"], "sizes" | "category" | "sex" | "kind"> {
  id: string;
  title: string;
}

export type Colour = "navy" | "rust" | "olive" | "sand";

const JACKET = "M38 14 20 22 8 78l10 2 10-40v50h21V36zM62 14l18 8 12 56-10 2-10-40v50H51V36z";
// For each category: a drawing, its seams, a price and two colours.
const LOOKS: Record<NonNullable<Product["category"]> | "baby", [string, string, number, Colour, Colour]> = {
  jacket: [JACKET, "M38 14l-3 16 14 22M62 14l3 16-14 22M32 70h11M57 70h11", 149, "navy", "sand"],
  coat: [JACKET, "M32 70h11M57 70h11", 189, "sand", "navy"],
  dress: [
    "M38 10 28 16l6 30L20 94q30 5 60 0L66 46l6-30-10-6-12 20z",
    "M34 46h32M50 30 38 46M56 46q2 28-14 50",
    89,
    "rust",
    "olive",
  ],
  skirt: ["M35 24h30l1 7 18 49q-34 8-68 0l18-49z", "M34 31h32M43 31l-7 52M57 31l7 52", 59, "olive", "navy"],
  top: [
    "M38 18 22 24 8 44l13 7 7-9v44h44V42l7 9 13-7-14-20-16-6q-12 10-24 0z",
    "M36 19q14 14 28 0M28 82h44",
    25,
    "sand",
    "navy",
  ],
  shirt: [
    "M40 12 21 21 9 76l9 2 10-38v48q22 6 44 0V40l10 38 9-2-12-55-19-9-10 6z",
    "M40 12l3 14 7-8 7 8 3-14M50 18v72M57 36h9v9h-9z",
    69,
    "navy",
    "sand",
  ],
  trousers: [
    "M33 8h34l5 86H56L50 36l-6 58H28z",
    "M33 14h34M50 14v16M33 24q8-1 8-10M67 24q-8-1-8-10",
    79,
    "navy",
    "sand",
  ],
  bra: [
    "M25 22h2l3 20q14 4 20 18 6-14 20-18l3-20h2l3 24 8 12v12H14V58l8-12z",
    "M22 48q-2 18 14 18 10 0 14-6 4 6 14 6 16 0 14-18",
    39,
    "rust",
    "navy",
  ],
  shoes: [
    "M10 36q12 8 24 0l6-4q14 16 40 20 12 2 12 12v6H8z",
    "M8 63h84M42 42l5-3M49 47l5-3M57 51l4-4",
    95,
    "olive",
    "sand",
  ],
  tights: ["M37 6h26q4 18 0 40l-4 38 8 9H54l-4-62-4 62H33l8-9-4-38q-4-22 0-40z", "M36 11h28", 15, "navy", "rust"],
  baby: [
    "M39 20 24 26 13 42l11 6 7-8v26q12 4 14 16h10q2-12 14-16V40l7 8 11-6-11-16-15-6q-11 9-22 0z",
    "M37 21q13 13 26 0M45 78h10",
    19,
    "olive",
    "sand",
  ],
};
// A size that is sold out in every colour. The third size of each product's second colour is too.
const SOLD_OUT: Record<string, string> = { "t-shirt": "L" };

const lookOf = ({ id, category }: Product) => LOOKS[id.startsWith("baby") ? "baby" : (category ?? "top")];

export const priceOf = (product: Product) => lookOf(product)[2];
export const coloursOf = (product: Product) => lookOf(product).slice(3) as [Colour, Colour];
export const stockOf = (product: Product, colour = coloursOf(product)[0]) =>
  product.sizes.filter((size, at) => size !== SOLD_OUT[product.id] && (colour === coloursOf(product)[0] || at !== 2));

export function Drawing({ product, colour = coloursOf(product)[0] }: { product: Product; colour?: Colour }) {
  const [outline, seams] = lookOf(product);
  return (
    <svg viewBox="0 0 100 100" class={`drawing ${colour}`} aria-hidden="true">
      <path d={outline} />
      <path d={seams} class="seams" />
    </svg>
  );
}
