// Takes names, addresses and emails out of a file of orders before it leaves her computer.

import { call } from "../api.ts";
import { Mistake } from "../errors.ts";
import { hex } from "../files.ts";
import { type Piece, piecesOf, sheetOf, textOf } from "../uploads.ts";

const utf8 = (text: string) => new TextEncoder().encode(text);

/** The same id as `easefit feedback` gives an email. */
async function emailIds(emailKey: string) {
  const key = await crypto.subtle.importKey("raw", utf8(emailKey), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  return async (email: string) => hex(await crypto.subtle.sign("HMAC", key, utf8(email.trim().toLowerCase())));
}

/** Every row and heading keeps its place, so that an error still names the right cell. A workbook is left as it is. */
export async function withoutPersonalData(file: File, emailKey: string): Promise<Piece[]> {
  const text = await textOf(file);
  if (text === null) return [() => file];
  const sheet = sheetOf(text, 3);
  const { rows, headingAt } = sheet;
  const headings = rows[headingAt];
  if (!headings || headings.some((cell) => cell.includes("@")))
    throw new Mistake(`${file.name} needs a row of headings, such as: order, product, size, date, reason.`);
  // In either case cells have slipped into other columns, and a name might be sent as a size.
  const broken = sheet.brokenAt ?? rows.findIndex((row) => row.slice(headings.length).some((cell) => cell.trim()));
  if (broken >= 0)
    throw new Mistake(
      `${file.name}, row ${broken + 1}: its cells do not line up with the headings. Look for a stray comma or quotation mark.`,
    );
  const { keep, customer, order } = await call("post", "/v1/feedback/columns", { body: { headings } });
  const idOf = await emailIds(emailKey);
  const width = Math.max(...keep) + 1;
  const sent = rows.slice(0, headingAt + 1);
  for (const row of rows.slice(headingAt + 1)) {
    const cells = row.slice(0, width).map((cell, at) => (keep.includes(at) ? cell : ""));
    for (const at of customer) if (cells[at]?.includes("@")) cells[at] = await idOf(cells[at]);
    sent.push(cells);
  }
  return piecesOf({ ...sheet, rows: sent }, (row) => row[order] ?? "");
}
