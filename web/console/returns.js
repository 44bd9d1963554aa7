// What orders and returns have shown, and what recalibration did about it.

import { chartLink } from "./charts.js";
import { h, pause, percent } from "./dom.js";
import {
  api,
  base64,
  button,
  card,
  choice,
  day,
  everything,
  field,
  form,
  redraw,
  signed,
  soft,
  table,
  tell,
  title,
  words,
} from "./parts.js";
import { learnedText } from "./versions.js";

const interval = ({ estimate, low, high }, scale = 1) =>
  `${signed(estimate * scale)} (${signed(low * scale)} to ${signed(high * scale)})`;

function resultTable(label, results) {
  const decide =
    ({ run, garment }, approve) =>
    () =>
      api("POST", `recalibrations/${run}/garments/${garment}/decision`, { approve }).then(redraw);
  const row = (one) => [
    chartLink(one.garment),
    one.status === "waiting"
      ? h(
          "div",
          { class: "row" },
          button("Approve", decide(one, true), { class: "main" }),
          button("Reject", decide(one, false)),
        )
      : one.status,
    learnedText(one.before),
    one.after ? learnedText(one.after) : "the same",
    one.changes_size ? percent(one.changes_size.share, "en") : "",
    one.summary,
  ];
  return table(label, ["Chart", "Result", "Before", "After", "Change size", "Why"], results.map(row));
}

function runningCard({ garments, products }) {
  const rows = garments.flatMap(({ garment, name, counts, runs }) =>
    runs.map(({ axis, verdict, sizes, corrected }) => [
      chartLink(garment, name || garment),
      axis,
      words(verdict),
      interval(sizes),
      signed(corrected),
      counts.orders,
    ]),
  );
  const odd = products.map(({ product, garment, axis, sizes, usual, orders }) => [
    product,
    chartLink(garment),
    axis,
    interval(sizes),
    signed(usual),
    orders,
  ]);
  return card(
    "Garments that run small or large",
    rows.length
      ? [
          table("Garments", ["Chart", "In", "Runs", "By sizes (95% interval)", "Corrected", "Orders"], rows),
          soft("Below zero is smaller than its chart says."),
        ]
      : soft(
          "Nothing yet. A garment appears after a recalibration, once ten shoppers have returned or compared its sizes.",
        ),
    odd.length > 0 && [
      h("h2", {}, "Products that differ from their chart"),
      table("Odd products", ["Product", "Chart", "In", "By sizes", "Usual", "Orders"], odd),
    ],
  );
}

function holdoutCard(result) {
  if (!result)
    return card(
      "Did returns fall?",
      soft("Give a share of shoppers no advice, under Set-up, and the difference shows here."),
    );
  const { advised, held_out: held, change } = result;
  const verdict =
    change.high < 0
      ? "Advice lowers size-related returns"
      : change.low > 0
        ? "Advice raises size-related returns"
        : "No clear difference yet";
  const row = (name, { orders, size_returns, rate }) => [name, orders, size_returns, `${(rate * 100).toFixed(1)}%`];
  return card(
    "Did returns fall?",
    h("p", { class: "big" }, verdict),
    h("p", {}, `The change is ${interval(change, 100)} percentage points, with its 95% interval.`),
    table("Holdout", ["Shoppers", "Orders", "Size returns", "Rate"], [row("Advised", advised), row("Held out", held)]),
  );
}

async function recalibrate() {
  let run = await api("POST", "recalibrations");
  tell("Recalibrating…");
  while (["queued", "running"].includes(run.status))
    run = await pause(1).then(() => api("GET", `recalibrations/${run.id}`));
  tell(`The run has ${run.status}.`, run.status === "failed");
  redraw();
}

async function sendFeedback({ file, dates }) {
  const request = { file: file.name, data: await base64(file), dates };
  const counts = { recorded: 0, repeated: 0, skipped: 0 };
  const reasons = new Set();
  for (let start = 0; start !== null; ) {
    const receipt = await api("POST", "feedback/imports", { ...request, start });
    for (const name in counts) counts[name] += receipt[name];
    if (receipt.erased) reasons.add("Orders that have been erased are skipped.");
    if (receipt.too_old) reasons.add("Rows over two years old are skipped.");
    for (const product of receipt.unknown_products)
      if (reasons.size < 20) reasons.add(`${product} has no chart, so its rows are skipped.`);
    tell(
      [
        `${Object.entries(counts)
          .map(([name, count]) => `${count} ${name}`)
          .join(", ")} of ${receipt.events}.`,
        ...reasons,
        ...receipt.notes,
      ].join("\n"),
    );
    start = receipt.next;
  }
}

export async function returnsPage(shown) {
  const [report, { items: runs }] = await Promise.all([api("GET", "reports"), api("GET", "recalibrations?limit=30")]);
  const run = runs.find(({ id }) => id === shown) ?? runs[0];
  const results = run ? await everything(`recalibrations/${run.id}/garments`) : [];
  const counted = ({ results = {} }) =>
    Object.entries(results)
      .map(([status, count]) => `${count} ${status}`)
      .join(", ") || "no new feedback";
  const runRows = runs.map((one) => [
    h("a", { href: `#returns/${one.id}` }, day(one.started)),
    one.status,
    counted(one),
  ]);
  const file = field("Orders, returns and try-ons, as CSV or XLSX", "file", { type: "file", required: true });
  return [
    h("div", { class: "row" }, title("Returns"), button("Recalibrate now", recalibrate, { class: "main" })),
    report.waiting.length > 0 && card("Waiting for your approval", resultTable("Waiting", report.waiting)),
    runningCard(report),
    holdoutCard(report.holdout),
    results.length > 0 && card(`The recalibration of ${day(run.started)}`, resultTable("Results", results)),
    runs.length > 0 && card("Recalibrations", table("Runs", ["Started", "Status", "Garments"], runRows)),
    card(
      "Send feedback",
      form(
        "row",
        sendFeedback,
        file,
        choice("Order in dates", "dates", ["day-first", "month-first"], null, "as they show"),
        h("button", {}, "Send"),
      ),
    ),
  ];
}
