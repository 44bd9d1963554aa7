// Takes names, addresses and emails out of a file of orders before it leaves her computer.

import Papa from "papaparse";
import { call } from "../api.ts";
import { Mistake } from "../errors.ts";
import { hex } from "../files.ts";

const utf8 = (text: string) => new TextEncoder().encode(text);

/** Excel saves "Unicode text" as UTF-16, and plain CSV as Windows-1252. */
function decode(bytes: Uint8Array) {
  try {
    return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8", { fatal: true }).decode(
      bytes,
    );
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** The same id as `easefit feedback` gives an email. */
async function emailIds(emailKey: string) {
  const key = await crypto.subtle.importKey("raw", utf8(emailKey), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  return async (email: string) => hex(await crypto.subtle.sign("HMAC", key, utf8(email.trim().toLowerCase())));
}

/** Every row and heading keeps its place, so that an error still names the right cell. A workbook is left as it is. */
export async function withoutPersonalData(file: File, emailKey: string): Promise<Blob> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (String.fromCharCode(...bytes.slice(0, 4)) === "PK\x03\x04") return file;
  const text = decode(bytes);
  const { delimiter } = Papa.parse(text, { preview: 10, skipEmptyLines: true }).meta;
  const { data: rows, errors } = Papa.parse(text, { delimiter });
  const headingAt = rows.findIndex((row) => row.filter((cell) => cell.trim()).length >= 3);
  const headings = rows[headingAt];
  if (!headings || headings.some((cell) => cell.includes("@")))
    throw new Mistake(`${file.name} needs a row of headings, such as: order, product, size, date, reason.`);
  // In either case cells have slipped into other columns, and a name might be sent as a size.
  const broken = errors[0]?.row ?? rows.findIndex((row) => row.slice(headings.length).some((cell) => cell.trim()));
  if (broken >= 0)
    throw new Mistake(
      `${file.name}, row ${broken + 1}: its cells do not line up with the headings. Look for a stray comma or quotation mark.`,
    );
  const { keep, customer } = await call("post", "/v1/feedback/columns", { body: { headings } });
  const idOf = await emailIds(emailKey);
  const cleaned = (row: string[]) =>
    Promise.all(
      row
        .slice(0, Math.max(...keep) + 1)
        .map((cell, at) => (!keep.includes(at) ? "" : customer.includes(at) && cell.includes("@") ? idOf(cell) : cell)),
    );
  const sent = await Promise.all(
    rows.map((row, at) => (at < headingAt ? [""] : at === headingAt ? row : cleaned(row))),
  );
  return new Blob([Papa.unparse(sent, { delimiter })]);
}
