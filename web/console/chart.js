// One chart: paste or drop it, correct it, try it, and publish it.

import { asHtml, cellGrids } from "./cells.js";
import { h } from "./dom.js";
import {
  acting,
  api,
  base64,
  button,
  card,
  choice,
  field,
  form,
  redraw,
  tell,
  tick,
  title,
  valuesOf,
  words,
} from "./parts.js";
import { coverageCard, readingCard, tryCard } from "./reading.js";
import { versionsCard } from "./versions.js";

const CATEGORIES = ["top", "shirt", "jacket", "coat", "dress", "skirt", "trousers"];
const TAGS = [
  "a_line",
  "belted",
  "bootcut",
  "empire",
  "high_rise",
  "peplum",
  "skinny",
  "straight",
  "structured_shoulder",
  "tapered",
  "v_neck",
  "wide_leg",
  "wrap",
];
const ASKED = {
  kind_needed: "Say above whether the figures are of the body or the garment.",
  unit_needed: "Say above which unit the figures are in.",
};

function styleForm(garment = {}) {
  return h(
    "form",
    { class: "stack" },
    h(
      "div",
      { class: "row" },
      choice("Figures are of the", "kind", ["body", "garment"], null, "as it says"),
      choice("Unit", "unit", ["cm", "in"], null, "as it says"),
      choice("Category", "category", CATEGORIES, garment.category, "as it says"),
      choice("Cut for", "sex", ["female", "male"], garment.sex, "as it says"),
      choice("Cut", "cut", ["fitted", "regular", "relaxed", "oversized"], garment.cut, "as it says"),
      field("Stretch, %", "stretch", { type: "number", min: 0, max: 100, step: "any", value: garment.stretch }),
    ),
    h(
      "details",
      {},
      h("summary", {}, "Style tags, for shopping by shape"),
      h(
        "div",
        { class: "row" },
        TAGS.map((tag) => tick(words(tag), "tags", garment.tags?.includes(tag), tag)),
      ),
    ),
  );
}

export async function chartPage(id) {
  const live = id && (await api("GET", `garments/${id}`));
  let source = live && { text: JSON.stringify(live.garment) };
  let garment;
  let turn = 0;
  const [cells, results, style] = [
    h("div", { class: "stack" }),
    h("div", { class: "stack" }),
    styleForm(live?.garment),
  ];

  async function read() {
    if (!source) return;
    const mine = ++turn;
    const { stretch, ...options } = valuesOf(style);
    const tags = new FormData(style).getAll("tags");
    garment = null;
    const preview = await api("POST", "previews", {
      chart: { id: "chart", ...source, ...options, tags, stretch: stretch && Number(stretch) },
      replaces: id || undefined,
    });
    if (mine !== turn) return;
    const { tables, fault } = preview;
    const edited = () => readFrom({ text: asHtml(tables) }).catch((error) => tell(error.message, true));
    const focused = cells.contains(document.activeElement) && document.activeElement.ariaLabel;
    const problem = fault && h("p", { class: "fault", role: "alert" }, ASKED[fault.code] ?? fault.message);
    cells.replaceChildren(h("div", { class: "stack" }, problem, cellGrids(tables, fault, edited)));
    cells.querySelector(`[aria-label="${focused}"]`)?.focus();
    garment = preview.garment;
    results.replaceChildren(
      ...(garment ? [readingCard(preview), publishCard, tryCard(preview), coverageCard(preview)] : []),
    );
  }

  async function publish({ id: name = id, name: label = "" }) {
    if (!garment) throw new Error("The chart is still being read.");
    const condition = live ? { "if-match": `"${live.version}"` } : { "if-none-match": "*" };
    await api("PUT", `garments/${name}`, { ...garment, name: label }, condition).catch((error) => {
      throw error.status === 412 && !live ? new Error(`There is already a chart with the id ${name}.`) : error;
    });
    history.replaceState(null, "", `#chart/${name}`);
    redraw();
    tell("Published. Shoppers get it within a minute, on each product that is mapped to it.");
  }

  function readFrom(given) {
    source = given;
    return read();
  }

  const takeFile = async (file) => file && readFrom({ file: file.name, data: await base64(file) });
  const pasted = h("textarea", {
    rows: 5,
    placeholder: "Size\tBust (cm)\tWaist (cm)",
    onpaste: () => setTimeout(() => readButton.click()),
  });
  const readButton = button("Read it", () => readFrom({ text: pasted.value }));
  const identity =
    !live &&
    field("Id, which products refer to", "id", {
      required: true,
      pattern: "[A-Za-z0-9][A-Za-z0-9_.\\-]{0,63}",
      placeholder: "womens-tops",
    });
  const publishCard = card(
    "Publish",
    form(
      "row",
      publish,
      identity,
      field("Name", "name", { value: live?.garment?.name }),
      h("button", { class: "main" }, "Publish"),
    ),
  );
  const input = card(
    live ? "Replace its figures, or change its style" : "Your chart",
    h("label", {}, "Paste it from a spreadsheet or a page, or drop a file here", pasted),
    readButton,
    field("CSV, XLSX, HTML, Markdown or JSON file", "file", {
      type: "file",
      onchange: acting(({ target }) => takeFile(target.files[0])),
    }),
    style,
    cells,
  );
  input.ondragover = (event) => event.preventDefault();
  input.ondrop = acting(({ dataTransfer }) => takeFile(dataTransfer.files[0]));
  style.onchange = style.onsubmit = acting(read);
  const [versions] = await Promise.all([live && versionsCard(live), read()]);
  return [title(live ? live.garment.name || id : "Add a chart"), input, results, versions];
}
