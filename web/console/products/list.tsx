// Every product: searched, filtered, counted and changed.

import { useState } from "preact/hooks";
import { useAction } from "../../base/answer.ts";
import type { Schema } from "../../base/api.ts";
import { call, chartChoices, type Shop, useTypedLoad } from "../api.ts";
import { ChartLink } from "../charts/list.tsx";
import type { Cell } from "../files.ts";
import { go, link, type Query, route, setQuery } from "../route.ts";
import { isWorking } from "../state.ts";
import { Button, Select, Text, Tick } from "../ui/controls.tsx";
import { Await, Badge, Empty, Page, Problem, Stat } from "../ui/layout.tsx";
import { type Column, PAGE_SIZE, Table } from "../ui/table.tsx";
import { count, counted, ownFit, rate } from "../words.ts";
import { AddDialog, ChartDialog, FitDialog, type Product, ProductDialog, remove, restore } from "./changes.tsx";
import { Groups } from "./groups.tsx";

export const TABS = [
  ["products", "All products"],
  ["products/rules", "Rules"],
  ["products/import", "Import"],
] as const;

const STATUSES = [
  ["mapped", "Has a chart"],
  ["unmapped", "Needs a chart"],
  ["removed", "Removed"],
] as const;
const TONES = { mapped: "good", unmapped: "warn", removed: "plain" } as const;
const statusName = (status: string) => STATUSES.find(([one]) => one === status)?.[1];
const MOST_AT_ONCE = 5000;

type Filters = Schema["CatalogueQuery"];
const search = (query: Filters) => call("get", "/v1/catalogue", { query });

type Asked = { filters: Filters; offset: number };
type Found = Asked & Schema["CataloguePage"];

/** The filters come back with the rows, so that a selection is always of the list that is on screen. */
async function readPage({ filters, offset }: Asked): Promise<Found> {
  const page = await search({ ...filters, offset, limit: PAGE_SIZE });
  const last = Math.floor((page.matched - 1) / PAGE_SIZE) * PAGE_SIZE;
  return page.matched && offset > last ? readPage({ filters, offset: last }) : { ...page, filters, offset };
}

/** Its first columns are those of a product list, so that the file can be edited and imported. */
async function csv(filters: Filters) {
  const rows: Cell[][] = [["product", "chart", "title", "url", "runs", "easefit status", "Type", "Vendor", "Own fit"]];
  for (let offset = 0, matched = 1; offset < matched; offset += MOST_AT_ONCE) {
    const page = await search({ ...filters, offset, limit: MOST_AT_ONCE });
    rows.push(
      ...page.items.map((one) => [
        one.id,
        one.garment,
        one.title,
        one.url,
        one.runs,
        statusName(one.status),
        one.type,
        one.vendor,
        ownFit(one),
      ]),
    );
    matched = page.matched;
  }
  return rows;
}

export function ProductsPage(shop: Shop) {
  const { q = "", garment, group, own_fit, ...query } = route().query;
  const status = STATUSES.find(([one]) => one === query.status)?.[0];
  const filters = { q, status, garment, group, own_fit: own_fit ? true : undefined };
  const offset = Math.max(0, Math.trunc(Number(query.offset)) || 0);
  const loaded = useTypedLoad({ filters, offset }, readPage);
  const [isAdding, setAdding] = useState(false);
  const filter = (change: Query) => setQuery({ ...change, offset: null });
  const { mapped = 0, unmapped = 0, removed = 0 } = loaded.value?.totals ?? {};
  const actions = (
    <>
      <Button onClick={() => setAdding(true)}>Add by id</Button>
      <a class="button primary" href="#products/import">
        Import products
      </a>
    </>
  );
  return (
    <Page title="Products" tabs={TABS} actions={actions}>
      {loaded.value && mapped + unmapped + removed === 0 ? (
        <div class="card">
          <Empty icon="products" title="Bring in your products">
            <p class="soft">
              Import your shop’s product export as it is. Each product that has a chart gets the button.
            </p>
          </Empty>
        </div>
      ) : (
        <>
          <div class="stats">
            <Stat
              label="Have a chart"
              value={loaded.value ? count(mapped) : "–"}
              href={link("products", { status: "mapped" })}
            >
              {rate(mapped, mapped + unmapped)} of your products
            </Stat>
            <Stat
              label="Need a chart"
              value={loaded.value ? count(unmapped) : "–"}
              href={link("products", { status: "unmapped" })}
            >
              They show no button
            </Stat>
            <Stat
              label="Removed"
              value={loaded.value ? count(removed) : "–"}
              href={link("products", { status: "removed" })}
            >
              They can be restored
            </Stat>
          </div>
          {status === "unmapped" && !group && Boolean(loaded.value?.groups.length) && (
            <Groups shop={shop} groups={loaded.value?.groups ?? []} />
          )}
          <div class="card">
            <search class="filters">
              <Text
                bare
                label="Search products"
                type="search"
                maxLength={200}
                placeholder="Search by title, id, type, vendor or SKU"
                value={q}
                onChange={(text) => filter({ q: text })}
              />
              <Select
                bare
                label="Status"
                blank="Any status"
                choices={STATUSES}
                value={status}
                onChange={(value) => filter({ status: value, group: null })}
              />
              <Select
                bare
                label="Filter by chart"
                blank="Any chart"
                choices={chartChoices(shop)}
                value={garment}
                onChange={(value) => filter({ garment: value })}
              />
              <Tick
                label="Has its own fit"
                value={Boolean(own_fit)}
                onChange={(isOn) => filter({ own_fit: isOn || null })}
              />
              {group && (
                <Button icon="close" onClick={() => filter({ group: null })}>
                  Only those {group}
                </Button>
              )}
            </search>
            <Await loaded={loaded}>
              {(page) =>
                page.matched ? (
                  <List key={JSON.stringify(page.filters)} shop={shop} page={page} />
                ) : (
                  <Empty icon="products" title="No product matches">
                    <Button onClick={() => go("products")}>Clear the filters</Button>
                  </Empty>
                )
              }
            </Await>
          </div>
        </>
      )}
      {isAdding && <AddDialog shop={shop} onClose={() => setAdding(false)} />}
    </Page>
  );
}

