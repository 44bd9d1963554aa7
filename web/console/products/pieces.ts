// Cutting a large product export between its products.

import { gzipped } from "../files.ts";
import { cut, type Piece, piecesOf, type Sheet, sheetOf, textOf } from "../uploads.ts";

/** A file that needs no cutting, or that cannot be cut, is sent as it is. */
export async function productPieces(file: File): Promise<Piece[]> {
  const text = await textOf(file);
  if (text === null) return [() => file];
  const pieces = text.trimStart().startsWith("<") ? ofFeed(text) : ofSheet(sheetOf(text, 2));
  return (pieces.length > 1 ? pieces : [() => file]).map((piece) => async () => gzipped(await piece()));
}

function ofFeed(text: string): Piece[] {
  const items = [...text.matchAll(/<(item|entry)[\s>].*?<\/\1\s*>/gs)];
  const [first, last] = [items[0], items.at(-1)];
  if (!first || !last) return [];
  // The pieces are UTF-8, whatever the declaration said.
  const head = text.slice(0, first.index).replace(/^\s*<\?xml.*?\?>/s, "");
  const tail = text.slice(last.index + last[0].length);
  const entries = items.map(([item], at) => ({
    key: item.match(/item_group_id>(.+?)<\//s)?.[1]?.trim() ?? `item ${at}`,
    length: item.length,
  }));
  const declaration = '<?xml version="1.0"?>';
  return cut(entries).map(
    (places) => () => new Blob([declaration, head, ...places.map((at) => items[at]?.[0] ?? ""), tail]),
  );
}

function ofSheet(sheet: Sheet): Piece[] {
  const headings = sheet.rows[sheet.headingAt]?.map((cell) => cell.toLowerCase().replace(/^g:|[\s_-]/g, ""));
  if (!headings || sheet.brokenAt !== undefined) return [];
  const reader = (...names: string[]) => {
    const places = names.map((name) => headings.indexOf(name));
    return (row: string[]) => places.map((at) => row[at]?.trim()).find(Boolean) ?? "";
  };
  if (!headings.includes("parent"))
    return piecesOf(sheet, reader("handle", "urlhandle", "itemgroupid", "product", "productid", "id"));
  // WooCommerce's variation names its parent by SKU, or as "id:11".
  const [id, sku, parent] = [reader("id"), reader("sku"), reader("parent")];
  const own = (row: string[]) => (id(row) ? `id:${id(row)}` : sku(row));
  const bySku = new Map(sheet.rows.map((row) => [sku(row), own(row)]));
  return piecesOf(sheet, (row) => (parent(row) ? (bySku.get(parent(row)) ?? parent(row)) : own(row)));
}
