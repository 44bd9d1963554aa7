// The API as the console calls it: with the secret key, query strings and versions.

import { useEffect, useRef, useState } from "preact/hooks";
import { useAnswer } from "../base/answer.ts";
import { isRefusal, type Schema, send } from "../base/api.ts";
import type { paths } from "../base/openapi.d.ts";
import { queryString } from "./route.ts";
import { signOut } from "./session.ts";
import { state } from "./state.ts";

type Method = "get" | "post" | "put" | "patch" | "delete";
type PathWith<M extends Method> = { [P in keyof paths]: paths[P][M] extends undefined ? never : P }[keyof paths];
type Json<Holder> = Holder extends { content: { "application/json": infer Value } } ? Value : never;
type Reply<Operation> = Operation extends { responses: infer All } ? Json<All[keyof All & (200 | 201 | 202)]> : never;
interface Options<Operation> {
  /** They fill the path's placeholders, in order. */
  ids?: string[];
  query?: Operation extends { parameters: { query?: infer Query } } ? Query : never;
  body?: Operation extends { requestBody: infer Holder } ? Json<Holder> : never;
  /** The version that the write replaces, or 0 if there must be none. */
  version?: number;
}

export type Got<P extends PathWith<"get">> = Reply<paths[P]["get"]>;

const TIMEOUT = 35; // seconds; API Gateway gives up after 30

export async function call<M extends Method, P extends PathWith<M>>(
  method: M,
  path: P,
  { ids = [], query, body, version }: Options<paths[P][M]> = {},
) {
  const [key, left] = [state.key, [...ids]];
  const url = path.replace(/\{\w+\}/g, () => encodeURIComponent(left.shift() ?? "")) + queryString(query ?? {});
  const headers = version === undefined ? {} : version ? { "if-match": `"${version}"` } : { "if-none-match": "*" };
  try {
    return (await send(url, key, method.toUpperCase(), body, { headers, seconds: TIMEOUT })) as Reply<paths[P][M]>;
  } catch (error) {
    if (key === state.key && isRefusal(error, "unauthorized"))
      signOut("Your key no longer works. It may have been replaced. Sign in with the current one.");
    throw error;
  }
}

/** While `isStale`, the value is the previous one, which stays on screen so that the page does not jump. */
export interface Loaded<Value> {
  value?: Value;
  isStale: boolean;
  error?: unknown;
  retry(): void;
}

/** Asks again when the question changes, and after any write. */
export function useLoad<Question, Value>(
  question: Question | null,
  ask: (question: Question) => Promise<Value>,
): Loaded<Value> {
  const asked = question === null ? null : { question, revision: state.revision };
  const { value, error, retry } = useAnswer(asked, (one) => ask(one.question));
  const last = useRef<Value | undefined>(undefined);
  if (value !== undefined || question === null) last.current = value;
  return { value: last.current, isStale: value === undefined, error, retry };
}

export const useGet = <P extends PathWith<"get">>(path: P, options: Options<paths[P]["get"]> = {}) =>
  useLoad({ path, options }, () => call("get", path, options));

/** As `useLoad`, for a question that she types: it is asked once she pauses. */
export function useTypedLoad<Question, Value>(
  question: Question | null,
  ask: (question: Question) => Promise<Value>,
): Loaded<Value> {
  const text = JSON.stringify(question);
  const [settled, setSettled] = useState({ text, question });
  useEffect(() => {
    const timer = setTimeout(() => setSettled({ text, question }), 250);
    return () => clearTimeout(timer);
  }, [text]);
  const loaded = useLoad(settled.question, ask);
  return settled.text === text ? loaded : { ...loaded, isStale: true, error: undefined };
}

export async function allPages<Item>(read: (after?: string) => Promise<{ items: Item[]; next: string | null }>) {
  let page = await read();
  const items = [...page.items];
  while (page.next) {
    page = await read(page.next);
    items.push(...page.items);
  }
  return items;
}

export type Chart = Schema["Garment"];
export type Version = Schema["GarmentVersion"] & { version: number; created: number };
export type LiveChart = Version & { garment: Chart };

/** In the order of their names. */
export async function allCharts() {
  const charts = await allPages((after) => call("get", "/v1/garments", { query: { after, limit: 1000 } }));
  return (charts as LiveChart[]).sort((a, b) => nameOf(a).localeCompare(nameOf(b)));
}

export const nameOf = ({ id, garment }: LiveChart) => garment.name || id;

/** What every page may need. The shell reads it once, and again after each write. */
export interface Shop {
  store: Schema["StoreView"];
  charts: LiveChart[];
}

export const chartName = ({ charts }: Shop, id: string) => charts.find((one) => one.id === id)?.garment.name || id;

export const chartChoices = ({ charts }: Shop) => charts.map((one) => [one.id, nameOf(one)] as const);
