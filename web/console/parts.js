// What the console's pages are made of.

import { h, send } from "./dom.js";

export const signIn = { key: sessionStorage.getItem("easefit:key") };
export const api = (method, path, body, headers) =>
  send(`/v1/${path}`, signIn.key, method, body, { headers, seconds: 35 });
export const redraw = () => dispatchEvent(new Event("redraw"));

export async function everything(path) {
  const items = [];
  for (let after; after !== null; ) {
    const page = await api("GET", `${path}?limit=1000${after ? `&after=${encodeURIComponent(after)}` : ""}`);
    items.push(...page.items);
    after = page.next;
  }
  return items;
}

let fading;
export function tell(text, failed = false) {
  Object.assign(document.querySelector("#message"), { textContent: text, className: failed ? "failed" : "" });
  clearTimeout(fading);
  if (!failed) fading = setTimeout(() => (document.querySelector("#message").textContent = ""), 8000);
}

// An event handler that shows what went wrong, and whose button cannot be pressed twice.
export const acting = (act) => async (event) => {
  event.preventDefault();
  const pressed = event.submitter ?? event.target.closest("button") ?? {};
  pressed.disabled = true;
  tell("");
  try {
    await act(event);
  } catch (error) {
    tell(error.errors?.map(({ message }) => message).join("\n") ?? error.message, true);
  }
  pressed.disabled = false;
};

export const button = (text, act, attributes = {}) =>
  h("button", { type: "button", onclick: acting(act), ...attributes }, text);
export const form = (kind, act, ...children) =>
  h("form", { class: kind, onsubmit: acting(({ target }) => act(valuesOf(target))) }, children);
export const valuesOf = (element) => Object.fromEntries([...new FormData(element)].filter(([, value]) => value !== ""));
export const title = (text) => h("h1", { tabindex: -1 }, text);
export const card = (heading, ...children) => h("section", {}, h("h2", {}, heading), children);
export const soft = (...text) => h("p", { class: "soft" }, text);
export const field = (label, name, attributes = {}) =>
  h("label", {}, label, h("input", { name, autocomplete: "off", ...attributes }));
export const tick = (label, name, checked, value) =>
  h("label", {}, h("input", { type: "checkbox", name, checked, value }), label);
export const day = (seconds) =>
  new Date(seconds * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
export const words = (name) => name.replaceAll("_", " ");
export const signed = (number, digits = 1) => `${number < 0 ? "−" : "+"}${Math.abs(number).toFixed(digits)}`;

export function choice(label, name, values, current, blank) {
  const option = (value, text = value) => h("option", { value, selected: value === current }, text);
  return h(
    "label",
    {},
    label,
    h(
      "select",
      { name },
      blank && option("", blank),
      values.map((value) => option(value)),
    ),
  );
}

export function table(label, headings, rows) {
  const head = h(
    "tr",
    {},
    headings.map((text) => h("th", { scope: "col" }, text)),
  );
  const body = rows.map((row) =>
    h(
      "tr",
      {},
      row.map((cell) => h("td", {}, cell)),
    ),
  );
  return h(
    "div",
    { class: "scroll", tabindex: 0, role: "group", "aria-label": label },
    h("table", {}, h("thead", {}, head), h("tbody", {}, body)),
  );
}

export async function base64(file) {
  if (file.size > 2e6) throw new Error(`${file.name} is over 2 MB. The easefit command takes larger files.`);
  return btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));
}

// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
export function downloadCsv(name, rows) {
  const cell = (text) => `"${text.replace(/^\s*[=+\-@]|^[\t\r]/, "'$&").replaceAll('"', '""')}"`;
  const file = new Blob(["\ufeff", ...rows.map((row) => `${row.map(cell).join(",")}\r\n`)], { type: "text/csv" });
  h("a", { href: URL.createObjectURL(file), download: name }).click();
}
