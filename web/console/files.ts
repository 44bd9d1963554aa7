// Files on their way to easefit, and tables on their way to a spreadsheet.

import Papa from "papaparse";
import { Mistake } from "./errors.ts";
import { state } from "./state.ts";

const MOST_BYTES = 2_100_000; // in base64 this is just under the API's largest request

export async function base64(blob: Blob, name: string) {
  if (blob.size > MOST_BYTES) throw new Mistake(`${name} is too large to send at once. Split it into smaller files.`);
  return btoa(Array.from(new Uint8Array(await blob.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));
}

export const gzipped = (blob: Blob) => new Response(blob.stream().pipeThrough(new CompressionStream("gzip"))).blob();

export const hex = (bytes: ArrayBuffer) =>
  Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");

export type Cell = string | number | null | undefined;

// Excel would run the first kind, and turn a size such as 8-10 into a date or an id such as 0042 into 42.
const NOT_LEFT_AS_TEXT = /^\s*[=+\-@]|^[\t\r]|^(0\d+|\d{12,}|\d+e\d+|\d{1,2}[-/]\d{1,2})$/i;

export function downloadCsv(name: string, rows: Cell[][]) {
  // Where Excel's separator is the semicolon, what follows one starts a cell of its own.
  const guard = (cell: Cell) => (typeof cell === "string" ? cell.replace(/;(?=\s*[=+\-@])/g, ";'") : cell);
  const text = Papa.unparse(
    rows.map((row) => row.map(guard)),
    { escapeFormulae: NOT_LEFT_AS_TEXT },
  );
  // The byte order mark tells Excel that the file is UTF-8.
  const href = URL.createObjectURL(new Blob(["\ufeff", text, "\r\n"], { type: "text/csv" }));
  Object.assign(document.createElement("a"), {
    href,
    download: `${state.isSimulated ? "simulated-" : ""}${name}.csv`,
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** As a file's name or a chart's id: "Women's Tops" gives `womens-tops`. */
export const slug = (text: string) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, "")
    .replace(/[^a-z0-9]+/g, "-")
    .slice(0, 60)
    .replace(/^-|-$/g, "");
