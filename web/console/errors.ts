// The API speaks to programs. This says the same to a merchant.

import { Refused, type Schema } from "../base/api.ts";
import { sentenceCase } from "./words.ts";

/** A fault that the console found by itself, already in her words. */
export class Mistake extends Error {}

/** Whether the same request would only be refused again. */
export const isLasting = (error: unknown) =>
  error instanceof Mistake || (error instanceof Refused && [400, 404, 413, 422].includes(error.status));

const BY_CODE: Record<string, string> = {
  unauthorized: "That key does not open a store. Check that you copied all of it, and that it has not been replaced.",
  forbidden: "That is the publishable key, which goes in your shop’s pages. Sign in with the secret key, sk_….",
  version_changed: "This chart was changed by someone else, or by an automatic correction, since you opened it.",
  conflict: "This was changed somewhere else a moment ago. Look at it again, and then try once more.",
  unknown_version: "That version no longer exists.",
  limit_reached: "Your store has reached a daily limit. Try again later.",
  no_chart: "No size chart was found here. It needs sizes, with figures under headings such as Bust, Waist or Hip.",
  ambiguous_date: "The file’s dates could have the day or the month first. Say which under “Dates”, and send it again.",
  kind_needed: "The chart does not say whether it measures the body or the item. Choose one under “Measured on”.",
};

const FIELDS: Record<string, string> = {
  origins: "Shop addresses",
  return_days: "Return window",
  holdout: "Holdout",
  body_days: "Keep saved measurements",
  bodies_per_day: "Saves a day",
  scans_per_day: "Photo scans a day",
  domain: "Shop domain",
  secret: "Webhook signing secret",
  app_secret: "App’s client secret",
  start: "First day",
  end: "Last day",
  default: "Default chart",
  garment: "Chart",
  product_file: "",
  data: "",
  lines: "",
  body: "",
};

const REWORDED: [RegExp, string][] = [
  [/;? --(kind|cut|stretch|read) overrides it/g, ""],
  [/pass --kind body or --kind garment/g, "choose one under “Measured on”"],
  [/pass --unit cm or --unit in/g, "choose one under “Unit”"],
  [/--kind \w+/g, "“Measured on”"],
  [/--unit \w+/g, "“Unit”"],
  [/with --read/g, "under “Rows and columns”"],
  [/with --pick or --category/g, "from the list"],
  [/ ?To take the file as it is, import it with `overwrite`\./g, ""],
  [/send it with `easefit \w+`/g, "split it into smaller files"],
  [/\b(there is no|another|[Tt]he) garment(?= $| or its| is over|, or delete)/g, "$1 chart"],
  [/\ba garment\b/g, "an item"],
  [/\bgarment(?![.\-_]\w)/g, "item"],
  [/\ban origin\b/g, "a shop address"],
  [/\brecalibration\b/g, "learning"],
  [/\bpinned\b/g, "paused"],
  [/\b(upper|leg|new|return|order)_(arm|opening|size|id)\b/g, "$1 $2"],
];

/** Rewords a message or a note. What it quotes is hers, and stays as it is. */
export function plainly(message: string) {
  const reword = (text: string) => REWORDED.reduce((said, [form, words]) => said.replace(form, words), text);
  return message
    .split(/("[^"]*")/)
    .map((part, at) => (at % 2 ? part : reword(part)))
    .join("");
}

export function explainFault({ code, message, field, path = [] }: Schema["Fault"]) {
  if (BY_CODE[code]) return BY_CODE[code];
  const place = path[0] === "rules" ? `Rule ${Number(path[1]) + 1}: ` : "";
  // A message starts with its field, as in `products[0].garment: there is no…`.
  const [, named, rest] = message.match(/^([a-z_]+(?:\[\d+\])?(?:\.\w+(?:\[\d+\])?)*): (.*)/s) ?? [];
  if (!named || !rest || !field?.endsWith(named)) return place + plainly(message);
  const name =
    named
      .replace(/\[\d+\]/g, "")
      .split(".")
      .at(-1) ?? "";
  const label = FIELDS[name] ?? sentenceCase(name);
  return place + (label ? `${label}: ${plainly(rest)}` : plainly(rest).replace(/^it has/, "The file has"));
}

/** One line for each fault. */
export function explain(error: unknown): string[] {
  if (error instanceof Mistake) return [error.message];
  if (error instanceof DOMException && error.name === "NotReadableError")
    return ["The file has changed since you chose it. Choose it again."];
  if (!(error instanceof Refused))
    return [
      error instanceof DOMException && error.name === "TimeoutError"
        ? "easefit took too long to answer. Try again."
        : "easefit could not be reached. Check your connection, and try again.",
    ];
  if (error.status === 413 && !error.field) return ["That is too large to send at once. Split it into smaller files."];
  if (!error.code || error.status >= 500) return ["easefit is having trouble just now. Try again in a moment."];
  const { errors = [] } = error as Partial<Schema["Problem"]>;
  const faults = errors.length ? errors : [{ code: error.code, message: error.message, field: error.field }];
  return [...new Set(faults.map(explainFault))];
}
