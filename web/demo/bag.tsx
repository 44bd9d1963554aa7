// The visitor's bag and orders, which this browser keeps, and the news of them that the shop's server is sent.

import { useState } from "preact/hooks";
import { useAction } from "../base/answer.ts";
import type { Schema } from "../base/api.ts";
import { type Colour, Drawing, type Product, priceOf } from "./catalogue.tsx";
import { address, price, words } from "./words.ts";

const VERDICTS = ["keep", "too_small", "too_large"] as const;

export interface Line {
  id: string;
  product: string;
  size: string;
  colour: Colour;
  token?: string;
  isOrdered?: boolean;
  verdict?: (typeof VERDICTS)[number];
}

const KEY = "demo-shop";
const stored = (): { visitor: string; lines: Line[] } =>
  JSON.parse(localStorage.getItem(KEY) ?? "null") ?? { visitor: crypto.randomUUID(), lines: [] };
export const { visitor } = stored();

export function useLines() {
  const [lines, setLines] = useState(stored().lines);
  const change = (how: (lines: Line[]) => Line[]) => {
    localStorage.setItem(KEY, JSON.stringify({ visitor, lines: how(stored().lines) }));
    setLines(stored().lines);
  };
  return { lines, change };
}

export type Lines = ReturnType<typeof useLines>;

export function Bag({ lines, change, products }: Lines & { products: Product[] }) {
  const { run, error } = useAction();
  const report = async (line: Line, news: Pick<Schema["Event"], "kind" | "reason">, becomes: Partial<Line>) => {
    const { id: order, product, size, token } = line;
    const response = await fetch(`/demo-orders?visitor=${visitor}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ order, product, size, token, ...news }),
    });
    const reply = await response.text();
    if (!response.ok) throw new Error(reply);
    change((all) => all.map((one) => (one.id === line.id ? { ...one, ...becomes } : one)));
  };
  const [inBag, ordered] = [lines.filter((line) => !line.isOrdered), lines.filter((line) => line.isOrdered)];
  const checkOut = async () => {
    for (const line of inBag) await report(line, { kind: "order" }, { isOrdered: true });
  };
  const judge = (line: Line, verdict: (typeof VERDICTS)[number]) =>
    report(line, verdict === "keep" ? { kind: "keep" } : { kind: "return", reason: verdict }, { verdict });
  const row = (line: Line) => {
    const product = products.find(({ id }) => id === line.product);
    return (
      product && (
        <li key={line.id}>
          <Drawing product={product} colour={line.colour} />
          <div>
            <a href={address({ product: product.id })}>{product.title}</a>
            <p>
              {words[line.colour]} · {line.size} · {price(priceOf(product))}
            </p>
            <div class="choices">
              {!line.isOrdered && (
                <button type="button" onClick={() => change((all) => all.filter(({ id }) => id !== line.id))}>
                  {words.remove}
                </button>
              )}
              {line.verdict && <b>{words[line.verdict]}</b>}
              {line.isOrdered &&
                !line.verdict &&
                VERDICTS.map((verdict) => (
                  <button type="button" key={verdict} onClick={() => run(() => judge(line, verdict))}>
                    {words[verdict]}
                  </button>
                ))}
            </div>
          </div>
        </li>
      )
    );
  };
  return (
    <div class="bag">
      <h1>{words.bag}</h1>
      {inBag.length ? <ul>{inBag.map(row)}</ul> : <p>{words.empty}</p>}
      {inBag.length > 0 && (
        <button type="button" class="main" onClick={() => run(checkOut)}>
          {words.checkout}
        </button>
      )}
      {Boolean(error) && <p role="alert">{words.failed}</p>}
      {ordered.length > 0 && (
        <>
          <h2>{words.orders}</h2>
          <p>{words.learn}</p>
          <ul>{ordered.reverse().map(row)}</ul>
        </>
      )}
    </div>
  );
}
