// Sending orders and returns.

import { useState } from "preact/hooks";
import type { Schema } from "../../base/api.ts";
import { call, type Shop } from "../api.ts";
import { runJob } from "../jobs.ts";
import { addTo, Receipts, tally } from "../receipts.tsx";
import { isWorking } from "../state.ts";
import { Button, FileDrop, Form, Select } from "../ui/controls.tsx";
import { Callout, Card } from "../ui/layout.tsx";
import { sending } from "../uploads.ts";
import { FitFrame, learn } from "./frame.tsx";
import { withoutPersonalData } from "./orders.ts";

const PATH = "fit/orders";
type Dates = Schema["FeedbackImport"]["dates"];

function sendOrders(file: File, dates: Dates, emailKey: string) {
  const counts: Record<string, number> = {};
  const upload = sending(
    file,
    () => withoutPersonalData(file, emailKey),
    async (part) => {
      const receipt = await call("post", "/v1/feedback/imports", { body: { ...part, dates } });
      addTo(counts, receipt);
      dates = receipt.dates; // a later piece's own may all be ambiguous
      return { next: receipt.next, total: receipt.events };
    },
  );
  const failure = () => `${file.name} was not sent${upload.hasBegun() ? " in full" : ""}.`;
  return runJob(PATH, failure, async (progress) => {
    await upload.run(progress);
    const details = [tally("orders", counts)];
    if (!counts.recorded) return { text: `${file.name} added nothing new. See its receipt below.`, details };
    return {
      text: `Sent ${file.name}. easefit will learn from it within a day.`,
      details,
      action: { label: "Learn from it now", run: () => learn(PATH) },
    };
  });
}

export function OrdersPage({ store }: Shop) {
  const [file, setFile] = useState<File>();
  const [dates, setDates] = useState<Dates>(null);
  return (
    <FitFrame>
      <Card
        title="Send orders and returns"
        about={
          <>
            Sending a row twice counts it once. A Shopify shop can <a href="#setup/shopify">send them automatically</a>.
          </>
        }
      >
        <Form onSubmit={() => file && sendOrders(file, dates, store.email_key)}>
          <FileDrop
            label="Choose a file of orders, or drop it here"
            hint="Shopify’s or WooCommerce’s order export, your returns service’s export, or a spreadsheet of your own."
            file={file}
            onFile={setFile}
          />
          <p>
            A spreadsheet of your own needs the columns <b>order</b>, <b>product</b> (or <b>sku</b>) and <b>size</b>.
            Add <b>date</b> and <b>email</b> if you have them, and for a return its <b>reason</b>, such as “too small”,
            and any <b>new size</b>.
          </p>
          <Callout tone={/\.xlsx$/i.test(file?.name ?? "") ? "warn" : "plain"}>
            From a CSV file, names and addresses are taken out and emails are scrambled before anything leaves your
            computer. An XLSX file is sent as it is, though easefit keeps none of those columns.
          </Callout>
          <div class="fields">
            <Select
              label="Dates"
              blank="Work it out from the file"
              choices={[
                ["day-first", "Day first: 31/01/2026"],
                ["month-first", "Month first: 01/31/2026"],
              ]}
              value={dates}
              onChange={(order) => setDates(order)}
            />
          </div>
          <div class="row">
            <Button look="primary" isOff={!file} isBusy={isWorking(PATH)}>
              Send
            </Button>
          </div>
        </Form>
      </Card>
      <Receipts kind="orders" />
    </FitFrame>
  );
}
