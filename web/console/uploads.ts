// Sending a file of any size. It is cut into pieces that each fit a request, and the API takes each in parts.

import Papa from "papaparse";
import { Mistake } from "./errors.ts";
import { base64, hex } from "./files.ts";
import { count } from "./words.ts";

// A piece is within each of the API's limits, and is read again for each of its parts.
const MOST_ROWS = 10_000;
const MOST_CHARACTERS = 900_000;

/** It is made only when its turn comes, to spare memory. */
export type Piece = () => Blob | Promise<Blob>;

export interface Sheet {
  rows: string[][];
  delimiter: string;
  /** The place of the first row that has several cells, or -1. */
  headingAt: number;
  /** The place of the first row whose quotation marks are wrong. */
  brokenAt?: number;
}

/** Null for a workbook. Excel saves "Unicode text" as UTF-16, and plain CSV as Windows-1252. */
export async function textOf(file: File) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const startsWith = (...marks: number[]) => marks.every((mark, at) => bytes[at] === mark);
  const isZip = startsWith(0x50, 0x4b, 3, 4);
  if (isZip && !/\.zip$/i.test(file.name)) return null;
  if (isZip || startsWith(0x1f, 0x8b))
    throw new Mistake(`${file.name} is compressed. Open it on your computer, and choose the file inside.`);
  try {
    return new TextDecoder(startsWith(0xff, 0xfe) ? "utf-16le" : "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

export function sheetOf(text: string, fewestHeadings: number): Sheet {
  const { delimiter } = Papa.parse(text, { preview: 10, skipEmptyLines: true }).meta;
  const { data: rows, errors } = Papa.parse(text, { delimiter });
  const headingAt = rows.findIndex((row) => row.filter((cell) => cell.trim()).length >= fewestHeadings);
  return { rows, delimiter, headingAt, brokenAt: errors[0]?.row };
}

/** The places of the entries in each piece. Entries with one key stay together, wherever they are in the file. */
export function cut(entries: { key: string; length: number }[]) {
  const groups = new Map<string, { places: number[]; length: number }>();
  entries.forEach(({ key, length }, at) => {
    const group = groups.get(key) ?? { places: [], length: 0 };
    group.places.push(at);
    group.length += length;
    groups.set(key, group);
  });
  const pieces: number[][] = [];
  let [piece, characters] = [[] as number[], 0];
  for (const { places, length } of groups.values()) {
    if (piece.length && (piece.length + places.length > MOST_ROWS || characters + length > MOST_CHARACTERS)) {
      pieces.push(piece);
      [piece, characters] = [[], 0];
    }
    for (const at of places) piece.push(at);
    characters += length;
  }
  return [...pieces, piece];
}

/** Other pieces' rows are left blank, so that an error still names the right row. */
export function piecesOf({ rows, delimiter, headingAt }: Sheet, keyOf: (row: string[]) => string): Piece[] {
  const body = rows.slice(headingAt + 1);
  let key = ""; // a row with none goes with the one above it
  const entries = body.map((row) => {
    key = keyOf(row).trim() || key;
    return { key, length: row.join().length };
  });
  return cut(entries).map((places) => () => {
    const line = (row: string[] = []) => Papa.unparse([row], { delimiter });
    const lines = [];
    lines[headingAt] = line(rows[headingAt]);
    for (const at of places) lines[headingAt + 1 + at] = line(body[at]);
    return new Blob([lines.join("\n")]);
  });
}

export interface Part {
  file: string;
  data: string;
  start: number;
  upload: string;
  pieces_left: number;
}

/**
 * Gives the work of sending a file, which carries on where it stopped if it is run again.
 * `send` gives the `start` of the piece's next part, and how many rows or products the piece has.
 */
export function sending(
  file: File,
  split: () => Promise<Piece[]>,
  send: (part: Part) => Promise<{ next: number | null; total: number }>,
) {
  const upload = hex(crypto.getRandomValues(new Uint8Array(12)).buffer);
  let pieces: Piece[] | undefined;
  let [done, start, total] = [0, 0, 1];
  return {
    hasBegun: () => done + start > 0,
    async run(progress: (text: string) => void) {
      progress(`Checking ${file.name}…`);
      pieces ??= await split();
      for (const piece of pieces.slice(done)) {
        const data = await base64(await piece(), file.name);
        do {
          const percent = Math.floor((100 * (done + start / total)) / pieces.length);
          progress(`Sending ${file.name}: ${count(percent)}%…`);
          const reply = await send({ file: file.name, data, start, upload, pieces_left: pieces.length - done - 1 });
          [start, total] = [reply.next ?? 0, reply.total];
        } while (start);
        done += 1;
      }
    },
  };
}
