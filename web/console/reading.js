// How a chart was read, whom it serves, and what it advises a body.

import { h, percent } from "./dom.js";
import { api, card, choice, field, form, soft, table, words } from "./parts.js";

function range(figure) {
  const [low, high] = (Array.isArray(figure) ? figure : [figure, figure]).map((cm) => cm && Math.round(cm * 10) / 10);
  return !low ? `up to ${high}` : !high ? `from ${low}` : low === high ? `${low}` : `${low}–${high}`;
}

export function readingCard({ garment, notes }) {
  const columns = ["body", "garment"].flatMap((part) =>
    Object.entries(garment[part] ?? {}).map(([point, figures]) => [`${part} ${point}`, figures.map(range)]),
  );
  if (garment.aliases) columns.push(["also called", garment.sizes.map((size) => garment.aliases[size]?.join(", "))]);
  const rows = garment.sizes.map((size, at) => [h("b", {}, size), ...columns.map(([, cells]) => cells[at])]);
  return card(
    "How it reads",
    table("Figures", ["size", ...columns.map(([name]) => name)], rows),
    soft("In cm, with girths all the way round."),
    notes.map((note) => h("p", { class: "note" }, note)),
  );
}

export function coverageCard({ garment, coverage: { served, sizes, gaps } }) {
  const who = { female: "women", male: "men" }[garment.sex] ?? "adults";
  const bar = (size) => [
    h("progress", { value: sizes[size], max: Math.max(0.01, ...Object.values(sizes)), "aria-hidden": "true" }),
    percent(sizes[size], "en"),
  ];
  const gap = ({ size, point, problem, share }) =>
    h("li", {}, `For ${percent(share, "en")}, the nearest size is ${size}, and it is too ${problem} at the ${point}.`);
  return card(
    "Whom it serves",
    h("p", { class: "big" }, `${percent(served, "en")} of ${who} can wear a size`),
    gaps.length > 0 && h("ul", {}, gaps.map(gap)),
    table(
      "Shares by size",
      ["Size", `Share of ${who}`],
      garment.sizes.map((size) => [size, bar(size)]),
    ),
    soft("Simulated from surveys of real people in the US. Your customers may differ."),
  );
}

export function tryCard({ garment }) {
  const answer = h("div", { class: "stack", role: "status" });
  const points = Object.keys({ ...garment.body, ...garment.garment }).filter(
    (point) => !["height", "length"].includes(point),
  );
  const tryOn = async (body) => {
    const { advice } = await api("POST", "previews", { garment, body });
    const row = ({ size, probability, points }) => [
      size,
      percent(probability, "en"),
      ...Object.values(points).map(({ label, ease }) => `${label} (${ease.toFixed(1)})`),
    ];
    const headings = ["Size", "Chance", ...Object.keys(advice.sizes[0].points).map((point) => `${point} (ease, cm)`)];
    answer.replaceChildren(
      h("p", { class: "big" }, advice.summary),
      table("Advice", headings, advice.sizes.slice(0, 3).map(row)),
      soft(advice.assumed.join(" ")),
    );
  };
  const fields = ["height", "weight", ...points].map((name) =>
    field(name[0].toUpperCase() + words(name).slice(1), name, {
      placeholder: name === "weight" ? "62 or 137lb" : "cm, or 34in",
    }),
  );
  const sex = !garment.sex && choice("Sex", "sex", ["female", "male"], null, "not said");
  return card("Try it on a body", form("row", tryOn, sex, fields, h("button", {}, "Try it")), answer);
}
