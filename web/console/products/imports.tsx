// Importing a shop's product export.

import { useState } from "preact/hooks";
import { call, type Shop } from "../api.ts";
import { runJob } from "../jobs.ts";
import { addTo, Receipts, tally } from "../receipts.tsx";
import { go } from "../route.ts";
import { isWorking } from "../state.ts";
import { Button, FileDrop, Form, Tick } from "../ui/controls.tsx";
import { Callout, Card, Page } from "../ui/layout.tsx";
import { sending } from "../uploads.ts";
import { count, counted } from "../words.ts";
import { TABS } from "./list.tsx";
import { productPieces } from "./pieces.ts";

const PATH = "products/import";

function importProducts(file: File, overwrite: boolean) {
  const counts: Record<string, number> = {};
  const groups = new Map<string, number>();
  const kept: string[] = [];
  const upload = sending(
    file,
    () => productPieces(file),
    async ({ upload, pieces_left, ...product_file }) => {
      const part = await call("post", "/v1/imports", { body: { product_file, overwrite, upload, pieces_left } });
      addTo(counts, { ...part.products, unmapped: part.unmapped, kept: part.kept });
      for (const one of part.unmapped_groups) groups.set(one.group, (groups.get(one.group) ?? 0) + one.count);
      kept.push(...part.kept_examples);
      return part;
    },
  );
  const failure = () => `${file.name} was not imported${upload.hasBegun() ? " in full" : ""}.`;
  return runJob(PATH, failure, async (progress) => {
    await upload.run(progress);
    const largest = [...groups].sort(([, a], [, b]) => b - a).slice(0, 5);
    const details = [
      tally("products", counts),
      groups.size &&
        `No chart yet: ${largest.map(([group, size]) => `${count(size)} ${group}`).join(", ")}${groups.size > largest.length ? ", and others" : ""}.`,
      counts.kept &&
        `${counted(counts.kept, "product keeps", "products keep")} what you set by hand, such as ${kept.slice(0, 5).join(", ")}.`,
    ];
    return {
      text: `Imported ${file.name}.`,
      details: details.filter((line) => typeof line === "string"),
      action: groups.size
        ? { label: "Choose their charts", run: async () => go("products", { status: "unmapped" }) }
        : undefined,
    };
  });
}

export function ImportPage({ charts }: Shop) {
  const [file, setFile] = useState<File>();
  const [overwrite, setOverwrite] = useState(false);
  return (
    <Page title="Products" tabs={TABS}>
      <Card
        title="Import your products"
        about="An import never removes a product, so you can repeat it whenever your range changes."
      >
        {!charts.length && (
          <Callout
            tone="info"
            action={
              <a class="button" href="#chart">
                Add a chart
              </a>
            }
          >
            Add your charts first, and products will find theirs as they come in.
          </Callout>
        )}
        <Form onSubmit={() => file && importProducts(file, overwrite)}>
          <FileDrop
            label="Choose your product export, or drop it here"
            hint="Shopify’s or WooCommerce’s product export, a Google Merchant feed, or a spreadsheet with the columns “product” and “chart”."
            file={file}
            onFile={setFile}
          />
          <Tick
            label="Also replace what I set by hand"
            hint="Otherwise a chart, fit or title that you chose here stays."
            value={overwrite}
            onChange={setOverwrite}
          />
          <div class="row">
            <Button look="primary" isOff={!file} isBusy={isWorking(PATH)}>
              Import
            </Button>
          </div>
        </Form>
      </Card>
      <Receipts kind="products" />
    </Page>
  );
}
