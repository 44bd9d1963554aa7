// Changing products, one or many at a time.

import { useState } from "preact/hooks";
import type { Schema } from "../../base/api.ts";
import { call, chartChoices, chartName, type Shop } from "../api.ts";
import { Mistake } from "../errors.ts";
import { runJob } from "../jobs.ts";
import { link } from "../route.ts";
import { confirmed } from "../state.ts";
import { Area, Button, type Choices, DialogForm, Select, Text } from "../ui/controls.tsx";
import { Callout, Lines } from "../ui/layout.tsx";
import { CUTS, count, counted, ownFit } from "../words.ts";

export type Product = Schema["CatalogueRow"];
type Change = Omit<Schema["BulkChange"], "products">;

const PATH = "products";
const AT_ONCE = 500;

const batches = (ids: string[]) =>
  Array.from({ length: Math.ceil(ids.length / AT_ONCE) }, (_, at) => ids.slice(at * AT_ONCE, (at + 1) * AT_ONCE));

/** Gives the ids that the change could not apply to. */
async function send(ids: string[], change: Change, progress?: (text: string) => void) {
  const missing: string[] = [];
  for (const [at, products] of batches(ids).entries()) {
    progress?.(`Changing products: ${count(at * AT_ONCE)} of ${count(ids.length)} done…`);
    missing.push(...(await call("post", "/v1/catalogue/changes", { body: { products, ...change } })).missing);
  }
  return missing;
}

/** `name` is how a confirmation speaks of them, such as "Linen top" or "12 products". */
export interface Chosen {
  ids: string[];
  name: string;
}

export const changeProducts = ({ ids, name }: Chosen, change: Change, done: string, undo?: () => Promise<unknown>) =>
  runJob(PATH, `The change to ${name} was not finished.`, async (progress) => {
    const { length } = await send(ids, change, progress);
    if (length === ids.length) throw new Mistake("A product needs a chart first, and must not have been removed.");
    return {
      text: `${done} ${length ? counted(ids.length - length, "product") : name}.`,
      details: length
        ? [`${counted(length, "product was", "products were")} left alone, having no chart or having gone.`]
        : [],
      action: undo && { label: "Undo", run: undo },
    };
  });

export const restore = (chosen: Chosen) => changeProducts(chosen, { action: "restore" }, "Restored");
export const remove = (chosen: Chosen) =>
  changeProducts(chosen, { action: "remove" }, "Removed", () => restore(chosen));

interface DialogProps {
  shop: Shop;
  chosen: Chosen;
  onClose(): void;
  onDone(): void;
}

export const ChartSelect = ({
  shop,
  value,
  onChange,
}: {
  shop: Shop;
  value: string | null;
  onChange(id: string | null): void;
}) => (
  <Select
    label="Chart"
    blank="Choose a chart"
    required
    choices={chartChoices(shop)}
    hint={
      !shop.charts.length && (
        <>
          You have no chart yet. <a href="#chart">Add one first.</a>
        </>
      )
    }
    value={value}
    onChange={onChange}
  />
);

export function ChartDialog({ shop, chosen, onClose, onDone }: DialogProps) {
  const [garment, setGarment] = useState<string | null>(null);
  const save = () => {
    changeProducts(chosen, { garment }, `${chartName(shop, garment ?? "")} is now the chart of`);
    onDone();
  };
  const followRules = () => {
    changeProducts(chosen, { action: "follow_rules" }, "The rules now choose the chart of");
    onDone();
  };
  const extra = <Button onClick={followRules}>Let the rules choose</Button>;
  return (
    <DialogForm
      title={`Choose a chart for ${chosen.name}`}
      submit="Save"
      extra={extra}
      onSubmit={save}
      onClose={onClose}
    >
      <ChartSelect shop={shop} value={garment} onChange={setGarment} />
      <p class="soft">
        Later imports and rules will leave your choice alone. If you let the rules choose instead, a product that meets
        none loses its chart.
      </p>
    </DialogForm>
  );
}

const RUNS: Choices<string> = [
  ["small", "A size small"],
  ["-0.5", "Half a size small"],
  ["0", "True to size"],
  ["0.5", "Half a size large"],
  ["large", "A size large"],
];

/** The fields of a product's own fit. With many products, each starts as "leave as it is". */
function useFit(product?: Product) {
  const [fit, setFit] = useState<Pick<Change, "runs" | "cut">>({});
  const [stretch, setStretch] = useState<string>();
  const shown = (name: "runs" | "cut") => {
    const value = name in fit ? fit[name] : product?.[name];
    return value === undefined ? null : String(value ?? "chart");
  };
  const set = (name: "runs" | "cut") => (value: string | null) => {
    const { [name]: _, ...others } = fit;
    const parsed = value === "chart" ? null : Number.isNaN(Number(value)) ? value : Number(value);
    setFit(value === null ? others : { ...others, [name]: parsed });
  };
  const blank = product ? undefined : "Leave as it is";
  const asChart = ["chart", "As its chart says"] as const;
  const isListed = product?.runs == null || RUNS.some(([value]) => value === String(product.runs));
  const own: Choices<string> = isListed ? [] : [[String(product.runs), ownFit({ runs: product.runs })]];
  const fields = (
    <div class="fields narrow">
      <Select
        label="It runs"
        blank={blank}
        choices={[asChart, ...RUNS, ...own]}
        value={shown("runs")}
        onChange={set("runs")}
      />
      <Select label="Its cut" blank={blank} choices={[asChart, ...CUTS]} value={shown("cut")} onChange={set("cut")} />
      <Text
        label="Its stretch, %"
        type="number"
        min={0}
        max={100}
        step="any"
        placeholder={blank ?? "As its chart"}
        value={stretch ?? String(product?.stretch ?? "")}
        onChange={setStretch}
      />
    </div>
  );
  const isStretchSet = product ? stretch !== undefined : Boolean(stretch);
  const change: Change = { ...fit, ...(isStretchSet && { stretch: stretch ? Number(stretch) : null }) };
  return { fields, change };
}

