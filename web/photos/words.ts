// The phrases of this bundle, and what is said of a photo.

import type { Schema } from "../base/api.ts";
import { decimal } from "../base/format.ts";
import { photos as english } from "../public/languages/en.json";
import { nameOf, unitName } from "../widget/fields.ts";
import { unitOf, WORTH } from "../widget/quantities.ts";
import { useWidget } from "../widget/session.ts";
import { type Phrase, speaker } from "../widget/words.ts";

type Later = keyof typeof english;

const Z_90 = 1.645;
const RETAKES: [RegExp, Later][] = [
  [/different/, "retake_same"],
  [/hidden/, "retake_hidden"],
  [/person|people|far/, "retake_frame"],
  [/cut_off/, "retake_room"],
  [/dark|blurry/, "retake_light"],
  [/upright/, "retake_pose"],
  [/facing/, "retake_facing"],
  [/side_on/, "side_how"],
  [/arms/, "retake_arms"],
  [/contradicts/, "retake_answers"],
];

/** The widget's context, whose `say` knows this bundle's phrases too. */
export function useWords() {
  const context = useWidget();
  const { language, phrases } = context.say;
  return { ...context, say: speaker<Phrase | Later>({ tag: language, phrases: { ...english, ...phrases } }) };
}

type Words = ReturnType<typeof useWords>;

/** In English the API's own advice is shown, which is more exact. */
export const retakeAdvice = ({ say }: Words, { code, advice }: Schema["Refusal"]) =>
  say.language === "en" ? advice : say(RETAKES.find(([codes]) => codes.test(code))?.[1] ?? "retake_file");

/** What the photos made surer, and what would let them show more. */
export function whatPhotosAdded(words: Words, gain?: Schema["PhotoGain"] | null) {
  const { say, units } = words;
  const unit = unitOf("bust", units);
  const reach = (sd: number) => decimal((Z_90 * sd) / WORTH[unit], say.language);
  const figures = Object.entries(gain?.narrowed ?? {}).map(([point, { sd_with, sd_without }]) => {
    const values = { now: reach(sd_with), before: reach(sd_without), unit: unitName(words, unit) };
    return say("narrowed_point", { name: nameOf(words, point), ...values });
  });
  const added = figures.length ? say("narrowed", { figures: figures.join("; ") }) : say("narrowed_none");
  return [added, ...(gain?.hidden_by ?? []).map((cause) => say(`hidden_by_${cause}`))].join(" ");
}
