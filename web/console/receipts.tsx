// What became of each file that she uploaded.

import type { Schema } from "../base/api.ts";
import { useGet } from "./api.ts";
import { plainly } from "./errors.ts";
import { Await, Badge, Card, Empty, Lines } from "./ui/layout.tsx";
import { type Column, Table, timeColumn } from "./ui/table.tsx";
import { count, counted } from "./words.ts";

type Receipt = Schema["UploadReceipt"];

const COUNTS: Record<Receipt["kind"], [name: string, title: string][]> = {
  products: [
    ["created", "New"],
    ["updated", "Changed"],
    ["unchanged", "Unchanged"],
    ["unmapped", "No chart"],
  ],
  orders: [
    ["recorded", "Recorded"],
    ["repeated", "Known already"],
    ["skipped", "Skipped"],
  ],
};

function remarks({ counts, notes, unknown_products: products = [], unknown_sizes: sizes = [] }: Receipt) {
  return [
    counts.kept && `${counted(counts.kept, "product keeps", "products keep")} what you set by hand.`,
    counts.removed && `${counted(counts.removed, "product")} that you removed stayed out.`,
    products.length && `These products have no chart, so their rows were skipped: ${products.join(", ")}.`,
    counts.no_size &&
      `${counted(counts.no_size, "row")} named no size of the product’s chart, such as ${sizes.slice(0, 5).join("; ")}.`,
    counts.too_old && `${counted(counts.too_old, "row was", "rows were")} over two years old.`,
    counts.erased && `${counted(counts.erased, "row was", "rows were")} of orders that have been erased.`,
    ...notes.map(plainly),
  ].filter((line) => typeof line === "string");
}

/** Such as "New: 12 · Changed: 3". */
export const tally = (kind: Receipt["kind"], counts: Receipt["counts"]) =>
  COUNTS[kind].map(([name, title]) => `${title}: ${count(counts[name])}`).join(" · ");

export function addTo(counts: Receipt["counts"], part: object) {
  for (const [name, value] of Object.entries(part))
    if (typeof value === "number") counts[name] = (counts[name] ?? 0) + value;
}

export function Receipts({ kind }: { kind: Receipt["kind"] }) {
  const status = ({ complete }: Receipt) => (complete ? "Done" : "Not finished");
  const columns: Column<Receipt>[] = [
    {
      title: "File",
      value: ({ file }) => file,
      show: (one) => (
        <div class="titled">
          <span>{one.file}</span>
          <div class="hint">
            <Lines lines={remarks(one)} />
          </div>
        </div>
      ),
    },
    timeColumn("Sent", ({ at = 0 }) => at),
    {
      title: "Status",
      value: status,
      show: (one) => <Badge tone={one.complete ? "good" : "warn"}>{status(one)}</Badge>,
    },
    ...COUNTS[kind].map(([name, title]) => ({
      title,
      isNumber: true,
      value: ({ counts }: Receipt) => counts[name] ?? 0,
    })),
    { title: "Notes", value: (one) => remarks(one).join(" "), onlyInCsv: true },
  ];
  return (
    <Card title="Receipts">
      <Await loaded={useGet("/v1/uploads")}>
        {(all) => {
          const rows = all.filter((one) => one.kind === kind);
          return rows.length ? (
            <Table label="Files sent" columns={columns} rows={rows} pageSize={10} />
          ) : (
            <Empty icon="upload" title="Each file that you send leaves a receipt here" />
          );
        }}
      </Await>
    </Card>
  );
}