export function FitDialog({ chosen, onClose, onDone }: DialogProps) {
  const { fields, change } = useFit();
  const save = (what: Change, done: string) => {
    if (!Object.keys(what).length) throw new Mistake("Choose something to change.");
    changeProducts(chosen, what, done);
    onDone();
  };
  const clear = (
    <Button onClick={() => save({ runs: null, cut: null, stretch: null }, "Cleared the own fit of")}>
      Clear all three
    </Button>
  );
  return (
    <DialogForm
      title={`Set the fit of ${chosen.name}`}
      submit="Save"
      extra={clear}
      onSubmit={() => save(change, "Saved the fit of")}
      onClose={onClose}
    >
      <p class="soft">For products that differ from the chart that they share with others.</p>
      {fields}
    </DialogForm>
  );
}

export function ProductDialog({ shop, product, onClose }: { shop: Shop; product: Product; onClose(): void }) {
  const [garment, setGarment] = useState(product.garment);
  const { fields, change } = useFit(product);
  const chosen = { ids: [product.id], name: product.title || product.id };
  const about = <p class="soft">{[product.id, product.type, product.vendor].filter(Boolean).join(" · ")}</p>;
  if (product.status === "removed")
    return (
      <DialogForm title={chosen.name} submit="Restore" onSubmit={() => void restore(chosen)} onClose={onClose}>
        {about}
        <p>You removed this product, so it shows no button and imports leave it out.</p>
      </DialogForm>
    );
  const save = async () => {
    const { length } = await send(chosen.ids, { ...change, ...(garment !== product.garment && { garment }) });
    if (length) throw new Mistake("This product has been removed since you opened it.");
    confirmed(PATH, `Saved ${chosen.name}. Shoppers get it within a minute.`);
  };
  // An export gives only a path, which is on the shop's own address.
  const origin = shop.store.settings.origins?.[0] ?? (shop.store.simulated ? location.origin : "");
  const address = product.url.startsWith("/") ? origin && origin + product.url : product.url;
  const removeIt = () => {
    remove(chosen);
    onClose();
  };
  return (
    <DialogForm
      title={chosen.name}
      submit="Save"
      extra={<Button onClick={removeIt}>Remove</Button>}
      onSubmit={save}
      onClose={onClose}
    >
      {about}
      <ChartSelect shop={shop} value={garment} onChange={setGarment} />
      <h3>If it differs from its chart</h3>
      {fields}
      <p class="row links">
        <a href={link("results", { product: product.id })}>Its results</a>
        {product.garment && <a href={link(`chart/${product.garment}`, { product: product.id })}>Try it on a body</a>}
        {address && (
          <a href={address} target="_blank" rel="noreferrer">
            See it in your shop
          </a>
        )}
      </p>
    </DialogForm>
  );
}

/** An id that the store does not know becomes a product only once she has seen it named. */
export function AddDialog({ shop, onClose }: { shop: Shop; onClose(): void }) {
  const [text, setText] = useState("");
  const [garment, setGarment] = useState<string | null>(null);
  const [unknown, setUnknown] = useState<string[]>([]);
  const save = async () => {
    const ids = [
      ...new Set(
        text
          .split("\n")
          .map((id) => id.trim())
          .filter(Boolean),
      ),
    ];
    if (!garment || !ids.length) throw new Mistake("Enter at least one id, and choose a chart.");
    for (const some of batches(unknown))
      await call("post", "/v1/imports", { body: { products: some.map((id) => ({ id, garment })), by_hand: true } });
    const missing = await send(ids, { garment });
    if (missing.length && unknown.length) throw new Mistake(`Restore these from Removed first: ${missing.join(", ")}`);
    setUnknown(missing);
    if (missing.length < ids.length)
      confirmed(
        PATH,
        `${chartName(shop, garment)} is now the chart of ${counted(ids.length - missing.length, "product")}.`,
      );
    return !missing.length;
  };
  const type = (typed: string) => {
    setText(typed);
    setUnknown([]);
  };
  return (
    <DialogForm
      title="Add products by id"
      submit={unknown.length ? `Add ${counted(unknown.length, "new product")}` : "Save"}
      onSubmit={save}
      onClose={onClose}
    >
      <Area
        label="Product ids"
        hint="One on each line. In Shopify, a product’s id is its handle."
        rows={4}
        required
        value={text}
        onChange={type}
      />
      <ChartSelect shop={shop} value={garment} onChange={setGarment} />
      {unknown.length > 0 && (
        <Callout tone="warn">
          <p class="strong" role="alert">
            Your store has no product with these ids. Correct them, or add them as new.
          </p>
          <Lines lines={unknown} />
        </Callout>
      )}
    </DialogForm>
  );
}
