// The address after the # names the page and its filters, so that Back, reloading and bookmarks work.

import { update } from "./state.ts";

export type Query = Record<string, string | number | boolean | null | undefined>;

export function queryString(query: Query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  return given.length ? `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}` : "";
}

export function route() {
  const [path = "", ...query] = location.hash.slice(1).split("?");
  return { path: path || "home", query: Object.fromEntries(new URLSearchParams(query.join("?"))) };
}

export const link = (path: string, query?: Query) => `#${path}${queryString(query)}`;

export function go(path: string, query?: Query) {
  history.pushState(null, "", link(path, query));
  update();
}

/** Changes this page's filters, and adds nothing to the history. */
export function setQuery(change: Query) {
  const { path, query } = route();
  history.replaceState(null, "", link(path, { ...query, ...change }));
  update();
}
