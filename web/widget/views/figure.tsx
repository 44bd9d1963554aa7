// A figure with a coloured band at each point, and the two poses for photos.

import type { Schema } from "../../base/api.ts";

export const LABELS = ["too tight", "tight", "just fit", "loose", "too loose"];
const BANDS: Record<string, number[]> = {
  neck: [47, 27, 53, 27],
  shoulder: [32, 36, 68, 36],
  bust: [35, 52, 65, 52],
  underbust: [37, 62, 63, 62],
  waist: [38, 73, 62, 73],
  hip: [34, 94, 66, 94],
  thigh: [35, 114, 46, 114],
  inseam: [57, 112, 57, 174],
  sleeve: [72, 44, 82, 94],
  upper_arm: [23, 52, 31, 54],
  height: [7, 36, 7, 100],
};
const FRONT =
  "M46 24v6l-14 4q-4 2-5 7l-5 27-7 27q0 5 4 4l9-28 6-20 3 22-4 21 3 44 3 38-3 6h10l1-44 3-34 3 34 1 44h10l-3-6 3-38 3-44-4-21 3-22 6 20 9 28q4 1 4-4l-7-27-5-27q-1-5-5-7l-14-4v-6z";
const SIDE = "M46 24v6q-7 8-5 22l3 22q-7 14-2 28l3 32-3 16 3 26-1 6h20l-11-7 2-39 5-40-1-24 3-19-8-22v-7z";

export function Figure({ points = {}, pose }: { points?: Schema["SizeFit"]["points"]; pose?: "front" | "side" }) {
  return (
    <svg class={pose ? "figure pose" : "figure"} viewBox="0 0 100 186" aria-hidden="true">
      <circle cx="50" cy="15" r="10" />
      <path d={pose === "side" ? SIDE : FRONT} />
      {Object.entries(points).map(([point, { label }]) => {
        const [x1, y1, x2, y2] = BANDS[point] ?? [];
        return x1 && <line key={point} {...{ x1, y1, x2, y2 }} class={`fit${LABELS.indexOf(label)}`} />;
      })}
    </svg>
  );
}