function List({ shop, page }: { shop: Shop; page: Found }) {
  const { items, matched, filters, offset } = page;
  const [selected, setSelected] = useState(new Set<string>());
  const [dialog, setDialog] = useState<"chart" | "fit" | Product>();
  const selectingAll = useAction();
  const toggle = (rows: Product[], isOn: boolean) => {
    const ids = new Set(selected);
    for (const { id } of rows) ids[isOn ? "add" : "delete"](id);
    setSelected(ids);
  };
  const selectAll = async () => setSelected(new Set((await search({ ...filters, limit: 0, with_ids: true })).ids));
  const chosen = { ids: [...selected], name: counted(selected.size, "product") };
  const close = () => setDialog(undefined);
  const done = () => {
    close();
    setSelected(new Set());
  };
  const act = (change: typeof remove) => () => {
    change(chosen);
    done();
  };
  const columns: Column<Product>[] = [
    {
      title: "Select",
      heading: (
        <Tick
          bare
          label="Select this page"
          value={items.length > 0 && items.every(({ id }) => selected.has(id))}
          onChange={(isOn) => toggle(items, isOn)}
        />
      ),
      show: (one) => (
        <Tick
          bare
          label={`Select ${one.title || one.id}`}
          value={selected.has(one.id)}
          onChange={(isOn) => toggle([one], isOn)}
        />
      ),
    },
    {
      title: "Product",
      value: ({ id }) => id,
      show: (one) => (
        <div class="titled">
          <Button look="link" onClick={() => setDialog(one)}>
            {one.title || one.id}
          </Button>
          {one.title && <span class="hint">{one.id}</span>}
        </div>
      ),
    },
    { title: "Type", value: ({ type }) => type },
    {
      title: "Status",
      value: ({ status }) => status,
      show: ({ status }) => <Badge tone={TONES[status]}>{statusName(status)}</Badge>,
    },
    {
      title: "Chart",
      value: ({ garment }) => garment,
      show: ({ garment, by_hand }) =>
        garment && (
          <>
            <ChartLink shop={shop} id={garment} /> {by_hand && <span class="hint nowrap">by hand</span>}
          </>
        ),
    },
    { title: "Own fit", value: ownFit },
  ];
  const isOff = isWorking("products");
  return (
    <>
      <p class="unseen" role="status">
        {counted(matched, "product")} found
      </p>
      <Table
        label="Products"
        columns={columns}
        rows={items}
        paging={{ offset, total: matched, go: (to) => setQuery({ offset: to || null }), csv: () => csv(filters) }}
      />
      <Problem error={selectingAll.error} />
      {selected.size > 0 && (
        <div class="selection row">
          <b>{count(selected.size)} selected</b>
          {selected.size < matched && (
            <Button look="quiet" isBusy={selectingAll.isBusy} onClick={() => selectingAll.run(selectAll)}>
              Select all {count(matched)}
            </Button>
          )}
          <Button look="quiet" onClick={done}>
            Clear
          </Button>
          <span class="grow" />
          {filters.status === "removed" ? (
            <Button isOff={isOff} onClick={act(restore)}>
              Restore
            </Button>
          ) : (
            <>
              <Button isOff={isOff} onClick={() => setDialog("chart")}>
                Choose a chart
              </Button>
              <Button isOff={isOff} onClick={() => setDialog("fit")}>
                Set fit
              </Button>
              <Button isOff={isOff} onClick={act(remove)}>
                Remove
              </Button>
            </>
          )}
        </div>
      )}
      {dialog === "chart" && <ChartDialog shop={shop} chosen={chosen} onClose={close} onDone={done} />}
      {dialog === "fit" && <FitDialog shop={shop} chosen={chosen} onClose={close} onDone={done} />}
      {typeof dialog === "object" && <ProductDialog shop={shop} product={dialog} onClose={close} />}
    </>
  );
}
