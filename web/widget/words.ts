// The widget's phrases. English is built in; any other language is a file that the API serves.

import { widget as english } from "../public/languages/en.json";

export type Phrase = keyof typeof english;
type Values = Record<string, string | number | null | undefined>;
export interface Language {
  tag: string;
  phrases: Record<string, string>;
}

export const ENGLISH: Language = { tag: "en", phrases: english };

export async function loadLanguage(api: string, tag: string): Promise<Language> {
  if (tag === "en") return ENGLISH;
  try {
    const url = `${api}/web/languages/${encodeURIComponent(tag)}.json`;
    const response = await fetch(url, { signal: AbortSignal.timeout(4000) });
    if (!response.ok) return ENGLISH;
    const [served = "en"] = Intl.getCanonicalLocales(response.headers.get("content-language") ?? []);
    const { widget, photos } = await response.json();
    return { tag: served, phrases: { ...english, ...widget, ...photos } };
  } catch {
    return ENGLISH;
  }
}

export function speaker<Key extends string = Phrase>({ tag, phrases }: Language) {
  /** For a key made from one of the API's codes, which may be newer than the phrases. */
  const maybe = (key: string, values: Values = {}) =>
    phrases[key]?.replace(/\{(\w+)\}/g, (_, name) => String(values[name] ?? ""));
  return Object.assign((key: Key, values?: Values) => maybe(key, values) as string, { maybe, phrases, language: tag });
}

export type Say = ReturnType<typeof speaker<Phrase>>;
